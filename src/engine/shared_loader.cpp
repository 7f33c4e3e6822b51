#include "engine/shared_loader.hpp"

#include <algorithm>

#include "engine/rounds.hpp"

namespace mutascape {
namespace {

/// After so many runs of slow tests, their control is worth its time: it shows more exactly than
/// the baseline which of them get to an edit.
constexpr int most_presumptions = 6;

Control read_control(const Json& reply) {
  Control control{reply.at("number")};
  for (const Json& test : reply.at("tests")) {
    control.runs.push_back({test.at("id"), test.at("probes"), test.at("changes_state")});
  }
  return control;
}

/// For tests that the control may not have run.
Json presuming_request(int sibling, const Control& control, const std::vector<int>& tests,
                       Needs needs) {
  return {{"do", "warm"},
          {"id", sibling},
          {"control", control.number},
          {"tests", tests},
          {"blind", needs == Needs::blind_rollback},
          {"patient", sibling == 0}};
}

}  // namespace

std::optional<WarmReply> SharedLoader::run(const TestList& list, const CompiledSibling& sibling) {
  std::optional<WarmReply> reply = run_presuming(list, sibling);
  if (!reply && list.needs == Needs::rollback) {
    return run_after_control(list, sibling);
  }
  return reply;
}

std::optional<WarmReply> SharedLoader::prime(const TestList& list, std::int64_t steps) {
  std::optional<bool>& is_usable = jvms_.ways_of(list).shared_loader;
  const Control* empty = is_usable.value_or(true) ? control_of(list.with({})) : nullptr;
  if (empty == nullptr) {
    return std::nullopt;
  }
  const Control control = *empty;
  Json request = presuming_request(0, control, list.tests, Needs::blind_rollback);
  request.update({{"steps", steps}, {"patient", false}});
  WarmReply reply = jvms_.run(list, std::move(request));
  WarmJvms::Loader& loader = jvms_.loader_of(list.suite);
  if (!loader.lives) {
    // The first loader may only have shown which classes have to be initialised early.
    is_usable = !is_usable.has_value();
    return *is_usable ? prime(list, steps) : std::nullopt;
  }
  loader.controls[list.tests] = control;
  return reply;
}

std::optional<WarmReply> SharedLoader::run_blindly(const TestList& list,
                                                   const CompiledSibling& sibling,
                                                   const Json& steps) {
  if (!starts_alike(list, sibling)) {
    return std::nullopt;
  }
  Json request = presuming_request(sibling.id, jvms_.loader_of(list.suite).controls.at(list.tests),
                                   list.tests, Needs::blind_rollback);
  request["steps"] = steps;
  return jvms_.run(list, std::move(request));
}

std::optional<WarmReply> SharedLoader::run_after_control(const TestList& list,
                                                         const CompiledSibling& sibling) {
  const Control* control = control_of(list);
  if (control == nullptr || !starts_alike(list, sibling)) {
    return std::nullopt;
  }
  const std::vector<int> tests =
      experiment_.rules.all_tests
          ? list.tests
          : select_tests(experiment_.tests, list.tests, *control, sibling.changed_probes);
  if (tests.empty()) {
    return WarmReply();
  }
  return jvms_.run(
      list, {{"do", "warm"}, {"id", sibling.id}, {"control", control->number}, {"tests", tests}});
}

std::optional<WarmReply> SharedLoader::run_presuming(const TestList& list,
                                                     const CompiledSibling& sibling) {
  TestList others = list;
  std::erase_if(others.tests, [&](int test) { return may_go_without_control(test); });
  WarmJvms::Ways& ways = jvms_.ways_of(list);
  const bool is_blind = list.needs == Needs::blind_rollback;
  if (others.tests == list.tests || experiment_.rules.all_tests || !ways.presuming.value_or(true) ||
      (!is_blind && ++ways.presumptions > most_presumptions)) {
    return std::nullopt;
  }
  const Control* control = control_of(others);
  if (control == nullptr || !starts_alike(others, sibling)) {
    return std::nullopt;
  }
  // On state that the control has not met, a test may go another way.
  const std::vector<int> tests =
      is_blind ? list.tests
               : select_tests(experiment_.tests, list.tests, *control, sibling.changed_probes);
  WarmReply reply = jvms_.run(list, presuming_request(sibling.id, *control, tests, list.needs));
  if (reply.leaves_state()) {
    return std::nullopt;
  }
  const TestResult* failure = first_failure(reply.results);
  // Only a control shows that a test which looks at frames does not mind a sibling's.
  const bool needs_control = failure != nullptr || reply.fields.value("frames", false);
  const int last = failure == nullptr ? tests.back() : failure->test;
  if (needs_control && !control_passes_up_to(last, list, others)) {
    ways.presuming = false;
    return std::nullopt;
  }
  return reply;
}

bool SharedLoader::control_passes_up_to(int test, const TestList& list, const TestList& others) {
  const TestList start = list.with(tests_up_to(experiment_, list.tests, test));
  std::optional<bool>& known = jvms_.ways_of(start).presuming;
  if (!known) {
    const Control* control = control_of(others);
    known = control != nullptr &&
            jvms_.run(list, presuming_request(0, *control, start.tests, list.needs)).passed();
  }
  return *known;
}

/// All that a control tells of such a test's state is known, or cannot be.
bool SharedLoader::may_go_without_control(int test) const {
  const Baseline& baseline = experiment_.tests[test];
  return baseline.needs == Needs::blind_rollback || (is_slow(baseline) && !baseline.changes_state);
}

/// The shared loader's initialisers have run the unedited code. If this is true, its controls live.
bool SharedLoader::starts_alike(const TestList& list, const CompiledSibling& sibling) {
  const WarmJvms::Loader& loader = jvms_.loader_of(list.suite);
  if (!takes_any(sibling.changed_probes, loader.init_probes)) {
    return true;
  }
  const WarmReply reply =
      jvms_.run(list, {{"do", "start"}, {"id", sibling.id}, {"tests", Json::array()}});
  return reply.doubt.empty() && loader.lives && reply.fields.at("alike").get<bool>();
}

const Control* SharedLoader::control_of(const TestList& list) {
  WarmJvms::Ways& ways = jvms_.ways_of(list);
  if (!ways.shared_loader.value_or(true)) {
    return nullptr;
  }
  WarmJvms::Loader& loader = jvms_.loader_of(list.suite);
  if (const auto known = loader.controls.find(list.tests); known != loader.controls.end()) {
    return &known->second;
  }
  const Json request{{"do", "control"}, {"tests", list.tests}, {"patient", true}};
  WarmReply reply = jvms_.run(list, request);
  if (reply.doubt == "files") {  // a test framework may unpack something, once for each JVM
    reply = jvms_.run(list, request);
  }
  bool usable = reply.passed() && reply.fields.at("usable").get<bool>();
  Control control = usable ? read_control(reply.fields) : Control();
  std::vector<int> changers;
  for (const Control::Run& test : control.runs) {
    if (test.changes_state) {
      changers.push_back(test.test);
    }
  }
  if (!changers.empty() && !ways.shared_loader && loader.lives) {
    // State that is never the same twice would cast doubt on every variant.
    usable = jvms_
                 .run(list, {{"do", "warm"},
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
  if (!usable || !loader.lives) {
    return nullptr;
  }
  return &(loader.controls[list.tests] = std::move(control));
}

}  // namespace mutascape
