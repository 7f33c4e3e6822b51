#include "refactor/test_comparison.hpp"

#include <algorithm>

namespace mutascape {
namespace {

constexpr std::size_t max_test_confirmations = 5;

/// Whether an old test failed only because it uses a name that has gone.
bool misses_a_name(const TestResult& result) {
  const std::string said = result.reason + result.message;
  return result.failed() && !mentions_any(said, {"'NoneType' object"}) &&
         mentions_any(said, {"NoSuchMethod", "NoSuchField", "NoClassDefFound", "ClassNotFound",
                             "VerifyError", "IllegalAccess", "IncompatibleClassChange",
                             "AbstractMethodError", "ImportError", "ModuleNotFoundError",
                             "AttributeError", "unexpected keyword argument"});
}

Witness witness_of(const std::string& test, const TestResult& result) {
  const std::string how =
      result.reason.empty() ? std::string(name_of(result.outcome)) : result.reason;
  return {"test", {test}, {test}, "passes", "fails: " + how + ": " + result.message};
}

}  // namespace

// A refactoring may have to change tests, but a changed test can also hide a change. So the tests
// of before are the judges wherever they still link, and those of after elsewhere.
Finding compare_tests(const TestRunners& runners) {
  TestResults passing = runners.before(nullptr);
  const auto failing = std::ranges::count_if(passing, [](auto& it) { return it.second.failed(); });
  std::erase_if(passing, [](const auto& it) { return it.second.outcome != Outcome::pass; });
  const auto run_after = [&](const TestResults& chosen) {
    TestResults results = runners.transplanted ? runners.transplanted(&chosen) : TestResults();
    std::erase_if(results, [](const auto& it) { return misses_a_name(it.second); });
    TestResults rest = chosen;
    std::erase_if(rest, [&](const auto& it) { return results.contains(it.first); });
    if (!rest.empty()) {
      results.merge(runners.after(&rest));
    }
    return results;
  };

  Finding finding{.verdict = CheckVerdict::no_difference_found};
  if (failing > 0) {
    finding.notes.push_back("Left out, for failing before too: " + counted(failing, "test"));
  }
  std::size_t suspects = 0;
  for (const auto& it : run_after(passing)) {
    const std::string& name = it.first;
    const TestResult& result = it.second;
    finding.run.tests += result.outcome == Outcome::pass ? 1 : 0;
    if (!result.failed() || ++suspects > max_test_confirmations) {
      continue;
    }
    const auto repeats = [&](const TestResults& chosen) {
      bool same = true;
      for (int round = 0; same && round < 2; ++round) {
        same = !runners.before(&chosen)[name].failed() && run_after(chosen)[name].failed();
      }
      return same;
    };
    const TestResults alone{{name, passing.at(name)}};
    if (result.outcome != Outcome::timeout &&
        (repeats(alone) || (suspects == 1 && repeats(passing)))) {
      return {.verdict = CheckVerdict::behaviour_change,
              .witness = witness_of(name, result),
              .run = finding.run};
    }
    finding.verdict = CheckVerdict::inconclusive;
    finding.blames_after = finding.blames_after || result.outcome == Outcome::timeout;
    finding.reason = fmt::format("the test {} {}", name,
                                 result.outcome == Outcome::timeout
                                     ? "times out, only on the program after"
                                     : "varies by itself. Leave it out with --exclude-tests");
  }
  return finding;
}

Finding after_tests(Finding of_calls, const Finding& of_tests) {
  append(of_calls.notes, of_tests.notes);
  if (of_calls.verdict == CheckVerdict::no_difference_found && !of_tests.reason.empty()) {
    of_calls.verdict = CheckVerdict::inconclusive;
    of_calls.reason = of_tests.reason;
  }
  of_calls.blames_after = of_calls.blames_after || of_tests.blames_after;
  return of_calls;
}

}  // namespace mutascape
