#pragma once

#include "edit/diff_reader.hpp"

namespace mutascape {

/// Applies one file's hunks as `patch` would. One that does not match is a UserError, which names
/// the path.
std::string apply_hunks(const std::vector<Hunk>& hunks, std::string_view text,
                        const std::string& path);

}  // namespace mutascape
