#pragma once

#include <map>
#include <set>

#include "util/files.hpp"

namespace mutascape {

/// The lines in which gaps are looked for. Paths are from the project's root.
class TouchedLines {
 public:
  /// All lines of all files.
  TouchedLines() = default;

  /// The lines of Java that are new since HEAD's history parted from the revision's, committed or
  /// not. A folder that is in no repository, or a revision that it lacks, is a UserError.
  TouchedLines(const fs::path& project, const std::string& revision);

  [[nodiscard]] bool is_empty() const {
    return !everything_ && lines_.empty() && new_files_.empty();
  }
  /// The first from `first` to `last`, or 0.
  [[nodiscard]] int first_among(const std::string& file, int first, int last) const;

 private:
  bool everything_ = true;
  std::map<std::string, std::set<int>> lines_;
  std::set<std::string> new_files_;
};

/// `sub/folder/`, from the top of its git repository. Empty at the top, and outside any.
std::string place_in_repository(const fs::path& project);

}  // namespace mutascape
