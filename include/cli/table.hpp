#pragma once

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "store/sqlite.hpp"

namespace mutascape {

enum class Format { table, csv, json, json_lines };

/// NULL is an empty text.
std::string text_of(const Value& value);
std::string json_of(const Value& value);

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

void print_query(Query query, Format format);

/// "12.5%", or nothing for NaN.
Value percentage(double share);

}  // namespace mutascape
