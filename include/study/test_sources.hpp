#pragma once

#include "project/project.hpp"
#include "store/database.hpp"

namespace mutascape {

/// Stores the method of each test that has failed in the run, if its class declares one.
void keep_sources_of_killers(const Project& project, const Database& database, std::int64_t run);

}  // namespace mutascape
