#pragma once

#include "project/build.hpp"
#include "util/files.hpp"
#include "util/hash.hpp"

namespace mutascape {

/// What a project consists of: all under its folder but version control, build output, our own
/// databases, cache and config file, and the files that our stdout and stderr go to.
class Contents {
 public:
  /// `database` is left out unread, even before it is one.
  Contents(fs::path folder, const fs::path& database);

  /// Whether a file is among a project's contents, and so was not made by its build.
  static bool includes(const fs::path& folder, const fs::path& file);

  [[nodiscard]] const fs::path& folder() const { return folder_; }
  /// Relative to that, and in order.
  [[nodiscard]] const std::vector<fs::path>& files() const { return files_; }
  [[nodiscard]] const std::vector<fs::path>& folders() const { return folders_; }

  /// Makes a writable copy, in which links are replaced by what they point to.
  void copy_to(const fs::path& root) const;

 private:
  void scan(const fs::path& relative, std::vector<fs::path>& open_folders);
  [[nodiscard]] bool is_ours(const fs::path& file) const;

  fs::path folder_;
  fs::path database_;
  std::vector<fs::path> folders_;
  std::vector<fs::path> files_;
};

}  // namespace mutascape
