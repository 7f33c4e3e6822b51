#pragma once

#include <cstdint>
#include <optional>

#include "util/json.hpp"
#include "util/process.hpp"

namespace mutascape {

/// What a program may see of the machine, besides the system's files.
struct Sight {
  /// Files, and folders with all that they hold.
  Strings readable;
  /// Files and folders of which only the name is needed.
  Strings named;
  /// Folders whose lists of names are.
  Strings listed;

  void add(const Sight& more);
};

/// What a program takes at most, with all that it starts.
struct Appetite {
  std::int64_t bytes = 0;
  /// Threads, in all its processes.
  std::int64_t tasks = 0;
};

/// What a build and its tests were seen to use.
struct Footprint {
  Sight of_tests;
  Sight of_tool;
  /// In the first writable folder, and relative to it: the files that tests have opened or asked
  /// about, and the folders that they have listed.
  Strings touched;
  Appetite peak;
  /// A test listens on a port of its own choice.
  bool has_a_fixed_port = false;

  void add(const Footprint& more);
};

struct Enclosure {
  /// Its temporary folder, which it may write to.
  fs::path temporary;
  /// Each is a folder that it may write to, and a place where that appears if it can.
  std::vector<std::pair<fs::path, fs::path>> writable;
  Sight sight;
  /// Variables that it gets besides the usual ones, unless their names suggest a secret.
  Strings variables;
  /// Its limits leave room for several times this.
  Appetite usual;
  /// Only for code that is the user's own. It may then read all files and has no limits, and its
  /// Footprint goes into this file.
  fs::path notes;
  /// For the notes: a process is a test's if it, or one above it, has this in its command line.
  std::string mark_of_tests;

  /// By its name alone.
  [[nodiscard]] bool is_writable(const fs::path& path) const;
};

/// Whether a confined program has a /tmp and a loopback of its own, as it has under bubblewrap.
/// Under Landlock it has neither. If neither works here, that is a UserError.
bool has_own_namespaces();

/// Where its temporary folder becomes /tmp, what it sees of the real /tmp needs a place in there.
/// This makes those places in `folder`.
void make_mount_points(const Enclosure& enclosure, const fs::path& folder);

/// The same command in an enclosure. `orders` is a file for its description, which must outlast it.
Command confined(Command command, const Enclosure& enclosure, const fs::path& orders);

/// Tests with a fixed port and no loopback of their own have to take turns, with all that this
/// user runs on the machine. The turn lasts as long as the result.
Fd await_turn(const Footprint& footprint);

/// Empty if the notes could not be taken.
Footprint read_footprint(const fs::path& notes);

/// If a confined program was ended for passing a limit: which one, as a sentence.
std::optional<std::string> excess_of(const Exit& exit);

void to_json(Json& json, const Footprint& footprint);
void from_json(const Json& json, Footprint& footprint);

}  // namespace mutascape
