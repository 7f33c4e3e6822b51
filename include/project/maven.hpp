#pragma once

#include "project/tool_tests.hpp"

namespace mutascape {

/// Runs the project's wrapper, or `mvn`, up to its tests, and reads the compiler's settings.
Build build_maven(const BuildRequest& request);

/// Builds the project and runs its tests at one go, confined. That fails if anything has yet to be
/// fetched, and then the copy is fit for nothing.
std::optional<std::pair<Build, ToolRun>> build_and_test_maven(const BuildRequest& request);

Command maven_test_command(const BuildRequest& request, const Recipe& recipe,
                           const WatchedJvms& jvms);

/// A jar named as `group:artifact:version[:type[:classifier]]`, from the local repository, our
/// cache or through Maven. If it cannot be had, the project is declined.
fs::path fetch_jar(const BuildRequest& request, const std::string& coordinates);

}  // namespace mutascape
