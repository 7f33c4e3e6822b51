#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "util/clock.hpp"
#include "util/interrupt.hpp"

namespace mutascape {

/// How soon a thread that waits for another notices that the program is to stop.
inline constexpr Duration waking_interval = std::chrono::milliseconds(50);

/// Throws Interrupted when the program is to stop.
template <typename Condition>
void wait_interruptibly(std::condition_variable& changed, std::unique_lock<std::mutex>& lock,
                        Condition condition) {
  while (!changed.wait_for(lock, waking_interval, condition)) {
    throw_if_interrupted();
  }
}

/// A bounded queue between threads. Waiting on it throws Interrupted when the program is to stop.
template <typename T>
class Queue {
 public:
  explicit Queue(std::size_t capacity) : capacity_(capacity) {}

  void push(T value) {
    std::unique_lock lock(mutex_);
    wait_interruptibly(changed_, lock, [this] { return values_.size() < capacity_; });
    values_.push_back(std::move(value));
    changed_.notify_all();
  }

  /// All that it holds. If that is nothing, it waits so long for something, whatever happens.
  std::deque<T> take_all(Duration patience = {}) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, patience, [this] { return !values_.empty(); });
    changed_.notify_all();
    return std::exchange(values_, {});
  }

 private:
  std::size_t capacity_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<T> values_;
};

}  // namespace mutascape
