#include <algorithm>

#include "cli/refactor.hpp"
#include "cli/settings_reader.hpp"
#include "cli/table.hpp"
#include "refactor/suggest.hpp"
#include "refactor/suggestion_scores.hpp"
#include "report/report.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

Numbers read_temperatures(const Arguments& arguments) {
  const std::string given = lower(arguments.text("temperatures"));
  Numbers temperatures;
  for (const std::string& one :
       split(given == "sweep" ? "0 .1 .2 .3 .4 .5 .6 .7 .8 .9 1" : given, ",; ")) {
    temperatures.push_back(read_real("temperatures", one, 0, 2));
  }
  std::ranges::sort(temperatures);
  temperatures.erase(std::unique(temperatures.begin(), temperatures.end()), temperatures.end());
  return temperatures;
}

Strings read_list(const Arguments& arguments, std::string_view option, const Strings& words) {
  Strings chosen = split(lower(arguments.text(option, words[0])), ",; ");
  if (chosen.empty() ||
      !std::ranges::all_of(chosen, [&](auto& it) { return contains(words, it); })) {
    throw usage_error("--{} takes some of {}, not '{}'.", option, join(words, ", "),
                      arguments.text(option));
  }
  return chosen;
}

SuggestionTrial read_suggestion_trial(const Arguments& arguments) {
  if (!arguments.has("model") && !fs::is_directory(arguments.text("replies"))) {
    throw usage_error("scoring suggestions needs --model, or a folder of them for --replies.");
  }
  return {read_list(arguments, "prompt", prompt_levels), arguments.text("replies"),
          arguments.text("ratings")};
}

void evaluate_judges(Evaluation& evaluation, Report& report) {
  if (std::ranges::none_of(evaluation.cases,
                           [](const Case& item) { return item.label.has_value(); })) {
    throw usage_error("no item has a label. Add a labels.csv with the columns name and label.");
  }
  const std::vector<ScoredAnswer> answers = judge_cases(evaluation);
  evaluation.log.add(evaluation.name, answers);
  score_judges(evaluation, answers, report);
}

}  // namespace

ExitCode run_evaluate(Arguments& arguments) {
  const bool json = wants_json(arguments);
  const Strings tasks = read_list(arguments, "task", {"judge", "mirror", "suggest"});
  const fs::path folder = arguments.operands()[0];
  std::vector<Case> cases = read_cases(folder, {arguments.all("include"), arguments.all("exclude")},
                                       arguments.text("encoding"));
  const Panel panel = read_panel(arguments);
  const ModelOptions model_options = read_model_options(arguments);
  Checker checker(read_check_options(arguments, {}));
  const RefactorLog log(read_database(arguments));
  ModelClient client(model_options, log);
  Examiner examiner(checker, log);
  Evaluation evaluation{fs::canonical(folder).filename(),
                        std::move(cases),
                        examiner,
                        client,
                        log,
                        panel,
                        read_temperatures(arguments),
                        static_cast<int>(arguments.integer("variants", 0, 0, 100))};
  Report report;
  describe_cases(evaluation, report);
  if (contains(tasks, "judge")) {
    evaluate_judges(evaluation, report);
  }
  if (contains(tasks, "mirror")) {
    score_mirror(evaluation, arguments.has("trust-conventions"), report);
  }
  if (contains(tasks, "suggest")) {
    score_suggestions(evaluation, read_suggestion_trial(arguments), report);
  }
  print(json ? as_json(report) : as_text(report));
  if (arguments.has("html")) {
    write_named_file(arguments.text("html"), ".html",
                     as_html(report, "Refactorings in " + evaluation.name));
  }
  for (const auto& [why, count] : evaluation.failures) {
    log::warn(fmt::format("{} got no answer from {}", counted(count, "request"), why));
  }
  if (!evaluation.failures.empty()) {
    throw usage_error("the scores lack those answers. The same command again asks only for them.");
  }
  return exit_done;
}

}  // namespace mutascape
