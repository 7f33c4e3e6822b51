#include "study/forecast.hpp"

#include <algorithm>

namespace mutascape {
namespace {

using namespace std::chrono_literals;

/// For compiling a file twice and loading its tests' classes.
constexpr Duration cost_of_a_batch = 300ms;
constexpr Duration cost_of_a_variant = 1ms;
/// About one variant in so many has other bytecode and yet passes, and so runs all its tests.
constexpr int variants_per_survivor = 20;
/// The guesses count as much as a batch of this length that took what they said.
constexpr Duration trust_in_guesses = 2s;
/// One that has got so far by the clock is taken to be late.
constexpr double most_done_of_a_running_batch = 0.75;

Duration time_of(const std::vector<int>& ids, const Experiment& experiment) {
  Duration time{};
  for (const int id : ids) {
    const Baseline& test = experiment.tests[id];
    if (test.test.needs_tool()) {
      return Duration(experiment.project.build.recipe.wall_ns);
    }
    time += Duration(test.least_wall_ns);
  }
  return time;
}

Duration times(Duration duration, double factor) {
  return std::chrono::duration_cast<Duration>(duration * factor);
}

}  // namespace

Forecast::Forecast(const Experiment& experiment, int lanes, std::int64_t rows)
    : suite_time_(time_of(experiment.usable_tests(), experiment)), lanes_(lanes), rows_(rows) {
  for (const Target& target : experiment.targets) {
    test_times_.push_back(time_of(target.tests, experiment));
  }
}

double Forecast::weight_of(const Variant& variant) const {
  const Duration tests = variant.is_wide() ? suite_time_ : test_times_[variant.target];
  return 1 + in_seconds(tests / variants_per_survivor) / in_seconds(cost_of_a_variant);
}

void Forecast::expect(const std::vector<std::vector<Candidate>>& batches, std::int64_t rows) {
  const std::lock_guard lock(mutex_);
  expected_rows_ += rows;
  for (const std::vector<Candidate>& batch : batches) {
    expected_ += guess_for(batch);
  }
}

void Forecast::begin(int lane, const std::vector<Candidate>& batch, Duration now) {
  const std::lock_guard lock(mutex_);
  running_[lane] = {guess_for(batch), now};
}

void Forecast::end(int lane, Duration now) {
  const std::lock_guard lock(mutex_);
  guessed_ += running_.at(lane).guess;
  taken_ += now - running_.at(lane).start;
  running_.erase(lane);
}

std::optional<Duration> Forecast::left(Duration now) const {
  const std::lock_guard lock(mutex_);
  if (expected_rows_ == 0) {
    return std::nullopt;
  }
  const double pace =
      in_seconds(taken_ + trust_in_guesses) / in_seconds(guessed_ + trust_in_guesses);
  Duration guessed = guessed_;
  Duration taken = taken_;
  for (const auto& [lane, batch] : running_) {
    const Duration spent = now - batch.start;
    guessed += std::min(times(spent, 1 / pace), times(batch.guess, most_done_of_a_running_batch));
    taken += spent;
  }
  const double windows =
      std::max(1.0, static_cast<double>(rows_) / static_cast<double>(expected_rows_));
  return times(times(expected_, windows) - guessed,
               in_seconds(taken + trust_in_guesses) / in_seconds(guessed + trust_in_guesses)) /
         lanes_;
}

Duration Forecast::guess_for(const std::vector<Candidate>& batch) const {
  Duration guess = cost_of_a_batch;
  for (const Candidate& candidate : batch) {
    guess += times(cost_of_a_variant, weight_of(candidate.variant));
  }
  return guess;
}

}  // namespace mutascape
