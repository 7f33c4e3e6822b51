#pragma once

#include "refactor/cases.hpp"
#include "refactor/judge.hpp"
#include "report/document.hpp"

namespace mutascape {

/// A data set, and all that is needed to score anything on it.
struct Evaluation {
  std::string name;
  std::vector<Case> cases;
  Examiner& examiner;
  ModelClient& client;
  const RefactorLog& log;
  Panel panel;
  /// For the sweep. Empty for none.
  Numbers temperatures;
  /// Metamorphic variants of each item.
  int variants = 0;
  /// Requests that got no answer, by why.
  std::map<std::string, int> failures;

  [[nodiscard]] Owner owner() const { return {name, "refactoring"}; }

  /// Asks, and counts the failures.
  std::vector<ModelReply> ask(const std::vector<Question>& questions);
};

/// The report's first chapter, which every other needs.
void describe_cases(const Evaluation& evaluation, Report& report);

/// Has execution and each model judge the labelled items.
std::vector<ScoredAnswer> judge_cases(Evaluation& evaluation);

void score_judges(const Evaluation& evaluation, const std::vector<ScoredAnswer>& answers,
                  Report& report);

/// The judge that needs no model.
inline constexpr std::string_view execution_judge = "execution";

}  // namespace mutascape
