#include "profile/profile.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "jvm/jvm.hpp"
#include "profile/baseline.hpp"
#include "profile/must_fix.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"

namespace mutascape {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Test, suite, driver, class_name, key, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Baseline, test, standing, reason, message, cases, cpu_ns,
                                   wall_ns, needs, ignores_lines, probes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Probe, id, line, is_branch)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProbedMethod, name, descriptor, parameter_types, probes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProbedClass, module, name, source, methods)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Profile, tests, classes)

namespace {

/// What `measure` gave for this build, the options of its test JVMs and `key`.
Json cached(const Project& project, const Json& key, const std::function<Json()>& measure) {
  const ProjectOptions& options = project.options;
  const Json whole_key{key, options.jvm_arguments, options.heap, options.confined};
  const fs::path file = project.cache / (hash_of(whole_key.dump()).hex() + ".cbor");
  const Fd lock = fs::exists(file) ? Fd() : lock_file(file.string() + ".lock");
  if (fs::exists(file)) {
    return decode_message(read_file(file));
  }
  Json value = measure();
  std::string bytes;
  Json::to_cbor(value, bytes);
  write_file(file, bytes);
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
      "no test passes on the unedited program:{}\nIf they pass under the build tool, they may need "
      "--no-confine, --jvm-arg or --heap.",
      quoted_tail(join(failures, "\n"), 30));
}

}  // namespace

void read_measurements(const Json& result, Baseline& test) {
  test.cases = result.value("cases", test.cases);
  test.cpu_ns = result.value("cpu_ns", 0L) + result.value("set_up_cpu_ns", 0L);
  test.wall_ns = result.value("wall_ns", 0L) + result.value("set_up_wall_ns", 0L);
}

Profile profile_project(const Project& project, const NameFilter& test_filter,
                        const Strings& must_fix, int jobs) {
  const Json key{"profile", test_filter.include, test_filter.exclude};
  Profile profile = cached(project, key, [&] {
    const Profile measured = measure_baseline(project, test_filter, jobs);
    if (must_fix.empty()) {
      require_a_passing_test(measured, test_filter);
    }
    return Json(measured);
  });
  if (must_fix.empty()) {
    require_a_passing_test(profile, test_filter);
    return profile;
  }
  return cached(project, {"must-fix", key, must_fix}, [&] {
    demand_fixes(project, must_fix, profile);
    return Json(profile);
  });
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
    log::info("Sampling the test run for hot methods");
    std::map<std::string, int> samples;
    FreshRun run{.keep_going = true};
    run.extend_request = [&](Json& request) { request["sample"] = classes; };
    run.read_reply = [&](const Json& reply) {
      for (const auto& [method, count] : reply.value("samples", std::map<std::string, int>())) {
        samples[method] += count;
      }
    };
    Workspace workspace(project);
    for (int suite = 0; suite < std::ssize(project.build.suites); ++suite) {
      run.tests = baseline_orders(profile, suite);
      run_fresh(workspace, run);
    }
    return Json(samples);
  });
}

}  // namespace mutascape
