#include "study/drawn.hpp"

#include <unordered_set>

#include "edit/apply.hpp"
#include "edit/member.hpp"
#include "util/interrupt.hpp"

namespace mutascape {
namespace {

class Drawer {
 public:
  Drawer(const Plan& plan, const Experiment& experiment, Intake& intake)
      : plan_(plan), design_(plan.design()), experiment_(experiment), intake_(intake) {
    for (const auto& [file, method] : plan.sites()) {
      unedited_tokens_.push_back(program_of(*file, *method, method->region.in(file->text)).tokens);
    }
  }

  /// The levels take turns, so that a window has both for each method.
  void draw_all() {
    std::int64_t last = 0;
    for (const Level level : design_.levels) {
      last = std::max(last, plan_.draws(level));
    }
    for (std::int64_t index = 1; index <= last; ++index) {
      throw_if_interrupted();
      for (const Level level : design_.levels) {
        if (index <= plan_.draws(level)) {
          add_prefixes(level, index);
        }
      }
    }
  }

 private:
  void add_prefixes(Level level, std::int64_t index) {
    const Stopwatch finding;
    const Draw draw = plan_.draw(level, index);
    const Duration find_time = finding.elapsed() / (design_.max_edits - design_.min_edits + 1);
    if (!plan_.is_ours(draw)) {
      return;
    }
    for (int size = design_.min_edits; size <= design_.max_edits; ++size) {
      const bool duplicate = !design_.enumerates && !seen_.insert(prefix_hash(draw, size)).second;
      if (intake_.lacks(level, index, size)) {
        const Patch prefix{level, {draw.patch.edits.begin(), draw.patch.edits.begin() + size}};
        apply({.sample = index,
               .target = draw.method,
               .patch = prefix,
               .duplicate = duplicate,
               .find_time = find_time});
      }
    }
  }

  void apply(Origin origin) {
    const Stopwatch applying;
    const auto& [file, method] = plan_.sites()[origin.target];
    const Applied applied = apply_patch(*file, *method, origin.patch);
    const ProgramHashes program = program_of(*file, *method, applied.region);
    origin.applied = applied.applied;
    origin.identity = program.tokens == unedited_tokens_[origin.target];
    origin.apply_time = applying.elapsed();
    if (applied.applied.none()) {
      intake_.settle(std::move(origin), {.outcome = Outcome::refused});
      return;
    }
    const int target = origin.target;
    // Only single edits of a sample come back often enough to be worth remembering.
    intake_.add({std::move(origin), variant_of(experiment_, target, applied.region),
                 program.layout.then(std::to_string(target)),
                 !design_.enumerates && applied.applied.count() == 1});
  }

  const Plan& plan_;
  const Design& design_;
  const Experiment& experiment_;
  Intake& intake_;
  std::vector<Hash> unedited_tokens_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

Source drawn_from(const Plan& plan, const Experiment& experiment) {
  return {[&](Intake& intake) { Drawer(plan, experiment, intake).draw_all(); }};
}

}  // namespace mutascape
