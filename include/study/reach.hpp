#pragma once

#include "engine/experiment.hpp"

namespace mutascape {

/// Gives each target the tests that judge it, its coverage under them, and what is known of other
/// ways in which tests depend on it. A target that has tests already keeps those, with the ones
/// that they cannot run without.
void give_tests(std::vector<Target>& targets, const Profile& profile);

/// Says why the build tool has to judge some of the targets, if it has to.
void tell_of_tool_tests(const Experiment& experiment);

}  // namespace mutascape
