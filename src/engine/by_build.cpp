#include "engine/by_build.hpp"

#include <unistd.h>

#include <algorithm>

#include "engine/chance.hpp"
#include "project/source_tree.hpp"
#include "project/tool_tests.hpp"
#include "util/error.hpp"
#include "util/log.hpp"
#include "util/suspension.hpp"

namespace mutascape {
namespace {

/// Builds a copy up to its tests. A failure is a UserError.
Build build_first(const Project& project, BuildRequest request) {
  if (project.options.confined) {
    request.unedited = &project.build;
  } else if (project.build.recipe.kind != BuildKind::folders) {
    require_leave_to_build(project);
  }
  Build build = build_copy(request);
  if (build.broken_modules.size() > project.build.broken_modules.size()) {
    throw declined("{}", build.breakage);
  }
  build.recipe.sorts_classes = project.build.recipe.sorts_classes;
  build.footprint = project.build.footprint;
  return build;
}

/// A change to anything but Java sources may change the modules and tasks that there are.
ToolRun build_and_test_once(const Experiment& experiment, const Change& change,
                            const ToolOrders& orders) {
  const Project& project = experiment.project;
  const Throwaway copy(project.clean_copy(), project.build);
  const BuildRequest request = copy.request(project.options, project.jdk);
  const bool is_only_java =
      std::ranges::all_of(change, [](auto& file) { return file.first.ends_with(".java"); });
  std::optional<Build> built;
  try {
    make_change(project, change, copy.root);
    if (!is_only_java || experiment.rules.compile_only ||
        project.build.recipe.kind == BuildKind::folders) {
      built = build_first(project, request);
    }
  } catch (const NoLeaveToBuild&) {
    throw;
  } catch (const UserError& error) {
    write_all(STDOUT_FILENO, orders.verbose ? printable(error.what()) + "\n" : "");
    return {.exit = {1, error.what()}};
  }
  if (experiment.rules.compile_only) {
    return {.built = true};
  }
  return run_tool_tests(request, built ? *built : project.build, orders);
}

ToolRun build_and_test(const Experiment& experiment, const Change& change,
                       const ToolOrders& orders) {
  return undisturbed([&] { return build_and_test_once(experiment, change, orders); }, is_amiss);
}

/// One variant's runs under the build tool.
class ToolJudge {
 public:
  ToolJudge(Workshop& workshop, FreshTester& tester, const Change& change, const Target& target,
            bool verbose)
      : workshop_(workshop),
        experiment_(workshop.experiment),
        tester_(tester),
        change_(change),
        target_(target),
        verbose_(verbose) {
    for (int id = 0; id < std::ssize(experiment_.tests); ++id) {
      const Baseline& test = experiment_.tests[id];
      if (!ids_.emplace(test.id_in_build, id).second && test.must_be_fixed()) {
        ids_[test.id_in_build] = id;  // and not its passing cases
      }
    }
  }

  /// It is void if the build fails before or beside its tests.
  Trial run() {
    while (true) {
      const ToolOrders orders = make_orders();
      const ToolRun run = build_and_test(experiment_, change_, orders);
      Trial trial{results_of(run), "build", !run.built};
      if (run.built && first_failure(trial.results) == nullptr) {
        return trial;
      }
      try_the_unedited_project();
      if (!settles_limits(trial, orders) && orders.left_out == make_orders().left_out) {
        return trial;
      }
    }
  }

  /// Of a test that the unedited project does not have.
  [[nodiscard]] const std::string& name_of_new(int id) const {
    return new_names_.at(id - experiment_.tests.size());
  }

 private:
  [[nodiscard]] ToolOrders make_orders() const {
    const int count = static_cast<int>(experiment_.tests.size());
    ToolOrders orders = orders_without_left_out(experiment_.tests);
    orders.left_out.merge(workshop_.findings.failing_under_tool());
    orders.other_limit = tester_.limit_of(count);
    orders.gap_limit = Limits::of_gaps(experiment_.project.build.recipe, orders.other_limit);
    orders.stops_at_failure = !experiment_.rules.all_tests;
    orders.verbose = verbose_;
    for (int id = 0; id < count; ++id) {
      const Baseline& test = experiment_.tests[id];
      Limit& limit = orders.limits[test.test.name];
      limit = {std::max(limit.cpu, tester_.limit_of(id).cpu),
               std::max(limit.wall, tester_.limit_of(id).wall)};
    }
    if (target_.is_narrowed) {
      orders.only.emplace();
      for (const int id : target_.tests) {
        const std::string& name = experiment_.tests[id].test.name;
        orders.only->insert({name, name.substr(0, name.find('#')) + "#initializationError"});
      }
    }
    return orders;
  }

  std::vector<TestResult> results_of(const ToolRun& run) {
    std::vector<TestResult> results;
    std::set<int> seen;
    for (const Suite& suite : run.suites) {
      for (const RanTest& test : suite.tests) {
        const auto known = ids_.find(suite.id_of(test.name, test.key));
        const int id = known == ids_.end() ? id_for_new(test.name) : known->second;
        if (seen.insert(id).second) {
          results.push_back(result_of(id, test));
        } else if (!test.failure.empty()) {
          *std::ranges::find(results, id, &TestResult::test) = result_of(id, test);
        }
      }
    }
    if (const std::optional<std::string> excess = excess_of(run.exit)) {
      for (TestResult& result : results) {
        if (result.outcome == Outcome::exit) {
          result = {result.test, Outcome::crash, "", *excess};
        }
      }
    }
    if (first_failure(results) == nullptr) {
      add_other_failures(run, seen, results);
    }
    return results;
  }

  /// What the tool calls a failure although no test failed, and a test to be fixed that is gone.
  void add_other_failures(const ToolRun& run, const std::set<int>& seen,
                          std::vector<TestResult>& results) {
    const std::vector<Suite>& unedited = experiment_.project.build.suites;
    for (const Suite& suite : run.suites) {
      const auto before = std::ranges::find(unedited, suite.name, &Suite::name);
      if (!suite.complaint.empty() && (before == unedited.end() || before->complaint.empty())) {
        results.push_back(
            {id_for_new(""), Outcome::test_failure, "suite-failure", suite.complaint});
      }
    }
    for (const auto& [name, id] : ids_) {
      if (experiment_.tests[id].must_be_fixed() && !seen.contains(id)) {
        results.push_back({id, Outcome::test_failure, "", "the patch removes this test"});
      }
    }
  }

  static TestResult result_of(int id, const RanTest& test) {
    Outcome outcome =
        Baseline{.cases = test.cases}.passing_cases() > 0 ? Outcome::pass : Outcome::skipped;
    if (!test.failure.empty()) {
      outcome = outcome_named(test.failure);
    }
    return {id, outcome, test.reason, test.message, Duration(test.wall_ns), Duration(test.cpu_ns)};
  }

  int id_for_new(const std::string& name) {
    new_names_.push_back(name);
    return static_cast<int>(experiment_.tests.size() + new_names_.size() - 1);
  }

  /// Whether a test that ran into its limits now has higher ones.
  bool settles_limits(Trial& trial, const ToolOrders& used) {
    bool are_raised = false;
    for (TestResult& result : trial.results) {
      if (result.outcome == Outcome::timeout) {
        workshop_.limits.settle(result.test, tester_.workspace());
        result.message = workshop_.limits.describe(result.test);
        are_raised = are_raised || used.limits != make_orders().limits;
      }
    }
    return are_raised;
  }

  /// A failure is the change's fault only if the unedited project does not have it.
  void try_the_unedited_project() {
    std::call_once(workshop_.findings.tool_is_tried, [&] {
      ToolOrders orders = orders_without_left_out(experiment_.tests);
      for (const Baseline& test : experiment_.tests) {
        if (test.must_be_fixed()) {
          orders.left_out.insert(test.id_in_build);
        }
      }
      const ToolRun run = build_and_test(experiment_, {}, orders);
      if (!run.built) {
        throw declined("a variant needs a build, and now even the unedited project fails to:{}",
                       quoted_tail(run.exit.output, 20));
      }
      for (const Suite& suite : run.suites) {
        for (const RanTest& test : suite.tests) {
          if (!test.failure.empty()) {
            log::warn(
                test.name +
                " now fails under the build tool on the unedited program, so it is left out there");
            workshop_.findings.note_failing_under_tool(suite.id_of(test.name, test.key));
          }
        }
      }
    });
  }

  Workshop& workshop_;
  const Experiment& experiment_;
  FreshTester& tester_;
  const Change& change_;
  const Target& target_;
  bool verbose_;
  std::map<std::string, int> ids_;
  Strings new_names_;
};

bool is_linkage_error(const std::string& reason) {
  return reason.ends_with("Error") && reason.starts_with("java.lang.") &&
         reason != "java.lang.AssertionError";
}

}  // namespace

Verdict judge_by_build(Workshop& workshop, FreshTester& tester, const Change& change,
                       const Target& target, const std::optional<Compiled>& compiled,
                       bool verbose) {
  const Experiment& experiment = workshop.experiment;
  const Stopwatch watch;
  ToolJudge judge(workshop, tester, change, target, verbose);
  Trial trial = by_majority(experiment, [&] { return judge.run(); });
  workshop.delays.note("the build tool has to judge variants", watch.elapsed());
  Verdict verdict;
  if (trial.is_void || experiment.rules.compile_only) {
    verdict = compile_verdict(
        trial.is_void ? Compiled{.error = "build-failure"} : compiled.value_or(Compiled()),
        "build");
    verdict.compile_time = watch.elapsed();
  } else {
    verdict = test_verdict(compiled.value_or(Compiled()), std::move(trial), target, experiment);
    verdict.test_time = watch.elapsed();
  }
  if (verdict.failed_test >= std::ssize(experiment.tests)) {
    verdict.failed_new_test = judge.name_of_new(std::exchange(verdict.failed_test, -1));
  }
  if (!compiled) {
    verdict.same_bytecode.reset();
  }
  return verdict;
}

Verdict mind_the_callers(Verdict alone, const std::function<Verdict()>& with_callers) {
  const bool passes = alone.outcome == Outcome::pass;
  if (!passes && !is_linkage_error(alone.reason)) {
    return alone;
  }
  Verdict whole = with_callers();
  const Duration compile_time = alone.compile_time + whole.compile_time;
  const Duration test_time = alone.test_time + whole.test_time;
  Verdict& chosen = whole.outcome == Outcome::compile_error && !passes ? alone : whole;
  chosen.compile_time = compile_time;
  chosen.test_time = test_time;
  return chosen;
}

}  // namespace mutascape
