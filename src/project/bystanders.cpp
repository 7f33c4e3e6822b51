#include "project/bystanders.hpp"

#include <algorithm>
#include <set>

#include "project/build_tool.hpp"
#include "util/process.hpp"

namespace mutascape {
namespace {

const Strings source_endings{".java", ".kt", ".groovy", ".scala"};
const Strings settings_endings{".xml",    ".gradle", ".kts", ".properties",
                               ".config", ".toml",   ".yml", ".yaml"};
/// A larger one is data.
constexpr std::uintmax_t max_settings_bytes = 256 << 10;

/// Build tools go by these names.
const Strings conventional_folders{"src", ".mvn", "gradle", "buildSrc"};
const Strings conventional_files{"mvnw", "gradlew", "package.json", "package-lock.json"};

bool is_a_kind_that_people_save(const fs::path& file) {
  static const Strings endings = split(
      "md txt rst adoc org tex bib pdf docx odt pptx "
      "png jpg jpeg gif svg eps html htm "
      "csv tsv json jsonl sarif xlsx ods parquet db sqlite log out err "
      "diff patch orig rej bak swp partial zip gz tgz tar xz "
      "ipynb r rmd rdata rhistory py pyc sh sbatch sql conf",
      " ");
  const std::string name = lower(file.filename().native());
  const std::size_t dot = name.rfind('.');
  return dot == std::string::npos || name.ends_with('~') || contains(endings, name.substr(dot + 1));
}

/// From each line's first quote to its last.
std::string quoted_parts(std::string_view source) {
  std::string parts;
  for (std::size_t first = source.find('"'); first != std::string_view::npos;) {
    const std::size_t line_end = source.find('\n', first);
    parts += source.substr(first, source.rfind('"', line_end) + 1 - first);
    first = source.find('"', line_end);
  }
  return parts;
}

}  // namespace

Mentions::Mentions(const Contents& contents, const ProjectOptions& options) {
  add(join(options.jvm_arguments, "\n"));
  for (const fs::path& file : contents.files()) {
    const fs::path path = contents.folder() / file;
    const std::string ending = file.extension();
    const bool is_of_another_tool = file.native().starts_with('.') && !is_within(file, ".mvn");
    if (contains(source_endings, ending)) {
      add(quoted_parts(read_file(path)));
    } else if (contains(settings_endings, ending) && !is_of_another_tool &&
               fs::file_size(path) <= max_settings_bytes) {
      add(read_file(path));
    }
  }
}

void Mentions::add(std::string_view text) {
  for (std::string& name : split(text, "\"'/\\<>${}[]()=,:;\n")) {
    names_.insert(std::move(name));
  }
}

Strings Mentions::named_variables() const {
  Strings named;
  for (const std::string& entry : variables()) {
    const std::string name = entry.substr(0, entry.find('='));
    if (has(name) || has("env." + name) || has("System.env." + name)) {
      named.push_back(name);
    }
  }
  return named;
}

bool Bystanders::has(const fs::path& file) const {
  const std::string name = file.filename();
  return is_a_kind_that_people_save(file) && !contains(conventional_files, name) &&
         !mentions_.has(name) &&
         (!file.has_extension() || !mentions_.has("*" + file.extension().native())) &&
         !is_claimed(file.parent_path());
}

bool Bystanders::are_among(const Strings& paths) const {
  const std::set<fs::path> files(contents_.files().begin(), contents_.files().end());
  return std::ranges::any_of(paths, [&](const std::string& given) {
    const fs::path path = given == "." ? "" : given.substr(0, given.find_last_not_of('/') + 1);
    if (path.empty() || contains(contents_.folders(), path)) {
      return !is_claimed(path);
    }
    return files.contains(path) && has(path);
  });
}

bool Bystanders::is_claimed(const fs::path& folder) const {
  for (const Strings* named :
       {&options_.source_folders, &options_.test_folders, &options_.class_path}) {
    for (const std::string& path : *named) {
      if (is_within("/" / folder, (fs::path("/") / path).lexically_normal()) &&
          !path.starts_with('/')) {
        return true;
      }
    }
  }
  fs::path above = contents_.folder();
  bool is_named = false;
  for (const fs::path& part : folder) {
    above /= part;
    if (contains(conventional_folders, part.native())) {
      return true;
    }
    // A module is named by its build, and is still a place where people save things.
    is_named = build_kind_of(above) == BuildKind::folders && (is_named || mentions_.has(part));
  }
  return is_named;
}

}  // namespace mutascape
