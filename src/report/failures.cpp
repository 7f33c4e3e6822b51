// Why variants fail.

#include <algorithm>

#include "report/chapters.hpp"

namespace mutascape {
namespace {

constexpr std::size_t reasons_in_text = 10;

/// Counts of variants by a name, and by level.
class Leaderboard {
 public:
  void add(std::string_view name, Level level) {
    auto found = counts_.find(name);
    if (found == counts_.end()) {
      found = counts_.emplace(name, std::array<double, 3>()).first;
    }
    ++found->second[static_cast<int>(level)];
  }

  /// The most frequent first.
  void write(Table& table, const Dataset& dataset, double whole) const {
    std::multimap<double, std::string_view> order;
    for (const auto& [name, counts] : counts_) {
      order.emplace(-counts[0] - counts[1] - counts[2], name);
    }
    for (const auto& [negated, name] : order) {
      const std::array<double, 3>& counts = counts_.find(name)->second;
      table.add(dataset, {name, -negated, -negated / whole, counts[0], counts[1]});
    }
  }

 private:
  std::map<std::string, std::array<double, 3>, std::less<>> counts_;
};

}  // namespace

void add_failures(Report& report, const Results& results) {
  Chapter& chapter = report.chapter("failures", "Why variants fail");
  const auto table = [&chapter](std::string_view key, std::string_view title,
                                std::string_view caption, std::string_view name) -> Table& {
    using enum Unit;
    return chapter.table(
        key, title, caption,
        {{name}, {"variants", count}, {"share", share}, {"line", count}, {"statement", count}},
        reasons_in_text);
  };
  std::array tables{
      &table("outcomes", "Outcomes", "Of the distinct variants, of all sizes.", "outcome"),
      &table("compile_errors", "Compile errors",
             "By javac's key, as shares of the variants that do not compile. A variant with "
             "several errors counts for one.",
             "error"),
      &table("test_failures", "Exceptions, time-outs and other ends",
             "As shares of the variants that compile and fail.", "reason"),
      &table("killers", "The tests that kill most",
             "As shares of the variants that compile and fail.", "test")};
  for (const Dataset& dataset : results.datasets) {
    std::array<Leaderboard, tables.size()> rankings;
    std::map<std::int64_t, std::string> tests;
    Tally tally;
    for (const Drawn& row : dataset.judged()) {
      if (!row.is_distinct()) {
        continue;
      }
      tally.add(row);
      rankings[0].add(name_of(row.outcome), row.level);
      if (row.outcome == Outcome::compile_error && !row.reason.empty()) {
        rankings[1].add(row.reason, row.level);
      } else if (row.outcome > Outcome::compiled && !row.passed()) {
        const bool threw = row.outcome == Outcome::test_failure && !row.reason.empty();
        rankings[2].add(threw ? row.reason : name_of(row.outcome), row.level);
      }
      for (std::size_t i = 0; row.failed_tests != nullptr && i < row.failed_tests->size(); ++i) {
        std::string& name = tests[(*row.failed_tests)[i]];
        name = name.empty() ? results.test_name((*row.failed_tests)[i]) : name;
        rankings[3].add(name, row.level);
      }
    }
    const double failed = tally.compiled - tally.passed;
    const std::array wholes{tally.all, tally.all - tally.compiled, failed, failed};
    for (std::size_t i = 0; i < tables.size(); ++i) {
      rankings[i].write(*tables[i], dataset, wholes[i]);
    }
    if (!tests.empty() && !dataset.all_tests) {
      chapter.note(dataset,
                   "only a variant's first failing test is known, so tests that run early are "
                   "credited most. --all-tests records every one.");
    }
  }
  tables[0]->add_medians(1);
  for (const Table* one : tables) {
    chapter.plot({Plot::Shape::bars, std::string(one->title), one, one->columns[0].key, "share"});
  }
}

}  // namespace mutascape
