#pragma once

#include "engine/experiment.hpp"
#include "sample/space.hpp"

namespace mutascape {

/// The experiment's methods, with their rewrites by these operators. javac is asked for the types
/// if any operator needs them. Given `wanted`, the other methods get no rewrites.
std::vector<Site> sites_of(const Experiment& experiment, const Operators& operators,
                           const std::function<bool(int target)>& wanted = {});

}  // namespace mutascape
