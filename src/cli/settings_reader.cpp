#include "cli/settings_reader.hpp"

#include <algorithm>

#include "cli/design_reader.hpp"
#include "project/build_tool.hpp"
#include "store/reader.hpp"
#include "util/error.hpp"
#include "util/parallel.hpp"

namespace mutascape {
namespace {

constexpr std::int64_t max_jobs = 1024;
constexpr double max_timeout_seconds = 86'400;

/// A path is looked for in the project first, and then where the option was given.
fs::path locate(const Arguments& arguments, std::string_view option, const fs::path& project,
                const fs::path& given) {
  for (const fs::path& base : {project, arguments.base_of(option)}) {
    if (fs::exists(base / given)) {
      const fs::path path = base / given;
      return fs::is_directory(path) ? fs::canonical(path)
                                    : fs::canonical(path.parent_path()) / path.filename();
    }
  }
  throw usage_error("--{} names '{}', which does not exist.", option, given.string());
}

fs::path project_folder(const Arguments& arguments) {
  const bool named = !arguments.operands().empty();
  const fs::path given = named ? arguments.operands()[0] : ".";
  if (!fs::is_directory(given)) {
    throw usage_error("there is no project folder '{}'.", given.string());
  }
  fs::path folder = fs::canonical(given);
  if (named) {
    return folder;
  }
  std::vector<fs::path> parts;
  for (const char* option : {"source", "tests"}) {
    for (const std::string& path : arguments.all(option)) {
      parts.push_back(locate(arguments, option, folder, path));
    }
  }
  const auto holds_all = [&] {
    return std::ranges::all_of(parts, [&](auto& it) { return is_within(it, folder); });
  };
  if (!holds_all()) {  // the project is somewhere else: take the nearest folder above its parts
    for (folder = parts[0].parent_path(); !holds_all();) {
      folder = folder.parent_path();
    }
  }
  return folder;
}

Strings source_folders(const Arguments& arguments, std::string_view option,
                       const fs::path& project) {
  Strings folders;
  for (const std::string& given : arguments.all(option)) {
    const fs::path folder = locate(arguments, option, project, given);
    if (!is_within(folder, project) || !fs::is_directory(folder)) {
      throw usage_error(
          "--{} '{}' is no folder inside the project, {}. Name a project folder that holds it.",
          option, given, project.string());
    }
    folders.push_back(folder.lexically_relative(project));
  }
  return folders;
}

Strings class_path(const Arguments& arguments, const fs::path& project) {
  Strings entries;
  for (const fs::path given : split(join(arguments.all("classpath"), ":"), ":;")) {
    const bool wildcard = given.filename() == "*" || given.filename() == "*.jar";
    const fs::path entry =
        locate(arguments, "classpath", project, wildcard ? given.parent_path() : given);
    std::vector<fs::path> found{entry};
    if (wildcard) {
      found.assign(fs::directory_iterator(entry), {});
      std::erase_if(
          found, [](const fs::path& file) { return lower(file.extension().native()) != ".jar"; });
      std::sort(found.begin(), found.end());
    }
    for (const fs::path& path : found) {
      entries.push_back(is_within(path, project) ? path.lexically_relative(project) : path);
    }
  }
  return entries;
}

ProjectOptions read_project(const Arguments& arguments) {
  const fs::path folder = project_folder(arguments);
  const std::string release = arguments.matching("release", R"((1\.)?\d+)", "17");
  ProjectOptions options{.folder = folder,
                         .source_folders = source_folders(arguments, "source", folder),
                         .test_folders = source_folders(arguments, "tests", folder),
                         .class_path = class_path(arguments, folder),
                         .java_home = arguments.has("java-home") ? arguments.base_of("java-home") /
                                                                       arguments.text("java-home")
                                                                 : "",
                         .release = release.substr(release.find('.') + 1),
                         .encoding = arguments.text("encoding"),
                         .jvm_arguments = arguments.all("jvm-arg"),
                         .heap = arguments.matching("heap", R"(\d+[kKmMgG])", "512m or 2g"),
                         .confined = !arguments.has("no-confine")};
  if (options.source_folders.empty() && (arguments.has("tests") || arguments.has("classpath")) &&
      build_kind_of(folder) != BuildKind::folders) {
    throw usage_error(
        "--tests and --classpath describe a project without its build tool, so they need --source "
        "too.");
  }
  return options;
}

std::optional<Duration> read_timeout(const Arguments& arguments) {
  if (!arguments.has("timeout")) {
    return std::nullopt;
  }
  const double seconds =
      std::stod(arguments.matching("timeout", R"(\d+\.?\d*|\.\d+)", "10 or 0.5"));
  if (seconds < 0.001 || seconds > max_timeout_seconds) {
    throw usage_error("--timeout takes from 0.001 to {} seconds, not {}.", max_timeout_seconds,
                      seconds);
  }
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
}

}  // namespace

Settings read_settings(Arguments& arguments) {
  fs::path config =
      arguments.text("config", (project_folder(arguments) / "mutascape.conf").native());
  if (arguments.is_from_config("config")) {
    config = arguments.base_of("config") / config;
  }
  if (arguments.has("config") || fs::exists(config)) {
    arguments.read_config(config);
  }
  const bool compile_only = arguments.has("compile-only");
  std::string methods = arguments.text("methods", compile_only ? "all" : "covered");
  if (contains(method_choices, lower(methods))) {
    methods = lower(methods);
  } else if (arguments.is_from_config("methods")) {
    methods = arguments.base_of("methods") / methods;
  }
  const bool pinned = arguments.outranks("pin", "methods");
  if (arguments.has("pin") && !pinned && !arguments.outranks("methods", "pin")) {
    throw usage_error("--methods and --pin both say which methods to edit. Give one.");
  }
  return {.project = read_project(arguments),
          .database = read_database(arguments),
          .subject = arguments.text("subject"),
          .methods = pinned ? "pin" : methods,
          .pins = pinned ? arguments.all("pin") : Strings(),
          .method_filter = {arguments.all("include"), arguments.all("exclude")},
          .test_filter = {arguments.all("include-tests"), arguments.all("exclude-tests")},
          .must_fix = compile_only ? Strings() : arguments.all("must-fix"),
          .rules = {compile_only, arguments.has("all-tests"), read_timeout(arguments)},
          .engine = arguments.choice("engine", {"fast", "reference"}) == "fast"
                        ? EngineKind::fast
                        : EngineKind::reference,
          .jobs = read_jobs(arguments)};
}

Settings read_run_settings(Arguments& arguments, std::string_view command) {
  Settings settings = read_settings(arguments);
  settings.design = read_design(arguments, command == "enumerate");
  if (command == "run") {
    settings.design = {.shard = settings.design.shard, .shards = settings.design.shards};
    if (!arguments.has("methods") && settings.pins.empty()) {
      settings.methods = "all";
    }
  }
  return settings;
}

fs::path read_scratch(const Arguments& arguments) {
  return arguments.has("scratch") ? arguments.base_of("scratch") / arguments.text("scratch") : "";
}

fs::path read_database(const Arguments& arguments) {
  const fs::path given = arguments.text("db", "mutascape.db");
  return arguments.is_from_config("db") ? arguments.base_of("db") / given : given;
}

std::vector<std::int64_t> read_runs(const Database& database, const Arguments& arguments) {
  std::vector<std::int64_t> runs;
  for (const std::string& given : split(join(arguments.all("run"), ","), ",")) {
    const auto id = parse_integer(given);
    if (!id) {
      throw usage_error("--run takes a run's number, not '{}'. 'mutascape status' lists the runs.",
                        given);
    }
    require_run(database, *id);
    runs.push_back(*id);
  }
  return runs;
}

StoredVariant read_chosen_variant(const Database& database, const Arguments& arguments) {
  const auto id = parse_integer(arguments.operands()[0]);
  if (!id) {
    throw usage_error("'{}' is no variant's id. Ids are the numbers in the column variants.id.",
                      arguments.operands()[0]);
  }
  return read_variant(database, *id);
}

Whereabouts read_whereabouts(const Arguments& arguments) {
  const std::string folder = arguments.text("project");
  return {fs::exists(folder) ? fs::canonical(folder).native() : folder,
          arguments.text("java-home")};
}

int read_jobs(const Arguments& arguments) {
  return static_cast<int>(arguments.integer("jobs", available_cores(), 1, max_jobs));
}

}  // namespace mutascape
