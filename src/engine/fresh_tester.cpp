#include "engine/fresh_tester.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "engine/chance.hpp"
#include "engine/rounds.hpp"
#include "jvm/flags.hpp"
#include "util/log.hpp"
#include "worker/fresh_jvm.hpp"

namespace mutascape {

Trial FreshTester::test(const std::vector<int>& tests, const Overlay& classes, bool verbose) {
  const Experiment& experiment = workshop_.experiment;
  return test_by_fork(experiment, tests, [&](const std::vector<int>& part) {
    Trial trial = test_in_one_jvm(part, classes, verbose);
    if (trial.is_void) {
      log::debug("tests fail together on the unedited program, from " +
                 experiment.tests[part[0]].test.name);
      trial = test_in_one_jvm(with_companions(experiment.tests, part, TestUnit::suite), classes,
                              verbose);
    }
    return trial;
  });
}

Trial FreshTester::test_in_one_jvm(const std::vector<int>& tests, const Overlay& classes,
                                   bool verbose) {
  Trial trial{.decided_by = "fresh-jvm", .is_void = true};
  if (!workshop_.findings.pass_together(tests).value_or(true)) {
    return trial;
  }
  const Experiment& experiment = workshop_.experiment;
  const Suite& suite = experiment.project.build.suites[experiment.tests[tests[0]].test.suite];
  const bool has_more_room = !sizes_the_heap(suite.jvm_arguments);
  trial.results =
      run_to_final_limits(tests, classes, verbose, has_more_room ? Heap::tentative : Heap::usual);
  const TestResult* failure = first_failure(trial.results);
  if (failure != nullptr && failure->outcome == Outcome::out_of_memory && has_more_room) {
    std::vector<TestResult> roomy = run_to_final_limits(tests, classes, verbose, Heap::roomy);
    if (first_failure(roomy) == nullptr) {
      trial.results = std::move(roomy);
    }
  }
  failure = first_failure(trial.results);
  trial.is_void = false;
  if (failure != nullptr && !workshop_.findings.pass_together(tests).value_or(false)) {
    const bool ran_on = experiment.rules.all_tests || experiment.tests[tests[0]].must_be_fixed();
    if (!pass_together(ran_on ? tests : tests_up_to(experiment, tests, failure->test))) {
      workshop_.findings.note_pass_together(tests, false);
      trial.is_void = true;
    }
  }
  return trial;
}

/// Tests may pass in the suite and alone, and yet fail after some of the others.
bool FreshTester::pass_together(const std::vector<int>& tests) {
  const Experiment& experiment = workshop_.experiment;
  const Baseline& first = experiment.tests[tests[0]];
  const bool has_passed_alone = tests.size() == 1 && first.needs <= Needs::blind_rollback;
  if (first.must_be_fixed() || has_passed_alone) {
    return true;
  }
  if (!workshop_.findings.pass_together(tests)) {
    const double scale = std::exchange(scale_, 1);
    const Trial unedited =
        by_majority(experiment, [&] { return Trial{run_to_final_limits(tests, {}, false)}; });
    scale_ = scale;
    workshop_.findings.note_pass_together(tests, first_failure(unedited.results) == nullptr);
  }
  return workshop_.findings.pass_together(tests).value_or(false);
}

Limit FreshTester::limit_of(int test) const {
  const Limit limit = workshop_.limits.of(test);
  return {std::chrono::duration_cast<Duration>(limit.cpu * scale_),
          std::chrono::duration_cast<Duration>(limit.wall * scale_)};
}

Workspace& FreshTester::workspace() {
  if (!workspace_) {
    workspace_.emplace(workshop_.experiment.project);
  }
  return *workspace_;
}

std::vector<TestResult> FreshTester::run_to_final_limits(const std::vector<int>& tests,
                                                         const Overlay& classes, bool verbose,
                                                         Heap heap) {
  Limits& limits = workshop_.limits;
  FreshRun run{.tests = limits.orders(tests),
               .keep_going = workshop_.experiment.goes_on(tests),
               .verbose = verbose,
               .heap = heap};
  for (const ClassFiles& folder : classes) {
    run.classes.push_back(&folder);
  }
  while (true) {
    for (TestOrder& order : run.tests) {
      order.limit = limit_of(order.id);
    }
    const Stopwatch watch;
    std::vector<TestResult> results = run_fresh(workspace(), run);
    log::debug(fmt::format("fresh {} tests={} ms={:.1f}", run.tests[0].test->name, results.size(),
                           1000 * in_seconds(watch.elapsed())));
    bool limits_held = true;
    for (TestResult& result : results) {
      if (result.outcome == Outcome::timeout) {
        limits.settle(result.test, workspace());
        const Limit used = std::ranges::find(run.tests, result.test, &TestOrder::id)->limit;
        limits_held = limits_held && used == limit_of(result.test);
        result.message = limits.describe(result.test);
      }
    }
    if (limits_held) {
      return results;
    }
  }
}

Trial test_by_fork(const Experiment& experiment, const std::vector<int>& tests,
                   const std::function<Trial(const std::vector<int>&)>& test_fork) {
  std::map<std::tuple<bool, int, int>, std::vector<int>> forks;
  for (const int id : tests) {
    if (const Baseline& test = experiment.tests[id]; !test.test.needs_tool()) {
      forks[{!test.must_be_fixed(), test.test.suite, test.test.fork}].push_back(id);
    }
  }
  Trial whole{.decided_by = "no-tests"};
  for (const auto& [fork, ids] : forks) {
    Trial part = test_fork(ids);
    if (part.is_void || part.is_set_aside || part.whole_suite_needs) {
      return part;
    }
    whole.follow(part);
    append(whole.results, part.results);
    if (first_failure(part.results) != nullptr && !experiment.goes_on(ids)) {
      break;
    }
  }
  return whole;
}

}  // namespace mutascape
