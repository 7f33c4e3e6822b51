#include "worker/workspace.hpp"

#include "jvm/flags.hpp"
#include "jvm/worker_process.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr std::string_view default_heap = "768m";

Enclosure enclosure_for_tests(const Project& project, const fs::path& folder,
                              const fs::path& root) {
  const Build& build = project.build;
  Enclosure enclosure{.temporary = folder / "tmp",
                      .writable = {{root, root}, {root, build.top}},
                      .sight = build.footprint.of_tests,
                      .variables = project.options.variables,
                      .usual = build.footprint.peak};
  Strings& readable = enclosure.sight.readable;
  append(readable, project.jdk.parts());
  append(readable, {folder, agents_folder(), worker_jar().parent_path(), build.top});
  for (const Suite& suite : build.suites) {
    readable.push_back(suite.java_home);
    append(readable, suite.class_path);
  }
  return enclosure;
}

fs::path new_mount_points(const Project& project, const Enclosure& enclosure) {
  fs::path folder = Scratch::new_folder();
  if (project.options.confined) {
    make_mount_points(enclosure, folder);
  }
  return folder;
}

}  // namespace

Workspace::Workspace(const Project& project, const fs::path& original)
    : project_(project),
      folder_(Scratch::new_folder()),
      root_(folder_ / "work" / fs::path(project.build.top).filename()),
      enclosure_(enclosure_for_tests(project, folder_, root_)),
      copy_(original, root_),
      empty_(new_mount_points(project, enclosure_), enclosure_.temporary) {}

std::string Workspace::localise(const std::string& text) const {
  return replace_all(text, project_.build.top, root_.native());
}

void Workspace::install(const ClassFiles& classes) const {
  const fs::path folder = localise(classes.folder);
  for (const auto& [name, bytes] : classes.files) {
    write_file(folder / (name + ".class"), bytes);
  }
  for (const std::string& name : classes.removed) {
    fs::remove(folder / (name + ".class"));
  }
}

bool Workspace::restore() {
  const bool changed = copy_.restore();
  return empty_.restore() || changed;
}

Command Workspace::command(const Suite& suite, const Strings& arguments) const {
  Command command{arguments, localise(suite.working_folder), {{"TMPDIR", enclosure_.temporary}}};
  for (const auto& [name, value] : suite.environment) {
    command.environment[name] = localise(value);
  }
  return project_.options.confined ? confined(command, enclosure_, folder_ / "enclosure") : command;
}

Command Workspace::java(const Suite& suite, const Strings& class_path, const Strings& tuning,
                        const std::string& main_class, Heap heap) const {
  Strings ours{"-XX:+UseSerialGC", "-Xshare:auto", "-XX:-UsePerfData",
               "-Djava.io.tmpdir=" + enclosure_.temporary.string()};
  if (heap == Heap::usual || heap == Heap::tentative) {
    ours.push_back("-Xmx" + std::string(default_heap));
  } else if (heap == Heap::roomy && project_.jdk.feature > 8 && suite.java_home.empty()) {
    // All of it from the start, since each growth takes a full collection.
    ours.emplace_back("-XX:InitialRAMPercentage=25");
  }
  Strings arguments{suite.java_home.empty() ? project_.jdk.tool("java")
                                            : suite.java_home + "/bin/java"};
  append(arguments, yielding_to(suite.jvm_arguments, ours));
  append(arguments, tuning);
  for (const std::string& argument : suite.jvm_arguments) {
    arguments.push_back(localise(argument));
  }
  arguments.emplace_back("-XX:-OmitStackTraceInFastThrow");
  Strings entries;
  for (const std::string& entry : class_path) {
    entries.push_back(localise(entry));
  }
  entries.push_back(worker_jar());
  append(arguments, class_path_arguments(project_.jdk, entries, folder_));
  arguments.push_back(main_class);
  return command(suite, arguments);
}

}  // namespace mutascape
