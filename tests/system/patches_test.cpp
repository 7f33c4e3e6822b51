// Patches that were made elsewhere, and tests that must be fixed.

#include <nlohmann/json.hpp>

#include "edit/change.hpp"
#include "support/fixture.hpp"
#include "util/json.hpp"

namespace mutascape::test {
namespace {

struct Replacement {
  std::string file;
  std::string from;
  std::string to;
};

/// An empty `from` makes the file, and an empty `to` as well deletes it.
void add_diff(const Fixture& fixture, const std::string& name,
              const std::vector<Replacement>& replacements) {
  const Originals originals{"", [&](const std::string& path) {
                              const fs::path file = fixture.project() / path;
                              return fs::exists(file) ? std::optional(read_file(file))
                                                      : std::nullopt;
                            }};
  Change change;
  for (const auto& [file, from, to] : replacements) {
    const std::string text = change[file].value_or(originals.read(file).value_or(""));
    EXPECT_NE(text.find(from), std::string::npos) << name;
    change[file] = from.empty() ? (to.empty() ? std::nullopt : std::optional(to))
                                : replace_all(text, from, to);
  }
  write_file(fixture.home() / "patches" / name, diff_of(change, originals));
}

const std::string calc_file = "src/main/java/Calc.java";
const std::string user_file = "src/main/java/User.java";
const std::string tests_file = "src/test/java/CalcTest.java";

/// `max` has a bug, which one test shows.
Fixture with_a_bug() {
  Fixture fixture;
  fixture.write(calc_file, R"(class Calc {
  static final int LIMIT = 10;
  static int max(int a, int b) {
    int most = a;
    if (b > a) {
      most = b;
    }
    most = a;
    return most;
  }
  static int twice(int x) {
    int unused = 0;
    return 2 * x;
  }
}
)");
  fixture.write(user_file,
                "class User {\n  static int cap() { return Calc.twice(Calc.LIMIT); }\n}\n");
  fixture.junit4_class("CalcTest", R"(public class CalcTest {
  @Test public void bug() { assertEquals(2, Calc.max(1, 2)); }
  @Test public void first() { assertEquals(3, Calc.max(3, 2)); }
  @Test public void cap() { assertEquals(20, User.cap()); }
}
)");
  return fixture;
}

const Replacement the_fix{calc_file, "    most = a;\n    return", "    return"};

Strings outcomes_in(const Fixture& fixture, const std::string& database = "mutascape.db") {
  return fixture.rows(
      "SELECT label || ' ' || outcome || coalesce(' ' || failed_test, '') FROM variants ORDER BY "
      "sample",
      database);
}

TEST(Patches, EachKindOfChangeGetsTheBuildsVerdict) {
  Fixture fixture = with_a_bug();
  add_diff(fixture, "a-fix", {the_fix});
  add_diff(fixture, "b-again", {the_fix});
  add_diff(fixture, "c-overfit", {{calc_file, "return most", "return b"}});
  add_diff(fixture, "d-elsewhere", {{calc_file, "2 * x", "x + x"}});
  add_diff(fixture, "e-constant", {the_fix, {calc_file, "= 10", "= 11"}});
  add_diff(fixture, "f-renamed", {the_fix, {calc_file, "twice", "doubled"}});
  add_diff(fixture, "g-callers",
           {the_fix, {calc_file, "twice", "doubled"}, {user_file, "twice", "doubled"}});
  add_diff(fixture, "h-breaks-tests", {{user_file, "", ""}, the_fix});
  add_diff(fixture, "i-helper",
           {{calc_file, "most;\n  }",
             "id(b > a ? b : a);\n  }\n  private static int id(int x) { return x; }"}});
  add_diff(fixture, "j-new-file",
           {{"src/main/java/Max.java", "",
             "class Max { static int of(int a, int b) { return a > b ? a : b; } }"},
            {calc_file, "return most", "return Max.of(a, b)"}});
  add_diff(fixture, "k-new-test",
           {the_fix,
            {tests_file, "  @Test public void cap",
             "  @Test public void more() { fail(); }\n  @Test public void cap"}});
  add_diff(fixture, "l-no-test", {{tests_file, "@Test public void bug", "void bug"}});
  write_file(fixture.home() / "patches/m-stale",
             replace_all(read_file(fixture.home() / "patches/a-fix"), "-    most", "-    least"));
  write_file(
      fixture.home() / "patches/n.jsonl",
      "\xef\xbb\xbf"
      R"j({"id": "text", "method": "Calc.max(int, int)", "text": "{ return Math.max(a, b); }"})j"
      "\r\n// a remark\r\n"
      R"j({"ID": 7, "patch": "src/main/java/Calc.java | line delete 4"})j"
      "\r\n{broken\r\n");
  fixture.options = {"--patches-from", "patches"};

  const Reply unnamed = fixture.on_project("run");
  EXPECT_EQ(unnamed.status, 3);
  EXPECT_THAT(unnamed.err, HasSubstr("such as CalcTest#bug"));
  EXPECT_THAT(fixture.on_project("run", {"--must-fix", "*#cap"}).err,
              HasSubstr("These do: CalcTest#bug"));

  append(fixture.options, {"--must-fix", "*#bug"});
  fixture.expect_engines_agree("run", {});
  const Strings expected{"a-fix pass",
                         "b-again pass",
                         "c-overfit test-failure CalcTest#first",
                         "d-elsewhere test-failure CalcTest#bug",
                         "e-constant test-failure CalcTest#cap",
                         "f-renamed compile-error",
                         "g-callers pass",
                         "h-breaks-tests compile-error",
                         "i-helper pass",
                         "j-new-file pass",
                         "k-new-test test-failure CalcTest#more",
                         "l-no-test test-failure CalcTest#bug",
                         "m-stale does-not-apply",
                         "text pass",
                         "7 compile-error",
                         "n.jsonl:4 does-not-apply"};
  EXPECT_EQ(outcomes_in(fixture), expected);
  EXPECT_EQ(outcomes_in(fixture, "reference.db"), expected);
  EXPECT_THAT(fixture.rows("SELECT label FROM variants WHERE decided_by = 'build' ORDER BY 1"),
              ElementsAre("k-new-test", "l-no-test"));
  EXPECT_EQ(fixture.value("SELECT level, operator, variants, passed FROM rates"),
            "external|NULL|13|5");
  EXPECT_EQ(fixture.value("SELECT compiled, reason FROM variants WHERE label = 'm-stale'"),
            "NULL|hunk 1 does not match src/main/java/Calc.java");

  EXPECT_THAT(fixture.must("run").err, HasSubstr("Judged 0 patches"));
  EXPECT_EQ(fixture.run({"audit", "--count", "4"}).status, 0);
  EXPECT_THAT(fixture.run({"report"}).out, HasSubstr("j-new-file"));
  const std::string id = fixture.value("SELECT id FROM variants WHERE label = 'g-callers'");
  EXPECT_EQ(fixture.run({"show", id, "--diff"}).out,
            read_file(fixture.home() / "patches/g-callers"));
  EXPECT_EQ(fixture.run({"export", "--format", "diffs", "--output", "out"}).status, 0);
  EXPECT_EQ(files_under(fixture.home() / "out").size(), 14);

  fixture.must("run", {"--shard", "1/2", "--db", "1.db"});
  fixture.must("run", {"--shard", "2/2", "--db", "2.db"});
  EXPECT_EQ(fixture.run({"merge", "1.db", "2.db", "--db", "merged.db"}).status, 0);
  EXPECT_EQ(fixture.run({"compare", "merged.db", "mutascape.db"}).status, 0);
}

TEST(Patches, AnApiChangeReachesOtherModulesAndTheirTests) {
  const Fixture fixture;
  const std::string core = "core/src/main/java/core/Core.java";
  fixture.pom(
      "", {}, "",
      "<packaging>pom</packaging><modules><module>core</module><module>app</module></modules>");
  fixture.pom("core", {});
  fixture.pom("app", {"demo:core:1", "junit:junit:4.13.2"});
  fixture.write(core,
                "package core; public class Core {\npublic static final int A = 1;\npublic static "
                "final int B = 2;\npublic static int one() { return 1; }\n}\n");
  fixture.write("app/src/main/java/App.java",
                "class App { static int a() { return core.Core.A; } }");
  fixture.write("app/src/test/java/AppTest.java",
                R"(public class AppTest { @org.junit.Test public void sum() {
      org.junit.Assert.assertEquals(4, App.a() + core.Core.B + core.Core.one()); } })");
  add_diff(fixture, "both", {{core, "A = 1", "A = 2"}, {core, "B = 2", "B = 1"}});
  add_diff(fixture, "in-main", {{core, "A = 1", "A = 2"}});
  add_diff(fixture, "in-test", {{core, "B = 2", "B = 1"}});
  add_diff(fixture, "pom", {{"core/pom.xml", "release>11", "release>99"}});
  add_diff(fixture, "throws", {{core, "one() {", "one() throws Exception {"}});
  fixture.must("run", {"--patches-from", "patches", "-j1"});
  EXPECT_THAT(outcomes_in(fixture), ElementsAre("both pass", "in-main test-failure AppTest#sum",
                                                "in-test test-failure AppTest#sum",
                                                "pom compile-error", "throws compile-error"));
  EXPECT_THAT(fixture.rows("SELECT label FROM variants WHERE decided_by = 'build'"),
              ElementsAre("pom"));
}

TEST(Patches, AnEnumerationFindsTheFixAndIsRepeatedUnderOtherTests) {
  Fixture fixture = with_a_bug();
  const Outcomes outcomes = fixture.deletes("Calc.*", {"--must-fix", "*#bug"});
  EXPECT_THAT(outcomes, Gives("most = a;", "pass"));
  EXPECT_THAT(outcomes, Gives("int unused = 0;", "test-failure"));
  EXPECT_THAT(fixture.rows("SELECT decided_by FROM variants"), Contains("not-reached"));
  EXPECT_EQ(fixture.value("SELECT status, used FROM tests WHERE name LIKE '%bug'"), "must-fix|1");

  EXPECT_EQ(fixture.run({"run", "--patches-from", "run:1", "--timeout", "9"}).status, 0);
  EXPECT_EQ(fixture.run({"compare", "1", "2"}).status, 0);
  fixture.must("enumerate", {"--level", "statement", "--include", "Calc.max*"});
  fixture.must("run", {"--patches-from", "run:3", "--exclude-tests", "*#first"});
  const Reply paired = fixture.run({"compare", "3", "4", "--format", "csv"});
  EXPECT_THAT(paired.out, Not(HasSubstr("absent")));
  EXPECT_EQ(fixture.value("SELECT count(DISTINCT planned), min(done) > 0 FROM runs WHERE id > 2"),
            "1|1");

  fixture.write(calc_file, "\n" + read_file(fixture.project() / calc_file));
  EXPECT_THAT(fixture.on_project("run", {"--patches-from", "run:3"}).err,
              HasSubstr("is not as it was in run 3"));
}

TEST(Patches, AFixThatPassesOnlyInAFreshJvmPasses) {
  const Fixture fixture = with_a_bug();
  fixture.write(tests_file,
                replace_all(read_file(fixture.project() / tests_file), "max(1, 2));",
                            "max(1, 2)); assertSame(ClassLoader.getSystemClassLoader(), "
                            "Calc.class.getClassLoader());"));
  EXPECT_THAT(fixture.deletes("Calc.max*", {"--must-fix", "*#bug"}), Gives("most = a;", "pass"));
}

TEST(Patches, TheManualsHillClimberGetsItsAnswersFromTheStream) {
  const Fixture fixture = with_a_bug();
  const std::string manual = read_file(MUTASCAPE_SOURCE_DIR "/docs/patches.md");
  const std::size_t begin = manual.find('\n', manual.find("```python"));
  write_file(fixture.home() / "climb.py", manual.substr(begin, manual.find("```", begin) - begin));
  const Exit exit =
      run({{find_program("python3"), "climb.py", fixture.project(), calc_file, "60", "--must-fix",
            "*#bug", "--classpath", join(fixture.libraries, ":")},
           fixture.home(),
           {{"PATH", fs::path(MUTASCAPE_BINARY).parent_path().string() + ":" + std::getenv("PATH")},
            {"MUTASCAPE_CACHE", fixture.home() / "cache"}}});
  ASSERT_EQ(exit.status, 0) << exit.output;
  EXPECT_THAT(exit.output,
              testing::AllOf(HasSubstr("-    most = a;"), HasSubstr("-    int unused = 0;")));
  EXPECT_EQ(fixture.value("SELECT state, done, planned FROM runs"), "finished|60|60");

  Fixture piped = with_a_bug();
  write_file(piped.home() / "lines",
             "nonsense\n\n{\"id\": 3, \"patch\": \"Calc.java | line delete 8\"}");
  piped.prelude = "exec <lines";
  const Strings answers =
      split(piped.must("run", {"--patches-from", "-", "--must-fix", "*#bug"}).out, "\n");
  ASSERT_EQ(answers.size(), 2);
  EXPECT_EQ(Json::parse(answers[0])["outcome"], "does-not-apply");
  EXPECT_EQ(Json::parse(answers[1])["id"], 3);
  EXPECT_EQ(Json::parse(answers[1])["passed"], 1);
}

}  // namespace
}  // namespace mutascape::test
