#include <algorithm>

#include "search/strategy.hpp"

namespace mutascape {
namespace {

/// Rounds start small: after an early gain, all later edits are tried on the cheaper program.
constexpr std::size_t first_climb = 32;
constexpr std::size_t largest_climb = 512;

class Climber {
 public:
  explicit Climber(Terrain& terrain) : terrain_(terrain) {}

  void climb() {
    for (std::size_t size = first_climb;; size = std::min(2 * size, largest_climb)) {
      std::vector<Gene> edits = std::exchange(runners_up_, {});
      append(edits, terrain_.new_edits(size));
      if (edits.empty()) {
        edits = take_outdated(size);
      }
      if (edits.empty() || whole_cost_ < terrain_.least_gain()) {
        return;
      }
      step(edits);
    }
  }

 private:
  struct Peak {
    Genome genome;
    double cost = 1;
    /// The edits that passed with the genome as it is, and those that did with an earlier one.
    std::vector<Gene> harmless;
    std::vector<Gene> outdated;
  };

  std::vector<Gene> take_outdated(std::size_t count) {
    std::vector<Gene> edits;
    for (auto& [target, peak] : peaks_) {
      for (; !peak.outdated.empty() && edits.size() < count; peak.outdated.pop_back()) {
        edits.push_back(peak.outdated.back());
      }
    }
    return edits;
  }

  void step(const std::vector<Gene>& edits) {
    std::vector<Offspring> round;
    round.reserve(edits.size());
    for (const Gene& gene : edits) {
      round.push_back({terrain_.join(peaks_[gene.target].genome, {gene}), gene.edit.op});
    }
    const std::vector<std::optional<double>> costs = terrain_.costs_of(round);
    std::multimap<double, std::size_t> gains;
    for (std::size_t i = 0; i < edits.size(); ++i) {
      Peak& peak = peaks_[edits[i].target];
      if (const std::optional<double>& cost = costs[i]) {
        if (*cost <= peak.cost - terrain_.least_gain()) {
          gains.emplace(*cost, i);
        } else {
          peak.harmless.push_back(edits[i]);
        }
      }
    }
    std::set<int> moved;
    for (const auto& [cost, i] : gains) {
      const int target = edits[i].target;
      if (moved.contains(target)) {
        runners_up_.push_back(edits[i]);
      } else if (terrain_.behaves_alike(round[i].genome)) {
        Peak& peak = peaks_[target];
        peak.genome = round[i].genome;
        peak.cost = cost;
        append(peak.outdated, std::exchange(peak.harmless, {}));
        moved.insert(target);
        add_to_the_whole(target);
      }
    }
  }

  /// Gains in several methods need not add up, or even pass together.
  void add_to_the_whole(int target) {
    const Peak& peak = peaks_[target];
    Genome others = whole_;
    std::erase_if(others, [target](const Gene& gene) { return gene.target == target; });
    const Genome together = terrain_.join(others, peak.genome);
    const double cost = terrain_.costs_of({{together}})[0].value_or(1);
    if (cost < std::min(whole_cost_, peak.cost) && terrain_.behaves_alike(together)) {
      whole_ = together;
      whole_cost_ = cost;
    } else if (peak.cost < whole_cost_) {
      whole_ = peak.genome;
      whole_cost_ = peak.cost;
    }
  }

  Terrain& terrain_;
  /// By their targets.
  std::map<int, Peak> peaks_;
  /// Edits that gained less than another of their method's in the same round.
  std::vector<Gene> runners_up_;
  Genome whole_;
  double whole_cost_ = 1;
};

}  // namespace

void search_locally(Terrain& terrain, std::int64_t /*seed*/) { Climber(terrain).climb(); }

}  // namespace mutascape
