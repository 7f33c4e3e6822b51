#include "engine/rounds.hpp"

#include <gmock/gmock.h>

#include "engine/chance.hpp"
#include "engine/selection.hpp"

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

TEST(Selection, TakesWhatNoticesOrHasNoControlAndWhatSetsTheStateUpToTheEndOfItsClass) {
  std::vector<Baseline> all;
  for (const char* class_name : {"A", "A", "B", "B", "B", "C"}) {
    all.push_back({.test = {.class_name = class_name}});
  }
  const Control control{
      .runs = {{0, {}, true}, {1, {10}}, {2, {10, 20}}, {4, {}, true}, {5, {}, true}}};
  EXPECT_THAT(select_tests(all, {0, 1, 2, 4, 5}, control, {{10, 20}}), ElementsAre(0, 2, 4));
  EXPECT_THAT(select_tests(all, {0, 1, 2, 3, 4, 5}, control, {}), ElementsAre(0, 3, 4));
  EXPECT_THAT(select_tests(all, {0, 1, 2, 4, 5}, control, {}), IsEmpty());
}

/// The runs that are made, `w` of the whole and `a` of one test alone, and then the verdict.
std::string runs_of(std::string_view outcomes) {
  const Experiment experiment{.tests = {{.is_chancy = true}}};
  std::string runs;
  const auto run = [&](char kind) {
    runs += kind;
    const bool fails = outcomes.at(runs.size() - 1) == 'F';
    return Trial{{{0, fails ? Outcome::test_failure : Outcome::pass}}};
  };
  const Trial trial = by_majority(
      experiment, [&] { return run('w'); }, [&](int /*test*/) { return run('a'); });
  return runs + (first_failure(trial.results) == nullptr ? " P" : " F");
}

TEST(Chance, AFailingTestIsRepeatedAloneUntilItPassesAndOnlyTheWholeCanAcquit) {
  EXPECT_EQ(runs_of("P"), "w P");
  EXPECT_EQ(runs_of("FFFF"), "waaa F");
  EXPECT_EQ(runs_of("FPP"), "waw P");
  EXPECT_EQ(runs_of("FPFFFF"), "wawwww F");
}

}  // namespace
}  // namespace mutascape
