#pragma once

#include "report/document.hpp"

namespace mutascape {

class StoredSites;

void add_subjects(Report& report, const Results& results);
void add_rates(Report& report, const Results& results);
void add_methods(Report& report, const Results& results);
void add_operators(Report& report, const Results& results, StoredSites& sites);
void add_pairs(Chapter& chapter, const Results& results, StoredSites& sites);
void add_walks(Report& report, const Results& results);
void add_searches(Report& report, const Results& results);
void add_external(Report& report, const Results& results);
void add_failures(Report& report, const Results& results);
void add_costs(Report& report, const Results& results);
void add_self_repair(Report& report, const Results& results, StoredSites& sites);
void add_statements(Report& report, const Results& results);
void add_plasticity(Report& report, const Results& results);
void add_survivors(Report& report, const Results& results, StoredSites& sites);
void add_heat_maps(Report& report, const Results& results, StoredSites& sites);
void add_killers(Report& report, const Results& results, StoredSites& sites);
/// From the tables that the report has.
void add_findings(Report& report);

/// Has an entry for each level, by its number.
template <typename T>
using ByLevel = std::array<T, level_names.size()>;

/// What Tally::measure takes, in order.
inline constexpr std::array<std::string_view, 3> measure_keys{"compile_rate", "smr", "nvr"};

/// Counts variants.
struct Tally {
  double all = 0;
  double compiled = 0;
  double passed = 0;

  void add(const Drawn& row) {
    ++all;
    compiled += row.compiled();
    passed += row.passed();
  }

  [[nodiscard]] Proportion measure(std::size_t index, const Dataset& dataset) const {
    if (index == 0) {
      return {compiled, all};
    }
    return dataset.tested ? Proportion{passed, index == 1 ? all : compiled} : Proportion();
  }

  [[nodiscard]] Estimate rate(std::size_t index, const Dataset& dataset) const;
};

/// With an interval if the data are a sample.
inline Estimate estimate(Proportion share, const Dataset& dataset) {
  return dataset.enumerates ? Estimate{share.value()} : wilson(share);
}

inline Estimate Tally::rate(std::size_t index, const Dataset& dataset) const {
  return estimate(measure(index, dataset), dataset);
}

/// Takes the medians out of rows that sum over sizes, where subjects have different sizes.
void drop_mixed_medians(Table& table, const Results& results);

/// How many of each list can be shown if all together get about `most`. It is at least one.
std::size_t fair_share(const std::vector<std::size_t>& sizes, std::size_t most);

inline constexpr std::array<std::string_view, 3> survivor_kinds{"same bytecode", "never reached",
                                                                "exercised"};

/// An index into `survivor_kinds`.
inline std::size_t survivor_kind(const Drawn& row) {
  return row.same_bytecode ? 0 : 1 + row.reached;
}

/// The changed lines of a variant's method with their context. Empty if they are unknown.
std::string short_diff(const Dataset& dataset, const Drawn& row, std::string_view edits,
                       StoredSites& sites);

}  // namespace mutascape
