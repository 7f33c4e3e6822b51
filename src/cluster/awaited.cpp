#include "cluster/awaited.hpp"

#include <algorithm>

#include "cluster/slurm.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

/// The script of a dry run may be handed to Slurm later.
constexpr std::chrono::days time_to_be_queued(1);
constexpr std::chrono::days longest_wait(30);

fs::path claims_folder() { return cache_folder() / "queued"; }

std::optional<std::vector<Queued>> queue_if_it_can_be_read() {
  try {
    const Scratch scratch;
    return read_queue();
  } catch (const UserError& error) {
    log::debug(error.what());
    return std::nullopt;
  }
}

}  // namespace

void keep_for_job(const std::string& job, const std::vector<fs::path>& entries) {
  std::string lines;
  for (const fs::path& entry : entries) {
    lines += entry.lexically_relative(cache_folder()).native() + "\n";
  }
  write_file(claims_folder() / job, lines);
}

std::set<fs::path> entries_that_jobs_await() {
  const std::vector<fs::path> jobs = files_under(claims_folder());
  const auto queue = jobs.empty() ? std::nullopt : queue_if_it_can_be_read();
  std::set<fs::path> entries;
  for (const fs::path& job : jobs) {
    const fs::path claim = claims_folder() / job;
    std::error_code gone;
    const auto age = fs::file_time_type::clock::now() - fs::last_write_time(claim, gone);
    const bool waits =
        queue ? std::ranges::count(*queue, job.native(), &Queued::name) > 0 : age < longest_wait;
    if (waits) {
      for (const std::string& entry : split(text_if_any(claim), "\n")) {
        entries.insert(cache_folder() / entry);
      }
    } else if (age > time_to_be_queued) {
      fs::remove(claim, gone);
    }
  }
  return entries;
}

}  // namespace mutascape
