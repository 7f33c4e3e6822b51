#pragma once

#include <mutex>

#include "engine/candidate.hpp"

namespace mutascape {

/// The time that a run on the fast engine has left. Its rows are no guide, since the cheap ones
/// come first. So compiling and testing each get a guess, and what has been done shows how far off
/// those are, and how many variants get as far as their tests. Any thread may use it.
class Forecast {
 public:
  /// `rows` are all that the run lacks.
  Forecast(const Experiment& experiment, int lanes, std::int64_t rows);

  /// What it is guessed to cost, if a small variant without tests costs 1.
  [[nodiscard]] double weight_of(const Variant& variant) const;

  /// The batches stand for so many rows, with the duplicates and those that need no judging.
  void expect(const std::vector<std::vector<Candidate>>& batches, std::int64_t rows);

  /// Those that are `open` are left to be tested.
  void note_compiled(const std::vector<Candidate>& batch, const std::vector<std::size_t>& open,
                     Duration time);
  void note_tested(const Variant& variant, Duration time);

  [[nodiscard]] std::optional<Duration> left() const;

 private:
  /// How the variants of one target have fared. Times are in seconds.
  struct Tally {
    /// For one variant.
    double guess_to_compile = 0;
    double guess_to_test = 0;
    double expected = 0;
    double compiled = 0;
    double left_open = 0;
    double tested = 0;
    double time_testing = 0;
  };

  /// That of wide changes is the last.
  [[nodiscard]] std::size_t index_of(const Variant& variant) const;
  [[nodiscard]] double guess_to_compile(const std::vector<Candidate>& batch) const;

  int lanes_;
  std::int64_t rows_;
  mutable std::mutex mutex_;
  std::vector<Tally> tallies_;
  std::int64_t expected_rows_ = 0;
  /// The guesses for compiling all batches so far, and for those that it is done for.
  double guessed_for_all_ = 0;
  double guessed_for_compiled_ = 0;
  double time_compiling_ = 0;
};

}  // namespace mutascape
