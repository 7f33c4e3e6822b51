// Where in each method's source the passing edits lie.

#include <algorithm>

#include "report/chapters.hpp"
#include "store/sites.hpp"

namespace mutascape {
namespace {

/// Keeps the page small enough to open and to mail.
constexpr std::size_t max_diffs = 20'000;

/// The passing variants of one line of a heat map.
struct Pending {
  const Dataset* dataset = nullptr;
  std::size_t map = 0;
  std::size_t line = 0;
  /// Those that a test exercised come first.
  std::multimap<int, const Drawn*> rows;
};

void add_heat_map(Report& report, const Dataset& dataset, const StoredSite& site,
                  const std::vector<const Drawn*>& rows, std::vector<Pending>& pending) {
  const Method& method = *site.method;
  HeatMap map{dataset, method.signature, site.file->path, method.first_line};
  for (int line = method.first_line; line <= method.last_line; ++line) {
    pending.push_back({&dataset, report.heat_maps.size(), map.lines.size()});
    map.lines.push_back({std::string(site.file->line(line).in(site.file->text))});
  }
  for (const Drawn* row : rows) {
    const std::size_t line = row->target->extent.start_line - method.first_line;
    if (line >= map.lines.size()) {  // Gin's may stray
      continue;
    }
    const auto level = std::ranges::find(edit_levels, row->level) - edit_levels.begin();
    ++map.lines[line].tried.at(level);
    if (row->passed()) {
      ++map.lines[line].passed.at(level);
      pending[pending.size() - map.lines.size() + line].rows.emplace(2 - survivor_kind(*row), row);
    }
  }
  report.heat_maps.push_back(std::move(map));
}

}  // namespace

void add_heat_maps(Report& report, const Results& results, StoredSites& sites) {
  std::vector<Pending> pending;
  for (const Dataset& dataset : results.datasets) {
    std::vector<std::vector<const Drawn*>> by_method(dataset.methods.size());
    for (const Drawn& row : dataset.rows) {
      if (dataset.tested && row.is_distinct() && row.target != nullptr) {
        by_method[row.method].push_back(&row);
      }
    }
    for (std::size_t i = 0; i < by_method.size(); ++i) {
      if (!by_method[i].empty() && sites.of_method(dataset.methods[i].id).method != nullptr) {
        add_heat_map(report, dataset, sites.of_method(dataset.methods[i].id), by_method[i],
                     pending);
      }
    }
  }
  std::vector<std::size_t> sizes;
  sizes.reserve(pending.size());
  for (const Pending& line : pending) {
    sizes.push_back(line.rows.size());
  }
  const std::size_t most = fair_share(sizes, max_diffs);
  for (const Pending& line : pending) {
    std::vector<Survivor>& survivors = report.heat_maps[line.map].lines[line.line].survivors;
    for (auto it = line.rows.begin(); it != line.rows.end() && survivors.size() < most; ++it) {
      const Drawn& row = *it->second;
      const std::string edits = results.edits_of(row);
      survivors.push_back({row.id, edits,
                           line.dataset->is_imported() ? "" : survivor_kinds[survivor_kind(row)],
                           short_diff(*line.dataset, row, edits, sites)});
    }
  }
}

}  // namespace mutascape
