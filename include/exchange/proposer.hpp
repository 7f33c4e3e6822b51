#pragma once

#include <unordered_set>

#include "engine/change.hpp"
#include "exchange/submissions.hpp"
#include "sample/plan.hpp"
#include "study/scheduler.hpp"

namespace mutascape {

/// Makes candidates of patches that were made elsewhere.
class Proposer {
 public:
  explicit Proposer(const Experiment& experiment) : experiment_(experiment), sorter_(experiment) {}

  /// Applies a patch to the experiment's project, and hands it on.
  void propose(const Submitted& patch, std::int64_t sample, Intake& intake);

  /// The numbers, from 1, of the patches that fall to the design's shard. Equal ones stay together.
  [[nodiscard]] std::vector<std::int64_t> samples_of_shard(const std::vector<Submitted>& patches,
                                                           const Design& design) const;
  [[nodiscard]] std::vector<std::int64_t> rows_of_each_shard(const std::vector<Submitted>& patches,
                                                             int shards) const;

 private:
  [[nodiscard]] int shard_of(const Submitted& patch, int shards) const;
  /// The text is why it does not apply, or empty.
  [[nodiscard]] std::pair<Candidate, std::string> apply(const Submitted& patch) const;

  const Experiment& experiment_;
  ChangeSorter sorter_;
  std::unordered_set<Hash> seen_;
  std::unordered_set<std::string> unknown_keys_;
};

}  // namespace mutascape
