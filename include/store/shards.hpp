#pragma once

#include "store/database.hpp"

namespace mutascape {

/// How far one shard of a run has come.
struct Shard {
  /// From 1 to `count`.
  int number = 1;
  int count = 1;
  /// The --patches that it was last asked for.
  std::int64_t patches = 0;
  std::int64_t planned = 0;
  std::int64_t done = 0;
  std::int64_t wall_ns = 0;

  /// Takes in another report on the same shard. Either may be the later one.
  void update(const Shard& other);
};

/// A row of `runs`, and the shards that it stands for.
struct RunSummary {
  fs::path file;
  std::int64_t id = 0;
  std::string key;
  std::string subject;
  std::string command;
  std::string engine;
  std::string fingerprint;
  /// JSON.
  std::string options;
  /// Not `running` unless some process is at work on it.
  std::string state;
  std::string updated;
  /// A whole run is shard 1 of 1.
  Shard progress;
  /// Those that were submitted for it or merged into it.
  std::vector<Shard> shards;

  [[nodiscard]] bool is_shard() const { return progress.count > 1; }
  /// Itself if it is one, and else `shards`.
  [[nodiscard]] std::vector<Shard> known_shards() const {
    if (is_shard()) {
      return {progress};
    }
    return shards;
  }
};

std::vector<RunSummary> read_summaries(const Database& database);

/// Notes a shard of a whole run, and adds the time that it has newly spent to the run's.
void record_shard(const Database& database, std::int64_t run, Shard shard);

/// Notes how a run is to be split, in place of any split that has no rows yet.
void record_split(const Database& database, std::int64_t run, const std::vector<Shard>& shards);

}  // namespace mutascape
