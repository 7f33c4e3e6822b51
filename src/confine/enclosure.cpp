#include "confine/enclosure.hpp"

#include <algorithm>

#include "confine/orders.hpp"
#include "confine/view.hpp"
#include "util/error.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr const char* own_program = "/proc/self/exe";

struct Means {
  fs::path bubblewrap;
  bool can_take_notes = false;
};

/// What programs, JVMs and build tools go by.
bool is_usual_variable(const std::string& name) {
  static const NameFilter usual{
      {"PATH",    "HOME",           "USER",    "LOGNAME", "SHELL",           "TERM",
       "TZ",      "LANG*",          "LC_*",    "CI",      "LD_LIBRARY_PATH", "JAVA_*",
       "JDK_*",   "_JAVA_OPTIONS",  "MAVEN_*", "M2_HOME", "GRADLE_*",        "ORG_GRADLE_PROJECT_*",
       "PYTHON*", "MUTASCAPE_CACHE"}};
  return usual.accepts(name);
}

bool suggests_a_secret(const std::string& name) {
  return mentions_any(lower(name), {"token", "secret", "pass", "key", "credential", "auth"});
}

Command under_warden(Command command, const WardenOrders& orders, const fs::path& file) {
  write_orders(file, orders);
  const Strings warden{own_program, std::string(warden_option), file};
  command.arguments.insert(command.arguments.begin(), warden.begin(), warden.end());
  for (const std::string& entry : variables()) {
    const std::string name = entry.substr(0, entry.find('='));
    const bool is_wanted = is_usual_variable(name) || contains(orders.enclosure.variables, name);
    if (!is_wanted || suggests_a_secret(name)) {
      command.withheld.push_back(name);
    }
  }
  return command;
}

/// Empty if a program can be run so. Otherwise why not.
std::string obstacle_to(const Means& means) {
  const fs::path folder = Scratch::new_folder();
  const fs::path program = fs::read_symlink(own_program);
  Enclosure enclosure{.temporary = folder / "tmp", .sight = {{program}}, .mark_of_tests = program};
  enclosure.notes = means.can_take_notes ? folder / "notes" : "";
  fs::create_directory(enclosure.temporary);
  const Exit exit = run(under_warden({{program, std::string(warden_option)}, "/"},
                                     {enclosure, means.bubblewrap}, folder / "orders"));
  const bool has_notes = read_footprint(folder / "notes").peak.tasks > 0;
  remove_tree(folder);
  if (exit.status != 0) {
    return fmt::format("{} (status {})", trim(exit.output), exit.status);
  }
  return has_notes == means.can_take_notes ? "" : "a process may not read its children's memory";
}

Means find_means() {
  const fs::path bubblewrap = find_program("bwrap");
  std::string against_bubblewrap = "it is not installed";
  if (!bubblewrap.empty()) {
    if (obstacle_to({bubblewrap, true}).empty()) {
      return {bubblewrap, true};
    }
    against_bubblewrap = obstacle_to({bubblewrap, false});
    if (against_bubblewrap.empty()) {
      return {bubblewrap, false};
    }
  }
  const std::string against_landlock = obstacle_to({{}, true});
  if (against_landlock.empty()) {
    return {{}, true};
  }
  throw declined(
      "variants cannot be confined on this machine, so none was run.\n  bubblewrap: {}\n  "
      "Landlock: {}\nInstall bubblewrap, or use Linux 5.13 or later with Landlock. In a container "
      "or an account that has nothing to lose, --no-confine runs them with all your rights.",
      against_bubblewrap, against_landlock);
}

const Means& means_here() {
  static const Means means = find_means();
  return means;
}

}  // namespace

bool has_own_namespaces() { return !means_here().bubblewrap.empty(); }

void make_mount_points(const Enclosure& enclosure, const fs::path& folder) {
  if (has_own_namespaces()) {
    View(enclosure).make_mount_points(folder);
  }
}

Command confined(Command command, const Enclosure& enclosure, const fs::path& orders) {
  WardenOrders told{enclosure, means_here().bubblewrap};
  if (!means_here().can_take_notes) {
    told.enclosure.notes.clear();
  }
  return under_warden(std::move(command), told, orders);
}

Fd await_turn(const Footprint& footprint) {
  if (!footprint.has_a_fixed_port || has_own_namespaces()) {
    return {};
  }
  static std::once_flag once;
  std::call_once(once, [] {
    log::info(
        "The tests listen on a fixed port, so workers take turns. With bubblewrap each would have "
        "a loopback of its own");
  });
  return lock_on_this_machine("ports");
}

std::optional<std::string> excess_of(const Exit& exit) {
  const std::size_t at = exit.output.rfind(excess_mark);
  if (!exit.signalled() || at == std::string::npos) {
    return std::nullopt;
  }
  return split(exit.output.substr(at + excess_mark.size()) + "\n.", "\n")[0];
}

}  // namespace mutascape
