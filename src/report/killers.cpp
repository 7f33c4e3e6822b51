// The tests that fail on variants, with their sources and some of those variants.

#include <algorithm>

#include "report/chapters.hpp"
#include "store/sites.hpp"

namespace mutascape {
namespace {

/// Keeps the page small enough to open and to mail.
constexpr std::size_t max_killed_diffs = 4000;

struct Victims {
  const Dataset* dataset = nullptr;
  std::int64_t test = 0;
  std::vector<const Drawn*> rows;
};

std::vector<Victims> victims_by_test(const Results& results) {
  std::vector<Victims> all;
  for (const Dataset& dataset : results.datasets) {
    std::map<std::int64_t, std::size_t> by_id;
    std::map<std::string, std::size_t> by_name;  // each of a dataset's runs has its own ids
    for (const Drawn& row : dataset.judged()) {
      if (row.failed_tests == nullptr || !row.is_distinct()) {
        continue;
      }
      for (const std::int64_t test : *row.failed_tests) {
        if (!by_id.contains(test)) {
          by_id[test] = by_name.emplace(results.test_name(test), all.size()).first->second;
          all.resize(std::max(all.size(), by_id[test] + 1), {&dataset, test});
        }
        all[by_id[test]].rows.push_back(&row);
      }
    }
  }
  return all;
}

Kill kill_of(const Drawn& row, const Dataset& dataset, const Results& results, StoredSites& sites) {
  if (row.level == Level::external) {
    return {row.id, {}, "", sites.diff_of(row.id, false).value_or("")};
  }
  const StudiedMethod& method = dataset.methods[row.method];
  const std::string edits = results.edits_of(row);
  return {row.id,
          {method.file, method.signature, first_line_in(edits)},
          edits,
          short_diff(dataset, row, edits, sites)};
}

}  // namespace

void add_killers(Report& report, const Results& results, StoredSites& sites) {
  std::vector<Victims> all = victims_by_test(results);
  std::vector<std::size_t> sizes;
  sizes.reserve(all.size());
  for (const Victims& victims : all) {
    sizes.push_back(victims.rows.size());
  }
  const std::size_t most = fair_share(sizes, max_killed_diffs);
  for (auto& [dataset, test, rows] : all) {
    const std::string name = results.test_name(test);
    Killer killer{*dataset, name, read_test_source(results.database, dataset->fingerprint, name),
                  rows.size()};
    std::ranges::sort(
        rows, {}, [](const Drawn* row) { return std::tuple(row->size, row->sample, row->level); });
    rows.resize(std::min(rows.size(), most));
    for (const Drawn* row : rows) {
      killer.kills.push_back(kill_of(*row, *dataset, results, sites));
    }
    report.killers.push_back(std::move(killer));
  }
}

}  // namespace mutascape
