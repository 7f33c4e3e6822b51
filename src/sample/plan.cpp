#include "sample/plan.hpp"

#include <algorithm>

#include "util/hash.hpp"

namespace mutascape {
namespace {

/// With fewer, a costly method would fall to one shard. With more, every shard would pay for the
/// batches and controls of every method.
constexpr int stretches_per_shard = 8;

/// One step of SplitMix64.
std::uint64_t mix(std::uint64_t state, std::uint64_t value) {
  std::uint64_t z = (state ^ value) + 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

/// Our own arithmetic, because the standard distributions differ between libraries.
class Random {
 public:
  Random(std::int64_t seed, Level level, std::int64_t index)
      : key_(mix(mix(mix(0, seed), static_cast<std::uint64_t>(level)), index)) {}

  /// With a 64-bit word and bounds under 2^32, the bias of the remainder is beyond measuring.
  int below(std::size_t bound) { return static_cast<int>(mix(key_, ++count_) % bound); }

  /// One with numbers of its own.
  [[nodiscard]] Random branch(int number) const {
    Random other = *this;
    other.key_ = mix(~key_, number);
    return other;
  }

  Edit edit(const Site& site, Level level, const Operators& operators) {
    const Operator& op = *operators[below(operators.size())];
    return EditSpace(site, level == Level::line ? level : op.level)
        .draw(op, [this](std::size_t bound) { return below(bound); });
  }

 private:
  std::uint64_t key_;
  std::uint64_t count_ = 0;
};

/// The paper's operators count by their positions, and any other by its name.
std::uint64_t key_of(const Operator* op) {
  const auto found = std::ranges::find(papers_operators(), op);
  return found == papers_operators().end() ? hash_of(op->name).low
                                           : found - papers_operators().begin();
}

}  // namespace

Plan::Plan(Design design, std::vector<Site> sites)
    : design_(std::move(design)), sites_(std::move(sites)) {
  for (const Site& site : sites_) {
    shares_.push_back(shares_.back() + (design_.enumerates ? number_edits(site) : 1));
  }
  for (const Level level : design_.levels) {
    list_choices(level);
  }
}

void Plan::list_choices(Level level) {
  Choices& choices = choices_[level];
  for (const Site& site : sites_) {
    Operators operators = design_.operators;
    std::erase_if(operators,
                  [&](const Operator* op) { return EditSpace(site, level).size(*op) == 0; });
    if (!operators.empty()) {
      choices.methods.push_back(static_cast<int>(choices.operators.size()));
    }
    choices.operators.push_back(std::move(operators));
  }
}

Operators Plan::later_operators(Level level, int method) const {
  Operators operators;
  for (const auto& [other, choices] : choices_) {
    if ((other == Level::line) == (level == Level::line)) {
      append(operators, choices.operators[method]);
    }
  }
  return operators;
}

std::int64_t Plan::number_edits(const Site& site) {
  std::int64_t edits = 0;
  for (const Level level : design_.levels) {
    std::vector<std::int64_t>& ends = ends_[level];
    for (const Operator* op : design_.operators) {
      const std::int64_t size = EditSpace(site, level).size(*op);
      ends.push_back((ends.empty() ? 0 : ends.back()) + size);
      edits += size;
    }
  }
  return edits;
}

std::int64_t Plan::draws(Level level) const {
  if (design_.enumerates) {
    return ends_.at(level).back();
  }
  const std::int64_t methods = std::ssize(choices_.at(level).methods);
  return design_.patches * (design_.per_method ? methods : std::min<std::int64_t>(methods, 1));
}

Draw Plan::draw(Level level, std::int64_t index) const {
  return design_.enumerates ? enumerated(level, index) : sampled(level, index);
}

Edit Plan::step(Level level, std::int64_t walk, int method, int turn) const {
  return Random(design_.seed, level, walk)
      .branch(turn)
      .edit(sites_[method], level, choices_.at(level).operators[method]);
}

bool Plan::is_ours(const Draw& draw) const { return shard_of(draw) == design_.shard - 1; }

std::int64_t Plan::rows() const { return rows_of_each_shard()[design_.shard - 1]; }

std::vector<std::int64_t> Plan::rows_of_each_shard() const {
  const int sizes = design_.walk > 0 ? design_.walk : design_.max_edits - design_.min_edits + 1;
  std::vector<std::int64_t> rows(design_.shards);
  for (const Level level : design_.levels) {
    if (design_.shards == 1) {
      rows[0] += draws(level) * sizes;
      continue;
    }
    for (std::int64_t index = 1; index <= draws(level); ++index) {
      rows[shard_of(draw(level, index))] += sizes;
    }
  }
  return rows;
}

// The methods lie along a line in their order, each as long as its share of the draws, and a draw
// lies within its method by the hash of its first edit. The line is cut into equal stretches, which
// are dealt out in turn.
int Plan::shard_of(const Draw& draw) const {
  const std::uint64_t hash = prefix_hash(draw, 1);
  using Wide = __uint128_t;
  const Wide start = shares_[draw.method];
  const Wide place = (start << 32) + (shares_[draw.method + 1] - start) * (hash >> 32);
  const Wide stretch = place * stretches_per_shard * design_.shards / shares_.back() >> 32;
  return static_cast<int>(stretch % design_.shards);
}

Draw Plan::enumerated(Level level, std::int64_t index) const {
  const std::vector<std::int64_t>& ends = ends_.at(level);
  const auto part = std::lower_bound(ends.begin(), ends.end(), index) - ends.begin();
  const auto method = static_cast<int>(part / std::ssize(design_.operators));
  const Operator& op = *design_.operators[part % std::ssize(design_.operators)];
  const std::int64_t number = index - 1 - (part == 0 ? 0 : ends[part - 1]);
  return {method, {level, {EditSpace(sites_[method], level).edit(op, number)}}};
}

Draw Plan::sampled(Level level, std::int64_t index) const {
  Random random(design_.seed, level, index);
  const auto& [methods, operators] = choices_.at(level);
  const int method = methods[design_.per_method ? (index - 1) % std::ssize(methods)
                                                : random.below(methods.size())];
  Draw draw{method, {level, {random.edit(sites_[method], level, operators[method])}}};
  const Operators later = design_.max_edits > 1 ? later_operators(level, method) : Operators();
  for (int i = 1; i < design_.max_edits; ++i) {
    draw.patch.edits.push_back(random.edit(sites_[method], level, later));
  }
  return draw;
}

std::uint64_t prefix_hash(const Draw& draw, int size) {
  std::uint64_t hash = mix(mix(0, draw.method), static_cast<std::uint64_t>(draw.patch.level));
  for (int i = 0; i < size; ++i) {
    const Edit& edit = draw.patch.edits[i];
    hash = mix(hash, 2 * key_of(edit.op) + (edit.at_block_start ? 1 : 0));
    hash = mix(mix(hash, edit.target), edit.source);
  }
  return hash;
}

}  // namespace mutascape
