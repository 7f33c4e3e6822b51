// Why variants fail.

#include <algorithm>
#include <numeric>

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
      found = counts_.emplace(name, ByLevel<double>()).first;
    }
    ++found->second[static_cast<int>(level)];
  }

  /// The most frequent first.
  void write(Table& table, const Dataset& dataset, double whole) const {
    std::multimap<double, std::string_view> order;
    for (const auto& [name, counts] : counts_) {
      order.emplace(-std::accumulate(counts.begin(), counts.end(), 0.0), name);
    }
    for (const auto& [negated, name] : order) {
      const ByLevel<double>& counts = counts_.find(name)->second;
      table.add(dataset, {name, -negated, -negated / whole, counts[0], counts[1],
                          counts[static_cast<int>(Level::expression)]});
    }
  }

 private:
  std::map<std::string, ByLevel<double>, std::less<>> counts_;
};

struct FailureCounts {
  Tally tally;
  Leaderboard outcomes;
  Leaderboard errors;
  Leaderboard reasons;
  Leaderboard killers;
  std::map<std::int64_t, std::string> test_names;

  void add(const Drawn& row, const Results& results) {
    tally.add(row);
    outcomes.add(name_of(row.outcome), row.level);
    if (row.outcome == Outcome::compile_error && !row.reason.empty()) {
      errors.add(row.reason, row.level);
    } else if (row.outcome > Outcome::compiled && !row.passed()) {
      const bool threw = row.outcome == Outcome::test_failure && !row.reason.empty();
      reasons.add(threw ? row.reason : name_of(row.outcome), row.level);
    }
    if (row.failed_tests == nullptr) {
      return;
    }
    for (const std::int64_t test : *row.failed_tests) {
      if (!test_names.contains(test)) {
        test_names[test] = results.test_name(test);
      }
      killers.add(test_names[test], row.level);
    }
  }
};

}  // namespace

void add_failures(Report& report, const Results& results) {
  Chapter& chapter = report.chapter("failures", "Why variants fail");
  const auto table = [&chapter](std::string_view key, std::string_view title,
                                std::string_view caption, std::string_view name) -> Table& {
    using enum Unit;
    return chapter.table(key, title, caption,
                         {{name},
                          {"variants", count},
                          {"share", share},
                          {"line", count},
                          {"statement", count},
                          {"expression", count}},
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
    FailureCounts failures;
    for (const Drawn& row : dataset.judged()) {
      if (row.is_distinct()) {
        failures.add(row, results);
      }
    }
    const Tally& tally = failures.tally;
    failures.outcomes.write(*tables[0], dataset, tally.all);
    failures.errors.write(*tables[1], dataset, tally.all - tally.compiled);
    failures.reasons.write(*tables[2], dataset, tally.compiled - tally.passed);
    failures.killers.write(*tables[3], dataset, tally.compiled - tally.passed);
    if (!failures.test_names.empty() && !dataset.all_tests) {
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
