// Compile rate, SMR and NVR: by level, operator and size, their decay, and their differences.

#include <algorithm>
#include <cmath>

#include "report/chapters.hpp"
#include "report/wording.hpp"

namespace mutascape {
namespace {

/// A draw's prefixes are not independent, so the decay's interval comes from whole groups of draws.
constexpr int draw_groups = 20;
constexpr int any_operator = -1;
/// Beyond so many at a level, their pairs are too many to read.
constexpr int most_contrasted_operators = 8;

struct Counts {
  Tally distinct;
  Tally draws;
  std::array<Tally, draw_groups> groups;
};

/// By size, and by the operator's position among the dataset's.
using LevelCounts = std::map<std::pair<int, int>, Counts>;

ByLevel<LevelCounts> count_rows(const Dataset& dataset) {
  ByLevel<LevelCounts> levels;
  for (const Drawn& row : dataset.rows) {
    const auto add = [&](int op) {
      Counts& counts = levels[static_cast<int>(row.level)][{row.size, op}];
      counts.draws.add(row);
      counts.groups[row.sample % draw_groups].add(row);
      if (!row.duplicate) {
        counts.distinct.add(row);
      }
    };
    if (!row.identity) {
      add(any_operator);
    }
    if (!row.identity && row.size == 1) {
      add(static_cast<int>(std::ranges::find(dataset.operators, row.op) -
                           dataset.operators.begin()));
    }
  }
  return levels;
}

void add_rate(Table& table, const Dataset& dataset, Level level, std::pair<int, int> key,
              const Tally& tally) {
  const char* whole = dataset.exact ? "exact" : "partial";
  table.add(dataset, {name_of(level), key.first,
                      key.second == any_operator ? "all" : dataset.operators[key.second]->name,
                      dataset.enumerates ? whole : "sampled", tally.all, tally.compiled,
                      dataset.tested ? tally.passed : no_number, tally.rate(0, dataset),
                      tally.rate(1, dataset), tally.rate(2, dataset)});
}

/// The logarithm of a rate against the edits after the first. A group of -1 leaves no draw out.
Line fit_decay(const Dataset& dataset, const LevelCounts& counts, std::size_t measure,
               int without) {
  Numbers sizes;
  Numbers logs;
  Numbers weights;
  for (const auto& [key, cell] : counts) {
    const Proportion all = cell.draws.measure(measure, dataset);
    const Proportion out =
        without < 0 ? Proportion() : cell.groups[without].measure(measure, dataset);
    if (key.second == any_operator && all.hits > out.hits) {
      sizes.push_back(key.first - 1);
      logs.push_back(std::log((all.hits - out.hits) / (all.trials - out.trials)));
      weights.push_back(all.hits - out.hits);
    }
  }
  return fit_line(sizes, logs, weights);
}

void add_decay(Table& fits, Table& curves, const Dataset& dataset, Level level,
               const LevelCounts& counts, std::size_t measure) {
  const Line line = fit_decay(dataset, counts, measure, -1);
  if (std::isnan(line.slope)) {
    return;
  }
  Numbers slopes;
  for (int group = 0; group < draw_groups; ++group) {
    slopes.push_back(fit_decay(dataset, counts, measure, group).slope);
  }
  const Estimate slope = jackknife(line.slope, slopes);
  fits.add(dataset, {name_of(level), measure_keys[measure], std::exp(line.intercept),
                     Estimate{std::exp(slope.value), std::exp(slope.low), std::exp(slope.high)},
                     line.slope < 0 ? -std::log(2) / line.slope : no_number, line.r_squared});
  for (const auto& [key, cell] : counts) {
    if (key.second == any_operator) {
      curves.add(dataset, {name_of(level), measure_keys[measure], key.first,
                           cell.draws.rate(measure, dataset),
                           std::exp(line.intercept + line.slope * (key.first - 1))});
    }
  }
}

struct Contestant {
  std::string name;
  const Counts& counts;
};

void add_contrast(Table& table, const Dataset& dataset, int size, const Contestant& a,
                  const Contestant& b) {
  for (std::size_t measure = 0; measure < measure_keys.size(); ++measure) {
    const Proportion x = a.counts.draws.measure(measure, dataset);
    const Proportion y = b.counts.draws.measure(measure, dataset);
    if (x.trials > 0 && y.trials > 0) {
      const Estimate apart = difference(x, y);
      table.add(dataset, {size,
                          a.name,
                          b.name,
                          measure_keys[measure],
                          dataset.enumerates ? Estimate{apart.value} : apart,
                          cohens_h(x, y),
                          dataset.enumerates ? no_number : fisher_exact(x, y),
                          {}});
    }
  }
}

void adjust_from(Table& table, std::size_t first_row) {
  Numbers p;
  for (std::size_t i = first_row; i < table.rows.size(); ++i) {
    p.push_back(table.rows[i].cells[table.column("p")].value);
  }
  for (const double adjusted : holm(p)) {
    table.rows[first_row++].cells.back() = adjusted;
  }
}

void add_contrasts(Table& table, const Dataset& dataset, const ByLevel<LevelCounts>& levels) {
  const std::size_t first_row = table.rows.size();
  for (const auto& [key, counts] : levels[1]) {
    if (key.second == any_operator && levels[0].contains(key)) {
      add_contrast(table, dataset, key.first, {"statement", counts}, {"line", levels[0].at(key)});
    }
  }
  for (std::size_t level = 0; level < levels.size(); ++level) {
    const auto is_of_one = [](const auto& cell) { return cell.first.second != any_operator; };
    if (std::ranges::count_if(levels[level], is_of_one) > most_contrasted_operators) {
      continue;
    }
    const auto name = [&](int op) {
      return std::string(level_names[level]).append(" ").append(dataset.operators[op]->name);
    };
    for (const auto& [a, of_a] : levels[level]) {
      for (const auto& [b, of_b] : levels[level]) {
        if (a.second != any_operator && a.second < b.second) {
          add_contrast(table, dataset, 1, {name(a.second), of_a}, {name(b.second), of_b});
        }
      }
    }
  }
  adjust_from(table, first_row);
}

void add_contrasts_of_subjects(Table& table, const Table& contrasts) {
  for (const auto& group : contrasts.across_subjects(4)) {
    Numbers differences;
    int higher = 0;
    for (const TableRow* row : group) {
      differences.push_back(row->cells[contrasts.column("difference")].value);
      higher += differences.back() > 0;
    }
    const std::vector<Cell>& keys = group[0]->cells;
    table.add({all_subjects, group[0]->owner.design}, {keys[0],
                                                       keys[1],
                                                       keys[2],
                                                       keys[3],
                                                       group.size(),
                                                       higher,
                                                       median(differences),
                                                       signed_rank(differences),
                                                       {}});
  }
  adjust_from(table, 0);
}

void plot_rates(Chapter& chapter, const Table& rates, const Table& curves, bool many_subjects) {
  for (const std::string_view key : measure_keys) {
    chapter.plot({Plot::Shape::bars,
                  heading_of(key) + " of distinct single edits",
                  &rates,
                  "operator",
                  key,
                  "level",
                  {{"size", "1"}}});
  }
  for (const std::string_view key : measure_keys) {
    chapter.plot({Plot::Shape::curves,
                  heading_of(key) + " per draw, with the fit",
                  &curves,
                  "size",
                  "rate",
                  "level",
                  {{"measure", key}},
                  "fitted"});
  }
  for (std::size_t i = 0; many_subjects && i < measure_keys.size(); ++i) {
    chapter.plot({Plot::Shape::bars,
                  heading_of(measure_keys[i]) + " by subject",
                  &rates,
                  "subject",
                  measure_keys[i],
                  "level",
                  {{"size", "1"}, {"operator", "all"}},
                  "",
                  true});
  }
}

}  // namespace

void add_rates(Report& report, const Results& results) {
  using enum Unit;
  Chapter& chapter = report.chapter("rates", "Rates");
  const std::initializer_list<Column> columns{
      {"level"},           {"size", count},     {"operator"},      {"basis"},
      {"variants", count}, {"compiled", count}, {"passed", count}, {"compile_rate", rate},
      {"smr", rate},       {"nvr", rate}};
  Table& distinct = chapter.table(
      "rates", "Rates of distinct patches, as in the paper",
      "SMR is passed / variants and NVR is passed / compiled, without identities and duplicates. A "
      "sampled rate estimates that of the distinct patches in a sample of this size: it drifts as "
      "the sample grows and small spaces run out, and its 95% Wilson interval is approximate. An "
      "exact rate is of every edit that exists, and needs no interval.",
      columns);
  Table& draws = chapter.table(
      "draw_rates", "Rates per draw",
      "Duplicates count too. Each rate estimates a fixed probability, whatever the sample's size: "
      "that of one random patch, given that it is no identity. With 95% Wilson intervals.",
      columns);
  Table& fits =
      chapter.table("decay", "Decay with patch size",
                    "The rate per draw is fitted as 'first' for one edit, times 'factor' for each "
                    "further one. If "
                    "edits were independent, the two would be equal. The half-life is in edits.",
                    {{"level"},
                     {"measure", key},
                     {"first", share},
                     {"factor", Unit::estimate},
                     {"half_life", number},
                     {"r_squared", number}});
  Table& curves = chapter.table(
      "decay_curves", "The points of the decay curves", "",
      {{"level"}, {"measure", key}, {"size", count}, {"rate", rate}, {"fitted", share}}, 0);
  Table& contrasts = chapter.table(
      "contrasts", "Statement against line, and operator against operator",
      "A minus B, per draw. The effect size is Cohen's h: 0.2 is small, 0.5 medium and 0.8 large. "
      "p is from Fisher's exact test, and Holm's adjustment allows for all of a design's tests. An "
      "enumeration needs no test.",
      {{"size", count},
       {"a"},
       {"b"},
       {"measure", key},
       {"difference", rate},
       {"effect_size", number},
       {"p", p},
       {"p_holm", p}});
  Table& of_subjects = chapter.table(
      "subject_contrasts", "The same, with each subject as one observation",
      "p is from Wilcoxon's exact signed-rank test, which needs six subjects to get below 0.05.",
      {{"size", count},
       {"a"},
       {"b"},
       {"measure", key},
       {"subjects", count},
       {"a_higher", count},
       {"median_difference", share},
       {"p", p},
       {"p_holm", p}});
  for (const Dataset& dataset : results.datasets) {
    const ByLevel<LevelCounts> levels = count_rows(dataset);
    for (const Level level : edit_levels) {
      const LevelCounts& counts = levels[static_cast<int>(level)];
      for (const auto& [key, cell] : counts) {
        add_rate(distinct, dataset, level, key, cell.distinct);
        if (!dataset.enumerates) {
          add_rate(draws, dataset, level, key, cell.draws);
        }
      }
      for (std::size_t measure = 0; measure < measure_keys.size(); ++measure) {
        add_decay(fits, curves, dataset, level, counts, measure);
      }
    }
    add_contrasts(contrasts, dataset, levels);
    if (dataset.enumerates && !dataset.exact) {
      chapter.note(dataset,
                   "not every edit is known to be here, so the rates are partial: they hold for "
                   "these rows, and estimate nothing.");
    }
  }
  if (fits.rows.empty()) {
    chapter.note("A decay needs several sizes, as from 'mutascape sample --edits 1-5'.");
  }
  add_contrasts_of_subjects(of_subjects, contrasts);
  distinct.add_medians(3);
  draws.add_medians(3);
  fits.add_medians(2);
  curves.add_medians(3);
  plot_rates(chapter, distinct, curves,
             results.datasets.front().subject != results.datasets.back().subject);
}

}  // namespace mutascape
