#pragma once

#include "report/document.hpp"

namespace mutascape {

/// Like as_html, for a report on anything but edits: it has a title of its own and no heat maps.
std::string as_page(const Report& report, std::string_view title);

}  // namespace mutascape
