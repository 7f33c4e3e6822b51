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

  /// Of the files' names and bytes, not of their place or times.
  [[nodiscard]] Hash fingerprint() const;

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

/// Of the contents, and of the class path entries outside them that the user named.
std::string fingerprint(const Contents& contents, const ProjectOptions& options);

/// Of a jar or a folder outside the project.
Hash fingerprint_entry(const fs::path& path);

}  // namespace mutascape
