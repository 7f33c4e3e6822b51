#pragma once

#include <optional>

#include "report/statistics.hpp"
#include "store/dataset.hpp"

namespace mutascape {

/// A method, and the share of its single edits that pass at one level.
struct Plasticity {
  std::string_view subject;
  const StudiedMethod* method = nullptr;
  double draws = 0;
  double rate = 0;
};

using Plasticities = std::vector<Plasticity>;

inline constexpr std::array<std::string_view, 11> metric_keys{"length",
                                                              "cyclomatic",
                                                              "ncss",
                                                              "npath",
                                                              "def_use_mean",
                                                              "def_use_median",
                                                              "cyclomatic_per_line",
                                                              "ncss_per_line",
                                                              "npath_per_line",
                                                              "def_use_mean_per_line",
                                                              "def_use_median_per_line"};

/// By its index in those.
double metric_of(const StudiedMethod& method, std::size_t metric);

Correlation correlate(const Plasticities& methods, std::size_t metric);

/// Thresholds on the mean def-use, the median def-use and the cyclomatic, each per line. A plastic
/// model picks methods at or above the first two and at or below the third; the other kind the
/// reverse. A method with no def-use has 0.
struct ThresholdModel {
  bool plastic = true;
  std::array<double, 3> thresholds{};

  [[nodiscard]] bool picks(const StudiedMethod& method) const;
};

struct Score {
  double correct = 0;
  double incorrect = 0;

  [[nodiscard]] double value() const { return correct / (incorrect + 1); }
};

struct ModelFit {
  ThresholdModel model;
  Score fitted;
  /// Each fifth of the methods, under the model that is fitted to the others.
  Score validated;
  /// The methods that it, or the model fitted without them, picks from the wrong quartile.
  Plasticities defiant;
};

/// The thresholds, in steps of 0.01, with the best score. Null if the quartiles do not differ.
std::optional<ModelFit> fit_model(const Plasticities& methods, bool plastic);

}  // namespace mutascape
