// How each search went.

#include "report/chapters.hpp"

namespace mutascape {
namespace {

constexpr std::size_t search_rows_in_text = 12;
/// Less than this is a measure's noise.
constexpr double least_advance = 0.001;

struct Contribution {
  double candidates = 0;
  double compiled = 0;
  double passed = 0;
  double helped = 0;
  double advances = 0;
  double best = 0;
};

Owner owner_of(const SearchHistory& search) {
  return {search.subject, fmt::format("{} (run {})", search.command, search.run)};
}

void add_history(Table& history, Table& operators, const SearchHistory& search) {
  const Owner owner = owner_of(search);
  const auto add_point = [&](const SearchHistory::Step& step, double best, std::string_view op) {
    history.add(owner, {step.elapsed_ns / 1e9, step.number, op, best});
  };
  std::map<std::string, Contribution> by_operator;
  double best = 0;
  add_point({}, best, "");
  for (const SearchHistory::Step& step : search.steps) {
    Contribution& own = by_operator[step.op.empty() ? "(none added)" : step.op];
    ++own.candidates;
    own.compiled += step.outcome > Outcome::compile_error ? 1 : 0;
    own.passed += step.outcome == Outcome::pass ? 1 : 0;
    own.helped += step.worth >= least_advance ? 1 : 0;
    own.best = std::max(own.best, step.worth);
    if (step.worth >= best + least_advance) {
      best = step.worth;
      ++own.advances;
      add_point(step, best, step.op);
    }
  }
  if (!search.steps.empty()) {
    add_point(search.steps.back(), best, "");
  }
  std::vector<std::pair<std::string, Contribution>> ranked(by_operator.begin(), by_operator.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& it) {
    return std::pair(it.second.best, it.second.helped);
  });
  for (const auto& [op, it] : ranked) {
    operators.add(owner,
                  {op, it.candidates, it.compiled, it.passed, it.helped, it.advances, it.best});
  }
}

}  // namespace

void add_searches(Report& report, const Results& results) {
  using enum Unit;
  if (results.searches.empty()) {
    return;
  }
  Chapter& chapter = report.chapter("searches", "Searches");
  Table& history = chapter.table(
      "search_history", "The best so far",
      "For a repair, that is the share of the failing cases that a candidate mends, with no other "
      "test known to break. For an improvement, it is the share of the search's own measure that a "
      "passing candidate saves, before generated calls and timing have had their say.",
      {{"seconds", number}, {"step", count}, {"operator"}, {"best_so_far", share}});
  Table& operators = chapter.table(
      "search_operators", "What each operator gave",
      "A candidate counts for the edit that was added to it last. It helped if it is better than "
      "the unedited program, and is an advance if it is better than all before it.",
      {{"operator"},
       {"candidates", count},
       {"compiled", count},
       {"passed", count},
       {"helped", count},
       {"advances", count},
       {"best", share}},
      search_rows_in_text);
  Table& edits = chapter.table(
      "search_edits", "Each edit's share",
      "What a confirmed patch loses without the edit, as a share of what it loses without each.",
      {{"rank", count}, {"variant", id}, {"edit"}, {"share", share}});
  for (const SearchHistory& search : results.searches) {
    add_history(history, operators, search);
    for (const SearchHistory::SolutionEdit& it : search.edits) {
      edits.add(owner_of(search), {it.rank, it.variant, it.edit, it.share});
    }
  }
  chapter.plot({Plot::Shape::curves, "The best so far", &history, "seconds", "best_so_far"});
}

}  // namespace mutascape
