// run: verdicts on patches that were made elsewhere.

#include <unistd.h>

#include <cstdio>
#include <random>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/judging.hpp"
#include "cli/settings_reader.hpp"
#include "edit/diff.hpp"
#include "exchange/submissions.hpp"
#include "study/memory.hpp"
#include "study/repeat.hpp"
#include "util/interrupt.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

constexpr std::size_t failures_shown = 5;

/// Lines from stdin, as many as have come.
class LineStream {
 public:
  /// Null at the end. A line past the limit is cut off there.
  std::optional<Strings> next() {
    Strings lines;
    while (!ended_ && (lines.empty() || (lines.size() < max_lines && is_ready()))) {
      while (!wait_readable(STDIN_FILENO, std::chrono::hours(1))) {
      }
      const ssize_t size = read(STDIN_FILENO, buffer_.data(), buffer_.size());
      ended_ = size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN);
      take(ended_ ? "\n" : std::string_view(buffer_.data(), std::max<ssize_t>(size, 0)), lines);
    }
    return lines.empty() ? std::nullopt : std::optional(std::move(lines));
  }

 private:
  static constexpr std::size_t max_lines = 10'000;

  static bool is_ready() { return wait_readable(STDIN_FILENO, std::chrono::milliseconds(1)); }

  void take(std::string_view bytes, Strings& lines) {
    for (const std::string_view piece : lines_of(bytes)) {
      line_ += line_.size() > 2 * Submitted::max_bytes ? "" : piece;
      if (piece.ends_with('\n')) {
        if (!trim(line_).empty()) {
          lines.push_back(line_);
        }
        line_.clear();
      }
    }
  }

  std::string buffer_ = std::string(1 << 16, '\0');
  std::string line_;
  bool ended_ = false;
};

void print_answer(Query& stored, const ExternalRow& row, std::int64_t id) {
  stored.with(id).next();
  nlohmann::ordered_json answer{{"id", row.id.empty() ? Json() : Json::parse(row.id)}};
  const Strings columns = stored.columns();
  for (int i = 0; i < std::ssize(columns); ++i) {
    std::visit(
        [&]<typename T>(const T& value) {
          if constexpr (std::is_same_v<T, std::monostate>) {
            answer[columns[i]] = nullptr;
          } else {
            answer[columns[i]] = value;
          }
        },
        stored.value(i));
  }
  stored.with(id);  // ends the read
  print(answer.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
  std::fflush(stdout);
}

void judge_stream(const Database& database, const Study& study, const Settings& settings) {
  RunWriter writer(database, header_of(study, settings, "run", 0), study.experiment);
  const ChangeSorter sorter(study.experiment);
  LineStream input;
  std::int64_t count = 0;
  Query stored = database->query(
      "SELECT id AS variant, run_id, sample, label, file, method, outcome, compiled, passed, "
      "reason, failed_test, (SELECT message FROM test_results r WHERE variant_id = v.id AND "
      "r.passed = 0) AS message, tests_run, identity, duplicate, reached, same_bytecode, "
      "decided_by, compile_ns, test_ns FROM variants v WHERE id = ?");
  const auto next = [&]() -> std::optional<std::vector<Proposal>> {
    const std::optional<Strings> lines = input.next();
    if (!lines) {
      return std::nullopt;
    }
    std::vector<Proposal> proposals;
    for (const std::string& line : *lines) {
      ++count;
      proposals.push_back(
          propose(parse_submitted(line, std::to_string(count)), count, study.experiment, sorter));
    }
    return proposals;
  };
  const auto answer = [&](const ExternalRow& row, std::int64_t id) {
    print_answer(stored, row, id);
  };
  log::info(fmt::format("Run {} of {} answers each line of stdin", writer.id(),
                        settings.database.string()));
  run_patches(study.experiment, {next, answer}, settings, writer);
}

void print_misfits(const Database& database, std::int64_t run) {
  Query row = database->query(
      "SELECT label, reason FROM variants WHERE run_id = ? AND outcome = 'does-not-apply' ORDER BY "
      "sample",
      run);
  std::size_t count = 0;
  for (; row.next(); ++count) {
    if (count < failures_shown) {
      log::warn(fmt::format("{} does not apply: {}", row.text(0), row.text(1)));
    }
  }
  if (count > failures_shown) {
    log::warn(fmt::format("and {} more; the view 'variants' has them all", count - failures_shown));
  }
}

void judge_all(const Database& database, const Study& study, const Settings& settings,
               const std::vector<Submitted>& patches, Format format) {
  const ChangeSorter sorter(study.experiment);
  std::optional<std::vector<Proposal>> proposals(std::in_place);
  for (const Submitted& patch : patches) {
    proposals->push_back(propose(patch, std::ssize(*proposals) + 1, study.experiment, sorter));
  }
  keep_own_shard(*proposals, settings.design);
  RunWriter writer(database, header_of(study, settings, "run", std::ssize(*proposals)),
                   study.experiment);
  const auto next = [&] { return std::exchange(proposals, std::nullopt); };
  narrate(database, writer, study, settings,
          [&] { run_patches(study.experiment, {next}, settings, writer); });
  print_misfits(database, writer.id());
  print_rates(database, writer.id(), format);
}

std::string digest_of(const std::vector<Submitted>& patches) {
  Hash hash;
  for (const Submitted& patch : patches) {
    hash = hash.then(patch.label).then(patch.text).then(patch.method).then(patch.file);
  }
  return hash.hex();
}

/// Null unless the source is `run:ID`.
std::optional<EarlierRun> earlier_run(const std::string& source, const Settings& settings,
                                      std::vector<Submitted>& patches) {
  if (!source.starts_with("run:") || fs::exists(source)) {
    return std::nullopt;
  }
  const auto id = parse_integer(source.substr(4));
  if (!id) {
    throw usage_error("'{}' names no run. 'mutascape status' lists their numbers.", source);
  }
  const Database database(settings.database, Database::Access::read);
  EarlierRun earlier(database, *id);
  patches = earlier.was_drawn() ? patches : stored_submissions(database, *id);
  return earlier;
}

}  // namespace

ExitCode run_run(Arguments& arguments) {
  Settings settings = read_run_settings(arguments, "run");
  const Format format = read_format(arguments);
  const std::string source = arguments.text("patches-from");
  if (source.empty()) {
    throw usage_error("run needs --patches-from, with a folder, a file, - or run:ID.");
  }
  const bool streams = source == "-";
  if (streams && (settings.design.shards > 1 || arguments.has("scratch"))) {
    throw usage_error("--patches-from - takes neither --shard nor --scratch.");
  }
  const Scratch scratch(read_scratch(arguments));
  std::vector<Submitted> patches;
  const std::optional<EarlierRun> earlier = earlier_run(source, settings, patches);
  if (earlier) {
    earlier->fill_in(settings, arguments.operands().empty());
  } else if (!streams) {
    patches = read_submitted(arguments.base_of("patches-from") / source);
  }
  const bool drawn = earlier && earlier->was_drawn();
  if (!drawn) {
    settings.design.patches = std::ssize(patches);
    // No stream is known to repeat another, so each is a run of its own.
    settings.design.origin =
        streams ? fmt::format("stream {:x}{:x}", std::random_device()(), std::random_device()())
                : digest_of(patches);
  }
  check_before_the_build(settings.database);
  const Study study = earlier ? earlier->prepare(settings) : prepare_study(settings);
  require_a_passing_baseline(study.experiment,
                             earlier ? earlier->tests() : std::vector<Baseline>());
  settings.jobs = lanes_that_fit(study.experiment.project, settings.jobs);
  with_database(settings.database, arguments.has("scratch"), [&](const Database& database) {
    if (streams) {
      judge_stream(database, study, settings);
    } else if (drawn) {
      judge_into(database, study, settings, "run", format);
    } else {
      judge_all(database, study, settings, patches, format);
    }
  });
  return exit_done;
}

}  // namespace mutascape
