#pragma once

#include "report/chapters.hpp"

/// What single edits cost and what they give: the terms of the paper's equations 8 and 9.
namespace mutascape {

/// Sums over distinct single edits, identities too.
struct Yield {
  double edits = 0;
  double ns = 0;
  double passing = 0;
  /// Passing, and exercised by a test.
  double exercised = 0;

  void add(const Yield& more, double weight = 1);
};

/// An operator at one level, or several together.
struct Harvest {
  /// For intervals, which come from leaving out each.
  static constexpr int group_count = 20;

  /// The single edits that exist.
  double space = 0;
  Tally distinct;
  std::array<Yield, group_count> groups;
  /// An estimate for the whole space.
  Yield whole;

  void add(const Harvest& more);
  [[nodiscard]] Yield judged() const;
  /// The time for each variant of a kind. With none it has no value.
  [[nodiscard]] Estimate cost_of(double Yield::*kind) const;
};

struct OperatorHarvest {
  Level level = Level::line;
  const Operator* op = nullptr;
  Harvest harvest;

  /// With its level, if it has several.
  [[nodiscard]] std::string name() const;
};

/// Of the operators that have any judged edit, by level and in the dataset's order. A variant whose
/// verdict was reused is charged the tests of the one that earned it, so that an operator costs the
/// same in any company.
std::vector<OperatorHarvest> harvests_of(const Dataset& dataset);

/// The sets of operators that no other beats in both cost and exercised passing variants, as far as
/// they lie on the convex hull: each is the one before and one operator more.
struct Front {
  /// The cheapest for such a variant first. Those that give none are left out.
  std::vector<const OperatorHarvest*> order;
  /// How many of them give one for less than all operators together.
  std::size_t best = 0;
  /// Of all operators.
  Yield total;
};

Front front_of(const std::vector<OperatorHarvest>& harvests);

}  // namespace mutascape
