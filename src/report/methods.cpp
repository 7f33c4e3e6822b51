// Each method's rates.

#include <algorithm>

#include "report/chapters.hpp"

namespace mutascape {
namespace {

constexpr std::size_t methods_in_text = 10;

void add_method_rates(Table& table, const Dataset& dataset) {
  using Key = std::pair<int, Level>;
  std::map<Key, Tally> tallies;
  for (const Drawn& row : dataset.rows) {
    if (row.size == 1 && row.is_distinct()) {
      tallies[{row.method, row.level}].add(row);
    }
  }
  std::vector<std::pair<Key, Tally>> ranked(tallies.begin(), tallies.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& it) { return it.second.passed; });
  for (const auto& [key, tally] : ranked) {
    const StudiedMethod& method = dataset.methods[key.first];
    table.add(dataset, {Cell(method.signature).leading_to(method), name_of(key.second), tally.all,
                        dataset.tested ? tally.passed : no_number, tally.rate(0, dataset),
                        tally.rate(1, dataset), tally.rate(2, dataset), method.tests,
                        ratio(method.lines_covered, method.lines_coverable)});
  }
}

}  // namespace

void add_methods(Report& report, const Results& results) {
  using enum Unit;
  Table& table = report.chapter("methods", "Methods")
                     .table("method_rates", "Rates by method",
                            "Of distinct single edits. The methods in which most pass come first.",
                            {{"method"},
                             {"level"},
                             {"variants", count},
                             {"passed", count},
                             {"compile_rate", rate},
                             {"smr", rate},
                             {"nvr", rate},
                             {"tests", count},
                             {"line_coverage", share}},
                            methods_in_text);
  for (const Dataset& dataset : results.datasets) {
    add_method_rates(table, dataset);
  }
}

}  // namespace mutascape
