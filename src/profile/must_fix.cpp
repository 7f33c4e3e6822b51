#include "profile/must_fix.hpp"

#include <algorithm>

#include "profile/survey.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

/// A test that fails early says little of how long it takes to pass.
constexpr std::int64_t least_ns = 200'000'000;

/// Otherwise it hung, exited or ran out of memory.
bool threw(const Baseline& test) { return !contains(outcome_names, test.reason); }

void mark(const std::string& glob, std::vector<Baseline>& tests) {
  Strings failing;
  const Baseline* other = nullptr;
  bool any = false;
  for (Baseline& test : tests) {
    const bool fails = !test.is_usable() || test.must_be_fixed();
    if (fails) {
      failing.push_back(test.test.name);
    }
    if (glob_matches(glob, test.test.name)) {
      any = any || fails;
      other = fails ? other : &test;
      test.is_chancy = test.is_chancy || test.standing == Standing::flaky;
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

void mark_all_failing(std::vector<Baseline>& tests) {
  for (Baseline& test : tests) {
    if (test.standing == Standing::failing) {
      test.standing = Standing::must_fix;
    }
  }
  if (std::ranges::none_of(tests, &Baseline::must_be_fixed)) {
    throw usage_error(
        "no test fails on the unedited program, so there is nothing to repair. Write one that "
        "shows the bug, or name a flaky one with --must-fix.");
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

/// Those of one JVM run together, as they do for a variant. Where one does not fail for us as it
/// does under the build, only the build can tell that it is fixed.
void cover(const Project& project, Profile& profile) {
  std::map<std::pair<int, int>, std::vector<int>> forks;
  for (int id = 0; id < std::ssize(profile.tests); ++id) {
    const Baseline& test = profile.tests[id];
    if (test.must_be_fixed() && threw(test) && !test.test.needs_tool()) {
      forks[{test.test.suite, test.test.fork}].push_back(id);
    }
  }
  Instrumented instrumented(project);
  Survey survey(instrumented, profile);
  Workspace workspace(project);
  for (const auto& [fork, tests] : forks) {
    const Survey::Misfits failures = survey.run(workspace, tests, Survey::Probing::on);
    survey.conclude(tests);
    for (const int id : tests) {
      Baseline& test = profile.tests[id];
      const auto failure = failures.find(id);
      const bool fails_alike = failure != failures.end() && failure->second.reason == test.reason;
      if (!fails_alike && !test.is_chancy) {
        test.give_unit(TestUnit::build, "it fails in that way only there");
      }
      if (!fails_alike) {
        test.probes.clear();
      }
    }
  }
}

}  // namespace

void demand_fixes(const Project& project, const Strings& globs, Profile& profile) {
  for (const std::string& glob : globs) {
    if (glob == all_failing_tests) {
      mark_all_failing(profile.tests);
    } else {
      mark(glob, profile.tests);
    }
  }
  settle_times(profile.tests);
  cover(project, profile);
}

}  // namespace mutascape
