#pragma once

#include "project/build.hpp"

namespace mutascape {

/// Runs the project's wrapper, or `gradle`, up to its tests, and reads its tasks' settings.
Build build_gradle(const BuildRequest& request);

}  // namespace mutascape
