#pragma once

#include <map>
#include <mutex>

#include "engine/candidate.hpp"

namespace mutascape {

/// The time that a run on the fast engine has left. Its rows are no guide, since the cheap ones
/// come first. So each batch gets a guess from its size and its tests, and the batches that have
/// ended show how far off the guesses are. Any thread may use it.
class Forecast {
 public:
  /// `rows` are all that the run lacks.
  Forecast(const Experiment& experiment, int lanes, std::int64_t rows);

  /// What it is guessed to cost, if a variant without tests costs 1.
  [[nodiscard]] double weight_of(const Variant& variant) const;

  /// The batches stand for so many rows, with the duplicates and those that need no judging.
  void expect(const std::vector<std::vector<Candidate>>& batches, std::int64_t rows);

  /// Times are since the start of the run.
  void begin(int lane, const std::vector<Candidate>& batch, Duration now);
  void end(int lane, Duration now);
  [[nodiscard]] std::optional<Duration> left(Duration now) const;

 private:
  struct Running {
    Duration guess;
    Duration start;
  };

  [[nodiscard]] Duration guess_for(const std::vector<Candidate>& batch) const;

  /// Of each target's tests, and of all.
  std::vector<Duration> test_times_;
  Duration suite_time_;
  int lanes_;
  std::int64_t rows_;
  mutable std::mutex mutex_;
  std::int64_t expected_rows_ = 0;
  Duration expected_{};
  /// Of the batches that have ended.
  Duration guessed_{};
  Duration taken_{};
  std::map<int, Running> running_;
};

}  // namespace mutascape
