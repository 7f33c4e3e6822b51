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

void add_outcomes_by_size(Table& table, const Dataset& dataset) {
  std::map<std::pair<Level, int>, std::map<Outcome, double>> by_size;
  for (const Drawn& row : dataset.rows) {
    if (dataset.tested && row.is_distinct()) {
      ++by_size[{row.level, row.size}][row.outcome];
    }
  }
  for (auto& [key, counts] : by_size) {
    using enum Outcome;
    double all = 0;
    for (const auto& entry : counts) {
      all += entry.second;
    }
    table.add(dataset,
              {name_of(key.first), key.second, all, counts[refused] / all,
               counts[compile_error] / all, counts[test_failure] / all, counts[timeout] / all,
               (counts[out_of_memory] + counts[exit] + counts[crash]) / all, counts[pass] / all});
  }
}

}  // namespace

void add_failures(Report& report, const Results& results) {
  Chapter& chapter = report.chapter("failures", "Why variants fail");
  const auto table = [&chapter](std::string_view table_id, std::string_view title,
                                std::string_view caption, Column name) -> Table& {
    using enum Unit;
    return chapter.table(table_id, title, caption,
                         {name,
                          {"variants", count},
                          {"share", share},
                          {"line", count},
                          {"statement", count},
                          {"expression", count}},
                         reasons_in_text);
  };
  Table& by_size =
      chapter.table("outcomes_by_size", "Outcomes by size", "As shares of the distinct variants.",
                    {{"level"},
                     {"size", Unit::count},
                     {"variants", Unit::count},
                     {"refused", Unit::share},
                     {"compile_error", Unit::share},
                     {"test_failure", Unit::share},
                     {"timeout", Unit::share},
                     {"other_end", Unit::share},
                     {"pass", Unit::share}});
  std::array tables{
      &table("outcomes", "Outcomes of all sizes together", "Of the distinct variants.",
             {"outcome"}),
      &table("compile_errors", "Compile errors",
             "As shares of the variants that do not compile. A variant with "
             "several errors counts for one.",
             {"error", Unit::error}),
      &table("test_failures", "Exceptions, time-outs and other ends",
             "As shares of the variants that compile and fail.", {"reason"}),
      &table("killers", "The tests that kill most",
             "As shares of the variants that compile and fail.", {"test", Unit::test})};
  for (const Dataset& dataset : results.datasets) {
    add_outcomes_by_size(by_size, dataset);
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
  by_size.add_medians(2);
  for (const Table* one : tables) {
    chapter.plot({Plot::Shape::bars, std::string(one->title), one, one->columns[0].key, "share"});
  }
}

}  // namespace mutascape
