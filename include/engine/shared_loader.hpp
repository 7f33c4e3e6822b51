#pragma once

#include "engine/warm_jvms.hpp"

namespace mutascape {

/// Runs siblings in a loader that they share, and only those of their tests that can notice them.
class SharedLoader {
 public:
  SharedLoader(const Experiment& experiment, WarmJvms& jvms)
      : experiment_(experiment), jvms_(jvms) {}

  /// Null if it needs a loader of its own. The reply has no results if no test gets to it.
  std::optional<WarmReply> run(const TestList& list, const CompiledSibling& sibling);

 private:
  std::optional<WarmReply> run_after_control(const TestList& list, const CompiledSibling& sibling);
  /// Spares the control of some tests, unless the variant fails. Null if that settles nothing.
  std::optional<WarmReply> run_presuming(const TestList& list, const CompiledSibling& sibling);
  /// `others` are those of the list that do get a control.
  bool control_passes_up_to(int test, const TestList& list, const TestList& others);
  [[nodiscard]] bool may_go_without_control(int test) const;
  bool starts_alike(const TestList& list, const CompiledSibling& sibling);
  /// Null if the tests cannot share the loader.
  const Control* control_of(const TestList& list);

  const Experiment& experiment_;
  WarmJvms& jvms_;
};

}  // namespace mutascape
