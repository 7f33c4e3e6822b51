// The commands that spread runs over many machines and join them again: submit and merge.

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/patch_source.hpp"
#include "cli/settings_reader.hpp"
#include "cli/settings_writer.hpp"
#include "cli/study_file.hpp"
#include "cli/table.hpp"
#include "cluster/merge.hpp"
#include "cluster/submission.hpp"
#include "operators/definition.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

ExitCode merge_and_tell(const std::vector<fs::path>& inputs, const fs::path& database,
                        Format format) {
  TablePrinter table({"run", "subject", "command", "state", "added", "done", "planned"}, format);
  Strings gaps;
  for (const auto& [run, added, shards] : merge(inputs, database)) {
    table.add({run.id, run.subject, run.command, run.state, added, run.progress.done,
               run.progress.planned});
    if (run.state != "finished") {
      gaps.push_back(fmt::format("run {} ({}) lacks {}{}", run.id, run.subject,
                                 counted(run.progress.planned - run.progress.done, "patch"),
                                 shards.empty()
                                     ? ""
                                     : fmt::format(" in {}. {}", counted(shards.size(), "shard"),
                                                   describe_states(shards))));
    }
  }
  table.finish();
  for (const std::string& gap : gaps) {
    log::warn(gap);
  }
  if (!gaps.empty()) {
    log::info("Run what is unfinished and merge again; submitting again does both.");
  }
  return gaps.empty() ? exit_done : exit_difference;
}

std::vector<StudyEntry> submitted_entries(const Arguments& arguments) {
  const Strings shardable{"sample", "enumerate", "run", "study"};
  const Strings& operands = arguments.operands();
  const std::string& command = operands[0];
  if (!contains(shardable, command) || (command == "study" && operands.size() < 2)) {
    throw usage_error("submit takes 'sample', 'enumerate', 'run' or 'study FILE', not '{}'.{}",
                      command, contains(shardable, command) ? "" : suggestion(command, shardable));
  }
  const Strings allowed = options_of(*std::ranges::find(commands(), command, &CommandSpec::name));
  for (const char* option : {"level", "operators", "operator-file", "edits", "walk", "patches",
                             "per-method", "seed", "patches-from"}) {
    if (arguments.has(option) && !contains(allowed, option)) {
      throw usage_error("{0} has no option '--{1}'. See 'mutascape {0} --help'.", command, option);
    }
  }
  if (command == "study") {
    return read_study(operands[1], arguments);
  }
  std::vector<StudyEntry> entries{{"", command, arguments}};
  entries[0].arguments.set_operands({operands.begin() + 1, operands.end()});
  return entries;
}

Placement read_placement(const Arguments& arguments) {
  const auto amount = [&](const char* name) {
    return arguments.has(name) ? static_cast<int>(arguments.integer(name, 0, 1, max_shards)) : 0;
  };
  Placement placement{amount("shards"), amount("at-once"), read_scratch(arguments)};
  for (const char* name : {"partition", "account", "time", "mem", "cpus-per-task"}) {
    if (arguments.has(name)) {
      placement.options.push_back(fmt::format("--{}={}", name, arguments.text(name)));
    }
  }
  for (std::string option : arguments.all("sbatch")) {
    const std::size_t end = option.find_first_of("= ");
    if (option.size() < 2 || option[0] != '-') {
      throw usage_error(
          "--sbatch takes one option with its value, as in --sbatch=--qos=long; not '{}'.", option);
    }
    const std::string name = option.substr(0, option[1] == '-' ? end : 2);
    if (contains(Strings{"-a", "--array", "-J", "--job-name", "--wrap", "-W", "--wait"}, name)) {
      throw usage_error(
          "{} cannot be passed to sbatch, since submit manages its jobs itself. "
          "--shards and --at-once shape the array.",
          name);
    }
    if (end != std::string::npos && option[end] == ' ') {
      option.replace(end, 1, option[1] == '-' ? "=" : "");
    }
    placement.options.push_back(std::move(option));
  }
  return placement;
}

/// The command line of a run's shards, less what differs between them.
Strings shard_words(const StudyEntry& entry, const Settings& settings,
                    const fs::path& cache_entry) {
  Strings words{entry.command, settings.project.folder};
  Assignments pins;  // too many for a command line
  for (const auto& [name, value] : options_for(settings, entry.command)) {
    if (name == "pin") {
      pins.emplace_back(name, value);
    } else {
      words.push_back("--" + name + (value.empty() ? "" : "=" + value));
    }
  }
  const std::string definitions =
      entry.command == "run" ? "" : definitions_of(settings.design.operators);
  if (const std::string config = format_config(pins) + definitions; !config.empty()) {
    const fs::path file = cache_entry / (hash_of(config).hex() + ".conf");
    write_file(file, config);
    words.push_back("--config=" + file.native());
  }
  if (entry.arguments.has("jobs")) {
    words.push_back(fmt::format("--jobs={}", settings.jobs));
  }
  return words;
}

void add_entry(const StudyEntry& entry, Settings settings, const Placement& placement,
               Submission& submission) {
  std::optional<PatchSource> source;
  if (entry.command == "run" && source.emplace(entry.arguments, settings).is_stream()) {
    throw usage_error("jobs cannot read a stream. Save the patches in a file, and name that.");
  }
  const Study study = source ? source->prepare(settings) : prepare_study(settings);
  const fs::path frozen = cache_folder() / "submitted" / study.experiment.project.fingerprint.hex;
  Workload work{shard_words(entry, with_frozen_inputs(settings, study, frozen), frozen),
                study.experiment.project.cache_entries};
  work.cache_entries.push_back(frozen);
  if (source) {
    work.words.push_back("--patches-from=" + source->freeze(work.cache_entries));
  }
  work.rows_of_each_shard = [&](int shards) {
    Design design = settings.design;
    design.shards = shards;
    return source ? source->rows_of_each_shard(study, design)
                  : plan_of(study, design).rows_of_each_shard();
  };
  submission.add(study, settings, work, placement);
}

}  // namespace

ExitCode run_merge(Arguments& arguments) {
  const fs::path database = read_database(arguments);
  std::vector<fs::path> inputs(arguments.operands().begin(), arguments.operands().end());
  if (inputs.empty()) {
    inputs.push_back(shards_folder(database));
  }
  return merge_and_tell(inputs, database, read_format(arguments));
}

ExitCode run_submit(Arguments& arguments) {
  std::vector<StudyEntry> entries = submitted_entries(arguments);
  const std::vector<Settings> settings = read_all_settings(entries);
  std::vector<Placement> placements;
  placements.reserve(entries.size());
  for (const StudyEntry& entry : entries) {
    placements.push_back(read_placement(entry.arguments));
  }
  const fs::path& database = settings[0].database;
  const Format format = read_format(arguments);
  const bool dry = entries[0].arguments.has("dry-run");
  Submission submission(database, dry ? Submission::Mode::dry : Submission::Mode::real);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (!entries[i].title.empty()) {
      log::info(entries[i].title);
    }
    add_entry(entries[i], settings[i], placements[i], submission);
  }
  if (dry) {
    print(submission.scripts());
  } else if (submission.lacks_shards()) {
    submission.submit([](const std::string& line) { print(line + "\n"); });
  } else if (submission.lacks_merge()) {
    log::info("Every shard is finished, so they are merged here");
    return merge_and_tell({shards_folder(database)}, database, format);
  } else {
    print("Nothing is missing, so nothing was submitted\n");
  }
  return exit_done;
}

}  // namespace mutascape
