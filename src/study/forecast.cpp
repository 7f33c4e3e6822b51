#include "study/forecast.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace mutascape {
namespace {

// The guesses, in seconds.
constexpr double compiling_a_file = 0.1;
constexpr double compiling_a_variant = 2e-4;
constexpr double compiling_a_byte = 3e-7;
constexpr double starting_tests = 4e-3;
constexpr double starting_a_loader = 0.05;
constexpr double starting_a_jvm = 0.5;
constexpr double unit_of_weight = 1e-3;

constexpr double usual_compile_rate = 0.1;
/// About one variant in so many has other bytecode and yet passes, and so runs all its tests.
constexpr double variants_per_survivor = 20;

// What the guesses count for, beside what has been seen.
constexpr double seconds_of_trust = 2;
constexpr double variants_of_trust = 10;
constexpr double tested_variants_of_trust = 2;

/// In a shared loader a test takes its least time. Elsewhere it is as cold as under the build.
double guess_to_test(const std::vector<int>& ids, const Experiment& experiment) {
  Duration time{};
  std::map<std::string_view, std::int64_t> set_ups;
  std::set<std::pair<int, int>> jvms;
  for (const int id : ids) {
    const Baseline& test = experiment.tests[id];
    if (test.test.needs_tool()) {
      return in_seconds(Duration(experiment.project.build.recipe.wall_ns));
    }
    if (test.needs <= Needs::blind_rollback) {
      time += Duration(test.least_wall_ns);
      continue;
    }
    time += Duration(test.own_wall_ns);
    std::int64_t& set_up = set_ups[test.test.class_name];
    set_up = std::max(set_up, test.wall_ns - test.own_wall_ns);
    if (test.needs == Needs::fresh_jvm) {
      jvms.emplace(test.test.suite, test.test.fork);
    }
  }
  for (const auto& [name, set_up] : set_ups) {
    time += Duration(set_up);
  }
  return in_seconds(time) + (set_ups.empty() ? starting_tests : starting_a_loader) +
         starting_a_jvm * static_cast<double>(jvms.size());
}

}  // namespace

Forecast::Forecast(const Experiment& experiment, int lanes, std::int64_t rows)
    : lanes_(lanes), rows_(rows) {
  for (const Target& target : experiment.targets) {
    const auto bytes = static_cast<double>(target.method->region.end - target.method->region.begin);
    tallies_.push_back(
        {compiling_a_variant + compiling_a_byte * bytes, guess_to_test(target.tests, experiment)});
  }
  tallies_.push_back({compiling_a_variant, guess_to_test(experiment.usable_tests(), experiment)});
}

double Forecast::weight_of(const Variant& variant) const {
  const Tally& tally = tallies_[index_of(variant)];
  return std::max(
      1.0, (tally.guess_to_compile + tally.guess_to_test / variants_per_survivor) / unit_of_weight);
}

void Forecast::expect(const std::vector<std::vector<Candidate>>& batches, std::int64_t rows) {
  const std::lock_guard lock(mutex_);
  expected_rows_ += rows;
  for (const std::vector<Candidate>& batch : batches) {
    guessed_for_all_ += guess_to_compile(batch);
    for (const Candidate& candidate : batch) {
      ++tallies_[index_of(candidate.variant)].expected;
    }
  }
}

void Forecast::note_compiled(const std::vector<Candidate>& batch,
                             const std::vector<std::size_t>& open, Duration time) {
  const std::lock_guard lock(mutex_);
  guessed_for_compiled_ += guess_to_compile(batch);
  time_compiling_ += in_seconds(time);
  for (const Candidate& candidate : batch) {
    ++tallies_[index_of(candidate.variant)].compiled;
  }
  for (const std::size_t index : open) {
    ++tallies_[index_of(batch[index].variant)].left_open;
  }
}

void Forecast::note_tested(const Variant& variant, Duration time) {
  const std::lock_guard lock(mutex_);
  Tally& tally = tallies_[index_of(variant)];
  ++tally.tested;
  tally.time_testing += in_seconds(time);
}

std::optional<Duration> Forecast::left() const {
  const std::lock_guard lock(mutex_);
  if (expected_rows_ == 0) {
    return std::nullopt;
  }
  double compiled = variants_of_trust;
  double left_open = variants_of_trust * usual_compile_rate;
  double guessed = seconds_of_trust;
  double taken = seconds_of_trust;
  for (const Tally& tally : tallies_) {
    compiled += tally.compiled;
    left_open += tally.left_open;
    guessed += tally.tested * tally.guess_to_test;
    taken += tally.time_testing;
  }
  const double windows =
      std::max(1.0, static_cast<double>(rows_) / static_cast<double>(expected_rows_));
  double seconds = (windows * guessed_for_all_ - guessed_for_compiled_) *
                   (time_compiling_ + seconds_of_trust) /
                   (guessed_for_compiled_ + seconds_of_trust);
  for (const Tally& tally : tallies_) {
    const double to_test = tally.left_open - tally.tested +
                           (windows * tally.expected - tally.compiled) * left_open / compiled;
    const double like_the_others = tally.guess_to_test * taken / guessed;
    seconds += to_test * (tally.time_testing + tested_variants_of_trust * like_the_others) /
               (tally.tested + tested_variants_of_trust);
  }
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds / lanes_));
}

std::size_t Forecast::index_of(const Variant& variant) const {
  return variant.is_wide() ? tallies_.size() - 1 : variant.target;
}

double Forecast::guess_to_compile(const std::vector<Candidate>& batch) const {
  double guess = compiling_a_file;
  for (const Candidate& candidate : batch) {
    guess += tallies_[index_of(candidate.variant)].guess_to_compile;
  }
  return guess;
}

}  // namespace mutascape
