#include "engine/examiner.hpp"

#include <algorithm>
#include <utility>

namespace mutascape {
namespace {

/// A suite that takes no longer costs about what a slow path does anyway.
constexpr Duration quick_suite = std::chrono::milliseconds(700);
/// The control of more tests than this is put off until a variant has passed the first few.
constexpr std::size_t long_round = 12;

/// Whether a test can tell it from the unedited program only by its line numbers.
bool runs_alike(const WarmTester::Subject& subject) {
  const Compiled& compiled = subject.compiled;
  const Target& target = subject.target;
  return compiled.same_bytecode || (compiled.same_code && !target.shows_declarations &&
                                    target.exposure != Exposure::beyond_probes);
}

/// Whether some test lists the members of its class, and it may have others.
bool shows_its_shape(const WarmTester::Subject& subject) {
  const bool may_reshape =
      subject.sibling == nullptr ? !runs_alike(subject) : subject.sibling->may_reshape;
  return subject.target.exposure == Exposure::members && may_reshape;
}

/// Whether a test that never enters its method may notice it, whatever state it leaves.
bool goes_beyond_its_method(const WarmTester::Subject& subject) {
  const bool is_more_than_a_body =
      subject.compiled.goes_beyond_body || subject.target.method == nullptr;
  return subject.target.exposure == Exposure::beyond_probes || shows_its_shape(subject) ||
         (is_more_than_a_body && !runs_alike(subject));
}

/// Null if they are not known.
const Steps* departures_of(const WarmTester::Subject& subject) {
  static const Steps none;
  if (runs_alike(subject)) {
    return &none;
  }
  return subject.sibling == nullptr ? nullptr : &subject.sibling->sure_lines;
}

}  // namespace

Trial Examiner::test(WarmTester::Subject subject) {
  const Target& target = subject.target;
  if (std::exchange(latest_target_, &target) != &target) {
    all_tests_ = experiment_.all_tests_for(target);
  }
  const bool is_all = all_tests_ == target.tests;
  const bool is_exposed = target.exposure == Exposure::beyond_probes;
  const bool is_wider = goes_beyond_its_method(subject);
  if (shows_its_shape(subject)) {
    subject.sibling = nullptr;
  }
  if (is_all && is_exposed && !experiment_.rules.counts_fixes) {
    return test_whole_suite(subject, Needs::fresh_jvm);
  }
  const Rounds rounds(experiment_, target, departures_of(subject));
  const bool depends_on_others = !target.is_narrowed && rounds.depends_on_other_tests();
  // Where the whole suite is sure to follow, the slow tests wait for that.
  const Round last = is_wider || depends_on_others ? Round::isolated : all_rounds.back();
  Trial trial = experiment_.rules.all_tests
                    ? tester_.test(subject, target.tests, Needs::rollback, is_all)
                    : test_in_rounds(subject, rounds, last);
  if (trial.whole_suite_needs) {
    return test_whole_suite(subject, *trial.whole_suite_needs);
  }
  const bool all_have_run = trial.results.size() == all_tests_.size() && !is_exposed;
  if (trial.is_final() || all_have_run) {
    return trial;
  }
  if (is_wider || (trial.hides_state() && experiment_.time_of(all_tests_) < quick_suite)) {
    return test_whole_suite(subject,
                            trial.decided_by == "fresh-jvm" ? Needs::fresh_jvm : Needs::new_loader);
  }
  return depends_on_others ? test_whole_suite(subject, Needs::rollback) : trial;
}

Trial Examiner::test_in_rounds(const WarmTester::Subject& subject, const Rounds& rounds,
                               Round last) {
  std::vector<int> to_fix = subject.target.tests;
  std::erase_if(to_fix, [&](int id) { return !experiment_.tests[id].must_be_fixed(); });
  std::vector<std::vector<int>> lists{to_fix};
  for (const Round round : all_rounds) {
    if (round > last) {
      break;
    }
    std::vector<int> list = rounds.tests_of(round);
    if (round == Round::steady && subject.sibling != nullptr && list.size() > long_round &&
        !tester_.has_control(list)) {
      lists.push_back(rounds.opening());
    }
    lists.push_back(std::move(list));
  }
  std::erase(lists, std::vector<int>());

  Trial latest{.decided_by = subject.compiled.same_bytecode ? "same-bytecode" : "not-reached"};
  if (subject.target.tests.empty()) {
    latest.decided_by = "no-tests";
  }
  for (const std::vector<int>& list : lists) {
    Trial trial = tester_.test(subject, list, Needs::rollback, list == all_tests_);
    if (list == to_fix && experiment_.rules.counts_fixes && trial.is_final()) {
      add_breakage(subject, rounds, trial);
    }
    if (trial.is_final() || trial.whole_suite_needs) {
      return trial;
    }
    if (!trial.results.empty()) {
      latest.follow(trial);
      latest.results = std::move(trial.results);
    }
  }
  return latest;
}

/// The verdict is settled. This only tells a search whether a part of a fix is worth building on.
void Examiner::add_breakage(const WarmTester::Subject& subject, const Rounds& rounds,
                            Trial& trial) {
  if (trial.results.empty() || mending_of(trial.results, experiment_).cases == 0) {
    return;
  }
  for (const Round round : {Round::steady, Round::chancy}) {
    const Trial others = tester_.test(subject, rounds.tests_of(round), Needs::rollback, false);
    if (const TestResult* failure = first_failure(others.results)) {
      trial.results.push_back(*failure);
      return;
    }
  }
}

Trial Examiner::test_whole_suite(const WarmTester::Subject& subject, Needs least) {
  const bool is_exposed = subject.target.exposure == Exposure::beyond_probes;
  return tester_.test(subject, all_tests_, is_exposed ? Needs::fresh_jvm : least, true);
}

}  // namespace mutascape
