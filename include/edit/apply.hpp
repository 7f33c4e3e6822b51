#pragma once

#include <bitset>

#include "edit/patch.hpp"

namespace mutascape {

struct Applied {
  /// What takes the place of the method's region.
  std::string region;
  /// Which edits took effect. The others were refused, or voided by an earlier edit.
  std::bitset<Patch::max_edits> applied;
};

/// Splices bytes by the rules of docs/edits.md; nothing is reformatted.
Applied apply_patch(const JavaFile& file, const Method& method, const Patch& patch);

/// The whole file with another text in the method's region.
std::string edited_file(const JavaFile& file, const Method& method, std::string_view region);

}  // namespace mutascape
