// Single statement edits, by the shape of their statements.

#include <algorithm>

#include "report/chapters.hpp"

namespace mutascape {
namespace {

constexpr std::array<std::string_view, 4> trait_names{"kind", "height", "fan-out", "length"};

bool holds(const Place& outer, const Place& inner) {
  const Extent& a = outer.extent;
  const Extent& b = inner.extent;
  return std::pair(a.start_line, a.start_col) <= std::pair(b.start_line, b.start_col) &&
         std::pair(b.end_line, b.end_col) <= std::pair(a.end_line, a.end_col);
}

bool is_swap(const Drawn& row) { return row.op->name == "swap"; }

bool is_nested_swap(const Drawn& row) {
  return is_swap(row) && (holds(*row.target, *row.source) || holds(*row.source, *row.target));
}

/// The lines of the statements that are removed or brought in.
int lines_touched(const Drawn& row) {
  const int target = row.op->inserts() ? 0 : row.target->lines();
  const int source = row.source == nullptr ? 0 : row.source->lines();
  return is_nested_swap(row) ? std::max(target, source) : target + source;
}

/// A place in the order, and a label: 1, 2, 3, 4, 5-8, 9-16, 17+.
std::pair<int, std::string> bin_of(int number) {
  if (number <= 4) {
    return {number, std::to_string(number)};
  }
  if (number <= 16) {
    return number <= 8 ? std::pair(5, "5-8") : std::pair(9, "9-16");
  }
  return {17, "17+"};
}

std::pair<int, std::string> trait_of(const Place& place, std::size_t trait) {
  return trait == 0 ? std::pair(0, place.kind)
                    : bin_of(std::array{place.height, place.fan_out, place.lines()}[trait - 1]);
}

/// With no operator, all of them.
void add_traits(Table& table, const Dataset& dataset, const std::vector<const Drawn*>& rows,
                const Operator* op) {
  for (std::size_t trait = 0; trait < trait_names.size(); ++trait) {
    std::map<std::pair<int, std::string>, Tally> tallies;
    for (const Drawn* row : rows) {
      if (op == nullptr || row->op == op) {
        const bool brings_in = row->op->inserts() && row->source != nullptr;
        tallies[trait_of(brings_in ? *row->source : *row->target, trait)].add(*row);
      }
    }
    for (const auto& [value, tally] : tallies) {
      table.add(dataset,
                {op == nullptr ? "all" : op->name, trait_names[trait], value.second, tally.all,
                 tally.rate(0, dataset), tally.rate(1, dataset), tally.rate(2, dataset)});
    }
  }
}

void add_lines_touched(Table& table, const Dataset& dataset, const std::vector<const Drawn*>& rows,
                       const Operator* op) {
  Numbers all;
  Numbers passing;
  for (const Drawn* row : rows) {
    if (op == nullptr || row->op == op) {
      all.push_back(lines_touched(*row));
      if (row->passed()) {
        passing.push_back(all.back());
      }
    }
  }
  if (!all.empty()) {
    table.add(dataset, {op == nullptr ? "all" : op->name, all.size(), mean(all), median(all),
                        quantile(all, 0.9), mean(passing), median(passing)});
  }
}

void add_swaps(Table& table, const Dataset& dataset, const std::vector<const Drawn*>& rows) {
  Tally nested;
  Tally apart;
  for (const Drawn* row : rows) {
    if (is_swap(*row)) {
      (is_nested_swap(*row) ? nested : apart).add(*row);
    }
  }
  if (const double swaps = nested.all + apart.all; swaps > 0) {
    table.add(dataset, {swaps, nested.all, estimate({nested.all, swaps}, dataset),
                        nested.rate(1, dataset), apart.rate(1, dataset)});
  }
}

}  // namespace

void add_statements(Report& report, const Results& results) {
  using enum Unit;
  Chapter& chapter = report.chapter("statements", "Statements");
  const std::initializer_list<Column> columns{
      {"operator"},           {"trait"},     {"value"},    {"variants", count},
      {"compile_rate", rate}, {"smr", rate}, {"nvr", rate}};
  Table& traits = chapter.table("statement_rates", "Rates by kind, height, fan-out and length",
                                "Of distinct single statement edits by the paper's operators, by "
                                "the statement that is deleted, replaced, swapped or "
                                "copied. Length is in lines.",
                                columns);
  Table& by_operator =
      chapter.table("statement_operator_rates", "The same for each operator", "", columns, 0);
  Table& touched = chapter.table(
      "lines_touched", "Lines touched by a statement edit",
      "The lines of the statements that it removes or brings in. A line edit touches one or two.",
      {{"operator"},
       {"variants", count},
       {"mean", number},
       {"median", count},
       {"90th_percentile", count},
       {"mean_if_passing", number},
       {"median_if_passing", count}});
  Table& swaps =
      chapter.table("nested_swaps", "Nested swaps",
                    "One operand holds the other, so the inner statement replaces the outer.",
                    {{"swaps", count},
                     {"nested", count},
                     {"nested_share", rate},
                     {"nested_smr", rate},
                     {"other_smr", rate}});
  for (const Dataset& dataset : results.datasets) {
    std::vector<const Drawn*> rows;
    for (const Drawn& row : dataset.rows) {
      if (row.level == Level::statement && row.size == 1 && row.is_distinct() &&
          row.target != nullptr && !row.op->rewrites()) {
        rows.push_back(&row);
      }
    }
    add_traits(traits, dataset, rows, nullptr);
    add_lines_touched(touched, dataset, rows, nullptr);
    for (const Operator* op : papers_operators()) {
      add_traits(by_operator, dataset, rows, op);
      add_lines_touched(touched, dataset, rows, op);
    }
    add_swaps(swaps, dataset, rows);
  }
  for (Table& table : chapter.tables) {
    table.level = name_of(Level::statement);
  }
  traits.add_medians(3);
  by_operator.add_medians(3);
  touched.add_medians(1);
  swaps.add_medians(0);
  for (const std::string_view trait : trait_names) {
    chapter.plot({Plot::Shape::bars,
                  "SMR by " + std::string(trait),
                  &traits,
                  "value",
                  "smr",
                  "",
                  {{"trait", trait}}});
  }
}

}  // namespace mutascape
