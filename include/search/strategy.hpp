#pragma once

#include "search/bench.hpp"

namespace mutascape {

/// All that a search for a lower cost sees of the program.
class Terrain {
 public:
  virtual ~Terrain() = default;

  /// Edits that have not been given before, the most promising first. Fewer only if none are left.
  virtual std::vector<Gene> new_edits(std::size_t count) = 0;
  /// Like Composer::join.
  [[nodiscard]] virtual Genome join(const Genome& first, const Genome& second) const = 0;
  /// Each is a share of the unedited program's cost, and null unless the genome passes.
  virtual std::vector<std::optional<double>> costs_of(const std::vector<Offspring>& round) = 0;
  /// False if generated calls tell it from the unedited program. It costs as much as many verdicts.
  virtual bool behaves_alike(const Genome& genome) = 0;
  /// A smaller change in cost does not count.
  [[nodiscard]] virtual double least_gain() const = 0;
};

/// Explores until it sees no way on, or the terrain throws. The terrain remembers what it finds.
using Strategy = void (*)(Terrain& terrain, std::int64_t seed);

/// Climbs in each method by itself, one edit at a time, and puts the methods' best together.
void search_locally(Terrain& terrain, std::int64_t seed);

/// Breeds patches of any methods by tournaments, crossover and mutation.
void search_by_population(Terrain& terrain, std::int64_t seed);

}  // namespace mutascape
