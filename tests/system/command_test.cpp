// The command line and the database, as a user meets them.

#include <csignal>
#include <random>

#include <nlohmann/json.hpp>

#include "store/sqlite.hpp"
#include "support/fixture.hpp"
#include "util/interrupt.hpp"
#include "util/json.hpp"

namespace mutascape::test {
namespace {

Fixture small_project() {
  Fixture fixture;
  fixture.main_class("A", R"(abstract class A {
      abstract void none();
      static int sum(int n) {
        int sum = 0;
        for (int i = 1; i <= n; i++) {
          sum += i;
        }
        if (sum > 100) {
          sum = 100;
        }
        return sum;
      }
      static int one() { return 1; }
      static void unused() {} })");
  fixture.junit4_class("ATest",
                       R"(public class ATest { @Test public void one() { assertEquals(1, A.one()); }
      @Test public void sum() { System.out.println("summing"); assertEquals(6, A.sum(3)); }
      @Test public void hot() { long end = System.nanoTime() + 40_000_000; while (System.nanoTime() < end) assertEquals(10, A.sum(4)); } })");
  return fixture;
}

TEST(Usage, EveryCommandHasHelpWithAnExample) {
  const Fixture fixture;
  const std::string manual = read_file(MUTASCAPE_SOURCE_DIR "/docs/commands.md");
  for (const std::string command :
       {"profile", "methods", "sample", "enumerate", "show", "replay", "audit", "status", "query",
        "run", "report", "export", "import", "submit"}) {
    EXPECT_THAT(fixture.run({"--help"}).out, HasSubstr("  " + command + " "));
    const std::string help = fixture.run({command, "--help"}).out;
    EXPECT_THAT(help, HasSubstr("Example:\n  mutascape " + command));
    for (const std::string& line : split(help, "\n")) {
      EXPECT_TRUE(!line.starts_with("--") ||
                  manual.find("`" + split(line, " ")[0]) != std::string::npos)
          << line;
    }
  }
}

TEST(Usage, AMistakeExitsWithTwoAndACure) {
  const Fixture fixture = small_project();
  write_file(fixture.home() / "methods.csv", "method\nA.summ(int)\n");
  write_file(fixture.home() / "text.db", std::string(200, 'x'));
  const std::vector<std::pair<Reply, std::string>> mistakes{
      {fixture.run({"smaple"}), "Did you mean 'sample'?"},
      {fixture.run({"sample", "--patch", "5"}), "Did you mean '--patches'?"},
      {fixture.run({"sample", "nowhere"}), "no project folder"},
      {fixture.run({"status"}), "there is no database"},
      {fixture.run({"show"}), "needs its ID"},
      {fixture.on_project("sample", {"--operators", "swop"}), "Did you mean 'swap'?"},
      {fixture.on_project("sample", {"--edits", "1-65"}), "from 1 to 64"},
      {fixture.on_project("sample", {"--patches", "many"}), "whole number"},
      {fixture.on_project("sample", {"--db", "text.db"}), "not a database"},
      {fixture.on_project("sample", {"--methods", "methods.csv"}),
       "methods.csv:2: the project has no method 'A.summ(int)' with a body. Did you mean "
       "'A.sum(int)'?"},
      {fixture.on_project("sample", {"--include", "*summ*"}), "Did you mean '*sum*'?"}};
  for (const auto& [reply, cure] : mistakes) {
    EXPECT_EQ(reply.status, 2) << cure;
    EXPECT_THAT(reply.err, HasSubstr(cure));
  }
}

TEST(Commands, ProfileAndMethodsDescribeTheProject) {
  const Fixture fixture = small_project();
  EXPECT_THAT(fixture.must("profile").out, HasSubstr("3 tests, 3 passing"));
  EXPECT_THAT(fixture.rows("SELECT method, tests, lines_covered, lines_coverable, branch_coverage "
                           "FROM methods ORDER BY 1"),
              ElementsAre("A.one()|1|1|1|NULL", "A.sum(int)|2|5|6|0.75"));
  EXPECT_EQ(
      Json::parse(fixture.must("methods", {"--methods", "all", "--format", "json"}).out).size(), 3);
  write_file(
      fixture.home() / "chosen.csv",
      fixture.must("methods", {"--exclude", "*one*", "--exclude-tests", "*#hot", "--format", "csv"})
          .out);
  fixture.must("enumerate", {"--methods", "chosen.csv"});
  EXPECT_THAT(fixture.rows("SELECT method, test FROM method_tests WHERE run_id = 2"),
              ElementsAre("A.sum(int)|ATest#sum"));
}

TEST(Commands, HotMethodsAreThoseThatTheSamplerCaught) {
  Fixture fixture;
  fixture.main_class(
      "A",
      R"(class A { static long hot(long x) { for (int i = 0; i < 200_000_000; i++) x = x * 31 + i; return x; } static void cold() {} })");
  fixture.junit4_class("ATest",
                       "public class ATest { @Test public void both() { A.cold(); "
                       "assertNotEquals(0, A.hot(1)); } }");
  const Json hot =
      Json::parse(fixture.must("profile", {"--methods", "hot", "--format", "json"}).out);
  EXPECT_EQ(hot.at(0)["method"], "A.hot(long)");
  EXPECT_GT(hot[0]["hot_samples"], 5);
  EXPECT_EQ(fixture.value("SELECT min(hot_samples) > 0 FROM methods"), "1");
}

TEST(Commands, JobsShardsAndExtensionGiveTheSameRows) {
  Fixture fixture = small_project();
  fixture.options = {"--exclude-tests", "*#hot", "--edits", "1-3"};
  fixture.must("sample", {"--patches", "120", "-j", "1", "--db", "one.db"});
  fixture.must("sample", {"--patches", "50", "-j", "3"});
  EXPECT_THAT(fixture.must("sample", {"--patches", "120", "-j", "3"}).err,
              HasSubstr("Resuming run 1"));
  for (const char* shard : {"1/2", "2/2"}) {
    fixture.must("sample", {"--patches", "120", "--shard", shard, "--db", "shards.db"});
  }
  EXPECT_EQ(fixture.verdicts("one.db").size(), 720);
  EXPECT_EQ(fixture.verdicts("mutascape.db"), fixture.verdicts("one.db"));
  EXPECT_EQ(fixture.verdicts("shards.db"), fixture.verdicts("one.db"));
  EXPECT_EQ(split(fixture.must("sample", {"--patches", "120", "--list"}).out, "\n"),
            fixture.rows("SELECT patch FROM variants ORDER BY level, sample, size"));
}

TEST(Commands, FiftyRandomKillsChangeNoRow) {
  Fixture fixture = small_project();
  fixture.options = {"--exclude-tests", "*#hot", "--edits",     "1-2",
                     "--patches",       "400",   "--operators", "delete,replace,swap"};
  fixture.must("sample", {"--db", "calm.db"});
  std::mt19937 random(7);
  int kills = 0;
  for (int round = 0; kills < 50; ++round) {
    const Strings database{"--db", std::to_string(round) + ".db"};
    for (int starts = 0; starts < 3; ++starts) {
      const auto tool = fixture.start("sample", database);
      for (int i = 0; i < 3; ++i) {
        sleep_interruptibly(std::chrono::milliseconds(100 + random() % 900));
        std::vector<pid_t> victims = fixture.processes();
        std::erase_if(victims, [&](pid_t pid) {
          std::error_code gone;
          return i == 2
                     ? pid != fixture.pid()
                     : fs::read_symlink("/proc/" + std::to_string(pid) + "/exe", gone).filename() !=
                           "java";
        });
        kills += !victims.empty() && kill(victims[random() % victims.size()], SIGKILL) == 0 ? 1 : 0;
      }
      EXPECT_THAT(tool->wait().status, testing::AnyOf(0, 128 + SIGKILL));
    }
    fixture.must("sample", database);
    ASSERT_EQ(fixture.verdicts(database[1]), fixture.verdicts("calm.db"));
  }
}

TEST(Commands, AChangedProjectStartsANewRunButWhatIsSavedBesideItDoesNot) {
  Fixture fixture = small_project();
  fixture.options = {"--compile-only", "--db", fixture.project() / "inside.db"};
  fixture.write("mutascape.conf", "patches = 20\nlevel = line\n");
  fixture.must("sample");
  EXPECT_THAT(fixture.must("sample").err, HasSubstr("Resuming run 1"));
  for (const char* saved : {"notes.txt", "plots/rates.png", "candidates/1.diff"}) {
    fixture.write(saved, "new");
  }
  EXPECT_THAT(fixture.must("sample").err,
              testing::AllOf(HasSubstr("Resuming run 1"), Not(HasSubstr("Building"))));
  fixture.write("src/main/resources/data.txt", "new");
  EXPECT_THAT(
      fixture.must("sample", {"--patches", "10"}).err,
      HasSubstr("since run 1, which stays as it is: src/main/resources/data.txt was added"));
  EXPECT_THAT(fixture.rows("SELECT run_id, count(*) FROM variants GROUP BY 1", "subject/inside.db"),
              ElementsAre("1|20", "2|10"));
  const Reply stale = fixture.run({"audit", "--db", "subject/inside.db", "--run", "1"});
  EXPECT_EQ(stale.status, 2);
  EXPECT_THAT(stale.err, HasSubstr("--project"));
  EXPECT_EQ(fixture
                .run({"query", "--db", "subject/inside.db", "--run", "2", "--format", "csv",
                      "SELECT count(*) n FROM edits"})
                .out,
            "n\n10\n");
  EXPECT_THAT(fixture.must("sample", {"--patches", "10", "--seed", "7"}).err,
              HasSubstr("differs in seed (123 and 7)"));
}

TEST(Commands, WhereATestLooksAroundEveryFileCounts) {
  Fixture fixture;
  fixture.main_class("A", "class A { static int one() { return 1; } }");
  fixture.junit4_class("T", R"(public class T { @Test public void counts() {
      for (String name : new File("").getAbsoluteFile().list()) assertTrue(name.length() < 12 * A.one()); } })");
  fixture.must("methods");
  fixture.write("a-very-long-name.txt", "");
  EXPECT_THAT(fixture.on_project("methods").err, HasSubstr("T#counts is failing"));
}

TEST(Commands, RatesLeaveOutIdentitiesAndDuplicates) {
  const Fixture fixture = small_project();
  fixture.write("src/main/java/B.java", "class B { int one() { return 1; } }");
  EXPECT_THAT(fixture.must("sample", {"--methods", "all", "--include", "B.*"}).out,
              HasSubstr("Only 14 distinct single statement edits"));
  EXPECT_THAT(fixture.rows("SELECT level, count(*), sum(NOT duplicate) FROM variants GROUP BY 1"),
              ElementsAre("line|1000|4", "statement|1000|14"));
  fixture.must("sample", {"--include", "A.*", "--edits", "1-2", "--per-method", "40",
                          "--exclude-tests", "*#hot"});
  EXPECT_EQ(fixture.rows("SELECT level, size, variants, compiled, passed, nvr, draws, draws_passed "
                         "FROM rates WHERE run_id = 2 AND operator IS NULL ORDER BY 1, 2"),
            fixture.rows("SELECT level, size, sum(d), sum(d * compiled), sum(d * passed), 1.0 * "
                         "sum(d * passed) / sum(d * compiled), count(*), sum(passed) "
                         "FROM (SELECT *, NOT duplicate AS d FROM variants) WHERE run_id = 2 AND "
                         "NOT identity GROUP BY 1, 2 ORDER BY 1, 2"));
  EXPECT_EQ(fixture.value("SELECT sum(variants) FROM method_rates WHERE operator NOT NULL"),
            fixture.value("SELECT sum(variants) FROM rates WHERE size = 1 AND operator IS NULL"));
  EXPECT_EQ(
      fixture.value(
          "SELECT DISTINCT compiled, passed, identity FROM variants WHERE outcome = 'refused'"),
      "NULL|NULL|1");
}

TEST(Commands, ReplayAndAuditFindAFalseVerdict) {
  const Fixture fixture = small_project();
  fixture.must("enumerate", {"--level", "statement", "--all-tests", "--include", "A.sum*"});
  const std::string id =
      fixture.value("SELECT min(id) FROM variants WHERE patch LIKE '%delete 6:%'");
  EXPECT_THAT(fixture.rows("SELECT outcome FROM test_results WHERE variant_id = " + id),
              ElementsAre("test-failure", "test-failure"));
  EXPECT_THAT(fixture.run({"replay", id}).out,
              testing::AllOf(HasSubstr("-          sum += i;"), HasSubstr("summing"),
                             HasSubstr("at ATest.sum"), HasSubstr("agrees")));
  EXPECT_THAT(
      fixture
          .run({"replay",
                fixture.value("SELECT min(id) FROM variants WHERE patch LIKE '%delete 4:%'")})
          .out,
      HasSubstr("cannot find symbol"));
  EXPECT_EQ(fixture.run({"audit", "--whole-suite"}).status, 0);

  Connection(fixture.home() / "mutascape.db", false)
      .execute("UPDATE t_variant SET outcome = 8 WHERE id = " + id);
  fs::rename(fixture.project(), fixture.home() / "moved");
  EXPECT_EQ(fixture.run({"audit"}).status, 2);
  EXPECT_EQ(fixture.run({"audit", "--project", "moved"}).status, 1);
  EXPECT_THAT(fixture.rows("SELECT variant_id FROM audits WHERE agreement != 'agree'"),
              ElementsAre(id));
}

TEST(Commands, QueryOnlyReadsAndKeepsTextAsText) {
  const Fixture fixture = small_project();
  fixture.must("sample", {"--compile-only", "--patches", "5", "--subject", "a\"b,'c'"});
  EXPECT_EQ(fixture.run({"query", "SELECT subject, NULL n FROM runs", "--format", "csv"}).out,
            "subject,n\n\"a\"\"b,'c'\",\n");
  EXPECT_EQ(
      Json::parse(
          fixture.run({"query", "SELECT subject FROM runs", "--format", "json"}).out)[0]["subject"],
      "a\"b,'c'");
  for (const char* sql :
       {"DELETE FROM t_run", "SELECT 1; DELETE FROM t_run", "ATTACH 'other.db' AS o",
        "VACUUM INTO 'other.db'", "PRAGMA user_version = 9", "SELEC"}) {
    EXPECT_EQ(fixture.run({"query", sql}).status, 2) << sql;
  }
  EXPECT_FALSE(fs::exists(fixture.home() / "other.db"));
  EXPECT_THAT(fixture.run({"status"}).out, HasSubstr("finished"));
  const std::string manual = read_file(MUTASCAPE_SOURCE_DIR "/docs/database.md");
  for (const std::string& column :
       fixture.rows("SELECT c.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type "
                    "= 'view' AND m.name NOT GLOB 't_*' AND c.name NOT GLOB 'src_*'")) {
    EXPECT_THAT(manual, HasSubstr("`" + column + "`"));
  }
  Connection(fixture.home() / "mutascape.db", false).execute("PRAGMA user_version = 999");
  EXPECT_THAT(fixture.run({"status"}).err, HasSubstr("Use a newer one"));
}

}  // namespace
}  // namespace mutascape::test
