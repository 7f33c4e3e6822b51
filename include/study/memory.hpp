#pragma once

#include "project/project.hpp"

namespace mutascape {

/// The memory that a run needs for so many lanes, with each lane's tests using all their heap.
std::int64_t megabytes_for(const Project& project, int lanes);

/// `wanted`, or as many fewer as the memory allowed to this process calls for. It says so then.
int lanes_that_fit(const Project& project, int wanted);

}  // namespace mutascape
