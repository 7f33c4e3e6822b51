#pragma once

#include "engine/engine.hpp"

namespace mutascape {

/// Runs a variant's tests the way that defines its verdict: in order, each suite's in a fresh JVM.
class FreshTester {
 public:
  explicit FreshTester(Workshop& workshop) : workshop_(workshop) {}

  /// With `verbose`, the tests' output goes to our stdout.
  Trial test(const std::vector<int>& tests, const ClassFiles& classes, bool verbose = false);

  /// Multiplies every limit, to find out how close to one a variant ends.
  void scale_limits(double factor) { scale_ = factor; }

  /// The lane's workspace, made when it is first needed.
  Workspace& workspace();

 private:
  std::vector<TestResult> run_suite(const std::vector<int>& tests, const ClassFiles& classes,
                                    bool verbose);

  Workshop& workshop_;
  double scale_ = 1;
  std::optional<Workspace> workspace_;
};

/// Runs tests suite by suite, up to the first failure unless the rules say to go on.
Trial test_by_suite(const Experiment& experiment, const std::vector<int>& tests,
                    const std::function<Trial(const std::vector<int>&)>& test_suite);

}  // namespace mutascape
