#include "edit/diff_paths.hpp"

#include <algorithm>
#include <set>

#include "util/error.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace mutascape {
namespace {

constexpr std::size_t max_name_bytes = 4096;
constexpr std::size_t max_named_fits = 10;

using PathSet = std::set<std::string>;

bool has_slash(std::string_view path) { return path.find('/') != std::string_view::npos; }

std::string_view without_root(std::string_view name) {
  return name.substr(name.starts_with('/') ? 1 : 0);
}

/// Empty at the top.
std::string folder_above(const std::string& path) {
  return has_slash(path) ? path.substr(0, path.rfind('/')) : "";
}

/// The longest end that two paths have in common, in whole names: `p/A` of `x/p/A` and `/y/p/A`.
std::string_view shared_end(std::string_view a, std::string_view b) {
  const auto [in_a, in_b] = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend());
  const std::string_view end = a.substr(a.rend() - in_a);
  if ((in_a == a.rend() || *in_a == '/') && (in_b == b.rend() || *in_b == '/')) {
    return without_root(end);
  }
  return has_slash(end) ? end.substr(end.find('/') + 1) : "";
}

/// The end of a name that cannot be a checkout's folder: what follows the place where the diff's
/// two names differ, or else all of it.
std::string_view own_part(std::string_view name, std::string_view other) {
  const std::string_view end = shared_end(name, other);
  const bool as_deep = std::ranges::count(name, '/') == std::ranges::count(other, '/');
  if (has_slash(end) || (as_deep && !end.empty())) {
    return end;
  }
  return without_root(name);
}

/// A path fits if it ends with the name's own part, or if the name ends with it and it has a
/// folder. The best share the longest end with the name, and among those a whole path comes first.
PathSet best_fits(std::string_view name, std::string_view own, const PathSet& paths) {
  PathSet best;
  std::pair<std::size_t, bool> best_rank{0, false};
  for (const std::string& path : paths) {
    const std::string_view end = shared_end(name, path);
    const bool whole = end == path;
    const bool fits = end.size() >= own.size() || (whole && has_slash(path));
    const std::pair rank(end.size(), whole);
    if (!fits || rank < best_rank) {
      continue;
    }
    if (rank > best_rank) {
      best.clear();
    }
    best_rank = rank;
    best.insert(path);
  }
  return best;
}

/// Empty if there is none. Several are a UserError.
std::string only_fit(const std::string& name, const PathSet& fits) {
  if (fits.size() <= 1) {
    return fits.empty() ? "" : *fits.begin();
  }
  Strings named(fits.begin(), fits.end());
  if (named.size() > max_named_fits) {
    named.resize(max_named_fits);
    named.push_back(fmt::format("{} more", fits.size() - max_named_fits));
  }
  throw usage_error("'{}' may be {}. Give the path from the project's root", name,
                    join(named, " or "));
}

/// A name in the diff, and the project's path for it.
struct KnownName {
  std::string name;
  std::string path;

  /// The path for another name that starts as this one does. Else empty.
  [[nodiscard]] std::string path_for(const std::string& other) const {
    const std::size_t end = shared_end(name, path).size();
    const std::string_view start = std::string_view(name).substr(0, name.size() - end);
    if (end == 0 || !other.starts_with(start) || other.starts_with('/') != name.starts_with('/')) {
      return "";
    }
    return path.substr(0, path.size() - end) + other.substr(start.size());
  }
};

/// Finds the files that the project has first, since they show where the others go.
class PathFinder {
 public:
  explicit PathFinder(const Originals& originals) : originals_(originals) {}

  /// Where one name of a changed file is of no use, the other stands for both.
  void tidy(FileDiff& file) const {
    const std::string old_name = tidied(file.old_name, file.is_prefixed());
    const std::string new_name = tidied(file.new_name, file.is_prefixed());
    const bool lost_old = old_name.empty() && !file.old_name.empty();
    const bool lost_new = new_name.empty() && !file.new_name.empty();
    const bool needs_both = file.is_prefixed() || file.moves();
    if ((needs_both && (lost_old || lost_new)) || (old_name.empty() && new_name.empty())) {
      throw usage_error("the path '{}' leaves the project",
                        lost_old ? file.old_name : file.new_name);
    }
    file.old_name = lost_old ? new_name : old_name;
    file.new_name = lost_new ? old_name : new_name;
  }

  /// The project's file that it changes, copies or removes. Empty if none fits.
  std::string find_source(const FileDiff& file) {
    std::string path;
    const std::string new_name = file.moves() ? "" : file.new_name;
    if (!file.old_name.empty() && !made_.contains(file.old_name) && !made_.contains(new_name)) {
      path = file_for(file.old_name, new_name);
      if (path.empty() && !new_name.empty()) {
        path = file_for(new_name, file.old_name);
      }
    }
    if (!path.empty()) {
      known_.emplace(file.old_name, path);
    }
    if (!path.empty() && !new_name.empty()) {
      known_.emplace(new_name, path);
    }
    if ((path.empty() || file.moves()) && !file.new_name.empty()) {
      made_.insert(file.new_name);
    }
    return path;
  }

  /// Takes what `find_source` gave, once that has seen all files.
  void rename(FileDiff& file, std::string source) {
    if (source.empty() && !file.old_name.empty()) {
      source = late_source(file);
    }
    if (source.empty() && !file.may_create()) {
      throw usage_error("the project has no file '{}'", file.old_name);
    }
    std::string target = source;
    if (file.moves()) {
      target = KnownName{file.old_name, source}.path_for(file.new_name);
    }
    if (target.empty()) {
      target = place_for(file.new_name);
    }
    if (source.empty() || file.moves()) {
      placed_[file.new_name] = target;
    }
    file.old_name = source.empty() ? "" : "a/" + source;
    file.new_name = file.new_name.empty() ? "" : "b/" + target;
  }

 private:
  /// Without `a/`, `.`, doubled slashes and the project's own folder. Empty if it is no file's
  /// name, or starts with `..`.
  [[nodiscard]] std::string tidied(const std::string& name, bool prefixed) const {
    if (name.empty() || name.size() > max_name_bytes || name.find('\0') != std::string::npos) {
      return "";
    }
    fs::path path = fs::path(prefixed ? name.substr(2) : name).lexically_normal();
    if (path.is_absolute() && is_within(path, originals_.root)) {
      path = path.lexically_relative(originals_.root);
    }
    if (!path.has_filename() || path == "." || *path.begin() == "..") {
      return "";
    }
    return path;
  }

  [[nodiscard]] std::string file_for(const std::string& name, const std::string& other) const {
    return only_fit(name, best_fits(name, own_part(name, other), originals_.files()));
  }

  /// A file that the diff itself has made, or one that only the diff's other files lead to.
  [[nodiscard]] std::string late_source(const FileDiff& file) const {
    if (placed_.contains(file.old_name)) {
      return placed_.at(file.old_name);
    }
    if (!file.moves() && placed_.contains(file.new_name)) {
      return placed_.at(file.new_name);
    }
    PathSet paths = beside_known(file.old_name);
    std::erase_if(paths, [&](const auto& path) { return !originals_.files().contains(path); });
    return only_fit(file.old_name, paths);
  }

  [[nodiscard]] PathSet beside_known(const std::string& name) const {
    PathSet paths;
    for (const auto& [known_name, path] : known_) {
      paths.insert(KnownName{known_name, path}.path_for(name));
    }
    paths.erase("");
    return paths;
  }

  /// Where a new file goes.
  [[nodiscard]] std::string place_for(const std::string& name) const {
    if (known_.contains(name)) {
      return known_.at(name);
    }
    if (!name.starts_with('/') && originals_.has_folder(name.substr(0, name.find('/')))) {
      return name;
    }
    PathSet paths = beside_known(name);
    if (paths.empty()) {
      paths = in_nearest_folder(name);
    }
    if (paths.empty()) {
      throw usage_error("the path '{}' leaves the project", name);
    }
    return only_fit(name, paths);
  }

  /// Goes by the file's folder or, if that is new, by one above it. A top folder such as `/tmp`
  /// says too little for that.
  [[nodiscard]] PathSet in_nearest_folder(const std::string& name) const {
    PathSet folders;
    for (const std::string& file : originals_.files()) {
      std::string folder = folder_above(file);
      while (!folder.empty() && folders.insert(folder).second) {
        folder = folder_above(folder);
      }
    }
    PathSet paths;
    for (std::string folder = folder_above(name); !folder.empty() && paths.empty();) {
      for (const std::string& fit : best_fits(folder, without_root(folder), folders)) {
        paths.insert(fit + name.substr(folder.size()));
      }
      folder = folder_above(folder);
      if (!has_slash(without_root(folder))) {
        break;
      }
    }
    return paths;
  }

  const Originals& originals_;
  /// The names of the files that the diff makes.
  PathSet made_;
  /// The project's paths by the diff's names, for the files that it has and for new ones.
  std::map<std::string, std::string> known_;
  std::map<std::string, std::string> placed_;
};

}  // namespace

std::vector<FileDiff> with_project_paths(std::vector<FileDiff> files, const Originals& originals) {
  PathFinder finder(originals);
  Strings sources;
  for (FileDiff& file : files) {
    finder.tidy(file);
    sources.push_back(finder.find_source(file));
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    finder.rename(files[i], sources[i]);
  }
  return files;
}

}  // namespace mutascape
