#include "search/promise.hpp"

#include <algorithm>
#include <cmath>

#include "study/spaces.hpp"
#include "util/interrupt.hpp"

namespace mutascape {
namespace {

using Weights = std::map<std::string_view, double>;

/// An operator's own counts before its family's. The user's operators promise the most.
double look_up(const Weights& weights, const Operator& op) {
  for (const std::string& name : {op.name, op.family}) {
    if (const auto found = weights.find(name); found != weights.end()) {
      return found->second;
    }
  }
  return 1;
}

double highest_of(const LineWeights& weights) {
  double highest = 0;
  for (const auto& [line, weight] : weights) {
    highest = std::max(highest, weight);
  }
  return highest;
}

}  // namespace

LineWeights suspicion_of(const Target& target, const std::vector<Baseline>& tests) {
  std::map<int, std::vector<int>> probes_by_line;
  for (const auto& [line, probe] : target.coverage.probes_by_line) {
    if (line > 0) {
      probes_by_line[line].push_back(probe);
    }
  }
  const auto all_failing = std::ranges::count_if(tests, &Baseline::must_be_fixed);
  LineWeights weights;
  for (const auto& entry : probes_by_line) {
    double failing = 0;
    double passing = 0;
    for (const int id : target.tests) {
      const Baseline& test = tests[id];
      const auto is_hit = [&test](int probe) {
        return std::ranges::binary_search(test.probes, probe);
      };
      // A test that hangs has no coverage, and may have been anywhere.
      if ((test.must_be_fixed() && test.probes.empty()) ||
          std::ranges::any_of(entry.second, is_hit)) {
        ++(test.must_be_fixed() ? failing : passing);
      }
    }
    const double ochiai =
        failing == 0 ? 0
                     : failing / std::sqrt(static_cast<double>(all_failing) * (failing + passing));
    weights[entry.first] = ochiai * ochiai;
  }
  return weights;
}

/// Small changes to expressions are the most often right. Edits that cut code out, or shuffle it,
/// pass weak tests more often than they mend anything.
double weight_for_repair(const Operator& op) {
  static const Weights weights{{"repair", 1},
                               {"slips", 0.9},
                               {"mutation", 0.7},
                               {"typed", 0.3},
                               {"gin", 0.2},
                               {"paper", 0.1},
                               {"guarded", 0.05},
                               {"neutral", 0.1},
                               {"delete", 0.4},
                               {"binary-operator", 0.6},
                               {"move", 0.3},
                               {"add-operand", 0.4},
                               {"call-condition", 0.7},
                               {"bound-value", 0.5},
                               {"new-condition", 0.6},
                               {"missing-update", 0.5},
                               {"change-branch", 0.4},
                               {"empty-method", 0.1},
                               {"void-method-calls", 0.4}};
  return look_up(weights, op);
}

/// Most gains come of doing less.
double weight_for_improvement(const Operator& op) {
  static const Weights weights{
      {"delete", 1},      {"change-branch", 0.8}, {"drop-call", 0.8},      {"insert-break", 0.6},
      {"move", 0.4},      {"swap-subtype", 0.4},  {"drop-condition", 0.4}, {"reorder-logical", 0.4},
      {"flip-loop", 0.3}, {"typed", 0.2},         {"mutation", 0.2},       {"repair", 0.15},
      {"gin", 0.15},      {"slips", 0.1},         {"paper", 0.05},         {"guarded", 0.01},
      {"neutral", 0.01}};
  return look_up(weights, op);
}

EditQueue::EditQueue(const Experiment& experiment, const Composer& composer,
                     const Operators& operators, std::vector<LineWeights> weights,
                     double (*weight_of)(const Operator&), std::int64_t seed)
    : composer_(composer),
      weights_(std::move(weights)),
      weight_of_(weight_of),
      sites_(sites_of(experiment, operators,
                      [this](int target) { return highest_of(weights_[target]) > 0; })),
      lots_(seed) {
  for (int target = 0; target < std::ssize(sites_); ++target) {
    for (const Operator* op : operators) {
      if (const double most = highest_of(weights_[target]) * factor_of(target, *op); most > 0) {
        entries_.push(
            {most, std::numeric_limits<std::uint64_t>::max() - entries_.size(), target, op});
      }
    }
  }
}

std::vector<Gene> EditQueue::take(std::size_t count) {
  std::vector<Gene> genes;
  while (genes.size() < count && !entries_.empty()) {
    const Entry entry = entries_.top();
    entries_.pop();
    if (entry.edit.op != nullptr) {
      genes.push_back({entry.target, entry.op->level, entry.edit});
    } else {
      list_edits(entry);
    }
  }
  return genes;
}

void EditQueue::list_edits(const Entry& group) {
  throw_if_interrupted();
  const Operator& op = *group.op;
  const EditSpace space(sites_[group.target], op.level);
  const double factor = factor_of(group.target, op);
  for (std::int64_t number = 0, size = space.size(op); number < size; ++number) {
    const Edit edit = space.edit(op, number);
    double weight = 0;
    for (const Span place : composer_.places_of({group.target, op.level, edit})) {
      weight = std::max(weight, weight_at(group.target, place));
    }
    if (weight > 0) {
      entries_.push({weight * factor, lots_(), group.target, &op, edit});
    }
  }
}

double EditQueue::factor_of(int target, const Operator& op) const {
  const Site& site = sites_[target];
  const auto edits = static_cast<double>(EditSpace(site, op.level).size(op));
  if (edits == 0) {
    return 0;
  }
  return weight_of_(op) / std::sqrt(std::max(1.0, edits / site.method->statements.size()));
}

/// Control comes to a place by its first line with code, or else from the one before. What is
/// inserted may be reached from either side.
double EditQueue::weight_at(int target, Span place) const {
  const JavaFile& file = *sites_[target].file;
  const LineWeights& weights = weights_[target];
  const int first_line = file.line_at(place.begin);
  const auto next = weights.lower_bound(first_line + (place.is_empty() ? 1 : 0));
  const double after = next == weights.end() ? 0 : next->second;
  const double before = next == weights.begin() ? after : std::prev(next)->second;
  if (place.is_empty()) {
    return std::max(before, after);
  }
  return next != weights.end() && next->first <= file.line_at(place.end - 1) ? after : before;
}

}  // namespace mutascape
