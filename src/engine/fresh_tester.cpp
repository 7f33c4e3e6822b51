#include "engine/fresh_tester.hpp"

#include <algorithm>

#include "worker/fresh_jvm.hpp"

namespace mutascape {

Trial FreshTester::test(const std::vector<int>& tests, const Overlay& classes, bool verbose) {
  return test_by_suite(workshop_.experiment, tests, [&](const std::vector<int>& part) {
    return Trial{run_suite(workspace(), workshop_.limits.orders(part), classes, verbose),
                 "fresh-jvm"};
  });
}

Workspace& FreshTester::workspace() {
  if (!workspace_) {
    workspace_.emplace(workshop_.experiment.project);
  }
  return *workspace_;
}

std::vector<TestResult> FreshTester::run_suite(Workspace& copy, std::vector<TestOrder> tests,
                                               const Overlay& classes, bool verbose) {
  Limits& limits = workshop_.limits;
  FreshRun run{
      .tests = tests, .keep_going = workshop_.experiment.rules.all_tests, .verbose = verbose};
  for (const ClassFiles& folder : classes) {
    run.classes.push_back(&folder);
  }
  while (true) {
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const Limit limit = tests[i].limit = limits.of(tests[i].id);
      run.tests[i].limit = {std::chrono::duration_cast<Duration>(limit.cpu * scale_),
                            std::chrono::duration_cast<Duration>(limit.wall * scale_)};
    }
    std::vector<TestResult> results = run_fresh(copy, run);
    bool limits_held = true;
    for (TestResult& result : results) {
      if (result.outcome == Outcome::timeout) {
        limits.settle(result.test, workspace());
        const Limit used = std::ranges::find(tests, result.test, &TestOrder::id)->limit;
        const Limit settled = limits.of(result.test);
        limits_held = limits_held && used.cpu == settled.cpu && used.wall == settled.wall;
        result.message = limits.describe(result.test);
      }
    }
    if (limits_held) {
      return results;
    }
  }
}

Trial test_by_suite(const Experiment& experiment, const std::vector<int>& tests,
                    const std::function<Trial(const std::vector<int>&)>& test_suite) {
  Trial whole{.decided_by = "no-tests"};
  const auto suite_of = [&](int test) {
    return std::pair(experiment.tests[test].test.suite, experiment.tests[test].must_be_fixed());
  };
  for (auto first = tests.begin(); first != tests.end();) {
    const auto last = std::find_if(first, tests.end(),
                                   [&](int test) { return suite_of(test) != suite_of(*first); });
    const Trial part = test_suite({first, last});
    if (whole.results.empty() || !part.results.empty()) {
      whole.decided_by = part.decided_by;
    }
    append(whole.results, part.results);
    first =
        first_failure(part.results) == nullptr || experiment.rules.all_tests ? last : tests.end();
  }
  return whole;
}

}  // namespace mutascape
