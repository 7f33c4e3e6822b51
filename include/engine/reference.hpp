#pragma once

#include "engine/fresh_tester.hpp"

namespace mutascape {

/// The definition of a verdict: javac on the whole edited file, then a fresh JVM. No shortcut.
class ReferenceEngine : public Engine {
 public:
  /// With `verbose`, javac's and the tests' output goes to our stdout.
  ReferenceEngine(Workshop& workshop, int lane, bool verbose = false)
      : workshop_(workshop),
        experiment_(workshop.experiment),
        compiler_(workshop.tools, lane, experiment_.project, Compiler::Manner::plain),
        tester_(workshop),
        verbose_(verbose) {}

  void judge(const std::vector<Variant>& variants, const Report& report) override;

  Verdict judge(const Variant& variant);

  void scale_limits(double factor) { tester_.scale_limits(factor); }

 private:
  Workshop& workshop_;
  const Experiment& experiment_;
  Compiler compiler_;
  FreshTester tester_;
  bool verbose_;
};

}  // namespace mutascape
