#include "study/batches.hpp"

#include <algorithm>

namespace mutascape {
namespace {

constexpr std::size_t largest_batch = 6000;
/// Of its variants' methods. An engine holds each several times over.
constexpr std::size_t largest_batch_bytes = 8 << 20;
/// Below this weight, a batch's fixed cost outweighs what an even load gains.
constexpr double lightest_batch = 150;
/// So that the lanes end a window at about the same time.
constexpr int batches_per_lane = 6;

struct WeighedBatch {
  Batch candidates;
  double weight = 0;
  std::size_t bytes = 0;
};

}  // namespace

std::vector<Batch> group_by_file(std::deque<Candidate> window, const std::vector<Target>& targets,
                                 int lanes, const Forecast* forecast) {
  const auto weight_of = [&](const Candidate& candidate) {
    return forecast == nullptr ? 1 : forecast->weight_of(candidate.variant);
  };
  double whole_weight = 0;
  std::vector<Candidate*> sorted;
  sorted.reserve(window.size());
  for (Candidate& candidate : window) {
    sorted.push_back(&candidate);
    whole_weight += weight_of(candidate);
  }
  std::ranges::stable_sort(sorted, {}, [](const Candidate* it) { return it->variant.target; });

  const double usual_weight = std::max(lightest_batch, whole_weight / (batches_per_lane * lanes));
  const auto fits = [&](const WeighedBatch& batch, const Variant& next) {
    const Variant& last = batch.candidates.back().variant;
    if (last.is_wide() || next.is_wide() ||
        targets[last.target].file.java != targets[next.target].file.java) {
      return false;
    }
    // A method's variants stay together if they can: each batch runs its tests unedited first.
    const int stretch = last.target == next.target ? 2 : 1;
    return batch.weight < stretch * usual_weight &&
           batch.candidates.size() < stretch * largest_batch && batch.bytes < largest_batch_bytes;
  };
  std::vector<WeighedBatch> weighed;
  for (Candidate* candidate : sorted) {
    if (weighed.empty() || !fits(weighed.back(), candidate->variant)) {
      weighed.emplace_back();
    }
    weighed.back().weight += weight_of(*candidate);
    if (!candidate->variant.is_wide()) {
      const Span region = targets[candidate->variant.target].method->region;
      weighed.back().bytes += region.end - region.begin;
    }
    weighed.back().candidates.push_back(std::move(*candidate));
  }
  std::ranges::stable_sort(weighed, std::greater(), &WeighedBatch::weight);
  std::vector<Batch> batches;
  batches.reserve(weighed.size());
  for (WeighedBatch& batch : weighed) {
    batches.push_back(std::move(batch.candidates));
  }
  return batches;
}

}  // namespace mutascape
