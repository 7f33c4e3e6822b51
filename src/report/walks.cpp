// How robustness changes along neutral walks.

#include <algorithm>

#include "report/chapters.hpp"

namespace mutascape {
namespace {

constexpr std::size_t steps_in_text = 60;

struct AtStep {
  Tally tally;
  double walks = 0;
  double edits_kept = 0;
};

void add_walks_of(Table& steps, Table& distances, const Dataset& dataset) {
  std::map<std::pair<Level, int>, AtStep> by_step;
  std::map<std::pair<Level, int>, Tally> by_distance;
  for (const Drawn& row : dataset.steps) {
    AtStep& step = by_step[{row.level, (row.sample - 1) % dataset.walk + 1}];
    ++step.walks;
    step.edits_kept += row.size - 1;
    if (!row.duplicate) {
      step.tally.add(row);
      by_distance[{row.level, row.size - 1}].add(row);
    }
  }
  for (const auto& [key, step] : by_step) {
    steps.add(dataset, {name_of(key.first), key.second, step.walks, step.walks - step.tally.all,
                        step.edits_kept / step.walks, step.tally.rate(0, dataset),
                        step.tally.rate(1, dataset), step.tally.rate(2, dataset)});
  }
  for (const auto& [key, tally] : by_distance) {
    distances.add(dataset,
                  {name_of(key.first), key.second, tally.all, tally.measure(0, dataset).value(),
                   tally.measure(1, dataset).value(), tally.measure(2, dataset).value()});
  }
}

}  // namespace

void add_walks(Report& report, const Results& results) {
  using enum Unit;
  if (std::ranges::all_of(results.datasets, [](auto& it) { return it.steps.empty(); })) {
    return;
  }
  Chapter& chapter = report.chapter("walks", "Neutral walks");
  Table& steps = chapter.table("walk_steps", "Robustness at each step",
                               "The rates are of one more edit to the program that each walk has "
                               "come to. The distance is the number of edits that a walk has kept. "
                               "A walk is stuck if it finds no edit that changes its program, and "
                               "is then left out of the rates.",
                               {{"level"},
                                {"step", count},
                                {"walks", count},
                                {"stuck", count},
                                {"mean_distance", number},
                                {"compile_rate", rate},
                                {"smr", rate},
                                {"nvr", rate}},
                               steps_in_text);
  Table& distances = chapter.table(
      "walk_distances", "Robustness at each distance",
      "Only the walks in robust methods get far, so a rise here need not be a rise within any "
      "walk. One walk's steps are not independent, so there are no intervals.",
      {{"level"},
       {"distance", count},
       {"steps", count},
       {"compile_rate", share},
       {"smr", share},
       {"nvr", share}},
      steps_in_text);
  for (const Dataset& dataset : results.datasets) {
    add_walks_of(steps, distances, dataset);
  }
  steps.add_medians(2);
  distances.add_medians(2);
  chapter.plot({Plot::Shape::curves, "SMR along the walks", &steps, "step", "smr", "level"});
  chapter.plot({Plot::Shape::curves, "Edits kept", &steps, "step", "mean_distance", "level"});
}

}  // namespace mutascape
