#pragma once

#include <sys/stat.h>

#include <map>

#include "util/files.hpp"

namespace mutascape {

/// A copy of a tree that is cheap to put back as it was. inotify says which folders to look at;
/// without it, all are.
class TreeCopy {
 public:
  TreeCopy(fs::path original, fs::path copy);

  /// Undoes every change. False if there was none to undo.
  bool restore();

 private:
  /// Changes with any write, rename over it or change of mode.
  using Stamp = std::tuple<mode_t, ino_t, off_t, time_t, long>;

  static Stamp stamp_of(const fs::path& path);
  void copy_entry(const fs::path& relative);
  void watch(const fs::path& relative);
  bool restore_folder(const fs::path& relative);
  std::vector<fs::path> touched_folders();

  fs::path original_;
  fs::path copy_;
  Fd events_;
  std::map<int, fs::path> watched_;
  std::map<fs::path, std::map<std::string, Stamp>> entries_;
};

}  // namespace mutascape
