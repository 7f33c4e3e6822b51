#pragma once

#include "project/project.hpp"
#include "util/process.hpp"
#include "worker/test.hpp"
#include "worker/tree_copy.hpp"

namespace mutascape {

/// Where the build does not size the heap, ours is a small one, so that many workers fit. The
/// build's tests have the JVM's own default, which is a share of the machine's memory. A
/// `tentative` heap is the small one, for tests that give up once they are slowed by filling it.
/// A `roomy` one is the build's, for tests that are known to need much of it.
enum class Heap { usual, tentative, as_in_build, roomy };

/// One lane's own copy of the built project and its own temporary folder: all that its test JVMs
/// may write to.
class Workspace {
 public:
  explicit Workspace(const Project& project) : Workspace(project, project.build.top) {}
  /// Copies `original` in place of the built project.
  Workspace(const Project& project, const fs::path& original);

  [[nodiscard]] const fs::path& root() const { return root_; }
  [[nodiscard]] const Project& project() const { return project_; }

  /// Makes paths in the built project point into this copy.
  [[nodiscard]] std::string localise(const std::string& text) const;

  /// Until the next restore().
  void install(const ClassFiles& classes) const;

  /// Puts the copy back and empties the temporary folder. False if nothing had changed.
  bool restore();

  /// Runs a program in a suite's folder and environment, confined unless the options say not to.
  [[nodiscard]] Command command(const Suite& suite, const Strings& arguments) const;

  /// The same for `main_class`, with the suite's JVM and its arguments.
  [[nodiscard]] Command java(const Suite& suite, const Strings& class_path, const Strings& tuning,
                             const std::string& main_class, Heap heap = Heap::usual) const;

 private:
  const Project& project_;
  fs::path folder_;
  fs::path root_;
  Enclosure enclosure_;
  TreeCopy copy_;
  TreeCopy empty_;
};

}  // namespace mutascape
