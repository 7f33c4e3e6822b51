#pragma once

#include "profile/probes.hpp"

namespace mutascape {

/// How a test does on the unedited program. Those that pass, are skipped or must be fixed are used.
enum class Standing : std::uint8_t {
  pass,
  skipped,
  failing,
  flaky,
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
enum class Needs : std::uint8_t { rollback, new_loader, fresh_jvm };

struct Baseline {
  Test test;
  Standing standing = Standing::pass;
  /// For a test that is left out: the outcome or exception, and its message.
  std::string reason;
  std::string message;
  /// What the build tool counts: each case's name, and `passed`, `skipped` or `failed`.
  std::vector<std::pair<std::string, std::string>> cases;
  /// In the first run of the whole suite, with its class's set-up.
  std::int64_t cpu_ns = 0;
  std::int64_t wall_ns = 0;
  Needs needs = Needs::rollback;
  /// It passed although every line number had been moved.
  bool ignores_lines = false;
  /// The probes of the main classes that it depends on, in order.
  std::vector<int> probes;

  [[nodiscard]] bool must_be_fixed() const { return standing == Standing::must_fix; }
  [[nodiscard]] bool is_usable() const { return standing <= Standing::skipped || must_be_fixed(); }
};

/// Takes the cases and times from a worker's result, if it has them.
void read_measurements(const Json& result, Baseline& test);

struct Profile {
  /// In running order, suite by suite.
  std::vector<Baseline> tests;
  std::vector<ProbedClass> classes;
};

/// Runs the unedited tests three times, unless the cache has the result: plainly, with coverage,
/// and each by itself on untouched state. The failing tests that `must_fix` names are used too.
Profile profile_project(const Project& project, const NameFilter& test_filter,
                        const Strings& must_fix, int jobs);

/// Flight Recorder's samples of a run of the usable tests, by `pkg/Class.name(descriptor)`.
std::map<std::string, int> sample_hot_methods(const Project& project, const Profile& profile);

}  // namespace mutascape
