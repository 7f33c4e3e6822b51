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
  const bool is_settled = trial.is_final() && !experiment.rules.all_tests;
  return trial.is_void || (!is_settled && std::ranges::any_of(target.tests, needs_tool));
}

std::string failed_test_of(const Verdict& verdict, const Experiment& experiment) {
  return verdict.failed_test < 0 ? verdict.failed_new_test
                                 : experiment.tests[verdict.failed_test].test.name;
}

int cases_to_fix(const Baseline& test) {
  const auto has_failed = [](const auto& it) { return it.second == "failed"; };
  return std::max(1, static_cast<int>(std::ranges::count_if(test.cases, has_failed)));
}

Mending mending_of(const std::vector<TestResult>& results, const Experiment& experiment) {
  Mending mending;
  const auto is_to_fix = [&](int id) {
    return id < std::ssize(experiment.tests) && experiment.tests[id].must_be_fixed();
  };
  mending.breaks = std::ranges::any_of(
      results, [&](const TestResult& it) { return it.failed() && !is_to_fix(it.test); });
  // They run first, so other tests have run only after all of them, or after a failure among them.
  const bool all_pass = std::ranges::none_of(
      results, [&](const TestResult& it) { return it.failed() && is_to_fix(it.test); });
  int position = 0;
  for (int id = 0; id < std::ssize(experiment.tests); ++id) {
    if (!is_to_fix(id)) {
      continue;
    }
    const auto result = std::ranges::find(results, id, &TestResult::test);
    int mended = cases_to_fix(experiment.tests[id]);
    if (result == results.end()) {
      mended = all_pass ? mended : 0;
    } else if (result->failed()) {
      mended = std::clamp(mended - std::max(1, result->failures), 0, result->passes);
    }
    mending.cases += mended;
    if (mended > 0) {
      mending.tests |= std::uint64_t{1} << position % std::numeric_limits<std::uint64_t>::digits;
    }
    ++position;
  }
  return mending;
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
  if (trial.is_set_aside) {
    verdict.decided_by = "set-aside";
    return verdict;
  }
  const TestResult* failure = first_failure(trial.results);
  verdict.outcome = failure == nullptr ? Outcome::pass : failure->outcome;
  verdict.reason = failure == nullptr ? "" : failure->reason;
  verdict.failed_test = failure == nullptr ? -1 : failure->test;
  verdict.tests_run = static_cast<int>(trial.results.size());

  if (experiment.rules.counts_fixes) {
    verdict.mending = mending_of(trial.results, experiment);
  }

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
    if (experiment.rules.counts_fixes) {
      return result.test != verdict.failed_test;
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
