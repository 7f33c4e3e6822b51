#include "confine/view.hpp"

#include <algorithm>
#include <array>

namespace mutascape {
namespace {

constexpr std::array system_folders{"/usr",   "/etc",   "/bin", "/sbin",      "/lib",
                                    "/lib32", "/lib64", "/sys", "/nix/store", "/gnu/store"};
/// Each mount adds to the start of every new JVM.
constexpr std::size_t most_mounts = 300;
/// As in Linux.
constexpr int most_links = 40;

bool is_kernels(const fs::path& path) {
  return is_within(path, "/proc") || is_within(path, "/dev");
}

/// One mount then serves all of a build's libraries.
fs::path with_its_repository(const std::string& path) {
  for (const std::string_view repository : {"/.m2/repository/", "/caches/modules-2/"}) {
    if (const std::size_t at = path.find(repository); at != std::string::npos) {
      return path.substr(0, at + repository.size() - 1);
    }
  }
  return path;
}

}  // namespace

View::View(const Enclosure& enclosure) : enclosure_(enclosure) {
  home_ = follow(variable("HOME"));
  Strings paths(system_folders.begin(), system_folders.end());
  append(paths, enclosure.sight.readable);
  append(paths, split(variable("LD_LIBRARY_PATH"), ":"));
  for (const std::string& path : paths) {
    add_readable(with_its_repository(follow(path)));
  }
  coarsen();
  Strings names = enclosure.sight.named;
  append(names, enclosure.sight.listed);
  names.insert(names.begin(), home_);
  for (const std::string& path : names) {
    const fs::path real = follow(path);
    if (real.has_relative_path() && real != "/tmp" && !is_shown(real) &&
        named_.size() < most_mounts) {
      named_.insert(real);
    }
  }
  std::erase_if(links_, [&](const auto& link) { return is_shown(link.first); });
}

fs::path View::follow(const fs::path& path, int depth) {
  if (!path.is_absolute() || depth > most_links) {
    return {};
  }
  fs::path real = "/";
  for (const fs::path& part : path.relative_path()) {
    if (part.empty() || part == ".") {
      continue;
    }
    real = part == ".." ? real.parent_path() : real / part;
    std::error_code missing;
    const fs::file_status status = fs::symlink_status(real, missing);
    if (is_kernels(real) ||
        !(fs::is_symlink(status) || fs::is_directory(status) || fs::is_regular_file(status))) {
      return {};
    }
    if (fs::is_symlink(status)) {
      const fs::path target = links_[real] = fs::read_symlink(real, missing);
      real = follow(real.parent_path() / target, depth + 1);
    }
    if (real.empty()) {
      return {};
    }
  }
  return real;
}

void View::add_readable(const fs::path& real) {
  const bool holds_too_much = is_within(home_, real) || is_within("/tmp", real);
  if (real.empty() || is_shown(real) || (holds_too_much && !is_of_the_system(real))) {
    return;
  }
  const auto first = readable_.insert(real).first;
  for (auto inner = std::next(first); inner != readable_.end() && is_within(*inner, real);) {
    inner = readable_.erase(inner);
  }
}

void View::coarsen() {
  constexpr std::ptrdiff_t deepest = 30;
  for (std::ptrdiff_t depth = deepest; depth > 3 && readable_.size() > most_mounts; --depth) {
    for (const fs::path& path : std::set(readable_)) {
      if (std::distance(path.begin(), path.end()) >= depth) {
        add_readable(path.parent_path());
      }
    }
  }
}

bool View::is_shown(const fs::path& path) const {
  const auto after = readable_.upper_bound(path);
  if (after != readable_.begin() && is_within(path, *std::prev(after))) {
    return true;
  }
  return enclosure_.is_writable(path);
}

void View::make_mount_points(const fs::path& folder) const {
  const auto place_of = [&](const fs::path& path) {
    return is_within(path, "/tmp") ? folder / path.lexically_relative("/tmp") : fs::path();
  };
  std::set<fs::path> paths{enclosure_.temporary};
  paths.insert(readable_.begin(), readable_.end());
  paths.insert(named_.begin(), named_.end());
  for (const auto& [real, place] : enclosure_.writable) {
    paths.insert(place);
  }
  for (const fs::path& path : paths) {
    if (const fs::path place = place_of(path); !place.empty() && fs::is_regular_file(path)) {
      write_file(place, "");
    } else if (!place.empty()) {
      fs::create_directories(place);
    }
  }
  for (const auto& [link, target] : links_) {
    if (const fs::path place = place_of(link); !place.empty()) {
      fs::create_directories(place.parent_path());
      fs::create_symlink(target, place);
    }
  }
}

Strings View::bubblewrap_options(const fs::path& empty_file) const {
  const bool sees_all = !enclosure_.notes.empty();
  const auto needs_showing = [&](const fs::path& path) {
    return !sees_all || is_within(path, "/tmp");
  };
  Strings words{"--unshare-pid", "--unshare-net", "--unshare-ipc", "--cap-drop", "ALL"};
  if (sees_all) {
    append(words, {"--ro-bind", "/", "/"});
  }
  append(words, {"--dev", "/dev", "--proc", "/proc", "--bind", enclosure_.temporary, "/tmp",
                 "--bind", enclosure_.temporary, "/dev/shm"});
  for (const fs::path& path : readable_) {
    if (needs_showing(path)) {
      append(words, {"--ro-bind", path, path});
    }
  }
  // Those in /tmp are among the mount points.
  for (const fs::path& path : named_) {
    if (!sees_all && !is_within(path, "/tmp")) {
      append(words, fs::is_directory(path) ? Strings{"--dir", path}
                                           : Strings{"--ro-bind", empty_file, path});
    }
  }
  for (const auto& [link, target] : links_) {
    if (!sees_all && !is_within(link, "/tmp")) {
      append(words, {"--symlink", target, link});
    }
  }
  for (const auto& [folder, place] : enclosure_.writable) {
    append(words, {"--bind", folder, place});
  }
  append(words, {"--bind", enclosure_.temporary, enclosure_.temporary, "--remount-ro", "/dev",
                 "--remount-ro", "/"});
  return words;
}

bool is_of_the_system(const fs::path& path) {
  return is_kernels(path) ||
         std::ranges::any_of(system_folders, [&](const char* it) { return is_within(path, it); });
}

Strings mentioned_in_tmp(const Strings& texts) {
  const std::string mentioned = join(texts, "/\n") + "/";
  Strings entries;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator("/tmp", unreadable)) {
    const std::string path = entry.path();
    if (mentions_any(mentioned, {path + "/", path + ":", path + "="})) {
      entries.push_back(path);
    }
  }
  return entries;
}

}  // namespace mutascape
