#pragma once

#include "store/database.hpp"

namespace mutascape {

/// A patch as it is handed to us.
struct Submitted {
  static constexpr std::size_t max_bytes = 16 << 20;

  std::string label;
  /// The caller's id as JSON, if it gave one.
  std::string id;
  /// A diff, our patch text, or the new text of `method`.
  std::string text;
  std::string method;
  /// Tells methods of one signature apart.
  std::string file;
  /// Why it cannot be read.
  std::string problem;
  /// `text` is a diff from a file, and so in the encoding of the sources. Otherwise it is UTF-8.
  bool has_projects_bytes = false;
  /// What its maker calls the operator that made it.
  std::string op;
  Strings unknown_keys;
};

/// From a file or from all files under a folder, in the order of their names. Each file holds one
/// diff, or lines of patch text, or JSON lines. If there is no patch at all, that is a UserError.
std::vector<Submitted> read_submitted(const fs::path& path);

/// One line of patch text or JSON. `label` is for one that has no id.
Submitted parse_submitted(std::string_view line, const std::string& label);

/// The patches of a run of `mutascape run`, as it was given them.
std::vector<Submitted> stored_submissions(const Database& database, std::int64_t run);

}  // namespace mutascape
