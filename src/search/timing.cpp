#include "search/timing.hpp"

#include <algorithm>
#include <cmath>

#include "report/statistics.hpp"
#include "util/stage.hpp"

namespace mutascape {
namespace {

constexpr std::array pairs_at_each_look{5, 10, 20, 40};
constexpr double confidence = 0.999;
constexpr double least_real_gain = 0.01;
/// A quick workload is repeated in each JVM for about this long.
constexpr Duration time_in_a_jvm = std::chrono::milliseconds(300);
constexpr std::int64_t most_rounds = 200;
/// From this share of sleep on, it is the wall clock that matters.
constexpr double least_sleep = 0.1;

}  // namespace

Saving compare_in_pairs(const std::function<double(bool patched)>& measure) {
  Numbers logarithms;
  Saving gain;
  for (const int pairs : pairs_at_each_look) {
    while (std::ssize(logarithms) < pairs) {
      const bool patch_first = logarithms.size() % 2 == 1;
      const double first = measure(patch_first);
      const double second = measure(!patch_first);
      if (std::isnan(first + second)) {
        return {};
      }
      // Amounts are in bytes or nanoseconds, and may be 0.
      logarithms.push_back((patch_first ? 1 : -1) * (std::log1p(first) - std::log1p(second)));
    }
    const Estimate mean = mean_with_interval(logarithms, confidence);
    gain = {"", -std::expm1(mean.value), -std::expm1(mean.high), -std::expm1(mean.low), pairs};
    const bool is_hopeless = pairs > pairs_at_each_look[1] && gain.value < least_real_gain;
    if (is_real(gain) || gain.high < least_real_gain || is_hopeless) {
      break;
    }
  }
  return gain;
}

bool is_real(const Saving& gain) { return gain.low >= least_real_gain; }

Saving measure_gain(const Gauge& gauge, const Project& project, const Overlay& patch) {
  const MeasuredTests& workload = gauge.workload();
  const bool is_memory = gauge.goal() == "memory";
  const Work counted = workload.reading.total();
  const bool sleeps = counted.steps_asleep > least_sleep * counted.steps;
  const auto kind = is_memory ? MeterJvm::Kind::counting : MeterJvm::Kind::plain;
  Workspace workspace(project);
  std::vector<TestOrder> tests = gauge.orders(workload.tests);
  int rounds = 1;
  if (!is_memory) {
    MeterJvm jvm(workspace, workload.suite, kind);
    jvm.run(tests);
    const Duration once = std::max(Duration(1), jvm.run(tests).total().wall);
    rounds = static_cast<int>(std::clamp<std::int64_t>(time_in_a_jvm / once, 1, most_rounds));
  }
  Stage stage("Measuring in fresh JVMs");
  int jvms = 0;
  Saving gain = compare_in_pairs([&](bool patched) {
    stage.show(fmt::format("pair {}", 1 + jvms++ / 2));
    MeterJvm jvm(workspace, workload.suite, kind, patched ? patch : Overlay());
    if (is_memory) {  // what loading its classes takes is not the program's
      jvm.run(tests);
    }
    const Reading reading = jvm.run(tests, rounds);
    if (reading.tests.size() < tests.size()) {
      return no_number;
    }
    const Work work = reading.total();
    return is_memory ? work.bytes : static_cast<double>((sleeps ? work.wall : work.cpu).count());
  });
  gain.measure = sleeps ? "wall-clock time" : "CPU time";
  if (is_memory) {
    gain.measure = "allocated memory";
  }
  return gain;
}

}  // namespace mutascape
