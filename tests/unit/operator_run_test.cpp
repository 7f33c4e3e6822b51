// Runs of a user's operators, and walks, from their plan to their report. No JVM is started.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "cluster/merge.hpp"
#include "operators/catalogue.hpp"
#include "operators/definition.hpp"
#include "report/report.hpp"
#include "report/yield.hpp"
#include "store/sites.hpp"
#include "study/drawn.hpp"
#include "study/prepare.hpp"
#include "study/walks.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* three_methods = R"(class A {
  void f() {
    open();
    g(1, 2, 3, 4, 5, 6);
    close();
  }
  void g() { h(1); }
  void h() {}
})";

Operators with_own(std::string_view list) {
  return choose_operators(
      list, define_operators("[bump]\nmatch = $N\nwhere = $N is literal\nreplace = $N + 1\n"
                             "[twice]\nmatch = $F($$$A);\nreplace = $F($$$A); $F($$$A);",
                             ""));
}

/// A variant passes if it closes as often as it opens and leaves the 6 alone. Its tests take a
/// second, or ten if it calls g() twice.
class BalanceEngine : public Engine {
 public:
  explicit BalanceEngine(const Experiment& experiment) : experiment_(experiment) {}

  void judge(const std::vector<Candidate>& batch, const Report& report) override {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Strings words = split(region_of(batch[i].variant, experiment_), "(), ;\n");
      const bool passes = std::ranges::count(words, "open") == std::ranges::count(words, "close") &&
                          join(words, " ").find("6 +") == std::string::npos;
      report(i, {.outcome = passes ? Outcome::pass : Outcome::test_failure,
                 .decided_by = "fake",
                 .reached = true,
                 .same_bytecode = false,
                 .bytecode = hash_of(join(words, " ")).low >> 1,
                 .test_time = std::chrono::seconds(std::ranges::count(words, "g") > 1 ? 10 : 1)});
    }
  }

 private:
  const Experiment& experiment_;
};

/// Gives the database.
fs::path run_design(const Design& design, int lanes = 1,
                    const fs::path& file = Scratch::new_folder() / "a.db") {
  const auto java = std::make_shared<const JavaFile>(parse_java("A.java", three_methods));
  Study study{{.project = {.build = {.modules = {{.encoding = "UTF-8"}}}}}, "a"};
  for (const Method& method : java->methods) {
    study.experiment.targets.push_back({{java}, &method});
  }
  const Experiment& experiment = study.experiment;
  const Plan plan = plan_of(study, design);
  const Database database(file, Database::Access::create);
  RunWriter writer(
      database,
      header_of(study, {.design = design}, design.enumerates ? "enumerate" : "sample", plan.rows()),
      experiment);
  writer.add_spaces(plan.sites());
  judge_all(
      design.walk > 0 ? walks_of(plan, experiment, writer.passing_rows())
                      : drawn_from(plan, experiment),
      experiment.targets,
      {.lanes = lanes,
       .make_engine = [&](int /*lane*/) { return std::make_unique<BalanceEngine>(experiment); },
       .batches = Schedule::Batches::by_file,
       .record = [&](std::deque<Judged>& rows) { writer.add(rows); },
       .stored = writer.stored_rows()});
  writer.close(Limits({}, {}));
  return file;
}

Strings column_of(const fs::path& file, const std::string& sql) {
  return Database(file, Database::Access::read)->column<std::string>(sql);
}

Strings rows_in(const fs::path& file) {
  return column_of(file,
                   "SELECT json_array(level, sample, size, patch, outcome, identity, duplicate, "
                   "bytecode) FROM variants ORDER BY level, sample, size");
}

Json report_on(const fs::path& file) {
  const Database database(file, Database::Access::read);
  return Json::parse(as_json(analyse(Results(database, {}), Diffs::with)));
}

fs::path in_shards(Design design) {
  std::vector<fs::path> shards;
  for (design.shards = 3; design.shard <= design.shards; ++design.shard) {
    shards.push_back(run_design(design));
  }
  fs::path merged = Scratch::new_folder() / "merged.db";
  merge(shards, merged);
  return merged;
}

TEST(OwnOperators, AreEnumeratedShardedStoredAndReportedByTheirNames) {
  const Design design{.enumerates = true,
                      .levels = {Level::statement, Level::expression},
                      .operators = with_own("own")};
  const fs::path merged = in_shards(design);
  EXPECT_EQ(rows_in(merged), rows_in(run_design(design)));
  EXPECT_THAT(column_of(merged, "SELECT state || planned FROM runs"), ElementsAre("finished11"));
  EXPECT_THAT(column_of(merged,
                        "SELECT level || operator || variants || passed FROM rates WHERE operator "
                        "NOT NULL ORDER BY 1"),
              ElementsAre("expressionbump76", "statementtwice42"));
  EXPECT_THAT(column_of(merged, "SELECT method || operator || edits FROM spaces ORDER BY 1"),
              ElementsAre("A.f()bump6", "A.f()twice3", "A.g()bump1", "A.g()twice1"));
  EXPECT_THAT(column_of(merged, "SELECT DISTINCT json_array(operator, kind) FROM edits ORDER BY 1"),
              ElementsAre(R"(["bump",null])", R"(["twice","expression"])"));
  const Database database(merged, Database::Access::read);
  const auto id =
      database->integer("SELECT id FROM variants WHERE level = 'expression' AND sample = 7");
  EXPECT_THAT(StoredSites(database).diff_of(id.value_or(0), false).value_or(""),
              HasSubstr("+  void g() { h(1 + 1); }\n"));
  EXPECT_EQ(parse_settings(read_run(database, 1).options).design.operators, design.operators);
  EXPECT_TRUE(Results(database, {}).datasets.at(0).exact);
}

TEST(OwnOperators, AreDrawnWhereTheyMatchAndMixWithThePapersInOnePatch) {
  const fs::path file = run_design({.levels = {Level::line, Level::statement, Level::expression},
                                    .operators = with_own("delete,bump"),
                                    .max_edits = 2,
                                    .patches = 100});
  EXPECT_THAT(
      column_of(file, "SELECT DISTINCT method FROM variants WHERE level = 'expression' ORDER BY 1"),
      ElementsAre("A.f()", "A.g()"));
  EXPECT_THAT(
      column_of(
          file,
          "SELECT DISTINCT level || ' ' || group_concat(operator) FROM variants JOIN edits ON "
          "variant_id = id WHERE size = 2 GROUP BY id ORDER BY 1"),
      ElementsAre("expression bump,bump", "expression bump,delete", "line delete,delete",
                  "statement delete,bump", "statement delete,delete"));
  EXPECT_THROW(run_design({.levels = {Level::expression},
                           .operators = define_operators("[no]\nmatch = no\nreplace = 0", ""),
                           .patches = 1}),
               UserError);
}

TEST(OperatorReport, NamesTheCheapOperatorsAndThePairsThatMendEachOther) {
  const Json report = report_on(run_design({.enumerates = true,
                                            .levels = {Level::statement, Level::expression},
                                            .operators = with_own("own")}));
  const Json& twice = report.at("operator_yields").at(0);
  EXPECT_EQ(twice.at("space"), 4);
  EXPECT_NEAR(twice.at("per_exercised_ns"), (1 + 10 + 1 + 1) * 1e9 / 2, 0.4e9);
  EXPECT_EQ(report.at("front").at(0).at("operator"), "bump");
  EXPECT_EQ(report.at("front").at(1).at("set"), "dearer");
  EXPECT_EQ(report.at("front").at(1).at("yield"), 8);
  EXPECT_THAT(report.at("notes").dump(), HasSubstr("the best mix is bump. It gives 75.0% of"));

  const Json pairs = report_on(run_design({.levels = {Level::statement},
                                           .operators = with_own("delete"),
                                           .max_edits = 2,
                                           .patches = 300}));
  ASSERT_EQ(pairs.at("repairing_pairs").size(), 1);
  EXPECT_EQ(pairs["repairing_pairs"][0].at("failing"), "statement delete (expression)");
  EXPECT_EQ(pairs["repairing_pairs"][0].at("pairs"), 2);
}

TEST(OperatorReport, WeighsMethodsByTheirEditsAndChargesAReusedVerdict) {
  const Operator* op = with_own("bump").at(0);
  Dataset dataset{.operators = {op},
                  .tested = true,
                  .methods = {{.rewrites = {{"bump", 90}}}, {.rewrites = {{"bump", 10}}}}};
  const auto add = [&](int method, Outcome outcome, int bytecode, double test_ns) {
    dataset.rows.push_back({.sample = std::ssize(dataset.rows),
                            .method = method,
                            .size = 1,
                            .level = Level::expression,
                            .outcome = outcome,
                            .reached = true,
                            .same_bytecode = bytecode == 0,
                            .bytecode = bytecode,
                            .op = op,
                            .test_ns = test_ns});
  };
  add(0, Outcome::pass, 7, 10);
  add(0, Outcome::pass, 7, 0);
  add(0, Outcome::pass, 0, 1);
  add(1, Outcome::test_failure, 7, 3);
  const Harvest harvest = harvests_of(dataset).at(0).harvest;
  EXPECT_DOUBLE_EQ(harvest.cost_of(&Yield::passing).value, 24.0 / 3);
  EXPECT_DOUBLE_EQ(harvest.cost_of(&Yield::exercised).value, 24.0 / 2);
  EXPECT_LT(harvest.cost_of(&Yield::exercised).low, 12);
  EXPECT_GT(harvest.cost_of(&Yield::exercised).high, 12);
  EXPECT_DOUBLE_EQ(harvest.whole.exercised, 60);
  EXPECT_DOUBLE_EQ(harvest.whole.ns, 30 * 21 + 10 * 3);
}

Design walks() {
  return {.levels = {Level::line, Level::expression},
          .operators = with_own("all,bump"),
          .walk = 8,
          .patches = 30};
}

TEST(Walks, KeepEachEditThatPassesAndNoOther) {
  const fs::path file = run_design(walks());
  const Database database(file, Database::Access::read);
  Query steps = database->query(
      "SELECT step, distance, patch, passed AND NOT duplicate FROM steps JOIN variants ON id = "
      "variant_id ORDER BY steps.level, walk, step");
  Strings kept;
  std::array<int, 2> counts{};
  std::string patch;
  for (int step = 0, distance = 0, passed = 0; steps.next(step, distance, patch, passed);
       ++counts.at(passed)) {
    kept.resize(step == 1 ? 0 : kept.size());
    const Strings edits = split_edits(patch);
    ASSERT_EQ(Strings(edits.begin() + 1, edits.end() - 1), kept) << patch;
    EXPECT_EQ(distance, kept.size());
    kept.resize(kept.size() + passed, edits.back());
  }
  EXPECT_EQ(counts[0] + counts[1], 2 * 30 * 8);
  EXPECT_GT(std::min(counts[0], counts[1]), 50);
  const Json last = report_on(file).at("walk_steps").back();
  EXPECT_EQ(last.at("step"), 8);
  EXPECT_EQ(last.at("walks"), 30);
  EXPECT_GT(last.at("stuck"), 0);
  EXPECT_GT(last.at("mean_distance"), 1);
}

TEST(Walks, HaveTheSameRowsOnAnyLanesInShardsAndWhenResumed) {
  const fs::path file = run_design(walks());
  const Strings rows = rows_in(file);
  EXPECT_EQ(rows_in(run_design(walks(), 3)), rows);
  EXPECT_EQ(rows_in(in_shards(walks())), rows);
  Database(file, Database::Access::write)
      ->execute(
          "DELETE FROM t_variant WHERE sample % 8 IN (3, 6, 7, 0); DELETE FROM t_edit WHERE "
          "variant NOT IN "
          "(SELECT id FROM t_variant); DELETE FROM t_bytecode WHERE variant NOT IN (SELECT id FROM "
          "t_variant)");
  EXPECT_EQ(rows_in(run_design(walks(), 1, file)), rows);
}

}  // namespace
}  // namespace mutascape
