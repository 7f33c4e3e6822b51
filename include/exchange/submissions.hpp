#pragma once

#include "engine/change.hpp"
#include "study/patch_runner.hpp"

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
};

/// From a file or from all files under a folder, in the order of their names. Each file holds one
/// diff, or lines of patch text, or JSON lines. If there is no patch at all, that is a UserError.
std::vector<Submitted> read_submitted(const fs::path& path);

/// One line of patch text or JSON. `label` is for one that has no id.
Submitted parse_submitted(std::string_view line, const std::string& label);

/// The patches of a run of `mutascape run`, as it was given them.
std::vector<Submitted> stored_submissions(const Database& database, std::int64_t run);

/// Applies a patch to the experiment's project.
Proposal propose(const Submitted& patch, std::int64_t sample, const Experiment& experiment,
                 const ChangeSorter& sorter);

}  // namespace mutascape
