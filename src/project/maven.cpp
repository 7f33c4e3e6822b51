#include "project/maven.hpp"

#include <cstdlib>
#include <regex>

#include <nlohmann/json.hpp>

#include "jvm/jvm.hpp"
#include "project/build_tool.hpp"
#include "project/plugin_settings.hpp"
#include "util/error.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr BuildTool maven{"Maven", "mvnw", "mvn", "[INFO]", "mvn test-compile"};

/// Maven before 3.3 can neither load our extension nor reach a repository over HTTPS by default.
bool wraps_an_old_maven(const fs::path& root) {
  static const std::regex old(R"(apache-maven-(2|3\.[0-2])\.)");
  const fs::path properties = root / ".mvn/wrapper/maven-wrapper.properties";
  return fs::exists(properties) && std::regex_search(read_file(properties), old);
}

Exit run_maven(const BuildRequest& request, const fs::path& folder, Strings arguments,
               const fs::path& settings_file) {
  const char* given = std::getenv("MAVEN_OPTS");
  arguments.emplace_back("--batch-mode");
  BuildTool tool = maven;
  tool.wrapper = wraps_an_old_maven(request.root) ? "" : tool.wrapper;
  return run_build_tool(tool, request,
                        {arguments,
                         folder,
                         {{"MUTASCAPE_SETTINGS", settings_file},
                          {"MAVEN_OPTS", given == nullptr ? "-XX:TieredStopAtLevel=1" : given}}});
}

std::string error_lines(const std::string& output) {
  Strings errors;
  for (const std::string& line : split(output, "\n")) {
    if (line.find("To see the full stack trace") != std::string::npos || errors.size() == 15) {
      break;
    }
    if (line.starts_with("[ERROR] ") && !contains(errors, line)) {
      errors.push_back(line);
    }
  }
  return join(errors, "\n");
}

/// A build may compile the same sources twice, the first time for the sake of a module descriptor.
void add_module(Build& build, const Json& execution, const BuildRequest& request) {
  const Json includes = execution.at("settings").value("includes", Json::array());
  if (includes.size() == 1 && includes[0].get<std::string>().ends_with("module-info.java")) {
    return;
  }
  Module module = read_compiler_settings(execution, request);
  std::erase_if(build.modules, [&](const Module& other) {
    return other.classes == module.classes &&
           other.source_folders.at(0) == module.source_folders.at(0);
  });
  build.modules.push_back(std::move(module));
}

/// The compiler plugin's settings for tests outrank the others.
Json as_for_tests(Json execution) {
  Json& settings = execution["settings"];
  for (const auto& [own, general] : {std::pair("testSource", "source"),
                                     {"testTarget", "target"},
                                     {"testRelease", "release"},
                                     {"testCompilerArgument", "compilerArgument"},
                                     {"testCompilerArguments", "compilerArguments"}}) {
    if (settings.contains(own)) {
      settings[general] = settings[own];
    }
  }
  return execution;
}

}  // namespace

Build build_maven(const BuildRequest& request) {
  const ProjectOptions& options = request.options;
  const fs::path settings_file = Scratch::new_folder() / "settings";
  const Exit exit = run_maven(
      request, request.root,
      {"-Dmaven.ext.class.path=" + worker_jar().string(), "-Dmutascape.release=" + options.release,
       "-Dmutascape.encoding=" + options.encoding, options.needs_tests ? "test" : "compile"},
      settings_file);
  write_file(request.log, exit.output);
  if (exit.status != 0) {
    explain_failure(maven, request, exit.output, error_lines(exit.output));
  }
  Build build{.root = request.root};
  const Json executions = fs::exists(settings_file)
                              ? decode_message(read_file(settings_file)).at("executions")
                              : Json();
  for (const Json& execution : executions) {
    build.name = execution.at("top");
    const Json& settings = execution.at("settings");
    if (execution.at("goal") == "compile") {
      add_module(build, execution, request);
    } else if (execution.at("goal") == "testCompile") {
      build.test_modules.push_back(read_compiler_settings(as_for_tests(execution), request));
    } else if (!settings.value("skip", false) && !settings.value("skipTests", false)) {
      build.suites.push_back(read_surefire_settings(execution));
      for (const std::string dependency : execution.at("plugin_dependencies")) {
        if (dependency.find("-engine:") != std::string::npos) {
          build.suites.back().class_path.push_back(fetch_jar(request, dependency));
        }
      }
    }
  }
  return build;
}

fs::path fetch_jar(const BuildRequest& request, const std::string& coordinates) {
  const Strings parts = split(coordinates, ":");
  const std::string name = parts.at(1) + "-" + parts.at(2) +
                           (parts.size() > 4 ? "-" + parts[4] : "") + "." +
                           (parts.size() > 3 ? parts[3] : "jar");
  const char* home = std::getenv("HOME");
  fs::path local = fs::path(home == nullptr ? "" : home) / ".m2/repository" /
                   replace_all(parts[0], ".", "/") / parts[1] / parts[2] / name;
  fs::path cached = cache_folder() / "jars" / name;
  if (fs::exists(local) || fs::exists(cached)) {
    return fs::exists(cached) ? cached : local;
  }
  log::info(fmt::format("Fetching {}", coordinates));
  const fs::path folder = Scratch::new_folder();
  const Exit exit = run_maven(request, folder,
                              {"org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy",
                               "-Dartifact=" + coordinates, "-DoutputDirectory=" + folder.string()},
                              {});
  if (exit.status != 0) {
    throw declined(
        "the tests need {} ({}), which Maven cannot fetch:{}\nAdd it to the project's test "
        "dependencies or to --classpath, or put it in {}",
        name, coordinates,
        quoted_tail(error_lines(exit.output).empty() ? exit.output : error_lines(exit.output), 5),
        cached.parent_path().string());
  }
  write_file(cached, read_file(folder / name));
  return cached;
}

}  // namespace mutascape
