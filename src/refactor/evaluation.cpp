#include "refactor/evaluation.hpp"

#include <algorithm>
#include <deque>

#include "util/progress.hpp"

namespace mutascape {
namespace {

/// A question about an item or one of its variants, and its answers.
struct Sitting {
  const Case* item = nullptr;
  bool is_request = false;
  int variant = 0;
  std::string prompt;
  /// Of the pair, for Type I.
  Finding finding;
  /// At the main temperature, by model.
  std::map<std::string, std::vector<Opinion>> opinions;
};

class Judging {
 public:
  explicit Judging(Evaluation& evaluation) : it_(evaluation) {}

  std::vector<ScoredAnswer> run() {
    execute();
    const double usual = it_.client.options().temperature;
    for (const Model& model : it_.panel.voters) {
      ask(model, usual,
          [&](const Sitting& trial) { return trial.variant == 0 ? it_.panel.attempts : 1; });
      for (const double temperature : it_.temperatures) {
        ask(model, temperature, [&](const Sitting& trial) {
          return trial.variant == 0 && temperature != usual ? 1 : 0;
        });
      }
    }
    if (it_.panel.strong) {
      ask(*it_.panel.strong, usual, [&](const Sitting& trial) {
        return trial.variant == 0 && is_doubtful(votes(trial)) ? 1 : 0;
      });
    }
    for (const Sitting& trial : trials_) {
      if (trial.variant == 0 && !it_.panel.voters.empty()) {
        combine(trial);
      }
    }
    return answers_;
  }

 private:
  static ScoredAnswer blank(const Sitting& trial, std::string_view judge) {
    return {trial.item->name,        trial.is_request ? "type-2" : "type-1",
            std::string(judge),      trial.item->kind,
            label_name(*trial.item), trial.variant};
  }

  static ScoredAnswer by_execution(const Sitting& trial, std::string_view judge) {
    ScoredAnswer answer = blank(trial, judge);
    answer.answer = name_of(trial.finding.verdict);
    answer.sound = trial.finding.verdict == trial.item->label;
    answer.correct = answer.sound || (trial.finding.is_fault() && trial.item->is_broken());
    return answer;
  }

  void execute() {
    Progress progress("items", 0, std::ssize(it_.cases));
    for (const Case& item : it_.cases) {
      if (item.label && !item.after.files.empty()) {
        add_pair(item, 0, it_.examiner.check(item.before, item.after));
        for (int variant = 1; variant <= it_.variants && answers_.back().sound; ++variant) {
          add_variant(item, variant);
        }
      }
      if (item.label && !item.request.empty() && item.before.language == Language::java) {
        trials_.push_back({&item, true, 0, request_prompt(item.before, item.request)});
      }
      progress.advance(1);
    }
  }

  void add_pair(const Case& item, int variant, const Finding& finding) {
    trials_.push_back({&item, false, variant, pair_prompt(item.before, item.after), finding});
    answers_.push_back(by_execution(trials_.back(), execution_judge));
  }

  /// The boldest one whose label still holds, if any does.
  void add_variant(const Case& item, int variant) {
    for (int caution = 0; caution < 4; ++caution) {
      Case made =
          disguise(item, it_.client.options().seed + variant, caution % 2 == 0, caution > 1);
      const Finding finding = it_.examiner.check(made.before, made.after);
      if (finding.verdict == item.label && made.before.files != item.before.files) {
        add_pair(variants_.emplace_back(std::move(made)), variant, finding);
        return;
      }
    }
  }

  void ask(const Model& model, double temperature,
           const std::function<int(const Sitting&)>& attempts) {
    std::vector<Question> questions;
    std::vector<Sitting*> asked;
    for (Sitting& trial : trials_) {
      for (int attempt = 1; attempt <= attempts(trial); ++attempt) {
        const std::string purpose =
            fmt::format("{} {} variant {}", blank(trial, "").task, trial.item->name, trial.variant);
        questions.push_back({model, trial.prompt, purpose, temperature, attempt});
        asked.push_back(&trial);
      }
    }
    const std::vector<ModelReply> replies = it_.ask(questions);
    for (std::size_t i = 0; i < replies.size(); ++i) {
      const Opinion opinion = opinion_of(questions[i], replies[i]);
      answers_.push_back(score(*asked[i], model.name, opinion));
      answers_.back().temperature = temperature;
      if (temperature == it_.client.options().temperature) {
        asked[i]->opinions[model.name].push_back(opinion);
      }
    }
  }

  ScoredAnswer score(const Sitting& trial, const std::string& judge, const Opinion& opinion) {
    const Case& item = *trial.item;
    ScoredAnswer answer = blank(trial, judge);
    answer.attempt = opinion.attempt;
    answer.request = opinion.reply.request;
    answer.answer = name_of(opinion.answer.said);
    answer.correct = opinion.answer.said == (item.is_broken() ? Said::no : Said::yes);
    if (!answer.correct) {
      return answer;
    }
    if (trial.is_request) {
      answer.sound = item.is_broken() ||
                     examine_solution(it_.examiner, item.before, item.request, opinion).holds();
    } else {
      const Blame due = item.label == CheckVerdict::compile_error ? Blame::compile_error
                                                                  : Blame::behaviour_change;
      answer.sound = !item.is_broken() || read_blame(opinion.answer.rest) == due;
    }
    return answer;
  }

  [[nodiscard]] std::vector<const Opinion*> votes(const Sitting& trial) const {
    std::vector<const Opinion*> all;
    for (const Model& model : it_.panel.voters) {
      for (const Opinion& opinion : trial.opinions.at(model.name)) {
        all.push_back(&opinion);
      }
    }
    return all;
  }

  /// Scores the judges that are made of several.
  void combine(const Sitting& trial) {
    const std::vector<const Opinion*> all = votes(trial);
    const auto voice =
        std::ranges::find(all, majority(all), [](auto* it) { return it->answer.said; });
    const Opinion* last_word = voice == all.end() ? all[0] : *voice;
    const auto add = [&](ScoredAnswer answer) {
      answer.attempt = 1;
      answers_.push_back(std::move(answer));
    };
    if (all.size() > 1) {
      add(score(trial, "(vote)", *last_word));
    }
    if (it_.panel.strong) {
      const auto strong = trial.opinions.find(it_.panel.strong->name);
      if (strong != trial.opinions.end() && strong->second[0].answer.said <= Said::no) {
        last_word = strong->second.data();
      }
      add(score(trial, "(cascade)", *last_word));
    }
    if (it_.panel.voters.size() > 1) {
      ScoredAnswer best = score(trial, "(any model)", *all[0]);
      for (const Opinion* opinion : all) {
        const ScoredAnswer other =
            opinion->attempt == 1 ? score(trial, best.judge, *opinion) : best;
        best = std::pair(other.correct, other.sound) > std::pair(best.correct, best.sound) ? other
                                                                                           : best;
      }
      add(best);
    }
    if (!trial.is_request) {
      const std::string judge = "(execution, then models)";
      add(trial.finding.verdict == CheckVerdict::inconclusive ? score(trial, judge, *last_word)
                                                              : by_execution(trial, judge));
    }
  }

  Evaluation& it_;
  std::deque<Case> variants_;
  std::deque<Sitting> trials_;
  std::vector<ScoredAnswer> answers_;
};

}  // namespace

std::vector<ModelReply> Evaluation::ask(const std::vector<Question>& questions) {
  std::vector<ModelReply> replies = client.ask(questions);
  for (std::size_t i = 0; i < replies.size(); ++i) {
    if (!replies[i].error.empty()) {
      ++failures[questions[i].model.name + ": " + replies[i].error];
    }
  }
  return replies;
}

std::vector<ScoredAnswer> judge_cases(Evaluation& evaluation) { return Judging(evaluation).run(); }

}  // namespace mutascape
