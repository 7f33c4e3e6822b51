#include "project/project.hpp"

#include <cstdlib>

#include <nlohmann/json.hpp>

#include "project/build_tool.hpp"
#include "project/contents.hpp"
#include "project/folders.hpp"
#include "project/gradle.hpp"
#include "project/libraries.hpp"
#include "project/maven.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

/// To be raised whenever a build or a profile would come out differently.
constexpr int cache_format = 5;

fs::path cache_for(const Project& project) {
  const ProjectOptions& options = project.options;
  const Json key{project.fingerprint,    project.jdk.home,     project.jdk.version, cache_format,
                 options.source_folders, options.test_folders, options.class_path,  options.release,
                 options.encoding,       options.needs_tests};
  return cache_folder() / "projects" / hash_of(key.dump()).hex();
}

/// A cleaned Maven repository, say, makes a cached build useless.
bool is_whole(const Build& build) {
  const auto has_jars = [](const auto& part) {
    return std::all_of(
        part.class_path.begin(), part.class_path.end(),
        [](const std::string& entry) { return !entry.ends_with(".jar") || fs::exists(entry); });
  };
  return fs::exists(build.root) &&
         std::all_of(build.modules.begin(), build.modules.end(), has_jars) &&
         std::all_of(build.suites.begin(), build.suites.end(), has_jars);
}

Build build_anew(const Project& project, const Contents& contents) {
  require_leave_to_build(project);
  const ProjectOptions& options = project.options;
  const BuildRequest request{options, project.jdk,
                             project.cache / "copy" / fs::path(options.folder).filename(),
                             project.cache / "build.log"};
  remove_tree(project.cache);
  contents.copy_to(request.root);
  if (fingerprint(Contents(request.root, "none"), options) != project.fingerprint) {
    throw usage_error("{} changed while it was being copied. Run the command again.",
                      options.folder);
  }
  log::info(fmt::format("Building a copy of {}", options.folder));
  return build_copy(request);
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
        parse_java(relative, decode(read_file(path), settings.encoding)));
    const bool compiled =
        java->methods.empty() ||
        fs::exists(fs::path(settings.classes) / (java->methods[0].class_name + ".class"));
    for (const int line : compiled ? java->damaged_lines : std::vector<int>()) {
      sources.left_out.push_back(
          fmt::format("{}:{}: our grammar cannot parse this declaration", java->path, line));
    }
    if (compiled && !java->methods.empty()) {
      sources.files.push_back({std::move(java), module});
    }
  } catch (const UserError& past_a_limit) {
    sources.left_out.emplace_back(past_a_limit.what());
  }
}

}  // namespace

Project open_project(ProjectOptions options, const fs::path& database,
                     const std::string& expected_fingerprint) {
  if (!fs::is_directory(options.folder)) {
    throw usage_error("there is no project folder {}", options.folder);
  }
  if (options.source_folders.empty() && build_kind_of(options.folder) == BuildKind::folders) {
    guess_folders(options);
  }
  Project project{.options = options, .jdk = find_jdk(options.java_home)};
  project.options.java_home = project.jdk.home;
  const Contents contents(options.folder, database);
  project.fingerprint = fingerprint(contents, options);
  if (!expected_fingerprint.empty() && project.fingerprint != expected_fingerprint) {
    throw usage_error(
        "{} is not the project that the run was made on, or has changed since. Name an unchanged "
        "copy with --project.",
        options.folder);
  }
  project.cache = cache_for(project);

  const Fd lock = lock_file(project.cache.string() + ".lock");
  const fs::path description = project.cache / "build.json";
  if (fs::exists(description)) {
    project.build = Json::parse(read_file(description));
  }
  if (!is_whole(project.build)) {
    project.build = build_anew(project, contents);
    write_file(description, Json(project.build).dump(2));
  }
  if (project.build.name.empty()) {
    project.build.name = fs::path(options.folder).filename();
  }
  return project;
}

Build build_copy(const BuildRequest& request) {
  const BuildKind kind =
      request.options.source_folders.empty() ? build_kind_of(request.root) : BuildKind::folders;
  Build build = kind == BuildKind::maven    ? build_maven(request)
                : kind == BuildKind::gradle ? build_gradle(request)
                                            : build_folders(request);
  settle_libraries(request, build);
  return build;
}

void require_leave_to_build(const Project& project) {
  if (std::getenv("MUTASCAPE_NO_BUILD") != nullptr) {
    throw declined(
        "{} lacks the build, or a library that it names, and MUTASCAPE_NO_BUILD is set. The cache "
        "and the libraries must be in the same place on every node; then submit again.",
        project.cache.string());
  }
}

Sources read_sources(const Project& project) {
  Sources sources;
  for (int module = 0; module < std::ssize(project.build.modules); ++module) {
    const Module& settings = project.build.modules[module];
    decode("", settings.encoding);  // an unknown one is no reason to leave files out
    for (const fs::path folder : settings.source_folders) {
      for (const fs::path& file : files_under(folder, ".java")) {
        read_source(project, module, (folder / file).lexically_normal(), sources);
      }
    }
  }
  const auto path_of = [](const SourceFile& file) { return file.java->path; };
  std::ranges::stable_sort(sources.files, {}, path_of);
  sources.files.erase(std::unique(sources.files.begin(), sources.files.end(),
                                  [&](auto& a, auto& b) { return path_of(a) == path_of(b); }),
                      sources.files.end());
  return sources;
}

}  // namespace mutascape
