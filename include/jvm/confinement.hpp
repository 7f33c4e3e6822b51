#pragma once

#include "util/files.hpp"
#include "util/text.hpp"

namespace mutascape {

/// Whether bubblewrap works here. If not, it says so, once.
bool can_confine();

/// A confined process has its own temporary folder at /tmp too, where the JDK's attach mechanism
/// and many tests insist on writing. This gives a new folder with an empty stand-in for each entry
/// of the real /tmp that one of the texts mentions, for the real one to be mounted on.
fs::path mount_points_in_tmp(Strings mentions);

struct Enclosure {
  /// Becomes /tmp. It must have what `mount_points` has.
  fs::path temporary;
  fs::path mount_points;
  /// Each is a folder that may be written to, and the place where it appears.
  std::vector<std::pair<fs::path, fs::path>> writable;
  fs::path working_folder;
};

/// The words to put before a command, so that it has a read-only view of the rest of the machine,
/// no other process, and no network but its own loopback.
Strings confining_prefix(const Enclosure& enclosure);

}  // namespace mutascape
