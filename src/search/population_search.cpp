#include <algorithm>
#include <random>

#include "search/strategy.hpp"

namespace mutascape {
namespace {

constexpr std::size_t population_size = 32;
/// In each generation: children with a new edit, and children of each other kind.
constexpr std::size_t explorers = 96;
constexpr std::size_t children_of_a_kind = 16;
/// With no gain, once every edit has been tried.
constexpr int most_idle_generations = 10;

class Population {
 public:
  Population(Terrain& terrain, std::int64_t seed) : terrain_(terrain), random_(seed) {}

  void evolve() {
    for (int idle = 0; idle < most_idle_generations && members_[0].cost >= terrain_.least_gain();) {
      const std::vector<Gene> edits = terrain_.new_edits(explorers);
      const double best = members_[0].cost;
      select(breed(edits));
      idle = edits.empty() && members_[0].cost > best - terrain_.least_gain() ? idle + 1 : 0;
    }
  }

 private:
  struct Member {
    Genome genome;
    double cost = 1;
  };

  std::vector<Offspring> breed(const std::vector<Gene>& edits) {
    std::vector<Offspring> children;
    children.reserve(edits.size() + 3 * children_of_a_kind);
    for (const Gene& gene : edits) {
      children.push_back({terrain_.join(parent(), {gene}), gene.edit.op});
    }
    for (std::size_t i = 0; i < children_of_a_kind; ++i) {
      const Genome& first = parent();
      children.push_back({terrain_.join(first, parent())});
      if (Genome less = parent(); !less.empty()) {
        less.erase(less.begin() + static_cast<std::ptrdiff_t>(below(less.size())));
        children.push_back({std::move(less)});
      }
      if (!viable_.empty()) {
        const Gene& gene = viable_[below(viable_.size())];
        children.push_back({terrain_.join(parent(), {gene}), gene.edit.op});
      }
    }
    return children;
  }

  void select(const std::vector<Offspring>& children) {
    const std::vector<std::optional<double>> costs = terrain_.costs_of(children);
    std::vector<Member> all = std::exchange(members_, {});
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (const std::optional<double>& cost = costs[i]) {
        all.push_back({children[i].genome, *cost});
        for (const Gene& gene : children[i].genome) {
          if (!contains(viable_, gene)) {
            viable_.push_back(gene);
          }
        }
      }
    }
    // Each edit has to pay for itself, which keeps genomes short.
    std::ranges::stable_sort(all, {}, [this](const Member& it) {
      return it.cost + terrain_.least_gain() * static_cast<double>(it.genome.size());
    });
    for (Member& member : all) {
      const auto is_twin = [&](const Member& it) { return it.genome == member.genome; };
      const bool gains = member.cost <= 1 - terrain_.least_gain();
      if (members_.size() < population_size && std::ranges::none_of(members_, is_twin) &&
          (!gains || terrain_.behaves_alike(member.genome))) {
        members_.push_back(std::move(member));
      }
    }
  }

  /// The best of three.
  const Genome& parent() {
    const std::size_t size = members_.size();
    return members_[std::min({below(size), below(size), below(size)})].genome;
  }

  std::size_t below(std::size_t bound) { return random_() % bound; }

  Terrain& terrain_;
  std::mt19937_64 random_;
  /// The best first. It starts with the unedited program.
  std::vector<Member> members_{{}};
  /// The edits of all children that have passed.
  std::vector<Gene> viable_;
};

}  // namespace

void search_by_population(Terrain& terrain, std::int64_t seed) {
  Population(terrain, seed).evolve();
}

}  // namespace mutascape
