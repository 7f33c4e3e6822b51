#pragma once

#include "study/prepare.hpp"

namespace mutascape {

/// A patch that was made elsewhere, ready to be judged.
struct Proposal {
  ExternalRow row;
  /// Null unless it is a target's. A wider change is made again from the row's diff.
  std::optional<Variant> variant;
  /// Set if there is nothing to judge.
  std::optional<Verdict> verdict;
};

struct PatchSource {
  /// Waits for some more patches. Null at their end.
  std::function<std::optional<std::vector<Proposal>>()> next;
  /// If set, it is told of each row, with its variant's id, as soon as that is committed.
  std::function<void(const ExternalRow&, std::int64_t)> answer;
};

/// Keeps the proposals of the design's shard. Equal ones stay together.
void keep_own_shard(std::vector<Proposal>& proposals, const Design& design);

/// Like run_plan.
void run_patches(const Experiment& experiment, const PatchSource& source, const Settings& settings,
                 RunWriter& writer);

}  // namespace mutascape
