#include "engine/by_build.hpp"

#include <unistd.h>

#include <algorithm>

#include "project/source_tree.hpp"
#include "util/error.hpp"
#include "util/scratch.hpp"
#include "worker/fresh_jvm.hpp"

namespace mutascape {
namespace {

/// A changed copy of the project, and its build if it has one.
class ChangedCopy {
 public:
  ChangedCopy(const Project& project, const Change& change) : folder_(Scratch::new_folder()) {
    require_leave_to_build(project);
    try {
      built = build_changed(project, change, folder_ / fs::path(project.build.root).filename());
    } catch (const UserError& error) {
      failure = error.what();
    }
  }
  ChangedCopy(const ChangedCopy&) = delete;
  ChangedCopy& operator=(const ChangedCopy&) = delete;
  ~ChangedCopy() { remove_tree(folder_); }

  std::optional<Project> built;
  std::string failure;

 private:
  fs::path folder_;
};

/// A failed build is the change's fault only if the unedited project still builds.
void require_a_working_build_tool(Workshop& workshop) {
  std::call_once(workshop.build_tool_works, [&] {
    if (const ChangedCopy control(workshop.experiment.project, {}); !control.built) {
      throw declined("a patch needs a build, and now even without it {}", control.failure);
    }
  });
}

/// The changed project's tests. Those that the unedited one has keep their ids.
class Listing {
 public:
  Listing(const Workshop& workshop, Workspace& changed) : workshop_(workshop) {
    const Experiment& experiment = workshop.experiment;
    for (int id = 0; id < std::ssize(experiment.tests); ++id) {
      ids_[key_of(experiment.project, experiment.tests[id].test)] = id;
    }
    const std::vector<Suite>& suites = changed.project().build.suites;
    for (int suite = 0; suite < std::ssize(suites); ++suite) {
      Discovery found = discover_tests(changed, suite);
      for (const auto& [class_name, problem] : found.problems) {
        found.tests.push_back({suite, "", class_name, "", class_name + "#initializationError"});
      }
      for (Test& test : found.tests) {
        if (experiment.test_filter.accepts(test.name) && suites[suite].names.accepts(test.name)) {
          add(changed.project(), std::move(test));
        }
      }
    }
  }

  /// For one JVM each, the tests that must be fixed first.
  [[nodiscard]] const auto& parts() const { return parts_; }

  /// A test whose class cannot be loaded, or one that must be fixed and is gone.
  [[nodiscard]] std::optional<TestResult> missing() const {
    const std::vector<Baseline>& known = workshop_.experiment.tests;
    for (int id = 0; id < std::ssize(known); ++id) {
      if (known[id].standing == Standing::must_fix && !tests_.contains(id)) {
        return TestResult{id, Outcome::test_failure, "", "the patch removes this test"};
      }
    }
    const auto broken =
        std::ranges::find_if(tests_, [](auto& test) { return test.second.driver.empty(); });
    return broken == tests_.end() ? std::nullopt
                                  : std::optional(TestResult{broken->first, Outcome::test_failure});
  }

  [[nodiscard]] const Test& test(int id) const { return tests_.at(id); }

 private:
  static Strings key_of(const Project& project, const Test& test) {
    return {project.build.suites[test.suite].name, test.class_name, test.key};
  }

  void add(const Project& changed, Test test) {
    const std::vector<Baseline>& known = workshop_.experiment.tests;
    const auto found = ids_.find(key_of(changed, test));
    if (found != ids_.end() && !known[found->second].is_usable()) {
      return;
    }
    const bool is_new = found == ids_.end();
    const int id = is_new ? static_cast<int>(known.size() + tests_.size()) : found->second;
    const Test& kept = tests_[id] = std::move(test);
    parts_[{is_new || known[id].standing != Standing::must_fix, kept.suite}].push_back({id, &kept});
  }

  const Workshop& workshop_;
  std::map<Strings, int> ids_;
  std::map<int, Test> tests_;
  std::map<std::pair<bool, int>, std::vector<TestOrder>> parts_;
};

Verdict test_build(Workshop& workshop, FreshTester& tester, Workspace& changed, bool verbose) {
  const Experiment& experiment = workshop.experiment;
  const Listing listing(workshop, changed);
  Trial trial{.decided_by = "build"};
  if (const auto missing = listing.missing()) {
    trial.results.push_back(*missing);
  }
  for (const auto& [key, part] : listing.parts()) {
    if (first_failure(trial.results) == nullptr ||
        (experiment.rules.all_tests && !listing.missing())) {
      append(trial.results, tester.run_suite(changed, part, {}, verbose));
    }
  }
  Verdict verdict = test_verdict({}, std::move(trial), workshop.whole, experiment);
  if (verdict.failed_test >= std::ssize(experiment.tests)) {
    verdict.failed_new_test = listing.test(std::exchange(verdict.failed_test, -1)).name;
  }
  if (verdict.kept) {
    std::erase_if(verdict.kept->results,
                  [&](auto& result) { return result.test >= std::ssize(experiment.tests); });
    verdict.kept = verdict.kept->results.empty() ? nullptr : verdict.kept;
  }
  return verdict;
}

}  // namespace

Verdict judge_by_build(Workshop& workshop, FreshTester& tester, const Change& change,
                       bool verbose) {
  Stopwatch watch;
  const ChangedCopy copy(workshop.experiment.project, change);
  if (!copy.built) {
    require_a_working_build_tool(workshop);
    write_all(STDOUT_FILENO, verbose ? copy.failure + "\n" : "");
  }
  const Duration compile_time = watch.lap();
  Verdict verdict = compile_verdict({.error = copy.built ? "" : "build-failure"}, "build");
  if (copy.built && !workshop.experiment.rules.compile_only) {
    Workspace changed(*copy.built);
    verdict = test_build(workshop, tester, changed, verbose);
    verdict.test_time = watch.lap();
    changed.remove();
  }
  verdict.same_bytecode.reset();
  verdict.compile_time = compile_time;
  return verdict;
}

}  // namespace mutascape
