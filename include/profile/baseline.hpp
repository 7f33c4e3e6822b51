#pragma once

#include "profile/profile.hpp"
#include "worker/fresh_jvm.hpp"

namespace mutascape {

/// profile_project without the cache.
Profile measure_baseline(const Project& project, const NameFilter& test_filter, int jobs);

/// The usable tests of one suite, with the limits that hold for unedited code.
std::vector<TestOrder> baseline_orders(const Profile& profile, int suite);

}  // namespace mutascape
