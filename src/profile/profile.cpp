#include "profile/profile.hpp"

#include <algorithm>
#include <span>

#include <nlohmann/json.hpp>

#include "jvm/worker_process.hpp"
#include "profile/baseline.hpp"
#include "profile/must_fix.hpp"
#include "project/tool_tests.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/stage.hpp"
#include "worker/fresh_jvm.hpp"

namespace mutascape {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Test, suite, driver, class_name, key, name, fork, is_greedy,
                                   spared_cases)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Baseline, test, id_in_build, standing, unit, reason, message,
                                   cases, cpu_ns, wall_ns, own_wall_ns, least_wall_ns, needs,
                                   hindrance, changes_state, ignores_lines, is_chancy,
                                   probes_after_others, is_unseen)

void to_json(Json& json, const Probe& probe) { json = {probe.id, probe.line, probe.is_branch}; }
void from_json(const Json& json, Probe& probe) { probe = {json.at(0), json.at(1), json.at(2)}; }

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProbedMethod, name, descriptor, parameter_types, probes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProbedClass, module, name, source, methods)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Profile, tests, classes, read_classes, inspected_classes,
                                   examined_classes, remembered_probes)

namespace {

/// The tests' probes are millions, so they are kept as bytes.
Json pack(const Profile& profile) {
  Json json = profile;
  for (std::size_t i = 0; i < profile.tests.size(); ++i) {
    const std::vector<int>& probes = profile.tests[i].probes;
    std::vector<std::uint8_t> bytes(probes.size() * sizeof(int));
    std::ranges::copy(std::as_bytes(std::span(probes)),
                      std::as_writable_bytes(std::span(bytes)).begin());
    json["tests"][i]["probes"] = Json::binary(std::move(bytes));
  }
  return json;
}

Profile unpack(const Json& json) {
  Profile profile = json;
  for (std::size_t i = 0; i < profile.tests.size(); ++i) {
    const std::vector<std::uint8_t>& bytes = json.at("tests").at(i).at("probes").get_binary();
    std::vector<int>& probes = profile.tests[i].probes;
    probes.resize(bytes.size() / sizeof(int));
    std::ranges::copy(std::as_bytes(std::span(bytes)),
                      std::as_writable_bytes(std::span(probes)).begin());
  }
  return profile;
}

/// What `measure` gave for this build and `key`.
Json cached(const Project& project, const Json& key, const std::function<Json()>& measure) {
  const fs::path file = project.cache / (hash_of(key.dump()).hex() + ".cbor");
  const Fd lock = fs::exists(file) ? Fd() : lock_file(file.string() + ".lock");
  if (fs::exists(file)) {
    return decode_message(read_file(file));
  }
  Json value = measure();
  write_file(file, encode_message(value));
  return value;
}

void require_a_passing_test(const Profile& profile, const NameFilter& filter) {
  if (profile.tests.empty() && filter.include.empty() && filter.exclude.empty()) {
    throw declined(
        "no test was found. The project needs JUnit or TestNG tests; without them, use "
        "--compile-only.");
  }
  if (profile.tests.empty()) {
    throw declined(
        "--include-tests and --exclude-tests leave no test. They match names such as "
        "'pkg.Class#name'.");
  }
  Strings failures;
  for (const Baseline& test : profile.tests) {
    if (test.standing == Standing::pass) {
      return;
    }
    if (failures.size() < 10) {
      failures.push_back(fmt::format("{} is {}: {} {}", test.test.name, name_of(test.standing),
                                     test.reason, test.message));
    }
  }
  throw declined(
      "no test passes on the unedited program:{}\nIf they need the network, or to write outside "
      "the "
      "project, use --no-confine.",
      quoted_tail(join(failures, "\n"), 30));
}

}  // namespace

int Baseline::passing_cases() const {
  return static_cast<int>(std::ranges::count(cases, "passed", &Cases::value_type::second));
}

void Baseline::leave_out(Standing why, const TestResult& result) {
  standing = why;
  reason = result.outcome == Outcome::test_failure ? result.reason : name_of(result.outcome);
  message = result.message;
}

void Baseline::give_unit(TestUnit larger, const std::string& why) {
  constexpr std::array names{"", "needs-class", "needs-suite", "needs-build"};
  unit = larger;
  reason = names.at(static_cast<int>(unit));
  message = why;
  needs = std::max(needs, unit == TestUnit::test_class ? Needs::new_loader : Needs::fresh_jvm);
  if (unit == TestUnit::build) {
    test.driver = Test::no_driver;
  }
}

ToolOrders orders_without_left_out(const std::vector<Baseline>& tests) {
  std::set<std::string> used;
  std::set<std::string> to_fix;
  for (const Baseline& test : tests) {
    if (test.is_usable()) {
      (test.must_be_fixed() ? to_fix : used).insert(test.id_in_build);
    }
  }
  ToolOrders orders;
  for (const Baseline& test : tests) {
    if (to_fix.contains(test.id_in_build)) {
      continue;
    }
    if (!used.contains(test.id_in_build)) {
      orders.left_out.insert(test.id_in_build);
    }
    for (const std::string& name : test.test.spared_cases) {
      orders.spared.insert(test.id_in_build + name);
    }
  }
  return orders;
}

std::vector<int> with_companions(const std::vector<Baseline>& all, const std::vector<int>& tests,
                                 TestUnit least) {
  std::set<std::tuple<int, int, std::string>> units;  // a suite's has no class
  for (const int id : tests) {
    const Test& test = all[id].test;
    const TestUnit unit = std::max(all[id].unit, least);
    if (unit == TestUnit::test_class || unit == TestUnit::suite) {
      units.emplace(test.suite, test.fork, unit == TestUnit::suite ? "" : test.class_name);
    }
  }
  if (units.empty()) {
    return tests;
  }
  std::set<int> wider(tests.begin(), tests.end());
  for (int id = 0; id < std::ssize(all); ++id) {
    const Test& test = all[id].test;
    if (all[id].is_usable() && !all[id].must_be_fixed() && !test.needs_tool() &&
        (units.contains({test.suite, test.fork, ""}) ||
         units.contains({test.suite, test.fork, test.class_name}))) {
      wider.insert(id);
    }
  }
  return {wider.begin(), wider.end()};
}

Profile profile_project(const Project& project, const Strings& must_fix, int jobs) {
  Profile profile =
      unpack(cached(project, {"profile"}, [&] { return pack(measure_baseline(project, jobs)); }));
  if (must_fix.empty()) {
    require_a_passing_test(profile, project.options.test_filter);
    return profile;
  }
  return unpack(cached(project, {"must-fix", must_fix}, [&] {
    demand_fixes(project, must_fix, profile);
    return pack(profile);
  }));
}

std::map<std::string, int> sample_hot_methods(const Project& project, const Profile& profile) {
  Strings classes;
  for (const ProbedClass& probed : profile.classes) {
    classes.push_back(probed.name);
  }
  Json key{"hot"};
  for (const Baseline& baseline : profile.tests) {
    key.push_back(baseline.test.key);
  }
  return cached(project, key, [&] {
    Stage stage("Sampling the tests for hot methods");
    std::map<std::string, int> samples;
    FreshRun run{.keep_going = true};
    run.extend_request = [&](Json& request) { request["sample"] = classes; };
    run.read_reply = [&](const Json& reply) {
      if (reply.contains("started")) {
        stage.show(profile.tests.at(reply["started"]).test.name);
      }
      for (const auto& [method, count] : reply.value("samples", std::map<std::string, int>())) {
        samples[method] += count;
      }
    };
    Workspace workspace(project);
    for (const std::vector<int>& fork : forks_of(profile.tests)) {
      run.tests.clear();
      for (const int id : fork) {
        run.tests.push_back({id, &profile.tests[id].test, baseline_limit});
      }
      run_fresh(workspace, run);
    }
    return Json(samples);
  });
}

}  // namespace mutascape
