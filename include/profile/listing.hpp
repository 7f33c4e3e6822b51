#pragma once

#include "profile/profile.hpp"
#include "worker/workspace.hpp"

namespace mutascape {

/// The tests that the build tool ran, in its order and with its results. Each has the driver and
/// the key by which we can run it, if any driver finds it.
std::vector<Baseline> list_tests(Workspace& workspace);

}  // namespace mutascape
