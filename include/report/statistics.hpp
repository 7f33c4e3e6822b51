#pragma once

#include "util/numbers.hpp"

/// Intervals are 95% ones and tests are two-sided. What the data cannot give is NaN.
namespace mutascape {

inline constexpr double z_95 = 1.959963984540054;

struct Estimate {
  double value = no_number;
  double low = no_number;
  double high = no_number;
};

struct Proportion {
  double hits = 0;
  double trials = 0;

  [[nodiscard]] double value() const { return ratio(hits, trials); }
};

Estimate wilson(Proportion share);

/// a - b, with Newcombe's interval from the two Wilson intervals.
Estimate difference(Proportion a, Proportion b);

double cohens_h(Proportion a, Proportion b);

/// The p of Fisher's exact test.
double fisher_exact(Proportion a, Proportion b);

/// Adjusts p values for being many.
Numbers holm(const Numbers& p);

/// The exact p of Wilcoxon's signed-rank test. Zeros are dropped, and ties share their ranks.
double signed_rank(const Numbers& differences);

struct Correlation {
  /// Its interval is by Fisher's transformation.
  Estimate r;
  double p = no_number;
  int pairs = 0;
};

/// Passes over the pairs that have a NaN.
Correlation pearson(const Numbers& x, const Numbers& y);

/// By Student's t, with the given confidence.
Estimate mean_with_interval(const Numbers& values, double confidence);

struct Line {
  double intercept = no_number;
  double slope = no_number;
  double r_squared = no_number;
};

/// By weighted least squares.
Line fit_line(const Numbers& x, const Numbers& y, const Numbers& weights);

/// The interval around a value, from the values that it takes with each group of the data left out.
Estimate jackknife(double value, const Numbers& without_each);

}  // namespace mutascape
