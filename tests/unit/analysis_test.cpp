// Metrics, statistics, the threshold model, and Gin's syntax.

#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "exchange/gin_reader.hpp"
#include "exchange/gin_syntax.hpp"
#include "report/plasticity_model.hpp"
#include "syntax/metrics.hpp"
#include "util/csv.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"

namespace mutascape::test {
namespace {

Metrics metrics_of(const std::string& method) {
  return measure(parse_java("A.java", "class A { void first() {} " + method + " }")).at(1);
}

TEST(Metrics, FollowTheirDefinitions) {
  const std::vector<std::pair<std::string, Numbers>> cyclomatic_ncss_npath{
      {"", {1, 1, 1}},
      {"if (a && b || c) f(); else g(); if (a) { f(); }", {5, 7, 8}},
      {"do { f(); } while (a && b); for (int i : all) ; assert a;", {4, 4, 6}},
      {"switch (n) { case 1: case 2: f(); break; }", {3, 6, 3}},
      {"switch (n) { case 1 -> f(); default -> g(); }", {2, 6, 2}},
      {"try { f(); } catch (E e) { } finally { if (a) g(); }", {3, 6, 4}},
      {"int x = a && b ? 1 : 2; return a || b || c;", {5, 3, 6}},
      {"new B() { int field; void g() { if (a) f(); } };", {1, 6, 1}}};
  for (const auto& [body, expected] : cyclomatic_ncss_npath) {
    const Metrics found = metrics_of("void m() { " + body + " }");
    EXPECT_EQ((Numbers{1.0 * found.cyclomatic, 1.0 * found.ncss, found.npath}), expected) << body;
  }
  std::string ifs;
  for (int i = 0; i < 2000; ++i) {
    ifs += "if (a) f();";
  }
  EXPECT_EQ(metrics_of("void m() {" + ifs + "}").npath, 1e100);
}

TEST(Metrics, DefUseFollowsLocalsOnly) {
  EXPECT_EQ(metrics_of(R"(int m(int a, int... more) {
      int b = a + field;
      b = b + this.a + a(b);
      { int field = 1; field++; }
      b += more.length;
      new B() { int a;
                int g() { return a; } };
      run(x ->
          x + field);
      return b; })")
                .def_use,
            (Numbers{1, 1, 1, 2, 4, 1, 5}));
}

void expect_close(const Numbers& found, const Numbers& expected) {
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_NEAR(found[i], expected[i], 1e-8 * std::abs(expected[i])) << i;
  }
}

/// The expected values are those of SciPy, NumPy and statsmodels.
TEST(Statistics, AgreeWithSciPy) {
  const auto bounds = [](Estimate it) { return Numbers{it.low, it.high}; };
  expect_close(bounds(wilson({372, 7287})), {0.046228655535614845, 0.05634406711163618});
  expect_close(bounds(wilson({0, 10})), {0, 0.27753279986288926});
  expect_close(bounds(difference({56, 70}, {48, 80})), {0.05243147240236498, 0.33387265403690614});
  expect_close({cohens_h({56, 70}, {48, 80})}, {0.4421431880029534});
  expect_close(
      {fisher_exact({56, 70}, {48, 80}), fisher_exact({3, 4}, {1, 4}),
       fisher_exact({0, 5}, {9, 10}), fisher_exact({5730, 95070}, {6100, 95100})},
      {0.012521129749209154, 0.48571428571428565, 0.001998001998001998, 0.00047591749394059325});
  expect_close(holm({0.01, 0.04, 0.03, 0.01, 0.6}), {0.05, 0.09, 0.09, 0.05, 0.6});
  expect_close({signed_rank({1.5, -0.5, 2, 3, 4, -2.5, 6, 7}), signed_rank({1, -1, 2, 2, 0, 3, 4})},
               {0.078125, 0.09375});
  const Correlation found = pearson({1, 2, 3, 4, 5, 6, 7, no_number}, {9, 7, 8, 3, 5, 4, 1, 2});
  expect_close(
      {found.r.value, found.r.low, found.r.high, found.p},
      {-0.8870454954412759, -0.983277426641859, -0.4035725787458399, 0.007743080103195938});
  const Line line = fit_line({0, 1, 2, 3}, {1, 0.5, -0.4, -1}, {10, 5, 2, 1});
  expect_close({line.slope, line.intercept}, {-0.65952381, 1.03412698});
  expect_close(bounds(jackknife(4.8, {5.5, 5, 5, 4.75, 3.75})),
               {1.5860324292680095, 8.01396757073199});
}

TEST(Statistics, GiveNoValueForNoData) {
  for (const double value : {wilson({0, 0}).low, fisher_exact({0, 0}, {1, 2}), median({}),
                             pearson({1, 2, 3, 4}, {0.1, 0.1, 0.1, 0.1}).p,
                             fit_line({1}, {1}, {1}).slope, holm({no_number, 0.1})[0]}) {
    EXPECT_TRUE(std::isnan(value));
  }
  EXPECT_EQ(pearson({1, 2, 3, 4}, {2, 4, 6, 8}).p, 0);
}

/// Of every model with thresholds up to 0.12, for methods of 100 lines with the rates 0 to 39.
double best_score_by_brute_force(const Plasticities& methods, bool plastic) {
  double best = 0;
  for (int model = 0; model < 13 * 13 * 13; ++model) {
    const int sign = plastic ? 1 : -1;
    const std::array<int, 3> at{model % 13, model / 13 % 13, model / 169};
    Score score;
    for (const auto& [subject, method, draws, rate] : methods) {
      if ((rate < 10 || rate >= 30) && sign * method->def_use_mean >= sign * at[0] &&
          sign * method->def_use_median >= sign * at[1] &&
          sign * method->cyclomatic <= sign * at[2]) {
        ++((rate >= 30) == plastic ? score.correct : score.incorrect);
      }
    }
    best = std::max(best, score.value());
  }
  return best;
}

TEST(ThresholdModel, FindsTheBestScoreAndCrossValidationShowsItIsChance) {
  std::mt19937 random(5);
  double fitted = 0;
  double validated = 0;
  for (int round = 0; round < 30; ++round) {
    std::vector<StudiedMethod> methods(40, {.length = 100});
    Plasticities points;
    for (StudiedMethod& method : methods) {
      method.def_use_mean = random() % 110 / 10.0;
      method.def_use_median = random() % 22 / 2.0;
      method.cyclomatic = 1 + random() % 11;
      points.push_back({"", &method, 1, 1.0 * points.size()});
    }
    const ModelFit fit = fit_model(points, round % 2 == 0).value();
    EXPECT_EQ(fit.fitted.value(), best_score_by_brute_force(points, round % 2 == 0));
    EXPECT_GE(fit.defiant.size(), std::max(fit.fitted.incorrect, fit.validated.incorrect));
    fitted += fit.fitted.value();
    validated += fit.validated.value();
  }
  EXPECT_LT(validated, fitted / 2);
}

TEST(Plasticity, ReproducesThePublishedCorrelations) {
  const char* file = std::getenv("PUBLISHED_FEATURES");
  if (file == nullptr) {
    GTEST_SKIP() << "PUBLISHED_FEATURES does not name the paper's merged_stats_features.csv";
  }
  const std::vector<CsvRow> rows = parse_csv(decode_saved(read_file(file), file), ',', file);
  std::vector<StudiedMethod> methods(rows.size());
  std::array<Plasticities, 2> levels;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const auto field = [&](std::string_view name) {
      const Strings& header = rows[0].fields;
      return std::stod(
          rows[i].fields.at(std::find(header.begin(), header.end(), name) - header.begin()));
    };
    if (field("InstCoverage") == 1) {
      methods[i] = {.length = field("MethodLength"),
                    .cyclomatic = field("cyclomatic"),
                    .def_use_mean = field("AveUseDefDist"),
                    .def_use_median = field("MedDefUseDist")};
      levels[0].push_back({"", &methods[i], 0, field("PassedLine") / field("CountLine")});
      levels[1].push_back({"", &methods[i], 0, field("PassedStat") / field("CountStat")});
    }
  }
  EXPECT_EQ(levels[0].size(), 272);
  for (const auto& [metric, line, statement] :
       {std::tuple{9, 0.256, 0.221}, {10, 0.224, 0.201}, {1, -0.164, -0.028}}) {
    EXPECT_NEAR(correlate(levels[0], metric).r.value, line, 0.0005) << metric_keys[metric];
    EXPECT_NEAR(correlate(levels[1], metric).r.value, statement, 0.0005) << metric_keys[metric];
  }
}

TEST(GinSyntax, PatchesTranslateBothWays) {
  for (const auto& [gin, ours] : std::vector<std::pair<std::string, std::string>>{
           {"line.DeleteLine F:3", "line delete 3"},
           {"line.CopyLine F:1 -> F:2 | gin.edit.line.ReplaceLine F:3 -> F:4",
            "line copy 1 after 2 | line replace 4 with 3"},
           {"line.SwapLine F:1 <-> F:2", "line swap 1 with 2"},
           {"statement.CopyStatement F:7 -> F:8:9", "statement copy #7 after #8:9"},
           {"statement.CopyStatement F:7 -> F:8:8", "statement copy #7 into #8:8"},
           {"statement.CopyStatement F:1:2-1:9 -> F:into:3:1-4:1",
            "statement copy 1:2-1:9 into 3:1-4:1"}}) {
    const std::string text = "| gin.edit." + replace_all(gin, "F:", "./my src/A.java:") + " |";
    EXPECT_EQ(parse_gin_patch(text).edits, ours);
    EXPECT_EQ(format_gin_patch("my src/A.java | " + ours), text);
  }
  EXPECT_EQ(parse_gin_patch("gin.edit.line.DeleteLine /home/x/./m/A.java:3").file, "m/A.java");
  for (const char* wrong :
       {"|", "gin.edit.line.MoveLine A.java:1 -> A.java:2", "gin.edit.line.DeleteLine 3",
        "gin.edit.line.SwapLine A.java:1 <-> B.java:2", "gin.edit.line.CopyLine A.java:1"}) {
    EXPECT_THROW(parse_gin_patch(wrong), UserError) << wrong;
  }
  EXPECT_EQ(gin_method("p.$A$B$In.a$b(C$D)", "src/p/$A$B.java"), "p.$A$B.In.a$b(C$D)");
  EXPECT_EQ(gin_test("p.T#t", "core/src/main/java/A.java"), "p.T.t [core]");
}

TEST(GinFiles, ASpreadsheetsCopyReadsTheSame) {
  const ImportedRun run = parse_gin_file(
      "\xef\xbb\xbfResults\r\n\r\npatchindex;Patch;Method Index;UnitTest;PatchCompiled;TestPassed;"
      "TestExecutionTime(ns);TestTimedOut;EditsValid\r\n"
      "1;| gin.edit.line.DeleteLine A.java:3 | gin.edit.line.SwapLine A.java:4 <-> A.java:5 "
      "|;2;T.a [];TRUE;TRUE;1.234.567;FALSE;1\r\n"
      "1;| gin.edit.line.DeleteLine A.java:3 | gin.edit.line.SwapLine A.java:4 <-> A.java:5 "
      "|;2;T.a [];TRUE;FALSE;1,2E+03;TRUE;1\r\n"
      "2;| gin.edit.line.DeleteLine A.java:3 |;2;T.a [];TRUE;TRUE;0;FALSE;0\r\n;;;\r\n",
      "f.csv");
  ASSERT_EQ(run.variants.size(), 2);
  EXPECT_EQ(run.variants[0].outcome, Outcome::timeout);
  EXPECT_EQ(run.variants[0].applied.to_ulong(), 2);
  EXPECT_EQ(run.variants[0].results.at(0).wall.count(), 1'235'767);
  EXPECT_EQ(run.variants[1].outcome, Outcome::refused);
  EXPECT_EQ(run.methods.at(2).tests, Strings{"T#a"});
}

}  // namespace
}  // namespace mutascape::test
