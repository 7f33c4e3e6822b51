#pragma once

#include "profile/profile.hpp"

namespace mutascape {

/// In place of a glob: all that fail every time.
inline constexpr std::string_view all_failing_tests = "(all that fail)";

/// Makes the failing and flaky tests that the globs name ones that must be fixed, with the times
/// that their limits are to follow, and with their coverage where it can be had. A glob that names
/// no failing test is a UserError.
void demand_fixes(const Project& project, const Strings& globs, Profile& profile);

}  // namespace mutascape
