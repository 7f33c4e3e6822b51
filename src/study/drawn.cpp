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
      : plan_(plan), design_(plan.design()), applier_(experiment), intake_(intake) {}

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
    Candidate candidate = applier_.apply(std::move(origin)).first;
    if (candidate.origin.applied.none()) {
      intake_.settle(std::move(candidate.origin), {.outcome = Outcome::refused});
      return;
    }
    // Only single edits of a sample come back often enough to be worth remembering.
    candidate.may_recur = !design_.enumerates && candidate.origin.applied.count() == 1;
    intake_.add(std::move(candidate));
  }

  const Plan& plan_;
  const Design& design_;
  Applier applier_;
  Intake& intake_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

Applier::Applier(const Experiment& experiment) : experiment_(experiment) {
  for (const Target& target : experiment.targets) {
    const JavaFile& file = *target.file.java;
    unedited_tokens_.push_back(
        program_of(file, *target.method, target.method->region.in(file.text)).tokens);
  }
}

std::pair<Candidate, Hash> Applier::apply(Origin origin) const {
  const Stopwatch applying;
  const int index = origin.target;
  const Target& target = experiment_.targets[index];
  const Applied applied = apply_patch(*target.file.java, *target.method, origin.patch);
  const ProgramHashes program = program_of(*target.file.java, *target.method, applied.region);
  origin.applied = applied.applied;
  origin.identity = program.tokens == unedited_tokens_[index];
  origin.apply_time = applying.elapsed();
  return {{std::move(origin), variant_of(experiment_, index, applied.region),
           program.layout.then(std::to_string(index))},
          program.tokens};
}

Source drawn_from(const Plan& plan, const Experiment& experiment) {
  return {[&](Intake& intake) { Drawer(plan, experiment, intake).draw_all(); }};
}

}  // namespace mutascape
