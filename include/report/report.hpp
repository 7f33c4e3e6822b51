#pragma once

#include "report/document.hpp"

namespace mutascape {

/// Heat maps and the diffs that tests kill take time and room, and plain text has no place for
/// them.
enum class Diffs { without, with };

Report analyse(const Results& results, Diffs diffs);

std::string as_text(const Report& report);
std::string as_json(const Report& report);

/// One file that refers to no other.
std::string as_html(const Report& report, std::string_view title);

/// "Edit landscape of gson"
std::string title_of(const Results& results);

}  // namespace mutascape
