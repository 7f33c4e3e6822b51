#include "study/dispatcher.hpp"

#include <algorithm>

#include "util/queue.hpp"

namespace mutascape {
namespace {

constexpr std::size_t waiting_batches_per_lane = 4;

}  // namespace

Dispatcher::Dispatcher(int lanes, Duration patience, Forecast* forecast)
    : patience_(patience), forecast_(forecast), jobs_(lanes) {}

void Dispatcher::push(Batch batch) {
  std::unique_lock lock(mutex_);
  wait_interruptibly(changed_, lock,
                     [&] { return waiting_.size() < waiting_batches_per_lane * jobs_.size(); });
  waiting_.push_back(std::move(batch));
  changed_.notify_all();
}

void Dispatcher::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

const Batch* Dispatcher::next(int lane) {
  std::unique_lock lock(mutex_);
  Job& own = jobs_[lane];
  own = {};
  changed_.notify_all();
  const auto is_over = [&] {
    return closed_ && std::ranges::all_of(jobs_, [](const Job& it) { return it.unsettled == 0; });
  };
  wait_interruptibly(changed_, lock,
                     [&] { return !waiting_.empty() || slow_job() != nullptr || is_over(); });
  if (!waiting_.empty()) {
    own = job_for(std::move(waiting_.front()), false);
    waiting_.pop_front();
    changed_.notify_all();
  } else if (Job* slow = slow_job()) {
    own = job_for(split(*slow), true);
  } else {
    return nullptr;
  }
  return &own.batch;
}

bool Dispatcher::claim(int lane, std::size_t index) {
  const std::lock_guard lock(mutex_);
  Job& job = jobs_[lane];
  if (!std::exchange(job.is_under_test, true)) {
    note_compiled(job);
    job.watch.lap();
  }
  if (job.states[index] == State::given_away) {
    return false;
  }
  job.states[index] = State::claimed;
  return true;
}

bool Dispatcher::settle(int lane, std::size_t index, Duration time) {
  const std::lock_guard lock(mutex_);
  Job& job = jobs_[lane];
  if (job.states[index] == State::given_away) {
    return false;
  }
  job.states[index] = State::settled;
  if (job.is_compiled && forecast_ != nullptr) {
    forecast_->note_tested(job.batch[index].variant, time);
  }
  if (--job.unsettled == 0) {
    note_compiled(job);
  }
  return true;
}

std::vector<std::size_t> Dispatcher::Job::open() const {
  std::vector<std::size_t> indexes;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i] == State::open) {
      indexes.push_back(i);
    }
  }
  return indexes;
}

Dispatcher::Job Dispatcher::job_for(Batch batch, bool is_compiled) {
  const std::size_t size = batch.size();
  return {std::move(batch), std::vector(size, State::open), size, is_compiled};
}

void Dispatcher::note_compiled(Job& job) {
  if (!std::exchange(job.is_compiled, true) && forecast_ != nullptr) {
    forecast_->note_compiled(job.batch, job.open(), job.watch.elapsed());
  }
}

/// It has two unsettled candidates or more, so that one is open whichever its lane is testing.
Dispatcher::Job* Dispatcher::slow_job() {
  Job* fullest = nullptr;
  for (Job& job : jobs_) {
    const bool is_slow = job.is_under_test && job.unsettled > 1 && job.watch.elapsed() > patience_;
    if (is_slow && (fullest == nullptr || job.unsettled > fullest->unsettled)) {
      fullest = &job;
    }
  }
  return fullest;
}

/// Gives the later half, which its lane would come to last.
Batch Dispatcher::split(Job& job) {
  const std::vector<std::size_t> open = job.open();
  Batch half;
  for (std::size_t i = open.size() - job.unsettled / 2; i < open.size(); ++i) {
    job.states[open[i]] = State::given_away;
    half.push_back(job.batch[open[i]]);
  }
  job.unsettled -= half.size();
  job.watch.lap();
  return half;
}

}  // namespace mutascape
