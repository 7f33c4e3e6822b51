#include "profile/listing.hpp"

#include <algorithm>

#include "worker/fresh_jvm.hpp"

namespace mutascape {
namespace {

/// The runs of one test, which suites may list more than once, and what our drivers have found.
struct Namesakes {
  /// Indexes into the suite's tests.
  std::vector<int> runs;
  std::vector<Test> found;
};

struct Placed {
  int position = 0;
  Baseline test;
};

/// All the runs as one.
Baseline merged(const Suite& suite, const std::vector<int>& runs) {
  const RanTest& first = suite.tests[runs[0]];
  Baseline test{.id_in_build = suite.id_of(first.name, first.key)};
  for (const int index : runs) {
    const RanTest& run = suite.tests[index];
    append(test.cases, run.cases);
    test.cpu_ns = std::max(test.cpu_ns, run.cpu_ns);
    test.wall_ns = std::max(test.wall_ns, run.wall_ns);
    test.own_wall_ns = std::max(test.own_wall_ns, run.own_wall_ns);
    test.is_chancy = test.is_chancy || run.varies;
    if (!run.failure.empty()) {
      test.standing = run.varies ? Standing::flaky : Standing::failing;
      test.reason = run.failure == "test-failure" ? run.reason : run.failure;
      test.message = run.message;
    }
  }
  if (test.standing == Standing::pass && test.passing_cases() == 0) {
    test.standing = Standing::skipped;
  }
  if (test.cases.empty()) {
    test.cases = {{"", "skipped"}};
  }
  return test;
}

/// Suites that are made in code may each list a test, with cases of their own. The build tool can
/// leave out only all or none of them, so they stay together if one fails.
std::vector<Namesakes> by_container(const Suite& suite, const Namesakes& all) {
  std::map<std::string, Namesakes> containers;
  for (const int index : all.runs) {
    if (!suite.tests[index].failure.empty()) {
      return {all};
    }
    containers[suite.tests[index].container].runs.push_back(index);
  }
  for (const Test& test : all.found) {
    containers[test.class_name].found.push_back(test);
  }
  std::vector<Namesakes> parts;
  for (auto& [container, part] : containers) {
    if (part.runs.empty() || part.found.empty()) {
      return {all};
    }
    parts.push_back(std::move(part));
  }
  return parts;
}

/// Each listing gets an even share of the cases.
void add_listings(const Suite& suite, const Namesakes& namesakes, std::vector<Placed>& tests) {
  const Baseline all = merged(suite, namesakes.runs);
  const std::size_t count = std::min(namesakes.found.size(), all.cases.size());
  for (std::size_t i = 0; i < count; ++i) {
    Placed listing{namesakes.runs[std::min(i, namesakes.runs.size() - 1)], all};
    listing.test.test = namesakes.found[i];
    listing.test.test.fork = suite.tests[listing.position].fork;
    listing.test.cases.assign(all.cases.begin() + i * all.cases.size() / count,
                              all.cases.begin() + (i + 1) * all.cases.size() / count);
    tests.push_back(std::move(listing));
  }
}

/// A test of which only some cases fail becomes two: one with those, which is left out, and one
/// with the rest. That needs cases whose names tell them apart.
std::optional<Baseline> split_off_passing_cases(Baseline& test, const RanTest& run) {
  const auto has_failed = [](const auto& it) { return it.second == "failed"; };
  if (test.standing != Standing::failing || test.passing_cases() == 0 || run.ended_its_jvm() ||
      run.fails_as_a_whole) {
    return std::nullopt;
  }
  Baseline rest = test;
  for (const auto& it : test.cases) {
    if (has_failed(it)) {
      rest.test.spared_cases.push_back(it.first);
    }
  }
  std::erase_if(rest.cases, has_failed);
  if (std::ranges::any_of(rest.cases,
                          [&](auto& it) { return contains(rest.test.spared_cases, it.first); })) {
    return std::nullopt;
  }
  std::erase_if(test.cases, std::not_fn(has_failed));
  rest.standing = Standing::pass;
  rest.reason.clear();
  rest.message.clear();
  return rest;
}

std::map<std::string, Namesakes> match(Workspace& workspace, int number) {
  const Suite& suite = workspace.project().build.suites[number];
  std::map<std::string, Namesakes> by_name;  // or by key, on the JUnit Platform
  for (int index = 0; index < std::ssize(suite.tests); ++index) {
    const RanTest& run = suite.tests[index];
    by_name[run.key.empty() ? run.name : run.key].runs.push_back(index);
  }
  if (!suite.needs_tool.empty() || suite.drivers.empty()) {
    return by_name;
  }
  for (Test& test : discover_tests(workspace, number)) {
    const auto known = by_name.find(by_name.contains(test.key) ? test.key : test.name);
    if (known != by_name.end() &&
        (test.driver == "Platform") == (suite.tests[known->second.runs[0]].framework != "junit")) {
      known->second.found.push_back(std::move(test));
    }
  }
  return by_name;
}

/// A class's tests stay together, even if the build ran them among another's.
void put_in_order(std::vector<Placed>& tests) {
  std::ranges::stable_sort(tests, {}, &Placed::position);
  std::map<std::string, int> starts;
  for (const Placed& placed : tests) {
    starts.emplace(placed.test.test.class_name, placed.position);
  }
  std::ranges::stable_sort(tests, {}, [&](const Placed& placed) {
    const Test& test = placed.test.test;
    return std::tie(test.fork, starts.at(test.class_name), test.class_name);
  });
}

}  // namespace

std::vector<Baseline> list_tests(Workspace& workspace) {
  const std::vector<Suite>& suites = workspace.project().build.suites;
  std::vector<Baseline> all;
  for (int number = 0; number < std::ssize(suites); ++number) {
    const Suite& suite = suites[number];
    std::vector<Placed> tests;
    for (auto& [name, namesakes] : match(workspace, number)) {
      if (const RanTest& run = suite.tests[namesakes.runs[0]]; namesakes.found.empty()) {
        namesakes.found.push_back(
            {number, std::string(Test::no_driver), run.container, name, run.name});
      }
      for (const Namesakes& part : by_container(suite, namesakes)) {
        add_listings(suite, part, tests);
      }
    }
    put_in_order(tests);
    for (Placed& placed : tests) {
      if (auto rest = split_off_passing_cases(placed.test, suite.tests[placed.position])) {
        all.push_back(std::move(*rest));
      }
      all.push_back(std::move(placed.test));
    }
  }
  for (Baseline& test : all) {
    test.least_wall_ns = test.own_wall_ns;
    if (test.test.needs_tool() && test.is_usable()) {
      const std::string& why = suites[test.test.suite].needs_tool;
      test.give_unit(TestUnit::build, why.empty() ? "none of our drivers finds it" : why);
    }
  }
  return all;
}

}  // namespace mutascape
