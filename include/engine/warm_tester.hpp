#pragma once

#include "engine/fix_tester.hpp"

namespace mutascape {

/// Runs a variant's tests in the cheapest way that is sure to agree with a fresh JVM: in a loader
/// that is shared with other variants, else in a new loader, else in a fresh JVM. A failure counts
/// only once the unedited code has passed that way. See docs/engines.md.
class WarmTester {
 public:
  /// A variant, in the forms in which it can be run.
  struct Subject {
    const Target& target;
    const Compiled& compiled;
    /// Null if it is not in the bundle.
    const CompiledSibling* sibling;
    const RealClasses& real_classes;
    /// The variant's.
    int patience = 0;
  };

  explicit WarmTester(Workshop& workshop)
      : workshop_(workshop),
        fresh_(workshop),
        jvms_(workshop, fresh_),
        shared_loader_(workshop.experiment, jvms_),
        fixes_(workshop.experiment, fresh_, jvms_, shared_loader_) {}

  /// The bundle that siblings belong to from now on.
  void use_bundle(ClassFiles bundle) { jvms_.use_bundle(std::move(bundle)); }

  /// In no cheaper way than `least`. Unless the tests are all that may judge the variant, the trial
  /// can ask for the whole suite instead.
  Trial test(const Subject& subject, const std::vector<int>& tests, Needs least, bool is_all);

  /// Whether the unedited code has run these tests in a shared loader that still lives.
  [[nodiscard]] bool has_control(const std::vector<int>& tests) const {
    return jvms_.has_control(tests);
  }

  /// Whether the tests are known not to care about line numbers.
  [[nodiscard]] bool ignore_lines(const std::vector<int>& tests) const;

  FreshTester& fresh() { return fresh_; }

 private:
  Trial test_fork(const Subject& subject, const TestList& list);
  Trial test_warm(const TestList& list, const CompiledSibling* sibling,
                  const RealClasses& real_classes);
  /// Null if it needs a loader of its own.
  std::optional<Trial> test_in_shared_loader(const TestList& list, const CompiledSibling& sibling,
                                             const RealClasses& real_classes);
  Trial test_real_classes(const TestList& list, const RealClasses& real_classes);
  Trial believe_or_test_fresh(const TestList& list, WarmReply reply,
                              const RealClasses& real_classes);
  Trial test_fresh(const TestList& list, const WarmReply& doubted, const RealClasses& real_classes);
  bool passes_in_new_loader(const TestList& list, Json request, std::optional<bool>& known);

  Workshop& workshop_;
  FreshTester fresh_;
  WarmJvms jvms_;
  SharedLoader shared_loader_;
  FixTester fixes_;
};

}  // namespace mutascape
