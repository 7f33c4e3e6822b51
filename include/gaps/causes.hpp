#pragma once

#include "gaps/mutants.hpp"

namespace mutascape {

/// Mutants that survive for one reason.
struct Gap {
  /// The one that stands for them.
  const Mutant* mutant = nullptr;
  std::vector<const Mutant*> others;

  [[nodiscard]] bool is_reached() const { return mutant->verdict.reached; }
  [[nodiscard]] std::string_view kind() const { return is_reached() ? "unnoticed" : "unreached"; }
};

/// By the rules of docs/gaps.md, in the order of the files and their lines.
std::vector<Gap> gaps_among(const std::vector<Mutant>& mutants, const std::vector<Target>& targets);

/// Those of its method's tests that run the mutant's first line of code.
std::vector<int> tests_that_run(const Mutant& mutant, const Experiment& experiment);

}  // namespace mutascape
