#include "cli/table.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "util/csv.hpp"
#include "util/encoding.hpp"
#include "util/json.hpp"

namespace mutascape {
namespace {

/// On one line.
std::string cell_of(const Value& value) {
  const auto* real = std::get_if<double>(&value);
  std::string text = real == nullptr
                         ? text_of(value)
                         : fmt::format("{:.{}f}", *real, std::abs(*real) < 1000 ? 4 : 1);
  std::ranges::replace_if(
      text, [](char c) { return c == '\t' || c == '\n' || c == '\r'; }, ' ');
  return printable(text);
}

}  // namespace

std::string text_of(const Value& value) {
  return std::visit(
      [](const auto& held) -> std::string {
        if constexpr (std::is_same_v<decltype(held), const std::monostate&>) {
          return "";
        } else {
          return fmt::format("{}", held);
        }
      },
      value);
}

std::string json_of(const Value& value) {
  return std::visit(
      [](const auto& held) -> std::string {
        if constexpr (std::is_same_v<decltype(held), const std::monostate&>) {
          return "null";
        } else {
          return Json(held).dump(-1, ' ', false, Json::error_handler_t::replace);
        }
      },
      value);
}

Format read_format(const Arguments& arguments) {
  const std::string name = arguments.choice("format", {"table", "csv", "json"});
  if (name == "table") {
    return Format::table;
  }
  return name == "csv" ? Format::csv : Format::json;
}

TablePrinter::TablePrinter(Strings columns, Format format)
    : columns_(std::move(columns)), format_(format), cells_{columns_}, is_text_(columns_.size()) {
  if (format == Format::csv) {
    print(format_csv(columns_) + "\n");
  }
}

void TablePrinter::add(const std::vector<Value>& row) {
  Strings cells;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const auto* text = std::get_if<std::string>(&row[i]);
    is_text_[i] = is_text_[i] || (text != nullptr &&
                                  text->find_first_not_of("0123456789.,%") != std::string::npos);
    if (format_ == Format::json || format_ == Format::json_lines) {
      cells.push_back(json_of(columns_[i]) + ":" + json_of(row[i]));
    } else {
      cells.push_back(format_ == Format::csv ? text_of(row[i]) : cell_of(row[i]));
    }
  }
  if (format_ == Format::table) {
    cells_.push_back(std::move(cells));
  } else if (format_ == Format::csv) {
    print(format_csv(cells) + "\n");
  } else if (format_ == Format::json_lines) {
    print("{" + join(cells, ",") + "}\n");
  } else {
    print((count_++ == 0 ? "[\n{" : ",\n{") + join(cells, ",") + "}");
  }
}

void TablePrinter::finish() {
  if (format_ == Format::json) {
    print(count_ == 0 ? "[]\n" : "\n]\n");
  }
  if (format_ != Format::table) {
    return;
  }
  std::vector<std::size_t> widths(columns_.size());
  for (const Strings& row : cells_) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], count_code_points(row[i]));
    }
  }
  for (Strings& row : cells_) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i].insert(is_text_[i] ? row[i].size() : 0, widths[i] - count_code_points(row[i]), ' ');
    }
    const std::string line = join(row, "  ");
    print(line.substr(0, line.find_last_not_of(' ') + 1) + "\n");
  }
}

void print_query(Query query, Format format) {
  TablePrinter printer(query.columns(), format);
  while (query.next()) {
    printer.add(query.values());
  }
  printer.finish();
}

Value percentage(double share) {
  return std::isnan(share) ? Value() : fmt::format("{:.1f}%", 100 * share);
}

}  // namespace mutascape
