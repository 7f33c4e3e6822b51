#include "profile/baseline.hpp"

#include <atomic>
#include <mutex>

#include <nlohmann/json.hpp>

#include "util/error.hpp"
#include "util/log.hpp"
#include "util/parallel.hpp"
#include "worker/warm_jvm.hpp"

namespace mutascape {
namespace {

/// An unedited test that takes longer is left out.
constexpr Limit baseline_limit{std::chrono::minutes(2), std::chrono::minutes(2)};
/// A fresh JVM's start is nothing beside a test this long, which runs slower in a warm one.
constexpr Duration heavy_cpu = std::chrono::seconds(3);
/// A further warm JVM pays for itself only over this many tests.
constexpr int tests_per_lane = 150;

class Profiler {
 public:
  Profiler(const Project& project, int jobs)
      : project_(project), jobs_(jobs), workspace_(project), instrumented_(project) {}

  Profile run(const NameFilter& filter) {
    const int suites = static_cast<int>(project_.build.suites.size());
    for (int suite = 0; suite < suites; ++suite) {
      discover(suite, filter);
    }
    hits_.resize(profile_.tests.size());
    log::info("Running the unedited tests");
    for (int suite = 0; suite < suites; ++suite) {
      run_plainly(suite);
      run_covered(workspace_, baseline_orders(profile_, suite), Standing::flaky);
      run_each_alone(suite);
    }
    for (std::size_t id = 0; id < hits_.size(); ++id) {
      profile_.tests[id].probes = instrumented_.reach(hits_[id]);
    }
    profile_.classes = instrumented_.main_classes();
    return std::move(profile_);
  }

 private:
  void discover(int suite, const NameFilter& filter) {
    const Discovery discovery = discover_tests(workspace_, suite);
    for (const Test& test : discovery.tests) {
      if (filter.accepts(test.name) && project_.build.suites[suite].names.accepts(test.name)) {
        profile_.tests.push_back({.test = test});
      }
    }
    for (const auto& [class_name, problem] : discovery.problems) {
      const std::string name = class_name + "#initializationError";
      if (filter.accepts(name)) {
        profile_.tests.push_back({.test = {.suite = suite, .class_name = class_name, .name = name},
                                  .standing = Standing::failing,
                                  .reason = problem.substr(0, problem.find(':')),
                                  .message = problem,
                                  .cases = {{"", "failed"}}});
      }
    }
  }

  /// Tests that fail here run once more, to tell the flaky ones from the failing ones.
  void run_plainly(int suite) {
    const auto read_times = [this](const Json& reply) {
      for (const Json& result : reply.value("results", Json())) {
        read_measurements(result, profile_.tests.at(result.at("id")));
      }
    };
    const FreshRun first{.tests = baseline_orders(profile_, suite),
                         .keep_going = true,
                         .extend_request = [](Json& request) { request["cases"] = true; },
                         .read_reply = read_times};
    FreshRun again{.keep_going = true};
    for (const TestResult& result : run_fresh(workspace_, first)) {
      Baseline& test = profile_.tests[result.test];
      test.standing = result.outcome == Outcome::skipped ? Standing::skipped : Standing::pass;
      if (result.outcome == Outcome::test_failure) {
        again.tests.push_back({result.test, &test.test, baseline_limit});
      }
      if (result.failed()) {
        leave_out(result, Standing::failing);
      }
    }
    for (const TestResult& result : run_fresh(workspace_, again)) {
      profile_.tests[result.test].standing = result.failed() ? Standing::failing : Standing::flaky;
    }
  }

  void run_covered(Workspace& workspace, std::vector<TestOrder> tests, Standing if_failing) {
    const FreshRun run{.tests = std::move(tests),
                       .classes = instrumented_.class_files(),
                       .keep_going = true,
                       .extend_request = [](Json& request) { request["coverage"] = true; },
                       .read_reply = [this](const Json& reply) { read_coverage(reply); }};
    for (const TestResult& result : run_fresh(workspace, run)) {
      if (result.failed()) {
        leave_out(result, if_failing);
      }
    }
  }

  /// On untouched state, each test fills the lazy caches that it needs, and is credited for it. One
  /// that fails then cannot judge a variant, whose tests are only a part of the suite.
  void run_each_alone(int suite) {
    const std::vector<TestOrder> tests = baseline_orders(profile_, suite);
    std::atomic<std::size_t> next = 0;
    const auto lane = [&](int /*number*/) {
      Workspace workspace(project_, workspace_.root());
      WarmJvm jvm(workspace, tests, tests);
      jvm.shift_lines();
      for (std::size_t i = next++; i < tests.size(); i = next++) {
        Baseline& test = profile_.tests[tests[i].id];
        if (Duration(test.cpu_ns) > heavy_cpu) {
          test.needs = Needs::fresh_jvm;
          run_covered(workspace, {tests[i]}, Standing::order_dependent);
          continue;
        }
        Json reply;
        do {
          reply = jvm.run({{"do", "cover"}, {"tests", {tests[i].id}}});
          read_coverage(reply);
          if (workspace.restore()) {
            jvm.discard_loader();
          }
        } while (reply.at("doubt") == "again");
        test.ignores_lines =
            !reply.at("results").empty() && first_failure(reply["results"]) == nullptr;
        const Json& doubt = reply.at("doubt");
        test.needs = doubt == "escape" || doubt == "exit" ? Needs::fresh_jvm
                     : reply.value("usable", true)        ? Needs::rollback
                                                          : Needs::new_loader;
        if (!test.ignores_lines || doubt == "state") {
          run_covered(workspace, {tests[i]}, Standing::order_dependent);
        }
      }
    };
    for (const ClassFiles* classes : instrumented_.class_files()) {
      workspace_.install(*classes);
    }
    // Tests that are not confined could meet in a port or a file.
    const int wanted = static_cast<int>((tests.size() + tests_per_lane - 1) / tests_per_lane);
    run_threads(std::min(wanted, workspace_.is_confined() ? jobs_ : 1), lane, [] {});
  }

  void read_coverage(const Json& reply) {
    const std::lock_guard lock(mutex_);
    instrumented_.note_initialisers(reply);
    for (const Json& result : reply.value("results", Json())) {
      const auto probes = result.value("probes", std::vector<int>());
      hits_.at(result.at("id")).insert(probes.begin(), probes.end());
    }
  }

  void leave_out(const TestResult& result, Standing standing) {
    Baseline& test = profile_.tests[result.test];
    test.standing = standing;
    test.reason = result.outcome == Outcome::test_failure ? result.reason : name_of(result.outcome);
    test.message = result.message;
    if (test.cases.empty()) {
      test.cases = {{"", "failed"}};
    }
  }

  const Project& project_;
  int jobs_;
  Workspace workspace_;
  Instrumented instrumented_;
  Profile profile_;
  std::mutex mutex_;
  std::vector<std::set<int>> hits_;
};

}  // namespace

Profile measure_baseline(const Project& project, const NameFilter& test_filter, int jobs) {
  return Profiler(project, jobs).run(test_filter);
}

std::vector<TestOrder> baseline_orders(const Profile& profile, int suite) {
  std::vector<TestOrder> orders;
  for (int id = 0; id < std::ssize(profile.tests); ++id) {
    const Baseline& baseline = profile.tests[id];
    if (baseline.test.suite == suite && baseline.is_usable() && !baseline.must_be_fixed()) {
      orders.push_back({id, &baseline.test, baseline_limit});
    }
  }
  return orders;
}

}  // namespace mutascape
