#include "report/statistics.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/special_functions/beta.hpp>

namespace mutascape {
namespace {

/// The chance that Student's t is further from 0 than this.
double t_tails(double t, double freedom) {
  using Plain = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return boost::math::ibeta(freedom / 2, 0.5, freedom / (freedom + t * t), Plain());
}

/// By bisection: Boost's own inverse takes several times as long to compile as this whole file.
double t_95(double freedom) {
  double low = 0;
  double high = 16;
  for (int step = 0; step < 60; ++step) {
    const double middle = (low + high) / 2;
    (t_tails(middle, freedom) > 0.05 ? low : high) = middle;
  }
  return low;
}

}  // namespace

Estimate wilson(Proportion share) {
  if (!(share.trials > 0)) {
    return {};
  }
  const double p = share.value();
  const double pull = z_95 * z_95 / share.trials;
  const double centre = (p + pull / 2) / (1 + pull);
  const double half = std::sqrt(pull * (p * (1 - p) + pull / 4)) / (1 + pull);
  return {p, p == 0 ? 0 : centre - half, p == 1 ? 1 : centre + half};
}

Estimate difference(Proportion a, Proportion b) {
  const Estimate x = wilson(a);
  const Estimate y = wilson(b);
  const double value = x.value - y.value;
  return {value, value - std::hypot(x.value - x.low, y.high - y.value),
          value + std::hypot(x.high - x.value, y.value - y.low)};
}

double cohens_h(Proportion a, Proportion b) {
  return 2 * (std::asin(std::sqrt(a.value())) - std::asin(std::sqrt(b.value())));
}

double fisher_exact(Proportion a, Proportion b) {
  if (std::isnan(a.value() + b.value())) {
    return no_number;
  }
  const double hits = a.hits + b.hits;
  const double first = std::max(0.0, hits - b.trials);
  Numbers logs{0};  // of each table's chance, up to a constant, by the hits that it gives to a
  for (double k = first; k < std::min(hits, a.trials); ++k) {
    logs.push_back(logs.back() +
                   std::log((hits - k) * (a.trials - k) / ((k + 1) * (b.trials - hits + k + 1))));
  }
  const double top = *std::max_element(logs.begin(), logs.end());
  const double observed = logs[static_cast<std::size_t>(a.hits - first)];
  double all = 0;
  double as_rare = 0;
  for (const double log : logs) {
    all += std::exp(log - top);
    as_rare += log <= observed + 1e-7 ? std::exp(log - top) : 0;
  }
  return as_rare / all;
}

Numbers holm(const Numbers& p) {
  Numbers adjusted = p;
  for (const double step : p) {
    const auto left = std::count_if(p.begin(), p.end(), [step](double it) { return it >= step; });
    for (std::size_t i = 0; i < p.size(); ++i) {
      adjusted[i] = p[i] >= step ? std::max(adjusted[i], std::min(1.0, left * step)) : adjusted[i];
    }
  }
  return adjusted;
}

double signed_rank(const Numbers& differences) {
  Numbers chances{1};  // of each sum of doubled ranks
  std::size_t positive = 0;
  for (const double one : differences) {
    std::size_t rank = 1;
    for (const double other : differences) {
      rank +=
          other == 0 ? 0 : (std::abs(other) < std::abs(one)) + (std::abs(other) <= std::abs(one));
    }
    if (one != 0) {
      positive += one > 0 ? rank : 0;
      chances.resize(chances.size() + rank);
      for (std::size_t sum = chances.size(); sum-- > 0;) {
        chances[sum] = (chances[sum] + (sum >= rank ? chances[sum - rank] : 0)) / 2;
      }
    }
  }
  double tail = 0;
  for (std::size_t sum = 0; sum <= std::min(positive, chances.size() - 1 - positive); ++sum) {
    tail += chances[sum];
  }
  return std::min(1.0, 2 * tail);
}

Correlation pearson(const Numbers& x, const Numbers& y) {
  Numbers known_x;
  Numbers known_y;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (!std::isnan(x[i] + y[i])) {
      known_x.push_back(x[i]);
      known_y.push_back(y[i]);
    }
  }
  const auto pairs = static_cast<int>(known_x.size());
  const Line line = fit_line(known_x, known_y, Numbers(pairs, 1));
  if (pairs < 4 || std::isnan(line.r_squared)) {
    return {.pairs = pairs};
  }
  const double r = std::copysign(std::sqrt(line.r_squared), line.slope);
  const double half = z_95 / std::sqrt(pairs - 3);
  return {{r, std::tanh(std::atanh(r) - half), std::tanh(std::atanh(r) + half)},
          t_tails(r * std::sqrt((pairs - 2) / (1 - line.r_squared)), pairs - 2),
          pairs};
}

Estimate mean_with_interval(const Numbers& values, double confidence) {
  const double average = mean(values);
  const auto freedom = static_cast<double>(values.size()) - 1;
  if (freedom < 1) {
    return {average};
  }
  double squares = 0;
  for (const double value : values) {
    squares += (value - average) * (value - average);
  }
  // The two tails beyond t have the weight I(freedom / (freedom + t * t); freedom / 2, 1 / 2).
  const double x = boost::math::ibeta_inv(freedom / 2, 0.5, 1 - confidence);
  const double margin = std::sqrt((1 - x) / x * squares / (freedom + 1));
  return {average, average - margin, average + margin};
}

Line fit_line(const Numbers& x, const Numbers& y, const Numbers& weights) {
  double total = 0;
  double mean_x = 0;
  double mean_y = 0;
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {  // by updates, which leave a constant no variance
    const double dx = x[i] - mean_x;
    const double dy = y[i] - mean_y;
    total += weights[i];
    mean_x += dx * (weights[i] / total);
    mean_y += dy * (weights[i] / total);
    xx += weights[i] * dx * (x[i] - mean_x);
    xy += weights[i] * dx * (y[i] - mean_y);
    yy += weights[i] * dy * (y[i] - mean_y);
  }
  const double slope = ratio(xy, xx);
  return {mean_y - slope * mean_x, slope, std::min(slope * ratio(xy, yy), 1.0)};
}

Estimate jackknife(double value, const Numbers& without_each) {
  const double groups = without_each.size();
  const double centre = mean(without_each);
  double squares = 0;
  for (const double one : without_each) {
    squares += (one - centre) * (one - centre);
  }
  const double half = t_95(groups - 1) * std::sqrt(squares * (groups - 1) / groups);
  return {value, value - half, value + half};
}

}  // namespace mutascape
