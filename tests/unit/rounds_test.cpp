#include "engine/rounds.hpp"

#include <gmock/gmock.h>

namespace mutascape {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// The edit is on line 2, whose probe is 20.
const Steps departures{{1, 2}};

Baseline test_that(bool reaches) {
  return {.changes_state = false,
          .ignores_lines = true,
          .probes = reaches ? std::vector{10, 20} : std::vector{10}};
}

Baseline slow_test_that(bool reaches) {
  Baseline test = test_that(reaches);
  test.least_wall_ns = Duration(std::chrono::seconds(1)).count();
  return test;
}

std::vector<int> round_among(const std::vector<Baseline>& tests, Round round,
                             const Steps* steps = &departures) {
  Target target{.coverage = {.probes_by_line = {{1, 10}, {2, 20}}}};
  for (int id = 0; id < std::ssize(tests); ++id) {
    target.tests.push_back(id);
  }
  const Experiment experiment{.tests = tests};
  return Rounds(experiment, target, steps).tests_of(round);
}

TEST(RoundsOfTests, ARoundHasItsOwnThatReachTheEditAndAllCheapOnes) {
  const std::vector tests{slow_test_that(false), test_that(false), slow_test_that(true)};
  EXPECT_THAT(round_among(tests, Round::steady), IsEmpty());
  EXPECT_THAT(round_among(tests, Round::slow), ElementsAre(1, 2));
  EXPECT_THAT(round_among(tests, Round::slow, nullptr), ElementsAre(0, 1, 2));
}

TEST(RoundsOfTests, ATestThatSetsStateCountsOnlyBeforeOneThatReachesTheEdit) {
  Baseline setter = slow_test_that(false);
  setter.changes_state = true;
  EXPECT_THAT(round_among({setter, test_that(true), setter}, Round::slow), ElementsAre(0, 1));
  EXPECT_THAT(round_among({test_that(true), setter}, Round::slow), IsEmpty());
}

TEST(RoundsOfTests, CoverageSparesNoTestThatMayDoMoreThanItShows) {
  Baseline unseen = test_that(false);
  unseen.is_unseen = true;
  EXPECT_THAT(round_among({unseen}, Round::steady), ElementsAre(0));

  Baseline reader_of_lines = test_that(false);
  reader_of_lines.ignores_lines = false;
  Baseline chancy = test_that(false);
  chancy.is_chancy = true;
  chancy.needs = Needs::new_loader;
  EXPECT_THAT(round_among({reader_of_lines, chancy}, Round::isolated), ElementsAre(0, 1));

  const Steps from_unknown_lines{{0, 7}};
  EXPECT_THAT(round_among({test_that(false)}, Round::steady, &from_unknown_lines), ElementsAre(0));
}

}  // namespace
}  // namespace mutascape
