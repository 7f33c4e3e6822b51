// What the variants cost, and what they would have cost with no shortcut.

#include <cmath>

#include "report/chapters.hpp"

namespace mutascape {
namespace {

struct Spent {
  double variants = 0;
  double passing = 0;
  double edit = 0;
  double compile = 0;
  double test = 0;
  double wasted = 0;

  void add(const Drawn& row) {
    ++variants;
    passing += row.passed() && row.is_distinct();
    edit += row.edit_ns;
    compile += row.compile_ns;
    test += row.test_ns;
    wasted += row.passed() ? 0 : row.edit_ns + row.compile_ns + row.test_ns;
  }

  void write(Table& table, const Dataset& dataset, std::string_view level,
             std::string_view size) const {
    const double total = edit + compile + test;
    const double measured = dataset.is_imported() ? no_number : 1;  // Gin times only the tests
    const double tested = dataset.tested ? 1 : no_number;
    table.add(dataset,
              {level, size, dataset.engine, variants, edit * measured, compile * measured,
               test * tested, total, ratio(wasted, total) * tested, ratio(total, passing)});
  }
};

/// Variants cost alike if they do not compile, if they compile, or if they pass too.
int stratum_of(Outcome outcome) {
  return (outcome != Outcome::compile_error) + (outcome == Outcome::pass);
}

/// False if some kind of variant has fewer than two audits, and not all of its own.
bool add_estimate(Table& table, const Dataset& dataset) {
  std::array<double, 3> variants{};
  std::array<Numbers, 3> audited;
  double total = 0;
  double spent = 0;
  double wasted = 0;
  double passing = 0;
  for (const Drawn& row : dataset.judged()) {
    variants[stratum_of(row.outcome)] += row.outcome != Outcome::refused;
    passing += row.passed() && row.is_distinct();
    total += row.edit_ns;
    wasted += row.passed() ? 0 : row.edit_ns;
    spent += row.edit_ns + row.compile_ns + row.test_ns;
  }
  for (const AuditCost& audit : dataset.audits) {
    audited[stratum_of(audit.outcome)].push_back(audit.ns);
  }
  double variance = 0;
  for (std::size_t i = 0; i < variants.size(); ++i) {
    const double count = audited[i].size();
    if (count < std::min(2.0, variants[i])) {
      return false;
    }
    const double each = count == 0 ? 0 : mean(audited[i]);
    total += variants[i] * each;
    wasted += i < 2 ? variants[i] * each : 0;
    for (const double ns : audited[i]) {
      variance += count < 2 ? 0 : std::pow(variants[i] * (ns - each), 2) / (count * (count - 1));
    }
  }
  table.add(dataset, {dataset.audits.size(), total, z_95 * std::sqrt(variance),
                      dataset.tested ? ratio(wasted, total) : no_number, ratio(total, passing),
                      ratio(total, spent)});
  return true;
}

}  // namespace

void add_costs(Report& report, const Results& results) {
  using enum Unit;
  Chapter& chapter = report.chapter("costs", "Costs");
  Table& costs = chapter.table(
      "costs", "Time spent",
      "What the named engine really spent, summed over its workers, on all variants, identities "
      "and duplicates too. The fast engine shares a batch's time among its variants and reuses "
      "verdicts for nothing; Gin's files time only the tests. Waste is the share spent on variants "
      "that do not pass. The last column is all the time, over the distinct variants that pass.",
      {{"level"},
       {"size"},
       {"engine"},
       {"variants", count},
       {"edit_ns", time},
       {"compile_ns", time},
       {"test_ns", time},
       {"total_ns", time},
       {"waste", share},
       {"per_passing_ns", time}});
  Table& estimates = chapter.table(
      "reference_costs", "The same variants with no shortcut",
      "An estimate for the reference engine, which runs javac and a fresh JVM for each variant: "
      "the "
      "mean cost of the audited variants that do not compile, that fail and that pass, times the "
      "number of each. The margin is the total's, at 95%.",
      {{"audits", count},
       {"total_ns", time},
       {"margin_ns", time},
       {"waste", share},
       {"per_passing_ns", time},
       {"times_spent", number}});
  for (const Dataset& dataset : results.datasets) {
    std::array<std::map<int, Spent>, level_names.size()> levels;
    Spent all;
    for (const Drawn& row : dataset.judged()) {
      levels[static_cast<int>(row.level)][row.size].add(row);
      all.add(row);
    }
    for (std::size_t level = 0; level < levels.size(); ++level) {
      for (const auto& [size, spent] : levels[level]) {
        spent.write(costs, dataset, level_names[level], std::to_string(size));
      }
    }
    if (all.variants > 0) {
      all.write(costs, dataset, "all", "all");
    }
    if (all.variants > 0 && dataset.engine == "fast" && !add_estimate(estimates, dataset)) {
      chapter.note(
          dataset,
          "too few variants are audited to estimate the costs with no shortcut. 'mutascape "
          "audit --run " +
              std::to_string(dataset.runs[0]) + "' adds some.");
    }
  }
  costs.add_medians(3);
  estimates.add_medians(0);
  drop_mixed_medians(costs, results);
  drop_mixed_medians(estimates, results);
  chapter.plot({Plot::Shape::bars, "Cost of a distinct passing variant", &costs, "size",
                "per_passing_ns", "level"});
  chapter.plot({Plot::Shape::bars, "Waste", &costs, "size", "waste", "level"});
}

}  // namespace mutascape
