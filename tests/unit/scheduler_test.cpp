#include "study/scheduler.hpp"

#include <atomic>
#include <random>
#include <thread>

#include <gmock/gmock.h>

#include "util/interrupt.hpp"

namespace mutascape {
namespace {

using testing::ElementsAre;
using testing::Pair;
using Batches = Schedule::Batches;
using Samples = std::vector<std::int64_t>;

/// Its engine passes the program "good", throws at "fatal" and fails any other. At "stuck" it waits
/// until another lane has tested something.
class Scheduling : public testing::Test {
 protected:
  Scheduling() {
    for (const char* name : {"A.java", "B.java"}) {
      const auto file = std::make_shared<const JavaFile>(
          parse_java(name, "class A {\nvoid f() {}\nvoid g() {}\n}"));
      for (const Method& method : file->methods) {
        targets.push_back({{file}, &method});
      }
    }
    schedule.make_engine = [this](int /*lane*/) { return std::make_unique<FakeEngine>(*this); };
    schedule.record = [this](std::deque<Judged>& judged) {
      for (Judged& row : judged) {
        row.id = 100 + row.origin.sample;
        EXPECT_TRUE(rows.emplace(row.origin.sample, row.verdict).second) << row.origin.sample;
      }
    };
  }

  static Candidate candidate(std::int64_t sample, int target, const std::string& program) {
    return {{.sample = sample, .target = target, .patch = {.edits = {{}}}},
            {target, {.text = program}},
            hash_of(program).then(std::to_string(target))};
  }

  void judge(const std::vector<Candidate>& candidates) {
    const auto produce = [&](Intake& intake) {
      for (const Candidate& it : candidates) {
        intake.add(it);
      }
    };
    judge_all({produce}, targets, schedule);
  }

  [[nodiscard]] std::map<std::int64_t, std::string> deciders() const {
    std::map<std::int64_t, std::string> names;
    for (const auto& [sample, verdict] : rows) {
      names[sample] = verdict.decided_by;
    }
    return names;
  }

  /// Two in each file.
  std::vector<Target> targets;
  Schedule schedule{.batches = Batches::by_file};
  std::map<std::int64_t, Verdict> rows;
  std::mutex mutex;
  std::vector<Samples> batches;
  std::atomic<int> tested = 0;

 private:
  class FakeEngine : public Engine {
   public:
    explicit FakeEngine(Scheduling& test) : test_(test) {}

    void judge(const std::vector<Candidate>& batch, const Report& report) override {
      Samples samples;
      for (std::size_t i = 0; i < batch.size(); ++i) {
        const std::string& program = batch[i].variant.splice.text;
        if (program == "fatal") {
          throw std::runtime_error("the lane has died");
        }
        if (!claim(i)) {
          continue;
        }
        ++test_.tested;
        while (program == "stuck" && test_.tested < 2) {
          std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        samples.push_back(batch[i].origin.sample);
        report(i, {.outcome = program == "good" ? Outcome::pass : Outcome::test_failure,
                   .reason = program,
                   .tests_run = 1,
                   .decided_by = "fake"});
      }
      const std::lock_guard lock(test_.mutex);
      test_.batches.push_back(samples);
    }

   private:
    Scheduling& test_;
  };
};

TEST_F(Scheduling, ABatchIsOfOneFileSortedByTargetAndTheLargestComesFirst) {
  judge({candidate(1, 0, "a"), candidate(2, 3, "a"), candidate(3, -1, "wide"), candidate(4, 2, "a"),
         candidate(5, 3, "b"), candidate(6, -1, "wider"), candidate(7, 1, "a")});
  EXPECT_THAT(batches, ElementsAre(Samples{4, 2, 5}, Samples{1, 7}, Samples{3}, Samples{6}));
}

TEST_F(Scheduling, AnIdleLaneTakesOverTheLaterHalfOfASlowBatch) {
  schedule.lanes = 2;
  schedule.patience = {};
  judge({candidate(1, 0, "stuck"), candidate(2, 0, "a"), candidate(3, 0, "b"),
         candidate(4, 1, "good"), candidate(5, 1, "good")});
  EXPECT_EQ(tested, 4);
  EXPECT_GT(batches.size(), 1);
  EXPECT_THAT(deciders(), ElementsAre(Pair(1, "fake"), Pair(2, "fake"), Pair(3, "fake"),
                                      Pair(4, "fake"), Pair(5, "same-program")));
}

TEST_F(Scheduling, LanesThatKeepSplittingEachOthersBatchesTestEachProgramOnce) {
  schedule.lanes = 6;
  schedule.patience = {};
  std::vector<Candidate> candidates{candidate(0, 0, "stuck")};
  for (int sample = 1; sample < 140; ++sample) {
    candidates.push_back(candidate(sample, 0, std::to_string(sample)));
  }
  judge(candidates);
  EXPECT_EQ(tested, 140);
  EXPECT_EQ(rows.size(), 140);
}

TEST_F(Scheduling, AProgramIsJudgedOnceAndItsTwinsReuseTheVerdictAtNoCost) {
  judge({candidate(1, 0, "good"), candidate(2, 0, "bad"), candidate(3, 0, "good"),
         candidate(4, 1, "good")});
  EXPECT_THAT(deciders(), ElementsAre(Pair(1, "fake"), Pair(2, "fake"), Pair(3, "same-program"),
                                      Pair(4, "fake")));
  EXPECT_EQ(rows[3].outcome, Outcome::pass);
  EXPECT_EQ(rows[3].tests_run, 0);
}

TEST_F(Scheduling, WithoutBatchesEvenTwinsAreJudgedEachAndInOrder) {
  schedule.batches = Batches::none;
  judge({candidate(1, 2, "a"), candidate(2, 0, "a"), candidate(3, 0, "a")});
  EXPECT_THAT(batches, ElementsAre(Samples{1}, Samples{2}, Samples{3}));
}

TEST_F(Scheduling, OnlyAProgramThatMayRecurIsRememberedOnceItIsRecorded) {
  const auto produce = [](Intake& intake) {
    Candidate common = candidate(1, 0, "common");
    common.may_recur = true;
    intake.add(common);
    intake.add(candidate(2, 0, "rare"));
    intake.add(candidate(3, 0, "last"));
    intake.await(0);
    intake.add(candidate(4, 0, "common"));
    intake.add(candidate(5, 0, "rare"));
  };
  judge_all({produce}, targets, schedule);
  EXPECT_EQ(rows[4].decided_by, "same-program");
  EXPECT_EQ(rows[5].decided_by, "fake");
}

TEST_F(Scheduling, AFullWindowIsJudgedBeforeMoreIsHeld) {
  schedule.window = 2;
  judge({candidate(1, 1, "a"), candidate(2, 0, "a"), candidate(3, 0, "b"), candidate(4, 0, "c"),
         candidate(5, 0, "d")});
  EXPECT_THAT(batches, ElementsAre(Samples{2, 1}, Samples{3, 4}, Samples{5}));
}

TEST_F(Scheduling, ResumingJudgesOnlyWhatIsMissingEvenIfItsTwinIsStored) {
  schedule.stored.add(Level::line, 1, 1);
  schedule.stored.add(Level::line, 3, 1);
  schedule.stored.add(Level::line, 2, 2);
  schedule.stored.add(Level::statement, 4, 1);
  const auto produce = [](Intake& intake) {
    EXPECT_FALSE(intake.lacks(Level::line, 1, 1));
    intake.add(candidate(1, 0, "a"));
    intake.add(candidate(2, 0, "a"));
    intake.settle(candidate(3, 0, "").origin, {});
    intake.settle(candidate(4, 0, "").origin, {});
  };
  judge_all({produce}, targets, schedule);
  EXPECT_THAT(deciders(), ElementsAre(Pair(2, "fake"), Pair(4, "refusal")));
}

TEST_F(Scheduling, ASourceHearsEachRecordedVerdictBeforeItsWaitEnds) {
  std::atomic<std::int64_t> latest = 0;
  std::atomic<bool> has_passed = false;
  const auto search = [&](Intake& intake) {
    for (std::int64_t step = 1; !has_passed; ++step) {
      intake.add(candidate(step, 0, step == 3 ? "good" : std::to_string(step)));
      intake.await(0);
      EXPECT_EQ(latest, 100 + step);
    }
  };
  const auto hear = [&](const Judged& row) {
    latest = row.id;
    has_passed = row.verdict.outcome == Outcome::pass;
  };
  judge_all({search, hear}, targets, schedule);
  EXPECT_EQ(rows.size(), 3);
}

TEST_F(Scheduling, ALaneThatDiesStopsTheRestAndWhatWasDecidedIsRecorded) {
  schedule.lanes = 3;
  const auto produce = [](Intake& intake) {
    for (const auto& [sample, program] : {std::pair(1, "a"), {2, "a"}, {3, "fatal"}, {4, "b"}}) {
      intake.add(candidate(sample, 0, program));
    }
    intake.await(0);
    ADD_FAILURE() << "the source has gone on";
  };
  EXPECT_THAT([&] { judge_all({produce}, targets, schedule); },
              testing::ThrowsMessage<std::runtime_error>("the lane has died"));
  resume_after_failure();
  EXPECT_THAT(deciders(), ElementsAre(Pair(1, "fake"), Pair(2, "same-program")));
}

TEST_F(Scheduling, ARecordThatFailsStopsAnEndlessSource) {
  schedule.window = 10;
  schedule.record = [](std::deque<Judged>& /*rows*/) { throw std::runtime_error("no room"); };
  const auto produce = [](Intake& intake) {
    for (std::int64_t sample = 1;; ++sample) {
      intake.add(candidate(sample, 0, std::to_string(sample)));
    }
  };
  EXPECT_THAT([&] { judge_all({produce}, targets, schedule); },
              testing::ThrowsMessage<std::runtime_error>("no room"));
  resume_after_failure();
}

TEST_F(Scheduling, EveryCandidateGetsOneRowWithItsOwnProgramsVerdictOnAnyLanes) {
  std::mt19937 random(1);
  for (const Batches kind : {Batches::none, Batches::of_one_program, Batches::by_file}) {
    schedule.batches = kind;
    schedule.lanes = 1 + static_cast<int>(random() % 6);
    schedule.window = 1 + random() % 500;
    std::vector<Candidate> candidates;
    for (int sample = 1; sample <= 3000; ++sample) {
      candidates.push_back(
          candidate(sample, static_cast<int>(random() % 5) - 1, std::to_string(random() % 200)));
      candidates.back().may_recur = random() % 2 == 0;
    }
    rows.clear();
    judge(candidates);
    ASSERT_EQ(rows.size(), candidates.size());
    for (const Candidate& it : candidates) {
      EXPECT_EQ(rows[it.origin.sample].reason, it.variant.splice.text);
    }
  }
}

}  // namespace
}  // namespace mutascape
