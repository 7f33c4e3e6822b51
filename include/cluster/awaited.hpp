#pragma once

#include <set>
#include <vector>

#include "util/files.hpp"

namespace mutascape {

/// Keeps entries of the cache for as long as Slurm has a job of this name.
void keep_for_job(const std::string& job, const std::vector<fs::path>& entries);

/// Those that are so kept. Where Slurm cannot be asked, a job is taken to wait for up to a month.
/// There must be no Scratch.
std::set<fs::path> entries_that_jobs_await();

}  // namespace mutascape
