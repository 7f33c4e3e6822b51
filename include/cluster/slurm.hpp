#pragma once

#include "cluster/survey.hpp"

namespace mutascape {

/// A batch script, and how it is handed to Slurm.
struct Job {
  /// Where the script is kept. The job runs in its folder.
  fs::path file;
  /// For sbatch, each as one word.
  Strings options;
  /// Shell commands.
  std::string body;

  [[nodiscard]] std::string script() const;
};

/// One word for a POSIX shell.
std::string shell_word(std::string_view text);

/// Jobs are found by their names, which are the same for the same database and run.
std::string job_name(const fs::path& database, std::string_view key);

/// Writes the script and submits it. Gives the job's id. Slurm's refusal is a UserError.
std::string submit_job(const Job& job);

/// A job, or a task of an array, that has not ended.
struct Queued {
  std::string name;
  /// The array's, for a task.
  std::string id;
  int task = 0;
  bool is_running = false;
};

/// This user's jobs. If Slurm cannot be asked, that is a UserError.
std::vector<Queued> read_queue();

/// The same, but empty unless jobs were ever submitted for the database and Slurm answers here.
std::vector<Queued> queue_if_any(const fs::path& database);

/// Marks the unfinished shards that Slurm holds under the name as `running` or `queued`.
void mark_queued(std::vector<ShardStatus>& shards, const std::vector<Queued>& queue,
                 std::string_view name);

}  // namespace mutascape
