#include "profile/survey.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "jvm/flags.hpp"
#include "project/tool_tests.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

bool is_as_under_the_build(const Baseline& test, const TestResult& result, int passing_cases) {
  if (test.standing == Standing::skipped) {
    return result.outcome == Outcome::skipped;
  }
  return result.outcome == Outcome::pass &&
         (passing_cases == test.passing_cases() || test.must_be_fixed());
}

void add(Hits& hits, const Hits& more) {
  hits.insert(boost::container::ordered_unique_range, more.begin(), more.end());
  hits.shrink_to_fit();
}

}  // namespace

Survey::Survey(Instrumented& instrumented, Profile& profile)
    : instrumented_(instrumented),
      profile_(profile),
      probed_file_(new_file_for_agents()),
      hits_(profile.tests.size()),
      assumed_(profile.tests.size()) {
  write_file(probed_file_, instrumented.for_agent());
  for (const Probing probing : {Probing::on, Probing::shifted}) {
    agent_flags_[probing] =
        agent_flags(new_file_for_agents(),
                    {{"probed", probed_file_}, {"shift_lines", probing == Probing::shifted}});
  }
}

Survey::Misfits Survey::run(Workspace& workspace, const std::vector<int>& tests, Probing probing,
                            const std::function<void(int)>& on_start) {
  const Strings flags = probing == Probing::off ? Strings() : agent_flags_.at(probing);
  return run(workspace, tests, FreshRun{.jvm_flags = flags}, on_start);
}

Survey::Misfits Survey::run_on(const Overlay& classes, Workspace& workspace,
                               const std::vector<int>& tests) {
  FreshRun plain;
  for (const ClassFiles& folder : classes) {
    plain.classes.push_back(&folder);
  }
  return run(workspace, tests, plain, {});
}

Survey::Misfits Survey::run(Workspace& workspace, const std::vector<int>& tests, FreshRun run,
                            const std::function<void(int)>& on_start) {
  const bool probed = !run.jvm_flags.empty();
  run.keep_going = true;
  for (const int id : tests) {
    run.tests.push_back({id, &profile_.tests[id].test, baseline_limit});
  }
  run.extend_request = [&](Json& request) {
    request.update({{"cases", true}, {"coverage", probed}});
  };
  std::map<int, int> passing_cases;
  run.read_reply = [&](const Json& reply) {
    if (on_start && reply.contains("started")) {
      on_start(reply["started"]);
    }
    take(reply, probed && tests.size() == 1);
    for (const Json& result : reply.value("results", Json())) {
      passing_cases[result.at("id")] =
          Baseline{.cases = result.value("cases", Cases())}.passing_cases();
    }
  };
  Misfits misfits;
  for (TestResult& result : run_fresh(workspace, run)) {
    if (!is_as_under_the_build(profile_.tests[result.test], result, passing_cases[result.test])) {
      misfits[result.test] = std::move(result);
    }
  }
  return misfits;
}

void Survey::take(const Json& reply, bool alone) {
  const std::lock_guard lock(mutex_);
  std::vector<int> tests;
  for (const Json& result : reply.value("results", Json())) {
    const int id = result.at("id");
    const Hits probes = hits_in(result.value("probes", Json::array()));
    add(hits_.at(id), probes);
    if (alone) {
      add(hits_alone_[id], probes);
      Hits& steady = steady_hits_.try_emplace(id, probes).first->second;
      Hits common;
      std::ranges::set_intersection(steady, probes, std::inserter(common, common.end()));
      steady = std::move(common);
    }
    if (result.value("concurrent", false)) {
      concurrent_.insert(id);
    }
    if (result.at("outcome") == name_of(Outcome::pass)) {
      std::int64_t& least = profile_.tests[id].least_wall_ns;
      least = std::min(least, result.at("wall_ns").get<std::int64_t>());
    }
    tests.push_back(id);
  }
  take_notes(reply, tests);
}

void Survey::take(const Json& event, const std::vector<int>& tests) {
  const std::lock_guard lock(mutex_);
  add(hits_.at(tests.at(0)), hits_in(event.value("probes", Json::array())));
  take_notes(event, {tests[0]});
}

void Survey::take_notes(const Json& reply, const std::vector<int>& tests) {
  instrumented_.note_initialisers(reply);
  profile_.inspected_classes.merge(reply.value("inspected", std::set<std::string>()));
  profile_.examined_classes.merge(reply.value("examined", std::set<std::string>()));
  const auto read = reply.value("read", std::set<std::string>());
  profile_.read_classes.insert(read.begin(), read.end());
  for (const int test : tests) {
    if (!read.empty()) {
      add_entries(test, [&](const ProbedClass& probed) { return read.contains(probed.name); });
      readers_.insert(test);
    }
    if (reply.value("launched", false)) {
      assume_the_worst(test);
      readers_.insert(test);
    }
  }
}

void Survey::share_hits(const std::vector<int>& tests, const std::vector<int>& others) {
  const std::lock_guard lock(mutex_);
  for (auto* sets : {&hits_, &assumed_}) {
    Hits all;
    for (const int other : others) {
      add(all, (*sets)[other]);
    }
    for (const int test : tests) {
      add((*sets)[test], all);
    }
  }
}

void Survey::assume_the_worst(int test) {
  const Build& build = instrumented_.project().build;
  const Suite& suite = build.suites.at(profile_.tests[test].test.suite);
  add_entries(test, [&](const ProbedClass& probed) {
    return !suite.needs_tool.empty() ||
           contains(suite.class_path, build.modules[probed.module].classes);
  });
}

void Survey::add_entries(int test, const std::function<bool(const ProbedClass&)>& wanted) {
  const std::lock_guard lock(mutex_);
  for (const ProbedClass& probed : instrumented_.main_classes()) {
    if (wanted(probed)) {
      for (const ProbedMethod& method : probed.methods) {
        assumed_[test].insert(method.probes.at(0).id);
      }
    }
  }
}

bool Survey::reads_classes(int test) const {
  const std::lock_guard lock(mutex_);
  return readers_.contains(test);
}

bool Survey::has_hits(int test) const {
  const std::lock_guard lock(mutex_);
  return !hits_[test].empty() || !assumed_[test].empty();
}

bool Survey::uses_chance(int test) const {
  const std::lock_guard lock(mutex_);
  const std::vector<int> probes = instrumented_.reach(hits_[test]);
  return !probes.empty() && probes[0] == Probe::chance;
}

void Survey::compare_runs(const Hits& first, const Hits& second) {
  if (first == second) {
    return;
  }
  const std::lock_guard lock(mutex_);
  std::ranges::set_difference(
      instrumented_.reach(first), instrumented_.reach(second),
      std::inserter(profile_.remembered_probes, profile_.remembered_probes.end()));
}

/// A warm JVM's threads keep another pace than the build's, and may always miss what those hit.
bool Survey::has_a_race(int test) const {
  if (!concurrent_.contains(test) || !steady_hits_.contains(test)) {
    return false;
  }
  Hits steady = steady_hits_.at(test);
  steady.insert(Probe::chance);  // which only a fresh JVM's agent sees
  return instrumented_.reach(steady) != instrumented_.reach(hits_[test]);
}

void Survey::conclude(const std::vector<int>& tests) {
  const std::lock_guard lock(mutex_);
  for (const int id : tests) {
    Baseline& test = profile_.tests[id];
    const std::vector<int> seen = instrumented_.reach(hits_[id]);
    test.probes.clear();
    std::ranges::set_union(seen, assumed_[id], std::back_inserter(test.probes));
    test.is_chancy = std::erase(test.probes, Probe::chance) > 0 || test.is_chancy;
    test.is_unseen = !assumed_[id].empty();
    if (test.is_chancy && test.needs != Needs::fresh_jvm && has_a_race(id)) {
      test.needs = Needs::fresh_jvm;
      test.hindrance = "its threads race";
    }
    test.probes_after_others.clear();
    if (hits_alone_.contains(id) && test.unit == TestUnit::test && !test.is_chancy) {
      std::ranges::set_difference(seen, instrumented_.reach(hits_alone_[id]),
                                  std::back_inserter(test.probes_after_others));
    }
  }
}

}  // namespace mutascape
