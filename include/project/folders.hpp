#pragma once

#include "project/tool_tests.hpp"

namespace mutascape {

/// Fills in the usual folders of a project that has no build file and for which none were named.
void guess_folders(ProjectOptions& options);

/// Builds a project from its source and test folders, with javac.
Build build_folders(const BuildRequest& request);

/// Runs all the tests of a copy that build_folders has compiled, in one session.
Command console_command(const BuildRequest& request, const Build& build, const WatchedJvms& jvms);

/// The options that make javac compile for a Java release.
Strings release_options(const Jdk& jdk, const std::string& release);

}  // namespace mutascape
