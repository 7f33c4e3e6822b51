#include "worker/workspace.hpp"

#include <algorithm>

#include "jvm/jvm.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr std::string_view default_heap = "768m";

/// A read-only view of the machine, with no other process and no network but its own loopback.
/// Empty where that cannot be had.
const Strings& confinement() {
  static const Strings prefix = [] {
    const Strings bwrap{find_program("bwrap"),
                        "--ro-bind",
                        "/",
                        "/",
                        "--dev",
                        "/dev",
                        "--proc",
                        "/proc",
                        "--unshare-pid",
                        "--unshare-net",
                        "--unshare-ipc",
                        "--cap-drop",
                        "ALL"};
    Strings trial = bwrap;
    trial.emplace_back("true");
    const Exit exit = bwrap[0].empty() ? Exit{1, "bubblewrap is not installed"} : run({trial});
    if (exit.status != 0) {
      log::warn("variants are not confined, so they can reach your files and the network (" +
                std::string(trim(exit.output)) + ")");
    }
    return exit.status == 0 ? bwrap : Strings();
  }();
  return prefix;
}

/// A confined JVM has its own temporary folder at /tmp too, where the JDK's attach mechanism and
/// many tests insist on writing. This gives a folder with an empty stand-in for each entry of the
/// real /tmp that the project refers to, for the real one to be mounted on.
fs::path mount_points_in_tmp(const Project& project) {
  fs::path folder = Scratch::new_folder();
  Strings mentions{cache_folder(), folder, project.jdk.home, fs::canonical(project.jdk.home),
                   project.options.folder};
  append(mentions, project.options.jvm_arguments);
  for (const Suite& suite : project.build.suites) {
    append(mentions, suite.class_path);
    append(mentions, suite.jvm_arguments);
    for (const auto& [name, value] : suite.environment) {
      mentions.push_back(value);
    }
  }
  const std::string mentioned = join(mentions, "/\n") + "/";
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator("/tmp", unreadable)) {
    const auto is_followed_by = [&](char end) {
      return mentioned.find(entry.path().native() + end) != std::string::npos;
    };
    if (!std::ranges::any_of(std::string_view("/:="), is_followed_by) ||
        !entry.exists(unreadable)) {
      continue;
    }
    if (entry.is_directory()) {
      fs::create_directory(folder / entry.path().filename());
    } else {
      write_file(folder / entry.path().filename(), "");
    }
  }
  return folder;
}

bool chooses_collector(const std::string& argument) {
  return argument.starts_with("-XX:+Use") && argument.ends_with("GC");
}

}  // namespace

Workspace::Workspace(const Project& project, const fs::path& original)
    : project_(project),
      folder_(Scratch::new_folder()),
      root_(folder_ / "work" / fs::path(project.build.root).filename()),
      temporary_(folder_ / "tmp"),
      mount_points_(is_confined() ? mount_points_in_tmp(project) : Scratch::new_folder()),
      copy_(original, root_),
      empty_(mount_points_, temporary_) {}

bool Workspace::is_confined() const { return project_.options.confined && !confinement().empty(); }

std::string Workspace::localise(const std::string& text) const {
  return replace_all(text, project_.build.root, root_.native());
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
                        const std::string& main_class) const {
  const ProjectOptions& options = project_.options;
  Command command{.folder = localise(suite.working_folder)};
  Strings& arguments = command.arguments;
  if (is_confined()) {
    arguments = confinement();
    append(arguments, {"--bind", temporary_, "/tmp"});
    for (const auto& entry : fs::directory_iterator(mount_points_)) {
      const fs::path path = "/tmp" / entry.path().filename();
      append(arguments, {"--ro-bind", path, path});
    }
    append(arguments, {"--bind", root_, root_, "--bind", root_, project_.build.root, "--bind",
                       temporary_, temporary_, "--chdir", command.folder});
  }
  Strings given = suite.jvm_arguments;
  append(given, options.jvm_arguments);
  append(arguments, {project_.jdk.tool("java"), "-Xmx" + std::string(default_heap), "-Xshare:auto",
                     "-XX:-UsePerfData", "-Djava.io.tmpdir=" + temporary_.string()});
  if (std::none_of(given.begin(), given.end(), chooses_collector)) {
    arguments.emplace_back("-XX:+UseSerialGC");
  }
  append(arguments, tuning);
  for (const std::string& argument : given) {
    arguments.push_back(localise(argument));
  }
  if (!options.heap.empty()) {
    arguments.push_back("-Xmx" + options.heap);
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
