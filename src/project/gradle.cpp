#include "project/gradle.hpp"

#include <nlohmann/json.hpp>

#include "project/build_tool.hpp"
#include "util/embed.hpp"
#include "util/scratch.hpp"

MUTASCAPE_EMBED(gradle_script, MUTASCAPE_GRADLE_SCRIPT)

namespace mutascape {
namespace {

constexpr BuildTool gradle{"Gradle", "gradlew", "gradle", "BUILD FAILED", "gradle testClasses"};

/// The folders that each of the build's own jars is made of.
using JarContents = std::map<std::string, Strings>;

/// A variant's classes go into a folder, so no jar of the build's own may stand in for it.
Strings without_own_jars(const Strings& class_path, const JarContents& jars) {
  Strings entries;
  for (const std::string& entry : class_path) {
    append(entries, jars.contains(entry) ? jars.at(entry) : Strings{entry});
  }
  return entries;
}

Module read_module(const Json& task, const JarContents& jars) {
  Module module{.source_folders = task.at("source_folders"),
                .classes = task.at("classes"),
                .class_path = {task.at("classes")},
                .javac_options = portable_javac_options(task.at("arguments")),
                .encoding = task.at("encoding")};
  append(module.class_path, without_own_jars(task.at("class_path"), jars));
  const Strings processors = task.at("processor_path");
  append(module.javac_options, processors.empty()
                                   ? Strings{"-g", "-proc:none"}
                                   : Strings{"-g", "-processorpath", join(processors, ":")});
  return module;
}

/// Gradle's patterns name a class or a method, with or without its package.
Strings name_globs(const Strings& patterns) {
  Strings globs;
  for (const std::string& pattern : patterns) {
    for (const std::string& name : {pattern, "*." + pattern}) {
      const std::size_t dot = name.rfind('.');
      append(globs, {name, name + "#*", name + "$*"});
      if (dot != std::string::npos) {
        globs.push_back(std::string(name).replace(dot, 1, "#"));
      }
    }
  }
  return globs;
}

Suite read_suite(const std::string& name, const Json& task, const JarContents& jars) {
  const std::string framework = task.at("framework");
  return {.name = name,
          .working_folder = task.at("working_folder"),
          .class_folders = task.at("class_folders"),
          .classes = task.at("classes"),
          .class_path = without_own_jars(task.at("class_path"), jars),
          .jvm_arguments = task.at("jvm_arguments"),
          .environment = task.at("environment"),
          .include_tags = task.at("include_tags"),
          .exclude_tags = task.at("exclude_tags"),
          .names = {name_globs(task.at("include_names")), name_globs(task.at("exclude_names"))},
          .framework = framework.starts_with("JUnitPlatform") ? Framework::platform
                       : framework.starts_with("TestNG")      ? Framework::testng
                                                              : Framework::junit};
}

/// javac's complaints, and Gradle's own account.
std::string failure_account(const std::string& output) {
  Strings lines;
  bool in_account = false;
  for (const std::string& line : split(output, "\n")) {
    in_account = line.starts_with("* Wh") || (in_account && !line.starts_with("* "));
    if ((in_account || line.find(": error: ") != std::string::npos) && lines.size() < 20 &&
        !contains(lines, line)) {
      lines.push_back(line);
    }
  }
  return join(lines, "\n");
}

}  // namespace

Build build_gradle(const BuildRequest& request) {
  const fs::path folder = Scratch::new_folder();
  write_file(folder / "record.gradle", gradle_script());
  const Exit exit =
      run_build_tool(gradle, request,
                     {{"--no-daemon", "--console=plain", "-Dorg.gradle.configuration-cache=false",
                       "-Dorg.gradle.unsafe.isolated-projects=false", "--no-configure-on-demand",
                       "--init-script", folder / "record.gradle", "mutascapeRecord"},
                      request.root,
                      {{"MUTASCAPE_SETTINGS", folder},
                       {"MUTASCAPE_TESTS", request.options.needs_tests ? "true" : "false"},
                       {"MUTASCAPE_RELEASE", request.options.release},
                       {"MUTASCAPE_ENCODING", request.options.encoding}}});
  write_file(request.log, exit.output);
  if (exit.status != 0) {
    explain_failure(gradle, request, exit.output, failure_account(exit.output));
  }
  std::vector<Json> projects;
  JarContents jars;
  for (const fs::path& file : files_under(folder, ".json")) {
    const Json& project = projects.emplace_back(Json::parse(read_file(folder / file)));
    jars[project.at("jar")] = project.at("outputs");
  }
  Build build{.root = request.root};
  for (const Json& project : projects) {
    build.name = project.at("top");
    build.modules.push_back(read_module(project.at("compile"), jars));
    if (!project.at("test").is_null()) {
      build.test_modules.push_back(read_module(project.at("compile_tests"), jars));
      build.suites.push_back(read_suite(project.at("name"), project["test"], jars));
      fs::create_directories(build.suites.back().working_folder);
    }
  }
  return build;
}

}  // namespace mutascape
