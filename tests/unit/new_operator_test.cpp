// A fifth operator is all that stands above the tests here. As a file of src/edit, it would be
// part of the product.

#include <gmock/gmock.h>

#include "cluster/merge.hpp"
#include "report/report.hpp"
#include "store/sites.hpp"
#include "store/views.hpp"
#include "study/drawn.hpp"
#include "study/identity.hpp"
#include "study/prepare.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

bool repeat_target(const Edit& edit, Editor& editor) {
  const std::string once = editor.text_for(edit.target, edit.target);
  editor.replace(edit.target, "{ " + once + " " + once + " }");
  return true;
}

const Operator& repeating = add_operator({.name = "repeat", .apply = repeat_target});

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class PassingEngine : public Engine {
 public:
  void judge(const std::vector<Candidate>& batch, const Report& report) override {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      report(i, {.outcome = Outcome::pass, .decided_by = "fake"});
    }
  }
};

/// Gives the database.
fs::path run_with(const Design& design) {
  const auto file = std::make_shared<const JavaFile>(
      parse_java("A.java", "class A {\n  void f() {\n    g();\n  }\n}\n"));
  const Study study{{.project = {.build = {.modules = {{.encoding = "UTF-8"}}}},
                     .targets = {{{file}, file->methods.data()}}},
                    "a"};
  const Plan plan = plan_of(study, design);
  const Database database(Scratch::new_folder() / "a.db", Database::Access::create);
  RunWriter writer(
      database,
      header_of(study, {.design = design}, design.enumerates ? "enumerate" : "sample", plan.rows()),
      study.experiment);
  judge_all(drawn_from(plan, study.experiment), study.experiment.targets,
            {.make_engine = [](int /*lane*/) { return std::make_unique<PassingEngine>(); },
             .record = [&](std::deque<Judged>& rows) { writer.add(rows); }});
  return database.file();
}

Strings column_of(const Database& database, const std::string& sql) {
  return database->column<std::string>(sql);
}

TEST(NewOperator, IsEnumeratedStoredMergedAndReportedByItsName) {
  const fs::path merged = Scratch::new_folder() / "merged.db";
  merge({run_with({.enumerates = true, .levels = {Level::statement}, .operators = {&repeating}})},
        merged);
  const Database database(merged, Database::Access::read);
  EXPECT_THAT(
      column_of(database, "SELECT patch FROM variants ORDER BY sample"),
      ElementsAre("A.java | statement repeat 2:12-4:3", "A.java | statement repeat 3:5-3:8"));
  EXPECT_THAT(column_of(database, "SELECT DISTINCT operator FROM edits"), ElementsAre("repeat"));
  EXPECT_THAT(column_of(database, "SELECT operator || passed FROM rates"), Contains("repeat2"));
  EXPECT_THAT(StoredSites(database).diff_of(2, false).value_or(""),
              HasSubstr("-    g();\n+    { g(); g(); }\n"));
  EXPECT_THAT(parse_settings(read_run(database, 1).options).design.operators,
              ElementsAre(&repeating));
  const Results results(database, {});
  EXPECT_TRUE(results.datasets.at(0).exact);
  EXPECT_THAT(as_text(analyse(results, HeatMaps::with)), HasSubstr("enumeration of repeat"));
}

TEST(NewOperator, IsDrawnAmongThePapersAtBothLevels) {
  const Database database(run_with({.levels = {Level::line, Level::statement},
                                    .operators = all_operators(),
                                    .max_edits = 3,
                                    .patches = 50}),
                          Database::Access::read);
  EXPECT_THAT(column_of(database,
                        "SELECT DISTINCT level FROM variants JOIN edits ON variant_id = id WHERE "
                        "operator = 'repeat' AND position > 1 AND applied ORDER BY 1"),
              ElementsAre("line", "statement"));
  StoredSites sites(database);
  for (VariantRows rows = VariantRows::of_run(database, 1); const auto row = rows.next();) {
    EXPECT_TRUE(sites.diff_of(row->id, false)) << row->patch;
  }
}

}  // namespace
}  // namespace mutascape
