#pragma once

#include <functional>

#include "util/files.hpp"
#include "util/text.hpp"

namespace mutascape {

/// Writes to stdout, with escapes for what a terminal would obey. A reader that has gone ends the
/// program as SIGPIPE would.
void print(std::string_view text);

/// For a diff: with no escapes, unless it goes to a terminal.
void print_exactly(std::string_view text);

/// What `work` prints goes to a file, which appears whole or not at all; `-` leaves it at stdout.
/// An earlier file is replaced only if it is of the same kind: it has one of the `endings`, or it
/// starts as the new one does. Otherwise that is a UserError.
void print_to(const fs::path& file, const Strings& endings, const std::function<void()>& work);

}  // namespace mutascape
