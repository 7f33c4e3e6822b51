#include "sample/plan.hpp"

#include <algorithm>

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

 private:
  std::uint64_t key_;
  std::uint64_t count_ = 0;
};

Edit random_edit(const Site& site, Level level, Operator op, Random& random) {
  const EditSpace space(site, level);
  if (op == Operator::copy && level == Level::statement) {
    const int block = site.method->blocks[random.below(site.method->blocks.size())];
    const int point = random.below(site.file->statements[block].children.size() + 1);
    return space.copy_into(block, point, space.source(random.below(space.sources())));
  }
  Edit edit{op, space.target(random.below(space.targets()))};
  if (op == Operator::swap) {
    edit.source = space.target(random.below(space.targets()));
  } else if (op != Operator::remove) {
    edit.source = space.source(random.below(space.sources()));
  }
  return edit;
}

}  // namespace

Plan::Plan(Design design, std::vector<Site> sites)
    : design_(std::move(design)), sites_(std::move(sites)) {
  for (const Level level : design_.enumerates ? design_.levels : std::vector<Level>()) {
    std::int64_t total = 0;
    for (const Site& site : sites_) {
      for (const Operator op : design_.operators) {
        ends_[level].push_back(total += EditSpace(site, level).size(op));
      }
    }
  }
  for (const Site& site : sites_) {
    std::int64_t edits = 0;
    for (const Level level : design_.levels) {
      for (const Operator op : design_.operators) {
        edits += EditSpace(site, level).size(op);
      }
    }
    shares_.push_back(shares_.back() + (design_.enumerates ? edits : 1));
  }
}

std::int64_t Plan::draws(Level level) const {
  if (design_.enumerates) {
    return ends_.at(level).back();
  }
  return design_.patches * (design_.per_method ? std::ssize(sites_) : 1);
}

Draw Plan::draw(Level level, std::int64_t index) const {
  return design_.enumerates ? enumerated(level, index) : sampled(level, index);
}

bool Plan::is_ours(const Draw& draw) const { return shard_of(draw) == design_.shard - 1; }

std::int64_t Plan::rows() const { return rows_of_each_shard()[design_.shard - 1]; }

std::vector<std::int64_t> Plan::rows_of_each_shard() const {
  const int sizes = design_.max_edits - design_.min_edits + 1;
  std::vector<std::int64_t> rows(design_.shards);
  for (const Level level : design_.levels) {
    rows[0] += design_.shards == 1 ? draws(level) * sizes : 0;
    for (std::int64_t index = 1; design_.shards > 1 && index <= draws(level); ++index) {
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
  if (design_.split == Split::by_hash) {
    return static_cast<int>(hash % design_.shards);
  }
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
  const Operator op = design_.operators[part % std::ssize(design_.operators)];
  const std::int64_t number = index - 1 - (part == 0 ? 0 : ends[part - 1]);
  return {method, {level, {EditSpace(sites_[method], level).edit(op, number)}}};
}

Draw Plan::sampled(Level level, std::int64_t index) const {
  Random random(design_.seed, level, index);
  Draw draw{design_.per_method ? static_cast<int>((index - 1) % std::ssize(sites_))
                               : random.below(sites_.size()),
            {level}};
  for (int i = 0; i < design_.max_edits; ++i) {
    const Operator op = design_.operators[random.below(design_.operators.size())];
    draw.patch.edits.push_back(random_edit(sites_[draw.method], level, op, random));
  }
  return draw;
}

std::uint64_t prefix_hash(const Draw& draw, int size) {
  std::uint64_t hash = mix(mix(0, draw.method), static_cast<std::uint64_t>(draw.patch.level));
  for (int i = 0; i < size; ++i) {
    const Edit& edit = draw.patch.edits[i];
    hash = mix(hash, 2 * static_cast<std::uint64_t>(edit.op) + (edit.at_block_start ? 1 : 0));
    hash = mix(mix(hash, edit.target), edit.source);
  }
  return hash;
}

}  // namespace mutascape
