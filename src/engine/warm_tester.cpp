#include "engine/warm_tester.hpp"

#include <algorithm>

#include "engine/chance.hpp"
#include "engine/rounds.hpp"

namespace mutascape {

Trial WarmTester::test(const Subject& subject, const std::vector<int>& tests, Needs least,
                       bool is_all) {
  const Experiment& experiment = workshop_.experiment;
  return test_by_fork(experiment, tests, [&](const std::vector<int>& fork) {
    TestList list{&subject.target, experiment.tests[fork[0]].test.suite, fork, least, is_all};
    for (const int test : fork) {
      list.needs = std::max(list.needs, experiment.tests[test].needs);
    }
    // Siblings stand in for a class by its name alone.
    const Build& build = experiment.project.build;
    if (subject.sibling != nullptr &&
        !loads_from(build.suites[list.suite], build.modules[subject.target.file.module].classes,
                    subject.target.method->class_name)) {
      list.needs = Needs::fresh_jvm;
    }
    const Stopwatch watch;
    Trial trial = by_majority(
        experiment, [&] { return test_fork(subject, list); },
        [&](int test) {
          return test_fork(subject, list.with(with_companions(experiment.tests, {test})));
        });
    workshop_.delays.note(list.tests, trial, watch.elapsed());
    return trial;
  });
}

Trial WarmTester::test_fork(const Subject& subject, const TestList& list) {
  const Experiment& experiment = workshop_.experiment;
  const bool is_a_fix = experiment.tests[list.tests[0]].must_be_fixed();
  const bool ignores_lines = ignore_lines(list.tests);
  if (!is_a_fix && subject.compiled.same_bytecode && ignores_lines && !experiment.rules.all_tests) {
    return {.decided_by = "same-bytecode"};
  }
  if (list.needs == Needs::fresh_jvm) {
    return test_fresh(list, {}, subject.real_classes);
  }
  if (is_a_fix) {
    return fixes_.test(list, subject.sibling, subject.real_classes, subject.patience);
  }
  return test_warm(list, ignores_lines ? subject.sibling : nullptr, subject.real_classes);
}

bool WarmTester::ignore_lines(const std::vector<int>& tests) const {
  const Experiment& experiment = workshop_.experiment;
  return std::ranges::all_of(tests, [&](int test) { return experiment.tests[test].ignores_lines; });
}

std::optional<Trial> WarmTester::test_in_shared_loader(const TestList& list,
                                                       const CompiledSibling& sibling,
                                                       const RealClasses& real_classes) {
  std::optional<WarmReply> reply = shared_loader_.run(list, sibling);
  if (!reply) {
    return std::nullopt;
  }
  if (reply->doubt.empty() && reply->results.empty()) {
    return Trial{.decided_by = sibling.same_bytecode ? "same-bytecode" : "not-reached"};
  }
  if (reply->doubt.empty()) {
    return Trial{.results = std::move(reply->results),
                 .decided_by = "warm",
                 .is_blind = list.needs == Needs::blind_rollback};
  }
  const bool escapes = reply->doubt == "escape" && first_failure(reply->results) == nullptr;
  if (!list.is_all && (reply->leaves_state() || escapes)) {
    return Trial{.whole_suite_needs = escapes ? Needs::fresh_jvm : Needs::new_loader};
  }
  if (reply->leaves_state()) {
    return std::nullopt;
  }
  return test_fresh(list, *reply, real_classes);
}

Trial WarmTester::test_warm(const TestList& list, const CompiledSibling* sibling,
                            const RealClasses& real_classes) {
  if (sibling != nullptr && list.needs <= Needs::blind_rollback) {
    if (std::optional<Trial> trial = test_in_shared_loader(list, *sibling, real_classes)) {
      return std::move(*trial);
    }
  }
  // Siblings spare a compilation, but need a control even where the variant passes.
  std::optional<bool>& siblings_pass = jvms_.ways_of(list).siblings_in_new_loader;
  const auto is_costly = [&](int id) { return is_slow(workshop_.experiment.tests[id]); };
  if (sibling != nullptr && (siblings_pass || std::ranges::none_of(list.tests, is_costly)) &&
      passes_in_new_loader(list, Json::object(), siblings_pass)) {
    return believe_or_test_fresh(list, jvms_.run(list, reloading(list, sibling->id)), real_classes);
  }
  return test_real_classes(list, real_classes);
}

/// A pass needs no control, and a failure only that of the tests up to it.
Trial WarmTester::test_real_classes(const TestList& list, const RealClasses& real_classes) {
  std::optional<bool>& known = jvms_.ways_of(list).new_loader;
  if (!known.value_or(true)) {
    return test_fresh(list, {}, real_classes);
  }
  WarmReply reply = jvms_.run(list, jvms_.with_classes(reloading(list, 0), list, real_classes()));
  if (!reply.passed() && !known) {
    TestList start = list;
    if (const TestResult* failure = first_failure(reply.results);
        failure != nullptr && !workshop_.experiment.rules.all_tests) {
      start.tests = tests_up_to(workshop_.experiment, list.tests, failure->test);
    }
    if (!passes_in_new_loader(start, jvms_.with_classes({}, list, {}),
                              jvms_.ways_of(start).new_loader)) {
      known = false;
      return test_fresh(list, {}, real_classes);
    }
  }
  return believe_or_test_fresh(list, std::move(reply), real_classes);
}

Trial WarmTester::believe_or_test_fresh(const TestList& list, WarmReply reply,
                                        const RealClasses& real_classes) {
  return reply.doubt.empty() ? Trial{std::move(reply.results), "new-loader"}
                             : test_fresh(list, reply, real_classes);
}

Trial WarmTester::test_fresh(const TestList& list, const WarmReply& doubted,
                             const RealClasses& real_classes) {
  if (doubted.doubt == "slow" && workshop_.experiment.rules.drops_slow) {
    return {.is_set_aside = true};
  }
  // Settling first spares a run into limits that would then be raised.
  for (const TestResult& result : doubted.results) {
    if (result.outcome == Outcome::timeout) {
      workshop_.limits.settle(result.test, fresh_.workspace());
    }
  }
  const WarmJvms::Ways& ways = jvms_.ways_of(list);
  if (ways.new_loader.value_or(false) || ways.siblings_in_new_loader.value_or(false)) {
    workshop_.findings.note_pass_together(list.tests, true);
  }
  return fresh_.test(list.tests, real_classes());
}

bool WarmTester::passes_in_new_loader(const TestList& list, Json request,
                                      std::optional<bool>& known) {
  if (!known) {
    request.update(reloading(list, 0));
    request["patient"] = true;
    known = jvms_.run(list, std::move(request)).passed();
  }
  return *known;
}

}  // namespace mutascape
