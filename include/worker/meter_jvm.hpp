#pragma once

#include "jvm/worker_process.hpp"
#include "worker/workspace.hpp"

namespace mutascape {

/// What tests cost. All but the times is only what was done for the project's methods.
struct Work {
  /// Instructions. A nanosecond of sleep counts as one.
  double steps = 0;
  double steps_asleep = 0;
  double bytes = 0;
  Duration wall{};
  Duration cpu{};

  Work& operator+=(const Work& more);
};

struct Reading {
  /// Of the tests that passed every time, by their ids.
  std::map<int, Work> tests;
  /// The steps in each `pkg/Class.name`, with what it calls.
  std::map<std::string, double> methods;

  [[nodiscard]] Work total() const;
};

/// A JVM that runs tests of one suite again and again. It lives as long as this does.
class MeterJvm {
 public:
  /// One that does not count is as the build starts it, and gives only times.
  enum class Kind { counting, plain };

  /// It starts with the `classes` in place of the project's.
  MeterJvm(Workspace& workspace, int suite, Kind kind, const Overlay& classes = {});

  /// The sum of so many rounds. It has no tests if the JVM is lost.
  Reading run(const std::vector<TestOrder>& tests, int rounds = 1);

  /// For one that counts: a round with other code in the project's classes. Null if they have other
  /// members too, which takes another JVM.
  std::optional<Reading> run_with(const Overlay& classes, const std::vector<TestOrder>& tests);

 private:
  Json ask(Json request, const std::vector<TestOrder>& tests, int rounds);

  std::unique_ptr<WorkerProcess> jvm_;
  Workspace& workspace_;
};

}  // namespace mutascape
