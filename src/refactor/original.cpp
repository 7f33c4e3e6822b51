#include "refactor/original.hpp"

#include <algorithm>

#include "model/answer.hpp"

namespace mutascape {
namespace {

bool is_compiled(const std::string& file, const fs::path& root, const ProjectOptions& project) {
  if (glob_matches("*/src/*/resources/*", "/" + file)) {
    return false;
  }
  const auto holds_it = [&](const std::string& folder) {
    return is_within(root / file, (root / folder).lexically_normal());
  };
  return project.source_folders.empty() || std::ranges::any_of(project.source_folders, holds_it) ||
         std::ranges::any_of(project.test_folders, holds_it);
}

}  // namespace

Original choose_original(Program program, const ProjectOptions& project,
                         const std::vector<fs::path>& given, const fs::path& rewrite) {
  std::erase_if(program.files, [&](const auto& file) {
    const bool is_rewrite = !rewrite.empty() && !fs::equivalent(rewrite, given[0]) &&
                            is_within(program.root / file.first, fs::weakly_canonical(rewrite));
    return is_rewrite || !is_compiled(file.first, program.root, project);
  });
  Strings paths;
  for (const fs::path& path : given) {
    const std::size_t known = paths.size();
    for (const auto& file : program.files) {
      if (is_within(program.root / file.first, fs::canonical(path))) {
        paths.push_back(file.first);
      }
    }
    if (paths.size() == known || program.language != Language::java) {
      throw usage_error("'{}' is not among the Java sources of {}. Check --project and --source.",
                        path.string(), program.root.string());
    }
  }
  return {std::move(program), std::move(paths)};
}

SourceTexts place_rewrite(const Program& rewrite, const Program& original, const fs::path& given) {
  const fs::path within = fs::canonical(given).lexically_relative(original.root);
  const bool is_one_file = rewrite.loose || within.has_extension();
  SourceTexts placed;
  for (const auto& [path, text] : rewrite.files) {
    const std::string place = is_one_file ? path : (within / path).lexically_normal().native();
    const bool is_reply = rewrite.language != Language::java || trim(text).starts_with("```");
    placed[place] = is_reply ? code_in(without_reasoning(text)) : text;
  }
  return placed;
}

}  // namespace mutascape
