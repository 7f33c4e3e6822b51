#include "cli/settings_writer.hpp"

#include "operators/definition.hpp"
#include "study/identity.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

/// Seconds that are read back as the same number of nanoseconds, although reading rounds down.
std::string exact_seconds(Duration duration) {
  const std::string brief = fmt::format("{:g}", in_seconds(duration));
  const std::chrono::duration<double> read(std::stod(brief));
  return std::chrono::duration_cast<Duration>(read) == duration
             ? brief
             : fmt::format("{:.9f}5", in_seconds(duration));
}

Assignments design_options(const Design& design, std::string_view command) {
  Assignments options;
  if (command != "run") {
    Strings levels;
    for (const Level level : design.levels) {
      levels.emplace_back(name_of(level));
    }
    options = {{"level", replace_all(join(levels, ","), "line,statement", "both")},
               {"operators", join(names_of(design.operators), ",")}};
  }
  if (design.walk > 0 && command == "sample") {
    options.emplace_back("walk", std::to_string(design.walk));
  } else if (command == "sample") {
    options.emplace_back("edits", design.min_edits == design.max_edits
                                      ? std::to_string(design.max_edits)
                                      : fmt::format("{}-{}", design.min_edits, design.max_edits));
  }
  if (command == "sample") {
    options.emplace_back(design.per_method ? "per-method" : "patches",
                         std::to_string(design.patches));
    options.emplace_back("seed", std::to_string(design.seed));
  }
  if (design.shards > 1) {
    options.emplace_back("shard", fmt::format("{}/{}", design.shard, design.shards));
  }
  return options;
}

}  // namespace

Assignments options_for(const Settings& settings, std::string_view command) {
  Assignments options = design_options(settings.design, command);
  const auto add = [&](const char* name, const Strings& values) {
    for (const std::string& value : values) {
      if (!value.empty()) {
        options.emplace_back(name, value);
      }
    }
  };
  const auto flag = [&](const char* name, bool is_set) {
    if (is_set) {
      options.emplace_back(name, "");
    }
  };
  const Rules& rules = settings.rules;
  const ProjectOptions& project = settings.project;
  add("subject", {settings.subject});
  add("engine", {std::string(name_of(settings.engine))});
  add("timeout", {rules.timeout ? exact_seconds(*rules.timeout) : ""});
  flag("all-tests", rules.all_tests);
  flag("compile-only", rules.compile_only);
  add("source", project.source_folders);
  add("tests", project.test_folders);
  add("classpath", project.class_path);
  add("java-home", {project.java_home});
  add("release", {project.release});
  add("encoding", {project.encoding});
  add("jvm-arg", project.jvm_arguments);
  add("heap", {project.heap});
  flag("no-confine", !project.confined);
  add("include-tests", settings.test_filter.include);
  add("exclude-tests", settings.test_filter.exclude);
  add("must-fix", settings.must_fix);
  add("include", settings.method_filter.include);
  add("exclude", settings.method_filter.exclude);
  add("methods", {settings.pins.empty() ? settings.methods : ""});
  add("pin", settings.pins);
  return options;
}

std::string frozen_config(const Database& database, std::int64_t run) {
  const StoredRun stored = read_run(database, run);
  const std::string& command = stored.command;
  if (command != "sample" && command != "enumerate") {
    throw usage_error("run {} was made by '{}'. Only a sample or an enumeration has a config.", run,
                      command);
  }
  Settings settings = parse_settings(stored.options);
  settings.subject = stored.subject;
  settings.engine = stored.engine == "fast" ? EngineKind::fast : EngineKind::reference;
  settings.method_filter = {};
  for (const StoredMethod& method : stored.methods) {
    settings.pins.push_back(method.signature);
    for (const int test : method.tests) {
      settings.pins.back() += " " + stored.tests.at(test).test.name;
    }
  }
  return fmt::format(
             "# Run {}, with JDK {}, of a project with the fingerprint {}.\n"
             "# To repeat it:   mutascape {} PROJECT --config THIS_FILE --db repeat.db\n"
             "# To check that:  mutascape compare ORIGINAL.db:{} repeat.db\n",
             run, stored.jdk, stored.fingerprint, command, run) +
         format_config(options_for(settings, command)) + definitions_of(settings.design.operators);
}

}  // namespace mutascape
