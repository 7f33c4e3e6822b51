#include "confine/family.hpp"

#include <unistd.h>

#include <fmt/core.h>

#include "util/files.hpp"

namespace mutascape {

std::string fact_of(pid_t process, const std::string& name) {
  try {
    return read_file(fmt::format("/proc/{}/{}", process, name));
  } catch (const std::system_error&) {
    return "";
  }
}

pid_t parent_of(pid_t process) {
  const std::string status = fact_of(process, "stat");
  const Strings after_its_name = split(status.substr(status.rfind(')') + 1), " ");
  return static_cast<pid_t>(
      after_its_name.size() < 2 ? 0 : parse_integer(after_its_name[1]).value_or(0));
}

Descendants find_descendants(std::int64_t most_threads) {
  Descendants found{{getpid()}};
  for (std::size_t i = 0; i < found.processes.size() && found.threads <= most_threads; ++i) {
    const pid_t process = found.processes[i];
    std::error_code gone;
    for (fs::directory_iterator thread(fmt::format("/proc/{}/task", process), gone), end;
         thread != end; thread.increment(gone)) {
      ++found.threads;
      const std::string name = "task" / thread->path().filename() / "children";
      for (const std::string& child : split(fact_of(process, name), " ")) {
        found.processes.push_back(static_cast<pid_t>(parse_integer(child).value_or(0)));
      }
    }
  }
  found.processes.erase(found.processes.begin());
  return found;
}

}  // namespace mutascape
