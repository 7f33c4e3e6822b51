// Suspensions, the cache, and users' text on its way out.

#include <algorithm>
#include <csignal>

#include <fmt/core.h>

#include "support/fixture.hpp"
#include "util/interrupt.hpp"

namespace mutascape::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;

/// Every variant that compiles passes, and most of the time goes by in a test with a time limit of
/// its own.
Fixture sleepy_project() {
  Fixture fixture;
  std::string body;
  for (int i = 1; i <= 8; ++i) {
    body += fmt::format("n += {};\n", i);
  }
  fixture.main_class("A", "class A { static void f(int n) {\n" + body + "} }");
  fixture.junit4_class(
      "T", R"(public class T { @Test(timeout = 2500) public void sleeps() throws Exception {
      A.f(1); for (int i = 0; i < 25; i++) Thread.sleep(20); } })");
  fixture.options = {"--level", "statement", "-j", "1"};
  return fixture;
}

bool has_rows(const Fixture& fixture) {
  try {
    return fs::exists(fixture.home() / "mutascape.db") &&
           fixture.value("SELECT done > 0 FROM runs") == "1";
  } catch (const std::exception&) {
    return false;
  }
}

TEST(Suspension, ChangesNoVerdict) {
  const Fixture fixture = sleepy_project();
  for (const char* engine : {"fast", "reference"}) {
    fs::remove(fixture.home() / "mutascape.db");
    const auto tool = fixture.start("enumerate", {"--engine", engine, "--timeout", "3"});
    ASSERT_TRUE(eventually([&] { return has_rows(fixture); }));
    for (int stops = 0; stops < 2; ++stops) {
      const std::vector<pid_t> all = fixture.processes();
      std::ranges::for_each(all, [](pid_t pid) { kill(pid, SIGSTOP); });
      sleep_interruptibly(3200ms);
      std::ranges::for_each(all, [](pid_t pid) { kill(pid, SIGCONT); });
      sleep_interruptibly(900ms);
    }
    EXPECT_EQ(tool->wait().status, 0);
    EXPECT_THAT(fixture.rows("SELECT outcome, count(*) FROM variants GROUP BY 1"),
                ElementsAre("compile-error|1", "pass|8"));
    EXPECT_THAT(read_file(fixture.home() / "stderr"), Not(HasSubstr("warning")));
  }
}

TEST(Cache, ItsDeletionDuringARunIsNamedAndCostsNoVerdict) {
  const Fixture fixture = sleepy_project();
  const auto tool = fixture.start("enumerate", {"--engine", "reference"});
  ASSERT_TRUE(eventually([&] { return has_rows(fixture); }));
  remove_tree(fixture.home() / "cache");
  EXPECT_EQ(tool->wait().status, 2);
  EXPECT_THAT(read_file(fixture.home() / "stderr"),
              AllOf(HasSubstr("was deleted while it was in use. The same command"),
                    Not(HasSubstr("filesystem error"))));
  EXPECT_THAT(fixture.must("enumerate", {"--engine", "reference"}).err,
              HasSubstr("Resuming run 1"));
  EXPECT_THAT(fixture.rows("SELECT outcome, count(*) FROM variants GROUP BY 1"),
              ElementsAre("compile-error|1", "pass|8"));
}

TEST(Cache, TheLeastRecentlyUsedBuildGoesUnlessItIsInUse) {
  Fixture fixture;
  fixture.main_class("A", "class A { void f() {} }");
  const auto builds = [&](char state) {
    fixture.write("src/main/resources/data",
                  std::string(1 << 20, state));  // which is kept three times
    return mentions_any(fixture.must("methods", {"--compile-only"}).err, {"Building"});
  };
  fixture.environment = {{"MUTASCAPE_CACHE_MB", "7"}};
  for (const auto& [state, is_built] :
       {std::pair('a', true), {'b', true}, {'a', false}, {'c', true}, {'a', false}, {'b', true}}) {
    EXPECT_EQ(builds(state), is_built) << state;
  }
  const auto busy =
      fixture.start("sample", {"--compile-only", "--patches", "100000000", "-j", "1"});
  ASSERT_TRUE(eventually([&] { return has_rows(fixture); }));
  fixture.environment = {{"MUTASCAPE_CACHE_MB", "0"}};
  EXPECT_TRUE(builds('d'));
  EXPECT_FALSE(builds('b'));
  EXPECT_TRUE(builds('a'));
  fixture.environment = {{"MUTASCAPE_CACHE_MB", "5G"}};
  EXPECT_THAT(fixture.on_project("methods", {"--compile-only"}).err,
              HasSubstr("a number of megabytes"));
}

TEST(Text, TheDatabaseKeepsItExactAndEveryOutputShowsItAsText) {
  Fixture fixture;
  fixture.main_class("A", "class A { static int n;\nstatic void f() {\nn = 1;\n} }");
  fixture.junit4_class("T", R"(public class T { @Test public void t() { A.f();
      if (A.n == 0) { System.out.print("\033[2J"); fail("=1+1\0\033[2J"); } } })");
  fixture.options = {"--subject", "=cmd"};
  fixture.must("enumerate", {"--level", "statement"});
  EXPECT_EQ(fixture.value("SELECT hex(message) FROM test_results"), "3D312B31001B5B324A");
  const std::string shown = R"(=1+1\u0000\u001b[2J)";
  const std::string sql = "SELECT message FROM test_results";
  const std::string failing = fixture.value("SELECT variant_id FROM test_results");
  for (const auto& [command, expected] : std::vector<std::pair<Strings, std::string>>{
           {{"query", sql}, shown},
           {{"query", sql, "--format", "json"}, '"' + shown},
           {{"query", sql, "--format", "csv"}, "\n'" + shown},
           {{"export", "--format", "gin-sampler"}, "\"'" + shown},
           {{"export", "--format", "gin-profiler"}, "\"'=cmd"},
           {{"export"}, ",'=cmd,"},
           {{"replay", failing}, shown}}) {
    EXPECT_THAT(fixture.run(command).out,
                AllOf(HasSubstr(expected), Not(Contains('\033')), Not(Contains('\0'))));
  }

  const fs::path source = fixture.project() / "src/main/java/A.java";
  EXPECT_THAT(fixture.run({"report", "--html", source}).err, HasSubstr("a file of another kind"));
  EXPECT_THAT(read_file(source), HasSubstr("class A"));
  write_file(fixture.home() / "rows.csv", "earlier");
  EXPECT_EQ(fixture.run({"export", "--output", "rows.csv", "--where", "json(patch)"}).status, 2);
  EXPECT_EQ(read_file(fixture.home() / "rows.csv"), "earlier");

  write_file(
      fixture.home() / "in",
      R"({"id": 12345678901234567890123, "operator": "cut", "colour": 1, "patch": "src/main/java/A.java | line delete 3"})"
      "\n"
      R"j({"method": "A.f()", "text": "{ n = 2; }"})j");
  fixture.prelude = "exec <in";
  const Reply answers = fixture.must("run", {"--patches-from", "-"});
  EXPECT_THAT(answers.out, HasSubstr(R"({"id":12345678901234567890123,)"));
  EXPECT_THAT(answers.err, HasSubstr("the key 'colour', which is not kept"));
  fixture.must("run", {"--patches-from", "run:2"});
  EXPECT_THAT(
      fixture.rows("SELECT operator, variants, passed FROM rates WHERE run_id = 3 ORDER BY 1"),
      ElementsAre("NULL|2|1", "cut|1|0"));
  EXPECT_EQ(fixture.run({"report"}).status, 0);
}

}  // namespace
}  // namespace mutascape::test
