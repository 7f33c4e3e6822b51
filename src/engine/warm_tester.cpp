#include "engine/warm_tester.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/chance.hpp"
#include "engine/rounds.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_running_jvms = 3;

/// Well inside the real limits. A warm JVM never says `timeout` by the clock: past this point the
/// variant goes to a fresh one.
Limit give_up_limit(const Baseline& test, Limit real) {
  return {std::min({100ms + 4 * Duration(test.cpu_ns), real.cpu / 2, real.wall / 2}),
          std::min(1s + 4 * Duration(test.wall_ns), real.wall / 2)};
}

Control read_control(const Json& reply) {
  Control control{reply.at("number")};
  for (const Json& test : reply.at("tests")) {
    control.runs.push_back({test.at("id"), test.at("probes"), test.at("changes_state")});
  }
  return control;
}

std::string name_of_target(const Target& target) {
  return target.method == nullptr ? "the project" : target.method->signature;
}

/// A folder may not be on the suite's path, or come after one with a class of the same name.
bool loads_from(const Suite& suite, const std::string& folder, const std::string& class_name) {
  const auto first = std::ranges::find_if(suite.class_path, [&](const std::string& entry) {
    std::error_code is_a_jar;
    return entry == folder || fs::exists(entry + "/" + class_name + ".class", is_a_jar);
  });
  return first != suite.class_path.end() && *first == folder;
}

Strings signature_of_failure(const TestResult* failure) {
  return failure == nullptr
             ? Strings()
             : Strings{std::to_string(failure->test), failure->reason, failure->message};
}

}  // namespace

struct WarmTester::Reply {
  Json fields;
  std::vector<TestResult> results;
  /// Why it is not to be believed. `state` and `files` can be settled by a new loader.
  std::string doubt;

  [[nodiscard]] bool passed() const { return doubt.empty() && first_failure(results) == nullptr; }
};

void WarmTester::use_bundle(ClassFiles bundle) {
  bundle_ = std::move(bundle);
  for (auto& [suite, state] : jvms_) {
    state.jvm.use_bundle(&bundle_);
    state.controls.clear();
  }
  // What was learnt of siblings held for the old bundle's methods only.
  for (auto& [tests, ways] : ways_) {
    if (ways.new_loader.value_or(true)) {
      ways.shared_loader.reset();
      ways.siblings_in_new_loader.reset();
    }
  }
}

Trial WarmTester::test(const Subject& subject, const std::vector<int>& tests, Needs least,
                       bool is_all) {
  const Experiment& experiment = workshop_.experiment;
  return test_by_fork(experiment, tests, [&](const std::vector<int>& fork) {
    Part part{&subject.target, experiment.tests[fork[0]].test.suite, fork, least, is_all};
    for (const int test : fork) {
      part.needs = std::max(part.needs, experiment.tests[test].needs);
    }
    // Siblings stand in for a class by its name alone.
    const Build& build = experiment.project.build;
    if (subject.sibling != nullptr &&
        !loads_from(build.suites[part.suite], build.modules[subject.target.file.module].classes,
                    subject.target.method->class_name)) {
      part.needs = Needs::fresh_jvm;
    }
    const Stopwatch watch;
    Trial trial = by_majority(experiment, [&] { return test_fork(subject, part); });
    workshop_.delays.note(part.tests, trial, watch.elapsed());
    return trial;
  });
}

Trial WarmTester::test_fork(const Subject& subject, const Part& part) {
  const Experiment& experiment = workshop_.experiment;
  const bool is_a_fix = experiment.tests[part.tests[0]].must_be_fixed();
  const bool ignores_lines = ignore_lines(part.tests);
  if (!is_a_fix && subject.compiled.same_bytecode && ignores_lines && !experiment.rules.all_tests) {
    return {.decided_by = "same-bytecode"};
  }
  if (part.needs == Needs::fresh_jvm) {
    return test_fresh(part, {}, subject.real_classes);
  }
  if (is_a_fix) {
    return test_fix(part, subject.sibling != nullptr && !subject.target.may_fix,
                    subject.real_classes);
  }
  return test_part(part, ignores_lines ? subject.sibling : nullptr, subject.real_classes);
}

bool WarmTester::ignore_lines(const std::vector<int>& tests) const {
  const Experiment& experiment = workshop_.experiment;
  return std::ranges::all_of(tests, [&](int test) { return experiment.tests[test].ignores_lines; });
}

std::optional<Trial> WarmTester::test_in_shared_loader(const Part& part,
                                                       const CompiledSibling& sibling,
                                                       const RealClasses& real_classes) {
  const Control* control = control_of(part);
  if (control == nullptr || !starts_alike(part, sibling)) {
    return std::nullopt;
  }
  const std::vector<int> tests = workshop_.experiment.rules.all_tests
                                     ? part.tests
                                     : select_tests(*control, sibling.changed_probes);
  if (tests.empty()) {
    return Trial{.decided_by = sibling.same_bytecode ? "same-bytecode" : "not-reached"};
  }
  Reply reply = run(
      part, {{"do", "warm"}, {"id", sibling.id}, {"control", control->number}, {"tests", tests}});
  if (reply.doubt.empty()) {
    return Trial{std::move(reply.results), "warm"};
  }
  const bool leaves_state = reply.doubt == "state" || reply.doubt == "files";
  const bool escapes = reply.doubt == "escape" && first_failure(reply.results) == nullptr;
  if (!part.is_all && (leaves_state || escapes)) {
    return Trial{.whole_suite_needs = escapes ? Needs::fresh_jvm : Needs::new_loader};
  }
  if (leaves_state) {
    return std::nullopt;
  }
  return test_fresh(part, reply, real_classes);
}

/// The shared loader's initialisers have run the unedited code. If this is true, its controls live.
bool WarmTester::starts_alike(const Part& part, const CompiledSibling& sibling) {
  const SuiteJvm& state = jvm_of(part.suite);
  if (!takes_any(sibling.changed_probes, state.init_probes)) {
    return true;
  }
  const Reply reply = run(part, {{"do", "start"}, {"id", sibling.id}, {"tests", Json::array()}});
  return reply.doubt.empty() && state.loader_lives && reply.fields.at("alike").get<bool>();
}

Trial WarmTester::test_part(const Part& part, const CompiledSibling* sibling,
                            const RealClasses& real_classes) {
  if (sibling != nullptr && part.needs == Needs::rollback) {
    if (std::optional<Trial> trial = test_in_shared_loader(part, *sibling, real_classes)) {
      return std::move(*trial);
    }
  }
  // Siblings spare a compilation, but need a control even where the variant passes.
  std::optional<bool>& siblings_pass = ways_of(part).siblings_in_new_loader;
  const auto is_costly = [&](int id) { return is_slow(workshop_.experiment.tests[id]); };
  if (sibling != nullptr && (siblings_pass || std::ranges::none_of(part.tests, is_costly)) &&
      passes_in_new_loader(part, Json::object(), siblings_pass)) {
    return believe_or_test_fresh(
        part, run(part, {{"do", "reload"}, {"id", sibling->id}, {"tests", part.tests}}),
        real_classes);
  }
  return test_real_classes(part, real_classes);
}

/// A pass needs no control, and a failure only that of the tests up to it.
Trial WarmTester::test_real_classes(const Part& part, const RealClasses& real_classes) {
  std::optional<bool>& known = ways_of(part).new_loader;
  if (!known.value_or(true)) {
    return test_fresh(part, {}, real_classes);
  }
  Reply reply = run(part, with_classes({{"do", "reload"}, {"id", 0}, {"tests", part.tests}}, part,
                                       real_classes()));
  if (!reply.passed() && !known) {
    Part start = part;
    if (const TestResult* failure = first_failure(reply.results);
        failure != nullptr && !workshop_.experiment.rules.all_tests) {
      start.tests = tests_up_to(workshop_.experiment, part.tests, failure->test);
    }
    if (!passes_in_new_loader(start, with_classes({}, part, {}), ways_of(start).new_loader)) {
      known = false;
      return test_fresh(part, {}, real_classes);
    }
  }
  return believe_or_test_fresh(part, std::move(reply), real_classes);
}

/// No control can show that these tests are able to pass in a warm JVM. Until a variant has, a
/// failure there is believed only once a fresh JVM has failed too.
Trial WarmTester::test_fix(const Part& part, bool unchanged, const RealClasses& real_classes) {
  const Experiment& experiment = workshop_.experiment;
  const Baseline& first = experiment.tests[part.tests[0]];
  if (unchanged && !experiment.rules.all_tests) {
    return {{{part.tests[0], Outcome::test_failure, first.reason, first.message}}, "not-reached"};
  }
  const auto reload = [&](const Overlay& classes) {
    return run(part,
               with_classes({{"do", "reload"}, {"id", 0}, {"tests", part.tests}}, part, classes));
  };
  Ways& ways = ways_of(part);
  if (!ways.new_loader) {
    const Reply unedited = reload({});
    const TestResult* failure = first_failure(unedited.results);
    ways.new_loader =
        unedited.doubt.empty() && failure != nullptr && failure->test == part.tests[0];
  }
  Reply reply = *ways.new_loader ? reload(real_classes()) : Reply{.doubt = "control"};
  const Strings failure = signature_of_failure(first_failure(reply.results));
  ways.fixed_in_new_loader = ways.fixed_in_new_loader || reply.passed();
  if (reply.doubt.empty() && (ways.fixed_in_new_loader || ways.true_failures.contains(failure))) {
    return {std::move(reply.results), "new-loader"};
  }
  Trial trial = fresh_.test(part.tests, real_classes());
  if (reply.doubt.empty() && signature_of_failure(first_failure(trial.results)) == failure) {
    ways.true_failures.insert(failure);
  }
  return trial;
}

Trial WarmTester::believe_or_test_fresh(const Part& part, Reply reply,
                                        const RealClasses& real_classes) {
  return reply.doubt.empty() ? Trial{std::move(reply.results), "new-loader"}
                             : test_fresh(part, reply, real_classes);
}

Trial WarmTester::test_fresh(const Part& part, const Reply& doubted,
                             const RealClasses& real_classes) {
  // Settling first spares a run into limits that would then be raised.
  for (const TestResult& result : doubted.results) {
    if (result.outcome == Outcome::timeout) {
      workshop_.limits.settle(result.test, fresh_.workspace());
    }
  }
  const Ways& ways = ways_of(part);
  if (ways.new_loader.value_or(false) || ways.siblings_in_new_loader.value_or(false)) {
    workshop_.findings.note_pass_together(part.tests, true);
  }
  return fresh_.test(part.tests, real_classes());
}

const Control* WarmTester::control_of(const Part& part) {
  Ways& ways = ways_of(part);
  if (!ways.shared_loader.value_or(true)) {
    return nullptr;
  }
  SuiteJvm& state = jvm_of(part.suite);
  if (const auto known = state.controls.find(part.tests); known != state.controls.end()) {
    return &known->second;
  }
  const Json request{{"do", "control"}, {"tests", part.tests}, {"patient", true}};
  Reply reply = run(part, request);
  if (reply.doubt == "files") {  // a test framework may unpack something, once for each JVM
    reply = run(part, request);
  }
  bool usable = reply.passed() && reply.fields.at("usable").get<bool>();
  Control control = usable ? read_control(reply.fields) : Control();
  std::vector<int> changers;
  for (const Control::Run& test : control.runs) {
    if (test.changes_state) {
      changers.push_back(test.test);
    }
  }
  if (!changers.empty() && !ways.shared_loader && state.loader_lives) {
    // State that is never the same twice would cast doubt on every variant.
    usable = run(part, {{"do", "warm"},
                        {"id", 0},
                        {"control", control.number},
                        {"tests", changers},
                        {"patient", true}})
                 .passed();
  }
  if (reply.doubt != "lost") {  // which may have been a kill from outside
    ways.shared_loader = usable;
  }
  if (reply.passed()) {
    ways.siblings_in_new_loader = true;
  } else if (reply.doubt == "escape") {
    ways.siblings_in_new_loader = false;
    ways.new_loader = false;
  }
  if (!usable || !state.loader_lives) {
    return nullptr;
  }
  return &(state.controls[part.tests] = std::move(control));
}

bool WarmTester::has_control(const std::vector<int>& tests) const {
  return std::ranges::any_of(jvms_, [&](auto& it) { return it.second.controls.contains(tests); });
}

bool WarmTester::passes_in_new_loader(const Part& part, Json request, std::optional<bool>& known) {
  if (!known) {
    request.update({{"do", "reload"}, {"id", 0}, {"tests", part.tests}, {"patient", true}});
    known = run(part, std::move(request)).passed();
  }
  return *known;
}

Json WarmTester::with_classes(Json request, const Part& part, const Overlay& overlay) const {
  const Suite& suite = workshop_.experiment.project.build.suites[part.suite];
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

WarmTester::Reply WarmTester::run(const Part& part, Json request) {
  const Experiment& experiment = workshop_.experiment;
  SuiteJvm& state = jvm_of(part.suite);
  const bool shares_loader = request.at("do") != "reload";
  request["keep_going"] = experiment.rules.all_tests;
  const Stopwatch watch;
  Reply reply{.fields = state.jvm.run(request)};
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
    state.jvm.discard_loader();
    reply.doubt = reply.doubt.empty() ? "files" : reply.doubt;
  }
  state.loader_lives = !left_files && !reply.fields.value("spent", false) &&
                       !reply.fields.value("control_lost", false);
  if (!state.loader_lives || reply.fields.value("number", -1) == 0) {  // 0 is a new loader's first
    state.controls.clear();
  }
  if (reply.fields.contains("init_probes")) {
    state.init_probes = reply.fields["init_probes"].get<std::vector<int>>();
  }
  if (reply.doubt == "again") {
    const bool needs_its_loader = request.at("do") == "warm" || request.at("do") == "start";
    if (!needs_its_loader || state.loader_lives) {
      return run(part, std::move(request));
    }
    reply.doubt = "state";
  }
  const TestResult* failure = first_failure(reply.results);
  log::debug(fmt::format(
      "{} {} tests={} ms={:.1f} doubt={} usable={} lives={} {} {}",
      request["do"].get<std::string>(), name_of_target(*part.target), reply.results.size(),
      1000 * in_seconds(watch.elapsed()), reply.doubt, reply.fields.value("usable", true),
      state.loader_lives,
      failure == nullptr ? "" : experiment.tests[failure->test].test.name + " " + failure->reason,
      shares_loader ? reply.fields.value("note", reply.fields.value("alike", Json())).dump() : ""));
  return reply;
}

WarmTester::SuiteJvm& WarmTester::jvm_of(int suite) {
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
