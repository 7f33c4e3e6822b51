#pragma once

#include "engine/fresh_tester.hpp"

namespace mutascape {

/// javac on the whole edited file, and then the whole suite in fresh JVMs. Where that might not be
/// what the build does, the build tool itself.
class ReferenceEngine : public Engine {
 public:
  /// With `verbose`, javac's and the tests' output goes to our stdout.
  ReferenceEngine(Workshop& workshop, int lane, bool verbose = false)
      : workshop_(workshop),
        experiment_(workshop.experiment),
        compiler_(workshop.tools, lane, experiment_.project, Compiler::Manner::plain),
        tester_(workshop),
        verbose_(verbose) {}

  void judge(const std::vector<Candidate>& batch, const Report& report) override;

  /// Which tests run: those that reach the method, or all that are not ruled out for it.
  enum class Breadth { own_tests, whole_suite };

  Verdict judge(const Variant& variant, Breadth breadth = Breadth::whole_suite);
  Verdict by_build(const Variant& variant, const std::optional<Compiled>& compiled = std::nullopt);

  /// Whether it is an edit that compiles, and changes what other files see of its own.
  bool changes_the_api(const Variant& variant);

  void scale_limits(double factor) { tester_.scale_limits(factor); }

 private:
  Verdict test(const Variant& variant, const CompiledFile& compiled, Breadth breadth);

  Workshop& workshop_;
  const Experiment& experiment_;
  Compiler compiler_;
  FreshTester tester_;
  bool verbose_;
};

}  // namespace mutascape
