#include <algorithm>
#include <set>

#include "refactor/evaluation.hpp"
#include "report/wording.hpp"

namespace mutascape {
namespace {

using Answers = std::vector<const ScoredAnswer*>;

template <typename Condition>
Answers those(const Answers& answers, Condition condition) {
  Answers kept;
  std::ranges::copy_if(answers, std::back_inserter(kept), [&](auto* it) { return condition(*it); });
  return kept;
}

template <typename Condition>
Proportion share_of(const Answers& answers, Condition condition) {
  return {static_cast<double>(those(answers, condition).size()),
          static_cast<double>(answers.size())};
}

bool is_correct(const ScoredAnswer& answer) { return answer.correct; }

bool is_alarm(const ScoredAnswer& answer) {
  return contains(Strings{"no", "compile-error", "behaviour-change"}, answer.answer);
}

/// Each bug type apart, and then all together.
std::vector<std::pair<std::string, Answers>> by_bug_type(const Answers& answers) {
  std::map<std::string, Answers> groups;
  for (const ScoredAnswer* answer : answers) {
    groups[answer->task == "type-2"       ? "type II"
           : answer->label == "preserved" ? "preserved"
                                          : "type I"]
        .push_back(answer);
  }
  std::vector<std::pair<std::string, Answers>> all(groups.begin(), groups.end());
  all.emplace_back("all", answers);
  return all;
}

class Scorer {
 public:
  Scorer(const Evaluation& evaluation, Chapter& chapter) : it_(evaluation), chapter_(chapter) {
    for (const std::string_view key : {"accuracy", "false_alarms"}) {
      chapter.plot({.title = heading_of(key), .table = &accuracy_, .x = "judge", .y = key});
    }
  }

  void add(const std::string& judge, const Answers& all) {
    const double usual = it_.client.options().temperature;
    const Answers main =
        those(all, [&](auto& it) { return it.temperature.value_or(usual) == usual; });
    const Answers originals = those(main, [](auto& it) { return it.variant == 0; });
    const Answers firsts = those(originals, [](auto& it) { return it.attempt == 1; });
    add_accuracy(judge, firsts);
    if (std::ranges::count(it_.panel.voters, judge, &Model::name) > 0) {
      add_attempts(judge, originals);
      add_sweep(judge, those(all, [](auto& it) { return it.variant == 0 && it.attempt == 1; }));
    }
    add_variants(judge, firsts, those(main, [](auto& it) { return it.variant > 0; }));
  }

 private:
  void add_accuracy(const std::string& judge, const Answers& answers) {
    const auto saying = [&](const Strings& words) {
      return those(answers, [&](auto& it) { return contains(words, it.answer); }).size();
    };
    const Answers answered = those(answers, [](auto& it) { return it.answer != "error"; });
    const Answers pairs = those(answered, [](auto& it) { return it.task == "type-1"; });
    accuracy_.add(
        it_.owner(),
        {judge, answered.size(), wilson(share_of(answered, is_correct)),
         share_of(those(pairs, [](auto& it) { return it.label != "preserved"; }), is_correct)
             .value(),
         share_of(those(pairs, [](auto& it) { return it.label == "preserved"; }), is_alarm).value(),
         those(answered, [](auto& it) { return it.correct && !it.sound; }).size(),
         saying({"unparsed", "inconclusive"}), saying({"truncated"}), saying({"error"})});
    std::map<std::string, Answers> labels;
    std::map<std::string, Answers> kinds;
    for (const ScoredAnswer* answer : answered) {
      labels[answer->task == "type-2" ? "type II" : answer->label].push_back(answer);
      kinds[answer->kind].push_back(answer);
      if (!answer->sound && judge[0] != '(') {
        misses_.add(it_.owner(),
                    {judge, answer->item, answer->task, answer->label, answer->answer});
      }
    }
    for (const auto& [table, groups] : {std::pair(&labels_, &labels), std::pair(&kinds_, &kinds)}) {
      for (const auto& [name, group] : *groups) {
        table->add(it_.owner(), {judge, name, group.size(), share_of(group, is_correct).value(),
                                 share_of(group, [](auto& it) { return it.sound; }).value()});
      }
    }
  }

  void add_attempts(const std::string& judge, const Answers& answers) {
    if (it_.panel.attempts > 1) {
      plot(attempts_, judge, "k", "pass_at_k");
      plot(attempts_, judge, "k", "consistency_at_k");
    }
    for (const auto& [type, group] : by_bug_type(answers)) {
      for (int k = 1; k <= it_.panel.attempts; ++k) {
        std::map<std::string, Answers> items;
        for (const ScoredAnswer* answer :
             those(group, [&](auto& it) { return it.attempt <= k && it.answer != "error"; })) {
          items[answer->task + answer->item].push_back(answer);
        }
        Numbers passes;
        Numbers shares;
        for (const auto& [item, tries] : items) {
          shares.push_back(share_of(tries, is_correct).value());
          passes.push_back(shares.back() > 0 ? 1 : 0);
        }
        attempts_.add(it_.owner(), {judge, type, k, items.size(), mean(passes), mean(shares)});
      }
    }
  }

  void add_sweep(const std::string& judge, const Answers& answers) {
    if (!it_.temperatures.empty()) {
      plot(sweep_, judge, "temperature", "accuracy");
    }
    for (const auto& [type, group] : by_bug_type(answers)) {
      for (const double temperature : it_.temperatures) {
        const Answers there = those(
            group, [&](auto& it) { return it.temperature == temperature && it.answer != "error"; });
        sweep_.add(it_.owner(),
                   {judge, type, temperature, there.size(), share_of(there, is_correct).value()});
      }
    }
  }

  void add_variants(const std::string& judge, const Answers& originals, const Answers& variants) {
    std::map<std::string, const ScoredAnswer*> original;
    for (const ScoredAnswer* answer :
         those(originals, [](auto& it) { return it.task == "type-1" && it.answer != "error"; })) {
      original[answer->item] = answer;
    }
    const Answers asked = those(
        variants, [&](auto& it) { return it.answer != "error" && original.contains(it.item); });
    if (!asked.empty()) {
      variants_.add(
          it_.owner(),
          {judge, asked.size(),
           share_of(asked, [&](auto& it) { return it.answer == original[it.item]->answer; })
               .value(),
           share_of(asked, [&](auto& it) { return original[it.item]->correct; }).value(),
           share_of(asked, is_correct).value()});
    }
  }

  void plot(const Table& table, const std::string& judge, std::string_view x, std::string_view y) {
    const std::string_view lasting = std::ranges::find(it_.panel.voters, judge, &Model::name)->name;
    chapter_.plot({Plot::Shape::scatter,
                   fmt::format("{}: {}", heading_of(y), judge),
                   &table,
                   x,
                   y,
                   "",
                   {{"judge", lasting}, {"bug_type", "all"}},
                   y});
  }

  const Evaluation& it_;
  Chapter& chapter_;
  Table& accuracy_ = chapter_.table("accuracy", "Accuracy",
                                    "Of each model's first attempts. Caught is the share of broken "
                                    "pairs that were called so, and false alarms "
                                    "that of preserved ones. Unsound answers have the right "
                                    "verdict with the wrong reason or code. Undecided and "
                                    "truncated ones count as wrong; failed requests are left out.",
                                    {{"judge"},
                                     {"answers", Unit::count},
                                     {"accuracy", Unit::rate},
                                     {"caught", Unit::share},
                                     {"false_alarms", Unit::share},
                                     {"unsound", Unit::count},
                                     {"undecided", Unit::count},
                                     {"truncated", Unit::count},
                                     {"failed", Unit::count}});
  Table& labels_ = chapter_.table("by_label", "By label",
                                  "A sound answer also has the true reason, or code that holds up.",
                                  {{"judge"},
                                   {"label"},
                                   {"answers", Unit::count},
                                   {"correct", Unit::share},
                                   {"sound", Unit::share}});
  Table& kinds_ = chapter_.table("by_refactoring_type", "By type of refactoring", "",
                                 {{"judge"},
                                  {"refactoring_type"},
                                  {"answers", Unit::count},
                                  {"correct", Unit::share},
                                  {"sound", Unit::share}},
                                 0);
  Table& attempts_ = chapter_.table("attempts", "pass@k and consistency@k",
                                    "The share of items with a correct verdict among their first k "
                                    "attempts, and the mean share of those attempts "
                                    "that are correct.",
                                    {{"judge"},
                                     {"bug_type"},
                                     {"k", Unit::count},
                                     {"items", Unit::count},
                                     {"pass_at_k", Unit::share},
                                     {"consistency_at_k", Unit::share}});
  Table& sweep_ =
      chapter_.table("temperatures", "Temperature sweep", "One attempt at each temperature.",
                     {{"judge"},
                      {"bug_type"},
                      {"temperature", Unit::number},
                      {"answers", Unit::count},
                      {"accuracy", Unit::share}});
  Table& variants_ = chapter_.table("variants", "Metamorphic variants",
                                    "Pairs with other names and numbers, whose label execution has "
                                    "confirmed. A verdict held if it is the "
                                    "original's.",
                                    {{"judge"},
                                     {"variants", Unit::count},
                                     {"held", Unit::share},
                                     {"accuracy_on_originals", Unit::share},
                                     {"accuracy_on_variants", Unit::share}});
  Table& misses_ = chapter_.table("misses", "Answers that are not sound", "",
                                  {{"judge"}, {"item"}, {"task"}, {"label"}, {"answer"}}, 20);
};

}  // namespace

void describe_cases(const Evaluation& evaluation, Report& report) {
  Table& table = report.chapter("data", "The data set")
                     .table("items", "Items", "", {{"label"}, {"items", Unit::count}});
  std::map<std::string, int> counts;
  for (const Case& item : evaluation.cases) {
    ++counts[item.label ? label_name(item) : "(none)"];
  }
  for (const auto& [label, count] : counts) {
    table.add(evaluation.owner(), {label, count});
  }
}

void score_judges(const Evaluation& evaluation, const std::vector<ScoredAnswer>& answers,
                  Report& report) {
  Chapter& chapter = report.chapter("judges", "Finding bugs");
  Scorer scorer(evaluation, chapter);
  Strings judges;
  std::map<std::string, Answers> by_judge;
  for (const ScoredAnswer& answer : answers) {
    if (!by_judge.contains(answer.judge)) {
      judges.push_back(answer.judge);
    }
    by_judge[answer.judge].push_back(&answer);
  }
  for (const std::string& judge : judges) {
    scorer.add(judge, by_judge[judge]);
  }
  if (evaluation.panel.strong) {
    chapter.note(evaluation.panel.strong->name + " was asked only where the others were in doubt.");
  }
  if (std::ranges::all_of(evaluation.cases, &Case::is_broken)) {
    chapter.note("No pair is preserved, so a judge that always says NO scores best here.");
  }
}

}  // namespace mutascape
