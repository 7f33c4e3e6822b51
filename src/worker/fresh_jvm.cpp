#include "worker/fresh_jvm.hpp"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "jvm/worker_process.hpp"
#include "util/log.hpp"
#include "util/suspension.hpp"

namespace mutascape {
namespace {

constexpr const char* main_class = "mutascape.test.run.TestServer";
/// A signal may have come from outside, so it counts as the variant's only if it always comes.
constexpr int max_crashes = 4;
/// The JVM enforces the limits itself. This much later, it is taken to be stuck.
constexpr auto grace = std::chrono::seconds(30);

using ResultsById = std::map<int, TestResult>;

void follow(WorkerProcess& jvm, const FreshRun& run, const std::vector<TestOrder>& tests,
            ResultsById& results, int& current) {
  Json request{
      {"do", "run"}, {"tests", tests}, {"keep_going", run.keep_going}, {"verbose", run.verbose}};
  request["spare_heap"] = run.heap == Heap::tentative;
  if (run.extend_request) {
    run.extend_request(request);
  }
  Duration patience{};
  for (const TestOrder& order : tests) {
    patience = std::max(patience, 2 * order.limit.wall + grace);
  }
  jvm.send(request);
  for (Json reply = Json::object(); !reply.contains("done");) {
    reply = jvm.receive(patience);
    current = reply.value("started", current);
    for (const Json& result : reply.value("results", Json())) {
      results[result.at("id")] = result;
    }
    if (run.read_reply) {
      run.read_reply(reply);
    }
  }
}

bool has_a_failure(const ResultsById& results) {
  return std::ranges::any_of(results, [](const auto& it) { return it.second.failed(); });
}

/// One JVM's life.
ResultsById attempt(Workspace& workspace, const FreshRun& run,
                    const std::vector<TestOrder>& tests) {
  const Suite& suite = workspace.project().build.suites.at(tests[0].test->suite);
  const bool is_greedy = std::ranges::any_of(tests, [](auto& it) { return it.test->is_greedy; });
  Command command = workspace.java(suite, suite.class_path, run.jvm_flags, main_class,
                                   is_greedy ? Heap::as_in_build : run.heap);
  command.echo = run.verbose;
  const Fd turn = await_turn(workspace.project().build.footprint);
  for (int crashes = 1;; ++crashes) {
    workspace.restore();
    for (const ClassFiles* classes : run.classes) {
      workspace.install(*classes);
    }
    WorkerProcess jvm(command);
    ResultsById results;
    int current = tests[0].id;
    try {
      follow(jvm, run, tests, results, current);
      return results;
    } catch (const WorkerLost& lost) {
      if (const std::optional<std::string> excess = excess_of(lost.exit)) {
        results[current] = {current, Outcome::crash, "", *excess};
        return results;
      }
      const bool crashed = !lost.silent && lost.exit.signalled();
      if (!crashed || crashes == max_crashes) {
        const Outcome outcome =
            lost.silent ? Outcome::timeout : (crashed ? Outcome::crash : Outcome::exit);
        results[current] = {
            .test = current,
            .outcome = outcome,
            .message = fmt::format("the JVM ended with status {}", lost.exit.status)};
        return results;
      }
    }
  }
}

}  // namespace

std::vector<TestResult> run_fresh(Workspace& workspace, const FreshRun& run) {
  ResultsById results;
  for (std::vector<TestOrder> left = run.tests; !left.empty();) {
    results.merge(undisturbed([&] { return attempt(workspace, run, left); }, has_a_failure));
    const auto finished =
        std::erase_if(left, [&](auto& order) { return results.contains(order.id); });
    if (finished == 0) {
      throw std::logic_error("a worker ended without a result");
    }
    if (!run.keep_going) {
      break;
    }
  }
  workspace.restore();
  std::vector<TestResult> ordered;
  for (const TestOrder& order : run.tests) {
    if (const auto found = results.find(order.id); found != results.end()) {
      ordered.push_back(std::move(found->second));
    }
  }
  return ordered;
}

std::vector<Test> discover_tests(Workspace& workspace, int suite) {
  const Suite& settings = workspace.project().build.suites.at(suite);
  Strings classes;
  std::set<std::string> seen;
  for (const RanTest& test : settings.tests) {
    if (seen.insert(test.container).second) {
      classes.push_back(test.container);
    }
  }
  Json found = Json::array();
  try {
    WorkerProcess jvm(
        workspace.java(settings, settings.class_path, {"-XX:TieredStopAtLevel=1"}, main_class));
    found = jvm.ask({{"do", "discover"}, {"classes", classes}, {"drivers", settings.drivers}},
                    std::chrono::minutes(10))
                .at("tests");
  } catch (const WorkerLost& lost) {  // which leaves all to the build tool
    log::debug(lost.what());
  } catch (const WorkerFault& fault) {
    log::debug(fault.what());
  }
  workspace.restore();
  std::vector<Test> tests;
  for (const Json& test : found) {
    tests.push_back({suite, test.at("driver"), test.at("class"), test.at("key"), test.at("name")});
  }
  return tests;
}

}  // namespace mutascape
