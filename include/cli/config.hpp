#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mutascape {

/// Options by their proper names, with their values. A flag's is empty.
using Assignments = std::vector<std::pair<std::string, std::string>>;

/// The lines under a `[title]`, or before the first one.
struct Section {
  std::string title;
  int line = 0;
  Assignments options;
  /// Flags that are set to `no`.
  std::vector<std::string> turned_off;
};

/// The first has no title. A line that sets no known option is a UserError that names `origin`.
/// `[operator NAME]` sections are left out, and make that file an `operator-file` of the first.
std::vector<Section> parse_sections(std::string_view bytes, std::string_view origin);

/// The options that a config file sets, whatever their section.
Assignments parse_config(std::string_view bytes, std::string_view origin);

/// The reverse of parse_config.
std::string format_config(const Assignments& options);

}  // namespace mutascape
