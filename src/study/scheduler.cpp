#include "study/scheduler.hpp"

#include <algorithm>
#include <unordered_map>

#include "study/dispatcher.hpp"
#include "util/parallel.hpp"
#include "util/queue.hpp"

namespace mutascape {
namespace {

/// Of the candidates' own texts. Only changes to whole files get there before the window is full.
constexpr std::size_t window_bytes = 64 << 20;
constexpr std::size_t most_unrecorded_rows = 100'000;
constexpr std::size_t most_remembered_programs = 200'000;

std::size_t bytes_of(const Variant& variant) {
  std::size_t bytes = variant.splice.text.size();
  for (const auto& [path, text] : variant.change) {
    bytes += text ? text->size() : 0;
  }
  return bytes;
}

/// One thread runs the source, the lanes judge, and the calling thread records.
class Scheduler : public Intake {
 public:
  Scheduler(const Source& source, const std::vector<Target>& targets, const Schedule& schedule)
      : source_(source),
        targets_(targets),
        schedule_(schedule),
        batches_(schedule.lanes, schedule.patience, schedule.forecast) {}

  void run() {
    const int lanes = schedule_.lanes;
    run_threads(
        lanes + 1, [&](int thread) { thread == lanes ? produce() : judge(thread); },
        [this] { record(); }, source_.hear ? Duration() : usual_pause);
  }

  [[nodiscard]] bool lacks(Level level, std::int64_t sample, int size) const override {
    return !schedule_.stored.has(level, sample, size);
  }

  void add(Candidate candidate) override {
    if (!admit(candidate.origin) || joins_its_twins(candidate)) {
      return;
    }
    if (schedule_.batches != Schedule::Batches::by_file) {
      batches_.push({std::move(candidate)});
      return;
    }
    held_bytes_ += bytes_of(candidate.variant);
    window_.push_back(std::move(candidate));
  }

  void settle(Origin origin, Verdict verdict) override {
    if (admit(origin)) {
      decided_.push({std::move(origin), std::move(verdict)});
    }
  }

  void flush() override {
    std::vector<Batch> batches =
        group_by_file(std::exchange(window_, {}), targets_, schedule_.lanes, schedule_.forecast);
    if (schedule_.forecast != nullptr) {
      schedule_.forecast->expect(batches, static_cast<std::int64_t>(held_rows_));
    }
    held_rows_ = 0;
    held_bytes_ = 0;
    for (Batch& batch : batches) {
      batches_.push(std::move(batch));
    }
  }

  void await(std::size_t all_but) override {
    flush();
    std::unique_lock lock(mutex_);
    wait_interruptibly(recorded_, lock, [&] { return unrecorded_ <= all_but; });
  }

 private:
  /// The candidates that are one program.
  struct Twins {
    /// Set once the first has been judged.
    std::unique_ptr<Verdict> verdict;
    std::vector<Origin> waiting;
    bool may_recur = false;
  };

  void produce() {
    source_.produce(*this);
    flush();
    batches_.close();
  }

  /// False if the row is stored.
  bool admit(const Origin& origin) {
    throw_if_interrupted();
    if (!lacks(origin.patch.level, origin.sample, origin.size())) {
      return false;
    }
    if (held_rows_ == schedule_.window || held_bytes_ >= window_bytes) {
      flush();
    }
    ++held_rows_;
    const std::lock_guard lock(mutex_);
    ++unrecorded_;
    return true;
  }

  /// False if it is the one that has to be judged.
  bool joins_its_twins(Candidate& candidate) {
    if (schedule_.batches == Schedule::Batches::none) {
      return false;
    }
    std::unique_lock lock(mutex_);
    const auto [entry, is_first] = programs_.try_emplace(candidate.program);
    Twins& twins = entry->second;
    twins.may_recur = twins.may_recur || candidate.may_recur;
    if (twins.verdict) {
      Judged row{std::move(candidate.origin), *twins.verdict};
      lock.unlock();
      decided_.push(std::move(row));
    } else if (!is_first) {
      twins.waiting.push_back(std::move(candidate.origin));
    }
    return !is_first;
  }

  void judge(int lane) {
    const std::unique_ptr<Engine> engine = schedule_.make_engine(lane);
    engine->ask_before_testing([&](std::size_t index) { return batches_.claim(lane, index); });
    while (const Batch* batch = batches_.next(lane)) {
      engine->judge(*batch, [&](std::size_t index, const Verdict& verdict) {
        if (batches_.settle(lane, index, verdict.compile_time + verdict.test_time)) {
          const Candidate& candidate = (*batch)[index];
          decided_.push({candidate.origin, verdict});
          share(candidate.program, verdict.reused("same-program"));
        }
      });
    }
  }

  void share(const Hash& program, const Verdict& verdict) {
    std::unique_lock lock(mutex_);
    const auto entry = programs_.find(program);
    if (entry == programs_.end()) {
      return;
    }
    std::vector<Origin> waiting = std::exchange(entry->second.waiting, {});
    if (entry->second.may_recur && remembered_ < most_remembered_programs) {
      entry->second.verdict = std::make_unique<Verdict>(verdict);
      ++remembered_;
    } else {
      programs_.erase(entry);
    }
    lock.unlock();
    for (Origin& origin : waiting) {
      decided_.push({std::move(origin), verdict});
    }
  }

  void record() {
    std::deque<Judged> rows = decided_.take_all(source_.hear ? waking_interval : Duration());
    if (schedule_.record) {
      schedule_.record(rows);
    }
    if (source_.hear) {
      std::ranges::for_each(rows, std::cref(source_.hear));
    }
    const std::lock_guard lock(mutex_);
    unrecorded_ -= rows.size();
    recorded_.notify_all();
  }

  const Source& source_;
  const std::vector<Target>& targets_;
  const Schedule& schedule_;
  /// These three are the source's thread's.
  std::deque<Candidate> window_;
  std::size_t held_rows_ = 0;
  std::size_t held_bytes_ = 0;
  Dispatcher batches_;
  Queue<Judged> decided_{most_unrecorded_rows};
  /// For all that follows.
  std::mutex mutex_;
  std::unordered_map<Hash, Twins> programs_;
  std::size_t remembered_ = 0;
  std::size_t unrecorded_ = 0;
  std::condition_variable recorded_;
};

}  // namespace

void judge_all(const Source& source, const std::vector<Target>& targets, const Schedule& schedule) {
  Scheduler(source, targets, schedule).run();
}

}  // namespace mutascape
