#pragma once

#include <mutex>

#include "profile/profile.hpp"
#include "worker/fresh_jvm.hpp"

namespace mutascape {

/// Runs unedited tests in fresh JVMs, and gathers what each of them depends on. Several threads may
/// use it, each with its own workspace.
class Survey {
 public:
  /// `shifted` also moves every line number, to find the tests that would notice.
  enum class Probing { off, on, shifted };

  /// The tests that did not behave as they do under the build, each with what it did instead.
  using Misfits = std::map<int, TestResult>;

  Survey(Instrumented& instrumented, Profile& profile);

  /// The tests must be of one suite and one fork.
  Misfits run(Workspace& workspace, const std::vector<int>& tests, Probing probing,
              const std::function<void(int)>& on_start = {});
  /// Without probes, on other class files.
  Misfits run_on(const Overlay& classes, Workspace& workspace, const std::vector<int>& tests);

  /// Takes in the coverage and the times in a worker's reply. `alone` is for one test by itself.
  void take(const Json& reply, bool alone);
  /// The same for an event of the build tool's JVMs, all of which counts for all these tests.
  void take(const Json& event, const std::vector<int>& tests);

  /// Makes each of the tests depend on all that any of `others` does.
  void share_hits(const std::vector<int>& tests, const std::vector<int>& others);
  /// For a test whose doings cannot be seen: it counts as entering every method that it could.
  void assume_the_worst(int test);

  /// Whether it reads class files, or starts a program that may.
  [[nodiscard]] bool reads_classes(int test) const;
  [[nodiscard]] bool has_hits(int test) const;
  [[nodiscard]] bool uses_chance(int test) const;

  /// Notes the methods that a test entered the first time and not the second. Something that
  /// outlives the project's state has kept what they gave.
  void compare_runs(const Hits& first, const Hits& second);

  /// Gives these tests their probes.
  void conclude(const std::vector<int>& tests);

  [[nodiscard]] const fs::path& probed_file() const { return probed_file_; }

 private:
  Misfits run(Workspace& workspace, const std::vector<int>& tests, FreshRun run,
              const std::function<void(int)>& on_start);
  void take_notes(const Json& reply, const std::vector<int>& tests);
  void add_entries(int test, const std::function<bool(const ProbedClass&)>& wanted);
  [[nodiscard]] bool has_a_race(int test) const;

  Instrumented& instrumented_;
  Profile& profile_;
  fs::path probed_file_;
  std::map<Probing, Strings> agent_flags_;
  mutable std::recursive_mutex mutex_;
  std::vector<Hits> hits_;
  /// Those of them that it had when it ran alone.
  std::map<int, Hits> hits_alone_;
  /// Those that it had every time that it ran alone.
  std::map<int, Hits> steady_hits_;
  /// The tests in which several threads ran the project's code.
  std::set<int> concurrent_;
  /// Methods' entries that count although they were not seen to be hit.
  std::vector<Hits> assumed_;
  std::set<int> readers_;
};

}  // namespace mutascape
