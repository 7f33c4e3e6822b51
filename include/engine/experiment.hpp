#pragma once

#include <optional>

#include "profile/coverage.hpp"

namespace mutascape {

/// A method under study.
struct Target {
  SourceFile file;
  const Method* method = nullptr;
  /// The tests that judge its variants, in running order.
  std::vector<int> tests;
  Coverage::Totals coverage;
  std::optional<int> hot_samples;
};

/// How variants are judged.
struct Rules {
  bool compile_only = false;
  /// Go on after a failing test, and keep every test's result.
  bool all_tests = false;
  std::optional<Duration> timeout;
};

/// All that a verdict depends on, besides the variant.
struct Experiment {
  Project project;
  std::vector<Baseline> tests;
  /// In the order of their files' paths, and then of the text.
  std::vector<Target> targets;
  Rules rules;
};

}  // namespace mutascape
