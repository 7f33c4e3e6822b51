#include "confine/quota.hpp"

#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "confine/family.hpp"

namespace mutascape {
namespace {

constexpr std::int64_t megabyte = 1 << 20;
constexpr Appetite least_limit{1024 * megabyte, 2000};
constexpr int times_the_usual = 4;
/// What an empty file costs.
constexpr std::int64_t least_file_bytes = 4096;
constexpr std::int64_t block_bytes = 512;
constexpr std::int64_t change_worth_a_walk = 16 * megabyte;
/// A network file system may be slow to show a change.
constexpr auto longest_between_walks = std::chrono::seconds(10);

std::int64_t room_in(const fs::path& folder) {
  struct statvfs room {};
  statvfs(folder.c_str(), &room);
  constexpr std::uint64_t plenty_of_files = 1ULL << 40;  // some claim to have room for 2^64
  return static_cast<std::int64_t>(room.f_bfree * room.f_frsize +
                                   room.f_ffree % plenty_of_files * least_file_bytes);
}

std::int64_t bytes_of(const struct stat& status) {
  return std::max(least_file_bytes, status.st_blocks * block_bytes);
}

}  // namespace

Quota::Quota(const Enclosure& enclosure)
    : limit_{std::max(least_limit.bytes, times_the_usual * enclosure.usual.bytes),
             std::max(least_limit.tasks, times_the_usual * enclosure.usual.tasks)},
      started_(time(nullptr)) {
  if (!enclosure.notes.empty()) {
    limit_.bytes = limit_.tasks = std::numeric_limits<std::int64_t>::max();
  }
  for (const auto& [folder, place] : enclosure.writable) {
    folders_.insert(folder);
  }
  if (std::ranges::none_of(folders_,
                           [&](auto& it) { return is_within(enclosure.temporary, it); })) {
    folders_.insert(enclosure.temporary);
  }
  is_walk_due();
}

std::optional<std::string> Quota::measure() {
  const Descendants all = find_descendants(limit_.tasks);
  peak_.tasks = std::max(peak_.tasks, all.threads);
  if (peak_.tasks > limit_.tasks) {
    return fmt::format("over the limit of {} processes and threads", grouped(limit_.tasks));
  }
  if (is_walk_due()) {
    peak_.bytes = std::max(peak_.bytes, bytes_written(all.processes));
  }
  if (peak_.bytes > limit_.bytes) {
    return fmt::format("over the limit of {} MB of files", grouped(limit_.bytes / megabyte));
  }
  return std::nullopt;
}

bool Quota::is_walk_due() {
  std::int64_t room = 0;
  for (const fs::path& folder : folders_) {
    room += room_in(folder);
  }
  if (std::abs(room - room_at_walk_) < change_worth_a_walk &&
      since_walk_.elapsed() < longest_between_walks) {
    return false;
  }
  room_at_walk_ = room;
  since_walk_.lap();
  return true;
}

std::int64_t Quota::bytes_written(const std::vector<pid_t>& processes) const {
  std::int64_t bytes = 0;
  struct stat status {};
  std::error_code gone;
  for (std::vector<fs::path> left(folders_.begin(), folders_.end()); !left.empty();) {
    const fs::path folder = std::move(left.back());
    left.pop_back();
    for (fs::directory_iterator entry(folder, gone), end; entry != end; entry.increment(gone)) {
      if (lstat(entry->path().c_str(), &status) != 0) {
        continue;
      }
      bytes += status.st_ctime >= started_ ? bytes_of(status) : 0;
      if (S_ISDIR(status.st_mode)) {
        left.push_back(entry->path());
      }
    }
  }
  std::set<ino_t> nameless;  // files that were removed while they are open
  for (const pid_t process : processes) {
    for (fs::directory_iterator entry(fmt::format("/proc/{}/fd", process), gone), end; entry != end;
         entry.increment(gone)) {
      if (stat(entry->path().c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
          status.st_nlink == 0 && nameless.insert(status.st_ino).second) {
        bytes += bytes_of(status);
      }
    }
  }
  return bytes;
}

}  // namespace mutascape
