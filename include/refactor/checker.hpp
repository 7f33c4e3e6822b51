#pragma once

#include <memory>

#include "jvm/worker_process.hpp"
#include "refactor/finding.hpp"
#include "refactor/program.hpp"
#include "refactor/sandbox.hpp"

namespace mutascape {

struct CheckOptions {
  /// Its folders and its class path are as the user gave them: from each version's root, or else
  /// absolute.
  ProjectOptions project;
  NameFilter tests;
  std::int64_t calls = 20'000;
  std::int64_t seed = 123;
};

/// What a patch does on sequences of generated calls that get to the code which some patch changes.
struct Conduct {
  /// Equal for patches that did the same on all. Empty if that is what the program does.
  std::string behaviour;
  /// The sequences that get to a method which this patch changes.
  int inputs = 0;
  /// Those on which the program returned and the patch does something else, and of those the ones
  /// on which it throws or does not end.
  int changed = 0;
  int broken = 0;
};

/// Decides by execution whether two programs differ. It keeps its JVM from pair to pair.
class Checker {
 public:
  explicit Checker(CheckOptions options);
  ~Checker();
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;

  Finding check(const Program& before, const Program& after);

  /// These two make only generated calls, on a built project and on other classes for it. The
  /// second gives nothing if the calls end the JVM.
  Finding check(const Project& project, const Overlay& patch, std::int64_t calls);
  std::vector<Conduct> contrast(const Project& project, const std::vector<Overlay>& patches);

  [[nodiscard]] const CheckOptions& options() const { return options_; }

  /// Whether a program has a build file or tests, and so is built as the other commands do it.
  [[nodiscard]] bool is_project(const Program& program) const;
  /// A UserError if it does not build.
  [[nodiscard]] Project build(const Program& program) const;

  /// Sends a request to the confined JVM, with javac's `options` and this `class_path`. Throws
  /// WorkerLost.
  Json ask(Json request, const Strings& class_path);

  /// The user's class path, for a program that is no project.
  [[nodiscard]] Strings class_path_of(const Program& program) const;

 private:
  Finding check_sources(const Program& before, const Program& after);
  Finding check_projects(const Program& before, const Program& after);
  Finding compare(const Json& sides, const Strings& class_path, std::int64_t tests,
                  std::int64_t calls);

  CheckOptions options_;
  Strings readable_;
  Strings javac_options_;
  std::unique_ptr<Sandbox> sandbox_;
  std::unique_ptr<WorkerProcess> jvm_;
};

Finding check_python(const Program& before, const Program& after, const CheckOptions& options);

/// By libclang's diagnostics and the signatures. Nothing is run.
Finding check_c(const Program& before, const Program& after);

/// The same as for any tests, for two Java builds.
Finding compare_tests(Checker& checker, const Project& before, const Project& after);

}  // namespace mutascape
