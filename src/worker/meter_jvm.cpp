#include "worker/meter_jvm.hpp"

#include <nlohmann/json.hpp>

#include "jvm/flags.hpp"
#include "util/log.hpp"
#include "worker/warm_jvm.hpp"

namespace mutascape {
namespace {

constexpr auto time_to_answer = std::chrono::seconds(60);

/// The quick compiler leaves allocations in place, and reflection makes no classes along the way.
const Strings steady_flags{"-XX:TieredStopAtLevel=1", "-Dsun.reflect.inflationThreshold=2147483647",
                           "-Djdk.reflect.useNativeAccessorOnly=true"};

Strings counting_flags(const Workspace& workspace) {
  Strings folders;
  for (const Module& module : workspace.project().build.modules) {
    folders.push_back(workspace.localise(module.classes));
  }
  Strings flags = agent_flags(new_file_for_agents(), {{"metered", folders}});
  append(flags, steady_flags);
  return flags;
}

Reading reading_of(const Json& reply) {
  Reading reading{.methods = reply.value("methods", std::map<std::string, double>())};
  for (const Json& it : reply.value("counts", Json())) {
    reading.tests[it.at("id")] += {it.at("steps"), it.at("asleep"), it.at("bytes")};
  }
  const auto results = reply.value("results", std::vector<TestResult>());
  for (const TestResult& result : results) {
    reading.tests[result.test] += {.wall = result.wall, .cpu = result.cpu};
  }
  for (const TestResult& result : results) {
    if (result.outcome != Outcome::pass) {
      reading.tests.erase(result.test);
    }
  }
  for (const int test : reply.value("overflowing", std::vector<int>())) {
    reading.tests.erase(test);
  }
  return reading;
}

}  // namespace

Work& Work::operator+=(const Work& more) {
  steps += more.steps;
  steps_asleep += more.steps_asleep;
  bytes += more.bytes;
  wall += more.wall;
  cpu += more.cpu;
  return *this;
}

Work Reading::total() const {
  Work sum;
  for (const auto& [id, work] : tests) {
    sum += work;
  }
  return sum;
}

MeterJvm::MeterJvm(Workspace& workspace, int suite, Kind kind, const Overlay& classes)
    : workspace_(workspace) {
  workspace.restore();
  for (const ClassFiles& folder : classes) {
    workspace.install(folder);
  }
  const Suite& settings = workspace.project().build.suites.at(suite);
  jvm_ = std::make_unique<WorkerProcess>(workspace.java(
      settings, settings.class_path, kind == Kind::counting ? counting_flags(workspace) : Strings(),
      "mutascape.test.meter.MeterServer", Heap::as_in_build));
}

Reading MeterJvm::run(const std::vector<TestOrder>& tests, int rounds) {
  return reading_of(ask(Json::object(), tests, rounds));
}

std::optional<Reading> MeterJvm::run_with(const Overlay& classes,
                                          const std::vector<TestOrder>& tests) {
  Json request;
  add_classes(request, all_classes_of(classes));
  const Json reply = ask(std::move(request), tests, 1);
  if (reply.contains("refused")) {
    return std::nullopt;
  }
  return reading_of(reply);
}

Json MeterJvm::ask(Json request, const std::vector<TestOrder>& tests, int rounds) {
  Duration patience = time_to_answer;
  for (const TestOrder& order : tests) {
    patience += rounds * order.limit.wall;
  }
  request.update({{"tests", tests}, {"rounds", rounds}});
  const Fd turn = await_turn(workspace_.project().build.footprint);
  Json reply{{"spent", true}};
  try {
    reply = jvm_ ? jvm_->ask(request, patience) : reply;
  } catch (const WorkerLost& lost) {
    log::debug(lost.what());
  } catch (const WorkerFault& fault) {
    log::debug(fault.what());
  }
  if (reply.value("spent", false)) {
    jvm_.reset();
  }
  return reply;
}

}  // namespace mutascape
