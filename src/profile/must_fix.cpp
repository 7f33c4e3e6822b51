#include "profile/must_fix.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "util/error.hpp"
#include "worker/fresh_jvm.hpp"

namespace mutascape {
namespace {

/// A test that fails early says little of how long it takes to pass.
constexpr std::int64_t least_ns = 200'000'000;
constexpr Limit coverage_limit{std::chrono::minutes(2), std::chrono::minutes(2)};

/// Otherwise it hung, exited or ran out of memory.
bool threw(const Baseline& test) { return !contains(outcome_names, test.reason); }

void mark(const std::string& glob, std::vector<Baseline>& tests) {
  Strings failing;
  const Baseline* other = nullptr;
  bool any = false;
  for (Baseline& test : tests) {
    const bool fails =
        !test.test.driver.empty() && (test.standing == Standing::failing || test.must_be_fixed());
    failing.insert(failing.end(), fails ? 1 : 0, test.test.name);
    if (glob_matches(glob, test.test.name)) {
      any = any || fails;
      other = fails ? other : &test;
      test.standing = fails ? Standing::must_fix : test.standing;
    }
  }
  if (!any) {
    failing.resize(std::min<std::size_t>(failing.size(), 10));
    throw usage_error(
        "--must-fix '{}' names no test that fails on the unedited program{}. {}", glob,
        other == nullptr
            ? ""
            : fmt::format(" ({} has the status '{}')", other->test.name, name_of(other->standing)),
        failing.empty() ? "None does." : "These do: " + join(failing, ", "));
  }
}

void settle_times(std::vector<Baseline>& tests) {
  std::int64_t cpu_ns = least_ns;
  std::int64_t wall_ns = least_ns;
  for (const Baseline& test : tests) {
    cpu_ns = std::max(cpu_ns, test.standing == Standing::pass ? test.cpu_ns : 0);
    wall_ns = std::max(wall_ns, test.standing == Standing::pass ? test.wall_ns : 0);
  }
  for (Baseline& test : tests) {
    if (test.must_be_fixed()) {
      test.cpu_ns = std::max(cpu_ns, threw(test) ? test.cpu_ns : 0);
      test.wall_ns = std::max(wall_ns, threw(test) ? test.wall_ns : 0);
      test.ignores_lines = true;
    }
  }
}

/// A suite's tests that must be fixed run together, as they do for a variant.
void cover(const Project& project, Instrumented& instrumented, int suite,
           std::vector<Baseline>& tests) {
  std::map<int, std::set<int>> hits;
  FreshRun run{.classes = instrumented.class_files(), .keep_going = true};
  run.extend_request = [](Json& request) { request["coverage"] = true; };
  run.read_reply = [&](const Json& reply) {
    instrumented.note_initialisers(reply);
    for (const Json& result : reply.value("results", Json())) {
      hits[result.at("id")].merge(result.value("probes", std::set<int>()));
    }
  };
  for (int id = 0; id < std::ssize(tests); ++id) {
    if (tests[id].must_be_fixed() && tests[id].test.suite == suite && threw(tests[id])) {
      run.tests.push_back({id, &tests[id].test, coverage_limit});
    }
  }
  Workspace workspace(project);
  for (const TestResult& result : run_fresh(workspace, run)) {
    Baseline& test = tests[result.test];
    if (!result.failed()) {
      throw usage_error(
          "{} passes on the unedited program when it runs first, so a patch that fixes nothing "
          "would pass. Leave it out with --exclude-tests.",
          test.test.name);
    }
    test.probes = instrumented.reach(hits[result.test]);
  }
}

}  // namespace

void demand_fixes(const Project& project, const Strings& globs, Profile& profile) {
  for (const std::string& glob : globs) {
    mark(glob, profile.tests);
  }
  settle_times(profile.tests);
  Instrumented instrumented(project);
  for (int suite = 0; suite < std::ssize(project.build.suites); ++suite) {
    cover(project, instrumented, suite, profile.tests);
  }
}

}  // namespace mutascape
