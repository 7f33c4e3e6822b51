#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "util/clock.hpp"
#include "util/json.hpp"
#include "util/text.hpp"

namespace mutascape {

/// What became of a variant, or of one test. The database stores these by number.
enum class Outcome : std::uint8_t {
  refused,
  compile_error,
  compiled,
  test_failure,
  timeout,
  out_of_memory,
  exit,
  crash,
  pass,
  /// Only a test is: it is disabled, or one of its assumptions failed.
  skipped,
  /// Only a patch that was made elsewhere is.
  does_not_apply,
};

inline constexpr std::array<std::string_view, 11> outcome_names{
    "refused", "compile-error", "compiled", "test-failure", "timeout",       "out-of-memory",
    "exit",    "crash",         "pass",     "skipped",      "does-not-apply"};

inline std::string_view name_of(Outcome outcome) {
  return outcome_names.at(static_cast<int>(outcome));
}

/// The name must be one of `outcome_names`.
Outcome outcome_named(std::string_view name);

/// It compiled, and did not pass its tests.
inline bool is_failure(Outcome outcome) {
  return outcome >= Outcome::test_failure && outcome <= Outcome::crash;
}

/// Whether two outcomes give the same `compiled` and `passed`.
inline bool agree(Outcome a, Outcome b) { return a == b || (is_failure(a) && is_failure(b)); }

/// The smallest thing that can be chosen to run: a test method, with all its parameters' cases.
struct Test {
  /// An index into the build's suites.
  int suite = 0;
  std::string driver;
  /// The class that the build tool hands to JUnit, with `#2` the second time that it does.
  std::string class_name;
  /// What the driver knows it by.
  std::string key;
  /// `pkg.Class#name`
  std::string name;
  /// Tests of one suite share a JVM only if they have the same number here.
  int fork = 0;
  /// It needs more than our usual heap.
  bool is_greedy = false;
  /// Its cases that fail on the unedited program. They run with the others, and judge nothing.
  Strings spared_cases;

  /// Only the build tool can run it.
  static constexpr std::string_view no_driver = "Build";
  [[nodiscard]] bool needs_tool() const { return driver == no_driver; }
};

/// A test as a worker is told of it. The id is its index among the project's tests.
struct TestOrder {
  int id = 0;
  const Test* test = nullptr;
  Limit limit;
};

struct TestResult {
  int test = 0;
  Outcome outcome = Outcome::pass;
  /// The exception's class and message.
  std::string reason;
  std::string message;
  Duration wall{};
  Duration cpu{};
  /// These three are for a failure: the lines of the test's class that led to it, if any are known,
  /// and how its cases did.
  std::string place;
  int passes = 0;
  int failures = 0;

  [[nodiscard]] bool failed() const {
    return outcome != Outcome::pass && outcome != Outcome::skipped;
  }
};

const TestResult* first_failure(const std::vector<TestResult>& results);

/// Compiled classes that take the place of a module's own, by names such as `pkg/Name`.
struct ClassFiles {
  /// The module's class folder.
  std::string folder;
  std::map<std::string, std::string> files;
  Strings removed;
};

/// All that a variant changes, by class folder.
using Overlay = std::vector<ClassFiles>;

/// For where the folders do not matter.
ClassFiles all_classes_of(const Overlay& overlay);

void to_json(Json& json, const TestOrder& order);
void from_json(const Json& json, TestResult& result);

}  // namespace mutascape
