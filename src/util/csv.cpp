#include "util/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "util/error.hpp"

namespace mutascape {
namespace {

struct OpenRow {
  CsvRow row;
  bool has_ended = false;
};

void add_field(void* bytes, std::size_t size, void* open) {
  const std::string_view field(static_cast<const char*>(bytes), size);
  static_cast<OpenRow*>(open)->row.fields.emplace_back(trim(field));
}

void end_row(int /*terminator*/, void* open) { static_cast<OpenRow*>(open)->has_ended = true; }

}  // namespace

std::vector<CsvRow> parse_csv(std::string_view text, char delimiter, std::string_view origin) {
  std::vector<CsvRow> rows;
  visit_csv(text, delimiter, origin, [&rows](CsvRow& row) { rows.push_back(std::move(row)); });
  return rows;
}

// libcsv gets a line at a time, so that rows know theirs and no exception has to pass through it.
void visit_csv(std::string_view text, char delimiter, std::string_view origin,
               const std::function<void(CsvRow&)>& visit) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, delimiter);
  OpenRow open{{.line = 1}};
  for (int line = 1; !text.empty(); ++line) {
    const std::size_t length = std::min(text.find_first_of("\r\n"), text.size());
    csv_parse(&parser, text.data(), length, add_field, end_row, &open);
    csv_parse(&parser, "\n", 1, add_field, end_row, &open);
    text.remove_prefix(std::min(length + (text.substr(length, 2) == "\r\n" ? 2 : 1), text.size()));
    if (open.has_ended) {
      if (!std::ranges::all_of(open.row.fields, &std::string::empty)) {
        visit(open.row);
      }
      open = {{.line = line + 1}};
    } else if (text.empty()) {
      throw usage_error("{}:{}: a quote is never closed. Add the closing one.", origin,
                        open.row.line);
    }
  }
}

std::string as_no_formula(std::string_view field) {
  const std::string_view bare = trim(field);
  double number = 0;
  if (bare.empty() || std::string_view("=+-@").find(bare[0]) == std::string_view::npos ||
      std::from_chars(bare.begin(), bare.end(), number).ptr == bare.end()) {
    return std::string(field);
  }
  return "'" + std::string(field);
}

std::string format_csv(const Strings& fields) {
  Strings written;
  for (const std::string& given : fields) {
    const std::string field = as_no_formula(given);
    const bool plain = field.find_first_of(",\"\r\n") == std::string::npos;
    written.push_back(plain ? field : '"' + replace_all(field, "\"", "\"\"") + '"');
  }
  return join(written, ",");
}

}  // namespace mutascape
