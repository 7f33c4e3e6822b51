#include <algorithm>

#include "refactor/checker.hpp"
#include "search/commands.hpp"
#include "search/reduction.hpp"
#include "search/strategy.hpp"
#include "search/timing.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

/// Generated calls for a step of the search. Its result gets as many as `refactor check` makes.
constexpr std::int64_t calls_for_a_step = 1500;
/// Timing could not tell less than this from noise.
constexpr double least_gain_to_time = 0.02;
/// At the end, so many patches at most are tried for one that has no witness.
constexpr int most_finalists = 12;

/// A patch that alone may run for ever counts as different too.
bool shows_a_difference(const Finding& finding) {
  return finding.is_fault() || finding.blames_after;
}

/// Why the calls say little of a patch. Empty if they have covered it.
std::string doubt_in(const Finding& finding) {
  if (finding.reason.empty() && finding.run.reached < finding.run.changed) {
    return fmt::format("they reach {} of {}", finding.run.reached,
                       counted(finding.run.changed, "changed method"));
  }
  return finding.reason;
}

struct Finalist {
  Discovery solution;
  double cost = 1;
  std::optional<Overlay> classes;
};

class Improver : public Terrain {
 public:
  Improver(const Experiment& experiment, const Settings& settings, const Gauge& gauge,
           SearchBench& bench)
      : project_(experiment.project),
        gauge_(gauge),
        bench_(bench),
        edits_(experiment, bench.composer(), settings.design.operators, gauge.line_weights(),
               weight_for_improvement, settings.design.seed),
        checker_({.project = project_.options, .seed = settings.design.seed}) {}

  std::vector<Gene> new_edits(std::size_t count) override {
    std::vector<Gene> edits;
    while (edits.size() < count) {
      const std::vector<Gene> next = edits_.take(1);
      if (next.empty()) {
        break;
      }
      if (may_gain(next[0])) {
        edits.push_back(next[0]);
      }
    }
    return edits;
  }

  [[nodiscard]] Genome join(const Genome& first, const Genome& second) const override {
    return bench_.composer().join(first, second);
  }

  std::vector<std::optional<double>> costs_of(const std::vector<Offspring>& round) override {
    std::vector<std::optional<double>> costs;
    for (const std::optional<Appraisal>& score : bench_.judge(round)) {
      costs.push_back(score && score->passes() ? score->cost : std::nullopt);
    }
    return costs;
  }

  bool behaves_alike(const Genome& genome) override {
    bench_.stop_if_spent();
    const auto [known, is_new] = differs_.try_emplace(variant_of(genome));
    if (is_new) {
      known->second = shows_a_difference(check(genome, calls_for_a_step));
    }
    return !known->second;
  }

  [[nodiscard]] double least_gain() const override { return gauge_.least_gain(); }

  /// The best patch with no witness. If there is none, the best that has one.
  std::optional<Finalist> choose() {
    std::vector<Specimen> gainers = bench_.passing();
    const double least = gauge_.goal() == "size" ? least_gain() : least_gain_to_time;
    std::erase_if(gainers, [&](auto& it) { return it.score.cost.value_or(1) > 1 - least; });
    std::ranges::stable_sort(gainers, {}, [this](const Specimen& it) {
      return it.score.cost.value_or(1) + least_gain() * static_cast<double>(it.genome.size());
    });
    int tried = 0;
    for (const Specimen& gainer : gainers) {
      const auto known = differs_.find(gainer.score.variant);
      // Those that the search has found alike are not crowded out by those it never looked at.
      if (known == differs_.end() ? ++tried > most_finalists : known->second) {
        continue;
      }
      if (std::optional<Finalist> finalist = without_witness(gainer)) {
        return finalist;
      }
    }
    if (gainers.empty()) {
      return std::nullopt;
    }
    const Specimen best = with_fewest_edits(gainers[0]);
    return finalist_of(best, check(best.genome, checker_.options().calls));
  }

 private:
  [[nodiscard]] bool may_gain(const Gene& gene) const {
    if (gauge_.goal() != "size") {
      return true;
    }
    const std::optional<Proposal> proposal = bench_.composer().compose({gene});
    return proposal && gauge_.cost_by_size(proposal->candidate.variant) < 1;
  }

  std::int64_t variant_of(const Genome& genome) {
    return bench_.judge({Offspring{genome}})[0].value().variant;
  }

  Finding check(const Genome& genome, std::int64_t calls) {
    const std::optional<Overlay> classes = bench_.classes_of(genome);
    if (!classes) {
      return {.reason = "only the build tool can compile the patch"};
    }
    return checker_.check(project_, *classes, calls);
  }

  Specimen with_fewest_edits(const Specimen& specimen) {
    const double most = specimen.score.cost.value_or(1) + least_gain();
    return reduced(bench_, specimen, [most](const Appraisal& score) {
      return score.passes() && score.cost.value_or(1) < most;
    });
  }

  /// An edit that gains nothing may be what keeps the behaviour.
  std::optional<Finalist> without_witness(const Specimen& gainer) {
    const Specimen least = with_fewest_edits(gainer);
    for (const Specimen* it : {&least, &gainer}) {
      if (!checked_in_full_.insert(it->score.variant).second) {
        continue;
      }
      const Finding finding = check(it->genome, checker_.options().calls);
      if (!shows_a_difference(finding)) {
        return finalist_of(*it, finding);
      }
    }
    return std::nullopt;
  }

  Finalist finalist_of(const Specimen& specimen, const Finding& finding) {
    Discovery found{.variant = specimen.score.variant, .shares = shares_of(bench_, specimen)};
    if (shows_a_difference(finding)) {
      found.witness = as_text(finding);
    } else {
      found.doubt = doubt_in(finding);
    }
    return {found, specimen.score.cost.value_or(1), bench_.classes_of(specimen.genome)};
  }

  const Project& project_;
  const Gauge& gauge_;
  SearchBench& bench_;
  EditQueue edits_;
  Checker checker_;
  /// By the variants that have had a step's calls.
  std::map<std::int64_t, bool> differs_;
  std::set<std::int64_t> checked_in_full_;
};

}  // namespace

std::optional<Discovery> improve(const Experiment& experiment, const Settings& settings,
                                 const Budget& budget, RunWriter& writer) {
  const Gauge gauge(experiment, settings.ambition);
  const auto make_engine = [&gauge](Workshop& workshop, int lane) {
    return gauge.make_engine(workshop, lane);
  };
  SearchBench bench(experiment, writer, settings.jobs, make_engine, Gauge::merit());
  Improver improver(experiment, settings, gauge, bench);
  const Strategy search =
      settings.ambition.strategy == "local" ? search_locally : search_by_population;
  std::optional<Finalist> best;
  bench.run(
      budget, [&] { search(improver, settings.design.seed); }, [&] { best = improver.choose(); });
  log::info("Judged " + bench.summary());
  if (!best || bench.confirm({best->solution.variant}).empty()) {
    return std::nullopt;
  }
  Discovery& solution = best->solution;
  if (gauge.goal() == "size") {
    const double saved = 1 - best->cost;
    solution.gain = {"tokens in the methods", saved, saved, saved};
    solution.is_accepted = solution.witness.empty();
  } else if (best->classes && solution.witness.empty()) {
    solution.gain = measure_gain(gauge, experiment.project, *best->classes);
    solution.is_accepted = is_real(*solution.gain);
  }
  return solution;
}

}  // namespace mutascape
