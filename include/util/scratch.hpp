#pragma once

#include <sys/types.h>

#include "util/cache.hpp"

namespace mutascape {

/// Waits for a lock that all users of the cache on this machine share.
Fd lock_on_this_machine(const std::string& name);

/// This process's working space, and its reaper: a small process that outlives this one however it
/// ends, kills the process groups that are left and removes the space. Make one, before any thread.
class Scratch {
 public:
  /// The space is under `root` or, if that is empty, in the cache.
  explicit Scratch(const fs::path& root = {});
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  /// A new empty folder in the space.
  static fs::path new_folder();

  static void adopt_group(pid_t group);
  static void release_group(pid_t group);

 private:
  fs::path folder_;
  Fd lock_;
  Fd to_reaper_;
  pid_t reaper_ = 0;
};

}  // namespace mutascape
