// Reports, exports, imports, comparisons and old databases.

#include <fmt/core.h>

#include "store/sqlite.hpp"
#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

using testing::AllOf;

constexpr const char* summing = R"(class A {
  static int sum(int n) {
    int sum = 0;
    for (int i = 1; i <= n; i++) {
      sum += i;
    }
    if (sum > 100) {
      sum = 100;
    }
    n = "</script><img src=x><b>".length();
    return sum;
  }
}
)";

Fixture summing_project() {
  Fixture fixture;
  fixture.write("src/main/java/A.java", summing);
  fixture.junit4_class(
      "ATest", "public class ATest { @Test public void sum() { assertEquals(6, A.sum(3)); } }");
  return fixture;
}

/// Run 1 is every delete of nearly that method, and run 2 is a small sample.
void load_format_1(const Fixture& fixture, const std::string& file = "mutascape.db") {
  Connection(fixture.home() / file, true)
      .execute(read_file(MUTASCAPE_SOURCE_DIR "/tests/data/format1.sql"));
}

std::string output_of(const Fixture& fixture, const Strings& arguments) {
  const Reply reply = fixture.run(arguments);
  EXPECT_EQ(reply.status, 0) << reply.err;
  return reply.out;
}

/// The JSON report, read by SQLite.
class JsonReport {
 public:
  explicit JsonReport(const Fixture& fixture, Strings arguments = {}) : fixture_(fixture) {
    arguments.insert(arguments.begin(), {"report", "--format", "json"});
    json_ = replace_all(output_of(fixture, arguments), "'", "''");
  }

  /// In `columns` and `condition`, `$key` is that field of a row.
  [[nodiscard]] Strings rows(std::string_view table, std::string_view columns,
                             std::string_view condition = "1") const {
    const std::string sql =
        fmt::format("SELECT {} FROM json_each(\n, '.{}') WHERE {}", columns, table, condition);
    std::string plain;
    for (std::size_t i = 0; i < sql.size(); ++i) {
      const std::size_t end = sql[i] == '$' ? sql.find_first_of(" ,)", i) : i + 1;
      plain +=
          sql[i] == '$' ? "(value ->> '" + sql.substr(i + 1, end - i - 1) + "')" : sql.substr(i, 1);
      i = std::min(end, sql.size()) - 1;
    }
    return fixture_.rows(replace_all(plain, "\n, '", "'" + json_ + "', '$"));
  }

 private:
  const Fixture& fixture_;
  std::string json_;
};

/// The fenced blocks of a page of the manual.
Strings code_blocks(const std::string& language) {
  const std::string page = read_file(MUTASCAPE_SOURCE_DIR "/docs/queries.md");
  const std::string fence = "```" + language + "\n";
  Strings blocks;
  for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    blocks.push_back(page.substr(at, page.find("```", at) - at));
  }
  return blocks;
}

/// The columns that the views of old.db have hold the same rows in the migrated copy.
void expect_views_unchanged(const Fixture& fixture, int runs) {
  for (const std::string& view :
       fixture.rows("SELECT name FROM sqlite_master WHERE type = 'view'", "old.db")) {
    const Strings columns =
        fixture.rows("SELECT name FROM pragma_table_info('" + view + "')", "old.db");
    const std::string sql =
        fmt::format("SELECT {} FROM {} WHERE {}", join(columns, ","), view,
                    contains(columns, "run_id") ? fmt::format("run_id <= {}", runs) : "1");
    EXPECT_EQ(fixture.rows(sql), fixture.rows(sql, "old.db")) << view;
  }
}

TEST(Format1, ReadingLeavesTheFileAndWritingMigratesIt) {
  const Fixture fixture;
  load_format_1(fixture);
  load_format_1(fixture, "old.db");
  const std::string bytes = read_file(fixture.home() / "old.db");
  fs::permissions(fixture.home() / "old.db", fs::perms::owner_read);
  const std::string metrics = "SELECT length, cyclomatic, ncss, npath, def_use_median FROM methods";
  EXPECT_EQ(
      output_of(fixture, {"query", metrics, "--db", "old.db", "--run", "2", "--format", "csv"}),
      "length,cyclomatic,ncss,npath,def_use_median\n11,3,8,4,2\n");
  EXPECT_THAT(output_of(fixture, {"query", "--views", "--db", "old.db"}),
              AllOf(HasSubstr("hot_samples length cyclomatic"), Not(HasSubstr("t_counts"))));
  EXPECT_THAT(output_of(fixture, {"show", "19", "--db", "old.db"}), HasSubstr("-    n = 0;"));
  EXPECT_THAT(output_of(fixture, {"report", "--db", "old.db"}), HasSubstr("exact"));
  EXPECT_EQ(read_file(fixture.home() / "old.db"), bytes);

  write_file(fixture.home() / "p.csv", "Project,MethodIndex,Method\nother,1,B.b()\n");
  output_of(fixture, {"import", "p.csv"});
  EXPECT_EQ(fixture.value("PRAGMA user_version"), "3");
  EXPECT_THAT(fixture.rows(metrics + " WHERE run_id < 3"),
              ElementsAre("11|3|8|4|2.0", "11|3|8|4|2.0"));
  expect_views_unchanged(fixture, 2);
}

TEST(Format2, ItMigratesWholeAndItsPatchesStillRead) {
  const Fixture fixture;
  for (const char* file : {"mutascape.db", "old.db"}) {
    Connection(fixture.home() / file, true)
        .execute(read_file(MUTASCAPE_SOURCE_DIR "/tests/data/format2.sql"));
  }
  const std::string bytes = read_file(fixture.home() / "old.db");
  EXPECT_THAT(output_of(fixture, {"report", "--db", "old.db"}), HasSubstr("statement"));
  EXPECT_THAT(output_of(fixture, {"export", "--db", "old.db", "--run", "3", "--format", "csv"}),
              HasSubstr("add.diff"));
  EXPECT_EQ(read_file(fixture.home() / "old.db"), bytes);

  write_file(fixture.home() / "p.csv", "Project,MethodIndex,Method\nother,1,B.b()\n");
  output_of(fixture, {"import", "p.csv"});
  EXPECT_EQ(fixture.value("PRAGMA user_version"), "3");
  expect_views_unchanged(fixture, 3);
}

TEST(Compare, FindsEveryKindOfDifference) {
  const Fixture fixture;
  load_format_1(fixture);
  load_format_1(fixture, "b.db");
  EXPECT_THAT(output_of(fixture, {"compare", "mutascape.db", "b.db"}),
              HasSubstr("the same 45 rows"));
  EXPECT_THAT(output_of(fixture, {"compare", "run:2", "b.db:2"}), HasSubstr("the same 24 rows"));
  EXPECT_EQ(fixture.run({"compare", "1", "2"}).status, 1);
  EXPECT_EQ(fixture.run({"compare", "1", "b.db:3"}).status, 2);
  Connection(fixture.home() / "b.db", false)
      .execute(
          "UPDATE t_variant SET outcome = 4 WHERE id IN (10, 11); DELETE FROM t_variant WHERE id = "
          "3;"
          "UPDATE t_variant SET duplicate = 1 WHERE id = 4; UPDATE t_variant SET sample = 99 WHERE "
          "id = 5");
  const Reply reply = fixture.run({"compare", "mutascape.db", "b.db", "--format", "csv"});
  EXPECT_EQ(reply.status, 1);
  EXPECT_THAT(reply.out,
              AllOf(HasSubstr("\npass,fail,1\n"), HasSubstr("\ncompile-error,absent,1\n")));
  EXPECT_THAT(reply.err,
              HasSubstr("41 the same, 1 with another verdict, 2 with the same verdict but "
                        "other details, 1 only in A, 0 only in B"));
}

TEST(Report, AnEnumerationIsExactAndSaysWhatSurvives) {
  const Fixture fixture;
  load_format_1(fixture);
  const JsonReport report(fixture, {"--run", "1"});
  EXPECT_THAT(report.rows("rates", "$level, $basis, $variants, $compiled, $passed, $smr_low",
                          "$operator = 'all'"),
              ElementsAre("line|exact|11|3|2|NULL", "statement|exact|8|5|3|NULL"));
  EXPECT_THAT(report.rows("spaces", "$edits, $judged", "$level = 'statement'"),
              ElementsAre("100|0", "10|10", "100|0", "100|0", "310|10"));
  EXPECT_THAT(report.rows("nvr_split", "$because, $passed", "$level = 'statement'"),
              ElementsAre("same bytecode|0", "never reached|1", "exercised|2"));
  EXPECT_THAT(report.rows("deletable_statements", "$line, $text"),
              ElementsAre("7|if (sum > 100) {", "10|n = 0;"));
  EXPECT_THAT(report.rows("killers", "$test, $variants"), ElementsAre("ATest#sum|3"));
  EXPECT_THAT(report.rows("statement_rates", "$value, $variants", "$trait = 'height'"),
              ElementsAre("1|5", "3|2", "4|1"));
  EXPECT_THAT(report.rows("plasticity_filters", "$not_covered, $kept"), ElementsAre("1|0", "1|0"));
  EXPECT_THAT(report.rows("heat_maps[0].lines", "$passed", "$text LIKE '%n = 0%'"),
              ElementsAre("[1,1]"));

  const Connection connection(fixture.home() / "mutascape.db", false);
  connection.execute(
      "DELETE FROM t_audit; INSERT INTO t_audit SELECT id, 0, outcome, NULL, NULL, 'agree', 1e9, "
      "(outcome > 1) * 2e9, '' FROM t_variant WHERE id IN (3, 4, 10, 15, 11, 12)");
  EXPECT_THAT(JsonReport(fixture).rows("reference_costs",
                                       "round($total_ns / 1e9), round($waste * 35), $margin_ns"),
              ElementsAre("35.0|20.0|0"));
  connection.execute("DELETE FROM t_variant WHERE id = 3");
  EXPECT_THAT(JsonReport(fixture, {"--run", "1"}).rows("rates", "DISTINCT $basis"),
              ElementsAre("partial"));
}

TEST(Report, ASampleAgreesWithTheViews) {
  Fixture fixture = summing_project();
  fixture.options = {"--edits", "1-3"};
  fixture.must("sample", {"--patches", "150"});
  const JsonReport report(fixture);
  EXPECT_EQ(
      report.rows("rates",
                  "$level, $size, nullif($operator, 'all'), $variants, $compiled, $passed"),
      fixture.rows(
          "SELECT level, size, operator, variants, compiled, passed FROM rates ORDER BY 1, 2, 3"));
  EXPECT_EQ(
      report.rows("draw_rates", "$variants, $compiled, $passed",
                  "$smr BETWEEN $smr_low AND $smr_high"),
      fixture.rows(
          "SELECT draws, draws_compiled, draws_passed FROM rates ORDER BY level, size, operator"));
  EXPECT_EQ(
      report.rows("costs", "$total_ns, round($waste, 9)", "$level = 'all'"),
      fixture.rows(
          "SELECT sum(t), round(total(t * (passed IS NOT 1)) / sum(t), 9) FROM (SELECT passed, "
          "find_ns + apply_ns + compile_ns + test_ns AS t FROM variants)"));
  EXPECT_GT(std::stoi(fixture.value("SELECT sum(passed AND identity) FROM variants")), 0);
  EXPECT_EQ(report.rows("costs", "round($per_passing_ns)", "$level = 'all'"),
            fixture.rows("SELECT round(total(find_ns + apply_ns + compile_ns + test_ns) / "
                         "sum(passed AND NOT identity AND NOT duplicate)) FROM variants"));
  EXPECT_EQ(report.rows("method_rates", "$method, $level, $variants, $passed", "$level = 'line'"),
            fixture.rows("SELECT method, level, variants, passed FROM method_rates "
                         "WHERE size = 1 AND operator IS NULL AND level = 'line'"));
  EXPECT_EQ(
      report.rows("outcomes_by_size", "$level, $size, round($pass, 9)"),
      fixture.rows(
          "SELECT level, size, round(smr, 9) FROM rates WHERE operator IS NULL ORDER BY 1, 2"));
  EXPECT_THAT(
      output_of(fixture, {"report"}),
      testing::StartsWith(
          "# Findings\n\n## subject, sample\n" +
          fixture.value(
              "SELECT printf('- Of %d distinct single line edits, %.1f%% compile and %.1f%% pass', "
              "variants, 100 * compile_rate, 100 * smr) FROM rates "
              "WHERE level = 'line' AND size = 1 AND operator IS NULL")));
  EXPECT_EQ(report.rows("compile_errors", "$error, $variants"),
            fixture.rows("SELECT reason, count(*) FROM variants WHERE NOT (compiled OR duplicate) "
                         "GROUP BY 1 ORDER BY 2 DESC, 1"));
  EXPECT_THAT(
      report.rows("decay", "$level", "$measure = 'smr' AND $factor_low < $factor AND $factor < 1"),
      Contains("statement"));

  // A run that repeats some of the draws adds nothing, and a report in the project is no change to
  // it.
  fixture.must("sample", {"--patches", "20", "--edits", "2"});
  const std::string counts = "$design, $variants, $passed";
  EXPECT_EQ(JsonReport(fixture).rows("rates", counts), report.rows("rates", counts));
  output_of(fixture, {"report", "--html", "subject/report.html"});
  EXPECT_THAT(fixture.must("sample", {"--patches", "150"}).err, HasSubstr("Resuming run 1"));
  EXPECT_EQ(fixture.run({"report", "--html", "mutascape.db"}).status, 2);
}

TEST(Report, ThePageWorksInABrowser) {
  const Fixture fixture = summing_project();
  const std::string first = "<b>'\"&_%";
  fixture.must("sample", {"--subject", first, "--edits", "1-3", "--patches", "150"});
  fixture.must("enumerate", {"--subject", first});
  fixture.must("sample", {"--subject", "two", "--patches", "25", "--seed", "2"});
  const JsonReport report(fixture);
  EXPECT_THAT(report.rows("costs", "DISTINCT $size, $median_of", "$subject = '(median)'"),
              ElementsAre("1|2"));
  EXPECT_THAT(report.rows("outcomes", "$outcome", "$subject = '(median)'"), IsEmpty());
  EXPECT_THAT(report.rows("outcomes_by_size", "$level, $size", "$subject = '(median)'"),
              ElementsAre("line|1", "statement|1"));
  if (find_program("chromium").empty()) {
    GTEST_SKIP() << "chromium is not on PATH";
  }
  output_of(fixture, {"report", "--html", "report.html"});
  const Exit exit = run_node("page.js", {find_program("chromium"), fixture.home() / "report.html"});
  EXPECT_EQ(exit.status, 0) << exit.output;
}

/// Writes a file of Gin's for each size, from patches whose edits have verdicts: `CopyLine 3 -> 3
/// F`.
Strings write_gin_files(const Fixture& fixture, const std::string& subject,
                        const Strings& patches) {
  std::map<int, std::string> files;
  for (std::size_t index = 0; index < patches.size(); ++index) {
    std::string patch = "|";
    int size = 0;
    for (const std::string& edit : split(patches[index], ",")) {
      const std::string text = replace_all(edit.substr(0, edit.size() - 2), "Line ",
                                           "Line /old/./src/main/java/A.java:");
      patch += " gin.edit.line." + replace_all(text, "> ", "> /old/./src/main/java/A.java:") + " |";
      files[++size] += fmt::format("{},{},1,ATest.sum [],true,{},{},{}\n", index + 1, patch,
                                   edit.back() != 'F', edit.back() >= 'P', edit.back() == 'U');
    }
  }
  Strings names;
  for (const auto& [size, rows] : files) {
    names.push_back(fmt::format("{}.size{}.csv", subject, size));
    write_file(
        fixture.home() / names.back(),
        "PatchIndex,Patch,MethodIndex,UnitTest,PatchValid,PatchCompiled,TestPassed,NoOp\n" + rows);
  }
  return names;
}

TEST(Report, GinsFilesGiveHistoriesAndMedians) {
  const Fixture fixture = summing_project();
  Strings import{"import", "--project", "subject"};
  append(import,
         write_gin_files(
             fixture, "one",
             {"DeleteLine 7 F, DeleteLine 9 P, DeleteLine 5 C",     // a true repair
              "CopyLine 3 -> 3 F, DeleteLine 3 U, DeleteLine 8 P",  // back to the original
              "DeleteLine 8 P, CopyLine 3 -> 3 F, DeleteLine 3 P",  // back to the first step
              "DeleteLine 8 P, DeleteLine 10 P, DeleteLine 2 F"}));
  append(import, write_gin_files(fixture, "two", {"SwapLine 3 <-> 4 F"}));
  append(import, write_gin_files(fixture, "three", {"SwapLine 8 <-> 10 P"}));
  output_of(fixture, import);
  const JsonReport report(fixture);
  EXPECT_THAT(
      report.rows("self_repairs", "$size, $patches, $self_repairs, $still_passing, $mere_undos"),
      ElementsAre("2|4|2|2|1", "3|4|3|2|2"));
  EXPECT_THAT(report.rows("histories", "$history", "$size = 3"),
              ElementsAre("FPC", "FPP", "PFP", "PPF"));
  EXPECT_THAT(report.rows("repair_examples", "$edits", "$diff LIKE '%-    if (sum%'"),
              Contains("line delete 7 | line delete 9"));
  EXPECT_THAT(report.rows("rates", "$subject, round($smr, 2)", "$size = 1 AND $operator = 'all'"),
              ElementsAre("one|0.33", "three|1.0", "two|0.0", "(median)|0.33"));
  EXPECT_THAT(fixture.rows("SELECT DISTINCT method, cyclomatic FROM methods"),
              ElementsAre("A.sum(int)|3"));
  output_of(fixture, import);
  EXPECT_EQ(fixture.value("SELECT count(*) FROM runs"), "5");
  EXPECT_THAT(fixture.run({"replay", "1"}).err, HasSubstr("imported from Gin"));

  write_file(fixture.home() / "cut.csv",
             read_file(fixture.home() / "two.size1.csv") + "2,| gin.edit.li");
  EXPECT_THAT(fixture.run({"import", "two.size1.csv", "cut.csv", "--subject", "new"}).err,
              HasSubstr("cut.csv:3: "));
  EXPECT_EQ(fixture.value("SELECT count(*) FROM runs"), "5");
}

TEST(Export, GinsFormatsComeBackAsTheSameRows) {
  const Fixture fixture;
  load_format_1(fixture);
  Strings import{"import", "--db", "back.db", "p.csv"};
  for (const std::string size : {"1", "2"}) {
    import.push_back(size + ".csv");
    output_of(fixture, {"export", "--run", "2", "--format", "gin-sampler", "--where",
                        "size = " + size, "--output", import.back()});
  }
  output_of(fixture, {"export", "--run", "2", "--format", "gin-profiler", "--output", "p.csv"});
  EXPECT_EQ(read_file(fixture.home() / "p.csv"),
            "\"Project\",\"MethodIndex\",\"Method\",\"Count\",\"Tests\"\n\"demo\",\"1\",\"A.sum("
            "int)\",\"0\",\"ATest.sum []\"\n");
  output_of(fixture, import);
  EXPECT_THAT(output_of(fixture, {"compare", "2", "back.db"}), HasSubstr("the same 24 rows"));
  const std::string details =
      "SELECT patch, reason, failed_test, position, operator, applied, placement FROM variants "
      "JOIN edits "
      "ON id = variant_id WHERE compiled AND ";
  EXPECT_EQ(fixture.rows(details + "1 ORDER BY 1, 4", "back.db"),
            fixture.rows(details + "run_id = 2 ORDER BY 1, 4"));
  EXPECT_EQ(fixture.run({"show", "1", "--diff", "--db", "back.db"}).status, 2);
}

TEST(Export, OursIsNarrowedByACondition) {
  const Fixture fixture;
  load_format_1(fixture);
  EXPECT_EQ(split(output_of(fixture, {"export"}), "\n").size(), 46);
  EXPECT_THAT(split(output_of(fixture, {"export", "--format", "jsonl", "--where",
                                        "passed AND level = 'line';"}),
                    "\n"),
              ElementsAre(testing::StartsWith(R"({"id":11,"run_id":1,)"), testing::EndsWith("}")));
  const Strings diffs{"export", "--format", "diffs", "--where", "passed", "--output", "diffs"};
  output_of(fixture, diffs);
  EXPECT_EQ(files_under(fixture.home() / "diffs").size(), 5);
  EXPECT_EQ(read_file(fixture.home() / "diffs/19.diff"),
            output_of(fixture, {"show", "19", "--diff"}));
  EXPECT_THAT(fixture.run(diffs).err, HasSubstr("no empty folder"));
  for (const char* condition : {"pased", "1); DELETE FROM t_run; --"}) {
    EXPECT_EQ(fixture.run({"export", "--where", condition, "--output", "x.csv"}).status, 2);
  }
  EXPECT_FALSE(fs::exists(fixture.home() / "x.csv"));
}

TEST(Replay, TakesOurPatchTextAndGins) {
  const Fixture fixture = summing_project();
  fixture.write("mutascape.conf", "classpath = " + join(fixture.libraries, ":"));
  EXPECT_THAT(
      output_of(fixture, {"replay", "--project", "subject", "--patch",
                          "| gin.edit.line.ReplaceLine /x/./m/src/main/java/A.java:8 -> "
                          "/x/./m/src/main/java/A.java:5 |"}),
      AllOf(HasSubstr("-      sum += i;\n+      sum = 100;"), HasSubstr("gives test-failure")));
  EXPECT_FALSE(fs::exists(fixture.home() / "mutascape.db"));
  fixture.must("enumerate", {"--level", "line"});
  EXPECT_THAT(output_of(fixture, {"replay", "--patch", "A.java | statement delete 8:7-8:16"}),
              HasSubstr("gives pass"));
  EXPECT_THAT(output_of(fixture, {"replay", "--patch", "src/main/java/A.java | line delete 3"}),
              HasSubstr("agrees with"));
  for (const char* wrong : {"A.java | statement delete 8:7-8:15", "line delete 3",
                            "gin.edit.statement.DeleteStatement A.java:12"}) {
    EXPECT_EQ(fixture.run({"replay", "--patch", wrong}).status, 2) << wrong;
  }
}

TEST(Manual, EveryQueryGivesRows) {
  const Fixture fixture;
  load_format_1(fixture);
  EXPECT_GE(code_blocks("sql").size(), 10);
  for (const std::string& sql : code_blocks("sql")) {
    EXPECT_GT(split(output_of(fixture, {"query", sql}), "\n").size(), 1) << sql;
  }
}

TEST(Manual, ThePandasAndRExamplesRun) {
  const Fixture fixture;
  load_format_1(fixture);
  for (const auto& [language, program, flag, probe] :
       {std::tuple{"python", "/usr/bin/python3", "-c", "import pandas"},
        {"r", "/usr/bin/Rscript", "-e", "library(RSQLite)"}}) {
    if (!fs::exists(program) || run(Command{{program, flag, probe}, fixture.home()}).status != 0) {
      GTEST_SKIP() << program << " cannot " << probe;
    }
    write_file(fixture.home() / "example", code_blocks(language).at(0));
    const Exit exit = run(Command{{program, "example"}, fixture.home()});
    EXPECT_EQ(exit.status, 0) << exit.output;
    EXPECT_THAT(exit.output, AllOf(HasSubstr("statement"), HasSubstr("0.181818"))) << language;
  }
}

}  // namespace
}  // namespace mutascape::test
