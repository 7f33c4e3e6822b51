#include <algorithm>

#include "engine/fast.hpp"
#include "refactor/checker.hpp"
#include "search/combiner.hpp"
#include "search/commands.hpp"
#include "search/promise.hpp"
#include "search/reduction.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

/// Rounds grow, since a large batch is cheaper and an early fix is likelier.
constexpr std::size_t first_round = 256;
constexpr std::size_t largest_round = 2048;
constexpr std::size_t singles_per_guided = 4;
/// A candidate that edits several methods is in no batch, and may need the whole suite.
constexpr std::size_t singles_per_wide = 64;
/// After its first patch, a search takes as many steps again and so many more, to find its rivals.
constexpr std::int64_t steps_for_rivals = 1000;
constexpr int first_patience = 1;
/// For the single edits that were set aside, once all have been tried.
constexpr int last_patience = 200;
constexpr std::size_t most_rivals = 60;

/// Tries single edits in the order of their promise. A part of each round builds on the partial
/// fixes so far.
class Repairer {
 public:
  Repairer(SearchBench& bench, EditQueue& edits)
      : bench_(bench), edits_(edits), combiner_(bench.composer()) {}

  void search() {
    for (std::size_t size = first_round;; size = std::min(2 * size, largest_round)) {
      std::vector<Child> round = singles(size);
      const bool has_singles = !round.empty();
      if (first_patch_ && (!has_singles || bench_.steps() > 2 * *first_patch_ + steps_for_rivals)) {
        return;
      }
      append(round, has_singles
                        ? combiner_.guided(size / singles_per_guided, size / singles_per_wide)
                        : combiner_.guided(size, size));
      if (!has_singles && round.size() < size) {
        append(round, combiner_.blind(size - round.size()));
      }
      if (round.empty() && set_aside_.empty()) {
        return;
      }
      judge(round, first_patience);
      if (!has_singles && !first_patch_) {
        judge(take_set_aside(), last_patience);
      }
    }
  }

 private:
  using Child = Combiner::Child;

  std::vector<Child> singles(std::size_t count) {
    std::vector<Child> children;
    for (const Gene& gene : edits_.take(count)) {
      children.push_back({{{gene}, gene.edit.op}});
    }
    return children;
  }

  /// Each may take as long as a hundred others.
  std::vector<Child> take_set_aside() {
    constexpr std::ptrdiff_t at_once = 32;
    const auto end = set_aside_.begin() + std::min(at_once, std::ssize(set_aside_));
    std::vector<Child> children(set_aside_.begin(), end);
    set_aside_.erase(set_aside_.begin(), end);
    return children;
  }

  void judge(const std::vector<Child>& round, int patience) {
    const std::vector<std::optional<Appraisal>> scores =
        bench_.judge(std::vector<Offspring>(round.begin(), round.end()), patience);
    for (std::size_t i = 0; i < round.size(); ++i) {
      const std::optional<Appraisal>& score = scores[i];
      if (!score) {
        continue;
      }
      combiner_.learn(round[i], *score);
      if (score->passes() && !first_patch_) {
        first_patch_ = bench_.steps();
      }
      if (score->outcome == Outcome::compiled && patience == first_patience &&
          round[i].genome.size() == 1) {
        set_aside_.push_back(round[i]);
      }
    }
  }

  SearchBench& bench_;
  EditQueue& edits_;
  Combiner combiner_;
  std::vector<Child> set_aside_;
  /// The step at the end of its round.
  std::optional<std::int64_t> first_patch_;
};

/// The passing patches that were found first, reduced, and with distinct bytecode.
std::vector<Specimen> rivals_of(SearchBench& bench) {
  std::vector<Specimen> passing = bench.passing();
  std::ranges::stable_sort(passing, {}, [](const Specimen& it) { return it.genome.size(); });
  passing.resize(std::min(passing.size(), most_rivals));
  std::vector<Specimen> rivals;
  for (const Specimen& specimen : passing) {
    const Specimen least = reduced(bench, specimen, &Appraisal::passes, last_patience);
    const auto is_the_same = [&least](const Specimen& it) {
      return it.score.variant == least.score.variant ||
             (it.score.bytecode && it.score.bytecode == least.score.bytecode &&
              it.genome[0].target == least.genome[0].target);
    };
    if (std::ranges::none_of(rivals, is_the_same)) {
      rivals.push_back(least);
    }
  }
  return rivals;
}

/// One for each rival. It has no inputs if the calls cannot be made.
std::vector<Conduct> conduct_of(const std::vector<Specimen>& rivals, SearchBench& bench,
                                const Project& project, std::int64_t seed) {
  std::vector<Overlay> patches;
  for (const Specimen& rival : rivals) {
    if (std::optional<Overlay> classes = bench.classes_of(rival.genome)) {
      patches.push_back(std::move(*classes));
    }
  }
  std::vector<Conduct> conduct;
  if (!rivals.empty() && patches.size() == rivals.size()) {
    conduct = Checker({.project = project.options, .seed = seed}).contrast(project, patches);
  }
  conduct.resize(rivals.size());
  return conduct;
}

/// The first of each group of rivals that behave alike. Those that change least come first, and
/// among those that change nothing, one that was seen to act where the old program failed.
std::vector<Discovery> rank_repairs(SearchBench& bench, const Project& project, std::int64_t seed,
                                    std::size_t most) {
  const std::vector<Specimen> rivals = rivals_of(bench);
  const std::vector<Conduct> conduct = conduct_of(rivals, bench, project, seed);
  std::vector<std::size_t> firsts;
  std::vector<int> alike(rivals.size());
  for (std::size_t i = 0; i < rivals.size(); ++i) {
    const auto first = std::ranges::find_if(firsts, [&](std::size_t other) {
      return !conduct[i].behaviour.empty() && conduct[other].behaviour == conduct[i].behaviour;
    });
    if (first == firsts.end()) {
      firsts.push_back(i);
    } else {
      ++alike[*first];
    }
  }
  std::ranges::stable_sort(firsts, {}, [&](std::size_t i) {
    const bool is_unseen = conduct[i].behaviour.empty();
    return std::pair(conduct[i].changed + conduct[i].broken, is_unseen);
  });
  firsts.resize(std::min(firsts.size(), most));
  std::vector<Discovery> solutions;
  solutions.reserve(firsts.size());
  for (const std::size_t i : firsts) {
    solutions.push_back({.variant = rivals[i].score.variant,
                         .shares = shares_of(bench, rivals[i], last_patience),
                         .alike = alike[i],
                         .inputs = conduct[i].inputs,
                         .changed = conduct[i].changed});
  }
  return solutions;
}

/// The first so many that the build tool passes.
std::vector<Discovery> confirmed(SearchBench& bench, const std::vector<Discovery>& ranked,
                                 std::size_t most) {
  std::vector<Discovery> solutions;
  for (std::size_t next = 0; next < ranked.size() && solutions.size() < most;) {
    std::vector<std::int64_t> variants;
    while (next < ranked.size() && solutions.size() + variants.size() < most) {
      variants.push_back(ranked[next++].variant);
    }
    for (const std::int64_t variant : bench.confirm(variants)) {
      solutions.emplace_back(*std::ranges::find(ranked, variant, &Discovery::variant)).is_accepted =
          true;
    }
  }
  return solutions;
}

SearchBench::Merit merit_for_repair(const Experiment& experiment) {
  int cases = 0;
  for (const Baseline& test : experiment.tests) {
    cases += test.must_be_fixed() ? cases_to_fix(test) : 0;
  }
  return {[cases](const Appraisal& score) {
            return score.mending.breaks ? 0 : ratio(score.mending.cases, cases);
          },
          [cases](double worth) {
            return fmt::format("; the best mends {:.0f} of {}", worth * cases,
                               counted(cases, "failing case"));
          }};
}

}  // namespace

std::vector<Discovery> repair(const Experiment& experiment, const Settings& settings,
                              const Budget& budget, RunWriter& writer, std::size_t most_patches) {
  constexpr std::size_t spare_patches = 3;
  const auto make_engine = [](Workshop& workshop, int lane) {
    return std::make_unique<FastEngine>(workshop, lane);
  };
  SearchBench bench(experiment, writer, settings.jobs, make_engine, merit_for_repair(experiment));
  std::vector<LineWeights> weights;
  weights.reserve(experiment.targets.size());
  for (const Target& target : experiment.targets) {
    weights.push_back(suspicion_of(target, experiment.tests));
  }
  const std::int64_t seed = settings.design.seed;
  EditQueue edits(experiment, bench.composer(), settings.design.operators, std::move(weights),
                  weight_for_repair, seed);
  std::vector<Discovery> ranked;
  bench.run(
      budget, [&] { Repairer(bench, edits).search(); },
      [&] {
        ranked = rank_repairs(bench, experiment.project, seed, most_patches + spare_patches);
      });
  log::info("Judged " + bench.summary());
  return confirmed(bench, ranked, most_patches);
}

}  // namespace mutascape
