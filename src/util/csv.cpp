#include "util/csv.hpp"

#include <algorithm>

#include "util/error.hpp"

namespace mutascape {

std::vector<CsvRow> parse_csv(std::string_view text, char delimiter, std::string_view origin) {
  std::vector<CsvRow> rows;
  visit_csv(text, delimiter, origin, [&rows](CsvRow& row) { rows.push_back(std::move(row)); });
  return rows;
}

void visit_csv(std::string_view text, char delimiter, std::string_view origin,
               const std::function<void(CsvRow&)>& visit) {
  CsvRow row{.line = 1};
  std::string field;
  bool quoted = false;
  int line = 1;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const char c = i < text.size() ? text[i] : '\n';
    const char next = i + 1 < text.size() ? text[i + 1] : '\0';
    const bool line_end = c == '\n' || (c == '\r' && next != '\n');
    line += line_end ? 1 : 0;
    if (c == '"' && quoted && next == '"') {
      field += text[i++];
    } else if (c == '"' && (quoted || trim(field).empty())) {
      quoted = !quoted;
    } else if (quoted || (c != delimiter && !line_end)) {
      field += c;
    } else {
      row.fields.emplace_back(trim(field));
      field.clear();
    }
    if (line_end && !quoted) {
      if (!std::all_of(row.fields.begin(), row.fields.end(), std::mem_fn(&std::string::empty))) {
        visit(row);
      }
      row = {.line = line};
    }
  }
  if (quoted) {
    throw usage_error("{}:{}: a quote is never closed. Add the closing one.", origin, row.line);
  }
}

std::string format_csv(const Strings& fields) {
  Strings written;
  for (const std::string& field : fields) {
    const bool plain = field.find_first_of(",\"\r\n") == std::string::npos;
    written.push_back(plain ? field : '"' + replace_all(field, "\"", "\"\"") + '"');
  }
  return join(written, ",");
}

}  // namespace mutascape
