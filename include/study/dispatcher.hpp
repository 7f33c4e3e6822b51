#pragma once

#include <condition_variable>

#include "study/batches.hpp"

namespace mutascape {

/// Hands batches to the lanes. What a batch costs shows only once its tests run, so a lane that
/// finds none waiting takes over half of what a slow one has left. Any thread may use it, and a
/// call that waits throws Interrupted when the program is to stop.
class Dispatcher {
 public:
  /// A batch is slow once it has been tested for `patience`. The forecast may be null.
  Dispatcher(int lanes, Duration patience, Forecast* forecast);

  /// Waits while the lanes have enough to do.
  void push(Batch batch);
  void close();

  /// It is the lane's until its next call. Null once all have been settled.
  const Batch* next(int lane);
  /// For a candidate of the lane's batch that is about to be tested. False if another lane has it.
  bool claim(int lane, std::size_t index);
  /// For one that has been judged in so much time. False if another lane has it.
  bool settle(int lane, std::size_t index, Duration time);

 private:
  enum class State : std::uint8_t { open, claimed, settled, given_away };

  struct Job {
    Batch batch;
    std::vector<State> states;
    /// Those that are open or claimed.
    std::size_t unsettled = 0;
    /// Whether the forecast has been told that it compiled.
    bool is_compiled = false;
    /// Whether its lane has claimed any.
    bool is_under_test = false;
    /// Since it began, came under test or was last split.
    Stopwatch watch;

    [[nodiscard]] std::vector<std::size_t> open() const;
  };

  static Job job_for(Batch batch, bool is_compiled);
  void note_compiled(Job& job);
  /// Null if no batch is slow.
  Job* slow_job();
  static Batch split(Job& job);

  Duration patience_;
  Forecast* forecast_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Batch> waiting_;
  /// By lane.
  std::vector<Job> jobs_;
  bool closed_ = false;
};

}  // namespace mutascape
