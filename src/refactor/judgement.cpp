#include "refactor/judgement.hpp"

namespace mutascape {

Judgement judge_pair(Checker& checker, const Ruling& ruling, const Program& before,
                     const Program& after) {
  const Finding finding = checker.check(before, after);
  if (finding.verdict == CheckVerdict::inconclusive) {
    return {ruling, finding, ruling.said};
  }
  return {ruling, finding, finding.is_fault() ? Said::no : Said::yes, true};
}

Judgement judge_request(Examiner& examiner, const Ruling& ruling, const Program& original,
                        const std::string& request) {
  Judgement judgement{ruling, std::nullopt, ruling.said};
  for (const Opinion& opinion : ruling.opinions) {
    if (opinion.answer.said != Said::yes) {
      continue;
    }
    const Solution solution = examine_solution(examiner, original, request, opinion);
    if (solution.holds()) {
      return {ruling, solution.finding,       Said::yes,
              true,   solution.program.files, solution.performed};
    }
    if (ruling.said == Said::yes && !judgement.by_execution) {
      const bool faulty = solution.finding.is_fault() || solution.performed == false;
      judgement = {ruling, solution.finding,       faulty ? Said::no : Said::unparsed,
                   faulty, solution.program.files, solution.performed};
    }
  }
  return judgement;
}

}  // namespace mutascape
