#include "study/runner.hpp"

#include <algorithm>

#include "engine/fast.hpp"
#include "engine/reference.hpp"
#include "study/batcher.hpp"
#include "study/self_check.hpp"
#include "util/parallel.hpp"
#include "util/progress.hpp"
#include "util/queue.hpp"

namespace mutascape {
namespace {

constexpr std::size_t max_unwritten_rows = 100'000;
constexpr std::size_t max_remembered_programs = 200'000;

/// One thread draws patches, the lanes judge them, and the calling thread writes the rows.
class Runner {
 public:
  Runner(const Experiment& experiment, const Plan& plan, const Settings& settings,
         RunWriter& writer)
      : plan_(plan),
        settings_(settings),
        writer_(writer),
        workshop_(experiment, settings.jobs),
        stored_(writer.stored_rows()),
        progress_("patches", writer.done(), writer.planned()),
        batches_(4 * static_cast<std::size_t>(settings.jobs)),
        decided_(max_unwritten_rows) {}

  void run() {
    const Stopwatch watch;
    try {
      run_threads(
          settings_.jobs + 1, [this](int lane) { lane == settings_.jobs ? draw() : judge(lane); },
          [this] { write(); });
      if (settings_.engine == EngineKind::fast) {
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
  void draw() {
    Batcher batcher(plan_, std::move(stored_), settings_.engine, settings_.jobs);
    const auto shortcut = [this](const Row& row, const Hash& key) {
      const std::optional<Verdict> verdict = row.applied.none() ? Verdict() : recall(key);
      if (verdict) {
        decided_.push({row, *verdict});
      }
      return verdict.has_value();
    };
    while (auto window = batcher.next_window(shortcut)) {
      for (Batch& batch : *window) {
        batches_.push(std::move(batch));
      }
    }
    batches_.close();
  }

  void judge(int lane) {
    std::unique_ptr<Engine> engine;
    if (settings_.engine == EngineKind::fast) {
      engine = std::make_unique<FastEngine>(workshop_, lane);
    } else {
      engine = std::make_unique<ReferenceEngine>(workshop_, lane);
    }
    while (std::optional<Batch> batch = batches_.pop()) {
      std::vector<Variant> variants;
      for (const Batch::Program& program : batch->programs) {
        const Row& row = program.rows[0];
        const Site& site = plan_.sites()[row.target];
        variants.push_back({row.target, apply_patch(*site.file, *site.method, row.patch).region});
      }
      engine->judge(variants, [&](std::size_t index, const Verdict& verdict) {
        Batch::Program& program = batch->programs[index];
        const Verdict reused = verdict.reused("same-program");
        remember(program, reused);
        for (Row& row : program.rows) {
          decided_.push({std::move(row), &row == program.rows.data() ? verdict : reused});
        }
      });
    }
  }

  void write() {
    if (std::exchange(write_failed_, true)) {
      return;
    }
    const auto rows = decided_.take_all();
    for (const auto& [row, verdict] : rows) {
      writer_.add(row, verdict);
    }
    writer_.commit();
    write_failed_ = false;
    progress_.advance(std::ssize(rows));
  }

  /// For later windows. Only single edits of a sample come back often enough to be worth it.
  void remember(const Batch::Program& program, const Verdict& verdict) {
    const auto is_single = [](const Row& row) { return row.applied.count() == 1; };
    if (settings_.engine == EngineKind::fast && !plan_.design().enumerates &&
        std::ranges::any_of(program.rows, is_single)) {
      const std::lock_guard lock(mutex_);
      if (by_program_.size() < max_remembered_programs) {
        by_program_.emplace(program.key, verdict);
      }
    }
  }

  std::optional<Verdict> recall(const Hash& key) {
    const std::lock_guard lock(mutex_);
    const auto found = by_program_.find(key);
    return found == by_program_.end() ? std::nullopt : std::optional(found->second);
  }

  const Plan& plan_;
  const Settings& settings_;
  RunWriter& writer_;
  Workshop workshop_;
  StoredRows stored_;
  Progress progress_;
  Queue<Batch> batches_;
  Queue<std::pair<Row, Verdict>> decided_;
  /// After a failed write, the transaction holds half a row and is only fit to be rolled back.
  bool write_failed_ = false;
  std::mutex mutex_;
  std::unordered_map<Hash, Verdict> by_program_;
};

}  // namespace

void run_plan(const Experiment& experiment, const Plan& plan, const Settings& settings,
              RunWriter& writer) {
  Runner(experiment, plan, settings, writer).run();
}

}  // namespace mutascape
