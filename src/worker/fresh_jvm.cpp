#include "worker/fresh_jvm.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "jvm/jvm.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

constexpr const char* main_class = "mutascape.run.TestServer";
/// A signal may have come from outside, so it counts as the variant's only if it always comes.
constexpr int max_crashes = 4;
/// The JVM enforces the limits itself. This much later, it is taken to be stuck.
constexpr auto grace = std::chrono::seconds(30);

using ResultsById = std::map<int, TestResult>;

void follow(Jvm& jvm, const FreshRun& run, const std::vector<TestOrder>& tests,
            ResultsById& results, int& current) {
  Json request{
      {"do", "run"}, {"tests", tests}, {"keep_going", run.keep_going}, {"verbose", run.verbose}};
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

/// One JVM's life.
ResultsById attempt(Workspace& workspace, const FreshRun& run,
                    const std::vector<TestOrder>& tests) {
  const Suite& suite = workspace.project().build.suites.at(tests[0].test->suite);
  Command command = workspace.java(suite, suite.class_path, {}, main_class);
  command.echo = run.verbose;
  for (int crashes = 1;; ++crashes) {
    workspace.restore();
    for (const ClassFiles* classes : run.classes) {
      workspace.install(*classes);
    }
    Jvm jvm(command);
    ResultsById results;
    int current = tests[0].id;
    try {
      follow(jvm, run, tests, results, current);
      return results;
    } catch (const JvmLost& lost) {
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
    results.merge(attempt(workspace, run, left));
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

Discovery discover_tests(Workspace& workspace, int suite) {
  const Suite& settings = workspace.project().build.suites.at(suite);
  Json reply;
  try {
    Jvm jvm(workspace.java(settings, settings.class_path, {"-XX:TieredStopAtLevel=1"}, main_class));
    reply = jvm.ask({{"do", "discover"},
                     {"classes", settings.classes},
                     {"drivers", settings.drivers},
                     {"include_tags", settings.include_tags},
                     {"exclude_tags", settings.exclude_tags}},
                    std::chrono::minutes(10));
  } catch (const JvmLost& lost) {
    throw declined("while the tests were being listed, {}\nCheck that the build tool can run them.",
                   lost.what());
  }
  workspace.restore();
  Discovery discovery{.problems = reply.at("problems")};
  for (const Json& test : reply.at("tests")) {
    discovery.tests.push_back(
        {suite, test.at("driver"), test.at("class"), test.at("key"), test.at("name")});
  }
  return discovery;
}

}  // namespace mutascape
