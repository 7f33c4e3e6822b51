#include "project/maven.hpp"

#include <cstdlib>

#include <nlohmann/json.hpp>

#include "jvm/jvm.hpp"
#include "project/plugin_settings.hpp"
#include "util/error.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

/// The wrapper comes first, since it names the version that the project wants.
std::vector<Strings> maven_programs(const fs::path& root) {
  std::vector<Strings> programs;
  if (fs::exists(root / "mvnw")) {
    programs.push_back({"/bin/sh", root / "mvnw"});
  }
  if (const fs::path installed = find_program("mvn"); !installed.empty()) {
    programs.push_back({installed});
  }
  return programs;
}

Exit run_maven(const BuildRequest& request, const fs::path& folder, const Strings& arguments,
               const fs::path& settings_file) {
  Exit exit{127, "Maven is not installed: there is no mvn on PATH"};
  for (Strings command : maven_programs(request.root)) {
    const char* given = std::getenv("MAVEN_OPTS");
    append(command, {"--batch-mode"});
    append(command, arguments);
    exit = run(
        {command,
         folder,
         {{"JAVA_HOME", request.jdk.home},
          {"MUTASCAPE_SETTINGS", settings_file},
          {"MAVEN_OPTS", given == nullptr ? "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC" : given}}});
    if (exit.status == 0 || exit.output.find("[INFO]") != std::string::npos) {
      break;  // otherwise the wrapper could not get its Maven
    }
  }
  return exit;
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
  return quoted_tail(errors.empty() ? output : join(errors, "\n"), 15);
}

[[noreturn]] void explain_failure(const BuildRequest& request, const std::string& output) {
  const auto says = [&](std::string_view words) { return output.find(words) != std::string::npos; };
  std::string_view cure =
      "Check that 'mvn test-compile' works in the project, or name its parts with --source, "
      "--tests and --classpath.";
  if (says("is no longer supported") || says("invalid target release") ||
      says("invalid source release") || says("release version")) {
    cure =
        "The build wants another Java: name a JDK with --java-home, or a release with --release.";
  } else if (says("Could not resolve") || says("Non-resolvable") || says("Could not transfer")) {
    cure =
        "Maven lacks an artifact: run 'mvn test-compile' once where it can be downloaded. For "
        "one module of a larger build, name the top folder and narrow with --include.";
  }
  throw declined("the Maven build failed:{}\n{}\nThe whole log is {}",
                 replace_all(error_lines(output), request.root.string(), request.options.folder),
                 cure, request.log.string());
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
    explain_failure(request, exit.output);
  }
  Build build{.root = request.root};
  const Json executions = fs::exists(settings_file)
                              ? decode_message(read_file(settings_file)).at("executions")
                              : Json();
  for (const Json& execution : executions) {
    build.name = execution.at("top");
    const Json& settings = execution.at("settings");
    if (execution.at("goal") == "compile") {
      build.modules.push_back(read_compiler_settings(execution, request));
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
  const std::string name = parts.at(1) + "-" + parts.at(2) + ".jar";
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
        name, coordinates, error_lines(exit.output), cached.parent_path().string());
  }
  write_file(cached, read_file(folder / name));
  return cached;
}

}  // namespace mutascape
