#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "util/text.hpp"

namespace mutascape {

struct CsvRow {
  int line = 0;
  Strings fields;
};

/// Splits text into rows of trimmed fields, by RFC 4180 with any line ends. Blank rows are dropped.
/// A quote that is never closed is a UserError, which names `origin`.
std::vector<CsvRow> parse_csv(std::string_view text, char delimiter, std::string_view origin);

/// The same, a row at a time.
void visit_csv(std::string_view text, char delimiter, std::string_view origin,
               const std::function<void(CsvRow&)>& visit);

/// With a `'` before it if a spreadsheet would take it for a formula.
std::string as_no_formula(std::string_view field);

/// One row without its line end, quoted where needed and with no formula.
std::string format_csv(const Strings& fields);

}  // namespace mutascape
