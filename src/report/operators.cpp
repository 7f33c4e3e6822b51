// Which operators are worth their cost.

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "report/wording.hpp"
#include "report/yield.hpp"

namespace mutascape {
namespace {

constexpr std::size_t operators_in_text = 100;

void add_harvest(Table& table, const Dataset& dataset, std::string_view name,
                 std::string_view group, const Harvest& harvest) {
  const Tally& tally = harvest.distinct;
  table.add(dataset,
            {name, group, harvest.space, tally.all, tally.rate(0, dataset), tally.rate(1, dataset),
             tally.rate(2, dataset), estimate({harvest.judged().exercised, tally.all}, dataset),
             harvest.cost_of(&Yield::passing), harvest.cost_of(&Yield::exercised)});
}

void add_yields(Table& operators, Table& families, const Dataset& dataset,
                const std::vector<OperatorHarvest>& harvests) {
  std::map<std::string, std::pair<Harvest, int>> by_family;
  for (const OperatorHarvest& it : harvests) {
    add_harvest(operators, dataset, it.name(), it.op->family, it.harvest);
    auto& [sum, count] =
        by_family[it.op->rewrites() ? it.op->family : fmt::format("paper, {}", name_of(it.level))];
    sum.add(it.harvest);
    ++count;
  }
  for (const auto& [family, members] : by_family) {
    add_harvest(families, dataset, family, std::to_string(members.second), members.first);
  }
}

void add_front(Chapter& chapter, Table& table, const Dataset& dataset, const Front& front) {
  Yield sum;
  Yield of_best;
  Strings best;
  for (const OperatorHarvest* it : front.order) {
    const Yield& whole = it->harvest.whole;
    const bool is_best = best.size() < front.best;
    sum.add(whole);
    if (is_best) {
      best.push_back(it->name());
      of_best = sum;
    }
    table.add(dataset,
              {it->name(), is_best ? "best mix" : "dearer", whole.ns / whole.exercised, sum.ns,
               sum.exercised, sum.ns / front.total.ns, sum.exercised / front.total.exercised});
  }
  if (!best.empty()) {
    chapter.note(
        dataset,
        fmt::format(
            "the best mix is {}. It gives {} of the exercised passing variants for {} of the cost.",
            join(best, ", "), written(of_best.exercised / front.total.exercised, Unit::share),
            written(of_best.ns / front.total.ns, Unit::share)));
  }
}

struct Classes {
  double variants = 0;
  double unedited = 0;
  double passed = 0;
  std::set<std::pair<int, std::int64_t>> programs;
  std::set<std::pair<int, std::int64_t>> passing;

  void add(const Drawn& row, std::int64_t bytecode) {
    ++variants;
    passed += row.passed();
    if (bytecode == 0) {
      ++unedited;
      return;
    }
    programs.emplace(row.method, bytecode);
    if (row.passed()) {
      passing.emplace(row.method, bytecode);
    }
  }

  void write(Table& table, const Dataset& dataset, std::string_view name) const {
    if (variants > 0) {
      table.add(dataset, {name, variants, unedited, programs.size(),
                          ratio(variants - unedited, programs.size()), passed, passing.size()});
    }
  }
};

void add_classes(Table& table, const Dataset& dataset,
                 const std::vector<OperatorHarvest>& harvests) {
  std::map<std::pair<Level, const Operator*>, Classes> by_operator;
  Classes all;
  for (const Drawn& row : dataset.rows) {
    if (row.size == 1 && row.is_distinct() && row.bytecode) {
      by_operator[{row.level, row.op}].add(row, *row.bytecode);
      all.add(row, *row.bytecode);
    }
  }
  all.write(table, dataset, "all");
  for (const OperatorHarvest& it : harvests) {
    by_operator[{it.level, it.op}].write(table, dataset, it.name());
  }
}

}  // namespace

void add_operators(Report& report, const Results& results, StoredSites& sites) {
  using enum Unit;
  Chapter& chapter = report.chapter("operators", "Which operators are worth their cost");
  const auto yields = [&](std::string_view table_id, std::string_view title,
                          std::string_view caption, Column first, Column second) -> Table& {
    return chapter.table(table_id, title, caption,
                         {first,
                          second,
                          {"space", count},
                          {"variants", count},
                          {"compile_rate", rate},
                          {"smr", rate},
                          {"nvr", rate},
                          {"exercised_smr", rate},
                          {"per_passing_ns", cost},
                          {"per_exercised_ns", cost}},
                         operators_in_text);
  };
  Table& families = yields("family_yields", "Families",
                           "Of distinct single edits. The space is all that exist. A variant is "
                           "exercised if it has new bytecode that a test ran. "
                           "The last two columns are all the time spent, for each variant that "
                           "passes, and for each that passes and is exercised.",
                           {"family"}, {"operators"});
  Table& operators = yields("operator_yields", "Operators", "", {"operator"}, {"family"});
  Table& front = chapter.table("front", "The front of cost against yield",
                               "The paper's equations 8 and 9 ask for the set of operators with "
                               "the most passing variants for the least cost. "
                               "Each row adds the operator whose exercised passing variants are "
                               "the next cheapest, and estimates what it would cost "
                               "and give to judge every edit of the set so far. The best mix has "
                               "those that are cheaper than all operators together.",
                               {{"operator"},
                                {"set"},
                                {"per_exercised_ns", time},
                                {"cost_ns", time},
                                {"yield", count},
                                {"share_of_cost", share},
                                {"share_of_yield", share}});
  Table& classes =
      chapter.table("bytecode_classes", "Variants that are the same program",
                    "Of the distinct single edits that compile: those with the unedited bytecode, "
                    "and into how many classes of equal bytecode the others fall.",
                    {{"operator"},
                     {"compiled", count},
                     {"unedited", count},
                     {"classes", count},
                     {"variants_per_class", number},
                     {"passed", count},
                     {"passing_classes", count}},
                    operators_in_text);
  for (const Dataset& dataset : results.datasets) {
    if (dataset.tested && !dataset.is_imported()) {
      const std::vector<OperatorHarvest> harvests = harvests_of(dataset);
      add_yields(operators, families, dataset, harvests);
      add_front(chapter, front, dataset, front_of(harvests));
      add_classes(classes, dataset, harvests);
    }
  }
  add_pairs(chapter, results, sites);
  families.add_medians(2);
  operators.add_medians(2);
  classes.add_medians(1);
  chapter.plot(
      {Plot::Shape::front, "The front of cost against yield", &front, "cost_ns", "yield", "set"});
  chapter.plot({Plot::Shape::bars, "Cost of an exercised passing variant", &families, "family",
                "per_exercised_ns"});
}

}  // namespace mutascape
