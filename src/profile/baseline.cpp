#include "profile/baseline.hpp"

#include <algorithm>
#include <future>
#include <numeric>

#include "profile/alone.hpp"
#include "profile/line_readers.hpp"
#include "profile/listing.hpp"
#include "profile/tool_coverage.hpp"
#include "util/log.hpp"
#include "util/stage.hpp"

namespace mutascape {
namespace {

using Misfits = Survey::Misfits;
using Probing = Survey::Probing;

std::string account_of(const TestResult& result) {
  if (result.outcome == Outcome::pass) {
    return "it runs other cases";
  }
  const std::string what =
      result.reason.empty() ? std::string(name_of(result.outcome)) : result.reason;
  return std::string(
      trim("it ends with " + what + " " + result.message.substr(0, result.message.find('\n'))));
}

/// Finds, for each test that the build passes, the smallest unit in which it does the same for us.
class Profiler {
 public:
  Profiler(Workspace& workspace, Instrumented& instrumented, Profile& profile)
      : workspace_(workspace),
        instrumented_(instrumented),
        profile_(profile),
        survey_(instrumented, profile) {}

  void run(int jobs) {
    const std::vector<std::vector<int>> forks = forks_of(profile_.tests);
    std::future<Misfits> heavy = start_heavy_tests(forks, jobs);
    run_suites(forks);
    alone_ = heavy.get();
    run_alone(forks, jobs);
    Stage stage("Finding what each test needs");
    for (const std::vector<int>& fork : forks) {
      settle(fork, stage);
    }
    find_line_readers(workspace_, survey_, profile_);
    cover_by_tool(workspace_.project(), survey_, profile_);
    std::vector<int> all(profile_.tests.size());
    std::iota(all.begin(), all.end(), 0);
    survey_.conclude(all);
  }

 private:
  /// Tests that are not confined could meet in a port or a file, so those wait.
  std::future<Misfits> start_heavy_tests(const std::vector<std::vector<int>>& forks, int jobs) {
    std::vector<int> heavy;
    for (const std::vector<int>& fork : forks) {
      std::ranges::copy_if(fork, std::back_inserter(heavy),
                           [&](int id) { return is_heavy(profile_.tests[id]); });
    }
    const Project& project = workspace_.project();
    const bool at_once = jobs > 1 && project.options.confined;
    return std::async(
        at_once ? std::launch::async : std::launch::deferred,
        [this, heavy, &project] { return run_heavy_alone(project, heavy, survey_, profile_); });
  }

  void run_suites(const std::vector<std::vector<int>>& forks) {
    Stage stage("Running the tests with probes");
    const auto show = [&](int id) {
      stage.show(fmt::format("{} of {}, now {}", grouped(id + 1), grouped(profile_.tests.size()),
                             profile_.tests[id].test.name));
    };
    for (const std::vector<int>& fork : forks) {
      in_suite_.merge(survey_.run(workspace_, fork, Probing::on, show));
    }
  }

  /// A test that reads class files needs a fresh JVM in any case, so it is not tried in a warm one.
  void run_alone(const std::vector<std::vector<int>>& forks, int jobs) {
    std::map<int, std::vector<int>> by_suite;
    for (const std::vector<int>& fork : forks) {
      for (const int id : fork) {
        if (survey_.reads_classes(id)) {
          profile_.tests[id].needs = Needs::fresh_jvm;
          profile_.tests[id].ignores_lines = false;
        } else if (!is_heavy(profile_.tests[id])) {
          by_suite[profile_.tests[id].test.suite].push_back(id);
        }
      }
    }
    for (const ClassFiles* classes : instrumented_.class_files()) {
      workspace_.install(*classes);
    }
    for (const auto& [suite, tests] : by_suite) {
      alone_.merge(run_each_alone(workspace_, tests, survey_, profile_, jobs));
    }
    workspace_.restore();
  }

  void settle(const std::vector<int>& fork, Stage& stage) {
    std::map<std::string, std::vector<int>> classes;
    for (const int id : fork) {
      classes[profile_.tests[id].test.class_name].push_back(id);
    }
    Misfits in_plain_suite;
    if (std::ranges::any_of(fork, [&](int id) { return in_suite_.contains(id); })) {
      in_plain_suite = survey_.run(workspace_, fork, Probing::off,
                                   [&](int id) { stage.show(profile_.tests[id].test.name); });
    }
    std::vector<std::vector<int>> apart;
    for (const auto& [name, members] : classes) {
      std::optional<Misfits> in_class;
      for (const int id : members) {
        stage.show(profile_.tests[id].test.name);
        if (profile_.tests[id].is_usable()) {
          settle_test(id, {members, in_class, fork, in_plain_suite});
        }
      }
      const auto is_better_apart = [&](int id) {
        const Baseline& test = profile_.tests[id];
        return !test.test.needs_tool() && test.is_usable() &&
               (in_plain_suite.contains(id) || survey_.reads_classes(id) || test.test.is_greedy);
      };
      if (std::ranges::any_of(members, is_better_apart)) {
        apart.push_back(members);
      }
    }
    if (std::ranges::none_of(fork,
                             [&](int id) { return profile_.tests[id].unit == TestUnit::suite; })) {
      std::ranges::for_each(apart, [&](auto& members) { give_a_jvm(members); });
    }
  }

  /// What is known of the tests around one.
  struct Surroundings {
    const std::vector<int>& its_class;
    /// Set once the class has run by itself.
    std::optional<Misfits>& in_class;
    const std::vector<int>& its_fork;
    const Misfits& in_plain_suite;
  };

  void settle_test(int id, const Surroundings& around) {
    Baseline& test = profile_.tests[id];
    if (!alone_.contains(id) && !survey_.reads_classes(id)) {
      if (in_suite_.contains(id)) {  // by chance, because of our probes, or after another test
        test.is_chancy = true;
        passes_twice_alone(id);
      }
      return;
    }
    const std::string why = alone_.contains(id) ? "alone " + account_of(alone_[id])
                                                : "it reads class files or starts a JVM";
    if (!around.in_class) {
      around.in_class = survey_.run(workspace_, around.its_class, Probing::on);
    }
    if (!around.in_class->contains(id)) {
      test.give_unit(TestUnit::test_class, why);
      survey_.share_hits({id}, around.its_class);
    } else if (!in_suite_.contains(id)) {
      test.give_unit(TestUnit::suite, why);
      survey_.share_hits({id}, around.its_fork);
    } else {
      settle_misfit(id, around);
    }
  }

  /// It has not passed in any run with probes.
  void settle_misfit(int id, const Surroundings& around) {
    Baseline& test = profile_.tests[id];
    const TestResult& result = in_suite_.at(id);
    if (result.outcome == Outcome::out_of_memory || result.outcome == Outcome::skipped) {
      test.test.is_greedy = true;
      if (survey_.run(workspace_, {id}, Probing::on).empty()) {
        test.needs = Needs::fresh_jvm;
        return;
      }
      test.test.is_greedy = false;
    }
    if (passes_twice_alone(id)) {
      test.needs = Needs::fresh_jvm;
      survey_.assume_the_worst(id);
    } else if (test.is_usable() && !around.in_plain_suite.contains(id)) {
      test.give_unit(TestUnit::suite, "with probes " + account_of(result));
      survey_.assume_the_worst(id);
    } else if (test.is_usable()) {
      test.give_unit(TestUnit::build, "in a JVM of ours " + account_of(result));
    }
  }

  /// If it passes just once, it is left out as flaky.
  bool passes_twice_alone(int id) {
    const Misfits first = survey_.run(workspace_, {id}, Probing::off);
    const Misfits second = survey_.run(workspace_, {id}, Probing::off);
    if (first.empty() != second.empty()) {
      profile_.tests[id].leave_out(Standing::flaky, (first.empty() ? second : first).at(id));
    }
    return first.empty() && second.empty();
  }

  /// Then it neither meets the other tests' state, nor keeps them from a warm JVM.
  void give_a_jvm(const std::vector<int>& tests) {
    ++last_fork_;
    for (const int id : tests) {
      profile_.tests[id].test.fork = last_fork_;
    }
  }

  Workspace& workspace_;
  Instrumented& instrumented_;
  Profile& profile_;
  Survey survey_;
  Misfits in_suite_;
  Misfits alone_;
  /// No build has more forks than tests.
  int last_fork_ = static_cast<int>(profile_.tests.size());
};

}  // namespace

Profile measure_baseline(const Project& project, int jobs) {
  std::future<Instrumented> instrumenting =
      std::async(std::launch::async, [&] { return Instrumented(project); });
  Workspace workspace(project);
  Profile profile{.tests = list_tests(workspace)};
  Instrumented instrumented = instrumenting.get();
  Profiler(workspace, instrumented, profile).run(jobs);
  profile.classes = instrumented.main_classes();
  return profile;
}

std::vector<std::vector<int>> forks_of(const std::vector<Baseline>& tests) {
  std::map<std::pair<int, int>, std::vector<int>> forks;
  for (int id = 0; id < std::ssize(tests); ++id) {
    const Baseline& baseline = tests[id];
    if (baseline.is_usable() && !baseline.must_be_fixed() && !baseline.test.needs_tool()) {
      forks[{baseline.test.suite, baseline.test.fork}].push_back(id);
    }
  }
  std::vector<std::vector<int>> lists;
  lists.reserve(forks.size());
  for (auto& [fork, ids] : forks) {
    lists.push_back(std::move(ids));
  }
  return lists;
}

}  // namespace mutascape
