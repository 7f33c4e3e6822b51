#include "jvm/confinement.hpp"

#include <algorithm>

#include "util/log.hpp"
#include "util/process.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

Strings bubblewrap() {
  static const fs::path program = find_program("bwrap");
  Strings words{program, "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"};
  append(words, {"--unshare-pid", "--unshare-net", "--unshare-ipc", "--cap-drop", "ALL"});
  return words;
}

}  // namespace

bool can_confine() {
  static const bool works = [] {
    Strings trial = bubblewrap();
    trial.emplace_back("true");
    const Exit exit = trial[0].empty() ? Exit{1, "bubblewrap is not installed"} : run({trial});
    if (exit.status != 0) {
      log::warn("variants are not confined, so they can reach your files and the network (" +
                std::string(trim(exit.output)) + ")");
    }
    return exit.status == 0;
  }();
  return works;
}

fs::path mount_points_in_tmp(Strings mentions) {
  fs::path folder = Scratch::new_folder();
  append(mentions, {cache_folder(), folder});
  const std::string mentioned = join(mentions, "/\n") + "/";
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator("/tmp", unreadable)) {
    const auto is_followed_by = [&](char end) {
      return mentioned.find(entry.path().native() + end) != std::string::npos;
    };
    if (!std::ranges::any_of(std::string_view("/:="), is_followed_by) ||
        !entry.exists(unreadable)) {
      continue;
    }
    if (entry.is_directory()) {
      fs::create_directory(folder / entry.path().filename());
    } else {
      write_file(folder / entry.path().filename(), "");
    }
  }
  return folder;
}

Strings confining_prefix(const Enclosure& enclosure) {
  Strings words = bubblewrap();
  append(words, {"--bind", enclosure.temporary, "/tmp"});
  for (const auto& entry : fs::directory_iterator(enclosure.mount_points)) {
    const fs::path path = "/tmp" / entry.path().filename();
    append(words, {"--ro-bind", path, path});
  }
  for (const auto& [folder, place] : enclosure.writable) {
    append(words, {"--bind", folder, place});
  }
  append(words, {"--bind", enclosure.temporary, enclosure.temporary});
  append(words, {"--chdir", enclosure.working_folder});
  return words;
}

}  // namespace mutascape
