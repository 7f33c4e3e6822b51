#pragma once

#include "engine/engine.hpp"

namespace mutascape {

/// Runs a variant's tests the way that defines its verdict: in order, each suite's in a fresh JVM.
class FreshTester {
 public:
  explicit FreshTester(Workshop& workshop) : workshop_(workshop) {}

  /// With `verbose`, the tests' output goes to our stdout.
  Trial test(const std::vector<int>& tests, const Overlay& classes, bool verbose = false);

  /// In one JVM, of any copy of the project. The limits are filled in.
  std::vector<TestResult> run_suite(Workspace& copy, std::vector<TestOrder> tests,
                                    const Overlay& classes, bool verbose);

  /// Multiplies every limit, to find out how close to one a variant ends.
  void scale_limits(double factor) { scale_ = factor; }

  /// The lane's workspace, made when it is first needed.
  Workspace& workspace();

 private:
  Workshop& workshop_;
  double scale_ = 1;
  std::optional<Workspace> workspace_;
};

/// Runs tests suite by suite, with those that must be fixed apart, up to the first failure unless
/// the rules say to go on.
Trial test_by_suite(const Experiment& experiment, const std::vector<int>& tests,
                    const std::function<Trial(const std::vector<int>&)>& test_suite);

}  // namespace mutascape
