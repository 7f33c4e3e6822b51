#pragma once

#include "project/project.hpp"
#include "project/tool_tests.hpp"

namespace mutascape {

/// Has the build tool run the unedited tests in a copy of its own.
ToolRun run_unedited(const Project& project, const ToolOrders& orders);

/// Gives the project's build its suites, with what each test does under the build tool. It goes on
/// from the `first` run, if there has been one: without the tests that hang or end their JVM, and
/// again for those that fail, to see whether they always do.
void learn_suites(Project& project, std::optional<ToolRun> first);

}  // namespace mutascape
