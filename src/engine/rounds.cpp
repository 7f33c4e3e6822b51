#include "engine/rounds.hpp"

#include <algorithm>

namespace mutascape {
namespace {

/// As long as a hundred typical tests.
constexpr Duration slow_test = std::chrono::milliseconds(25);
constexpr int tests_in_the_opening = 3;

}  // namespace

bool is_slow(const Baseline& test) { return Duration(test.least_wall_ns) > slow_test; }

Round round_of(const Baseline& test) {
  if (test.needs != Needs::rollback || !test.ignores_lines) {
    return is_slow(test) ? Round::slow_and_isolated : Round::isolated;
  }
  if (is_slow(test)) {
    return Round::slow;
  }
  return test.is_chancy ? Round::chancy : Round::steady;
}

Rounds::Rounds(const Experiment& experiment, const Target& target, const Steps* departures)
    : experiment_(experiment), target_(target), departures_(departures) {
  for (const int id : target.tests) {
    const Baseline& test = experiment.tests[id];
    if (!test.must_be_fixed() && !test.test.needs_tool()) {
      tests_.push_back(id);
      if (may_notice(test)) {
        noticing_.push_back(id);
      }
    }
  }
}

std::vector<int> Rounds::tests_of(Round round) const {
  const std::vector<Baseline>& tests = experiment_.tests;
  const auto sets_state = [&](int id) {
    return tests[id].changes_state && !noticing_.empty() && id < noticing_.back();
  };
  const auto is_needed = [&](int id) {
    return sets_state(id) || std::ranges::binary_search(noticing_, id);
  };
  // A later round that only sets state for the tests of earlier ones still has to run.
  const auto calls_for_it = [&](int id) { return round_of(tests[id]) == round && is_needed(id); };
  if (std::ranges::none_of(tests_, calls_for_it)) {
    return {};
  }
  // All cheap tests are taken, so that a method's variants share their controls.
  std::vector<int> chosen;
  for (const int id : tests_) {
    const Round own = round_of(tests[id]);
    const bool is_cheap = own <= Round::chancy;
    const bool would_isolate = own == Round::isolated && round == Round::slow;
    if (own <= round && !would_isolate &&
        (is_cheap || (own == round ? is_needed(id) : sets_state(id)))) {
      chosen.push_back(id);
    }
  }
  return with_companions(tests, chosen);
}

std::vector<int> Rounds::opening() const {
  std::vector<int> chosen;
  int noticing = 0;
  for (const int id : tests_) {
    if (round_of(experiment_.tests[id]) != Round::steady) {
      continue;
    }
    chosen.push_back(id);
    if (std::ranges::binary_search(noticing_, id) && ++noticing == tests_in_the_opening) {
      return chosen;
    }
  }
  return {};
}

bool Rounds::depends_on_other_tests() const {
  const auto is_the_methods = [&](int probe) { return target_.coverage.probes.contains(probe); };
  return std::ranges::any_of(noticing_, [&](int id) {
    return std::ranges::any_of(experiment_.tests[id].probes_after_others, is_the_methods);
  });
}

bool Rounds::may_notice(const Baseline& test) const {
  if (departures_ == nullptr || !test.ignores_lines) {
    return true;
  }
  // A chancy test may go another way next time. Only in a shared loader is its coverage trusted.
  const bool may_go_anywhere = test.is_unseen || (test.is_chancy && test.needs != Needs::rollback);
  return std::ranges::any_of(*departures_, [&](auto step) {
    return may_go_anywhere ||
           (may_begin(step.first, test.probes) && may_begin(step.second, test.probes));
  });
}

bool Rounds::may_begin(int line, const std::vector<int>& probes) const {
  const auto [first, last] = target_.coverage.probes_by_line.equal_range(line);
  return first == last || std::any_of(first, last, [&](const auto& probe) {
           return std::ranges::binary_search(probes, probe.second);
         });
}

std::vector<int> tests_up_to(const Experiment& experiment, const std::vector<int>& tests,
                             int last) {
  const auto place = std::ranges::find(tests, last);
  return place == tests.end() ? tests
                              : with_companions(experiment.tests, {tests.begin(), place + 1});
}

}  // namespace mutascape
