#include "search/combiner.hpp"

#include <algorithm>

namespace mutascape {
namespace {

constexpr std::size_t most_leads = 24;
/// Of those that mend the same, in one method. Others would crowd out the rest of the fix.
constexpr int most_leads_alike = 4;
constexpr std::size_t leads_extended_at_once = 6;

bool spans_methods(const Genome& genome) {
  return std::ranges::any_of(genome,
                             [&](const Gene& gene) { return gene.target != genome[0].target; });
}

/// A case that is mended at the price of another test counts for less.
int merit_of(const Mending& mending) {
  return mending.cases == 0 ? 0 : 2 * mending.cases - (mending.breaks ? 1 : 0);
}

}  // namespace

void Combiner::learn(const Child& child, const Appraisal& score) {
  // Genomes that give one program have one row.
  if (score.outcome == Outcome::compile_error || score.passes() ||
      !learnt_.insert(score.variant).second) {
    return;
  }
  if (child.genome.size() == 1 && score.bytecode != 0) {
    effective_.push_back(child.genome[0]);
  }
  if (merit_of(score.mending) > merit_of(child.parents)) {
    add_lead(child.genome, score.mending);
  }
}

void Combiner::add_lead(const Genome& genome, const Mending& mending) {
  const auto is_alike = [&](const Lead& lead) {
    return lead.mending.tests == mending.tests && merit_of(lead.mending) == merit_of(mending) &&
           lead.genome[0].target == genome[0].target;
  };
  if (std::ranges::count_if(leads_, is_alike) >= most_leads_alike) {
    return;
  }
  leads_.push_back({genome, mending, ++leads_so_far_});
  // One that breaks nothing is likelier to be a part of the fix than one that mends more by luck.
  std::ranges::stable_sort(leads_, std::greater(), [](const Lead& lead) {
    return lead.mending.cases * (lead.mending.breaks ? 1 : 4);
  });
  if (leads_.size() > most_leads) {
    leads_.pop_back();
  }
}

std::vector<Combiner::Child> Combiner::guided(std::size_t count, std::size_t most_wide) {
  Brood brood{.wide_left = most_wide};
  add_pairs(brood, count, true);
  add_pairs(brood, count / 2, false);
  for (std::size_t extended = 1; extended > 0 && brood.children.size() < count;) {
    extended = 0;
    for (Lead& lead : leads_) {
      if (extended == leads_extended_at_once || lead.next_edit == effective_.size()) {
        continue;
      }
      const Gene& gene = effective_[lead.next_edit];
      if (brood.add({{composer_.join(lead.genome, {gene}), gene.edit.op}, lead.mending})) {
        ++lead.next_edit;
        ++extended;
      }
    }
  }
  add_pairs(brood, count, false);
  return std::move(brood.children);
}

bool Combiner::Brood::add(Child child) {
  if (spans_methods(child.genome)) {
    if (wide_left == 0) {
      return false;
    }
    --wide_left;
  }
  children.push_back(std::move(child));
  return true;
}

void Combiner::add_pairs(Brood& brood, std::size_t count, bool only_complementary) {
  for (std::size_t second = 1; second < leads_.size(); ++second) {
    for (std::size_t first = 0; first < second && brood.children.size() < count; ++first) {
      const Lead& a = leads_[first];
      const Lead& b = leads_[second];
      const std::uint64_t both = a.mending.tests | b.mending.tests;
      const bool are_complementary = both != a.mending.tests && both != b.mending.tests;
      const std::pair<std::size_t, std::size_t> pair = std::minmax(a.number, b.number);
      if ((only_complementary && !are_complementary) || paired_.contains(pair)) {
        continue;
      }
      if (brood.add({{composer_.join(a.genome, b.genome), b.genome.back().edit.op},
                     merit_of(a.mending) > merit_of(b.mending) ? a.mending : b.mending})) {
        paired_.insert(pair);
      }
    }
  }
}

std::vector<Combiner::Child> Combiner::blind(std::size_t count) {
  std::vector<Child> children;
  while (children.size() < count && blind_second_ < effective_.size()) {
    const Gene& second = effective_[blind_second_];
    children.push_back({{composer_.join({effective_[blind_first_]}, {second}), second.edit.op}});
    if (++blind_first_ == blind_second_) {
      blind_first_ = 0;
      ++blind_second_;
    }
  }
  return children;
}

}  // namespace mutascape
