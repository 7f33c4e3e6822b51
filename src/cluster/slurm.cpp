#include "cluster/slurm.hpp"

#include <unistd.h>

#include <algorithm>

#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/process.hpp"

namespace mutascape {
namespace {

bool is_plain_word(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+=%:,./@").find(c) != std::string::npos;
  });
}

/// An option as sbatch reads it from a script.
std::string directive(const std::string& option) {
  const std::string escaped =
      replace_all(replace_all(replace_all(option, "\\", "\\\\"), "\"", "\\\""), "\n", " ");
  return "#SBATCH " + (is_plain_word(option) ? option : '"' + escaped + '"') + "\n";
}

Exit ask_slurm(const std::string& program, const Strings& arguments) {
  Command command{{find_program(program)}};
  if (command.arguments[0].empty()) {
    throw usage_error(
        "there is no {} on PATH. Submit from a login node of a Slurm cluster, or run the shards "
        "yourself with --shard.",
        program);
  }
  append(command.arguments, arguments);
  return run(command);
}

}  // namespace

std::string Job::script() const {
  std::string text = "#!/bin/sh\n";
  for (const std::string& option : options) {
    text += directive(option);
  }
  return text + body;
}

std::string shell_word(std::string_view text) {
  return is_plain_word(text) ? std::string(text)
                             : "'" + replace_all(std::string(text), "'", R"('\'')") + "'";
}

std::string job_name(const fs::path& database, std::string_view key) {
  const fs::path file = fs::weakly_canonical(fs::absolute(database));
  return "mutascape-" + hash_of(file.native()).then(key).hex().substr(0, 10);
}

std::string submit_job(const Job& job) {
  write_file(job.file, job.script());
  // The options are given again, since a variable such as SBATCH_PARTITION overrides a script's.
  Strings arguments = job.options;
  append(arguments, {"--parsable", job.file});
  const Exit exit = ask_slurm("sbatch", arguments);
  for (const std::string& line : split(exit.output, "\n")) {
    if (std::string id = line.substr(0, line.find(';')); exit.status == 0 && parse_integer(id)) {
      return id;
    }
  }
  throw usage_error("sbatch did not take {}:{}\nMend the options, and submit again.",
                    job.file.string(), quoted_tail(exit.output, 10));
}

std::vector<Queued> read_queue() {
  const Exit exit =
      ask_slurm("squeue", {"--noheader", "--array", "--all", fmt::format("--user={}", getuid()),
                           "--states=all", "--format=%T|%F|%K|%j"});
  if (exit.status != 0) {
    throw usage_error("squeue cannot list your jobs:{}", quoted_tail(exit.output, 5));
  }
  const Strings ended{"BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE", "FAILED",
                      "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
  std::vector<Queued> queue;
  for (const std::string& line : split(exit.output, "\n")) {
    if (const Strings fields = split(line, "|");
        fields.size() == 4 && !contains(ended, fields[0])) {
      queue.push_back({fields[3], fields[1], static_cast<int>(parse_integer(fields[2]).value_or(0)),
                       fields[0] == "RUNNING" || fields[0] == "COMPLETING"});
    }
  }
  return queue;
}

std::vector<Queued> queue_if_any(const fs::path& database) {
  if (!fs::exists(shards_folder(database) / "merge.sh") || find_program("squeue").empty()) {
    return {};
  }
  try {
    return read_queue();
  } catch (const UserError& error) {
    log::warn(error.what());
    return {};
  }
}

void mark_queued(std::vector<ShardStatus>& shards, const std::vector<Queued>& queue,
                 std::string_view name) {
  for (const Queued& job : queue) {
    if (job.name == name && job.task >= 1 && job.task <= std::ssize(shards) &&
        shards[job.task - 1].state != "finished") {
      shards[job.task - 1].state = job.is_running ? "running" : "queued";
    }
  }
}

}  // namespace mutascape
