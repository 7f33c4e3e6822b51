#include "engine/delays.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "engine/rounds.hpp"

namespace mutascape {

void Delays::note(const std::vector<int>& tests, const Trial& trial, Duration time) {
  const TestResult* failure = first_failure(trial.results);
  if (failure != nullptr && failure->outcome != Outcome::test_failure) {
    const bool ends_jvm = failure->outcome == Outcome::exit || failure->outcome == Outcome::crash;
    note(ends_jvm ? "variants end their JVM" : "variants run into the limits on time or memory",
         time);
    return;
  }
  for (const TestResult& result : trial.results) {
    if (const Baseline& test = tests_[result.test]; is_slow(test)) {
      note(fmt::format("{} takes {:.2g} s", test.test.name,
                       in_seconds(Duration(test.least_wall_ns))),
           result.wall);
      time -= result.wall;
    }
  }
  if (trial.is_isolated()) {
    note(cause_of_the_path(tests, trial), time);
  }
}

void Delays::note(const std::string& cause, Duration time) {
  const std::lock_guard lock(mutex_);
  times_[cause] += time;
}

std::optional<std::string> Delays::explain(Duration spent) const {
  constexpr std::size_t causes_shown = 4;
  const std::lock_guard lock(mutex_);
  std::vector<std::pair<Duration, std::string>> causes;
  Duration sum{};
  for (const auto& [cause, time] : times_) {
    causes.emplace_back(time, cause);
    sum += time;
  }
  if (2 * sum <= spent) {
    return std::nullopt;
  }
  std::ranges::sort(causes, std::greater());
  causes.resize(std::min(causes.size(), causes_shown));
  std::string text = "Most of the time goes to slow paths, since";
  for (const auto& [time, cause] : causes) {
    if (const auto percent = 100 * time / std::max(sum, spent); percent > 0) {
      text += fmt::format("\n  {:2}%  {}", percent, cause);
    }
  }
  return text;
}

std::string Delays::cause_of_the_path(const std::vector<int>& tests, const Trial& trial) const {
  const Baseline& neediest =
      tests_[*std::ranges::max_element(tests, {}, [&](int id) { return tests_[id].needs; })];
  const char* path = trial.decided_by == "new-loader" ? "a new class loader" : "a fresh JVM";
  if (neediest.needs <= Needs::blind_rollback) {
    return fmt::format("variants need {}, for the state that they or their initialisers leave",
                       path);
  }
  const std::string& why = neediest.hindrance.empty() ? neediest.message : neediest.hindrance;
  return fmt::format("{} needs {}{}", neediest.test.name, path,
                     why.empty() ? "" : " (" + why + ")");
}

}  // namespace mutascape
