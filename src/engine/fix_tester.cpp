#include "engine/fix_tester.hpp"

#include <algorithm>

namespace mutascape {
namespace {

/// A step is an iteration of a loop, or a call of an edited method.
constexpr std::int64_t most_unedited_steps = 20'000'000;
/// A variant's allowance is so many, and so many times the unedited program's.
constexpr std::int64_t spare_steps = 100'000;
constexpr std::int64_t times_unedited_steps = 10;

Strings signature_of(const TestResult& failure) {
  return {std::to_string(failure.test), std::string(name_of(failure.outcome)), failure.reason,
          failure.place, failure.place.empty() ? failure.message : ""};
}

/// The JVM's message for a null names variables and methods, which a sibling has others of.
bool fail_alike(const TestResult& a, const TestResult& b) {
  return signature_of(a) == signature_of(b) &&
         (a.message == b.message || a.reason == "java.lang.NullPointerException");
}

bool runs_on(const WarmReply& reply) {
  return reply.doubt == "slow" || reply.fields.value("endless", Json()).is_number();
}

std::int64_t steps_of(const WarmReply& reply) {
  return runs_on(reply) ? 0 : reply.fields.value("steps", 0L);
}

}  // namespace

bool FixTester::TrueFailures::include(const WarmReply& warm) const {
  return warm.doubt.empty() && first_failure(warm.results) != nullptr &&
         std::ranges::all_of(warm.results, [this](const TestResult& result) {
           return !result.failed() || signatures_.contains(signature_of(result));
         });
}

void FixTester::TrueFailures::learn(const WarmReply& warm, const Trial& fresh) {
  for (const TestResult& result : warm.results) {
    const auto twin = std::ranges::find(fresh.results, result.test, &TestResult::test);
    if (warm.doubt.empty() && result.failed() && twin != fresh.results.end() &&
        fail_alike(*twin, result)) {
      signatures_.insert(signature_of(result));
    }
  }
}

Trial FixTester::test(const TestList& list, const CompiledSibling* sibling,
                      const RealClasses& real_classes, int patience) {
  if (sibling != nullptr && !list.target->may_fix && !experiment_.rules.all_tests) {
    const Baseline& first = experiment_.tests[list.tests[0]];
    return {{{list.tests[0], Outcome::test_failure, first.reason, first.message}}, "not-reached"};
  }
  // A test that reads class files would fail on the unedited ones, and at the same lines.
  const Exposure exposure = list.target->exposure;
  const auto is_unseen = [this](int test) { return experiment_.tests[test].is_unseen; };
  if (exposure == Exposure::beyond_probes || std::ranges::any_of(list.tests, is_unseen)) {
    return fresh_.test(list.tests, real_classes());
  }
  Lessons& lessons = lessons_[list.tests];
  std::optional<WarmReply> reply;
  if (sibling != nullptr && exposure == Exposure::none) {
    reply = run_in_shared_loader(list, *sibling, patience);
  }
  // A pass is rare, and so worth the variant's own classes.
  const bool is_shared = reply && !reply->passed();
  if (!is_shared) {
    reply = run_in_new_loader(list, real_classes(), patience);
    lessons.fixed_in_new_loader =
        lessons.fixed_in_new_loader || (lessons.fails_in_new_loader && reply->passed());
  }
  if (patience > 0 && runs_on(*reply)) {
    return {.is_set_aside = true};
  }
  TrueFailures& known = is_shared ? lessons.in_shared_loader : lessons.in_new_loader;
  if (known.include(*reply) ||
      (!is_shared && reply->doubt.empty() && lessons.fixed_in_new_loader)) {
    return {std::move(reply->results), is_shared ? "warm" : "new-loader"};
  }
  Trial trial = fresh_.test(list.tests, real_classes());
  known.learn(*reply, trial);
  return trial;
}

/// Null if it needs a loader of its own.
std::optional<WarmReply> FixTester::run_in_shared_loader(const TestList& list,
                                                         const CompiledSibling& sibling,
                                                         int patience) {
  // The unedited code initialises the classes, which a sibling must not.
  if (!jvms_.has_control(list.tests)) {
    const std::optional<WarmReply> unedited = shared_loader_.prime(list, most_unedited_steps);
    if (!unedited) {
      return std::nullopt;
    }
    std::optional<std::int64_t>& steps = lessons_[list.tests].steps;
    steps = steps.value_or(steps_of(*unedited));
  }
  std::optional<WarmReply> reply =
      shared_loader_.run_blindly(list, sibling, allowance(list, patience));
  if (!reply || reply->leaves_state() || reply->fields.value("frames", false)) {
    return std::nullopt;
  }
  return reply;
}

WarmReply FixTester::run_in_new_loader(const TestList& list, const Overlay& classes, int patience) {
  const auto reload = [&](const Overlay& overlay, const Json& steps) {
    const Json request{{"do", "reload"}, {"id", 0}, {"tests", list.tests}, {"steps", steps}};
    return jvms_.run(list, jvms_.with_classes(request, list, overlay));
  };
  std::optional<bool>& is_usable = jvms_.ways_of(list).new_loader;
  if (!is_usable) {
    Lessons& lessons = lessons_[list.tests];
    const WarmReply unedited = reload({}, most_unedited_steps);
    const TestResult* failure = first_failure(unedited.results);
    lessons.fails_in_new_loader =
        unedited.doubt.empty() && failure != nullptr && failure->test == list.tests[0];
    lessons.steps = lessons.steps.value_or(steps_of(unedited));
    is_usable = lessons.fails_in_new_loader || runs_on(unedited);
  }
  return *is_usable ? reload(classes, allowance(list, patience)) : WarmReply{.doubt = "control"};
}

Json FixTester::allowance(const TestList& list, int patience) {
  if (patience == 0) {
    return {};
  }
  return patience * (spare_steps + times_unedited_steps * lessons_[list.tests].steps.value_or(0));
}

}  // namespace mutascape
