#include "cluster/merge.hpp"

#include <algorithm>

#include "store/metrics.hpp"
#include "store/run_copier.hpp"
#include "study/identity.hpp"
#include "util/error.hpp"
#include "util/log.hpp"
#include "util/progress.hpp"

namespace mutascape {
namespace {

/// The runs that a merge has to do with.
struct Holdings {
  /// Of the inputs' runs, as they first appear.
  Strings keys;
  std::map<std::string, WholeRun> given;
  /// The inputs' together with the database's own.
  std::map<std::string, WholeRun> all;
};

std::vector<fs::path> files_of(const std::vector<fs::path>& inputs, const fs::path& database) {
  std::vector<fs::path> files;
  for (const fs::path& input : inputs) {
    if (!fs::exists(input)) {
      throw usage_error("there is no {} to merge. Name the shards' databases, or their folder.",
                        input.string());
    }
    if (fs::is_directory(input)) {
      append(files, databases_in(input));
    } else {
      files.push_back(input);
    }
  }
  std::error_code missing;
  std::erase_if(files, [&](auto& file) { return fs::equivalent(file, database, missing); });
  return files;
}

Holdings take_stock(const std::vector<fs::path>& files, const fs::path& database) {
  Holdings holdings;
  for (const fs::path& file : files) {
    const Database input(file, Database::Access::read);
    for (const RunSummary& run : read_summaries(input)) {
      const std::string key = whole_key(input, run);
      if (!holdings.given.contains(key)) {
        holdings.keys.push_back(key);
      }
      holdings.given[key].add(run);
    }
  }
  holdings.all = holdings.given;
  if (!fs::exists(database)) {
    return holdings;
  }
  const Database output(database, Database::Access::create);
  for (const RunSummary& run : read_summaries(output)) {
    if (run.is_shard() && (files.empty() || holdings.given.contains(whole_key(output, run)))) {
      throw usage_error("{} holds a shard itself. Name a new file with --db, and merge into that.",
                        database.string());
    }
    holdings.all[run.key].add(run);
  }
  return holdings;
}

/// Whether the two have shards of one split of one subject, and none of them twice.
bool seem_one_run(const WholeRun& a, const WholeRun& b) {
  if (a.largest().subject != b.largest().subject &&
      a.largest().fingerprint != b.largest().fingerprint) {
    return false;
  }
  const std::vector<ShardStatus> ours = a.shards();
  const std::vector<ShardStatus> theirs = b.shards();
  return !ours.empty() && std::ranges::equal(ours, theirs, [](auto& our, auto& their) {
    return our.state == "missing" || their.state == "missing";
  });
}

void refuse_strays(const Holdings& holdings) {
  const auto identity_of = [](const RunSummary& run) {
    return read_run(Database(run.file, Database::Access::read), run.id);
  };
  const auto is_begun = [](const WholeRun& run) {
    return std::ranges::any_of(run.shards(), [](auto& shard) { return shard.done > 0; });
  };
  for (const std::string& key : holdings.keys) {
    const WholeRun& run = holdings.all.at(key);
    const bool is_new = std::ranges::all_of(run.parts(), &RunSummary::is_shard);
    for (const auto& [other_key, other] : holdings.all) {
      if (is_new && other_key != key && seem_one_run(run, other) && is_begun(run) &&
          is_begun(other)) {
        const RunSummary& a = run.parts()[0];
        const RunSummary& b = other.parts()[0];
        throw usage_error(
            "{} and {} do not belong to one experiment: they differ in {}. Nothing was merged. Run "
            "the odd shards again like the others, and leave out their old files.",
            a.file.string(), b.file.string(),
            join(differences_between(identity_of(a), identity_of(b)), ", "));
      }
    }
  }
}

std::int64_t copy_parts(const std::string& key, const WholeRun& run, const Database& output,
                        Progress& progress) {
  const RunSummary& largest = run.largest();
  const Destination destination{
      key, largest.is_shard() ? without_shard(largest.options) : largest.options,
      whole_size(largest)};
  std::int64_t added = 0;
  for (const RunSummary& part : run.parts()) {
    const Database input(part.file, Database::Access::read);
    const Copied copied = copy_run(input, part, output, destination);
    if (copied.disputed > 0) {
      log::warn(fmt::format(
          "{} has another verdict for {} of {}. The first ones stay; a test may be flaky",
          part.file.string(), counted(copied.disputed, "patch"), part.subject));
    }
    added += copied.added;
    progress.advance(1);
  }
  return added;
}

}  // namespace

std::vector<Merged> merge(const std::vector<fs::path>& inputs, const fs::path& database) {
  const std::vector<fs::path> files = files_of(inputs, database);
  const Holdings holdings = take_stock(files, database);
  if (files.empty()) {
    throw usage_error("there is no run to merge into {}. Name the shards' databases.",
                      database.string());
  }
  refuse_strays(holdings);

  const Database output(database, Database::Access::create);
  std::int64_t parts = 0;
  for (const auto& [key, run] : holdings.given) {
    parts += std::ssize(run.parts());
  }
  Progress progress("runs and shards", 0, parts);
  std::map<std::string, std::int64_t> added;
  Transaction merging(output, Transaction::Kind::writing);
  for (const std::string& key : holdings.keys) {
    added[key] = copy_parts(key, holdings.given.at(key), output, progress);
  }
  for (const fs::path& file : files) {
    copy_the_rest(Database(file, Database::Access::read), output);
  }
  measure_methods(output);
  merging.commit();

  std::vector<Merged> merged;
  for (const RunSummary& run : read_summaries(output)) {
    WholeRun whole;
    whole.add(run);
    if (added.contains(run.key) || (!run.shards.empty() && run.state != "finished")) {
      merged.push_back({run, added[run.key], whole.shards()});
    }
  }
  return merged;
}

}  // namespace mutascape
