// A report as text.

#include <algorithm>

#include <fmt/core.h>

#include "report/report.hpp"
#include "report/wording.hpp"
#include "util/encoding.hpp"

namespace mutascape {
namespace {

constexpr std::size_t text_width = 100;

/// A test's name must not move the cursor.
std::string printable(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, ' ');
  return text;
}

std::string wrapped(std::string_view paragraph, std::string_view indent = "") {
  std::string text;
  std::size_t column = 0;
  for (const std::string& word : split(printable(std::string(paragraph)), " ")) {
    const bool fits = column + word.size() < text_width;
    text += column == 0 ? "" : fits ? " " : "\n" + std::string(indent);
    column = (fits ? column : indent.size()) + count_code_points(word) + 1;
    text += word;
  }
  return text.empty() ? "" : text + "\n";
}

/// Whether the tables have to say whose each row is.
struct OwnerColumns {
  bool subject = false;
  bool design = false;
};

OwnerColumns owner_columns_of(const Report& report) {
  const std::vector<Owner> owners = report.owners();
  OwnerColumns varies;
  for (const Owner& owner : owners) {
    varies.subject = varies.subject || owner.subject != owners[0].subject;
    varies.design = varies.design || owner.design != owners[0].design;
  }
  return varies;
}

/// A table's first rows, after its headings.
struct Grid {
  std::vector<Column> columns;
  std::vector<Strings> rows;
  std::size_t left_out = 0;
};

Grid grid_of(const Table& table, OwnerColumns shown) {
  Grid grid;
  append(grid.columns, std::vector<Column>(shown.subject, {"subject"}));
  append(grid.columns, std::vector<Column>(shown.design, {"design"}));
  append(grid.columns, table.columns);
  grid.rows.emplace_back();
  for (const Column& column : grid.columns) {
    grid.rows[0].push_back(heading_of(column.key));
  }
  std::map<std::string, std::size_t> counts;
  for (const TableRow& row : table.rows) {
    if (counts[row.owner.subject + "\n" + row.owner.design]++ >= table.rows_in_text) {
      ++grid.left_out;
      continue;
    }
    Strings& cells = grid.rows.emplace_back(shown.subject, subject_of(row));
    append(cells, Strings(shown.design, row.owner.design));
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      cells.push_back(written(row.cells[i], table.columns[i].unit));
    }
  }
  return grid;
}

std::string text_of(const std::vector<Note>& notes) {
  std::string text;
  for (const Note& note : notes) {
    text += "\n" + wrapped("Note: " + note.in_full());
  }
  return text;
}

std::string text_of(const Table& table, OwnerColumns shown) {
  const Grid grid = grid_of(table, shown);
  Strings lines(grid.rows.size());
  for (std::size_t column = 0; column < grid.columns.size(); ++column) {
    std::size_t width = 0;
    for (const Strings& row : grid.rows) {
      width = std::max(width, count_code_points(row[column]));
    }
    for (std::size_t i = 0; grid.columns[column].unit != Unit::diff && i < lines.size(); ++i) {
      const std::string cell = printable(grid.rows[i][column]);
      const std::string padding(width - count_code_points(cell), ' ');
      lines[i] += "  " + (grid.columns[column].is_text() ? cell + padding : padding + cell);
    }
  }
  std::string text = fmt::format("\n## {}\n{}\n", table.title, wrapped(table.caption));
  for (const std::string& line : lines) {
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  if (grid.left_out > 0) {
    text += fmt::format("  and {} more, in JSON and HTML\n", grouped(grid.left_out));
  }
  return text + text_of(table.notes);
}

std::string opening_of(const Report& report) {
  std::string text;
  std::optional<Owner> owner;
  for (const Note& finding : report.findings) {
    if (finding.owner && std::exchange(owner, finding.owner) != finding.owner) {
      text +=
          "\n" + wrapped(fmt::format("## {}, {}", finding.owner->subject, finding.owner->design));
    }
    text += wrapped("- " + finding.text, "  ");
  }
  text += report.terms.empty() ? "" : "\n## Terms\n";
  for (const Term& term : report.terms) {
    text += wrapped(fmt::format("- {}. {}", term.name, term.meaning), "  ");
  }
  return text.empty() ? "" : "# Findings\n" + text;
}

}  // namespace

std::string as_text(const Report& report) {
  const OwnerColumns varies = owner_columns_of(report);
  std::string text = opening_of(report);
  for (const Chapter& chapter : report.chapters) {
    std::string body;
    for (const Table& table : chapter.tables) {
      if (!table.rows.empty() && table.rows_in_text > 0) {
        const bool is_first = &table == &report.chapters.front().tables.front();
        body += text_of(table, is_first ? OwnerColumns{true, true} : varies);
      }
    }
    body += text_of(chapter.notes);
    text += fmt::format("{}# {}\n{}", text.empty() ? "" : "\n\n", chapter.title,
                        body.empty() ? "\nThese runs have no data for it.\n" : body);
  }
  return text;
}

}  // namespace mutascape
