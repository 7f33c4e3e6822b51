#pragma once

#include "util/files.hpp"

namespace mutascape {

/// From now on, print() writes to this file; `-` leaves it at stdout. A database is never
/// overwritten: that is a UserError.
void send_output_to(const fs::path& file);

/// Flushes it, and keeps its file from counting as a change to a project.
void finish_output();

}  // namespace mutascape
