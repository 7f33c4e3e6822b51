#include "cluster/survey.hpp"

#include <algorithm>

#include "store/sites.hpp"
#include "study/identity.hpp"
#include "util/error.hpp"
#include "util/interrupt.hpp"
#include "util/log.hpp"

namespace mutascape {

fs::path shards_folder(const fs::path& database) { return database.native() + ".shards"; }

std::vector<fs::path> databases_in(const fs::path& folder) {
  std::vector<fs::path> files = files_under(folder, ".db");
  for (fs::path& file : files) {
    file = folder / file;
  }
  return files;
}

void WholeRun::add(const RunSummary& run) {
  parts_.push_back(run);
  patches_ = std::max(patches_, run.progress.patches);
  for (const Shard& shard : run.known_shards()) {
    add(shard);
  }
}

void WholeRun::resplit(const std::vector<Shard>& shards) {
  std::erase_if(splits_, [&](auto& split) { return split.first != std::ssize(shards); });
  for (const Shard& shard : shards) {
    add(shard);
  }
}

void WholeRun::add(const Shard& shard) {
  splits_[shard.count][shard.number].update(shard);
  patches_ = std::max(patches_, shard.patches);
}

const RunSummary& WholeRun::largest() const {
  return *std::ranges::max_element(parts_, {}, [](auto& part) { return part.progress.patches; });
}

std::vector<ShardStatus> WholeRun::shards() const {
  const auto weight = [](const auto& split) {
    std::int64_t rows = 0;
    for (const auto& [number, shard] : split.second) {
      rows += shard.done;
    }
    return std::pair(rows, split.second.size());
  };
  if (splits_.empty()) {
    return {};
  }
  const auto& [count, known] = *std::ranges::max_element(splits_, {}, weight);
  std::vector<ShardStatus> all;
  for (int number = 1; number <= count; ++number) {
    const Shard shard = known.contains(number) ? known.at(number) : Shard{number, count};
    const bool finished =
        known.contains(number) && shard.done >= shard.planned && shard.patches == patches_;
    const char* unfinished = shard.done > 0 ? "interrupted" : "missing";
    all.push_back({shard, finished ? "finished" : unfinished});
  }
  for (const RunSummary& part : parts_) {
    if (part.state == "running" && part.progress.count == count) {
      all.at(part.progress.number - 1).state = "running";
    }
  }
  return all;
}

std::string whole_key(const Database& database, const RunSummary& run) {
  // Databases of format 1 have shards whose keys do not name their run's.
  const bool names_it = !run.is_shard() || run.key.find('/') != std::string::npos;
  const std::string key = names_it ? run.key : run_key(read_run(database, run.id));
  return key.substr(0, key.find('/'));
}

std::int64_t whole_size(const RunSummary& run) {
  if (!run.is_shard()) {
    return run.progress.planned;
  }
  Design design = parse_settings(without_shard(run.options)).design;
  design.enumerates = design.enumerates || run.command == "enumerate";
  if (design.levels.empty()) {
    return design.patches;
  }
  const Database database(run.file, Database::Access::read);
  return Plan(design, StoredSites(database).of_run(run.id, design.operators)).rows();
}

std::map<std::string, WholeRun> survey_shards(const fs::path& database) {
  std::map<std::string, WholeRun> runs;
  for (const fs::path& file : databases_in(shards_folder(database))) {
    throw_if_interrupted();
    try {
      const Database shard(file, Database::Access::read);
      for (const RunSummary& run : read_summaries(shard)) {
        WholeRun& whole = runs[whole_key(shard, run)];
        whole.add(run);
        whole.add(run.progress);  // even if it is shard 1 of 1
      }
    } catch (const UserError& error) {
      log::warn(error.what());
    }
  }
  return runs;
}

std::string as_ranges(const std::vector<int>& numbers) {
  Strings ranges;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) {
      ++last;
    }
    ranges.push_back(first == last ? std::to_string(numbers[first])
                                   : fmt::format("{}-{}", numbers[first], numbers[last]));
  }
  return join(ranges, ",");
}

std::string describe_states(const std::vector<ShardStatus>& shards) {
  std::map<std::string, std::vector<int>> numbers;
  for (const ShardStatus& shard : shards) {
    numbers[shard.state].push_back(shard.number);
  }
  Strings groups;
  for (const auto& [state, group] : numbers) {
    groups.push_back(state + ": " + as_ranges(group));
  }
  return join(groups, "; ");
}

}  // namespace mutascape
