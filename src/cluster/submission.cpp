#include "cluster/submission.hpp"

#include <algorithm>

#include "cluster/awaited.hpp"
#include "project/build_tool.hpp"
#include "project/contents.hpp"
#include "util/error.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr int default_shards = 8;

std::string shell_command(const Strings& words) {
  std::string command = "exec " + shell_word(fs::read_symlink("/proc/self/exe").native());
  for (const std::string& word : words) {
    command += (word.starts_with("--") ? " \\\n  " : " ") + shell_word(word);
  }
  return command;
}

Strings options_for(const std::string& name, const fs::path& folder, const std::string& log,
                    const Strings& given) {
  if (folder.native().find('\\') != std::string::npos) {
    throw usage_error(
        "Slurm cannot write logs under a name with a backslash, as {} is. Name "
        "another place with --db.",
        folder.string());
  }
  const std::string pattern = replace_all(folder, "%", "%%");
  Strings options{"--job-name=" + name,
                  "--chdir=" + folder.native(),
                  "--output=" + pattern + "/" + log,
                  "--open-mode=append",
                  "--requeue",
                  "--nodes=1",
                  "--ntasks=1"};
  append(options, given);
  return options;
}

std::string shard_commands(const Strings& words, const fs::path& folder, int count,
                           const std::string& scratch) {
  return fmt::format(
      "export MUTASCAPE_CACHE={0} MUTASCAPE_NO_BUILD=1\n"
      "mkdir -p {1}\n"
      "{2} \\\n"
      "  --shard=\"$SLURM_ARRAY_TASK_ID/{3}\" \\\n"
      "  --db={1}/\"$SLURM_ARRAY_TASK_ID-of-{3}.db\" \\\n"
      "  --scratch={4}\n",
      shell_word(cache_folder().native()), shell_word(folder.native()), shell_command(words), count,
      scratch.empty() ? R"("${SLURM_TMPDIR:-${TMPDIR:-/tmp}}")" : shell_word(scratch));
}

std::vector<Shard> split_of(const Workload& work, const Design& design, int count) {
  std::vector<Shard> shards;
  for (const std::int64_t rows : work.rows_of_each_shard(count)) {
    shards.push_back({static_cast<int>(shards.size()) + 1, count, design.patches, rows});
  }
  return shards;
}

void enter(const fs::path& file, const Study& study, const RunHeader& header,
           const std::vector<Shard>& shards) {
  const Database database(file, Database::Access::create);
  RunWriter writer(database, header, study.experiment);
  writer.close(Limits(study.experiment.tests, study.experiment.rules.timeout));
  record_split(database, writer.id(), shards);
}

}  // namespace

Settings with_frozen_inputs(Settings settings, const Study& study, const fs::path& entry) {
  const Project& project = study.experiment.project;
  settings.subject = study.subject;
  settings.project = project.options;
  const fs::path users_top = top_folder_of(project.options);
  const fs::path top = entry / "project" / users_top.filename();
  settings.project.folder = top.native() + project.options.folder.substr(users_top.native().size());
  const Fd lock = lock_cache_entry(entry);
  const auto is_true_copy = [&] {
    return fs::exists(top) &&
           fingerprint_of(top, settings.project, project.build.minds_bystanders).hex ==
               project.fingerprint.hex;
  };
  if (!is_true_copy()) {
    remove_tree(top);
    Contents(users_top, settings.database).copy_to(top);
    if (!is_true_copy()) {
      throw usage_error("{} changed while it was being profiled. Run the command again.",
                        project.options.folder);
    }
  }
  use_cache_entry(entry);
  if (settings.pins.empty() && settings.lists_methods()) {
    if (!fs::is_regular_file(settings.methods)) {
      throw usage_error("jobs cannot read {}. Save the methods in a file.", settings.methods);
    }
    const std::string listed = read_file(settings.methods);
    settings.methods = entry / (hash_of(listed).hex() + ".csv");
    write_file(settings.methods, listed);
  }
  return settings;
}

Submission::Submission(const fs::path& database, Mode mode)
    : database_(fs::absolute(database).lexically_normal()),
      mode_(mode),
      queue_(mode == Mode::real ? read_queue() : queue_if_any(database)),
      runs_(survey_shards(database)) {
  if (fs::exists(database)) {
    for (const RunSummary& run : read_summaries(Database(database_, Database::Access::read))) {
      runs_[run.key].add(run);
    }
  }
}

void Submission::add(const Study& study, const Settings& settings, const Workload& work,
                     const Placement& placement) {
  const Strings& words = work.words;
  const RunHeader header = header_of(study, settings, words[0], work.rows_of_each_shard(1).at(0));
  WholeRun& run = runs_[header.key];
  if (std::ranges::any_of(run.parts(), [&](const RunSummary& part) {
        return part.file == database_ && part.state == "finished" &&
               part.progress.done >= header.planned;
      })) {
    log::info(fmt::format("{} has this run of {} already", database_.string(), study.subject));
    return;
  }
  if (contains(added_keys_, header.key)) {
    throw usage_error("the study has one run of {} twice, perhaps with other --patches. Keep one.",
                      study.subject);
  }
  added_keys_.push_back(header.key);

  const std::string name = job_name(database_, header.key);
  const int count = split_for(run, name, placement.shards);
  const std::vector<Shard> split = split_of(work, settings.design, count);
  keep_for_job(name, work.cache_entries);
  if (mode_ == Mode::real) {
    enter(database_, study, header, split);
  }
  run.resplit(split);
  std::vector<ShardStatus> shards = run.shards();
  mark_queued(shards, queue_, name);
  std::vector<int> missing;
  for (const ShardStatus& shard : shards) {
    if (shard.state == "missing" || shard.state == "interrupted") {
      missing.push_back(shard.number);
    }
  }
  for (const Queued& job : queue_) {
    if (job.name == name && !contains(awaited_, job.id)) {
      awaited_.push_back(job.id);
    }
  }
  log::info(fmt::format("{} in {} ({})", counted(header.planned, "patch"), counted(count, "shard"),
                        describe_states(shards)));
  merge_options_ = added_keys_.size() == 1 ? placement.options : merge_options_;
  if (missing.empty()) {
    return;
  }
  const fs::path folder = shards_folder(database_) / header.key.substr(0, 12);
  Job job{folder / "shard.sh", options_for(name, folder, "%a.log", placement.options),
          shard_commands(words, folder, count, placement.scratch)};
  job.options.push_back("--array=" + as_ranges(missing) +
                        (placement.at_once > 0 ? fmt::format("%{}", placement.at_once) : ""));
  arrays_.push_back({job, fmt::format("{} {}, shard{} {} of {}", words[0], study.subject,
                                      missing.size() > 1 ? "s" : "", as_ranges(missing), count)});
}

std::string Submission::scripts() const {
  Strings scripts;
  for (const Array& array : arrays_) {
    scripts.push_back(array.job.script());
  }
  if (!scripts.empty()) {
    scripts.push_back(merge_job({"ARRAY_JOB_ID"}).script());
  }
  return join(scripts, "\n");
}

void Submission::submit(const std::function<void(const std::string&)>& report) const {
  Strings ids = awaited_;
  for (const Array& array : arrays_) {
    ids.push_back(submit_job(array.job));
    report(fmt::format("Submitted job {}: {}", ids.back(), array.description));
  }
  if (arrays_.empty() &&
      std::ranges::count(queue_, job_name(database_, "merge"), &Queued::name) > 0) {
    report("All that is missing is in the queue already");
    return;
  }
  report(fmt::format("Submitted job {}: merge into {}", submit_job(merge_job(ids)),
                     database_.string()));
}

int Submission::split_for(const WholeRun& run, const std::string& name, int wanted) const {
  const std::vector<ShardStatus> shards = run.shards();
  const auto before = static_cast<int>(shards.size());
  const bool begun = std::ranges::count(queue_, name, &Queued::name) > 0 ||
                     std::ranges::any_of(shards, [](auto& shard) { return shard.done > 0; });
  if (wanted != 0 && before != 0 && wanted != before && begun) {
    throw usage_error("this run was begun in {}. Leave out --shards, or name another --db.",
                      counted(before, "shard"));
  }
  if (wanted != 0) {
    return wanted;
  }
  return before != 0 ? before : default_shards;
}

Job Submission::merge_job(const Strings& arrays) const {
  const fs::path folder = shards_folder(database_);
  Job job{folder / "merge.sh",
          options_for(job_name(database_, "merge"), folder, "merge.log", merge_options_),
          shell_command({"merge", "--db=" + database_.native()}) + "\n"};
  append(job.options,
         {"--cpus-per-task=1", "--dependency=afterany:" + join(arrays, ":") + ",singleton"});
  return job;
}

}  // namespace mutascape
