#pragma once

#include "jvm/worker_process.hpp"
#include "worker/workspace.hpp"

namespace mutascape {

/// A suite's long-lived test JVM. It is started when needed, and again whenever it is used up.
class WarmJvm {
 public:
  /// `tests` have the limits for variants, and `patient_tests` those for unedited code.
  WarmJvm(Workspace& workspace, std::vector<TestOrder> tests, std::vector<TestOrder> patient_tests);

  /// Makes it move every line number, to find the tests that would notice.
  void shift_lines() { shifts_lines_ = true; }

  /// The classes with siblings that later requests refer to. They must outlive their use.
  void use_bundle(const ClassFiles* bundle);

  /// Sends a request to run the tests that it lists. A JVM that is lost gives the doubt "lost",
  /// and a run that a suspension may have spoilt the doubt "again".
  Json run(const Json& request);

  /// Makes the next run start with a new class loader.
  void discard_loader();

  /// Ends the JVM, to free its memory.
  void stop();

 private:
  Json ask(const Json& request);
  void prepare();

  Workspace& workspace_;
  std::vector<TestOrder> tests_;
  std::vector<TestOrder> patient_tests_;
  std::map<int, Duration> wall_limits_;
  const ClassFiles* bundle_ = nullptr;
  bool bundle_sent_ = false;
  bool shifts_lines_ = false;
  bool discarding_ = false;
  /// In a row.
  int disturbed_runs_ = 0;
  std::unique_ptr<WorkerProcess> jvm_;
};

/// Adds `classes` and `removed` to a request.
void add_classes(Json& request, const ClassFiles& classes);

}  // namespace mutascape
