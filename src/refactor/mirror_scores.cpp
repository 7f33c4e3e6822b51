#include <algorithm>

#include <nlohmann/json.hpp>

#include "refactor/suggest.hpp"
#include "refactor/suggestion_scores.hpp"
#include "util/progress.hpp"

namespace mutascape {
namespace {

/// How far the mirror got with a refactoring of the item's type.
enum class Reached { nothing, detection, part, all };

Reached reached_by(const MirrorStep& step, const std::string& type) {
  if (!type.empty() && step.type != type) {
    return Reached::nothing;
  }
  if (!step.is_applied()) {
    return Reached::detection;
  }
  return step.reason.empty() ? Reached::all : Reached::part;
}

struct MirrorTally {
  double items = 0;
  double detected = 0;
  double applied = 0;
  double in_part = 0;
  double as_expected = 0;
  double executed = 0;
  double bugs = 0;
  double avoided = 0;

  void add(const Case& item, const Mirrored& result, Reached reached) {
    const bool passed =
        result.execution && result.execution->verdict == CheckVerdict::no_difference_found;
    const bool is_bug = item.label && item.is_broken();
    ++items;
    detected += reached >= Reached::detection ? 1 : 0;
    applied += reached >= Reached::part ? 1 : 0;
    in_part += reached == Reached::part ? 1 : 0;
    executed += passed ? 1 : 0;
    if ((item.expected || !is_bug) &&
        same_tokens(result.files, item.expected.value_or(item.after).files)) {
      ++as_expected;
    }
    if (is_bug) {
      ++bugs;
      avoided += passed || result.files == item.before.files ? 1 : 0;
    }
  }
};

}  // namespace

Mirrored mirror_case(Examiner& examiner, const Case& item, const MirrorOrder& order) {
  return examiner.remembered(
      fmt::format("mirror {} {} {}", order.owner, order.trusting, order.execute), item.before,
      {.files = order.rewrite},
      [&] { return Json(mirror_rewrite(examiner.checker(), item.before, order)); });
}

void score_mirror(Evaluation& evaluation, bool trusting, Report& report) {
  Chapter& chapter = report.chapter("mirror", "The mirror");
  Table& summary = chapter.table("mirror", "Refactorings detected and applied again",
                                 "Of each item's own type. Those applied in part count as applied "
                                 "too. Executed outputs passed the execution gate; the "
                                 "others had only the static ones. A bug is avoided if execution "
                                 "passes the output, or if that is the original.",
                                 {{"refactoring_type"},
                                  {"items", Unit::count},
                                  {"detected", Unit::share},
                                  {"reapplied", Unit::share},
                                  {"in_part", Unit::count},
                                  {"as_expected", Unit::count},
                                  {"executed", Unit::count},
                                  {"bugs", Unit::count},
                                  {"bugs_avoided", Unit::count}});
  Table& shortfalls = chapter.table("mirror_shortfalls", "Not applied in full", "",
                                    {{"item"}, {"status"}, {"reason"}}, 40);
  chapter.plot(
      {.title = "applied again", .table = &summary, .x = "refactoring_type", .y = "reapplied"});
  std::map<std::string, MirrorTally> tallies;
  Progress progress("items", 0, std::ssize(evaluation.cases));
  for (const Case& item : evaluation.cases) {
    progress.advance(1);
    if (item.before.language != Language::java || item.after.files.empty()) {
      continue;
    }
    const Mirrored result =
        mirror_case(evaluation.examiner, item, {.rewrite = item.after.files, .trusting = trusting});
    const std::string type(type_named(item.kind) == nullptr ? item.kind
                                                            : type_named(item.kind)->name);
    const auto rank = [&](const MirrorStep& step) { return reached_by(step, type); };
    const auto best = std::ranges::max_element(result.steps, {}, rank);
    const Reached reached = best == result.steps.end() ? Reached::nothing : rank(*best);
    tallies[type.empty() ? "(unknown)" : type].add(item, result, reached);
    tallies["all"].add(item, result, reached);
    if (reached == Reached::nothing) {
      shortfalls.add(evaluation.owner(), {item.name, "not detected", ""});
    } else if (reached != Reached::all) {
      shortfalls.add(
          evaluation.owner(),
          {item.name, reached == Reached::part ? "in part" : best->status, best->reason});
    }
  }
  for (const auto& [type, it] : tallies) {
    summary.add(evaluation.owner(), {type, it.items, it.detected / it.items, it.applied / it.items,
                                     it.in_part, it.as_expected, it.executed, it.bugs, it.avoided});
  }
}

}  // namespace mutascape
