#include "util/outputs.hpp"

#include <sys/stat.h>

#include <fmt/core.h>

#include "util/scratch.hpp"

namespace mutascape {
namespace {

fs::path marker_of(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))) {
    return {};
  }
  static const fs::path folder = cache_folder() / "outputs";
  return folder / fmt::format("{}-{}-{}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                              status.st_mtim.tv_nsec);
}

}  // namespace

void remember_output(const fs::path& path) {
  try {
    if (const fs::path marker = marker_of(path); !marker.empty()) {
      write_file(marker, "");
    }
  } catch (const std::runtime_error&) {  // reading results needs no cache
  }
}

bool is_remembered_output(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(marker_of(path), unreadable);
}

}  // namespace mutascape
