#pragma once

#include <memory>

#include "engine/experiment.hpp"
#include "worker/compiler.hpp"

namespace mutascape {

/// Tests that were run on a variant, and how.
struct Trial {
  std::vector<TestResult> results;
  std::string_view decided_by;
  /// It says nothing of the variant's tests.
  bool is_void = false;
  /// Set, with no results, if the variant leaves state behind that any later test might notice.
  std::optional<Needs> whole_suite_needs;
  /// Some tests ran in a shared loader, and their state was not compared.
  bool is_blind = false;
  /// It was given up, for a search that has better things to do. Its tests have no verdict.
  bool is_set_aside = false;

  /// No further test can change it.
  [[nodiscard]] bool is_final() const {
    return is_void || is_set_aside || first_failure(results) != nullptr;
  }
  [[nodiscard]] bool is_isolated() const {
    return decided_by == "new-loader" || decided_by == "fresh-jvm";
  }
  /// Only a shared loader shows what state a variant leaves behind.
  [[nodiscard]] bool hides_state() const { return is_blind || is_isolated(); }
  /// Takes the path of a later part of the trial, unless its own is the slower one.
  void follow(const Trial& later);
};

/// Whether only the build tool can complete the trial.
bool leaves_it_to_the_build(const Trial& trial, const Target& target, const Experiment& experiment);

/// The results that are kept of one trial. Variants that reuse its verdict share them.
struct KeptResults {
  std::vector<TestResult> results;
  /// The store's, once it has written them.
  std::int64_t stored_as = 0;
};

/// How far a variant gets with the tests that must be fixed.
struct Mending {
  int cases = 0;
  /// Has a bit for each test with a mended case. Beyond 64 tests, they share bits.
  std::uint64_t tests = 0;
  /// It is known to fail one of the other tests.
  bool breaks = false;
};

Mending mending_of(const std::vector<TestResult>& results, const Experiment& experiment);

/// How many cases fail on the unedited program.
int cases_to_fix(const Baseline& test);

struct Verdict {
  Outcome outcome = Outcome::refused;
  /// javac's error key, or the exception's class.
  std::string reason;
  int failed_test = -1;
  /// The name of a failing test that the unedited project does not have.
  std::string failed_new_test;
  int tests_run = 0;
  /// Always a literal.
  std::string_view decided_by = "refusal";
  std::optional<bool> reached;
  std::optional<bool> same_bytecode;
  /// As `Compiled::hash` tells variants of one method apart. 0 for the unedited program's.
  std::optional<std::int64_t> bytecode;
  Duration compile_time{};
  Duration test_time{};
  std::shared_ptr<KeptResults> kept;
  /// These two are for searches. The cost is a share of the unedited program's.
  Mending mending;
  std::optional<double> cost;
  /// From an Auditor: `agree`, `near-limit` or `differ`.
  std::string_view agreement;

  /// For another variant that has to behave the same. It costs nothing.
  [[nodiscard]] Verdict reused(std::string_view why) const;
};

/// Empty if there is none.
std::string failed_test_of(const Verdict& verdict, const Experiment& experiment);

/// `compile-error` or `compiled`.
Verdict compile_verdict(const Compiled& compiled, std::string_view decided_by);

Verdict test_verdict(const Compiled& compiled, Trial trial, const Target& target,
                     const Experiment& experiment);

}  // namespace mutascape
