#pragma once

#include "project/build.hpp"
#include "util/process.hpp"

namespace mutascape {

struct BuildTool {
  std::string_view name;
  /// The script that a project may bring, and the program on PATH.
  std::string_view wrapper;
  std::string_view program;
  /// What its output holds once it has started, which a wrapper with no network never does.
  std::string_view sign_of_life;
  /// What the user can run to check the project.
  std::string_view check;
};

enum class BuildKind { folders, maven, gradle };

/// By the build file in a folder. Maven's comes first.
BuildKind build_kind_of(const fs::path& folder);

/// Runs the wrapper or, if that cannot start, the installed program. `command` has no program yet.
Exit run_build_tool(const BuildTool& tool, const BuildRequest& request, Command command);

/// Declines the project, quoting the `relevant` lines of its output and saying what to try.
[[noreturn]] void explain_failure(const BuildTool& tool, const BuildRequest& request,
                                  const std::string& output, const std::string& relevant);

/// Drops the options that are for the module path, for javac's own JVM, or for a style checker.
Strings portable_javac_options(const Strings& given);

}  // namespace mutascape
