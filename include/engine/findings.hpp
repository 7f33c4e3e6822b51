#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "worker/compiler.hpp"

namespace mutascape {

/// What the lanes of a run learn of the unedited project as they go. Any thread may use it.
class Findings {
 public:
  /// Asks the compiler the first time. It says so, once for each module, if that is not `same`.
  Fidelity fidelity_of(const Project& project, const SourceFile& file, Compiler& compiler);

  /// Whether a list of tests can pass in one JVM. Null until that has been seen.
  [[nodiscard]] std::optional<bool> pass_together(const std::vector<int>& tests) const;
  void note_pass_together(const std::vector<int>& tests, bool pass);

  /// By Suite::id_of.
  [[nodiscard]] std::set<std::string> failing_under_tool() const;
  void note_failing_under_tool(const std::string& test);

  std::once_flag tool_is_tried;

 private:
  mutable std::mutex mutex_;
  std::map<const JavaFile*, Fidelity> fidelities_;
  std::set<int> modules_told_of_;
  std::map<std::vector<int>, bool> pass_together_;
  std::set<std::string> failing_under_tool_;
};

}  // namespace mutascape
