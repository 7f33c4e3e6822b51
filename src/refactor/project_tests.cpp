// A project's own tests as witnesses.

#include <algorithm>

#include "profile/listing.hpp"
#include "refactor/checker.hpp"
#include "util/hash.hpp"
#include "worker/fresh_jvm.hpp"

namespace mutascape {
namespace {

using std::chrono::seconds;
using TestResults = std::map<std::string, TestResult>;

constexpr std::size_t max_test_confirmations = 5;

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

/// Whether an old test failed only because it uses a name that has gone.
bool misses_a_name(const TestResult& result) {
  return result.failed() &&
         std::ranges::any_of(Strings{"NoSuchMethod", "NoSuchField", "NoClassDefFound",
                                     "ClassNotFound", "VerifyError", "IllegalAccess",
                                     "IncompatibleClassChange", "AbstractMethodError"},
                             [&](auto& it) {
                               return (result.reason + result.message).find(it) !=
                                      std::string::npos;
                             });
}

Witness witness_of(const std::string& test, const TestResult& result) {
  const std::string how =
      result.reason.empty() ? std::string(name_of(result.outcome)) : result.reason;
  return {"test", {test}, {test}, "passes", "fails: " + how + ": " + result.message};
}

}  // namespace

// A refactoring may have to change tests, but a changed test can also hide a change. So the tests
// of before are the judges wherever they still link, and those of after elsewhere.
Finding compare_tests(const Project& before, const Project& after) {
  Bench old_tests(before);
  Bench new_tests(after);
  TestResults passing = old_tests.run(nullptr);
  const auto failing = std::ranges::count_if(passing, [](auto& it) { return it.second.failed(); });
  std::erase_if(passing, [](const auto& it) { return it.second.outcome != Outcome::pass; });
  const bool edited = test_classes_of(before) != test_classes_of(after) &&
                      before.build.modules.size() == after.build.modules.size();
  const std::vector<ClassFiles> classes =
      edited ? transplant(before, after) : std::vector<ClassFiles>();
  const auto run_after = [&](const TestResults& chosen) {
    TestResults results = edited ? old_tests.run(&chosen, classes) : TestResults();
    std::erase_if(results, [](const auto& it) { return misses_a_name(it.second); });
    TestResults rest = chosen;
    std::erase_if(rest, [&](const auto& it) { return results.contains(it.first); });
    results.merge(new_tests.run(&rest));
    return results;
  };

  Finding finding{.verdict = CheckVerdict::no_difference_found};
  if (failing > 0) {
    finding.notes.push_back("Left out, for failing before too: " + counted(failing, "test"));
  }
  if (old_tests.beyond_us() > 0) {
    finding.notes.push_back("Left out, since only the build tool can run them: " +
                            counted(old_tests.beyond_us(), "test"));
  }
  std::size_t suspects = 0;
  for (const auto& it : run_after(passing)) {
    const std::string& name = it.first;
    const TestResult& result = it.second;
    finding.run.tests += result.outcome == Outcome::pass ? 1 : 0;
    if (!result.failed() || ++suspects > max_test_confirmations) {
      continue;
    }
    const auto repeats = [&](const TestResults& chosen) {
      bool same = true;
      for (int round = 0; same && round < 2; ++round) {
        same = !old_tests.run(&chosen)[name].failed() && run_after(chosen)[name].failed();
      }
      return same;
    };
    const TestResults alone{{name, passing.at(name)}};
    if (result.outcome != Outcome::timeout &&
        (repeats(alone) || (suspects == 1 && repeats(passing)))) {
      return {.verdict = CheckVerdict::behaviour_change,
              .witness = witness_of(name, result),
              .run = finding.run};
    }
    finding.verdict = CheckVerdict::inconclusive;
    finding.reason = fmt::format("the test {} {}", name,
                                 result.outcome == Outcome::timeout
                                     ? "times out, only on the program after"
                                     : "varies by itself. Leave it out with --exclude-tests");
  }
  return finding;
}

}  // namespace mutascape
