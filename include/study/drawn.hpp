#pragma once

#include "sample/plan.hpp"
#include "study/scheduler.hpp"

namespace mutascape {

/// Makes candidates of patches of an experiment's targets.
class Applier {
 public:
  explicit Applier(const Experiment& experiment);

  /// Completes the origin. The hash is equal for variants of one target with the same tokens.
  [[nodiscard]] std::pair<Candidate, Hash> apply(Origin origin) const;
  [[nodiscard]] Hash unedited(int target) const { return unedited_tokens_[target]; }

 private:
  const Experiment& experiment_;
  std::vector<Hash> unedited_tokens_;
};

/// The patches of a plan's shard. The plan's sites are the experiment's targets.
Source drawn_from(const Plan& plan, const Experiment& experiment);

}  // namespace mutascape
