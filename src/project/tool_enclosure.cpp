#include "project/tool_enclosure.hpp"

#include <fmt/core.h>

#include "confine/view.hpp"
#include "jvm/flags.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

/// What it needs for certain, also for a build file that the unedited build did not have.
Strings paths_for_tool(const BuildRequest& request, const Build& build, const Command& command) {
  Strings paths = request.jdk.parts();
  append(paths, {agents_folder(), worker_jar().parent_path(), command.arguments.at(0)});
  if (build.recipe.kind == BuildKind::folders) {
    append(paths, build.recipe.arguments);
  } else {
    const fs::path home = fs::weakly_canonical(command.arguments[0]).parent_path().parent_path();
    for (const char* part : {"bin", "boot", "conf", "lib", "init.d"}) {
      paths.push_back(home / part);
    }
  }
  if (build.recipe.kind == BuildKind::maven) {
    for (const char* part : {"repository", "wrapper", "settings.xml", "toolchains.xml"}) {
      paths.push_back(variable("HOME") + "/.m2/" + part);
    }
  }
  if (const auto cache = command.environment.find("GRADLE_RO_DEP_CACHE");
      cache != command.environment.end()) {
    paths.push_back(cache->second + "/modules-2");
  }
  for (const auto* modules : {&build.modules, &build.test_modules}) {
    for (const Module& module : *modules) {
      append(paths, module.class_path);
    }
  }
  return paths;
}

/// A confined program has a /tmp of its own, so it sees of the real one only what it is shown.
Strings paths_in_tmp(const BuildRequest& request, const Command& command) {
  Strings texts{request.options.folder};
  for (const char* name : {"HOME", "PATH", "MAVEN_HOME", "MAVEN_ARGS", "GRADLE_USER_HOME"}) {
    texts.push_back(variable(name));
  }
  for (const std::string& name : request.options.variables) {
    texts.push_back(variable(name));
  }
  append(texts, ambient_flags());
  append(texts, command.arguments);
  append(texts, request.options.jvm_arguments);
  append(texts, request.options.class_path);
  for (const auto& [name, value] : command.environment) {
    texts.push_back(value);
  }
  return mentioned_in_tmp(texts);
}

}  // namespace

const fs::path& lasting_folder() {
  static thread_local const fs::path folder = Scratch::new_folder();
  return folder;
}

Command confine_tool(Command command, const BuildRequest& request, const Build& unedited,
                     const fs::path& folder, const fs::path& notes) {
  Enclosure enclosure{.temporary = folder / "tmp",
                      .writable = {{request.top, request.top},
                                   {folder, folder},
                                   {lasting_folder(), lasting_folder()}},
                      .sight = unedited.footprint.of_tool,
                      .variables = request.options.variables,
                      .usual = unedited.footprint.peak,
                      .notes = notes,
                      .mark_of_tests = "-javaagent:" + worker_jar().native()};
  enclosure.sight.add(unedited.footprint.of_tests);
  append(enclosure.sight.readable, paths_for_tool(request, unedited, command));
  if (!notes.empty()) {
    append(enclosure.sight.readable, paths_in_tmp(request, command));
  }
  remove_tree(enclosure.temporary);
  fs::create_directories(enclosure.temporary);
  make_mount_points(enclosure, enclosure.temporary);
  command.environment["TMPDIR"] = enclosure.temporary;
  if (!has_own_namespaces() && unedited.recipe.kind != BuildKind::folders) {
    command.environment["JAVA_TOOL_OPTIONS"] = fmt::format(
        "-Djava.io.tmpdir=\"{}\" {}", enclosure.temporary.native(), variable("JAVA_TOOL_OPTIONS"));
  }
  return confined(std::move(command), enclosure, folder / "enclosure");
}

}  // namespace mutascape
