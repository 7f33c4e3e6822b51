#include "project/gradle.hpp"

#include <nlohmann/json.hpp>

#include "project/build_tool.hpp"
#include "project/journal.hpp"
#include "project/libraries.hpp"
#include "project/tool_enclosure.hpp"
#include "util/embedded.hpp"

namespace mutascape {
namespace {

constexpr BuildTool gradle{"Gradle", "gradlew", "gradle", "BUILD FAILED", "gradle testClasses"};
/// The first that can take its dependencies from a cache that it cannot write to.
constexpr int first_with_read_only_cache = 7;

/// Nothing if the user or the project has chosen the flags of Gradle's JVM.
Strings jvm_arguments(const fs::path& top) {
  const std::string home = variable("GRADLE_USER_HOME");
  for (const fs::path& folder :
       {top, fs::path(home.empty() ? variable("HOME") + "/.gradle" : home)}) {
    if (mentions_any(text_if_any(folder / "gradle.properties"), {"org.gradle.jvmargs"})) {
      return {};
    }
  }
  return {fmt::format("-Dorg.gradle.jvmargs=-Xmx1g {}", flags_of_a_tool)};
}

/// Our init script reads what is in `orders`, beside the journal.
Command gradle_command(const BuildRequest& request, const fs::path& journal, Json orders) {
  const fs::path folder = journal.parent_path();
  orders.update({{"jar", worker_jar()},
                 {"journal", journal},
                 {"folder", fs::canonical(request.root)},
                 {"tests", request.options.needs_tests},
                 {"release", request.options.release},
                 {"encoding", request.options.encoding}});
  write_file(folder / "orders.json", orders.dump());
  write_file(folder / "mutascape.gradle", gradle_script());
  Strings arguments{"--no-daemon",   "--console=plain", "--continue",
                    "--no-parallel", "--init-script",   folder / "mutascape.gradle"};
  // The script needs them off, under each name that they have had.
  for (const char* feature :
       {"caching", "configureondemand", "configuration-cache", "unsafe.configuration-cache",
        "isolated-projects", "unsafe.isolated-projects", "vfs.watch"}) {
    arguments.push_back(fmt::format("-Dorg.gradle.{}=false", feature));
  }
  append(arguments, jvm_arguments(request.top));
  return {arguments, request.top, {{"MUTASCAPE_ORDERS", folder / "orders.json"}}};
}

Module read_module(const Json& task, const Build& build) {
  Module module{.source_folders = task.at("source_folders"),
                .classes = task.at("classes"),
                .class_path = {task.at("classes")},
                .javac_options = portable_javac_options(task.at("arguments")),
                .encoding = task.at("encoding")};
  append(module.class_path, without_own_jars(task.at("class_path"), build));
  const Strings processors = task.at("processor_path");
  append(module.javac_options, processors.empty()
                                   ? Strings{"-g", "-proc:none"}
                                   : Strings{"-g", "-processorpath", join(processors, ":")});
  return module;
}

/// javac's complaints, and Gradle's own account.
std::string failure_account(const std::string& output) {
  Strings lines;
  bool in_account = false;
  for (const std::string& line : split(output, "\n")) {
    in_account = line.starts_with("* Wh") || (in_account && !line.starts_with("* "));
    if ((in_account || line.find("error: ") != std::string::npos) && lines.size() < 20 &&
        !contains(lines, line)) {
      lines.push_back(line);
    }
  }
  return join(lines, "\n");
}

void read_gradle_event(const Json& event, const BuildRequest& request, Build& build) {
  Recipe& recipe = build.recipe;
  if (event.at("event") == "gradle") {
    // The wrapper would look for it in the home that a confined build does not have.
    recipe.program = {fs::path(event.at("home").get<std::string>()) / "bin/gradle"};
    recipe.tool_version = event.at("version");
    recipe.tool_home = request.unedited == nullptr ? event.at("user_home").get<std::string>()
                                                   : request.unedited->recipe.tool_home;
  } else if (event["event"] == "raised") {
    build.raised_from = event.at("from");
  } else if (event["event"] == "project") {
    build.own_jars[event.at("jar")] = event.at("outputs");
    build.broken_modules.push_back(event.at("module"));
    if (fs::weakly_canonical(event.at("folder").get<std::string>()) ==
        fs::canonical(request.root)) {
      build.name = event.at("name");
    }
  } else if (event["event"] == "module") {
    std::erase(build.broken_modules, event.at("module").get<std::string>());
    build.modules.push_back(read_module(event.at("compile"), build));
    const Strings toolchains = event.at("toolchains");
    if (!toolchains.empty()) {
      build.toolchain = toolchains[0];
      recipe.arguments.push_back("-Porg.gradle.java.installations.paths=" + join(toolchains, ","));
    }
    if (event.contains("compile_tests")) {
      build.test_modules.push_back(read_module(event["compile_tests"], build));
      recipe.arguments.push_back(event.at("test_task"));
    }
  }
}

/// Gradle has to write to its home, so a confined one gets another. It has the user's settings, a
/// view or a copy of the user's dependencies, and what Gradle would take a minute to make again.
void give_a_home(const Recipe& recipe, Command& command) {
  const fs::path home = lasting_folder() / "gradle";
  const fs::path users = recipe.tool_home;
  Strings parts{"gradle.properties", "init.gradle", "init.gradle.kts", "init.d"};
  const std::string& version = recipe.tool_version;
  for (const char* made : {"generated-gradle-jars", "groovy-dsl", "kotlin-dsl"}) {
    parts.push_back(fs::path("caches") / version / made);
  }
  if (parse_integer(split(version, ".").at(0)) < first_with_read_only_cache) {
    parts.emplace_back("caches/modules-2");
  } else {
    command.environment["GRADLE_RO_DEP_CACHE"] = users / "caches";
  }
  for (const std::string& part : parts) {
    if (fs::exists(users / part) && !fs::exists(home / part)) {
      fs::create_directories((home / part).parent_path());
      fs::copy(users / part, home / part, fs::copy_options::recursive);
    }
  }
  command.environment["GRADLE_USER_HOME"] = home;
  command.arguments.emplace_back("--offline");
}

}  // namespace

Build build_gradle(const BuildRequest& request) {
  Journal journal;
  const int least = request.is_last_jdk ? request.jdk.least_level() : 1;
  Build build{.top = request.top, .root = request.root, .recipe = {.kind = BuildKind::gradle}};
  build.recipe.arguments = {fmt::format("-Dmutascape.least={}", least)};
  Command command = gradle_command(request, journal.file(), Json::object());
  append(command.arguments, {build.recipe.arguments[0], "mutascapeRecord"});
  if (request.unedited != nullptr) {
    give_a_home(request.unedited->recipe, command);
  }
  const ToolExit exit = run_build_tool(gradle, request, command, journal.file().parent_path());
  write_file(request.log, exit.output);
  for (const Json& event : journal.read()) {
    read_gradle_event(event, request, build);
  }
  require_some_module(gradle, request, exit, failure_account(exit.output), build);
  return build;
}

Command gradle_test_command(const BuildRequest& request, const Recipe& recipe,
                            const WatchedJvms& jvms) {
  Command command = gradle_command(
      request, jvms.journal, {{"first_flags", jvms.first_flags}, {"last_flags", jvms.last_flags}});
  command.arguments.insert(command.arguments.begin(), recipe.program.begin(), recipe.program.end());
  append(command.arguments, recipe.arguments);
  if (request.options.confined) {
    give_a_home(recipe, command);
  }
  return command;
}

}  // namespace mutascape
