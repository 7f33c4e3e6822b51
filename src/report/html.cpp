// The page: its scripts, and the report as the data that they show.

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "report/json.hpp"
#include "report/report.hpp"
#include "report/wording.hpp"
#include "util/embedded.hpp"
#include "util/version.hpp"

namespace mutascape {
namespace {

constexpr std::size_t max_rows_in_html = 20'000;

constexpr std::array<std::string_view, 14> unit_names{"text",  "text", "text",   "test",   "diff",
                                                      "count", "id",   "number", "number", "share",
                                                      "share", "time", "time",   "number"};
constexpr std::array<std::string_view, 4> shape_names{"bars", "curves", "scatter", "front"};

constexpr std::string_view page = R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<nav aria-label="Contents"></nav>
<header><h1>{title}</h1></header>
<noscript><pre>{text}</pre></noscript>
<main></main>
<footer>Made by mutascape {version}. Brackets and whiskers are 95% intervals.</footer>
<dialog></dialog>
<script type="application/json" id="report">{data}</script>
<script>
{libraries}</script>
<script>
{script}</script>
</body>
</html>
)html";

std::string escaped(std::string_view text) {
  return replace_all(replace_all(std::string(text), "&", "&amp;"), "<", "&lt;");
}

/// `[as people read it, as a program does, low, high]`, less what says nothing.
OrderedJson page_cell(const Cell& cell, const Column& column) {
  const std::string shown = written(cell, column.unit);
  OrderedJson json = OrderedJson::array({shown});
  if (!column.is_text()) {
    json.push_back(json_number(cell.value));
  } else if (shown != cell.text) {
    json.push_back(cell.text);
  }
  if (column.has_interval()) {
    json.push_back(json_number(cell.low));
    json.push_back(json_number(cell.high));
  }
  return json;
}

OrderedJson page_row(const TableRow& row, const Table& table, std::size_t owner) {
  OrderedJson json{{"owner", owner}};
  if (row.median_of > 0) {
    json["subject"] = subject_of(row);
  }
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    json["cells"].push_back(page_cell(row.cells[i], table.columns[i]));
    if (row.cells[i].link) {
      json["link"] = *row.cells[i].link;
      json["link"]["column"] = i;
    }
  }
  return json;
}

OrderedJson page_table(const Table& table, const std::vector<Owner>& owners) {
  OrderedJson json{{"id", table.id},
                   {"title", table.title},
                   {"caption", table.caption},
                   {"level", table.level},
                   {"notes", table.notes},
                   {"folded", table.rows_in_text == 0},
                   {"ranked", table.rows_in_text != Table::every_row},
                   {"rows", OrderedJson::array()}};
  for (const Column& column : table.columns) {
    json["columns"].push_back({{"key", column.key},
                               {"heading", heading_of(column.key)},
                               {"unit", unit_names.at(static_cast<int>(column.unit))},
                               {"interval", column.has_interval()}});
  }
  std::vector<std::size_t> counts(owners.size());
  for (const TableRow& row : table.rows) {
    const std::size_t owner = std::ranges::find(owners, row.owner) - owners.begin();
    if (++counts[owner] <= max_rows_in_html) {
      json["rows"].push_back(page_row(row, table, owner));
    }
  }
  for (std::size_t owner = 0; owner < owners.size(); ++owner) {
    if (counts[owner] > max_rows_in_html) {
      json["notes"].push_back(
          Note{owners[owner], fmt::format("the JSON report has {} more.",
                                          counted(counts[owner] - max_rows_in_html, "row"))});
    }
  }
  return json;
}

OrderedJson page_plot(const Plot& plot) {
  return {{"shape", shape_names.at(static_cast<int>(plot.shape))},
          {"title", plot.title},
          {"table", plot.table->id},
          {"x", plot.x},
          {"y", plot.y},
          {"series", plot.series},
          {"fit", plot.fit},
          {"where", plot.where},
          {"pooled", plot.pooled}};
}

OrderedJson page_data(const Report& report) {
  const std::vector<Owner> owners = report.owners();
  OrderedJson data{{"findings", report.findings},
                   {"terms", OrderedJson::array()},
                   {"owners", OrderedJson::array()},
                   {"heatMaps", report.heat_maps},
                   {"killers", report.killers}};
  for (const Term& term : report.terms) {
    data["terms"].push_back({{"name", term.name}, {"meaning", term.meaning}});
  }
  for (const Owner& owner : owners) {
    const auto levels =
        std::ranges::find(report.levels, owner, &std::pair<Owner, std::string>::first);
    data["owners"].push_back(
        {{"subject", owner.subject},
         {"design", owner.design},
         {"isSummary", owner.subject == median_subject || owner.subject == all_subjects},
         {"levels", levels == report.levels.end() ? "" : levels->second}});
  }
  for (const Chapter& chapter : report.chapters) {
    OrderedJson& json = data["chapters"].emplace_back(OrderedJson{{"id", chapter.id},
                                                                  {"title", chapter.title},
                                                                  {"notes", chapter.notes},
                                                                  {"tables", OrderedJson::array()},
                                                                  {"plots", OrderedJson::array()}});
    for (const Table& table : chapter.tables) {
      json["tables"].push_back(page_table(table, owners));
    }
    for (const Plot& plot : chapter.plots) {
      json["plots"].push_back(page_plot(plot));
    }
  }
  return data;
}

}  // namespace

std::string as_html(const Report& report, std::string_view title) {
  return fmt::format(fmt::runtime(page), fmt::arg("title", escaped(title)),
                     fmt::arg("style", page_style()), fmt::arg("text", escaped(as_text(report))),
                     fmt::arg("version", version()),
                     fmt::arg("data", replace_all(dumped(page_data(report)), "<", "\\u003c")),
                     fmt::arg("libraries", page_libraries()), fmt::arg("script", page_script()));
}

}  // namespace mutascape
