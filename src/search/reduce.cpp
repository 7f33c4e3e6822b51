#include "edit/apply.hpp"
#include "edit/hunks.hpp"
#include "engine/fast.hpp"
#include "search/commands.hpp"
#include "search/gauge.hpp"
#include "search/reduction.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

/// A stored variant, taken apart.
struct Parts {
  int count = 0;
  std::function<std::optional<Proposal>(const Subset&)> compose;
};

/// Those that took effect.
Parts edits_of(const StoredVariant& stored, const Experiment& experiment,
               const Composer& composer) {
  const Target& target = experiment.targets.at(stored.method);
  const Patch patch = parse_edits(*target.file.java, *target.method, stored.edits);
  const Applied applied = apply_patch(*target.file.java, *target.method, patch);
  Genome genome;
  for (std::size_t i = 0; i < patch.edits.size(); ++i) {
    if (applied.applied[i]) {
      genome.push_back({stored.method, patch.level_of(patch.edits[i]), patch.edits[i]});
    }
  }
  return {static_cast<int>(genome.size()), [genome, &composer](const Subset& subset) {
            return composer.compose(genes_among(genome, subset));
          }};
}

/// A file that is created or deleted is one part.
Parts hunks_of(const std::string& diff, const Composer& composer) {
  const Originals& originals = composer.originals();
  const Change whole = diff.empty() ? Change() : apply_diff(diff, originals);
  std::vector<std::pair<std::string, std::optional<Hunk>>> parts;
  for (const auto& [path, text] : whole) {
    if (!text || !originals.read(path)) {
      parts.emplace_back(path, std::nullopt);
      continue;
    }
    for (const FileDiff& file : read_diff(diff_of({{path, text}}, originals))) {
      for (const Hunk& hunk : file.hunks) {
        parts.emplace_back(path, hunk);
      }
    }
  }
  const auto compose = [whole, parts, &composer](const Subset& subset) {
    Change change;
    std::map<std::string, std::vector<Hunk>> hunks;
    for (const int index : subset) {
      const auto& [path, hunk] = parts[index];
      change[path] = whole.at(path);
      if (hunk) {
        hunks[path].push_back(*hunk);
      }
    }
    for (const auto& [path, own] : hunks) {
      change[path] = apply_hunks(own, composer.originals().read(path).value(), path);
    }
    return std::optional(composer.compose(std::move(change), counted(subset.size(), "hunk")));
  };
  return {static_cast<int>(parts.size()), compose};
}

Reduction reduce_parts(SearchBench& bench, const Parts& parts, const StoredVariant& stored,
                       double least_gain) {
  const auto judge = [&](const std::vector<Subset>& subsets) {
    std::vector<std::optional<Proposal>> round;
    round.reserve(subsets.size());
    for (const Subset& subset : subsets) {
      round.push_back(parts.compose(subset));
    }
    return bench.judge(std::move(round));
  };
  const std::optional<Appraisal> whole =
      parts.count == 0 ? std::nullopt : judge({all_parts(parts.count)})[0];
  if (!whole) {
    throw usage_error("variant {} changes nothing, so there is nothing to reduce.", stored.id);
  }
  const bool has_gain = whole->cost.value_or(1) <= 1 - least_gain;
  const auto will_do = [&](const Appraisal& score) {
    return score.outcome == whole->outcome && score.reason == whole->reason &&
           (!has_gain || score.cost.value_or(1) < whole->cost.value_or(1) + least_gain);
  };
  const Subset fewest = fewest_of(parts.count, judge, will_do);
  const Appraisal least = judge({fewest})[0].value();
  return {least.variant, least.outcome, parts.count, static_cast<int>(fewest.size()),
          has_gain ? std::optional(1 - least.cost.value_or(1)) : std::nullopt};
}

}  // namespace

Reduction reduce(const Experiment& experiment, const Settings& settings,
                 const StoredVariant& stored, RunWriter& writer) {
  std::optional<Gauge> gauge;
  if (!settings.ambition.goal.empty() && stored.outcome == Outcome::pass) {
    gauge.emplace(experiment, settings.ambition);
  }
  const auto make_engine = [&gauge](Workshop& workshop, int lane) -> std::unique_ptr<Engine> {
    return gauge ? gauge->make_engine(workshop, lane)
                 : std::make_unique<FastEngine>(workshop, lane);
  };
  SearchBench bench(experiment, writer, settings.jobs, make_engine,
                    {[](const Appraisal&) { return 0; }, [](double) { return ""; }});
  const Parts parts = stored.diff ? hunks_of(*stored.diff, bench.composer())
                                  : edits_of(stored, experiment, bench.composer());
  Reduction reduction;
  bench.run(
      {}, [] {},
      [&] { reduction = reduce_parts(bench, parts, stored, gauge ? gauge->least_gain() : 1); });
  return reduction;
}

}  // namespace mutascape
