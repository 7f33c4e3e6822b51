#include "engine/fix_tester.hpp"

#include <algorithm>
#include <regex>

namespace mutascape {
namespace {

/// A step is an iteration of a loop, or a call of an edited method.
constexpr std::int64_t most_unedited_steps = 20'000'000;
/// A variant's allowance is so many, and so many times the unedited program's.
constexpr std::int64_t spare_steps = 100'000;
constexpr std::int64_t times_unedited_steps = 10;

/// Without the hashes that Object.toString gives, which are others in each run.
std::string steady_message(const TestResult& failure) {
  static const std::regex identity_hash("@[0-9a-f]{1,8}\\b");
  return std::regex_replace(failure.message, identity_hash, "@");
}

Strings signature_of(const TestResult& failure) {
  return {std::to_string(failure.test), std::string(name_of(failure.outcome)), failure.reason,
          failure.place, failure.place.empty() ? steady_message(failure) : ""};
}

/// The JVM's message for a null names variables and methods, which a sibling has others of.
bool fail_alike(const TestResult& a, const TestResult& b) {
  return signature_of(a) == signature_of(b) &&
         (steady_message(a) == steady_message(b) || a.reason == "java.lang.NullPointerException");
}

/// Whether it was stopped, or filled the heap. A fresh JVM would take seconds to tell.
bool runs_on(const WarmReply& reply) {
  return reply.doubt == "slow" || reply.fields.value("endless", Json()).is_number() ||
         std::ranges::any_of(reply.results, [](const TestResult& result) {
           return result.outcome == Outcome::out_of_memory;
         });
}

/// Whether a test may have told the sibling from the variant, or the loader from a new one.
bool is_unfaithful(const WarmReply& reply) {
  return reply.leaves_state() || reply.fields.value("frames", false);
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
  Way way = Way::shared_loader;
  if (sibling != nullptr && exposure == Exposure::none) {
    reply = run_in_shared_loader(list, *sibling, patience);
    if (!reply) {
      way = Way::sibling_in_new_loader;
      reply = run_in_new_loader(list, *sibling, patience);
    }
  }
  // A pass is rare, and so worth the variant's own classes.
  if (!reply || reply->passed()) {
    way = Way::own_classes;
    reply = run_in_new_loader(list, real_classes, patience);
    lessons.fixed_in_new_loader =
        lessons.fixed_in_new_loader || (lessons.fails_in_new_loader && reply->passed());
  }
  if (patience > 0 && runs_on(*reply)) {
    return {.is_set_aside = true};
  }
  TrueFailures& known = lessons.true_failures[way];
  if (known.include(*reply) ||
      (way == Way::own_classes && reply->doubt.empty() && lessons.fixed_in_new_loader)) {
    return {std::move(reply->results), way == Way::shared_loader ? "warm" : "new-loader"};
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
  if (!reply || is_unfaithful(*reply)) {
    return std::nullopt;
  }
  return reply;
}

/// Null if it needs its own classes.
std::optional<WarmReply> FixTester::run_in_new_loader(const TestList& list,
                                                      const CompiledSibling& sibling,
                                                      int patience) {
  if (!may_use_new_loader(list)) {
    return std::nullopt;
  }
  WarmReply reply = jvms_.run(list, reloading(list, sibling.id, allowance(list, patience)));
  if (is_unfaithful(reply)) {
    return std::nullopt;
  }
  return reply;
}

WarmReply FixTester::run_in_new_loader(const TestList& list, const RealClasses& real_classes,
                                       int patience) {
  if (!may_use_new_loader(list)) {
    return {.doubt = "control"};
  }
  return jvms_.run(list, jvms_.with_classes(reloading(list, 0, allowance(list, patience)), list,
                                            real_classes()));
}

bool FixTester::may_use_new_loader(const TestList& list) {
  std::optional<bool>& is_usable = jvms_.ways_of(list).new_loader;
  if (!is_usable) {
    Lessons& lessons = lessons_[list.tests];
    const WarmReply unedited =
        jvms_.run(list, jvms_.with_classes(reloading(list, 0, most_unedited_steps), list, {}));
    const TestResult* failure = first_failure(unedited.results);
    lessons.fails_in_new_loader =
        unedited.doubt.empty() && failure != nullptr && failure->test == list.tests[0];
    lessons.steps = lessons.steps.value_or(steps_of(unedited));
    is_usable = lessons.fails_in_new_loader || runs_on(unedited);
  }
  return *is_usable;
}

Json FixTester::allowance(const TestList& list, int patience) {
  if (patience == 0) {
    return {};
  }
  return patience * (spare_steps + times_unedited_steps * lessons_[list.tests].steps.value_or(0));
}

}  // namespace mutascape
