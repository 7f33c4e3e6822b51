#include "profile/alone.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include <nlohmann/json.hpp>

#include "project/tool_tests.hpp"
#include "util/log.hpp"
#include "util/parallel.hpp"
#include "util/stage.hpp"
#include "worker/warm_jvm.hpp"

namespace mutascape {
namespace {

/// A fresh JVM's start is nothing beside a test this long, which runs slower in a warm one.
constexpr Duration heavy_cpu = std::chrono::seconds(3);
/// A further warm JVM pays for itself only over this many tests.
constexpr int tests_per_lane = 150;
/// A test that takes this long to start afresh is not worth telling from the others of its class.
constexpr Duration costly_start = std::chrono::seconds(1);
constexpr std::size_t largest_group = 50;
constexpr Duration time_of_a_group = std::chrono::milliseconds(300);
/// So many runs miss one in a thousand of the tests that fail a quarter of the time. Those that
/// fail less often do no harm, since a variant's failure has to repeat.
constexpr int runs_of_a_chancy_test = 24;
constexpr Duration time_for_a_chancy_test = std::chrono::milliseconds(100);

Needs needs_in(const Json& reply) {
  if (reply.at("doubt") == "escape" || reply["doubt"] == "exit") {
    return Needs::fresh_jvm;
  }
  return reply.value("usable", true) ? Needs::rollback : Needs::new_loader;
}

std::string hindrance_in(const Json& reply) {
  const Json note = reply.value("note", Json());
  return note.is_string() ? note.get<std::string>() : "";
}

/// Initialisers run only once in a loader, and count for each test that uses their class.
Hits hits_outside_initialisers(const Json& reply) {
  Hits hits = hits_in(reply.at("results").at(0).at("probes"));
  for (const Json& probes : reply.at("initialisers")) {
    for (const int probe : probes) {
      hits.erase(probe);
    }
  }
  return hits;
}

/// Neighbours of one class. A slow test is by itself and comes first, so that the lanes end
/// together.
std::vector<std::vector<int>> groups_of(const std::vector<int>& tests, const Profile& profile) {
  std::vector<std::vector<int>> groups;
  std::vector<std::vector<int>> slow;
  for (const int id : tests) {
    if (Duration(profile.tests[id].least_wall_ns) > time_of_a_group) {
      slow.push_back({id});
      continue;
    }
    if (groups.empty() || groups.back().size() == largest_group ||
        profile.tests[groups.back()[0]].test.class_name != profile.tests[id].test.class_name) {
      groups.emplace_back();
    }
    groups.back().push_back(id);
  }
  groups.insert(groups.begin(), slow.begin(), slow.end());
  return groups;
}

class AloneLane {
 public:
  AloneLane(const Workspace& probed, const std::vector<TestOrder>& tests, Survey& survey,
            Profile& profile)
      : survey_(survey),
        profile_(profile),
        probed_(probed.project(), probed.root()),
        jvm_(probed_, tests, tests) {
    jvm_.shift_lines();
  }

  Survey::Misfits run(const std::vector<int>& group) {
    Survey::Misfits misfits;
    bool may_group = true;
    for (auto next = group.begin(); next != group.end(); ++next) {
      if (starts_are_costly_ && group.end() - next > 1 && std::exchange(may_group, false) &&
          run_together({next, group.end()})) {
        break;
      }
      misfits.merge(run_alone(*next));
    }
    return misfits;
  }

 private:
  /// If they pass and cannot be undone, each counts for all that any of them reaches.
  bool run_together(const std::vector<int>& tests) {
    const Json reply = run_warm(tests);
    const Needs needs = needs_in(reply);
    if (needs == Needs::rollback || reply.at("doubt") == "state" ||
        !std::ranges::all_of(tests, [&](int id) { return is_as_built(id, reply); })) {
      return false;
    }
    for (const int id : tests) {
      Baseline& test = profile_.tests[id];
      test.needs = needs;
      test.hindrance = hindrance_in(reply);
      test.ignores_lines = true;
    }
    survey_.share_hits(tests, tests);
    return true;
  }

  Survey::Misfits run_alone(int id) {
    Baseline& test = profile_.tests[id];
    Json reply = run_warm({id});
    if (reply.at("doubt") == "files") {  // a framework may unpack something, once for each JVM
      reply = run_warm({id});
    }
    test.ignores_lines = is_as_built(id, reply);
    test.needs = needs_in(reply);
    test.hindrance = hindrance_in(reply);
    test.changes_state = !test.ignores_lines || reply.value("state", Json()) != 0 ||
                         reply.value("shares_objects", false);
    if (!test.ignores_lines || reply.at("doubt") == "state") {
      return run_fresh_alone(id);
    }
    if (test.needs == Needs::rollback && survey_.uses_chance(id)) {
      try_its_luck(id);
    } else if (test.needs == Needs::rollback && reply.at("outside").get<bool>()) {
      run_again(id, reply);
    }
    if (test.needs == Needs::rollback && !state_repeats_) {
      test.needs = Needs::blind_rollback;
    }
    return {};
  }

  Json run_warm(const std::vector<int>& tests) {
    const Stopwatch watch;
    Json reply;
    do {
      reply = jvm_.run({{"do", "cover"}, {"tests", tests}});
      survey_.take(reply, tests.size() == 1);
      if (probed_.restore()) {
        jvm_.discard_loader();
        if (reply.at("doubt").is_null()) {
          reply.update({{"doubt", "files"}, {"usable", false}, {"note", "it leaves files"}});
        }
      }
    } while (reply.at("doubt") == "again");
    const Json state = reply.value("state", Json());
    state_repeats_ = !state.is_null() && (tests != latest_tests_ || state == latest_state_);
    latest_tests_ = tests;
    latest_state_ = state;
    log::debug(fmt::format("cover {} ms={:.1f} doubt={} {}", profile_.tests[tests[0]].test.name,
                           1000 * in_seconds(watch.elapsed()), reply.at("doubt").dump(),
                           reply.value("note", Json()).dump()));
    starts_are_costly_ = needs_in(reply) != Needs::rollback && watch.elapsed() > costly_start;
    return reply;
  }

  Survey::Misfits run_fresh_alone(int id) {
    if (!plain_) {
      plain_.emplace(probed_.project());
    }
    return survey_.run(*plain_, {id}, Survey::Probing::on);
  }

  [[nodiscard]] bool is_as_built(int id, const Json& reply) const {
    const bool skips = profile_.tests[id].standing == Standing::skipped;
    const std::vector<TestResult> results = reply.at("results");
    const auto own = std::ranges::find(results, id, &TestResult::test);
    return own != results.end() && own->outcome == (skips ? Outcome::skipped : Outcome::pass);
  }

  /// The test has called into the JDK, which may keep what the project's code gave it.
  void run_again(int id, const Json& first) {
    const Json second = run_warm({id});
    if (is_as_built(id, second)) {
      survey_.compare_runs(hits_outside_initialisers(first),
                           hits_in(second["results"][0].at("probes")));
    } else {
      profile_.tests[id].needs = Needs::fresh_jvm;
    }
  }

  /// One that fails and then passes again is flaky. One that only fails has changed the JVM.
  void try_its_luck(int id) {
    Baseline& test = profile_.tests[id];
    if (Duration(test.least_wall_ns) > time_for_a_chancy_test && !test.changes_state) {
      return;
    }
    std::optional<TestResult> failure;
    const Stopwatch watch;
    for (int runs = 1;
         runs < runs_of_a_chancy_test && (failure || watch.elapsed() < time_for_a_chancy_test);
         ++runs) {
      const std::vector<TestResult> results = run_warm({id}).at("results");
      if (const TestResult* failed = first_failure(results)) {
        failure = *failed;
      } else if (failure && !results.empty()) {
        test.leave_out(Standing::flaky, *failure);
        return;
      }
    }
    if (failure) {
      test.needs = Needs::fresh_jvm;
    }
  }

  Survey& survey_;
  Profile& profile_;
  Workspace probed_;
  WarmJvm jvm_;
  std::optional<Workspace> plain_;
  /// These are of the latest run. Its state repeats unless the run before, of the same tests, left
  /// another.
  bool starts_are_costly_ = false;
  bool state_repeats_ = true;
  std::vector<int> latest_tests_;
  Json latest_state_;
};

}  // namespace

bool is_heavy(const Baseline& test) { return Duration(test.cpu_ns) > heavy_cpu; }

Survey::Misfits run_heavy_alone(const Project& project, const std::vector<int>& tests,
                                Survey& survey, Profile& profile) {
  Survey::Misfits misfits;
  if (tests.empty()) {
    return misfits;
  }
  Workspace workspace(project);
  for (const int id : tests) {
    Baseline& test = profile.tests[id];
    test.needs = Needs::fresh_jvm;
    test.ignores_lines = survey.run(workspace, {id}, Survey::Probing::shifted).empty();
    if (!test.ignores_lines) {
      misfits.merge(survey.run(workspace, {id}, Survey::Probing::on));
    }
  }
  return misfits;
}

Survey::Misfits run_each_alone(const Workspace& probed, const std::vector<int>& tests,
                               Survey& survey, Profile& profile, int jobs) {
  std::vector<TestOrder> orders;
  orders.reserve(tests.size());
  for (const int id : tests) {
    orders.push_back({id, &profile.tests[id].test, baseline_limit});
  }
  Stage stage("Running each test alone");
  const std::vector<std::vector<int>> groups = groups_of(tests, profile);
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  std::mutex mutex;
  std::set<std::size_t> running;
  Survey::Misfits misfits;
  const auto work = [&](int /*lane*/) {
    AloneLane lane(probed, orders, survey, profile);
    for (std::size_t i = next++; i < groups.size(); i = next++) {
      std::unique_lock lock(mutex);
      running.insert(i);
      lock.unlock();
      Survey::Misfits own = lane.run(groups[i]);
      lock.lock();
      running.erase(i);
      done += groups[i].size();
      misfits.merge(own);
    }
  };
  const auto show = [&] {
    const std::lock_guard lock(mutex);
    if (!running.empty()) {  // the oldest is the one that holds the stage up
      stage.show(fmt::format("{} of {}, now {}", grouped(done), grouped(tests.size()),
                             profile.tests[groups[*running.begin()][0]].test.class_name));
    }
  };
  // Tests that are not confined could meet in a port or a file.
  const int wanted = static_cast<int>((tests.size() + tests_per_lane - 1) / tests_per_lane);
  run_threads(std::min(wanted, probed.project().options.confined ? jobs : 1), work, show);
  return misfits;
}

}  // namespace mutascape
