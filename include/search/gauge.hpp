#pragma once

#include "search/bench.hpp"
#include "search/promise.hpp"
#include "study/settings.hpp"
#include "worker/meter_jvm.hpp"

namespace mutascape {

/// The tests whose cost `improve` lowers, and what the unedited program does under them.
struct MeasuredTests {
  int suite = 0;
  std::vector<int> tests;
  /// The costliest of them, which the search measures.
  std::vector<int> sample;
  /// These are of the sample.
  Reading reading;
  /// By how much two readings differ, as a share.
  double noise = 0;
};

/// A cheap and steady measure of a goal.
class Gauge {
 public:
  /// Measures the unedited program. Having no test to measure is a UserError.
  Gauge(const Experiment& experiment, const Ambition& ambition);

  /// A fast engine that gives a cost to each variant that passes.
  [[nodiscard]] std::unique_ptr<Engine> make_engine(Workshop& workshop, int lane) const;

  /// A change in cost that is smaller than this is noise, or not worth an edit.
  [[nodiscard]] double least_gain() const;

  /// For each target. Those that are not hot have none.
  [[nodiscard]] std::vector<LineWeights> line_weights() const;

  static SearchBench::Merit merit();

  [[nodiscard]] const std::string& goal() const { return goal_; }
  [[nodiscard]] const MeasuredTests& workload() const { return workload_; }
  [[nodiscard]] std::vector<TestOrder> orders(const std::vector<int>& tests) const;
  /// In the goal's own unit.
  [[nodiscard]] double amount_of(const Work& work) const;
  /// For the goal of size, which needs no run.
  [[nodiscard]] double cost_by_size(const Variant& variant) const;

 private:
  void choose_tests(const Strings& globs);
  void measure_workload();

  const Experiment& experiment_;
  std::string goal_;
  Limits limits_;
  MeasuredTests workload_;
  /// Of the targets.
  double tokens_ = 0;
};

}  // namespace mutascape
