// status: a database's runs, with what their shards have done that is not merged yet.

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/settings_reader.hpp"
#include "cli/settings_writer.hpp"
#include "cli/table.hpp"
#include "cluster/slurm.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

struct RunStatus {
  /// With the id 0 if only its shards have it.
  RunSummary run;
  std::vector<ShardStatus> shards;
};

RunStatus status_of(RunSummary run, const WholeRun& whole, const std::vector<Queued>& queue,
                    const fs::path& database) {
  std::vector<ShardStatus> shards = whole.shards();
  if (run.state == "finished" || run.state == "running" || run.is_shard() || shards.empty()) {
    return {std::move(run), std::move(shards)};
  }
  mark_queued(shards, queue, job_name(database, run.key));
  Shard sum;
  for (const ShardStatus& shard : shards) {
    sum.done += shard.done;
    sum.wall_ns += shard.wall_ns;
  }
  run.progress.done = std::max(run.progress.done, sum.done);
  run.progress.wall_ns = std::max(run.progress.wall_ns, sum.wall_ns);
  for (const RunSummary& part : whole.parts()) {
    run.updated = std::max(run.updated, part.updated);
  }
  const auto count = [&](const char* state) {
    return std::ranges::count(shards, state, &ShardStatus::state);
  };
  if (count("running") + count("queued") > 0) {
    run.state = count("running") > 0 ? "running" : "queued";
  } else if (count("finished") == std::ssize(shards)) {
    run.state = "unmerged";
  }
  return {std::move(run), std::move(shards)};
}

std::vector<RunStatus> read_status(const fs::path& file, const Arguments& arguments) {
  std::vector<RunSummary> runs;
  if (fs::exists(file) || !fs::exists(shards_folder(file)) || arguments.has("run")) {
    const Database database(file, Database::Access::read);
    const std::vector<std::int64_t> chosen = read_runs(database, arguments);
    runs = read_summaries(database);
    std::erase_if(runs, [&](auto& run) { return !chosen.empty() && !contains(chosen, run.id); });
  }
  std::optional<Scratch> scratch;  // for squeue
  if (fs::exists(shards_folder(file))) {
    scratch.emplace();
  }
  const std::vector<Queued> queue = queue_if_any(file);
  std::map<std::string, WholeRun> surveyed = survey_shards(file);
  std::vector<RunStatus> all;
  for (const RunSummary& run : runs) {
    WholeRun whole = std::move(surveyed[run.key]);
    surveyed.erase(run.key);
    whole.add(run);
    all.push_back(status_of(run, run.is_shard() ? WholeRun() : whole, queue, file));
  }
  if (arguments.has("run")) {
    return all;
  }
  for (const auto& [key, whole] : surveyed) {
    RunSummary run = whole.largest();
    run.progress = {.planned = whole_size(run)};
    run.id = 0;
    run.state = "interrupted";
    all.push_back(status_of(run, whole, queue, file));
  }
  return all;
}

Value id_of(const RunSummary& run) { return run.id == 0 ? Value() : run.id; }

std::int64_t seconds_of(const Shard& progress) {
  return std::chrono::round<std::chrono::seconds>(Duration(progress.wall_ns)).count();
}

void print_runs(const std::vector<RunStatus>& all, Format format) {
  TablePrinter table(
      {"run", "subject", "command", "engine", "state", "done", "planned", "seconds", "updated"},
      format);
  std::string notes;
  for (const auto& [run, shards] : all) {
    table.add({id_of(run), run.subject, run.command, run.engine, run.state, run.progress.done,
               run.progress.planned, seconds_of(run.progress), run.updated});
    const std::string name = run.id == 0 ? run.subject : fmt::format("Run {}", run.id);
    if (run.is_shard()) {
      notes += fmt::format("{} is shard {}/{}\n", name, run.progress.number, run.progress.count);
    } else if (!shards.empty() && run.state != "finished") {
      notes += fmt::format("{} has {}. {}\n", name, counted(shards.size(), "shard"),
                           describe_states(shards));
    }
  }
  table.finish();
  print(format != Format::table || notes.empty() ? "" : "\n" + notes);
}

void print_shards(const std::vector<RunStatus>& all, Format format) {
  TablePrinter table({"run", "subject", "shard", "shards", "state", "done", "planned", "seconds"},
                     format);
  const auto add = [&table](const RunSummary& run, const ShardStatus& shard) {
    const bool is_known = shard.planned > 0 || shard.state == "finished";
    table.add({id_of(run), run.subject, shard.number, shard.count, shard.state, shard.done,
               is_known ? shard.planned : Value(), seconds_of(shard)});
  };
  for (const auto& [run, shards] : all) {
    if (run.is_shard()) {
      add(run, {run.progress, run.state});
    }
    for (const ShardStatus& shard : shards) {
      add(run, shard);
    }
  }
  table.finish();
}

void print_config(const Arguments& arguments) {
  const Database database(read_database(arguments), Database::Access::read);
  const std::vector<std::int64_t> chosen = read_runs(database, arguments);
  std::vector<std::int64_t> runs;
  for (const RunSummary& run : read_summaries(database)) {
    if (chosen.empty() ? run.command != "profile" : contains(chosen, run.id)) {
      runs.push_back(run.id);
    }
  }
  if (runs.size() != 1) {
    throw usage_error(
        "a config file holds one run. Name it with --run; 'mutascape status' lists them.");
  }
  print(frozen_config(database, runs[0]));
}

}  // namespace

ExitCode run_status(Arguments& arguments) {
  if (arguments.choice("format", {"table", "csv", "json", "config"}) == "config") {
    print_config(arguments);
    return exit_done;
  }
  const std::vector<RunStatus> all = read_status(read_database(arguments), arguments);
  (arguments.has("by-shard") ? print_shards : print_runs)(all, read_format(arguments));
  return exit_done;
}

}  // namespace mutascape
