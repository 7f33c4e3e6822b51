#pragma once

#include "project/tool_tests.hpp"

namespace mutascape {

/// Runs the project's wrapper, or `gradle`, up to its tests, and reads its compile tasks' settings.
Build build_gradle(const BuildRequest& request);

Command gradle_test_command(const BuildRequest& request, const Recipe& recipe,
                            const WatchedJvms& jvms);

}  // namespace mutascape
