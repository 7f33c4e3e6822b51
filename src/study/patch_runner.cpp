#include "study/patch_runner.hpp"

#include <algorithm>

#include "engine/fast.hpp"
#include "engine/reference.hpp"
#include "project/source_tree.hpp"
#include "study/self_check.hpp"
#include "util/parallel.hpp"
#include "util/progress.hpp"
#include "util/queue.hpp"

namespace mutascape {
namespace {

constexpr std::size_t most_in_a_job = 2000;
/// A batch first runs its methods' tests unedited, which someone who waits for so few feels.
constexpr std::size_t least_awaited_batch = 4;

/// One thread takes patches in, and the lanes judge them and write their rows.
class PatchRunner {
 public:
  PatchRunner(const Experiment& experiment, const PatchSource& source, const Settings& settings,
              RunWriter& writer)
      : source_(source),
        settings_(settings),
        writer_(writer),
        workshop_(experiment, settings.jobs),
        stored_(writer.stored_rows()),
        jobs_(4 * static_cast<std::size_t>(settings.jobs)) {
    if (!source.answer) {
      progress_.emplace("patches", writer.done(), writer.planned());
    }
  }

  void run() {
    const Stopwatch watch;
    try {
      run_threads(
          settings_.jobs + 1, [this](int lane) { lane == settings_.jobs ? take() : judge(lane); },
          [this] { commit(); });
      if (settings_.engine == EngineKind::fast &&
          !source_.answer) {  // an answer cannot be taken back
        check_own_verdicts(workshop_, writer_, settings_.jobs, watch.elapsed());
      }
    } catch (...) {
      if (!write_failed_) {
        writer_.close(workshop_.limits);
      }
      throw;
    }
    writer_.close(workshop_.limits);
  }

 private:
  /// Variants of one file, sorted by target, or one wider change.
  using Job = std::vector<Proposal>;

  /// The patches that have one diff.
  struct Twins {
    std::optional<Verdict> verdict;
    bool is_asked_for = false;
    std::vector<ExternalRow> waiting;
  };

  void take() {
    while (std::optional<std::vector<Proposal>> proposals = source_.next()) {
      std::vector<Proposal> open;
      for (Proposal& proposal : *proposals) {
        if (needs_judging(proposal)) {
          open.push_back(std::move(proposal));
        }
      }
      deal_out(std::move(open));
    }
    jobs_.close();
  }

  bool needs_judging(Proposal& proposal) {
    const std::lock_guard lock(mutex_);
    ExternalRow& row = proposal.row;
    const auto [entry, added] = twins_.try_emplace(row.hash());
    Twins& twins = entry->second;
    row.duplicate = !added;
    if (stored_.has(Level::external, row.sample, 1)) {
      return false;
    }
    if (const auto& known = proposal.verdict ? proposal.verdict : twins.verdict) {
      write(row, *known);
      return false;
    }
    if (settings_.engine == EngineKind::fast && std::exchange(twins.is_asked_for, true)) {
      twins.waiting.push_back(std::move(row));
      return false;
    }
    return true;
  }

  void deal_out(std::vector<Proposal> open) {
    const auto file_of = [this](const Proposal& proposal) {
      return proposal.variant
                 ? workshop_.experiment.targets[proposal.variant->target].file.java.get()
                 : nullptr;
    };
    std::ranges::stable_sort(open, {},
                             [](auto& it) { return it.variant ? it.variant->target : -1; });
    const std::size_t usual =
        settings_.engine == EngineKind::reference
            ? 1
            : std::clamp<std::size_t>(open.size() / (6UL * settings_.jobs), 150, most_in_a_job);
    std::vector<Job> jobs;
    for (Proposal& proposal : open) {
      if (jobs.empty() || !proposal.variant || file_of(jobs.back()[0]) != file_of(proposal) ||
          jobs.back().size() == usual) {
        jobs.emplace_back();
      }
      jobs.back().push_back(std::move(proposal));
    }
    std::ranges::stable_sort(jobs, std::greater(), &Job::size);
    for (Job& job : jobs) {
      jobs_.push(std::move(job));
    }
  }

  void judge(int lane) {
    std::unique_ptr<Engine> engine;
    if (settings_.engine == EngineKind::fast) {
      engine =
          std::make_unique<FastEngine>(workshop_, lane, source_.answer ? least_awaited_batch : 1);
    } else {
      engine = std::make_unique<ReferenceEngine>(workshop_, lane);
    }
    const Originals originals = originals_of(workshop_.experiment.project);
    while (std::optional<Job> job = jobs_.pop()) {
      std::vector<Variant> variants;
      for (Proposal& proposal : *job) {
        variants.push_back(proposal.variant
                               ? std::move(*proposal.variant)
                               : Variant{.change = apply_diff(proposal.row.diff, originals)});
      }
      engine->judge(variants, [&](std::size_t index, const Verdict& verdict) {
        settle((*job)[index].row, verdict);
      });
    }
  }

  void settle(const ExternalRow& row, const Verdict& verdict) {
    const std::lock_guard lock(mutex_);
    write(row, verdict);
    if (settings_.engine == EngineKind::fast) {
      Twins& twins = twins_.at(row.hash());
      const Verdict& reused = twins.verdict.emplace(verdict.reused("same-program"));
      for (const ExternalRow& twin : std::exchange(twins.waiting, {})) {
        write(twin, reused);
      }
    }
  }

  /// With the mutex held.
  void write(const ExternalRow& row, const Verdict& verdict) {
    if (std::exchange(write_failed_, true)) {
      return;
    }
    const std::int64_t id = writer_.add(row, verdict);
    if (source_.answer) {
      writer_.commit();
    }
    write_failed_ = false;
    ++unreported_;
    if (source_.answer) {
      source_.answer(row, id);
    }
  }

  void commit() {
    const std::lock_guard lock(mutex_);
    if (std::exchange(write_failed_, true)) {
      return;
    }
    writer_.commit();
    write_failed_ = false;
    if (progress_) {
      progress_->advance(std::exchange(unreported_, 0));
    }
  }

  const PatchSource& source_;
  const Settings& settings_;
  RunWriter& writer_;
  Workshop workshop_;
  StoredRows stored_;
  Queue<Job> jobs_;
  /// For all that follows, and the writer.
  std::mutex mutex_;
  std::unordered_map<Hash, Twins> twins_;
  std::optional<Progress> progress_;
  std::int64_t unreported_ = 0;
  /// After a failed write, the transaction holds half a row and is only fit to be rolled back.
  bool write_failed_ = false;
};

}  // namespace

void keep_own_shard(std::vector<Proposal>& proposals, const Design& design) {
  std::erase_if(proposals, [&](const Proposal& proposal) {
    return static_cast<int>(proposal.row.hash().low % design.shards) != design.shard - 1;
  });
}

void run_patches(const Experiment& experiment, const PatchSource& source, const Settings& settings,
                 RunWriter& writer) {
  PatchRunner(experiment, source, settings, writer).run();
}

}  // namespace mutascape
