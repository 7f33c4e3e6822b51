#pragma once

#include <map>

#include "sample/space.hpp"

namespace mutascape {

/// Which patches a run is made of.
struct Design {
  bool enumerates = false;
  std::vector<Level> levels;
  /// In the order of all_operators.
  Operators operators;
  int min_edits = 1;
  int max_edits = 1;
  /// If not 0, each draw is a neutral walk of so many steps.
  int walk = 0;
  std::int64_t seed = 0;
  /// Draws for each level or, with `per_method`, for each method at each level.
  std::int64_t patches = 0;
  bool per_method = false;
  /// This process does part `shard` of `shards`.
  int shard = 1;
  int shards = 1;
  /// Only for `run`: the command whose draws it repeats, or what tells its patches from any others.
  /// Those have no levels, and `patches` is their number.
  std::string origin;
};

/// A patch of `max_edits` edits. Its prefixes are the patches of the smaller sizes.
struct Draw {
  /// An index into the plan's sites.
  int method = 0;
  Patch patch;
};

/// Maps a level and an index to a draw. The mapping is frozen: the same arguments give the same
/// patch on any machine, in any order and in every release.
class Plan {
 public:
  Plan(Design design, std::vector<Site> sites);

  [[nodiscard]] const Design& design() const { return design_; }
  [[nodiscard]] const std::vector<Site>& sites() const { return sites_; }

  /// Over all shards.
  [[nodiscard]] std::int64_t draws(Level level) const;

  /// `index` counts from 1.
  [[nodiscard]] Draw draw(Level level, std::int64_t index) const;

  /// An edit for a walk, in the method of the walk's draw. Each `turn` gives another.
  [[nodiscard]] Edit step(Level level, std::int64_t walk, int method, int turn) const;

  [[nodiscard]] bool is_ours(const Draw& draw) const;

  /// The rows that this shard is to have: one for each of its draws and each size or step.
  [[nodiscard]] std::int64_t rows() const;
  [[nodiscard]] std::vector<std::int64_t> rows_of_each_shard() const;

 private:
  /// What a sample draws from at one level.
  struct Choices {
    /// Those that have any edit.
    std::vector<int> methods;
    /// For each method of the plan, the operators that have an edit of it.
    std::vector<Operators> operators;
  };

  void list_choices(Level level);
  /// After its first edit, a patch of statements or expressions may have either.
  [[nodiscard]] Operators later_operators(Level level, int method) const;
  /// Adds a method to `ends_`, and gives the number of its edits.
  std::int64_t number_edits(const Site& site);
  /// From 0. Draws that start alike share a shard, so that duplicates are decided once. It is
  /// frozen too, since stored shards are resumed.
  [[nodiscard]] int shard_of(const Draw& draw) const;
  [[nodiscard]] Draw enumerated(Level level, std::int64_t index) const;
  [[nodiscard]] Draw sampled(Level level, std::int64_t index) const;

  Design design_;
  std::vector<Site> sites_;
  std::map<Level, Choices> choices_;
  /// For an enumeration: how many edits lie up to the end of each method and operator.
  std::map<Level, std::vector<std::int64_t>> ends_;
  /// Where each method's share of the draws begins, and where the last one's ends.
  std::vector<std::int64_t> shares_{0};
};

/// Equal for draws whose first `size` edits have the same operators and operands.
std::uint64_t prefix_hash(const Draw& draw, int size);

}  // namespace mutascape
