#pragma once

#include "profile/survey.hpp"

namespace mutascape {

/// Finds out what the tests that only the build tool can run may reach, by having it run them with
/// probes. Those that it no longer passes, now that others are left out, are left out too.
void cover_by_tool(const Project& project, Survey& survey, Profile& profile);

}  // namespace mutascape
