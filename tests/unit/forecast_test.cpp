#include "study/forecast.hpp"

#include <gmock/gmock.h>

#include "engine/delays.hpp"
#include "study/batches.hpp"

namespace mutascape {
namespace {

using namespace std::chrono_literals;

/// Target 0 has a test that takes no time, and target 1 one of two seconds.
Experiment with_a_slow_test() {
  const auto file =
      std::make_shared<const JavaFile>(parse_java("A.java", "class A { void f() {} }"));
  const Method* method = file->methods.data();
  return {.tests = {{.test = {.name = "T#quick"}},
                    {.test = {.name = "T#slow"}, .least_wall_ns = Duration(2s).count()}},
          .targets = {{{file}, method, {0}}, {{file}, method, {1}}}};
}

std::vector<Candidate> batch_of(int target, std::size_t size) {
  return {size, {.variant = {.target = target}}};
}

/// Leaves the first `open` of a thousand to be tested, and tests some of them.
void judge(Forecast& forecast, int target, std::size_t open, int tested, Duration each) {
  forecast.note_compiled(batch_of(target, 1000), std::vector<std::size_t>(open), 300ms);
  for (int i = 0; i < tested; ++i) {
    forecast.note_tested({.target = target}, each);
  }
}

double seconds_left(const Forecast& forecast) { return in_seconds(forecast.left().value_or(0s)); }

TEST(Forecast, QuickBatchesThatComeFirstDoNotHideTheSlowOnes) {
  Forecast forecast(with_a_slow_test(), 1, 2000);
  EXPECT_EQ(forecast.left(), std::nullopt);
  forecast.expect({batch_of(0, 1000), batch_of(1, 1000)}, 2000);
  judge(forecast, 0, 300, 300, 4ms);
  EXPECT_NEAR(seconds_left(forecast), 300 * 2, 10);
}

TEST(Forecast, FollowsThePaceAndCountsTheWindowsAndLanes) {
  Forecast forecast(with_a_slow_test(), 2, 10'000);
  forecast.expect({batch_of(1, 1000)}, 1000);
  judge(forecast, 1, 100, 100, 3s);
  EXPECT_NEAR(seconds_left(forecast), 9 * 300 / 2.0, 20);
}

TEST(Forecast, AMethodWhoseVariantsHangHasItsOwnPace) {
  Forecast forecast(with_a_slow_test(), 1, 2000);
  forecast.expect({batch_of(0, 1000), batch_of(1, 1000)}, 2000);
  judge(forecast, 1, 100, 100, 2s);
  judge(forecast, 0, 120, 20, 10s);
  EXPECT_NEAR(seconds_left(forecast), 100 * 10, 100);
}

TEST(Forecast, ATestInAFreshJvmCostsItsStartAndItsClassesSetUp) {
  Experiment experiment = with_a_slow_test();
  experiment.tests[0].needs = Needs::fresh_jvm;
  experiment.tests[0].wall_ns = Duration(3s).count();
  Forecast forecast(experiment, 1, 1000);
  forecast.expect({batch_of(0, 1000)}, 1000);
  judge(forecast, 0, 100, 0, 0s);
  EXPECT_NEAR(seconds_left(forecast), 100 * 3.5, 10);
}

TEST(Delays, AreToldOfOnlyIfTheyTakeMostOfTheTime) {
  Experiment experiment = with_a_slow_test();
  experiment.tests[0].needs = Needs::fresh_jvm;
  experiment.tests[0].hindrance = "threads are left";
  Delays delays(experiment.tests);
  delays.note({0, 1}, {{{.test = 0}, {.test = 1, .wall = 6s}}, "fresh-jvm"}, 8s);
  EXPECT_EQ(delays.explain(20s), std::nullopt);
  EXPECT_THAT(delays.explain(10s).value_or(""),
              testing::EndsWith("60%  T#slow takes 2 s\n"
                                "  20%  T#quick needs a fresh JVM (threads are left)"));
}

TEST(Batches, AMethodWithSlowTestsIsSpreadOverTheLanesAndComesFirst) {
  const auto file =
      std::make_shared<const JavaFile>(parse_java("A.java", "class A { void f() {} }"));
  const Method* method = file->methods.data();
  const Experiment experiment{.tests = {{.least_wall_ns = 10'000'000'000}},
                              .targets = {{{file}, method}, {{file}, method, {0}}}};
  std::deque<Candidate> window(100, {.variant = {.target = 0}});
  window.resize(124, {.variant = {.target = 1}});
  EXPECT_EQ(group_by_file(window, experiment.targets, 2, nullptr).size(), 1);

  const Forecast forecast(experiment, 2, 124);
  const std::vector<Batch> batches = group_by_file(window, experiment.targets, 2, &forecast);
  EXPECT_EQ(batches.size(), 5);
  EXPECT_EQ(batches.front().size(), 5);
}

TEST(Batches, AHugeMethodsVariantsComeInSmallOnes) {
  const auto file = std::make_shared<const JavaFile>(
      parse_java("A.java", "class A { void f() {" + std::string(1 << 20, ' ') + "} }"));
  const std::deque<Candidate> window(20, {.variant = {.target = 0}});
  EXPECT_EQ(group_by_file(window, {{{file}, file->methods.data()}}, 2, nullptr).size(), 3);
}

}  // namespace
}  // namespace mutascape
