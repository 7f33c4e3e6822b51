#pragma once

#include "util/error.hpp"
#include "util/text.hpp"

namespace mutascape {

/// A section of an operator file, before its Java is read.
struct OperatorSection {
  struct Entry {
    int line = 0;
    /// In lower case.
    std::string key;
    std::string value;
  };

  int line = 0;
  std::string name;
  std::vector<Entry> entries;
};

/// Of a config file that has any `[operator NAME]`, only those.
std::vector<OperatorSection> read_operator_sections(std::string_view bytes,
                                                    std::string_view origin);

/// Whether a section's title is `operator NAME`.
bool is_operator_title(std::string_view title);

/// A mistake in an operator file, with an example of a right one.
UserError mistake_at(std::string_view origin, int line, std::string_view cause);

}  // namespace mutascape
