#include "project/hearing.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "project/launch.hpp"

namespace mutascape {
namespace {

RanTest test_in(const Json& event) {
  return {event.at("framework"), event.at("class"), event.at("name"), event.at("key")};
}

std::string class_in(const std::string& test_name) {
  return test_name.substr(0, test_name.find('#'));
}

void add_case(const Json& event, RanTest& test) {
  const std::string status = event.at("status");
  if (event.at("case").is_string()) {
    test.cases.emplace_back(event["case"], status);
  } else if (test.cases.empty()) {
    test.cases.emplace_back("", status);
  }
  test.fails_as_a_whole = test.fails_as_a_whole || (status == "failed" && event["case"].is_null());
  if (status == "failed" && test.failure.empty()) {
    test.reason = event.value("reason", "");
    test.message = event.value("message", "");
    test.failure = test.reason == "java.lang.OutOfMemoryError" ? "out-of-memory" : "test-failure";
  }
}

}  // namespace

void Hearing::take(const Json& event) {
  if (event.at("event") == "launch") {
    take_launch(event);
  } else if (event["event"] == "suite") {
    take_suite(event);
  } else if (const auto fork = forks_.find(event.at("jvm")); fork != forks_.end()) {
    take_progress(event, fork->second);
  }
}

std::string Hearing::progress() const {
  return latest_test_.empty()
             ? ""
             : fmt::format("{} so far, now {}", counted(cases_, "test"), latest_test_);
}

std::vector<Suite> Hearing::finish() {
  for (auto& [id, fork] : forks_) {
    blame_for_the_end(fork);
    add_set_up_times(fork);
  }
  for (Suite& suite : suites_) {
    if (excused_.contains(&suite) ||
        std::ranges::any_of(suite.tests, [](auto& test) { return !test.failure.empty(); })) {
      suite.complaint.clear();
    }
  }
  return {suites_.begin(), suites_.end()};
}

Suite& Hearing::suite_named(const std::string& name) {
  const auto found = std::ranges::find(suites_, name, &Suite::name);
  return found == suites_.end() ? suites_.emplace_back(Suite{.name = name}) : *found;
}

void Hearing::take_launch(const Json& event) {
  Suite& suite = suite_named(event.at("suite"));
  const auto earlier =
      std::ranges::count_if(forks_, [&](auto& fork) { return fork.second.suite == &suite; });
  if (earlier == 0) {
    read_launch(event, given_, ours_, suite);
  }
  forks_[event.at("jvm")] = {&suite, static_cast<int>(earlier)};
}

void Hearing::take_suite(const Json& event) {
  Suite& suite = suite_named(event.at("suite"));
  if (event.at("failure").is_string()) {
    suite.complaint = event["failure"];
  }
  for (const std::string name : event.value("reported", Json::array())) {
    suite.tests.push_back({.container = class_in(name), .name = name, .cases = {{"", "passed"}}});
    suite.needs_tool = "its test framework is not one that we know";
  }
}

void Hearing::take_progress(const Json& event, Fork& fork) {
  const std::string kind = event.at("event");
  std::vector<RanTest>& tests = fork.suite->tests;
  if (kind == "settings" && fork.number == 0) {
    add_late_properties(event.at("properties"), *fork.suite);
  } else if (kind == "special") {
    fork.suite->needs_tool = event.at("why");
  } else if (kind == "listed") {
    index_of(test_in(event), fork);
  } else if (kind == "enter") {
    fork.members.clear();
    std::ranges::transform(event.at("tests"), std::back_inserter(fork.members), test_in);
    const bool is_start_up = fork.latest_class.empty();
    fork.latest_class = fork.members.empty() ? fork.latest_class : class_in(fork.members[0].name);
    longest_gap_ns_ = std::max<std::int64_t>(longest_gap_ns_, event.at("wall_ns"));
    if (!is_start_up) {
      charge_gap(event, fork);
    }
  } else if (kind == "leave") {
    fork.members.clear();
    charge_gap(event, fork);
  } else if (kind == "begin") {
    fork.running.insert(index_of(test_in(event), fork));
    latest_test_ = event.at("name");
    fork.latest_class = class_in(latest_test_);
    charge_gap(event, fork);
  } else if (kind == "end") {
    const std::size_t index = index_of(test_in(event), fork);
    fork.running.erase(index);
    tests[index].cpu_ns += event.at("cpu_ns").get<std::int64_t>();
    tests[index].wall_ns += event.at("wall_ns").get<std::int64_t>();
  } else if (kind == "case") {
    const std::size_t index = index_of(test_in(event), fork);
    add_case(event, tests[index]);
    ++cases_;
  } else if (kind == "excused") {
    excused_.insert(fork.suite);
  } else if (kind == "timeout") {
    fork.timed_out = true;
  } else if (kind == "stop") {
    fork.running.clear();
    fork.members.clear();
  }
}

void Hearing::charge_gap(const Json& event, Fork& fork) {
  Times& times = fork.set_up[fork.latest_class];
  times.cpu_ns += event.at("cpu_ns").get<std::int64_t>();
  times.wall_ns += event.at("wall_ns").get<std::int64_t>();
  longest_gap_ns_ = std::max<std::int64_t>(longest_gap_ns_, event["wall_ns"]);
}

std::size_t Hearing::index_of(RanTest test, Fork& fork) {
  std::vector<RanTest>& tests = fork.suite->tests;
  const auto [entry, added] =
      fork.tests.emplace(Strings{test.container, test.name, test.key}, tests.size());
  if (added) {
    test.fork = fork.number;
    tests.push_back(std::move(test));
  }
  return entry->second;
}

void Hearing::add_set_up_times(Fork& fork) {
  std::map<std::string, int> sizes;
  for (const auto& [names, index] : fork.tests) {
    ++sizes[class_in(fork.suite->tests[index].name)];
  }
  for (const auto& [names, index] : fork.tests) {
    RanTest& test = fork.suite->tests[index];
    const Times& set_up = fork.set_up[class_in(test.name)];
    test.own_wall_ns = test.wall_ns + set_up.wall_ns / sizes[class_in(test.name)];
    test.cpu_ns += set_up.cpu_ns;
    test.wall_ns += set_up.wall_ns;
  }
}

/// Between two tests, it is the doing of the class that was next: the first with a test yet to run.
void Hearing::blame_for_the_end(Fork& fork) {
  std::set<std::size_t> culprits = fork.running;
  if (culprits.empty() && !fork.members.empty()) {
    const auto next = std::ranges::find_if(fork.members, [&](const RanTest& test) {
      return !fork.tests.contains({test.container, test.name, test.key});
    });
    const std::string blamed =
        next == fork.members.end() ? fork.latest_class : class_in(next->name);
    for (const RanTest& member : fork.members) {
      if (class_in(member.name) == blamed) {
        culprits.insert(index_of(member, fork));
      }
    }
  }
  for (const std::size_t index : culprits) {
    RanTest& test = fork.suite->tests[index];
    test.failure = fork.timed_out ? "timeout" : "exit";
    test.reason.clear();
    test.message = fork.timed_out ? "it does not end" : "it ends the JVM";
    if (test.cases.empty()) {
      test.cases.emplace_back("", "failed");
    }
  }
  if (fork.timed_out && culprits.empty()) {
    fork.suite->complaint = "its JVM hangs outside any test";
  }
}

}  // namespace mutascape
