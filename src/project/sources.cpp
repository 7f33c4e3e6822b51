#include <algorithm>

#include "project/contents.hpp"
#include "project/project.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

std::string text_of_source(const fs::path& path, const fs::path& name,
                           const std::string& encoding) {
  const std::string bytes = read_file(path);
  try {
    return decode(bytes, encoding, name.native());
  } catch (const UserError& error) {
    log::warn(
        fmt::format("{} Until then those bytes are U+FFFD, as they are to javac.", error.what()));
    return decode_as_javac(bytes, encoding);
  }
}

void read_source(const Project& project, int module, const fs::path& path, Sources& sources) {
  const Module& settings = project.build.modules[module];
  const fs::path relative = path.lexically_relative(project.build.root);
  if (!is_within(path, project.build.root) ||
      !Contents::includes(project.options.folder, relative)) {
    return;
  }
  try {
    auto java = std::make_shared<const JavaFile>(
        parse_java(relative, text_of_source(path, relative, settings.encoding)));
    if (!java->methods.empty() &&
        !fs::exists(fs::path(settings.classes) / (java->methods[0].class_name + ".class"))) {
      return;  // the build does not compile it
    }
    for (const int line : java->damaged_lines) {
      sources.left_out.push_back(
          fmt::format("{}:{}: our grammar cannot parse this declaration", java->path, line));
    }
    if (!java->methods.empty()) {
      sources.files.push_back({std::move(java), module});
    }
  } catch (const UserError& past_a_limit) {
    sources.left_out.emplace_back(past_a_limit.what());
  }
}

}  // namespace

Sources read_sources(const Project& project) {
  const std::vector<Module>& modules = project.build.modules;
  Sources sources;
  for (int module = 0; module < std::ssize(modules); ++module) {
    const Module& settings = modules[module];
    decode_as_javac("", settings.encoding);  // an unknown one is no reason to leave files out
    for (const fs::path folder : settings.source_folders) {
      for (const fs::path& file : files_under(folder, ".java")) {
        read_source(project, module, (folder / file).lexically_normal(), sources);
      }
    }
  }
  const auto path_of = [](const SourceFile& file) { return file.java->path; };
  std::ranges::stable_sort(sources.files, {}, path_of);
  std::vector<SourceFile> distinct;
  for (SourceFile& file : sources.files) {
    if (distinct.empty() || path_of(distinct.back()) != path_of(file)) {
      distinct.push_back(std::move(file));
    } else if (modules[distinct.back().module].classes != modules[file.module].classes) {
      distinct.back().is_compiled_twice = true;
    }
  }
  sources.files = std::move(distinct);
  return sources;
}

}  // namespace mutascape
