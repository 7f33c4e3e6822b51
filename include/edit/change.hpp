#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace mutascape {

/// Files' new texts in UTF-8, by their paths from the project's root. Null deletes a file.
using Change = std::map<std::string, std::optional<std::string>>;

/// The unedited project.
struct Originals {
  /// Its folder, for absolute paths that lie in it.
  std::string root;
  /// Null if the project has no such file.
  std::function<std::optional<std::string>(const std::string& path)> read;
  std::function<bool(const std::string& path)> has_folder;
  /// The paths of all files. Only a diff whose paths start elsewhere needs them.
  std::function<const std::set<std::string>&()> files;
};

/// Applies a unified diff as `patch` would: a hunk may have moved, and two lines of context at
/// either end may be stale. Line ends need not match. If that finds no file for a path, the paths
/// are matched by their ends. A UserError says why it does not apply.
Change apply_diff(std::string_view diff, const Originals& originals);

/// For `patch -p1`. Equal changes give equal texts.
std::string diff_of(const Change& change, const Originals& originals);

}  // namespace mutascape
