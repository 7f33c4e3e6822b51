#pragma once

#include <map>

#include "store/shards.hpp"

namespace mutascape {

/// NAME.shards, beside the database NAME.
fs::path shards_folder(const fs::path& database);

/// The files under a folder whose names end in `.db`.
std::vector<fs::path> databases_in(const fs::path& folder);

struct ShardStatus : Shard {
  /// `finished`, `running`, `queued`, `interrupted`, or `missing` if it has no rows.
  std::string state;
};

/// A whole run, with all that is known of its shards.
class WholeRun {
 public:
  /// Takes in the run itself, or one of its shards.
  void add(const RunSummary& run);
  void add(const Shard& shard);

  /// Takes in the shards that are wanted now, and forgets any other split.
  void resplit(const std::vector<Shard>& shards);

  /// Those that were added.
  [[nodiscard]] const std::vector<RunSummary>& parts() const { return parts_; }

  /// The part that was asked for the most patches.
  [[nodiscard]] const RunSummary& largest() const;

  /// In order; none if it is not split. Of several splits, the one with the most rows.
  [[nodiscard]] std::vector<ShardStatus> shards() const;

 private:
  std::vector<RunSummary> parts_;
  /// By the number of shards, and then by the shard's.
  std::map<int, std::map<int, Shard>> splits_;
  std::int64_t patches_ = 0;
};

/// The key of the whole run that a run is, or is a shard of.
std::string whole_key(const Database& database, const RunSummary& run);

/// The rows of the whole run that a run is, or is a shard of.
std::int64_t whole_size(const RunSummary& run);

/// The shards in a database's folder of shards, by their whole runs' keys. A file that cannot be
/// read gets a warning.
std::map<std::string, WholeRun> survey_shards(const fs::path& database);

/// "1-3,7"
std::string as_ranges(const std::vector<int>& numbers);

/// "finished: 1-3; missing: 4"
std::string describe_states(const std::vector<ShardStatus>& shards);

}  // namespace mutascape
