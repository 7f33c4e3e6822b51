#include "edit/change.hpp"

#include <algorithm>
#include <set>

#include "edit/diff.hpp"
#include "edit/diff_paths.hpp"
#include "edit/diff_reader.hpp"
#include "edit/hunks.hpp"
#include "util/error.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace mutascape {
namespace {

/// A name is no path of the project's, whichever leading folders are left off.
class UnknownPath : public UserError {
 public:
  explicit UnknownPath(const UserError& error) : UserError(error) {}
};

/// Works through a diff's files. A later one sees what the earlier ones did, except that a rename
/// or a copy takes its source from before the commit, as under git.
class Changer {
 public:
  explicit Changer(const Originals& originals) : originals_(originals) {}

  void apply(const FileDiff& file) {
    if (file.starts_commit) {
      end_commit();
    }
    const bool prefixed = file.is_prefixed();
    const std::optional<std::string> from = inside(file.old_name, prefixed);
    const std::optional<std::string> to = inside(file.new_name, prefixed);
    const bool moves = file.moves();
    if (prefixed || moves ? !from || !to : from.value_or("").empty() && to.value_or("").empty()) {
      throw UnknownPath(
          usage_error("the path '{}' leaves the project", from ? file.new_name : file.old_name));
    }
    const std::string source = file.old_name.empty() ? "" : existing(file, from, moves ? from : to);
    const bool creates = source.empty() && file.may_create();
    if (source.empty() && (!creates || !to)) {
      throw UnknownPath(
          usage_error("the project has no file '{}'", from.value_or(to.value_or(""))));
    }
    const std::string target = creates || moves ? placed(*to, prefixed) : source;
    if (creates || moves) {
      claim(target);
    }
    const std::string text =
        apply_hunks(file.hunks, creates ? "" : read_source(file, source).value_or(""), target);
    if (file.new_name.empty() && !text.empty()) {
      throw usage_error("it deletes '{}', which has more lines than it shows", target);
    }
    if (file.renames) {
      vacate(source);
    }
    write(target, file.new_name.empty() ? std::nullopt : std::optional(text));
  }

  Change finish() {
    end_commit();
    std::erase_if(change_, [&](auto& file) { return file.second == originals_.read(file.first); });
    return std::move(change_);
  }

 private:
  static UserError made_twice(const std::string& path) {
    return usage_error("it makes '{}', which exists", path);
  }

  void end_commit() {
    if (!in_the_way_.empty()) {
      throw made_twice(*in_the_way_.begin());
    }
    before_commit_.clear();
  }

  /// A file may be made where another lies, if the same commit goes on to rename that one.
  void claim(const std::string& path) {
    if (!read(path)) {
      return;
    }
    if (before_commit_.contains(path)) {
      throw made_twice(path);
    }
    in_the_way_.insert(path);
  }

  /// Takes a renamed file away, but not what the commit has put in its place.
  void vacate(const std::string& path) {
    in_the_way_.erase(path);
    if (!replaced(path)) {
      write(path, std::nullopt);
    }
  }

  void write(const std::string& path, std::optional<std::string> text) {
    before_commit_.try_emplace(path, read(path));
    change_[path] = std::move(text);
  }

  /// The text that a file had before this commit wrote over it or removed it. Else null.
  [[nodiscard]] std::optional<std::string> replaced(const std::string& path) const {
    const auto found = before_commit_.find(path);
    return found == before_commit_.end() ? std::nullopt : found->second;
  }

  [[nodiscard]] std::optional<std::string> read_source(const FileDiff& file,
                                                       const std::string& path) const {
    if (file.moves() && replaced(path)) {
      return replaced(path);
    }
    return read(path);
  }

  [[nodiscard]] std::optional<std::string> read(const std::string& path) const {
    const auto changed = change_.find(path);
    return changed == change_.end() ? originals_.read(path) : changed->second;
  }

  /// A relative path without `..`. Null if the name leaves the project.
  [[nodiscard]] std::optional<std::string> inside(const std::string& name, bool prefixed) const {
    fs::path path = fs::path(prefixed && !name.empty() ? name.substr(2) : name).lexically_normal();
    if (path.is_absolute()) {
      path = path.lexically_relative(originals_.root);
    }
    const bool leaves =
        path.empty() ? !name.empty() : *path.begin() == ".." || !path.has_filename();
    return leaves || name.find('\0') != std::string::npos ? std::nullopt
                                                          : std::optional(path.string());
  }

  /// The file that one of the names means, with the fewest leading folders left off. Or empty.
  std::string existing(const FileDiff& file, const std::optional<std::string>& from,
                       const std::optional<std::string>& to) {
    Strings paths{to.value_or(""), from.value_or("")};
    for (int depth = 0; !paths[0].empty() || !paths[1].empty(); ++depth) {
      for (std::string& path : paths) {
        const bool bare = depth > 1 && path.find('/') == std::string::npos;
        if (!path.empty() && !bare && read_source(file, path)) {
          depth_ = depth;
          return path;
        }
        path = without_folder(path);
      }
    }
    return "";
  }

  /// Where a new file goes: as deep as the diff's other files, else as `diff -ruN old new` means.
  [[nodiscard]] std::string placed(std::string path, bool prefixed) const {
    const auto has_folder = [&] { return originals_.has_folder(path.substr(0, path.find('/'))); };
    for (int depth = depth_.value_or(prefixed || has_folder() ? 0 : 1);
         depth > 0 && !without_folder(path).empty(); --depth) {
      path = without_folder(path);
    }
    return path;
  }

  static std::string without_folder(const std::string& path) {
    const std::size_t slash = path.find('/');
    return slash == std::string::npos ? "" : path.substr(slash + 1);
  }

  const Originals& originals_;
  Change change_;
  /// What the files that this commit has written held before it.
  Change before_commit_;
  /// Files that this commit has made anew, and whose old selves it has yet to rename.
  std::set<std::string> in_the_way_;
  std::optional<int> depth_;
};

Change apply_files(const std::vector<FileDiff>& files, const Originals& originals) {
  Changer changer(originals);
  for (const FileDiff& file : files) {
    changer.apply(file);
  }
  return changer.finish();
}

}  // namespace

Change apply_diff(std::string_view diff, const Originals& originals) {
  const std::vector<FileDiff> files = read_diff(diff);
  if (files.empty() && !diff.empty()) {
    throw usage_error("it has no '---', '+++' and '@@' lines in a row");
  }
  try {
    return apply_files(files, originals);
  } catch (const UnknownPath&) {
    return apply_files(with_project_paths(files, originals), originals);
  }
}

std::string diff_of(const Change& change, const Originals& originals) {
  std::string whole;
  for (const auto& [path, after] : change) {
    const std::optional<std::string> before = originals.read(path);
    std::string diff = unified_diff(path, before.value_or(""), after.value_or(""));
    if (diff.empty() && before != after) {  // an empty file, which only git's header can name
      diff = fmt::format("diff --git a/{0} b/{0}\n{1} file mode 100644\n\n", path,
                         after ? "new" : "deleted");
    } else if (!before || !after) {
      const std::size_t name = diff.find(after ? "--- " : "+++ ") + 4;
      diff.replace(name, diff.find('\n', name) - name, "/dev/null");
    }
    whole += diff;
  }
  return whole;
}

}  // namespace mutascape
