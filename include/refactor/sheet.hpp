#pragma once

#include <map>

#include "util/files.hpp"
#include "util/text.hpp"

namespace mutascape {

struct SheetRow {
  /// `FILE:LINE`
  std::string place;
  /// By their headings, as `plain_word` gives those.
  std::map<std::string, std::string> cells;

  [[nodiscard]] std::string cell(const std::string& heading) const {
    return cells.contains(heading) ? cells.at(heading) : "";
  }
};

/// In lower case, with a hyphen for each run of spaces or underscores.
std::string plain_word(std::string_view text);

/// A CSV file as people save it. Its header is the first row with all the `needed` headings.
std::vector<SheetRow> read_sheet(const fs::path& file, const Strings& needed);

}  // namespace mutascape
