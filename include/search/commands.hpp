#pragma once

#include "search/bench.hpp"
#include "store/reader.hpp"
#include "study/settings.hpp"

/// The three searches. Each writes its candidates to a run, and gives what it ends with.
namespace mutascape {

/// The best first. The experiment's rules must count fixes.
std::vector<Discovery> repair(const Experiment& experiment, const Settings& settings,
                              const Budget& budget, RunWriter& writer, std::size_t most_patches);

/// A patch that has a witness, or whose gain may be noise, is not accepted.
std::optional<Discovery> improve(const Experiment& experiment, const Settings& settings,
                                 const Budget& budget, RunWriter& writer);

struct Reduction {
  std::int64_t variant = 0;
  Outcome outcome = Outcome::refused;
  /// Edits or hunks: how many there were, and how many are left.
  int parts = 0;
  int kept = 0;
  /// The share of the cost that it saves, if the variant had a gain to keep.
  std::optional<double> gain;
};

/// The settings are those of the variant's run.
Reduction reduce(const Experiment& experiment, const Settings& settings,
                 const StoredVariant& stored, RunWriter& writer);

}  // namespace mutascape
