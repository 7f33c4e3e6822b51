#pragma once

#include <mutex>
#include <optional>

#include "profile/profile.hpp"
#include "worker/workspace.hpp"

namespace mutascape {

/// How long each test may take: the same on both engines, and safe to use from any thread.
///
/// The limits follow the unedited test's time in a fresh JVM of its own. Measuring that for every
/// test would take too long, so they start from its time within the suite, which is lower, and a
/// test is measured alone when it first runs into them.
class Limits {
 public:
  /// `flat` is a wall-clock limit for every test, in place of the usual ones.
  Limits(const std::vector<Baseline>& tests, std::optional<Duration> flat);

  /// An id past the last test's stands for one that a patch adds. It gets ten times the limits of
  /// the slowest.
  [[nodiscard]] Limit of(int test) const;
  [[nodiscard]] TestOrder order(int test) const;
  [[nodiscard]] std::vector<TestOrder> orders(const std::vector<int>& tests) const;

  /// For what the build tool's JVMs do between tests. It is no less than `least`.
  static Limit of_gaps(const Recipe& recipe, Limit least);

  /// Makes a test's limits final.
  void settle(int test, Workspace& workspace);

  /// For the message of a test that ran into its limits.
  [[nodiscard]] std::string describe(int test) const;

 private:
  const std::vector<Baseline>& tests_;
  bool is_flat_;
  mutable std::mutex mutex_;
  std::vector<Limit> limits_;
  Limit of_new_tests_;
  std::vector<std::once_flag> settled_;
};

}  // namespace mutascape
