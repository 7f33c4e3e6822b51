#include "refactor/tree.hpp"

#include <algorithm>
#include <set>

#include "project/build_tool.hpp"
#include "project/contents.hpp"
#include "syntax/java_file.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

struct Neighbour {
  std::string text;
  std::set<std::string, std::less<>> words;
  std::string package;
  bool is_named_for_its_class = false;
};

Neighbour read_neighbour(const fs::path& file, const std::string& encoding) {
  Neighbour it{read_program(file, encoding).files.begin()->second};
  std::string_view before;
  bool in_package = false;
  for (const Span span : tokenize(it.text).spans) {
    const std::string_view word = span.in(it.text);
    it.words.emplace(word);
    in_package = before == "package" || (in_package && word != ";");
    if (in_package) {
      it.package += word == "." ? "/" : word;
    }
    it.is_named_for_its_class |= word == file.stem().native() &&
                                 contains(Strings{"class", "interface", "enum", "record"}, before);
    before = word;
  }
  return it;
}

/// The files of one source root that are named for their class. A file that lies outside its
/// package's folder has only those of its own folder.
std::map<fs::path, Neighbour> files_around(const fs::path& root, const std::string& package,
                                           bool is_rooted, const std::string& encoding) {
  std::vector<fs::path> candidates;
  if (is_rooted) {
    candidates = files_under(root, ".java");
  } else {
    for (const auto& entry : fs::directory_iterator(root)) {
      candidates.push_back(entry.path().filename());
    }
  }
  std::map<fs::path, Neighbour> around;
  for (const fs::path& path : candidates) {
    if (path.extension() == ".java" && fs::is_regular_file(root / path)) {
      Neighbour it = read_neighbour(root / path, encoding);
      if (it.is_named_for_its_class &&
          it.package == (is_rooted ? path.parent_path().native() : package)) {
        around[path] = std::move(it);
      }
    }
  }
  return around;
}

/// Writes those that differ from what the program's root has, there or under another folder.
void write_changes(const Program& original, const SourceTexts& files, const std::string& encoding,
                   const fs::path& folder) {
  std::map<fs::path, std::string> changes;  // all are encoded before any is written
  for (const auto& [path, text] : files) {
    const bool exists = fs::exists(original.root / path);
    const std::string old_bytes = exists ? read_file(original.root / path) : "";
    if (exists && !original.files.contains(path)) {
      throw usage_error("the new class's file {} exists already. Move it away.",
                        (original.root / path).string());
    }
    if (exists && decode_saved(old_bytes, path, encoding) == text) {
      continue;
    }
    const std::string mark(old_bytes.starts_with(byte_order_mark) ? byte_order_mark : "");
    changes[fs::weakly_canonical(folder / path)] = encode(mark + text, encoding);
  }
  for (const auto& [target, bytes] : changes) {
    const fs::file_status old = fs::status(target);
    write_file(target, bytes);
    if (fs::exists(old)) {
      fs::permissions(target, old.permissions());
    }
  }
}

/// Gives how many.
std::size_t remove_those_gone(const Program& original, const SourceTexts& files,
                              const fs::path& folder) {
  return std::ranges::count_if(original.files, [&](const auto& file) {
    return !files.contains(file.first) && fs::remove(folder / file.first);
  });
}

}  // namespace

fs::path project_above(const fs::path& file) {
  fs::path found;
  for (fs::path below = fs::canonical(file); below.has_relative_path();
       below = below.parent_path()) {
    const fs::path folder = below.parent_path();
    const bool builds = build_kind_of(folder) != BuildKind::folders;
    if (builds && (found.empty() ? below.filename() == "src" : below == found)) {
      found = folder;  // and on to the parent of a module
    }
  }
  return found;
}

Program read_with_neighbours(const std::vector<fs::path>& files, const fs::path& other,
                             const std::string& encoding) {
  const Neighbour first = read_neighbour(files[0], encoding);
  const std::string folder = fs::canonical(files[0]).parent_path();
  const bool rooted = !first.package.empty() && folder.ends_with("/" + first.package);
  Program program{Language::java,
                  {},
                  folder.substr(0, folder.size() - (rooted ? first.package.size() + 1 : 0)),
                  true};
  std::map<fs::path, Neighbour> around =
      files_around(program.root, first.package, rooted, encoding);
  around.erase(fs::weakly_canonical(other).lexically_relative(program.root));
  std::vector<std::pair<fs::path, Neighbour>> found;
  for (const fs::path& file : files) {
    if (!is_within(fs::canonical(file), program.root)) {
      throw usage_error(
          "{} and {} have different source folders. Name their project with --project.",
          files[0].string(), file.string());
    }
    found.emplace_back(fs::canonical(file).lexically_relative(program.root),
                       read_neighbour(file, encoding));
    around.erase(found.back().first);
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    program.files[found[i].first] = found[i].second.text;
    for (auto it = around.begin(); it != around.end() && found[i].second.is_named_for_its_class;) {
      const bool related = found[i].second.words.contains(it->first.stem().native()) ||
                           it->second.words.contains(found[i].first.stem().native());
      if (related) {
        found.emplace_back(*it);
      }
      it = related ? around.erase(it) : std::next(it);
    }
  }
  return program;
}

void overlay(SourceTexts& files, const SourceTexts& changed) {
  for (const auto& [path, text] : changed) {
    if (text.empty()) {
      files.erase(path);
    } else {
      files[path] = text;
    }
  }
}

std::size_t write_in_place(const Program& original, const SourceTexts& files,
                           const std::string& encoding) {
  SourceTexts changed = files;
  for (const auto& [path, old] : original.files) {
    if (files.contains(path) && files.at(path) == old) {
      changed.erase(path);
    } else if (read_program(original.root / path, encoding).files.begin()->second != old) {
      throw usage_error("{} has changed meanwhile, so nothing is written. Run the command again.",
                        path);
    }
  }
  write_changes(original, changed, encoding, original.root);
  return changed.size() + remove_those_gone(original, files, original.root);
}

void write_tree(const Program& original, const SourceTexts& files, const std::string& encoding,
                const fs::path& folder) {
  if (original.loose) {
    for (const auto& file : original.files) {
      write_file(folder / file.first, fs::exists(original.root / file.first)
                                          ? read_file(original.root / file.first)
                                          : "");
    }
  } else {
    Contents(original.root, "none").copy_to(folder);
  }
  write_changes(original, files, encoding, folder);
  remove_those_gone(original, files, folder);
}

}  // namespace mutascape
