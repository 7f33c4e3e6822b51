#pragma once

#include "cli/options.hpp"
#include "study/restore.hpp"
#include "study/settings.hpp"

namespace mutascape {

inline constexpr std::int64_t max_shards = 100'000;

/// Reads a project command's operand, config file and options. What is wrong is a UserError.
Settings read_settings(Arguments& arguments);

/// The same, with the patches that `sample` or `enumerate` is to make.
Settings read_run_settings(Arguments& arguments, std::string_view command);

/// Empty without --scratch.
fs::path read_scratch(const Arguments& arguments);

fs::path read_database(const Arguments& arguments);
/// Those that --run names; none stands for all.
std::vector<std::int64_t> read_runs(const Database& database, const Arguments& arguments);
/// That whose id is the operand.
StoredVariant read_chosen_variant(const Database& database, const Arguments& arguments);
Whereabouts read_whereabouts(const Arguments& arguments);
int read_jobs(const Arguments& arguments);

}  // namespace mutascape
