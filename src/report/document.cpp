#include "report/document.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/core.h>

#include "report/wording.hpp"

namespace mutascape {

Cell::Cell(std::string_view words) : text(words) {}

Cell Cell::leading_to(const StudiedMethod& method, int line) const {
  Cell cell = *this;
  cell.link = std::make_shared<const SourceLink>(SourceLink{method.file, method.signature, line});
  return cell;
}

Owner::Owner(std::string_view of_subject, std::string_view of_design)
    : subject(of_subject), design(of_design) {}

std::string Note::in_full() const {
  return owner ? fmt::format("{}, {}: {}", owner->subject, owner->design, text) : text;
}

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
    TableRow row{
        {median_subject, group[0]->owner.design}, group[0]->cells, static_cast<int>(group.size())};
    for (std::size_t i = keys; i < columns.size(); ++i) {
      Numbers values;
      for (const TableRow* one : group) {
        if (!std::isnan(one->cells[i].value) && columns[i].unit != Unit::p) {
          values.push_back(one->cells[i].value);
        }
      }
      row.cells[i] = values.size() > 1 ? Cell(median(values)) : Cell();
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

void Chapter::note(const Owner& owner, std::string text) {
  notes.push_back({owner, std::move(text)});
}

void Chapter::note(std::string text) { notes.push_back({std::nullopt, std::move(text)}); }

Chapter& Report::chapter(std::string_view id, std::string_view title) {
  return chapters.emplace_back(Chapter{id, title});
}

const Table* Report::table(std::string_view id) const {
  for (const Chapter& chapter : chapters) {
    if (const auto found = std::ranges::find(chapter.tables, id, &Table::id);
        found != chapter.tables.end()) {
      return &*found;
    }
  }
  return nullptr;
}

std::vector<Owner> Report::owners() const {
  std::vector<Owner> all;
  for (const Chapter& chapter : chapters) {
    for (const Table& table : chapter.tables) {
      for (const TableRow& row : table.rows) {
        if (!contains(all, row.owner)) {
          all.push_back(row.owner);
        }
      }
    }
  }
  return all;
}

}  // namespace mutascape
