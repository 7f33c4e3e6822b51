#include <fmt/core.h>

#include "report/figure.hpp"
#include "report/page.hpp"
#include "report/report.hpp"
#include "util/embedded.hpp"
#include "util/version.hpp"

namespace mutascape {
namespace {

constexpr std::size_t max_rows_in_html = 1000;

constexpr std::string_view page = R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Edit landscape of {subjects}</title>
<style>
{style}</style>
</head>
<body>
<header><h1>Edit landscape of {subjects}</h1>
<nav>{links}<a href="#heat">Heat maps</a></nav></header>
<main>
{chapters}<section id="heat"><h2>Heat maps</h2>
<p>For each line, the share that pass of the distinct single edits whose target starts there. Choose a line to see the diffs of those that pass.</p>
<div id="heat-view"><noscript>The heat maps need JavaScript.</noscript></div>
</section>
</main>
<footer>Made by mutascape {version}. Brackets and whiskers are 95% intervals.</footer>
<script type="application/json" id="heat-maps">{heat_maps}</script>
<script>
{script}</script>
</body>
</html>
)html";

std::string html_of(const Plot& plot) {
  const std::vector<Figure> figures = draw(plot);
  std::string options;
  std::string views;
  for (const Figure& figure : figures) {
    options += fmt::format("<option>{}</option>", escaped(figure.label));
    views += fmt::format(R"(<div class="view" data-csv="{}"{}>{}</div>)", escaped(figure.csv),
                         views.empty() ? "" : " hidden", figure.svg);
  }
  if (figures.empty()) {
    return "";
  }
  return fmt::format(
      R"(<figure>{}<figcaption><select aria-label="Data shown"{}>{}</select>)"
      R"(<button data-save="svg">SVG</button><button data-save="csv">CSV</button></figcaption></figure>)"
      "\n",
      views, figures.size() > 1 ? "" : " disabled", options);
}

std::string html_of(const Table& table, const Report& report) {
  const Grid grid = grid_of(table, report, max_rows_in_html);
  std::string rows;
  for (const Strings& row : grid.rows) {
    const bool heads = rows.empty();
    rows += row[0] == median_subject || row[0] == all_subjects ? R"(<tr class="summary">)" : "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      std::string cell = escaped(row[i]);
      if (!heads && grid.columns[i].unit == Unit::diff && !cell.empty()) {
        cell = fmt::format(
            R"(<details><summary>diff</summary><pre class="diff">{}</pre></details>)", cell);
      } else if (const std::size_t at = cell.find('(');
                 grid.columns[i].has_interval() && at < cell.size()) {
        cell.insert(at, "<small>").append("</small>");
      }
      rows += fmt::format("<{0}{1}>{2}</{0}>", heads ? "th" : "td",
                          grid.columns[i].is_text() ? "" : R"( class="n")", cell);
    }
    rows += "</tr>\n";
  }
  return fmt::format(R"(<details class="table" id="table-{}"{}><summary>{}</summary><p>{}{}</p>)"
                     R"(<div class="scroll"><table>{}</table></div></details>)"
                     "\n",
                     table.id, table.rows_in_text == 0 ? "" : " open", escaped(table.title),
                     escaped(table.caption),
                     grid.left_out == 0 ? ""
                                        : fmt::format(" The JSON report has {} more.",
                                                      counted(grid.left_out, "row")),
                     rows);
}

std::string html_of(const Chapter& chapter, const Report& report) {
  std::string body;
  for (const std::string& note : chapter.notes) {
    body += fmt::format("<p class=\"note\">{}</p>\n", escaped(note));
  }
  std::string figures;
  for (const Plot& plot : chapter.plots) {
    figures += html_of(plot);
  }
  body += figures.empty() ? "" : R"(<div class="figures">)" + figures + "</div>\n";
  for (const Table& table : chapter.tables) {
    body += table.rows.empty() ? "" : html_of(table, report);
  }
  return fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", chapter.id, chapter.title,
                     body.empty() ? "<p>These runs have no data for it.</p>" : body);
}

}  // namespace

std::string as_page(const Report& report, std::string_view title) {
  std::string html = as_html(report);
  html = replace_all(html, R"(<a href="#heat">Heat maps</a>)", "");
  html = replace_all(html, R"(<section id="heat">)", R"(<section id="heat" hidden>)");
  for (const std::string tag : {"title>", "h1>"}) {
    const std::size_t begin = html.find("<" + tag) + 1 + tag.size();
    html.replace(begin, html.find("</" + tag) - begin, escaped(title));
  }
  return html;
}

std::string as_html(const Report& report) {
  Strings subjects;
  for (const TableRow& row : report.chapters.front().tables.front().rows) {
    if (row.owner.subject != median_subject && !contains(subjects, row.owner.subject)) {
      subjects.push_back(row.owner.subject);
    }
  }
  std::string links;
  std::string chapters;
  for (const Chapter& chapter : report.chapters) {
    links += fmt::format(R"(<a href="#{}">{}</a>)", chapter.id, chapter.title);
    chapters += html_of(chapter, report);
  }
  return fmt::format(fmt::runtime(page),
                     fmt::arg("subjects", subjects.size() > 3 ? counted(subjects.size(), "subject")
                                                              : escaped(join(subjects, ", "))),
                     fmt::arg("style", page_style()), fmt::arg("links", links),
                     fmt::arg("chapters", chapters), fmt::arg("version", version()),
                     fmt::arg("heat_maps", heat_maps_as_json(report)),
                     fmt::arg("script", page_script()));
}

}  // namespace mutascape
