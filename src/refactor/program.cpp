#include "refactor/program.hpp"

#include <algorithm>
#include <array>

#include "project/build_tool.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/process.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr std::uintmax_t max_source_bytes = 16 << 20;

Language language_of(const fs::path& file) {
  const std::string ending = lower(file.extension().native());
  if (ending == ".c" || ending == ".h") {
    return Language::c;
  }
  if (ending == ".java") {
    return Language::java;
  }
  return ending == ".py" ? Language::python : Language::other;
}

std::string read_text(const fs::path& file, const std::string& encoding) {
  if (fs::file_size(file) > max_source_bytes) {
    throw usage_error("{} is larger than 16 MB, which no source file may be.", file.string());
  }
  return decode_saved(read_file(file), file.native(), encoding);
}

/// Hidden folders, and what builds and package managers leave behind.
bool is_by_product(const fs::path& root, const fs::path& file) {
  fs::path above = root;
  for (const fs::path& part : file) {
    if (part.native().starts_with('.') || part == "__pycache__" || part == "node_modules" ||
        fs::exists(above / part / "pyvenv.cfg") ||
        ((part == "target" || part == "build") && build_kind_of(above) != BuildKind::folders)) {
      return true;
    }
    above /= part;
  }
  return false;
}

}  // namespace

Program read_program(const fs::path& path, const std::string& encoding) {
  if (fs::is_regular_file(path)) {
    return {language_of(path),
            {{path.filename(), read_text(path, encoding)}},
            fs::canonical(fs::absolute(path).parent_path()),
            true};
  }
  if (!fs::is_directory(path)) {
    throw usage_error("there is no file or folder '{}'.", path.string());
  }
  Program program{.root = fs::canonical(path)};
  std::vector<fs::path> files = files_under(program.root);
  std::erase_if(files, [&](const fs::path& file) { return is_by_product(program.root, file); });
  for (const fs::path& file : files) {
    program.language = std::min(program.language, language_of(file));
  }
  for (const fs::path& file : files) {
    const bool is_binary =
        program.language == Language::other && contains(read_file(program.root / file), '\0');
    if (language_of(file) == program.language && file.filename() != "module-info.java" &&
        !is_binary) {
      program.files[file] = read_text(program.root / file, encoding);
    }
  }
  if (program.files.empty()) {
    throw usage_error("{} holds no source file. Name a folder that does.", path.string());
  }
  return program;
}

fs::path locate_version(const std::string& operand, const fs::path& project) {
  if (fs::exists(operand)) {
    return operand;
  }
  const fs::path git = find_program("git");
  const Exit found = git.empty() || operand.starts_with('-') || !fs::is_directory(project)
                         ? Exit{1}
                         : run({{git, "rev-parse", "--show-toplevel", operand + ":./"}, project});
  const Strings lines = split(found.output, "\n");
  if (found.status != 0 || lines.size() != 2) {
    throw usage_error(
        "'{}' is no file or folder, nor a git revision of {}. For revisions, run the command in "
        "the project or name it with --project.",
        operand, fs::absolute(project).lexically_normal().string());
  }
  const fs::path folder = Scratch::new_folder();
  fs::path copy = folder / fs::canonical(project).filename();
  fs::create_directory(copy);
  for (const Strings& arguments :
       {Strings{git, "read-tree", lines[1]},
        Strings{git, "checkout-index", "--all", "--prefix=" + copy.native() + "/"}}) {
    const Exit exit = run({arguments, lines[0], {{"GIT_INDEX_FILE", folder / ".index"}}});
    if (exit.status != 0) {
      throw usage_error("git cannot check out '{}':{}", operand, quoted_tail(exit.output, 5));
    }
  }
  return copy;
}

void write_sources(const SourceTexts& files, const fs::path& folder) {
  for (const auto& [path, text] : files) {
    write_file(folder / path, text);
  }
}

std::string_view name_of(Language language) {
  return std::array{"java", "python", "c", ""}.at(static_cast<int>(language));
}

}  // namespace mutascape
