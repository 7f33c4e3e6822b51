#pragma once

#include "profile/profile.hpp"

namespace mutascape {

/// profile_project without the cache.
Profile measure_baseline(const Project& project, int jobs);

/// The usable tests that we can run ourselves and that need no fix, a list for each JVM.
std::vector<std::vector<int>> forks_of(const std::vector<Baseline>& tests);

}  // namespace mutascape
