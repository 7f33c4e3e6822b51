#include "study/walks.hpp"

#include "study/drawn.hpp"
#include "util/interrupt.hpp"

namespace mutascape {
namespace {

/// They take each step together, so that their variants share batches.
constexpr std::size_t walks_at_once = 20'000;
/// For an edit that changes the program that the walk has come to.
constexpr int most_attempts = 100;

class Walker {
 public:
  Walker(const Plan& plan, const Experiment& experiment, StoredRows kept)
      : plan_(plan), applier_(experiment), kept_(std::move(kept)) {}

  void walk_all(Intake& intake) {
    std::vector<Walk> walks;
    for (const Level level : plan_.design().levels) {
      for (std::int64_t number = 1; number <= plan_.draws(level); ++number) {
        if (const Draw start = plan_.draw(level, number); plan_.is_ours(start)) {
          walks.push_back({number, start.method, {level}, applier_.unedited(start.method)});
        }
        if (walks.size() == walks_at_once) {
          walk_together(std::exchange(walks, {}), intake);
        }
      }
    }
    walk_together(std::move(walks), intake);
  }

  /// The source's thread reads this only after it has waited for the rows.
  void hear(const Judged& row) {
    if (row.verdict.outcome == Outcome::pass || row.verdict.outcome == Outcome::compiled) {
      kept_.add(row.origin.patch.level, row.origin.sample, row.origin.size());
    }
  }

 private:
  struct Walk {
    std::int64_t number = 0;
    int method = 0;
    Patch kept;
    Hash tokens;
  };

  struct Stride {
    Patch patch;
    Hash tokens;
  };

  void walk_together(std::vector<Walk> walks, Intake& intake) {
    for (int step = 1; step <= plan_.design().walk; ++step) {
      std::vector<Stride> strides;
      strides.reserve(walks.size());
      for (const Walk& walk : walks) {
        throw_if_interrupted();
        strides.push_back(take(walk, step, intake));
      }
      intake.await(0);
      for (std::size_t i = 0; i < walks.size(); ++i) {
        const int size = static_cast<int>(strides[i].patch.edits.size());
        if (size < Patch::max_edits && strides[i].tokens != walks[i].tokens &&
            kept_.has(walks[i].kept.level, sample_of(walks[i], step), size)) {
          walks[i].kept = std::move(strides[i].patch);
          walks[i].tokens = strides[i].tokens;
        }
      }
    }
  }

  [[nodiscard]] std::int64_t sample_of(const Walk& walk, int step) const {
    return (walk.number - 1) * plan_.design().walk + step;
  }

  /// A step for which no new program is found is a duplicate.
  Stride take(const Walk& walk, int step, Intake& intake) const {
    for (int attempt = 1;; ++attempt) {
      const Stopwatch finding;
      Patch patch = walk.kept;
      patch.edits.push_back(
          plan_.step(patch.level, walk.number, walk.method, step * most_attempts + attempt));
      auto [candidate, tokens] = applier_.apply({.sample = sample_of(walk, step),
                                                 .target = walk.method,
                                                 .patch = patch,
                                                 .find_time = finding.elapsed()});
      if (tokens == walk.tokens && attempt < most_attempts) {
        continue;
      }
      candidate.origin.duplicate = tokens == walk.tokens;
      candidate.may_recur = true;
      if (candidate.origin.applied.none()) {
        intake.settle(std::move(candidate.origin), {.outcome = Outcome::refused});
      } else {
        intake.add(std::move(candidate));
      }
      return {std::move(patch), tokens};
    }
  }

  const Plan& plan_;
  Applier applier_;
  StoredRows kept_;
};

}  // namespace

Source walks_of(const Plan& plan, const Experiment& experiment, StoredRows kept) {
  const auto walker = std::make_shared<Walker>(plan, experiment, std::move(kept));
  return {[walker](Intake& intake) { walker->walk_all(intake); },
          [walker](const Judged& row) { walker->hear(row); }};
}

}  // namespace mutascape
