#pragma once

#include "profile/probes.hpp"
#include "project/tool_tests.hpp"

namespace mutascape {

/// How a test does on the unedited program. Those that pass, are skipped or must be fixed are used.
enum class Standing : std::uint8_t {
  pass,
  skipped,
  failing,
  flaky,
  /// Only stored runs have this.
  order_dependent,
  too_slow,
  must_fix
};

inline constexpr std::array<std::string_view, 7> standing_names{
    "pass", "skipped", "failing", "flaky", "order-dependent", "too-slow", "must-fix"};

inline std::string_view name_of(Standing standing) {
  return standing_names.at(static_cast<int>(standing));
}

/// What it takes to undo a test.
enum class Needs : std::uint8_t {
  rollback,
  /// The state that it leaves is too large, or never the same twice, so it cannot be compared.
  blind_rollback,
  new_loader,
  fresh_jvm
};

/// The smallest run in which a test behaves as it does under the build tool.
enum class TestUnit : std::uint8_t { test, test_class, suite, build };

struct Baseline {
  Test test;
  /// By Suite::id_of.
  std::string id_in_build;
  Standing standing = Standing::pass;
  TestUnit unit = TestUnit::test;
  /// For a test that is left out: the outcome or exception, and its message. For one with a larger
  /// unit: that, and why.
  std::string reason;
  std::string message;
  Cases cases;
  /// Under the build tool, with its class's set-up.
  std::int64_t cpu_ns = 0;
  std::int64_t wall_ns = 0;
  /// With only its share of that.
  std::int64_t own_wall_ns = 0;
  /// The least that it has taken in any run, which is about what it takes in a warm JVM.
  std::int64_t least_wall_ns = 0;
  Needs needs = Needs::rollback;
  /// What keeps it from a shared loader, if that is known.
  std::string hindrance;
  /// False once it has been seen to leave shared state alone.
  bool changes_state = true;
  /// It passed although every line number had been moved.
  bool ignores_lines = false;
  /// It uses random numbers or threads, or has failed once for no reason that we know.
  bool is_chancy = false;
  /// The probes of the main classes that it depends on, in order.
  std::vector<int> probes;
  /// Those of them that it hits only after other tests.
  std::vector<int> probes_after_others;
  /// It may run more than its probes show.
  bool is_unseen = false;

  [[nodiscard]] bool must_be_fixed() const { return standing == Standing::must_fix; }
  [[nodiscard]] bool is_usable() const { return standing <= Standing::skipped || must_be_fixed(); }
  [[nodiscard]] int passing_cases() const;

  void leave_out(Standing why, const TestResult& result);
  void give_unit(TestUnit larger, const std::string& why);
};

/// Keeps the build tool from the tests that are left out, and from minding the cases that are.
ToolOrders orders_without_left_out(const std::vector<Baseline>& tests);

/// The tests with all that run in a unit with one of them, in order. `least` widens every unit.
std::vector<int> with_companions(const std::vector<Baseline>& all, const std::vector<int>& tests,
                                 TestUnit least = TestUnit::test);

struct Profile {
  /// In running order, suite by suite.
  std::vector<Baseline> tests;
  std::vector<ProbedClass> classes;
  /// Main classes whose files some test reads or loads by itself, and those whose members one
  /// lists.
  std::set<std::string> read_classes;
  std::set<std::string> inspected_classes;
  /// Those in which one looks for a field, or for the annotations on a method.
  std::set<std::string> examined_classes;
  /// Code whose result something outside the project keeps from one test for the next.
  std::set<int> remembered_probes;
};

/// Takes the tests that the build tool has run, and runs them twice more unless the cache has the
/// result: with probes, and each by itself. The failing tests that `must_fix` names are used too.
Profile profile_project(const Project& project, const Strings& must_fix, int jobs);

/// Flight Recorder's samples of a run of the usable tests, by `pkg/Class.name(descriptor)`.
std::map<std::string, int> sample_hot_methods(const Project& project, const Profile& profile);

}  // namespace mutascape
