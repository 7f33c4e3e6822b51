#pragma once

#include <functional>

#include "refactor/finding.hpp"
#include "worker/test.hpp"

namespace mutascape {

/// By the tests' names.
using TestResults = std::map<std::string, TestResult>;

/// Runs all tests or, given earlier results, only their tests, under limits that follow from them.
using TestRunner = std::function<TestResults(const TestResults*)>;

struct TestRunners {
  TestRunner before;
  /// The tests of before on the code of after. Null if the tests have not changed.
  TestRunner transplanted;
  TestRunner after;
};

/// Runs the tests that pass before on the program after. The result is a `behaviour_change`, or
/// `inconclusive` with a reason, or `no_difference_found` with the number of tests.
Finding compare_tests(const TestRunners& runners);

/// What generated calls have found, after tests that found no fault.
Finding after_tests(Finding of_calls, const Finding& of_tests);

}  // namespace mutascape
