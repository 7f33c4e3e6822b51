#pragma once

#include "refactor/judge.hpp"

namespace mutascape {

/// The models' ruling, and what execution makes of it.
struct Judgement {
  Ruling ruling;
  /// Null where there is nothing to run.
  std::optional<Finding> finding;
  Said said = Said::unparsed;
  bool by_execution = false;
  SourceTexts program;
  std::optional<bool> performed;

  [[nodiscard]] bool is_decided() const { return said == Said::yes || said == Said::no; }
};

/// Execution outranks the ruling wherever it can tell.
Judgement judge_pair(Checker& checker, const Ruling& ruling, const Program& before,
                     const Program& after);

/// One program that holds up settles it, whoever wrote it.
Judgement judge_request(Examiner& examiner, const Ruling& ruling, const Program& original,
                        const std::string& request);

}  // namespace mutascape
