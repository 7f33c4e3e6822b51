#include "search/reduction.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace mutascape {
namespace {

constexpr std::size_t most_parts_to_exhaust = 10;

std::optional<Subset> first_that_will_do(const std::vector<Subset>& subsets,
                                         const SubsetTest& will_do) {
  const std::vector<bool> verdicts = will_do(subsets);
  const auto found = std::find(verdicts.begin(), verdicts.end(), true);
  if (found == verdicts.end()) {
    return std::nullopt;
  }
  return subsets[found - verdicts.begin()];
}

/// Each of so many even pieces alone, and then all without each.
std::vector<Subset> pieces_and_rests(const Subset& all, std::size_t count) {
  std::vector<Subset> subsets(2 * count);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::size_t own = i * count / all.size();
    for (std::size_t piece = 0; piece < count; ++piece) {
      subsets[piece == own ? piece : count + piece].push_back(all[i]);
    }
  }
  return subsets;
}

std::vector<Subset> subsets_of_size(const Subset& all, int size) {
  std::vector<Subset> subsets;
  for (unsigned bits = 1; bits < 1U << all.size(); ++bits) {
    if (std::popcount(bits) != size) {
      continue;
    }
    Subset& subset = subsets.emplace_back();
    for (std::size_t i = 0; i < all.size(); ++i) {
      if ((bits >> i & 1U) != 0) {
        subset.push_back(all[i]);
      }
    }
  }
  return subsets;
}

}  // namespace

Subset all_parts(int parts) {
  Subset all(parts);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Genome genes_among(const Genome& genome, const Subset& subset) {
  Genome genes;
  for (const int index : subset) {
    genes.push_back(genome[index]);
  }
  return genes;
}

Subset fewest_of(int parts, const SubsetTest& will_do) {
  Subset kept = all_parts(parts);
  // Zeller and Hildebrandt's delta debugging.
  for (std::size_t pieces = 2; kept.size() > most_parts_to_exhaust;) {
    if (const auto smaller = first_that_will_do(pieces_and_rests(kept, pieces), will_do)) {
      pieces = 2 * smaller->size() > kept.size() ? std::max<std::size_t>(2, pieces - 1) : 2;
      kept = *smaller;
    } else if (pieces == kept.size()) {
      return kept;
    } else {
      pieces = std::min(2 * pieces, kept.size());
    }
  }
  for (int size = 1; size < std::ssize(kept); ++size) {
    if (const auto smallest = first_that_will_do(subsets_of_size(kept, size), will_do)) {
      return *smallest;
    }
  }
  return kept;
}

Subset fewest_of(int parts, const SubsetJudge& judge,
                 const std::function<bool(const Appraisal&)>& will_do) {
  return fewest_of(parts, [&](const std::vector<Subset>& subsets) {
    std::vector<bool> verdicts;
    for (const std::optional<Appraisal>& score : judge(subsets)) {
      verdicts.push_back(score && will_do(*score));
    }
    return verdicts;
  });
}

Specimen reduced(SearchBench& bench, const Specimen& specimen,
                 const std::function<bool(const Appraisal&)>& will_do, int patience) {
  const auto judge = [&](const std::vector<Subset>& subsets) {
    std::vector<Offspring> round;
    round.reserve(subsets.size());
    for (const Subset& subset : subsets) {
      round.push_back({genes_among(specimen.genome, subset)});
    }
    return bench.judge(round, patience);
  };
  const Subset fewest = fewest_of(static_cast<int>(specimen.genome.size()), judge, will_do);
  if (fewest.size() == specimen.genome.size()) {
    return specimen;
  }
  return {genes_among(specimen.genome, fewest), judge({fewest})[0].value(), specimen.step};
}

std::vector<std::pair<std::string, double>> shares_of(SearchBench& bench, const Specimen& specimen,
                                                      int patience) {
  std::vector<Offspring> round;
  for (std::ptrdiff_t i = 0; i < std::ssize(specimen.genome); ++i) {
    Genome& rest = round.emplace_back(Offspring{specimen.genome}).genome;
    rest.erase(rest.begin() + i);
  }
  const auto& worth_of = bench.merit().worth_of;
  std::vector<std::pair<std::string, double>> shares;
  double sum = 0;
  for (const std::optional<Appraisal>& score : bench.judge(round, patience)) {
    const double loss =
        std::max(0.0, worth_of(specimen.score) - worth_of(score.value_or(Appraisal())));
    shares.emplace_back(bench.composer().text_of(specimen.genome[shares.size()]), loss);
    sum += loss;
  }
  for (auto& [edit, share] : shares) {
    share = ratio(share, sum);
  }
  return shares;
}

}  // namespace mutascape
