#pragma once

#include <optional>

#include "profile/coverage.hpp"

namespace mutascape {

/// A method under study.
struct Target {
  SourceFile file;
  const Method* method = nullptr;
  /// The tests that judge its variants, in running order: those that must be fixed come first.
  std::vector<int> tests;
  Coverage::Totals coverage;
  std::optional<int> hot_samples;
  /// False if the tests that must be fixed are known never to enter it.
  bool may_fix = true;
  /// The user has listed its tests, and no other may judge it.
  bool is_narrowed = false;
  Exposure exposure = Exposure::none;
  /// False if no test looks at its file's fields, or at the annotations on its methods.
  bool shows_declarations = true;
};

/// How variants are judged.
struct Rules {
  bool compile_only = false;
  /// Go on after a failing test, and keep every test's result.
  bool all_tests = false;
  std::optional<Duration> timeout;
  /// For a repair: all the tests that must be fixed are run, to count the cases that are mended.
  bool counts_fixes = false;
  /// For a search for speed: a variant that is far too slow for a warm JVM is set aside.
  bool drops_slow = false;
};

/// All that a verdict depends on, besides the variant.
struct Experiment {
  Project project;
  std::vector<Baseline> tests;
  /// In the order of their files' paths, and then of the text.
  std::vector<Target> targets;
  Rules rules;

  /// All that are used, in running order.
  [[nodiscard]] std::vector<int> usable_tests() const;
  /// The target's own, and unless it is narrowed all others that have its class on their path.
  [[nodiscard]] std::vector<int> all_tests_for(const Target& target) const;
  /// Whether a run of these, which are all to be fixed or none, goes on after a failure.
  [[nodiscard]] bool goes_on(const std::vector<int>& ids) const;
  /// Roughly how long they take in fresh JVMs.
  [[nodiscard]] Duration time_of(const std::vector<int>& ids) const;
};

}  // namespace mutascape
