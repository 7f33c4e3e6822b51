#pragma once

#include "report/document.hpp"

namespace mutascape {

/// Heat maps take time and room, and plain text has no place for them.
enum class HeatMaps { without, with };

Report analyse(const Results& results, HeatMaps heat_maps);

std::string as_text(const Report& report);
std::string as_json(const Report& report);
/// One file that refers to no other.
std::string as_html(const Report& report);

/// It can stand inside an HTML script element.
std::string heat_maps_as_json(const Report& report);

}  // namespace mutascape
