#include "worker/tree_copy.hpp"

#include <fcntl.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <set>

#include "util/interrupt.hpp"

namespace mutascape {
namespace {

constexpr std::uint32_t changes = IN_ATTRIB | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MODIFY |
                                  IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF;

}  // namespace

TreeCopy::TreeCopy(fs::path original, fs::path copy)
    : original_(std::move(original)),
      copy_(std::move(copy)),
      events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  copy_entry({});
  touched_folders();
}

bool TreeCopy::restore() {
  bool changed = false;
  for (const fs::path& folder : touched_folders()) {
    changed = restore_folder(folder) || changed;
  }
  if (changed && events_) {
    touched_folders();  // our own doing
  }
  return changed;
}

TreeCopy::Stamp TreeCopy::stamp_of(const fs::path& path) {
  struct stat status {};
  lstat(path.c_str(), &status);
  if (S_ISDIR(status.st_mode)) {
    return {status.st_mode, status.st_ino, 0, 0, 0};
  }
  return {status.st_mode, status.st_ino, status.st_size, status.st_mtim.tv_sec,
          status.st_mtim.tv_nsec};
}

void TreeCopy::copy_entry(const fs::path& relative) {
  throw_if_interrupted();
  const fs::path from = original_ / relative;
  const fs::path to = copy_ / relative;
  if (!fs::is_directory(fs::symlink_status(from))) {
    fs::copy(from, to, fs::copy_options::copy_symlinks);
    // In the past, so that a write within the clock's next tick still shows.
    const std::array<timespec, 2> times{{{0, UTIME_OMIT}, {time(nullptr) - 2, 0}}};
    utimensat(AT_FDCWD, to.c_str(), times.data(), AT_SYMLINK_NOFOLLOW);
    return;
  }
  fs::create_directories(to);
  auto& entries = entries_[relative];
  for (const auto& entry : fs::directory_iterator(from)) {
    const fs::path name = entry.path().filename();
    copy_entry(relative / name);
    entries[name] = stamp_of(to / name);
  }
  watch(relative);
}

void TreeCopy::watch(const fs::path& relative) {
  const int number = inotify_add_watch(events_.get(), (copy_ / relative).c_str(), changes);
  if (number < 0) {
    events_ = Fd();
  }
  watched_[number] = relative;
}

bool TreeCopy::restore_folder(const fs::path& relative) {
  const fs::path folder = copy_ / relative;
  auto& entries = entries_.at(relative);
  bool changed = false;
  fs::create_directories(folder);
  watch(relative);  // it may be a new folder in the old one's place
  std::error_code unreadable;
  const std::vector<fs::directory_entry> present(fs::directory_iterator(folder, unreadable), {});
  for (const fs::directory_entry& entry : present) {
    if (!entries.contains(entry.path().filename())) {
      remove_tree(entry.path());
      changed = true;
    }
  }
  for (auto& [name, stamp] : entries) {
    if (stamp_of(folder / name) != stamp) {
      remove_tree(folder / name);
      copy_entry(relative / name);
      stamp = stamp_of(folder / name);
      changed = true;
    }
  }
  return changed;
}

/// Outer folders first.
std::vector<fs::path> TreeCopy::touched_folders() {
  std::set<fs::path> touched;
  bool all = !events_;
  std::array<char, 16384> buffer;
  for (ssize_t size = 0; (size = read(events_.get(), buffer.data(), buffer.size())) > 0;) {
    inotify_event event{};
    for (ssize_t at = 0; at < size; at += static_cast<ssize_t>(sizeof event + event.len)) {
      std::memcpy(&event, buffer.data() + at, sizeof event);
      all = all || (event.mask & IN_Q_OVERFLOW) != 0;
      if (const auto folder = watched_.find(event.wd); folder != watched_.end()) {
        touched.insert(folder->second);
      }
      if ((event.mask & IN_IGNORED) != 0) {
        watched_.erase(event.wd);
      }
    }
  }
  for (auto folder = entries_.begin(); all && folder != entries_.end(); ++folder) {
    touched.insert(folder->first);
  }
  return {touched.begin(), touched.end()};
}

}  // namespace mutascape
