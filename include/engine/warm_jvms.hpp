#pragma once

#include <nlohmann/json.hpp>

#include "engine/fresh_tester.hpp"
#include "engine/selection.hpp"
#include "worker/warm_jvm.hpp"

namespace mutascape {

/// Gives the variant's own class files, compiling them if need be.
using RealClasses = std::function<Overlay()>;

/// A folder may not be on the suite's path, or come after one with a class of the same name.
bool loads_from(const Suite& suite, const std::string& folder, const std::string& class_name);

/// A method's tests in one of the build's JVMs.
struct TestList {
  const Target* target = nullptr;
  int suite = 0;
  std::vector<int> tests;
  /// The most that any of them does.
  Needs needs = Needs::rollback;
  /// No other test may, or has to, be run after these.
  bool is_all = false;

  [[nodiscard]] TestList with(std::vector<int> others) const {
    return {target, suite, std::move(others), needs, is_all};
  }
};

/// The request to run the tests in a new loader: with a sibling of the bundle, or with none for 0.
/// Null `steps` set no limit.
Json reloading(const TestList& list, int sibling, const Json& steps = {});

struct WarmReply {  // NOLINT(bugprone-exception-escape): Json's destructor allocates
  Json fields = Json::object();
  std::vector<TestResult> results;
  /// Why it is not to be believed. `state` and `files` can be settled by a new loader.
  std::string doubt;

  [[nodiscard]] bool passed() const { return doubt.empty() && first_failure(results) == nullptr; }
  [[nodiscard]] bool leaves_state() const { return doubt == "state" || doubt == "files"; }
};

/// One lane's warm JVMs, one for each suite, and what the unedited code has done in them.
class WarmJvms {
 public:
  /// Whether the unedited code passes a list of tests each way. Null until it has been tried.
  struct Ways {
    std::optional<bool> shared_loader;
    /// In the shared loader too, but where some of the tests have no control.
    std::optional<bool> presuming;
    std::optional<bool> siblings_in_new_loader;
    std::optional<bool> new_loader;
    /// How many variants have been run so.
    int presumptions = 0;
  };

  /// What is known of a JVM's shared loader.
  struct Loader {
    /// By their tests, while it lives.
    std::map<std::vector<int>, Control> controls;
    /// The probes that were hit while one of its classes was being initialised, in order.
    std::vector<int> init_probes;
    /// Whether it outlived the latest run.
    bool lives = false;
  };

  WarmJvms(Workshop& workshop, FreshTester& fresh) : workshop_(workshop), fresh_(fresh) {}

  /// The bundle that siblings belong to from now on.
  void use_bundle(ClassFiles bundle);

  /// In the JVM of the list's suite. The request names the tests to run.
  WarmReply run(const TestList& list, Json request);

  /// Adds those of the classes that the list's suite would load.
  [[nodiscard]] Json with_classes(Json request, const TestList& list, const Overlay& overlay) const;

  Loader& loader_of(int suite) { return jvm_of(suite).loader; }
  Ways& ways_of(const TestList& list) { return ways_[list.tests]; }

  /// Whether the unedited code has run these tests in a shared loader that still lives.
  [[nodiscard]] bool has_control(const std::vector<int>& tests) const;

 private:
  struct SuiteJvm {
    WarmJvm jvm;
    Loader loader;
  };

  SuiteJvm& jvm_of(int suite);

  Workshop& workshop_;
  FreshTester& fresh_;
  ClassFiles bundle_;
  std::map<std::vector<int>, Ways> ways_;
  std::map<int, SuiteJvm> jvms_;
  /// The suites whose JVMs may be running, the latest last.
  std::vector<int> recent_suites_;
};

}  // namespace mutascape
