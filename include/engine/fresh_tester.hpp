#pragma once

#include "engine/engine.hpp"

namespace mutascape {

/// Runs a variant's tests in their order, in a fresh JVM for each that the build has.
class FreshTester {
 public:
  explicit FreshTester(Workshop& workshop) : workshop_(workshop) {}

  /// Tests that do not pass together even on the unedited program get the rest of their suite. If
  /// that is no cure, the trial is void. With `verbose`, the tests' output goes to our stdout.
  Trial test(const std::vector<int>& tests, const Overlay& classes, bool verbose = false);

  /// Multiplies every limit, to find out how close to one a variant ends.
  void scale_limits(double factor) { scale_ = factor; }
  [[nodiscard]] Limit limit_of(int test) const;

  /// The lane's workspace, made when it is first needed.
  Workspace& workspace();

 private:
  Trial test_in_one_jvm(const std::vector<int>& tests, const Overlay& classes, bool verbose);
  bool pass_together(const std::vector<int>& tests);
  std::vector<TestResult> run_to_final_limits(const std::vector<int>& tests, const Overlay& classes,
                                              bool verbose, Heap heap = Heap::usual);

  Workshop& workshop_;
  double scale_ = 1;
  std::optional<Workspace> workspace_;
};

/// Runs the tests that we can run ourselves, a JVM's at a time and those that must be fixed apart,
/// up to the first failure unless the rules say to go on.
Trial test_by_fork(const Experiment& experiment, const std::vector<int>& tests,
                   const std::function<Trial(const std::vector<int>&)>& test_fork);

}  // namespace mutascape
