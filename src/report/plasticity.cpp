// Which methods take edits well, and whether their metrics tell.

#include <cmath>

#include <fmt/core.h>

#include "report/chapters.hpp"
#include "report/plasticity_model.hpp"
#include "report/wording.hpp"

namespace mutascape {
namespace {

constexpr double min_length = 10;
constexpr std::size_t min_methods_for_model = 8;
constexpr std::size_t enough_methods = 30;

struct PlasticityTables {
  Table& filters;
  Table& correlations;
  Table& models;
  Table& defiant;
  Table& methods;
};

/// Applies the paper's filters, in the order of the table's columns.
Plasticities filter_methods(Chapter& chapter, Table& filters, const Dataset& dataset, Level level) {
  std::vector<Tally> tallies(dataset.methods.size());
  bool any = false;
  for (const Drawn& row : dataset.rows) {
    if (row.size == 1 && row.level == level) {
      tallies[row.method].add(row);
      any = true;
    }
  }
  Plasticities kept;
  std::array<int, 4> removed{};
  double draws_needed = 0;
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    const StudiedMethod& method = dataset.methods[i];
    if (std::isnan(method.cyclomatic)) {
      ++removed[0];
    } else if (method.length < min_length) {
      ++removed[1];
    } else if (method.lines_covered < method.lines_coverable) {
      ++removed[2];
    } else if (tallies[i].all < (dataset.enumerates ? 1 : method.length)) {
      ++removed[3];
      draws_needed = std::max(draws_needed, method.length);
    } else {
      kept.push_back(
          {dataset.subject, &method, tallies[i].all, tallies[i].passed / tallies[i].all});
    }
  }
  if (!any) {
    return {};
  }
  filters.add(dataset, {name_of(level), tallies.size(), removed[0], removed[1], removed[2],
                        removed[3], kept.size()});
  if (kept.size() < enough_methods && removed[0] < std::ssize(tallies)) {
    chapter.note(
        dataset,
        fmt::format("the filters leave {} at the {} level, too few to trust a correlation or a "
                    "model. {}",
                    counted(kept.size(), "method"), name_of(level),
                    removed[3] > 0
                        ? fmt::format("'mutascape sample --per-method {}' would keep {} more.",
                                      draws_needed, removed[3])
                        : "Choose more methods or subjects; 'mutascape sample --per-method N' "
                          "gives each its draws."));
  }
  return kept;
}

void add_models(const PlasticityTables& tables, const Owner& owner, Level level,
                const Plasticities& methods) {
  for (std::size_t metric = 0; metric < metric_keys.size(); ++metric) {
    if (const Correlation found = correlate(methods, metric); !std::isnan(found.p)) {
      tables.correlations.add(owner, {name_of(level), metric_keys[metric], found.pairs, found.r,
                                      found.p, found.p < 0.05 ? "yes" : "no"});
    }
  }
  for (const bool plastic : {true, false}) {
    const auto fit =
        methods.size() < min_methods_for_model ? std::nullopt : fit_model(methods, plastic);
    if (!fit) {
      continue;
    }
    const char* name = plastic ? "plastic" : "non-plastic";
    const std::array<double, 3>& at = fit->model.thresholds;
    tables.models.add(owner, {name_of(level), name, at[0], at[1], at[2], fit->fitted.correct,
                              fit->fitted.incorrect, fit->fitted.value(), fit->validated.correct,
                              fit->validated.incorrect, fit->validated.value()});
    for (const Plasticity& one : fit->defiant) {
      tables.defiant.add(owner, {name_of(level), name, one.rate, one.draws, one.subject,
                                 Cell(one.method->signature).leading_to(*one.method)});
    }
  }
}

void list_methods(Table& table, const Dataset& dataset, Level level, const Plasticities& methods) {
  for (const Plasticity& one : methods) {
    std::vector<Cell> cells{Cell(one.method->signature).leading_to(*one.method), name_of(level),
                            one.draws,
                            estimate({std::round(one.rate * one.draws), one.draws}, dataset)};
    for (std::size_t metric = 0; metric < metric_keys.size(); ++metric) {
      cells.emplace_back(metric_of(*one.method, metric));
    }
    table.rows.push_back({dataset, std::move(cells)});
  }
}

PlasticityTables plasticity_tables(Chapter& chapter) {
  using enum Unit;
  const PlasticityTables tables{
      chapter.table(
          "plasticity_filters", "Methods that the paper's filters remove",
          "A method's plasticity is the share of its single edits that pass, identities and "
          "duplicates included. It is used if the method has 10 lines or more, full line coverage "
          "where that is known, and as many draws as lines. A method counts for the first filter "
          "that removes it.",
          {{"level"},
           {"methods", count},
           {"no_source", count},
           {"too_short", count},
           {"not_covered", count},
           {"too_few_draws", count},
           {"kept", count}}),
      chapter.table("correlations", "Plasticity against metrics",
                    "Pearson's r, with its 95% interval. Significant means p < 0.05, with no "
                    "allowance for the number of tests.",
                    {{"level"},
                     {"metric", key},
                     {"methods", count},
                     {"r", Unit::estimate},
                     {"p", p},
                     {"significant"}}),
      chapter.table(
          "models", "Threshold models",
          "A plastic model picks methods whose def-use per line is at least, and whose cyclomatic "
          "per line is at most, its thresholds; a non-plastic one the reverse. Picks are correct "
          "or "
          "incorrect in the top and bottom quartiles, and the score is correct / (incorrect + 1). "
          "The search flatters its own data, so trust the columns from five-fold cross-validation.",
          {{"level"},
           {"model"},
           {"def_use_mean", number},
           {"def_use_median", number},
           {"cyclomatic", number},
           {"correct", count},
           {"incorrect", count},
           {"model_score", number},
           {"cv_correct", count},
           {"cv_incorrect", count},
           {"cv_score", number}}),
      chapter.table("defiant_methods", "Methods that defy the model",
                    "The model picks them, or picks them when it is fitted without them, but they "
                    "lie in the opposite quartile.",
                    {{"level"},
                     {"predicted"},
                     {"plasticity", share},
                     {"draws", count},
                     {"of_subject"},
                     {"method"}},
                    20),
      chapter.table("plasticity", "Each method's plasticity and metrics", "",
                    {{"method"}, {"level"}, {"draws", count}, {"plasticity", rate}}, 0)};
  for (std::size_t metric = 0; metric < metric_keys.size(); ++metric) {
    tables.methods.columns.push_back({metric_keys[metric], metric < 4 ? count : number});
  }
  return tables;
}

}  // namespace

void add_plasticity(Report& report, const Results& results) {
  Chapter& chapter = report.chapter("plasticity", "Plasticity of methods");
  const PlasticityTables tables = plasticity_tables(chapter);
  std::map<std::string, std::array<Plasticities, edit_levels.size()>> by_design;
  for (const Dataset& dataset : results.datasets) {
    for (std::size_t i = 0; dataset.tested && i < edit_levels.size(); ++i) {
      const Plasticities methods = filter_methods(chapter, tables.filters, dataset, edit_levels[i]);
      list_methods(tables.methods, dataset, edit_levels[i], methods);
      add_models(tables, dataset, edit_levels[i], methods);
      append(by_design[dataset.design][i], methods);
    }
  }
  for (const auto& [design, levels] : by_design) {
    for (std::size_t i = 0; i < levels.size(); ++i) {
      if (!levels[i].empty() && levels[i].front().subject != levels[i].back().subject) {
        add_models(tables, {all_subjects, design}, edit_levels[i], levels[i]);
      }
    }
  }
  tables.correlations.add_medians(2);
  for (const std::string_view metric : metric_keys) {
    chapter.plot({Plot::Shape::scatter,
                  "Plasticity by " + heading_of(metric),
                  &tables.methods,
                  metric,
                  "plasticity",
                  "level",
                  {},
                  "",
                  true});
  }
}

}  // namespace mutascape
