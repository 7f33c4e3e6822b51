// A Java project's own tests as witnesses.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "profile/listing.hpp"
#include "refactor/checker.hpp"
#include "refactor/test_comparison.hpp"
#include "util/hash.hpp"
#include "worker/fresh_jvm.hpp"

namespace mutascape {
namespace {

using std::chrono::seconds;

/// A build's tests, and its main classes or another's to run them on.
class Bench {
 public:
  explicit Bench(const Project& project) : workspace_(project) {
    for (Baseline& listed : list_tests(workspace_)) {
      if (listed.test.needs_tool()) {
        ++beyond_us_;
      } else {
        tests_.push_back(std::move(listed.test));
      }
    }
  }

  /// How many tests only the build tool can run.
  [[nodiscard]] std::size_t beyond_us() const { return beyond_us_; }

  /// With `baseline`, only its tests run, under limits that follow from it.
  TestResults run(const TestResults* baseline, const std::vector<ClassFiles>& classes = {}) {
    std::map<std::pair<int, int>, FreshRun> runs;
    for (int id = 0; id < std::ssize(tests_); ++id) {
      Limit limit{seconds(120), seconds(120)};
      if (baseline != nullptr) {
        const auto known = baseline->find(tests_[id].name);
        if (known == baseline->end()) {
          continue;
        }
        limit = {10 * known->second.cpu + seconds(5), 10 * known->second.wall + seconds(30)};
      }
      runs[{tests_[id].suite, tests_[id].fork}].tests.push_back({id, &tests_[id], limit});
    }
    TestResults results;
    for (auto& [fork, run] : runs) {
      run.keep_going = true;
      for (const ClassFiles& module : classes) {
        run.classes.push_back(&module);
      }
      for (const TestResult& result : run_fresh(workspace_, run)) {
        results[tests_[result.test].name] = result;
      }
    }
    return results;
  }

 private:
  Workspace workspace_;
  std::vector<Test> tests_;
  std::size_t beyond_us_ = 0;
};

Hash test_classes_of(const Project& project) {
  Hash hash;
  for (const Suite& suite : project.build.suites) {
    for (const fs::path folder : suite.class_folders) {
      for (const fs::path& file : files_under(folder)) {
        hash = hash.then(read_file(folder / file));
      }
    }
  }
  return hash;
}

/// The main classes of `after`, to stand in the place of those of `before`.
std::vector<ClassFiles> transplant(const Project& before, const Project& after) {
  std::vector<ClassFiles> modules;
  for (std::size_t i = 0; i < before.build.modules.size(); ++i) {
    ClassFiles& module = modules.emplace_back(ClassFiles{before.build.modules[i].classes});
    const fs::path folder = after.build.modules[i].classes;
    for (const std::string& name : class_files_in({folder})) {
      module.files[name] = read_file(folder / (name + ".class"));
    }
    module.removed = class_files_in({module.folder});
    std::erase_if(module.removed, [&](auto& name) { return module.files.contains(name); });
  }
  return modules;
}

/// The methods of the old tests that override one which has gone.
Strings orphans_of(Checker& checker, const Project& before, const Project& after) {
  std::map<std::string, Strings> folders{{"tests", {}}, {"before", {}}, {"after", {}}};
  for (const Suite& suite : before.build.suites) {
    append(folders["tests"], suite.class_folders);
  }
  for (const auto& [side, project] : {std::pair{"before", &before}, std::pair{"after", &after}}) {
    for (const Module& module : project->build.modules) {
      folders[side].push_back(module.classes);
    }
  }
  Strings readable;
  for (const auto& it : folders) {
    append(readable, it.second);
  }
  Json request = folders;
  request["do"] = "orphans";
  return checker.ask(request, readable).at("orphans");
}

}  // namespace

Finding compare_tests(Checker& checker, const Project& before, const Project& after) {
  Bench old_tests(before);
  Bench new_tests(after);
  TestRunners runners{.before = [&](auto* chosen) { return old_tests.run(chosen); },
                      .after = [&](auto* chosen) { return new_tests.run(chosen); }};
  const bool tests_differ = test_classes_of(before) != test_classes_of(after);
  const Strings orphans = tests_differ ? orphans_of(checker, before, after) : Strings();
  if (tests_differ && orphans.empty() &&
      before.build.modules.size() == after.build.modules.size()) {
    runners.transplanted = [&, classes = transplant(before, after)](auto* chosen) {
      return old_tests.run(chosen, classes);
    };
  }
  Finding finding = compare_tests(runners);
  if (!orphans.empty()) {
    finding.notes.push_back("The tests' new versions were run, since " + orphans[0] +
                            " overrides a method that has gone");
  }
  if (old_tests.beyond_us() > 0) {
    finding.notes.push_back("Left out, since only the build tool can run them: " +
                            counted(old_tests.beyond_us(), "test"));
  }
  return finding;
}

}  // namespace mutascape
