#pragma once

#include "worker/workspace.hpp"

namespace mutascape {

/// A workspace with no project in it, for code that we do not trust.
class Sandbox {
 public:
  /// It takes the confinement, heap and JVM arguments from `options`. `home` is the JDK or the
  /// interpreter, and `readable` what else must be in sight.
  Sandbox(const ProjectOptions& options, Jdk home, const Strings& readable);

  /// The one folder that may be written to.
  [[nodiscard]] const fs::path& folder() const { return workspace_.root(); }
  void empty() { workspace_.restore(); }

  [[nodiscard]] Command java(const Strings& tuning, const std::string& main_class) const;
  [[nodiscard]] Command command(const Strings& arguments) const;

 private:
  Project project_;
  Workspace workspace_;
};

}  // namespace mutascape
