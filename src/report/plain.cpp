// A report as text and as JSON.

#include <algorithm>

#include <fmt/core.h>

#include "report/report.hpp"
#include "util/encoding.hpp"
#include "util/version.hpp"

namespace mutascape {
namespace {

constexpr std::size_t text_width = 100;

/// A test's name must not move the cursor.
std::string printable(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, ' ');
  return text;
}

std::string wrapped(std::string_view paragraph) {
  std::string text;
  std::size_t column = 0;
  for (const std::string& word : split(printable(std::string(paragraph)), " ")) {
    const bool fits = column + word.size() < text_width;
    text += column == 0 ? "" : fits ? " " : "\n";
    column = (fits ? column : 0) + count_code_points(word) + 1;
    text += word;
  }
  return text.empty() ? "" : text + "\n";
}

std::string text_of(const Table& table, const Report& report) {
  const Grid grid = grid_of(table, report, table.rows_in_text);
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
  return grid.left_out == 0
             ? text
             : fmt::format("{}  and {} more, in JSON and HTML\n", text, grouped(grid.left_out));
}

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : valid_utf8(text)) {
    if (c == '"' || c == '\\' || c == '\n') {
      json += {'\\', c == '\n' ? 'n' : c};
    } else if (c == '<' || static_cast<unsigned char>(c) < ' ') {
      json += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      json += c;
    }
  }
  return json + '"';
}

std::string json_of(const Owner& owner) {
  return fmt::format(R"("subject":{},"design":{})", json_string(owner.subject),
                     json_string(owner.design));
}

std::string json_of(const Table& table) {
  Strings rows;
  for (const TableRow& row : table.rows) {
    std::string json = "\n{" + json_of(row.owner);
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const Column& column = table.columns[i];
      const Strings names = field_names(column);
      const Strings fields = fields_of(row.cells[i], column);
      for (std::size_t k = 0; k < names.size(); ++k) {
        const std::string value = column.is_text() ? json_string(fields[k]) : fields[k];
        json += fmt::format(R"(,"{}":{})", names[k], fields[k].empty() ? "null" : value);
      }
    }
    rows.push_back(json + "}");
  }
  return fmt::format(R"("{}":[{}])", table.id, join(rows, ","));
}

std::string json_of(const HeatLine& line) {
  Strings survivors;
  for (const Survivor& one : line.survivors) {
    survivors.push_back(fmt::format(R"({{"variant":{},"edits":{},"because":{},"diff":{}}})",
                                    one.variant, json_string(one.edits), json_string(one.standing),
                                    json_string(one.diff)));
  }
  const auto listed = [has_expressions = line.tried[2] > 0](const auto& counts) {
    return has_expressions ? fmt::format("[{},{},{}]", counts[0], counts[1], counts[2])
                           : fmt::format("[{},{}]", counts[0], counts[1]);
  };
  return fmt::format(R"({{"text":{},"tried":{},"passed":{},"survivors":[{}]}})",
                     json_string(line.text), listed(line.tried), listed(line.passed),
                     join(survivors, ","));
}

}  // namespace

std::string as_text(const Report& report) {
  std::string text;
  for (const Chapter& chapter : report.chapters) {
    std::string body;
    for (const Table& table : chapter.tables) {
      body += table.rows.empty() || table.rows_in_text == 0 ? "" : text_of(table, report);
    }
    for (const std::string& note : chapter.notes) {
      body += "\n" + wrapped("Note: " + note);
    }
    text += fmt::format("{}# {}\n{}", text.empty() ? "" : "\n\n", chapter.title,
                        body.empty() ? "\nThese runs have no data for it.\n" : body);
  }
  return text;
}

std::string as_json(const Report& report) {
  Strings parts{R"("tool_version":)" + json_string(version())};
  Strings captions;
  Strings notes;
  for (const Chapter& chapter : report.chapters) {
    for (const Table& table : chapter.tables) {
      parts.push_back(json_of(table));
      captions.push_back(
          fmt::format("\n\"{}\":{}", table.id,
                      json_string(trim(fmt::format("{}. {}", table.title, table.caption)))));
    }
    for (const std::string& note : chapter.notes) {
      notes.push_back("\n" + json_string(note));
    }
  }
  return fmt::format("{{{},\n\"captions\":{{{}}},\n\"notes\":[{}],\n\"heat_maps\":{}}}\n",
                     join(parts, ",\n"), join(captions, ","), join(notes, ","),
                     heat_maps_as_json(report));
}

std::string heat_maps_as_json(const Report& report) {
  Strings maps;
  for (const HeatMap& map : report.heat_maps) {
    Strings lines;
    for (const HeatLine& line : map.lines) {
      lines.push_back(json_of(line));
    }
    maps.push_back(fmt::format(
        "\n{{{},\"method\":{},\"file\":{},\"first_line\":{},\"lines\":[{}]}}", json_of(map.owner),
        json_string(map.method), json_string(map.file), map.first_line, join(lines, ",")));
  }
  return "[" + join(maps, ",") + "]";
}

}  // namespace mutascape
