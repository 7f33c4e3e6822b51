#pragma once

#include "gaps/causes.hpp"

namespace mutascape {

struct GapSurvey {
  const Experiment& experiment;
  const std::vector<Mutant>& mutants;
  std::vector<Gap> gaps;
};

std::string as_text(const GapSurvey& survey);
std::string as_json(const GapSurvey& survey);
std::string as_csv(const GapSurvey& survey);

/// SARIF 2.1.0. Its paths start with `prefix`.
std::string as_sarif(const GapSurvey& survey, const std::string& prefix);

/// The mutation-testing report that Stryker's viewer reads. It has every mutant, not only gaps.
std::string as_stryker(const GapSurvey& survey);

/// For `patch -p1` in the project's root.
std::string diff_of(const Mutant& mutant, const Experiment& experiment);

/// A sentence: which tests run the gap's code, if any do.
std::string tests_in_words(const Gap& gap, const Experiment& experiment);

/// With a line end. Bytes that are no UTF-8 are replaced.
std::string json_document(const Json& json);

}  // namespace mutascape
