#include "profile/tool_coverage.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "project/unedited_tests.hpp"

namespace mutascape {
namespace {

/// Those of the tests that fail, by their ids. All do if the build does.
std::map<int, RanTest> failures_among(const std::vector<int>& tests, const ToolRun& run,
                                      const Profile& profile) {
  std::map<std::string, const RanTest*> failed;
  for (const Suite& suite : run.suites) {
    for (const RanTest& test : suite.tests) {
      if (!test.failure.empty()) {
        failed[suite.id_of(test.name, test.key)] = &test;
      }
    }
  }
  std::map<int, RanTest> failures;
  for (const int id : tests) {
    if (const auto found = failed.find(profile.tests[id].id_in_build); found != failed.end()) {
      failures[id] = *found->second;
    }
  }
  return failures;
}

/// Tests that have been skipped, or a build that has failed, say nothing of what is reached.
bool all_ran_as_before(const std::vector<int>& tests, const ToolRun& run, const Profile& profile) {
  std::set<std::string> passed;
  for (const Suite& suite : run.suites) {
    for (const RanTest& test : suite.tests) {
      if (test.failure.empty() && Baseline{.cases = test.cases}.passing_cases() > 0) {
        passed.insert(suite.id_of(test.name, test.key));
      }
    }
  }
  return run.built && std::ranges::all_of(tests, [&](int id) {
           const Baseline& test = profile.tests[id];
           return test.standing != Standing::pass || passed.contains(test.id_in_build);
         });
}

}  // namespace

void cover_by_tool(const Project& project, Survey& survey, Profile& profile) {
  std::vector<int> tests;
  std::set<std::string> classes;
  ToolOrders orders = orders_without_left_out(profile.tests);
  orders.stage = "Following the build's tests with probes";
  orders.probed = survey.probed_file();
  for (int id = 0; id < std::ssize(profile.tests); ++id) {
    const Baseline& test = profile.tests[id];
    if (test.is_usable() && test.test.needs_tool()) {
      tests.push_back(id);
      classes.insert(test.test.class_name);
    }
  }
  if (tests.empty()) {
    return;
  }
  orders.read_event = [&](const Json& event) { survey.take(event, tests); };
  orders.only.emplace();
  for (const Baseline& test : profile.tests) {
    if (classes.contains(test.test.class_name)) {
      orders.only->insert(test.test.name);
    }
  }
  // Their own classes if that is enough, and else the whole suite.
  bool is_covered = all_ran_as_before(tests, run_unedited(project, orders), profile);
  orders.only.reset();
  is_covered = is_covered || all_ran_as_before(tests, run_unedited(project, orders), profile);
  if (!is_covered) {
    orders.probed.clear();
    for (const auto& [id, failure] :
         failures_among(tests, run_unedited(project, orders), profile)) {
      profile.tests[id].leave_out(Standing::flaky,
                                  {id, Outcome::test_failure, failure.reason, failure.message});
    }
  }
  if (!is_covered || !survey.has_hits(tests[0])) {
    std::ranges::for_each(tests, [&](int id) { survey.assume_the_worst(id); });
  }
  survey.share_hits(tests, {tests[0]});
}

}  // namespace mutascape
