#include "engine/chance.hpp"

#include <algorithm>

namespace mutascape {
namespace {

/// A test that fails one time in ten by itself then condemns one harmless variant in seven
/// thousand.
constexpr int lead_for_blame = 4;
/// By then the test fails about as often as it passes, and the latest run is as good as any.
constexpr int most_runs = 20;

bool may_be_chance(const Trial& trial, const Experiment& experiment) {
  const auto is_settled = [&](const TestResult& result) {
    // JUnit 4's own limit is on the wall clock, which a busy machine can use up.
    if (result.message.starts_with("test timed out after")) {
      return false;
    }
    return result.failed() && (result.outcome != Outcome::test_failure ||
                               result.test >= std::ssize(experiment.tests) ||
                               !experiment.tests[result.test].is_chancy);
  };
  return !trial.is_void && !trial.is_set_aside && std::ranges::none_of(trial.results, is_settled);
}

}  // namespace

Trial by_majority(const Experiment& experiment, const std::function<Trial()>& run,
                  const std::function<Trial(int test)>& run_alone) {
  std::map<int, int> failures;
  int most_failures = 0;
  int passes = 0;
  for (int runs = 1;; ++runs) {
    const bool narrows = run_alone && !experiment.rules.all_tests &&
                         !experiment.rules.counts_fixes && runs > 1 && passes == 0;
    Trial trial = narrows ? run_alone(failures.begin()->first) : run();
    const TestResult* failure = first_failure(trial.results);
    if (failure == nullptr) {
      ++passes;
    } else {
      most_failures = std::max(most_failures, ++failures[failure->test]);
    }
    if (!may_be_chance(trial, experiment) || passes > most_failures ||
        most_failures - passes >= lead_for_blame || runs == most_runs) {
      return trial;
    }
  }
}

}  // namespace mutascape
