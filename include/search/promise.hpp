#pragma once

#include <queue>
#include <random>

#include "search/genome.hpp"

namespace mutascape {

/// How much an edit of each of a method's lines promises, from 0 to 1. Lines that have no code are
/// not listed.
using LineWeights = std::map<int, double>;

/// By Ochiai's formula, on the coverage of the tests that must be fixed and of those that pass.
LineWeights suspicion_of(const Target& target, const std::vector<Baseline>& tests);

/// What an operator's edits promise, from 0 to 1.
double weight_for_repair(const Operator& op);
double weight_for_improvement(const Operator& op);

/// Gives single edits in the order of their promise: that of their line, times their operator's,
/// and less if the operator has many edits for each statement. Those that promise nothing are left
/// out.
class EditQueue {
 public:
  /// There are weights for each target. The seed only breaks ties.
  EditQueue(const Experiment& experiment, const Composer& composer, const Operators& operators,
            std::vector<LineWeights> weights, double (*weight_of)(const Operator&),
            std::int64_t seed);

  /// Fewer only if it has no more.
  std::vector<Gene> take(std::size_t count);

 private:
  /// An edit, or all of an operator's in a method with the most that any of them can promise.
  struct Entry {
    double promise = 0;
    std::uint64_t lot = 0;
    int target = 0;
    const Operator* op = nullptr;
    /// It has no operator if this stands for all.
    Edit edit;

    bool operator<(const Entry& other) const {
      return std::pair(promise, lot) < std::pair(other.promise, other.lot);
    }
  };

  void list_edits(const Entry& group);
  [[nodiscard]] double factor_of(int target, const Operator& op) const;
  [[nodiscard]] double weight_at(int target, Span place) const;

  const Composer& composer_;
  std::vector<LineWeights> weights_;
  double (*weight_of_)(const Operator&);
  std::vector<Site> sites_;
  std::mt19937_64 lots_;
  std::priority_queue<Entry> entries_;
};

}  // namespace mutascape
