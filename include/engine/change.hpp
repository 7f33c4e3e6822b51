#pragma once

#include <span>

#include "engine/engine.hpp"

namespace mutascape {

/// Turns changes into variants.
class ChangeSorter {
 public:
  explicit ChangeSorter(const Experiment& experiment);

  struct Sorted {
    Variant variant;
    /// The target within whose lines it all lies, even if more than the body changes. Or -1.
    int target = -1;
    /// It changes no token.
    bool identity = false;
  };

  /// A change inside one target's body becomes a variant of that target: no other file can depend
  /// on it, and only the target's tests can notice.
  [[nodiscard]] Sorted sort(Change change) const;

  [[nodiscard]] const Originals& originals() const { return originals_; }

 private:
  /// Those within whose lines all of it may lie.
  [[nodiscard]] std::span<const int> targets_around(const Change& change) const;

  const Experiment& experiment_;
  Originals originals_;
  std::map<std::string, std::vector<int>> targets_by_file_;
};

/// We compile on the class path, where any package can be used. Only the build tool knows whether
/// a `module-info.java` allows one that a file has not named before.
bool may_break_module_rules(const Project& project, const Change& change,
                            const Originals& originals);

}  // namespace mutascape
