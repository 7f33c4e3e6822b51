#include "engine/verdict.hpp"

#include <algorithm>
#include <limits>

#include "util/hash.hpp"

namespace mutascape {

Verdict Verdict::reused(std::string_view why) const {
  Verdict copy = *this;
  copy.decided_by = why;
  copy.tests_run = 0;
  copy.compile_time = {};
  copy.test_time = {};
  return copy;
}

void Trial::follow(const Trial& later) {
  const bool is_slower = later.decided_by == "fresh-jvm" || !is_isolated();
  is_blind = is_blind || later.is_blind;
  if (results.empty() || (!later.results.empty() && is_slower)) {
    decided_by = later.decided_by;
  }
}

bool leaves_it_to_the_build(const Trial& trial, const Target& target,
                            const Experiment& experiment) {
  const auto needs_tool = [&](int test) { return experiment.tests[test].test.needs_tool(); };
  const bool is_settled = first_failure(trial.results) != nullptr && !experiment.rules.all_tests;
  return trial.is_void || (!is_settled && std::ranges::any_of(target.tests, needs_tool));
}

Verdict compile_verdict(const Compiled& compiled, std::string_view decided_by) {
  if (!compiled.error.empty()) {
    return {.outcome = Outcome::compile_error, .reason = compiled.error, .decided_by = decided_by};
  }
  Verdict verdict{.outcome = Outcome::compiled,
                  .decided_by = decided_by,
                  .same_bytecode = compiled.same_bytecode};
  if (compiled.same_bytecode) {
    verdict.bytecode = 0;
  } else if (!compiled.hash.empty()) {  // JSON's readers keep no more bits
    verdict.bytecode = hash_of(compiled.hash).low >> (64 - std::numeric_limits<double>::digits);
  }
  return verdict;
}

Verdict test_verdict(const Compiled& compiled, Trial trial, const Target& target,
                     const Experiment& experiment) {
  Verdict verdict = compile_verdict(compiled, trial.decided_by);
  const TestResult* failure = first_failure(trial.results);
  verdict.outcome = failure == nullptr ? Outcome::pass : failure->outcome;
  verdict.reason = failure == nullptr ? "" : failure->reason;
  verdict.failed_test = failure == nullptr ? -1 : failure->test;
  verdict.tests_run = static_cast<int>(trial.results.size());

  const std::set<int>& run = target.coverage.lines_run;
  const auto taken = [&run](auto step) {
    return run.contains(step.first) && run.contains(step.second);
  };
  const bool failed_before = failure != nullptr && failure->test < std::ssize(experiment.tests) &&
                             experiment.tests[failure->test].must_be_fixed();
  verdict.reached = (failure != nullptr && !failed_before) || target.method == nullptr ||
                    (compiled.same_bytecode ? run.contains(0)
                                            : std::ranges::any_of(compiled.changed_lines, taken));

  std::erase_if(trial.results, [&](const TestResult& result) {
    if (result.test >= std::ssize(experiment.tests)) {  // a patch has added it
      return true;
    }
    return (result.outcome == Outcome::pass && !experiment.rules.all_tests) ||
           (!result.failed() && !contains(target.tests, result.test));
  });
  if (!trial.results.empty()) {
    verdict.kept = std::make_shared<KeptResults>(KeptResults{std::move(trial.results)});
  }
  return verdict;
}

}  // namespace mutascape
