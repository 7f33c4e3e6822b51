#include "project/project.hpp"

#include <cstdlib>

#include <nlohmann/json.hpp>

#include "jvm/flags.hpp"
#include "project/build_tool.hpp"
#include "project/folders.hpp"
#include "project/gradle.hpp"
#include "project/java_choice.hpp"
#include "project/libraries.hpp"
#include "project/maven.hpp"
#include "project/unedited_tests.hpp"
#include "util/cache.hpp"
#include "util/error.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

/// To be raised whenever a build or a profile would come out differently.
constexpr int cache_format = 15;

fs::path entry_for(const Json& key) {
  return cache_folder() / "projects" / hash_of(key.dump()).hex();
}

fs::path cache_for(const Project& project, const fs::path& module) {
  const ProjectOptions& options = project.options;
  const Json of_build{project.fingerprint.hex,
                      project.jdk.home,
                      project.jdk.version,
                      cache_format,
                      options.source_folders,
                      options.test_folders,
                      options.class_path,
                      options.release,
                      options.encoding,
                      options.needs_tests,
                      module};
  if (!options.needs_tests) {
    return entry_for({of_build});
  }
  const Json of_tests{options.test_filter.include,
                      options.test_filter.exclude,
                      options.only_lists_tests,
                      options.jvm_flags(),
                      ambient_flags(),
                      options.confined};
  return entry_for({of_build, of_tests});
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

/// Builds may stamp their commit into what they make. The clone shares the user's objects, and
/// nothing that a build does to it reaches the user's repository.
void add_repository(const fs::path& users_top, const fs::path& copy) {
  const std::string git = find_program("git");
  if (git.empty()) {
    return;
  }
  const Exit found = run({{git, "rev-parse", "--show-toplevel"}, users_top});
  const fs::path clone = Scratch::new_folder() / "clone";
  if (found.status == 0 && run({{git, "clone", "--quiet", "--shared", "--no-checkout",
                                 "--template=", std::string(trim(found.output)), clone}})
                                   .status == 0) {
    fs::copy(clone / ".git", copy / ".git", fs::copy_options::recursive);
    run({{git, "read-tree", "HEAD"}, copy});
  }
  remove_tree(clone);
}

void build_anew(Project& project, const Contents& contents, bool with_bystanders,
                bool is_last_jdk) {
  require_leave_to_build(project);
  const ProjectOptions& options = project.options;
  const fs::path users_top = top_folder_of(options);
  remove_tree(project.cache);
  contents.copy_to(project.clean_copy());
  if (fingerprint_of(project.clean_copy(), options, with_bystanders).hex !=
      project.fingerprint.hex) {
    throw usage_error("{} changed while it was being copied. Run the command again.",
                      options.folder);
  }
  const BuildKind kind = build_kind_of(options);
  if (kind != BuildKind::folders) {
    add_repository(users_top, project.clean_copy());
  }
  const fs::path top = fs::canonical(project.cache) / "copy" / users_top.filename();
  const BuildRequest request{options,
                             project.jdk,
                             top,
                             top.native() + options.folder.substr(users_top.native().size()),
                             project.cache / "build.log",
                             is_last_jdk};
  const auto start_clean = [&] {
    remove_tree(top);
    fs::create_directories(top);
    fs::copy(project.clean_copy(), top, fs::copy_options::recursive);
  };
  log::info(fmt::format("Building a copy of {}{}", options.folder,
                        options.needs_tests ? ", and running its tests" : ""));
  std::optional<std::pair<Build, ToolRun>> at_one_go;
  if (kind == BuildKind::maven && options.needs_tests) {
    start_clean();
    at_one_go = build_and_test_maven(request);
  }
  if (at_one_go) {
    project.build = std::move(at_one_go->first);
    learn_suites(project, std::move(at_one_go->second));
  } else {
    start_clean();
    project.build = build_copy(request);
    if (!project.build.test_modules.empty()) {
      learn_suites(project, std::nullopt);
    }
  }
  settle_libraries(request, project.build);
}

/// Without `bystanders` they count as a part of the project.
void open_build(Project& project, const Contents& contents, const Bystanders* bystanders,
                bool is_last_jdk) {
  const Fd lock = lock_cache_entry(project.cache);
  const fs::path description = project.cache / "build.json";
  project.build =
      fs::exists(description) ? Json::parse(read_file(description)).get<Build>() : Build();
  if (!is_whole(project.build)) {
    build_anew(project, contents, bystanders == nullptr, is_last_jdk);
    Build& build = project.build;
    build.minds_bystanders =
        bystanders == nullptr || bystanders->are_among(build.footprint.touched);
    build.footprint.touched.clear();
    write_file(description, Json(build).dump(2, ' ', false, Json::error_handler_t::replace));
  }
  use_cache_entry(project.cache);
  project.cache_entries.push_back(project.cache);
}

void require_fingerprint(const std::string& expected, const Project& project,
                         const Contents& contents, const fs::path& database) {
  const ProjectOptions& options = project.options;
  // Older runs took in every file, and on one module of a build only that module's.
  if (expected != project.fingerprint.hex &&
      expected != fingerprint_of(contents, options, nullptr).hex &&
      expected != fingerprint_of(Contents(options.folder, database), options, nullptr).hex) {
    throw usage_error(
        "{} is not the project that the run was made on, or has changed since. Name an unchanged "
        "copy with --project.",
        options.folder);
  }
}

void tell_of_departures(const Project& project) {
  const Build& build = project.build;
  if (!build.raised_from.empty()) {
    log::info(fmt::format("JDK {} does not compile for Java {}, so the level is raised to {}",
                          project.jdk.feature, build.raised_from, project.jdk.least_level()));
  }
  if (!build.broken_modules.empty()) {
    log::warn(fmt::format("going on without {}, which cannot be built:{}",
                          join(build.broken_modules, ", "), quoted_tail(build.breakage, 4)));
  }
  for (const Suite& suite : build.suites) {
    if (!suite.complaint.empty()) {
      log::warn(fmt::format("the build fails the tests of {}, but none in particular: {}",
                            suite.name, suite.complaint.substr(0, suite.complaint.find('\n'))));
    }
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
  const fs::path top = top_folder_of(options);
  const Contents contents(top, database);
  const Mentions mentions(contents, options);
  const Bystanders bystanders(contents, options, mentions);
  options.variables = mentions.named_variables();
  const Project unbuilt{options, find_jdk(options.java_home),
                        fingerprint_of(contents, options, &bystanders)};
  if (!expected_fingerprint.empty()) {
    require_fingerprint(expected_fingerprint, unbuilt, contents, database);
  }
  const fs::path module = fs::path(options.folder).lexically_relative(top);
  const auto open_with = [&](const Jdk& jdk, bool is_last_jdk) {
    Project project = unbuilt;
    project.jdk = jdk;
    project.options.java_home = jdk.home;
    project.cache = cache_for(project, module);
    open_build(project, contents, &bystanders, is_last_jdk);
    if (project.build.minds_bystanders) {
      project.fingerprint = fingerprint_of(contents, options, nullptr);
      project.cache = cache_for(project, module);
      open_build(project, contents, nullptr, is_last_jdk);
    }
    return project;
  };
  Project project = options.java_home.empty()
                        ? open_with_a_suitable_jdk(
                              unbuilt.jdk, cache_for(unbuilt, module).native() + ".jdk", open_with)
                        : open_with(unbuilt.jdk, true);
  if (project.build.name.empty()) {
    project.build.name = fs::path(options.folder).filename();
  }
  tell_of_departures(project);
  return project;
}

Build build_copy(const BuildRequest& request) {
  switch (request.options.source_folders.empty() ? build_kind_of(request.root)
                                                 : BuildKind::folders) {
    case BuildKind::maven:
      return build_maven(request);
    case BuildKind::gradle:
      return build_gradle(request);
    case BuildKind::folders:
      break;
  }
  return build_folders(request);
}

void require_leave_to_build(const Project& project) {
  if (std::getenv("MUTASCAPE_NO_BUILD") != nullptr) {
    throw NoLeaveToBuild(
        exit_declined,
        fmt::format("{} lacks the build, or a library that it names, and MUTASCAPE_NO_BUILD is "
                    "set. The cache "
                    "and the libraries must be in the same place on every node; then submit again.",
                    project.cache.string()));
  }
}

}  // namespace mutascape
