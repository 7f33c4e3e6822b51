#include "report/report.hpp"

#include <algorithm>
#include <set>

#include "edit/apply.hpp"
#include "edit/diff.hpp"
#include "report/chapters.hpp"
#include "store/sites.hpp"

namespace mutascape {
namespace {

constexpr std::size_t subjects_in_title = 3;
constexpr std::size_t report_context = 3;

std::string levels_in_words(const Dataset& dataset) {
  std::set<Level> levels;
  for (const Drawn& row : dataset.judged()) {
    levels.insert(row.level);
  }
  Strings names;
  for (const Level level : levels) {
    names.emplace_back(name_of(level));
  }
  return join(names, " and ");
}

}  // namespace

Report analyse(const Results& results, Diffs diffs) {
  Report report;
  StoredSites sites(results.database);
  add_searches(report, results);
  if (!results.datasets.empty()) {
    add_subjects(report, results);
    add_rates(report, results);
    add_methods(report, results);
    add_operators(report, results, sites);
    add_walks(report, results);
    add_external(report, results);
    add_failures(report, results);
    add_costs(report, results);
    add_self_repair(report, results, sites);
    add_statements(report, results);
    add_plasticity(report, results);
    add_survivors(report, results, sites);
  }
  add_findings(report);
  for (const Dataset& dataset : results.datasets) {
    report.levels.emplace_back(dataset, levels_in_words(dataset));
  }
  if (diffs == Diffs::with) {
    add_heat_maps(report, results, sites);
    add_killers(report, results, sites);
  }
  return report;
}

std::string title_of(const Results& results) {
  std::set<std::string> subjects;
  for (const Dataset& dataset : results.datasets) {
    subjects.insert(dataset.subject);
  }
  for (const SearchHistory& search : results.searches) {
    subjects.insert(search.subject);
  }
  return "Edit landscape of " + (subjects.size() > subjects_in_title
                                     ? counted(subjects.size(), "subject")
                                     : join({subjects.begin(), subjects.end()}, ", "));
}

void drop_mixed_medians(Table& table, const Results& results) {
  std::map<std::string, std::set<std::set<std::pair<Level, int>>>> sizes_by_design;
  for (const Dataset& dataset : results.datasets) {
    std::set<std::pair<Level, int>> sizes;
    for (const Drawn& row : dataset.judged()) {
      sizes.emplace(row.level, row.size);
    }
    sizes_by_design[dataset.design].insert(sizes);
  }
  const auto size = std::ranges::find(table.columns, "size", &Column::key);
  std::erase_if(table.rows, [&](const TableRow& row) {
    const bool sums =
        size == table.columns.end() || row.cells[size - table.columns.begin()].text == "all";
    return row.median_of > 0 && sums && sizes_by_design[row.owner.design].size() > 1;
  });
}

std::size_t fair_share(const std::vector<std::size_t>& sizes, std::size_t most) {
  for (std::size_t share = 1, total = 0;; ++share) {
    const std::size_t more = std::ranges::count_if(sizes, [share](auto it) { return it >= share; });
    total += more;
    if (total > most || more == 0) {
      return std::max<std::size_t>(1, share - 1);
    }
  }
}

std::string short_diff(const Dataset& dataset, const Drawn& row, std::string_view edits,
                       StoredSites& sites) {
  const StoredSite& site = sites.of_method(dataset.methods[row.method].id);
  const std::optional<Patch> patch = site.patch(edits);
  if (!patch) {
    return "";
  }
  return short_diff(site.method->region.in(site.file->text),
                    apply_patch(*site.file, *site.method, *patch).region, report_context);
}

}  // namespace mutascape
