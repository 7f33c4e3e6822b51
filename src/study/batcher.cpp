#include "study/batcher.hpp"

#include <algorithm>

#include "edit/member.hpp"
#include "util/interrupt.hpp"

namespace mutascape {
namespace {

/// Large, since a method's variants are cheapest together.
constexpr std::int64_t window_rows = 120'000;
constexpr std::size_t max_batch = 6000;
/// Below this, a batch's fixed cost outweighs what an even load gains.
constexpr std::size_t min_batch = 150;
constexpr std::size_t batches_per_lane = 6;

}  // namespace

Batcher::Batcher(const Plan& plan, StoredRows stored, EngineKind engine, int lanes)
    : plan_(plan), stored_(std::move(stored)), engine_(engine), lanes_(lanes) {
  for (const Site& site : plan.sites()) {
    const std::string_view region = site.method->region.in(site.file->text);
    unedited_tokens_.push_back(program_of(*site.file, *site.method, region).tokens);
  }
}

std::optional<std::vector<Batch>> Batcher::next_window(const Shortcut& shortcut) {
  const Design& design = plan_.design();
  const std::int64_t rows_per_index =
      std::ssize(design.levels) * (design.max_edits - design.min_edits + 1);
  const std::int64_t first = next_index_;
  next_index_ += window_rows * design.shards / rows_per_index;
  bool any = false;
  for (const Level level : design.levels) {
    for (std::int64_t index = first; index < next_index_ && index <= plan_.draws(level); ++index) {
      throw_if_interrupted();
      add_draw(level, index, shortcut);
      any = true;
    }
  }
  positions_.clear();
  return any ? std::optional(group(std::exchange(programs_, {}))) : std::nullopt;
}

void Batcher::add_draw(Level level, std::int64_t index, const Shortcut& shortcut) {
  const Design& design = plan_.design();
  const Stopwatch finding;
  const Draw draw = plan_.draw(level, index);
  const Duration find_time = finding.elapsed() / (design.max_edits - design.min_edits + 1);
  if (!plan_.is_ours(draw)) {
    return;
  }
  const Site& site = plan_.sites()[draw.method];
  for (int size = design.min_edits; size <= design.max_edits; ++size) {
    const bool duplicate = !design.enumerates && !seen_.insert(prefix_hash(draw, size)).second;
    if (stored_.has(level, index, size)) {
      continue;
    }
    const Stopwatch applying;
    Row row{.sample = index,
            .target = draw.method,
            .patch = draw.patch,
            .duplicate = duplicate,
            .find_time = find_time};
    row.patch.edits.resize(size);
    const Applied applied = apply_patch(*site.file, *site.method, row.patch);
    const ProgramHashes program = program_of(*site.file, *site.method, applied.region);
    const Hash key = program.layout.then(std::to_string(draw.method));
    row.applied = applied.applied;
    row.identity = program.tokens == unedited_tokens_[draw.method];
    row.apply_time = applying.elapsed();
    if (shortcut(row, key)) {
      continue;
    }
    const auto [position, added] = positions_.emplace(key, programs_.size());
    if (added || engine_ == EngineKind::reference) {
      programs_.push_back({key, {std::move(row)}});
    } else {
      programs_[position->second].rows.push_back(std::move(row));
    }
  }
}

std::vector<Batch> Batcher::group(Programs programs) const {
  const auto target_of = [](const Batch::Program& program) { return program.rows[0].target; };
  const auto file_of = [&](const Batch::Program& program) {
    return plan_.sites()[target_of(program)].file.get();
  };
  std::ranges::stable_sort(programs, {}, target_of);
  const std::size_t usual =
      engine_ == EngineKind::reference
          ? 4
          : std::clamp(programs.size() / (batches_per_lane * lanes_), min_batch, max_batch);
  std::vector<Batch> batches;
  for (Batch::Program& program : programs) {
    const Programs* open = batches.empty() ? nullptr : &batches.back().programs;
    // A method's variants stay together if they can: each batch runs its tests unedited first.
    if (open == nullptr || file_of(open->back()) != file_of(program) ||
        open->size() >= (target_of(open->back()) == target_of(program) ? 2 * usual : usual)) {
      batches.emplace_back();
    }
    batches.back().programs.push_back(std::move(program));
  }
  std::ranges::stable_sort(batches, std::greater(),
                           [](auto& batch) { return batch.programs.size(); });
  return batches;
}

}  // namespace mutascape
