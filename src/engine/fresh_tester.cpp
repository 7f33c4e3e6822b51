#include "engine/fresh_tester.hpp"

#include <algorithm>

#include "worker/fresh_jvm.hpp"

namespace mutascape {

Trial FreshTester::test(const std::vector<int>& tests, const ClassFiles& classes, bool verbose) {
  return test_by_suite(workshop_.experiment, tests, [&](const std::vector<int>& part) {
    return Trial{run_suite(part, classes, verbose), "fresh-jvm"};
  });
}

Workspace& FreshTester::workspace() {
  if (!workspace_) {
    workspace_.emplace(workshop_.experiment.project);
  }
  return *workspace_;
}

std::vector<TestResult> FreshTester::run_suite(const std::vector<int>& tests,
                                               const ClassFiles& classes, bool verbose) {
  Limits& limits = workshop_.limits;
  while (true) {
    const std::vector<TestOrder> orders = limits.orders(tests);
    FreshRun run{.tests = orders,
                 .classes = {&classes},
                 .keep_going = workshop_.experiment.rules.all_tests,
                 .verbose = verbose};
    for (TestOrder& order : run.tests) {
      order.limit = {std::chrono::duration_cast<Duration>(order.limit.cpu * scale_),
                     std::chrono::duration_cast<Duration>(order.limit.wall * scale_)};
    }
    std::vector<TestResult> results = run_fresh(workspace(), run);
    bool limits_held = true;
    for (TestResult& result : results) {
      if (result.outcome == Outcome::timeout) {
        limits.settle(result.test, workspace());
        const Limit used = std::ranges::find(orders, result.test, &TestOrder::id)->limit;
        const Limit settled = limits.order(result.test).limit;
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
  const auto suite_of = [&](int test) { return experiment.tests[test].test.suite; };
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
