#pragma once

#include "engine/shared_loader.hpp"

namespace mutascape {

/// Runs the tests that must be fixed. No control can show that they are able to pass in a warm JVM.
/// So a failure there is believed only once a fresh JVM has failed with the same exception, at the
/// same lines of the test: up to those, it evidently runs as it should.
class FixTester {
 public:
  FixTester(const Experiment& experiment, FreshTester& fresh, WarmJvms& jvms,
            SharedLoader& shared_loader)
      : experiment_(experiment), fresh_(fresh), jvms_(jvms), shared_loader_(shared_loader) {}

  /// `sibling` may be null, and `patience` is the variant's.
  Trial test(const TestList& list, const CompiledSibling* sibling, const RealClasses& real_classes,
             int patience);

 private:
  /// How a variant is run in a warm JVM, the cheapest first.
  enum class Way { shared_loader, sibling_in_new_loader, own_classes };

  /// The failures in one way that a fresh JVM has shown too.
  class TrueFailures {
   public:
    /// Whether there are failures, and all are known.
    [[nodiscard]] bool include(const WarmReply& warm) const;
    void learn(const WarmReply& warm, const Trial& fresh);

   private:
    std::set<Strings> signatures_;
  };

  /// What is known of one list of tests.
  struct Lessons {
    std::map<Way, TrueFailures> true_failures;
    /// Only then does a pass there count. An unedited program that was cut short has not failed.
    bool fails_in_new_loader = false;
    /// Once a variant has passed there, any failure of a variant's own classes is believed.
    bool fixed_in_new_loader = false;
    /// Of the unedited program, or 0 if it does not end.
    std::optional<std::int64_t> steps;
  };

  std::optional<WarmReply> run_in_shared_loader(const TestList& list,
                                                const CompiledSibling& sibling, int patience);
  std::optional<WarmReply> run_in_new_loader(const TestList& list, const CompiledSibling& sibling,
                                             int patience);
  WarmReply run_in_new_loader(const TestList& list, const RealClasses& real_classes, int patience);
  /// Whether the unedited program fails there, or runs on.
  bool may_use_new_loader(const TestList& list);
  /// Null for no limit.
  [[nodiscard]] Json allowance(const TestList& list, int patience);

  const Experiment& experiment_;
  FreshTester& fresh_;
  WarmJvms& jvms_;
  SharedLoader& shared_loader_;
  std::map<std::vector<int>, Lessons> lessons_;
};

}  // namespace mutascape
