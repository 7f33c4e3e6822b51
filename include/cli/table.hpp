#pragma once

#include "cli/options.hpp"
#include "store/sqlite.hpp"

namespace mutascape {

enum class Format { table, csv, json, json_lines };

Format read_format(const Arguments& arguments);

/// Prints rows to stdout. CSV and JSON go out as they come; a table waits for its widths.
class TablePrinter {
 public:
  TablePrinter(Strings columns, Format format);

  void add(const std::vector<Value>& row);
  void finish();

 private:
  Strings columns_;
  Format format_;
  std::size_t count_ = 0;
  std::vector<Strings> cells_;
  std::vector<bool> is_text_;
};

void print_query(Query& query, Format format);

/// Writes to stdout. A reader that has gone ends the program as SIGPIPE would.
void print(std::string_view text);

/// "12.5%", or nothing for NULL.
Value percentage(const Value& share);

}  // namespace mutascape
