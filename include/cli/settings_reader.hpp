#pragma once

#include "cli/options.hpp"
#include "store/database.hpp"
#include "study/settings.hpp"

namespace mutascape {

/// Reads a project command's operand, config file and options. What is wrong is a UserError.
Settings read_settings(Arguments& arguments);

/// The patches that `sample` or `enumerate` is to make.
Design read_design(const Arguments& arguments, bool enumerates);

fs::path read_database(const Arguments& arguments);
/// Those that --run names; none stands for all.
std::vector<std::int64_t> read_runs(const Database& database, const Arguments& arguments);
int read_jobs(const Arguments& arguments);

}  // namespace mutascape
