#pragma once

#include <functional>

#include "cluster/slurm.hpp"
#include "study/prepare.hpp"

namespace mutascape {

/// How one run is to be put on the cluster.
struct Placement {
  /// 0 for as many as last time.
  int shards = 0;
  /// How many may run at once; 0 for all.
  int at_once = 0;
  /// Empty for the node's temporary folder.
  std::string scratch;
  /// For sbatch.
  Strings options;
};

/// What one run's shards do.
struct Workload {
  /// They follow `mutascape` in each one's command.
  Strings words;
  std::vector<fs::path> cache_entries;
  /// Given their number.
  std::function<std::vector<std::int64_t>(int)> rows_of_each_shard;
};

/// Settings for the same run that name copies in an entry of the cache, so that the user may go on
/// changing the project and the methods file while jobs wait.
Settings with_frozen_inputs(Settings settings, const Study& study, const fs::path& entry);

/// The job arrays for the shards that a database's runs lack, and the job that merges them.
class Submission {
 public:
  enum class Mode { real, dry };

  /// A dry one needs no Slurm, and leaves the database alone.
  Submission(const fs::path& database, Mode mode);

  /// Enters a run in the database.
  void add(const Study& study, const Settings& settings, const Workload& work,
           const Placement& placement);

  /// Whether a shard is missing or still in the queue.
  [[nodiscard]] bool lacks_shards() const { return !arrays_.empty() || !awaited_.empty(); }
  /// Whether the database lacks a part of a run.
  [[nodiscard]] bool lacks_merge() const { return !added_keys_.empty(); }

  [[nodiscard]] std::string scripts() const;

  /// Hands the jobs to Slurm, and reports each in a line.
  void submit(const std::function<void(const std::string&)>& report) const;

 private:
  struct Array {
    Job job;
    std::string description;
  };

  [[nodiscard]] int split_for(const WholeRun& run, const std::string& name, int wanted) const;
  [[nodiscard]] Job merge_job(const Strings& arrays) const;

  fs::path database_;
  Mode mode_;
  /// Read before the shards, so that one that ends in between is not taken for lost.
  std::vector<Queued> queue_;
  std::map<std::string, WholeRun> runs_;
  std::vector<Array> arrays_;
  /// The ids of earlier arrays that have not ended.
  Strings awaited_;
  Strings added_keys_;
  Strings merge_options_;
};

}  // namespace mutascape
