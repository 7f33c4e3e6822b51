#pragma once

#include <map>
#include <set>

#include "confine/enclosure.hpp"

namespace mutascape {

/// The file system as a confined program has it. All paths but those of links are real ones.
class View {
 public:
  explicit View(const Enclosure& enclosure);

  /// The system's files among them. None lies in another, and none holds the user's home.
  [[nodiscard]] const std::set<fs::path>& readable() const { return readable_; }

  void make_mount_points(const fs::path& folder) const;

  /// What makes bubblewrap show it. `empty_file` stands in for those that are only named.
  [[nodiscard]] Strings bubblewrap_options(const fs::path& empty_file) const;

 private:
  /// Notes the links on the way. Empty if there is no such file.
  fs::path follow(const fs::path& path, int depth = 0);
  void add_readable(const fs::path& real);
  /// Takes folders for their files, until there are few enough to be mounted.
  void coarsen();
  [[nodiscard]] bool is_shown(const fs::path& path) const;

  const Enclosure& enclosure_;
  fs::path home_;
  std::set<fs::path> readable_;
  std::set<fs::path> named_;
  std::map<fs::path, fs::path> links_;
};

/// Whether a path is among those that every confined program has, by its name alone.
bool is_of_the_system(const fs::path& path);

/// The entries of /tmp that the texts mention.
Strings mentioned_in_tmp(const Strings& texts);

}  // namespace mutascape
