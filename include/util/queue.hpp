#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

#include "util/clock.hpp"
#include "util/interrupt.hpp"

namespace mutascape {

/// A bounded queue between threads. Waiting on it throws Interrupted when the program is to stop.
template <typename T>
class Queue {
 public:
  explicit Queue(std::size_t capacity) : capacity_(capacity) {}

  void push(T value) {
    std::unique_lock lock(mutex_);
    wait(lock, [this] { return values_.size() < capacity_; });
    values_.push_back(std::move(value));
    changed_.notify_all();
  }

  /// Null once the queue is closed and empty.
  std::optional<T> pop() {
    std::unique_lock lock(mutex_);
    wait(lock, [this] { return closed_ || !values_.empty(); });
    if (values_.empty()) {
      return std::nullopt;
    }
    T value = std::move(values_.front());
    values_.pop_front();
    changed_.notify_all();
    return value;
  }

  /// All that it holds now, without waiting.
  std::deque<T> take_all() {
    const std::lock_guard lock(mutex_);
    changed_.notify_all();
    return std::exchange(values_, {});
  }

  void close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    changed_.notify_all();
  }

 private:
  template <typename Condition>
  void wait(std::unique_lock<std::mutex>& lock, Condition condition) {
    while (!changed_.wait_for(lock, std::chrono::milliseconds(50), condition)) {
      throw_if_interrupted();
    }
  }

  std::size_t capacity_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<T> values_;
  bool closed_ = false;
};

}  // namespace mutascape
