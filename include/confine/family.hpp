#pragma once

#include <sys/types.h>

#include "util/text.hpp"

namespace mutascape {

/// A file of /proc on a process or thread. Empty if that has ended.
std::string fact_of(pid_t process, const std::string& name);

/// 0 if it has ended.
pid_t parent_of(pid_t process);

/// All processes below this one.
struct Descendants {
  std::vector<pid_t> processes;
  std::int64_t threads = 0;
};

/// It stops counting soon after `most_threads`.
Descendants find_descendants(std::int64_t most_threads);

}  // namespace mutascape
