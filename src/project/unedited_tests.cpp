#include "project/unedited_tests.hpp"

#include <algorithm>

#include "project/build_tool.hpp"
#include "util/log.hpp"
#include "util/suspension.hpp"

namespace mutascape {
namespace {

/// By Suite::id_of.
using Failures = std::map<std::string, std::pair<std::string, RanTest>>;

Failures failures_in(const ToolRun& run) {
  Failures failures;
  for (const Suite& suite : run.suites) {
    for (const RanTest& test : suite.tests) {
      if (!test.failure.empty()) {
        failures.emplace(suite.id_of(test.name, test.key), std::pair(suite.name, test));
      }
    }
  }
  return failures;
}

ToolRun run_without(Project& project, const Failures& left_out,
                    std::optional<std::set<std::string>> only = std::nullopt) {
  ToolOrders orders{
      .only = std::move(only), .stage = "Running the build's tests", .takes_notes = true};
  for (const auto& [id, failure] : left_out) {
    orders.left_out.insert(id);
  }
  ToolRun run = run_unedited(project, orders);
  project.build.footprint.add(run.footprint);
  if (!run.built) {
    write_file(project.cache / "build.log", run.exit.output);
    throw declined(
        "{} builds the project, but not when it is confined and offline, as it is for the "
        "tests:{}\n"
        "If the build needs the network or writes outside the project, use --no-confine.",
        name_of(project.build.recipe.kind), quoted_tail(run.exit.output, 20));
  }
  return run;
}

bool any_ended_its_jvm(const Failures& failures) {
  return std::ranges::any_of(failures, [](auto& it) { return it.second.second.ended_its_jvm(); });
}

/// Runs until the tests get to their end. `left_out` gains all that fail in a run that does not.
ToolRun run_to_the_end(Project& project, ToolRun run, Failures& left_out) {
  while (true) {
    Failures failures = failures_in(run);
    std::erase_if(failures, [&](const auto& it) { return left_out.contains(it.first); });
    if (!any_ended_its_jvm(failures)) {
      return run;
    }
    for (const auto& [id, failure] : failures) {
      if (failure.second.ended_its_jvm()) {
        log::info(fmt::format("{} fails, since {}. The tests start again without it",
                              failure.second.name, failure.second.message));
      }
    }
    left_out.merge(failures);
    run = run_without(project, left_out);
  }
}

/// The ids of the failing tests that pass when only they are run.
std::set<std::string> passing_by_themselves(Project& project, Failures failures) {
  std::erase_if(failures, [](const auto& it) { return it.second.second.ended_its_jvm(); });
  if (failures.empty()) {
    return {};
  }
  std::set<std::string> names;
  for (const auto& [id, failure] : failures) {
    names.insert(failure.second.name);
  }
  std::set<std::string> passing;
  for (const Suite& suite : run_without(project, {}, names).suites) {
    for (const RanTest& test : suite.tests) {
      if (test.failure.empty() && failures.contains(suite.id_of(test.name, test.key))) {
        passing.insert(suite.id_of(test.name, test.key));
      }
    }
  }
  return passing;
}

/// Some failing tests pass by themselves, so they fail by chance or because of another test. One
/// more run tells which. Under Maven it has the order of classes that the user would get, and is
/// taken in place of the first if it goes better.
void try_once_more(Project& project, const std::set<std::string>& doubtful, ToolRun& run,
                   Failures& failures) {
  Failures certain = failures;
  std::erase_if(certain, [&](const auto& it) { return doubtful.contains(it.first); });
  Recipe& recipe = project.build.recipe;
  recipe.sorts_classes = false;
  ToolRun second = run_without(project, certain);
  Failures again = failures_in(second);
  if (recipe.kind == BuildKind::maven && again.size() < doubtful.size() &&
      !any_ended_its_jvm(again)) {
    run = std::move(second);
    for (Suite& suite : run.suites) {
      for (RanTest& test : suite.tests) {
        test.varies = test.failure.empty() && doubtful.contains(suite.id_of(test.name, test.key));
      }
    }
    failures = std::move(certain);
    failures.merge(again);
    return;
  }
  recipe.sorts_classes = true;
  for (const std::string& id : doubtful) {
    failures.at(id).second.varies = !again.contains(id);
  }
}

/// The last run may have left some of them out.
void put_in(Failures failures, std::vector<Suite>& suites) {
  for (Suite& suite : suites) {
    for (RanTest& test : suite.tests) {
      const auto found = failures.find(suite.id_of(test.name, test.key));
      if (found != failures.end() && !test.failure.empty()) {
        test.varies = found->second.second.varies;
        failures.erase(found);
      }
    }
  }
  for (const auto& [id, failure] : failures) {
    if (const auto suite = std::ranges::find(suites, failure.first, &Suite::name);
        suite != suites.end()) {
      suite->tests.push_back(failure.second);
    }
  }
}

void require_some_test(const Project& project, const ToolRun& run) {
  const bool complains =
      std::ranges::any_of(run.suites, [](const Suite& suite) { return !suite.complaint.empty(); });
  const bool has_tests =
      std::ranges::any_of(run.suites, [](const Suite& suite) { return !suite.tests.empty(); });
  if (!has_tests && (complains || run.exit.status != 0)) {
    Strings complaints = split(run.exit.output, "\n");
    for (const Suite& suite : run.suites) {
      append(complaints, split(suite.complaint, "\n"));
    }
    std::erase_if(complaints, [](const std::string& line) {
      return line.starts_with("at ") || line.starts_with("[INFO]");
    });
    throw declined("{} cannot run the tests:{}\nCheck --java-home, --jvm-arg and --heap.",
                   name_of(project.build.recipe.kind), quoted_tail(join(complaints, "\n"), 20));
  }
}

}  // namespace

ToolRun run_unedited(const Project& project, const ToolOrders& orders) {
  const Build& build = project.build;
  const bool needs_compiling = build.recipe.kind != BuildKind::folders;
  const auto run = [&] {
    const Throwaway copy(needs_compiling ? project.clean_copy() : fs::path(build.top), build);
    return run_tool_tests(copy.request(project.options, project.jdk), build, orders);
  };
  return undisturbed(run, is_amiss);
}

void learn_suites(Project& project, std::optional<ToolRun> first) {
  if (first) {
    project.build.footprint = first->footprint;
  }
  Failures failures;
  ToolRun run =
      run_to_the_end(project, first ? std::move(*first) : run_without(project, {}), failures);
  failures.merge(failures_in(run));
  if (const auto doubtful = passing_by_themselves(project, failures); !doubtful.empty()) {
    try_once_more(project, doubtful, run, failures);
  }
  put_in(std::move(failures), run.suites);
  require_some_test(project, run);
  write_file(project.cache / "tests.log", run.exit.output);
  project.build.recipe.longest_gap_ns = run.longest_gap_ns;
  project.build.recipe.wall_ns = run.wall.count();
  project.build.suites = std::move(run.suites);
}

}  // namespace mutascape
