#include "worker/workspace.hpp"

#include "jvm/confinement.hpp"
#include "jvm/flags.hpp"
#include "jvm/jvm.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr std::string_view default_heap = "768m";

/// The paths that the project's tests may need to read.
Strings paths_for_tests(const Project& project) {
  Strings paths{project.jdk.home, fs::canonical(project.jdk.home), project.options.folder};
  append(paths, ambient_flags());
  for (const Suite& suite : project.build.suites) {
    paths.push_back(suite.java_home);
    append(paths, suite.class_path);
    append(paths, suite.jvm_arguments);
    for (const auto& [name, value] : suite.environment) {
      paths.push_back(value);
    }
  }
  return paths;
}

}  // namespace

Workspace::Workspace(const Project& project, const fs::path& original)
    : project_(project),
      folder_(Scratch::new_folder()),
      root_(folder_ / "work" / fs::path(project.build.top).filename()),
      temporary_(folder_ / "tmp"),
      mount_points_(is_confined() ? mount_points_in_tmp(paths_for_tests(project))
                                  : Scratch::new_folder()),
      copy_(original, root_),
      empty_(mount_points_, temporary_) {}

bool Workspace::is_confined() const { return project_.options.confined && can_confine(); }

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

Command Workspace::java(const Suite& suite, const Strings& class_path, const Strings& tuning,
                        const std::string& main_class, Heap heap) const {
  Command command{.folder = localise(suite.working_folder)};
  Strings& arguments = command.arguments;
  if (is_confined()) {
    arguments = confining_prefix(
        {temporary_, mount_points_, {{root_, root_}, {root_, project_.build.top}}, command.folder});
  }
  Strings ours{"-XX:+UseSerialGC", "-Xshare:auto", "-XX:-UsePerfData",
               "-Djava.io.tmpdir=" + temporary_.string()};
  if (heap == Heap::usual) {
    ours.push_back("-Xmx" + std::string(default_heap));
  }
  arguments.push_back(suite.java_home.empty() ? project_.jdk.tool("java")
                                              : suite.java_home + "/bin/java");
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
  command.environment = {{"TMPDIR", temporary_}};
  for (const auto& [name, value] : suite.environment) {
    command.environment[name] = localise(value);
  }
  return command;
}

}  // namespace mutascape
