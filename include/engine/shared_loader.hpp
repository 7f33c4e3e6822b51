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

  /// These two are for tests that can have no control, since the unedited code fails them. The
  /// first runs that code, and the second needs it to have. Each stops after so many steps, if any
  /// are given, and gives null if the loader will not do.
  std::optional<WarmReply> prime(const TestList& list, std::int64_t steps);
  std::optional<WarmReply> run_blindly(const TestList& list, const CompiledSibling& sibling,
                                       const Json& steps);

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
