#include "report/document.hpp"

#include <cmath>
#include <stdexcept>

#include <fmt/core.h>

namespace mutascape {
namespace {

std::string written_time(double ns) {
  for (const auto& [size, unit] :
       {std::pair{3600e9, "h"}, {60e9, "min"}, {1e9, "s"}, {1e6, "ms"}}) {
    if (ns >= size) {
      return fmt::format("{:.1f} {}", ns / size, unit);
    }
  }
  return fmt::format("{:.1f} µs", ns / 1e3);
}

std::string written_number(double value, Unit unit) {
  switch (unit) {
    case Unit::share:
    case Unit::rate:
      if (value > 0 && value < 0.00005) {
        return "<0.01";
      }
      return fmt::format("{:.{}f}", 100 * value, value != 0 && std::abs(value) < 0.00995 ? 2 : 1);
    case Unit::time:
    case Unit::cost:
      return written_time(value);
    case Unit::p:
      return value < 0.0001 ? "<0.0001" : fmt::format("{:.4f}", value);
    case Unit::id:
      return fmt::format("{:.0f}", value);
    default:
      if (std::abs(value) >= 1e15) {
        return fmt::format("{:.2e}", value);
      }
      if (unit == Unit::count && value == std::round(value)) {
        return grouped(std::llround(value));
      }
      return fmt::format("{:.{}f}", value, unit == Unit::count ? 1 : unit == Unit::number ? 2 : 3);
  }
}

}  // namespace

Cell::Cell(std::string_view words) : text(words) {}

Owner::Owner(std::string_view of_subject, std::string_view of_design)
    : subject(of_subject), design(of_design) {}

void Table::add(const Owner& owner, std::initializer_list<Cell> cells) {
  if (cells.size() != columns.size()) {
    throw std::logic_error(fmt::format("a row does not fit the table {}", id));
  }
  rows.push_back({owner, cells});
}

std::size_t Table::column(std::string_view key) const {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].key == key) {
      return i;
    }
  }
  throw std::logic_error(fmt::format("the table {} has no column {}", id, key));
}

std::vector<std::vector<const TableRow*>> Table::across_subjects(std::size_t keys) const {
  std::vector<std::vector<const TableRow*>> groups;
  std::map<std::string, std::size_t> positions;
  for (const TableRow& row : rows) {
    std::string key = row.owner.design;
    for (std::size_t i = 0; i < keys; ++i) {
      key += "\n" + written(row.cells[i], columns[i].unit);
    }
    const std::size_t position = positions.emplace(key, groups.size()).first->second;
    groups.resize(positions.size());
    if (row.owner.subject != median_subject && row.owner.subject != all_subjects) {
      groups[position].push_back(&row);
    }
  }
  std::erase_if(groups, [](const auto& group) { return group.size() < 2; });
  return groups;
}

void Table::add_medians(std::size_t keys) {
  std::vector<TableRow> medians;
  for (const auto& group : across_subjects(keys)) {
    TableRow row{{median_subject, group[0]->owner.design}, group[0]->cells};
    for (std::size_t i = keys; i < columns.size(); ++i) {
      Numbers values;
      for (const TableRow* one : group) {
        if (!std::isnan(one->cells[i].value) && columns[i].unit != Unit::p) {
          values.push_back(one->cells[i].value);
        }
      }
      row.cells[i] = median(values);
    }
    medians.push_back(std::move(row));
  }
  append(rows, medians);
}

Table& Chapter::table(std::string_view name, std::string_view heading, std::string_view caption,
                      std::initializer_list<Column> columns, std::size_t rows_in_text) {
  return tables.emplace_back(Table{name, heading, caption, columns, rows_in_text});
}

void Chapter::plot(const Plot& plot) { plots.push_back(plot); }

void Chapter::note(const Owner& owner, std::string_view text) {
  notes.push_back(fmt::format("{}, {}: {}", owner.subject, owner.design, text));
}

Chapter& Report::chapter(std::string_view id, std::string_view title) {
  return chapters.emplace_back(Chapter{id, title});
}

std::string heading_of(std::string_view key) {
  Strings words = split(key, "_");
  std::erase(words, "ns");
  for (std::string& word : words) {
    for (const char* name : {"SMR", "NVR", "NCSS", "NPATH", "A", "B", "Holm"}) {
      word = word == lower(name) ? name : word;
    }
  }
  return replace_all(replace_all(join(words, " "), "def use", "def-use"), "fan out", "fan-out");
}

std::string written(const Cell& cell, Unit unit) {
  if (std::isnan(cell.value)) {
    return cell.text;
  }
  std::string text =
      written_number(cell.value, unit) + (unit == Unit::share || unit == Unit::rate ? "%" : "");
  if (Column{"", unit}.has_interval() && !std::isnan(cell.low)) {
    text +=
        fmt::format(" ({} to {})", written_number(cell.low, unit), written_number(cell.high, unit));
  }
  return text;
}

Strings field_names(const Column& column) {
  const std::string key(column.key);
  return column.has_interval() ? Strings{key, key + "_low", key + "_high"} : Strings{key};
}

Strings fields_of(const Cell& cell, const Column& column) {
  const auto digits = [](double it) { return std::isfinite(it) ? fmt::format("{}", it) : ""; };
  if (column.has_interval()) {
    return {digits(cell.value), digits(cell.low), digits(cell.high)};
  }
  return {column.is_text() ? cell.text : digits(cell.value)};
}

Grid grid_of(const Table& table, const Report& report, std::size_t rows_for_each_owner) {
  const Table& first = report.chapters.front().tables.front();
  bool subjects = &table == &first;
  bool designs = subjects;
  for (const TableRow& row : first.rows) {
    subjects = subjects || row.owner.subject != first.rows[0].owner.subject;
    designs = designs || row.owner.design != first.rows[0].owner.design;
  }
  Grid grid;
  append(grid.columns, std::vector<Column>(subjects, {"subject"}));
  append(grid.columns, std::vector<Column>(designs, {"design"}));
  append(grid.columns, table.columns);
  grid.rows.emplace_back();
  for (const Column& column : grid.columns) {
    grid.rows[0].push_back(heading_of(column.key));
  }
  std::map<std::string, std::size_t> shown;
  for (const TableRow& row : table.rows) {
    if (shown[row.owner.subject + "\n" + row.owner.design]++ >= rows_for_each_owner) {
      ++grid.left_out;
      continue;
    }
    Strings& cells = grid.rows.emplace_back(subjects, row.owner.subject);
    append(cells, Strings(designs, row.owner.design));
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      cells.push_back(written(row.cells[i], table.columns[i].unit));
    }
  }
  return grid;
}

}  // namespace mutascape
