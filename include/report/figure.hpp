#pragma once

#include "report/document.hpp"

namespace mutascape {

struct Figure {
  /// Whose data it shows.
  std::string label;
  /// It stands alone, in colours for white paper.
  std::string svg;
  std::string csv;
};

/// Medians come first. None if the plot's rows have no values.
std::vector<Figure> draw(const Plot& plot);

/// For the text and attributes of HTML and SVG.
std::string escaped(std::string_view text);

}  // namespace mutascape
