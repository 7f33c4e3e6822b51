#pragma once

#include "edit/change.hpp"
#include "edit/diff_reader.hpp"

namespace mutascape {

/// Gives the project's paths, after `a/` and `b/`, to a diff whose own start elsewhere: at a source
/// root, at a slash, or in other checkouts. A name that fits no file, or several, is a UserError.
std::vector<FileDiff> with_project_paths(std::vector<FileDiff> files, const Originals& originals);

}  // namespace mutascape
