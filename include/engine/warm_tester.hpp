#pragma once

#include "engine/fresh_tester.hpp"
#include "engine/selection.hpp"
#include "worker/warm_jvm.hpp"

namespace mutascape {

/// Runs a variant's tests in the cheapest way that is sure to agree with a fresh JVM: in a loader
/// that is shared with other variants, else in a new loader, else in a fresh JVM. A failure counts
/// only once the unedited code has passed that way. See docs/engines.md.
class WarmTester {
 public:
  /// Gives the variant's own class files, compiling them if need be.
  using RealClasses = std::function<Overlay()>;

  /// A variant, in the forms in which it can be run.
  struct Subject {
    const Target& target;
    const Compiled& compiled;
    /// Null if it is not in the bundle.
    const CompiledSibling* sibling;
    const RealClasses& real_classes;
  };

  explicit WarmTester(Workshop& workshop) : workshop_(workshop), fresh_(workshop) {}

  /// The bundle that siblings belong to from now on.
  void use_bundle(ClassFiles bundle);

  /// In no cheaper way than `least`. Unless the tests are all that may judge the variant, the trial
  /// can ask for the whole suite instead.
  Trial test(const Subject& subject, const std::vector<int>& tests, Needs least, bool is_all);

  /// Whether the unedited code has run these tests in a shared loader that still lives.
  [[nodiscard]] bool has_control(const std::vector<int>& tests) const;

  /// Whether the tests are known not to care about line numbers.
  [[nodiscard]] bool ignore_lines(const std::vector<int>& tests) const;

  FreshTester& fresh() { return fresh_; }

 private:
  /// A method's tests in one of the build's JVMs.
  struct Part {
    const Target* target = nullptr;
    int suite = 0;
    std::vector<int> tests;
    /// The most that any of them does.
    Needs needs = Needs::rollback;
    /// No other test may, or has to, be run after these.
    bool is_all = false;
  };

  /// Whether the unedited code passes a list of tests each way. Null until it has been tried.
  struct Ways {
    std::optional<bool> shared_loader;
    std::optional<bool> siblings_in_new_loader;
    std::optional<bool> new_loader;
    /// For tests that must be fixed: whether a variant has passed them in a new loader, and the
    /// failures there that a fresh JVM has shown too.
    bool fixed_in_new_loader = false;
    std::set<Strings> true_failures;
  };

  struct SuiteJvm {
    WarmJvm jvm;
    /// By their tests, while the shared loader lives.
    std::map<std::vector<int>, Control> controls;
    /// The probes that were hit while one of its classes was being initialised, in order.
    std::vector<int> init_probes;
    /// Whether the shared loader outlived the latest run.
    bool loader_lives = false;
  };

  struct Reply;

  Trial test_fork(const Subject& subject, const Part& part);
  Trial test_part(const Part& part, const CompiledSibling* sibling,
                  const RealClasses& real_classes);
  /// Null if it needs a loader of its own.
  std::optional<Trial> test_in_shared_loader(const Part& part, const CompiledSibling& sibling,
                                             const RealClasses& real_classes);
  bool starts_alike(const Part& part, const CompiledSibling& sibling);
  Trial test_fix(const Part& part, bool unchanged, const RealClasses& real_classes);
  Trial test_real_classes(const Part& part, const RealClasses& real_classes);
  Trial believe_or_test_fresh(const Part& part, Reply reply, const RealClasses& real_classes);
  Trial test_fresh(const Part& part, const Reply& doubted, const RealClasses& real_classes);
  const Control* control_of(const Part& part);
  bool passes_in_new_loader(const Part& part, Json request, std::optional<bool>& known);
  [[nodiscard]] Json with_classes(Json request, const Part& part, const Overlay& overlay) const;
  Reply run(const Part& part, Json request);
  SuiteJvm& jvm_of(int suite);
  Ways& ways_of(const Part& part) { return ways_[part.tests]; }

  Workshop& workshop_;
  FreshTester fresh_;
  ClassFiles bundle_;
  std::map<std::vector<int>, Ways> ways_;
  std::map<int, SuiteJvm> jvms_;
  /// The suites whose JVMs may be running, the latest last.
  std::vector<int> recent_suites_;
};

}  // namespace mutascape
