#pragma once

#include "gaps/excuses.hpp"
#include "gaps/touched.hpp"
#include "store/reader.hpp"
#include "study/scheduler.hpp"

namespace mutascape {

/// A single edit of a touched line.
struct Mutant {
  /// Its row's `sample`.
  std::int64_t number = 0;
  int target = 0;
  Patch patch;
  /// What it edits.
  Span place;
  /// The first of its own lines that is touched.
  int line = 0;
  /// With one, it is not judged.
  Excuse excuse = Excuse::none;
  StoredVerdict verdict;

  [[nodiscard]] const std::string& op() const { return patch.edits[0].name(); }
  [[nodiscard]] bool is_judged() const { return excuse == Excuse::none; }
  /// It is another program, and passes.
  [[nodiscard]] bool survives() const {
    return verdict.outcome == Outcome::pass && !verdict.same_bytecode;
  }
};

/// Leaves the experiment only the methods with a touched line.
void keep_touched_methods(Experiment& experiment, const TouchedLines& touched);

/// By method. Of the edits that give a method the same tokens, only the first is listed. The
/// paper's operators edit statements.
std::vector<Mutant> list_mutants(const Experiment& experiment, const std::vector<Site>& sites,
                                 const Operators& operators, const TouchedLines& touched,
                                 Logging logging);

/// Equal for lists that have the same mutants to judge.
std::string digest_of(const std::vector<Mutant>& mutants, const Experiment& experiment);

Source source_of(const std::vector<Mutant>& mutants, const Experiment& experiment);

/// What stands in its method's region.
std::string region_of(const Mutant& mutant, const Experiment& experiment);

}  // namespace mutascape
