#pragma once

#include "util/files.hpp"

/// Reports and exports that lie in a project's folder are no change to the project. The cache knows
/// them by inode, size and time, so one that the user edits counts again.
namespace mutascape {

/// For a file or folder that is complete. Anything else, or a cache that cannot be written, is
/// passed over.
void remember_output(const fs::path& path);

bool is_remembered_output(const fs::path& path);

}  // namespace mutascape
