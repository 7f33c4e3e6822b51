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
    it.package += !in_package ? "" : word == "." ? "/" : word;
    it.is_named_for_its_class |= word == file.stem().native() &&
                                 contains(Strings{"class", "interface", "enum", "record"}, before);
    before = word;
  }
  return it;
}

std::string saved_like(const std::string& text, const std::string& old_bytes,
                       const std::string& encoding) {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  if (!encoding.empty()) {
    return encode(text, encoding);
  }
  if (old_bytes.starts_with("\xff\xfe") || old_bytes.starts_with("\xfe\xff")) {
    return encode(std::string(mark) + text, old_bytes[0] == '\xff' ? "UTF-16LE" : "UTF-16BE");
  }
  if (old_bytes.starts_with(mark)) {
    return std::string(mark) + text;
  }
  return valid_utf8(old_bytes) == old_bytes ? text : encode(text, "windows-1252");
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
  std::map<fs::path, Neighbour> around;
  std::vector<fs::path> candidates =
      rooted ? files_under(program.root, ".java") : std::vector<fs::path>();
  for (const auto& entry : rooted ? fs::directory_iterator() : fs::directory_iterator(folder)) {
    candidates.push_back(entry.path().filename());
  }
  for (const fs::path& path : candidates) {
    if (path.extension() == ".java" && fs::is_regular_file(program.root / path) &&
        program.root / path != fs::weakly_canonical(other)) {
      Neighbour it = read_neighbour(program.root / path, encoding);
      if (it.is_named_for_its_class &&
          it.package == (rooted ? path.parent_path().native() : first.package)) {
        around[path] = std::move(it);
      }
    }
  }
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
    files[path] = text;
  }
}

void write_changes(const Program& original, const SourceTexts& files, const std::string& encoding,
                   const fs::path& folder) {
  for (const auto& [path, text] : files) {
    const bool exists = fs::exists(original.root / path);
    const std::string old_bytes = exists ? read_file(original.root / path) : "";
    if (exists && !original.files.contains(path)) {
      throw usage_error("the new class's file {} exists already. Move it away.",
                        (original.root / path).string());
    }
    if (exists &&
        (encoding.empty() ? decode_saved_text(old_bytes) : decode(old_bytes, encoding)) == text) {
      continue;
    }
    const fs::path target = fs::weakly_canonical(folder / path);
    const fs::file_status old = fs::status(target);
    write_file(target, saved_like(text, old_bytes, encoding));
    if (fs::exists(old)) {
      fs::permissions(target, old.permissions());
    }
  }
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
    const fs::path copy = Scratch::new_folder() / "tree";
    Contents(original.root, "none").copy_to(copy);
    fs::create_directories(folder);
    fs::copy(copy, folder, fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    remove_tree(copy);
  }
  write_changes(original, files, encoding, folder);
}

}  // namespace mutascape
