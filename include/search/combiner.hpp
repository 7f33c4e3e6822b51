#pragma once

#include "search/bench.hpp"

namespace mutascape {

/// Builds patches of several edits on those that mend a part of the failing cases.
class Combiner {
 public:
  explicit Combiner(const Composer& composer) : composer_(composer) {}

  /// An offspring, and what it has to beat to be built on in its turn.
  struct Child : Offspring {
    Mending parents;
  };

  /// Takes what became of a single edit, or of a child.
  void learn(const Child& child, const Appraisal& score);

  /// Pairs of the best partial fixes, and each of those with one more edit. Only `most_wide` of
  /// them edit several methods. Fewer only if there are no more for now.
  std::vector<Child> guided(std::size_t count, std::size_t most_wide);

  /// Pairs of edits that may each mend nothing, those that came first together first.
  std::vector<Child> blind(std::size_t count);

 private:
  struct Lead {
    Genome genome;
    Mending mending;
    std::size_t number = 0;
    /// Into `effective_`.
    std::size_t next_edit = 0;
  };

  /// The children of one round.
  struct Brood {
    std::vector<Child> children;
    std::size_t wide_left = 0;

    /// False if it has to wait for a later round.
    bool add(Child child);
  };

  void add_lead(const Genome& genome, const Mending& mending);
  void add_pairs(Brood& brood, std::size_t count, bool only_complementary);

  const Composer& composer_;
  /// The single edits that compile and make a difference, in the order in which they came.
  std::vector<Gene> effective_;
  std::set<std::int64_t> learnt_;
  /// The best first.
  std::vector<Lead> leads_;
  std::size_t leads_so_far_ = 0;
  std::set<std::pair<std::size_t, std::size_t>> paired_;
  /// Into `effective_`.
  std::size_t blind_first_ = 0;
  std::size_t blind_second_ = 1;
};

}  // namespace mutascape
