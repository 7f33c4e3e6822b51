#pragma once

#include "cli/config.hpp"
#include "store/database.hpp"
#include "study/settings.hpp"

namespace mutascape {

/// The reverse of read_run_settings, but for the project's folder, the database and
/// the number of jobs.
Assignments options_for(const Settings& settings, std::string_view command);

/// A config file that repeats a stored run, with its methods and their tests spelled out.
std::string frozen_config(const Database& database, std::int64_t run);

}  // namespace mutascape
