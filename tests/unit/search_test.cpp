#include <algorithm>
#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include "report/statistics.hpp"
#include "search/promise.hpp"
#include "search/reduction.hpp"
#include "search/strategy.hpp"
#include "search/timing.hpp"

namespace mutascape {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pair;

SubsetTest each_by(const std::function<bool(const Subset&)>& will_do) {
  return [will_do](const std::vector<Subset>& subsets) {
    std::vector<bool> verdicts;
    verdicts.reserve(subsets.size());
    for (const Subset& subset : subsets) {
      verdicts.push_back(will_do(subset));
    }
    return verdicts;
  };
}

TEST(Reduction, FindsTheNeededPartsAmongAnyNumber) {
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp)
  for (int round = 0; round < 200; ++round) {
    const int parts = 1 + static_cast<int>(random() % 64);
    Subset needed;
    std::ranges::sample(all_parts(parts), std::back_inserter(needed), 1 + random() % 14, random);
    EXPECT_EQ(fewest_of(parts, each_by([&](const Subset& it) {
                          return std::ranges::includes(it, needed);
                        })),
              needed);
  }
}

TEST(Reduction, FindsTheFewestWhereNoSinglePartCanGo) {
  const auto will_do = [](const Subset& it) { return it.size() == 6 || it == Subset{1, 4}; };
  EXPECT_THAT(fewest_of(6, each_by(will_do)), ElementsAre(1, 4));
}

TEST(Suspicion, IsOchiaisFormulaSquared) {
  std::vector<Baseline> tests(4);
  tests[0] = {.standing = Standing::must_fix, .probes = {1, 2}};
  tests[1] = {.standing = Standing::must_fix, .probes = {1}};
  tests[2].probes = {1, 3};
  tests[3].probes = {1};
  Target target{.tests = {0, 1, 2, 3}};
  target.coverage.probes_by_line = {{0, 9}, {10, 1}, {11, 2}, {12, 3}};
  EXPECT_THAT(
      suspicion_of(target, tests),
      ElementsAre(Pair(10, DoubleNear(0.5, 1e-9)), Pair(11, DoubleNear(0.5, 1e-9)), Pair(12, 0)));
  tests[1].probes.clear();  // it hangs
  EXPECT_NEAR(suspicion_of(target, tests).at(12), 0.25, 1e-9);
}

TEST(Mending, CountsCasesAndNoticesBreakage) {
  Experiment experiment;
  experiment.tests = {{.standing = Standing::must_fix},
                      {},
                      {.standing = Standing::must_fix,
                       .cases = {{"[1]", "failed"}, {"[2]", "failed"}, {"[3]", "failed"}}}};
  const auto failure = [](int test, int passes, int failures) {
    return TestResult{
        .test = test, .outcome = Outcome::test_failure, .passes = passes, .failures = failures};
  };
  const auto mending = [&](const std::vector<TestResult>& results) {
    const Mending it = mending_of(results, experiment);
    return std::tuple(it.cases, it.tests, it.breaks);
  };
  EXPECT_EQ(mending({failure(0, 0, 1), failure(2, 2, 1)}), std::tuple(2, 0b10, false));
  EXPECT_EQ(mending({{0}, failure(2, 0, 1), failure(1, 0, 1)}), std::tuple(1, 0b01, true));
  EXPECT_EQ(mending({failure(0, 0, 1)}), std::tuple(0, 0, false));
  EXPECT_EQ(mending({failure(1, 0, 1)}), std::tuple(4, 0b11, true));
}

/// Edit N of any method is a gene with that target operand.
class Hills : public Terrain {
 public:
  std::vector<Gene> new_edits(std::size_t count) override {
    std::vector<Gene> edits;
    for (; edits.size() < count && next_ < 300; ++next_) {
      edits.push_back({.target = next_ % 2, .edit = {.target = next_}});
    }
    return edits;
  }

  [[nodiscard]] Genome join(const Genome& first, const Genome& second) const override {
    Genome both = first;
    std::erase_if(both, [&](const Gene& gene) { return contains(second, gene); });
    append(both, second);
    return both;
  }

  std::vector<std::optional<double>> costs_of(const std::vector<Offspring>& round) override {
    std::vector<std::optional<double>> costs;
    for (const Offspring& it : round) {
      const std::optional<double> cost = costs.emplace_back(cost_of(it.genome));
      best = cost && behaves_alike(it.genome) ? std::min(best, *cost) : best;
    }
    return costs;
  }

  bool behaves_alike(const Genome& genome) override { return !has(genome, wrong); }
  [[nodiscard]] double least_gain() const override { return 0.005; }

  double best = 1;

 private:
  /// It saves the most, and rules out 10.
  static constexpr int wrong = 20;

  static bool has(const Genome& genome, int edit) {
    return std::ranges::any_of(genome, [edit](const Gene& it) { return it.edit.target == edit; });
  }

  /// Only every fifth edit passes. 0 gains only after 200, and 205 is in the other method.
  static std::optional<double> cost_of(const Genome& genome) {
    const auto fails = [](const Gene& it) { return it.edit.target % 5 != 0; };
    if (std::ranges::any_of(genome, fails) || (has(genome, wrong) && has(genome, 10))) {
      return std::nullopt;
    }
    const auto saving = [&](int edit, double share) { return has(genome, edit) ? share : 0; };
    return 1 - saving(10, 0.1) - saving(wrong, 0.3) - saving(205, 0.1) -
           saving(200, 0.1 + saving(0, 0.2));
  }

  int next_ = 0;
};

TEST(Strategies, LocalSearchComesBackToEditsThatGainOnlyLater) {
  Hills hills;
  search_locally(hills, 1);
  EXPECT_NEAR(hills.best, 0.5, 1e-9);
}

TEST(Strategies, APopulationPutsSeveralGainsTogether) {
  for (int seed = 0; seed < 5; ++seed) {
    Hills hills;
    search_by_population(hills, seed);
    EXPECT_LT(hills.best, 0.71);
  }
}

TEST(Timing, AnIntervalIsStudents) {
  const Estimate it = mean_with_interval({1, 2, 3, 4, 5}, 0.999);
  EXPECT_EQ(it.value, 3);
  EXPECT_NEAR(it.high, 3 + 8.610302 * std::sqrt(0.5), 1e-5);
}

/// A machine whose speed jitters by a fifth, and drifts.
Saving on_a_busy_machine(double patched_share, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution jitter(0.0, 0.2);
  double drift = 1e9;
  return compare_in_pairs([&](bool patched) {
    drift *= 0.98;
    return drift * std::exp(jitter(random)) * (patched ? patched_share : 1);
  });
}

TEST(Timing, NoiseIsHardlyEverTakenForAGain) {
  int mistaken = 0;
  int found = 0;
  for (unsigned seed = 0; seed < 1000; ++seed) {
    mistaken += is_real(on_a_busy_machine(1, seed)) ? 1 : 0;
    found += is_real(on_a_busy_machine(0.7, seed)) ? 1 : 0;
  }
  EXPECT_LE(mistaken, 5);
  EXPECT_GE(found, 980);
}

TEST(Timing, ASteadyGainNeedsFewPairsAndAFailureGivesNone) {
  const Saving saving = compare_in_pairs([](bool patched) { return patched ? 25e8 : 1e10; });
  EXPECT_NEAR(saving.low, 0.75, 1e-6);
  EXPECT_EQ(saving.pairs, 5);
  EXPECT_FALSE(is_real(compare_in_pairs([](bool patched) { return patched ? no_number : 1; })));
}

}  // namespace
}  // namespace mutascape
