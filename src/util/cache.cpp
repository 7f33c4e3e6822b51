#include "util/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/process.hpp"

namespace mutascape {
namespace {

constexpr std::int64_t default_megabytes = 5000;
constexpr std::int64_t least_bytes_of_a_file = 4096;
/// In an entry. The first is locked by its users, and its time is that of the latest use.
constexpr const char* use_file = "in-use";
constexpr const char* size_file = "bytes";

std::mutex used_entries_mutex;
std::map<fs::path, Fd> used_entries;

fs::path from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr || *value == '\0' ? fs::path() : fs::absolute(value);
}

/// Entries share 256 of them, so that none is left for an entry that has gone.
fs::path lock_of(const fs::path& entry) {
  return cache_folder() / "locks" / hash_of(entry.filename().native()).hex().substr(0, 2);
}

Fd lock_unless_held(const fs::path& file, int flags) {
  Fd fd(open(file.c_str(), O_RDWR | O_CLOEXEC | flags, 0666));
  return fd && flock(fd.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(fd) : Fd();
}

/// It is measured once. One that is being made counts for nothing yet.
std::int64_t bytes_in(const fs::path& entry) {
  if (!fs::is_directory(entry)) {
    return least_bytes_of_a_file;
  }
  if (const auto known = parse_integer(text_if_any(entry / size_file))) {
    return *known;
  }
  const Fd lock = lock_unless_held(lock_of(entry), O_CREAT);
  if (!lock || !fs::exists(entry)) {
    return 0;
  }
  std::int64_t bytes = 0;
  for (const fs::path& file : files_under(entry)) {
    std::error_code gone;
    const auto size = static_cast<std::int64_t>(fs::file_size(entry / file, gone));
    bytes += std::max(least_bytes_of_a_file, size);
  }
  write_file(entry / size_file, std::to_string(bytes));
  return bytes;
}

bool drop_if_unused(const fs::path& entry) {
  const Fd making = lock_unless_held(lock_of(entry), O_CREAT);
  std::error_code is_a_file;
  if (!making ||
      (fs::exists(entry / use_file, is_a_file) && !lock_unless_held(entry / use_file, 0))) {
    return false;
  }
  fs::remove(entry / "build.json",
             is_a_file);  // first, so that what is left is not taken for a build
  remove_tree(entry);
  return true;
}

/// The least recently used first.
std::multimap<fs::file_time_type, fs::path> cache_entries() {
  std::multimap<fs::file_time_type, fs::path> entries;
  std::error_code missing;
  for (const char* kind : {"projects", "submitted"}) {
    for (const fs::path& entry : fs::directory_iterator(cache_folder() / kind, missing)) {
      const bool was_used = fs::exists(entry / use_file, missing);
      entries.emplace(fs::last_write_time(was_used ? entry / use_file : entry, missing), entry);
    }
  }
  return entries;
}

std::int64_t most_cache_bytes() {
  constexpr std::int64_t most_megabytes = 1'000'000'000;
  const std::string given = variable("MUTASCAPE_CACHE_MB");
  const std::int64_t megabytes =
      given.empty() ? default_megabytes : parse_integer(given).value_or(-1);
  if (megabytes < 0 || megabytes > most_megabytes) {
    throw usage_error("MUTASCAPE_CACHE_MB takes a number of megabytes, such as {}, not '{}'.",
                      default_megabytes, given);
  }
  return megabytes << 20;
}

bool has_lost_an_entry() {
  const std::lock_guard lock(used_entries_mutex);
  std::error_code unreadable;
  return std::ranges::any_of(
      used_entries, [&](const auto& it) { return !fs::exists(it.first / use_file, unreadable); });
}

}  // namespace

fs::path cache_folder() {
  fs::path folder = from_environment("MUTASCAPE_CACHE");
  if (const fs::path xdg = from_environment("XDG_CACHE_HOME"); folder.empty() && !xdg.empty()) {
    folder = xdg / "mutascape";
  }
  if (const fs::path home = from_environment("HOME"); folder.empty() && !home.empty()) {
    folder = home / ".cache/mutascape";
  }
  std::error_code error;
  fs::create_directories(folder, error);
  if (error || access(folder.c_str(), W_OK) != 0) {
    throw usage_error("cannot write the cache '{}'. Set MUTASCAPE_CACHE to a folder of yours.",
                      folder.string());
  }
  return fs::canonical(folder);
}

Fd lock_cache_entry(const fs::path& entry) {
  most_cache_bytes();  // a mistake shows before the work
  return lock_file(lock_of(entry));
}

void use_cache_entry(const fs::path& entry) {
  Fd file(open((entry / use_file).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file) {
    throw_errno("cannot write in " + entry.string());
  }
  flock(file.get(), LOCK_SH);
  futimens(file.get(), nullptr);
  const std::lock_guard lock(used_entries_mutex);
  used_entries[entry] = std::move(file);
}

void trim_cache(const std::function<std::set<fs::path>()>& awaited) {
  if (used_entries.empty()) {
    return;
  }
  const auto entries = cache_entries();
  std::int64_t excess = -most_cache_bytes();
  for (const auto& [time, entry] : entries) {
    excess += bytes_in(entry);
  }
  const std::set<fs::path> spared = excess > 0 ? awaited() : std::set<fs::path>();
  for (const auto& [time, entry] : entries) {
    if (excess <= 0 || spared.contains(entry)) {
      continue;
    }
    if (const std::int64_t bytes = bytes_in(entry); drop_if_unused(entry)) {
      log::debug("dropped " + entry.string());
      excess -= bytes;
    }
  }
}

void require_cache() {
  if (has_lost_an_entry()) {
    throw cache_lost();
  }
}

bool is_due_to_lost_cache(const std::exception& failure) {
  const auto* denial = dynamic_cast<const std::system_error*>(&failure);
  return has_lost_an_entry() ||
         (denial != nullptr && denial->code() == std::errc::no_such_file_or_directory &&
          mentions_any(failure.what(), {cache_folder() / "projects", cache_folder() / "scratch"}));
}

UserError cache_lost() {
  return usage_error(
      "the cache {}, which held the project's build, was deleted while it was in use. The same "
      "command builds again, and resumes from what is stored.",
      cache_folder().string());
}

}  // namespace mutascape
