#include "project/maven.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "project/build_tool.hpp"
#include "project/compiler_settings.hpp"
#include "project/journal.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"
#include "util/suspension.hpp"

namespace mutascape {
namespace {

constexpr BuildTool maven{"Maven", "mvnw", "mvn", "[INFO]", "mvn test-compile"};
/// The local repository cannot be written to, so nor can its locks.
const Strings offline_arguments{"--offline", "-Daether.syncContext.named.factory=rwlock-local",
                                "-Daether.syncContext.named.nameMapper=gav"};

Command maven_command(Strings arguments, const fs::path& folder, const fs::path& journal) {
  const std::string given = variable("MAVEN_OPTS");
  arguments.emplace_back("--batch-mode");
  return {arguments,
          folder,
          {{"MUTASCAPE_JOURNAL", journal},
           {"MAVEN_OPTS", given.empty() ? std::string(flags_of_a_tool) : given}}};
}

/// Loads our extension, and tells it what holds for every run.
Strings extension_arguments(const BuildRequest& request) {
  return {"-Dmaven.ext.class.path=" + worker_jar().string(),
          "-Dmutascape.release=" + request.options.release,
          fmt::format("-Dmutascape.least={}", request.jdk.least_level()),
          "-Dmutascape.encoding=" + request.options.encoding,
          "-Dmutascape.folder=" + fs::canonical(request.root).string(),
          "--builder",
          "singlethreaded"};
}

Strings modules_wanted(const BuildRequest& request) {
  if (request.root == request.top) {
    return {};
  }
  Strings folders;
  for (const fs::path& pom : files_under(request.root, "/pom.xml")) {
    const fs::path folder = (request.root / pom).parent_path();
    if (top_folder_of({.folder = folder}) == request.top) {
      folders.push_back(folder.lexically_relative(request.top));
    }
  }
  return {"--also-make", "--projects", join(folders, ",")};
}

Recipe first_recipe(const BuildRequest& request) {
  Recipe recipe{.kind = BuildKind::maven, .arguments = modules_wanted(request)};
  if (request.is_last_jdk) {
    recipe.arguments.emplace_back("-Dmutascape.raise=true");
  }
  return recipe;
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
void add_module(Module module, const Json& event, std::vector<Module>& modules) {
  const Json includes = event.at("settings").value("includes", Json::array());
  if (module.source_folders.empty() ||
      (includes.size() == 1 && includes[0].get<std::string>().ends_with("module-info.java"))) {
    return;
  }
  std::erase_if(modules, [&](const Module& other) {
    return other.classes == module.classes && other.source_folders[0] == module.source_folders[0];
  });
  modules.push_back(std::move(module));
}

Build read_maven_build(const BuildRequest& request, Recipe recipe,
                       const std::vector<Json>& events) {
  Build build{.top = request.top, .root = request.root, .recipe = std::move(recipe)};
  Strings built;
  std::map<std::string, std::string> runners;
  for (const Json& event : events) {
    if (event.at("event") == "raised") {
      build.raised_from = event.at("from");
    } else if (event["event"] == "runner") {
      runners[event.at("module")] = event.at("plugin");
    } else if (event["event"] == "module") {
      (event.at("built").get<bool>() ? built : build.broken_modules).push_back(event.at("module"));
      if (fs::equivalent(event.at("folder").get<std::string>(), request.root)) {
        build.name = event.at("name");
      }
    }
  }
  for (const Json& event : events) {
    if (event["event"] == "compiled" && contains(built, event.at("module").get<std::string>())) {
      Module module = read_compiler_settings(event, request);
      if (const auto runner = runners.find(event["module"]); runner != runners.end()) {
        module.part_in_build = runner->second + " may run it";
      }
      add_module(std::move(module), event,
                 event.at("tests").get<bool>() ? build.test_modules : build.modules);
    }
  }
  for (const std::string& module : build.broken_modules) {
    append(build.recipe.arguments, {"--projects", "!" + module});
  }
  return build;
}

/// Surefire splits its `argLine` at white space outside quotes, and knows no escapes.
std::string arg_line(const Strings& flags) {
  Strings quoted;
  for (const std::string& flag : flags) {
    quoted.push_back('"' + replace_all(flag, "\"", R"("'"'")") + '"');
  }
  return join(quoted, " ");
}

}  // namespace

Build build_maven(const BuildRequest& request) {
  Journal journal;
  Recipe recipe = first_recipe(request);
  Strings arguments = extension_arguments(request);
  append(arguments, recipe.arguments);
  append(arguments, {"--fail-at-end", request.options.needs_tests ? "test" : "compile"});
  if (request.unedited != nullptr) {
    append(arguments, offline_arguments);
  }
  const ToolExit exit =
      run_build_tool(maven, request, maven_command(arguments, request.top, journal.file()),
                     journal.file().parent_path());
  write_file(request.log, exit.output);
  recipe.program = exit.program;
  Build build = read_maven_build(request, recipe, journal.read());
  require_some_module(maven, request, exit, error_lines(exit.output), build);
  return build;
}

std::optional<std::pair<Build, ToolRun>> build_and_test_maven(const BuildRequest& request) {
  const std::vector<Strings> programs = programs_of(maven, request);
  if (programs.empty()) {
    return std::nullopt;
  }
  Build plan{.top = request.top, .root = request.root, .recipe = first_recipe(request)};
  plan.recipe.program = programs[0];
  std::vector<Json> events;
  const auto keep_own = [&](const Json& event) {
    if (event.contains("module") || event.at("event") == "raised") {
      events.push_back(event);
    }
  };
  const int suspended = suspensions();
  ToolRun run = run_tool_tests(request, plan,
                               {.stage = "Building and testing",
                                .keeps_the_build = true,
                                .read_event = keep_own,
                                .takes_notes = true});
  write_file(request.log, run.exit.output);
  if (!run.built || (run.has_failure() && suspensions() != suspended) ||
      std::ranges::any_of(run.suites, [](auto& suite) { return !suite.complaint.empty(); })) {
    return std::nullopt;
  }
  return std::pair(read_maven_build(request, plan.recipe, events), std::move(run));
}

Command maven_test_command(const BuildRequest& request, const Recipe& recipe,
                           const WatchedJvms& jvms) {
  Strings arguments = recipe.program;
  append(arguments, extension_arguments(request));
  append(arguments, recipe.arguments);
  append(arguments, {fmt::format("-Dmutascape.sorted={}", recipe.sorts_classes),
                     "-Dmutascape.keep=" + jvms.keep.string(), "test"});
  if (request.options.confined) {
    append(arguments, offline_arguments);
  }
  Command command = maven_command(arguments, request.top, jvms.journal);
  command.environment["MUTASCAPE_FIRST_FLAGS"] = arg_line(jvms.first_flags);
  command.environment["MUTASCAPE_LAST_FLAGS"] = arg_line(jvms.last_flags);
  return command;
}

fs::path fetch_jar(const BuildRequest& request, const std::string& coordinates) {
  const Strings parts = split(coordinates, ":");
  const std::string name = parts.at(1) + "-" + parts.at(2) +
                           (parts.size() > 4 ? "-" + parts[4] : "") + "." +
                           (parts.size() > 3 ? parts[3] : "jar");
  fs::path local = fs::path(variable("HOME")) / ".m2/repository" / replace_all(parts[0], ".", "/") /
                   parts[1] / parts[2] / name;
  fs::path cached = cache_folder() / "jars" / name;
  if (fs::exists(local) || fs::exists(cached)) {
    return fs::exists(cached) ? cached : local;
  }
  log::info(fmt::format("Fetching {}", coordinates));
  const fs::path folder = Scratch::new_folder();
  const Strings arguments{"org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy",
                          "-Dartifact=" + coordinates, "-DoutputDirectory=" + folder.string()};
  const BuildRequest elsewhere{request.options, request.jdk, folder, folder, folder / "log"};
  Exit exit{1, "Maven is not installed"};
  if (!programs_of(maven, elsewhere).empty()) {
    exit = run_build_tool(maven, elsewhere, maven_command(arguments, folder, {}), folder);
  }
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
