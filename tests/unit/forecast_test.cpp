#include "study/forecast.hpp"

#include <gmock/gmock.h>

#include "engine/delays.hpp"
#include "study/batches.hpp"

namespace mutascape {
namespace {

using namespace std::chrono_literals;

/// Target 0 has a test that takes no time, and target 1 one of two seconds.
Experiment with_a_slow_test() {
  return {.tests = {{.test = {.name = "T#quick"}},
                    {.test = {.name = "T#slow"}, .least_wall_ns = Duration(2s).count()}},
          .targets = {{.tests = {0}}, {.tests = {1}}}};
}

std::vector<Candidate> batch_of(int target, std::size_t size) {
  return {size, {.variant = {.target = target}}};
}

TEST(Forecast, QuickBatchesThatComeFirstDoNotHideTheSlowOnes) {
  Forecast forecast(with_a_slow_test(), 1, 2000);
  EXPECT_EQ(forecast.left(0s), std::nullopt);
  forecast.expect({batch_of(0, 1000), batch_of(1, 1000)}, 2000);
  forecast.begin(0, batch_of(0, 1000), 0s);
  forecast.end(0, 1300ms);
  EXPECT_NEAR(in_seconds(forecast.left(1300ms).value_or(0s)), 101.3, 0.1);
}

TEST(Forecast, FollowsThePaceAndCountsTheWindowsAndLanes) {
  Forecast forecast(with_a_slow_test(), 2, 10'000);
  forecast.expect({batch_of(1, 1000)}, 1000);
  forecast.begin(0, batch_of(1, 1000), 0s);
  forecast.end(0, 300s);
  EXPECT_NEAR(in_seconds(forecast.left(300s).value_or(0s)), 9 * 300 / 2.0, 20);
}

TEST(Forecast, ALateBatchNeverHasNoTimeLeft) {
  Forecast forecast(with_a_slow_test(), 1, 1000);
  forecast.expect({batch_of(0, 1000)}, 1000);
  forecast.begin(0, batch_of(0, 1000), 0s);
  EXPECT_GT(forecast.left(600s), 60s);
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
