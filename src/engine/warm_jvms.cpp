#include "engine/warm_jvms.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "engine/rounds.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_running_jvms = 3;

/// Inside the real limits. A warm JVM never says `timeout` by the clock: past this point the
/// variant goes to a fresh one. That can be much the slower at a quick test, and is the faster at a
/// slow one.
Limit give_up_limit(const Baseline& test, Limit real) {
  if (is_slow(test)) {
    return {std::min({100ms + 8 * Duration(test.cpu_ns), real.cpu, real.wall / 2}), real.wall / 2};
  }
  return {std::min({100ms + 4 * Duration(test.cpu_ns), real.cpu / 2, real.wall / 2}),
          std::min(1s + 4 * Duration(test.wall_ns), real.wall / 2)};
}

std::string name_of_target(const Target& target) {
  return target.method == nullptr ? "the project" : target.method->signature;
}

}  // namespace

bool loads_from(const Suite& suite, const std::string& folder, const std::string& class_name) {
  const auto first = std::ranges::find_if(suite.class_path, [&](const std::string& entry) {
    std::error_code is_a_jar;
    return entry == folder || fs::exists(entry + "/" + class_name + ".class", is_a_jar);
  });
  return first != suite.class_path.end() && *first == folder;
}

Json reloading(const TestList& list, int sibling, const Json& steps) {
  return {{"do", "reload"}, {"id", sibling}, {"tests", list.tests}, {"steps", steps}};
}

Json WarmJvms::with_classes(Json request, const TestList& list, const Overlay& overlay) const {
  const Suite& suite = workshop_.experiment.project.build.suites[list.suite];
  ClassFiles all;
  for (const ClassFiles& classes : overlay) {
    for (const auto& [name, bytes] : classes.files) {
      if (loads_from(suite, classes.folder, name)) {
        all.files.emplace(name, bytes);
      }
    }
    for (const std::string& name : classes.removed) {
      if (loads_from(suite, classes.folder, name)) {
        all.removed.push_back(name);
      }
    }
  }
  std::erase_if(all.removed, [&](const std::string& name) { return all.files.contains(name); });
  add_classes(request, all);
  return request;
}

void WarmJvms::use_bundle(ClassFiles bundle) {
  bundle_ = std::move(bundle);
  for (auto& [suite, state] : jvms_) {
    state.jvm.use_bundle(&bundle_);
    state.loader.controls.clear();
  }
  // What was learnt of siblings held for the old bundle's methods only.
  for (auto& [tests, ways] : ways_) {
    ways.presumptions = 0;
    if (ways.new_loader.value_or(true)) {
      ways.shared_loader.reset();
      ways.presuming.reset();
      ways.siblings_in_new_loader.reset();
    }
  }
}

bool WarmJvms::has_control(const std::vector<int>& tests) const {
  return std::ranges::any_of(jvms_,
                             [&](auto& it) { return it.second.loader.controls.contains(tests); });
}

WarmReply WarmJvms::run(const TestList& list, Json request) {
  const Experiment& experiment = workshop_.experiment;
  auto& [jvm, loader] = jvm_of(list.suite);
  const bool shares_loader = request.at("do") != "reload";
  request["keep_going"] = experiment.goes_on(list.tests);
  const Stopwatch watch;
  WarmReply reply{.fields = jvm.run(request)};
  reply.results = reply.fields.at("results");
  reply.doubt = reply.fields.at("doubt").is_null() ? "" : reply.fields["doubt"];

  if (const Json endless = reply.fields.value("endless", Json()); endless.is_number()) {
    const auto at = std::ranges::find(reply.results, endless.get<int>(), &TestResult::test);
    reply.results.erase(at, reply.results.end());
    reply.results.push_back({endless, Outcome::timeout, "",
                             "a loop came back to an earlier state, or only filled the heap"});
    reply.doubt = reply.doubt.empty() && experiment.rules.all_tests ? "tests left" : reply.doubt;
  }
  // Static state may point to files that have just been removed.
  const bool left_files = fresh_.workspace().restore() && shares_loader;
  if (left_files) {
    jvm.discard_loader();
    // A test that fails seldom gets to clean up, and then no other has seen its files.
    const bool is_settled = reply.results.size() == 1 && reply.results[0].failed() &&
                            !experiment.goes_on(list.tests) && request.at("do") == "warm";
    reply.doubt = reply.doubt.empty() && !is_settled ? "files" : reply.doubt;
  }
  loader.lives = !left_files && !reply.fields.value("spent", false) &&
                 !reply.fields.value("control_lost", false);
  if (!loader.lives || reply.fields.value("number", -1) == 0) {  // 0 is a new loader's first
    loader.controls.clear();
  }
  if (reply.fields.contains("init_probes")) {
    loader.init_probes = reply.fields["init_probes"].get<std::vector<int>>();
  }
  if (reply.doubt == "again") {
    const bool needs_its_loader = request.at("do") == "warm" || request.at("do") == "start";
    if (!needs_its_loader || loader.lives) {
      return run(list, std::move(request));
    }
    reply.doubt = "state";
  }
  const TestResult* failure = first_failure(reply.results);
  log::debug(fmt::format(
      "{} {} tests={} ms={:.1f} doubt={} usable={} lives={} {} {}",
      request["do"].get<std::string>(), name_of_target(*list.target), reply.results.size(),
      1000 * in_seconds(watch.elapsed()), reply.doubt, reply.fields.value("usable", true),
      loader.lives,
      failure == nullptr ? "" : experiment.tests[failure->test].test.name + " " + failure->reason,
      shares_loader ? reply.fields.value("note", reply.fields.value("alike", Json())).dump() : ""));
  return reply;
}

WarmJvms::SuiteJvm& WarmJvms::jvm_of(int suite) {
  std::erase(recent_suites_, suite);
  recent_suites_.push_back(suite);
  if (recent_suites_.size() > max_running_jvms) {
    jvms_.erase(recent_suites_.front());
    recent_suites_.erase(recent_suites_.begin());
  }
  if (!jvms_.contains(suite)) {
    std::vector<TestOrder> hasty;
    std::vector<TestOrder> patient;
    const std::vector<Baseline>& tests = workshop_.experiment.tests;
    for (int id = 0; id < std::ssize(tests); ++id) {
      if (tests[id].test.suite == suite && !tests[id].test.needs_tool()) {
        const Limit real = workshop_.limits.order(id).limit;
        hasty.push_back({id, &tests[id].test, give_up_limit(tests[id], real)});
        patient.push_back({id, &tests[id].test, {real.wall, real.wall}});
      }
    }
    jvms_.emplace(suite,
                  SuiteJvm{WarmJvm(fresh_.workspace(), std::move(hasty), std::move(patient))});
    jvms_.at(suite).jvm.use_bundle(&bundle_);
  }
  return jvms_.at(suite);
}

}  // namespace mutascape
