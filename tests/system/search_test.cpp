// repair, improve and reduce.

#include <csignal>

#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

using testing::AllOf;

constexpr const char* found_nothing = "No patch was found";

/// `total` skips the first element, and would run for ever if its counter went the other way.
void add_buggy_sum(const Fixture& fixture) {
  fixture.main_class("Sum", R"(public class Sum {
    static int total(int[] values) {
      int sum = 0;
      int i = 1;
      while (i < values.length) {
        sum += values[i];
        i++;
      }
      return sum;
    }
    static int twice(int n) { return 2 * n; }
  })");
  fixture.junit4_class("SumTest", R"(public class SumTest {
    @Test public void none() { assertEquals(0, Sum.total(new int[0])); }
    @Test public void one() { assertEquals(4, Sum.total(new int[] {4})); }
    @Test(timeout = 60000) public void many() { assertEquals(13, Sum.total(new int[] {7, -3, 9})); }
    @Test public void doubles() { assertEquals(6, Sum.twice(3)); }
  })");
}

void apply_to_project(const Fixture& fixture, const std::string& diff) {
  write_file(fixture.home() / "best.diff", diff);
  const Exit exit =
      run({{find_program("patch"), "-p1", "-i", fixture.home() / "best.diff"}, fixture.project()});
  ASSERT_EQ(exit.status, 0) << exit.output;
}

TEST(Repair, MendsABugWithNoOptionAndItsRowsHoldOnTheReferenceEngine) {
  const Fixture fixture;
  add_buggy_sum(fixture);
  const Reply reply = fixture.must("repair", {"--steps", "400", "--diff"});
  EXPECT_THAT(reply.out, AllOf(testing::StartsWith("--- a/"), HasSubstr("-      int i = 1;")));
  EXPECT_THAT(fixture.rows("SELECT DISTINCT method FROM variants WHERE method NOT NULL"),
              ElementsAre("Sum.total(int[])"));
  EXPECT_THAT(fixture.rows("SELECT whole_suite, agreement, mended, accepted FROM solutions JOIN "
                           "audits USING (variant_id) JOIN candidates USING (variant_id)"),
              ElementsAre("2|agree|2|1"));
  EXPECT_THAT(fixture.rows("SELECT DISTINCT decided_by FROM variants"),
              IsSupersetOf({"warm", "set-aside"}));
  EXPECT_THAT(fixture.rows("SELECT DISTINCT passed IS NULL FROM variants WHERE decided_by = "
                           "'set-aside'"),
              ElementsAre("1"));
  EXPECT_THAT(fixture.run({"audit", "--count", "24"}).out, HasSubstr("24 agree"));
  EXPECT_THAT(fixture.run({"report"}).out,
              AllOf(HasSubstr("The best so far"), HasSubstr("change-literal")));
  apply_to_project(fixture, reply.out);
  const Reply again = fixture.on_project("repair");
  EXPECT_EQ(again.status, 2);
  EXPECT_THAT(again.err, HasSubstr("nothing to repair"));
}

TEST(Repair, GivesTheSameRowsForAnyJobsAndWhenResumedOrMerged) {
  Fixture fixture;
  add_buggy_sum(fixture);
  fixture.options = {"--operators", "mutation,delete,gin", "--include", "Sum.total*", "--diff"};
  const std::string rows =
      "SELECT step, patch, outcome, mended, breaks FROM variants JOIN candidates ON id = "
      "variant_id ORDER BY 1";
  const Reply first = fixture.on_project("repair", {"--steps", "20", "-j", "2"});
  EXPECT_EQ(first.status, 4);
  EXPECT_THAT(first.err, HasSubstr(found_nothing));
  EXPECT_EQ(first.out, "");
  EXPECT_EQ(fixture.value("SELECT count(*) FROM variants"), "20");
  EXPECT_THAT(fixture.on_project("repair", {"--steps", "120", "-j", "2"}).err,
              HasSubstr("Resuming run 1"));
  EXPECT_THAT(fixture.on_project("repair", {"--steps", "120", "-j", "1", "--db", "one.db"}).err,
              HasSubstr("Starting run 1"));
  EXPECT_EQ(fixture.rows(rows), fixture.rows(rows, "one.db"));
  EXPECT_EQ(fixture.run({"merge", "one.db", "--db", "merged.db"}).status, 0);
  EXPECT_EQ(fixture.rows(rows, "merged.db"), fixture.rows(rows, "one.db"));
}

TEST(Repair, CombinesPartialFixesAcrossFilesGuidedByCases) {
  Fixture fixture;
  fixture.libraries = junit5();
  fixture.main_class("Low", "public class Low { static boolean ok(int n) { return n > 0; } }");
  fixture.main_class("High", "public class High { static boolean ok(int n) { return n < 9; } }");
  fixture.junit5_class("DigitTest", R"(public class DigitTest {
    @org.junit.jupiter.params.ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(ints = {-5, -1, 0, 4, 9, 10, 15})
    void digit(int n) { assertEquals(n >= 0 && n <= 9, Low.ok(n) & High.ok(n)); }
  })");
  const Reply reply = fixture.must("repair", {"--operators", "change-condition", "--steps", "60"});
  EXPECT_THAT(reply.out, AllOf(HasSubstr("with 2 edits"), HasSubstr("return n >= 0;"),
                               HasSubstr("return n <= 9;")));
  EXPECT_THAT(fixture.rows("SELECT share FROM solution_edits"), ElementsAre("0.5", "0.5"));
}

TEST(Repair, GroupsPatchesThatBehaveAlikeAndRanksTheGentlestFirst) {
  const Fixture fixture;
  fixture.main_class("Text", R"(public class Text {
    public static int width(String text) {
      return text.length();
    }
  })");
  fixture.junit4_class("TextTest", R"(public class TextTest {
    @Test public void none() { assertEquals(0, Text.width(null)); }
  })");
  write_file(
      fixture.home() / "own.ini",
      "[blunt]\nmatch = return $E;\nreplace = return 0;\n[gentle]\nmatch = return $X.length();\n"
      "replace = return $X == null ? 0 : $X.length();\n"
      "replace = return $X != null ? $X.length() : 0;\n");
  fixture.must("repair", {"--operator-file", "own.ini"});
  EXPECT_THAT(fixture.rows("SELECT rank, operator, alike, changed > 0 FROM solutions JOIN "
                           "candidates USING (variant_id) ORDER BY 1"),
              ElementsAre("1|gentle|1|0", "2|blunt|0|1"));
}

TEST(Repair, APatchThatNoGeneratedInputGetsToIsNotTakenForGentle) {
  const Fixture fixture;
  fixture.main_class("Key", R"(public class Key {
    public static boolean fits(String word, String other) {
      if (word.hashCode() * 7 == 719213572 && rare()) return true;
      boolean isBlank = other.isEmpty();
      return isBlank;
    }
    private static boolean rare() { return false; }
  })");
  fixture.junit4_class("KeyTest", R"(public class KeyTest {
    @Test public void none() { assertTrue(Key.fits("lathe", null)); }
  })");
  const Reply reply = fixture.must("repair", {"--operators", "true-returns,add-condition"});
  EXPECT_THAT(reply.out, AllOf(HasSubstr("other == null ||"), HasSubstr("No generated input")));
  EXPECT_THAT(
      fixture.rows("SELECT DISTINCT method, inputs IS NULL FROM solutions JOIN variants ON id "
                   "= variant_id WHERE ifnull(changed, 0) = 0 ORDER BY rank"),
      ElementsAre("Key.fits(String,String)|0", "Key.rare()|1"));
}

TEST(Repair, AFailureThatOnlyAWarmJvmHasIsNotBelieved) {
  const Fixture fixture;
  fixture.main_class("One", "public class One { static int get() { return 2; } }");
  fixture.junit4_class("OneTest", R"(public class OneTest {
    @Test public void one() {
      assertEquals(1, One.get());
      assertTrue(One.class.getClassLoader().getClass().getName().endsWith("AppClassLoader"));
    }
  })");
  EXPECT_THAT(fixture.must("repair", {"--operators", "change-literal", "-j", "1"}).out,
              HasSubstr("return 1;"));
}

TEST(Repair, AFailureThatNoWarmJvmHasIsMendedInFreshOnes) {
  const Fixture fixture;
  fixture.main_class("Count", "public class Count { static int one() { return 0; } }");
  fixture.junit4_class("CountTest", R"(public class CountTest {
    @Test public void one() {
      boolean isFresh = Count.class.getClassLoader().getClass().getName().endsWith("AppClassLoader");
      assertTrue(!isFresh || Count.one() == 1);
    }
  })");
  EXPECT_THAT(fixture.must("repair", {"--operators", "change-literal", "-j", "1"}).out,
              HasSubstr("return 1;"));
  EXPECT_THAT(fixture.rows("SELECT DISTINCT decided_by FROM variants"), ElementsAre("fresh-jvm"));
}

TEST(Repair, ATestThatLoadsTheClassItselfSeesTheVariant) {
  const Fixture fixture;
  fixture.main_class("Two", "public class Two { public static int get() { return 5 + 1 + 1; } }");
  fixture.junit4_class("TwoTest", R"(public class TwoTest {
    @Test public void own() throws Exception {
      java.net.URL[] path = {Two.class.getProtectionDomain().getCodeSource().getLocation()};
      Class<?> copy = new java.net.URLClassLoader(path, null).loadClass("Two");
      assertTrue(copy.getMethod("get").invoke(null).equals(2));
    }
  })");
  fixture.must("enumerate", {"--operators", "change-literal", "--must-fix", "*#own", "-j", "1"});
  EXPECT_THAT(fixture.rows("SELECT count(*) > 3, sum(passed) FROM variants"), ElementsAre("1|1"));
}

TEST(Repair, MendsAMethodThatOnlyAnInitialiserCalls) {
  const Fixture fixture;
  fixture.main_class("Size", R"(public class Size {
    static int half() { return 3; }
    static int whole() { return 2 * Holder.HALF; }
    static class Holder { static final int HALF = half(); }
  })");
  fixture.junit4_class("SizeTest", R"(public class SizeTest {
    @Test public void whole() { assertEquals(4, Size.whole()); }
  })");
  EXPECT_THAT(fixture.must("repair", {"--operators", "change-literal", "-j", "1"}).out,
              HasSubstr("half() { return 2; }"));
}

TEST(Repair, FailuresInAnInitialiserOrWithAHashNeedFewFreshJvms) {
  const Fixture fixture;
  fixture.main_class("Table", R"(public class Table {
    static final int[] ROW = row(3, 5);
    static int[] row(int size, int seed) {
      int[] row = new int[size];
      row[size - 1] = seed / (size - 2) + row[seed - size];
      return row;
    }
  })");
  fixture.junit4_class("TableTest", R"(public class TableTest {
    @Test public void first() { assertTrue("in " + Table.ROW, Table.ROW[0] == 77); }
    @Test public void second() { assertTrue("in " + Table.ROW, Table.ROW[0] == 78); }
  })");
  EXPECT_EQ(fixture.on_project("repair", {"--steps", "150", "-j", "1"}).status, 4);
  EXPECT_THAT(
      fixture.rows("SELECT reason, sum(decided_by = 'fresh-jvm') < 5, sum(decided_by = "
                   "'new-loader') > 10 FROM variants WHERE reason GLOB '*Error' GROUP BY 1"),
      ElementsAre("java.lang.AssertionError|1|1", "java.lang.ExceptionInInitializerError|1|1"));
  EXPECT_THAT(fixture.run({"audit", "--count", "12"}).out, HasSubstr("12 agree"));
}

TEST(Repair, ATestThatReadsFramesGetsTheVariantsOwnClassesInANewLoader) {
  const Fixture fixture;
  fixture.main_class("Name", R"(public class Name {
    static final String OWN = caller(2);
    static String caller(int depth) {
      return new Throwable().getStackTrace()[0].getMethodName() + (depth + 1 + 1);
    }
  })");
  fixture.junit4_class("NameTest", R"(public class NameTest {
    @Test public void own() { assertTrue(Name.OWN.equals("caller3")); }
  })");
  fixture.must("enumerate", {"--operators", "change-literal", "--must-fix", "*#own", "-j", "1"});
  // Either 1 becomes 0, as its neighbour and as zero.
  EXPECT_EQ(fixture.value("SELECT sum(passed) FROM variants"), "4");
}

TEST(Repair, SetsAsideACandidateThatFillsTheHeap) {
  const Fixture fixture;
  fixture.main_class("Room", "public class Room { static int of(int n) { return n; } }");
  fixture.junit4_class("RoomTest", R"(public class RoomTest {
    @Test public void two() { assertEquals(2, Room.of(1)); }
  })");
  write_file(fixture.home() / "own.ini",
             "[fill]\nmatch = return $E;\nreplace = return new long[Integer.MAX_VALUE].length;\n");
  EXPECT_EQ(fixture.on_project("repair", {"--operator-file", "own.ini"}).status, 4);
  EXPECT_THAT(fixture.rows("SELECT DISTINCT outcome, decided_by FROM variants"),
              ElementsAre("compiled|set-aside"));
}

TEST(Repair, AsksTheProjectsOwnMethodsAndGuardsArguments) {
  const Fixture fixture;
  fixture.main_class("Tag", R"(public class Tag {
    static class Name {
      String text;
      Name(String text) { this.text = text; }
      boolean isGiven() { return text != null && !text.isEmpty(); }
    }
    static String show(Name name) {
      if (name.text != null) return "<" + name.text + ">";
      return "";
    }
    static void end(StringBuilder out, String mark) { out.append(mark); }
  })");
  fixture.junit4_class("TagTest", R"(public class TagTest {
    @Test public void given() { assertEquals("<a>", Tag.show(new Tag.Name("a"))); }
    @Test public void empty() { assertEquals("", Tag.show(new Tag.Name(""))); }
    @Test public void ends() { assertEquals(".", end(".")); }
    @Test public void noMark() { assertEquals("", end(null)); }
    String end(String mark) {
      StringBuilder out = new StringBuilder();
      Tag.end(out, mark);
      return out.toString();
    }
  })");
  EXPECT_THAT(fixture.must("repair", {"--operators", "null-guard,call-condition", "--diff"}).out,
              AllOf(HasSubstr("name.isGiven()"), HasSubstr("if (mark != null) out.append(mark);")));
}

TEST(Repair, StopsInTheMiddleOfARoundWhenItsTimeIsUp) {
  const Fixture fixture;
  fixture.main_class("Slow", "public class Slow { static int get(int n) { return n + 1; } }");
  fixture.junit4_class("SlowTest", R"(public class SlowTest {
    @Test public void never() throws Exception { Slow.get(1); Thread.sleep(400); fail(); }
  })");
  const Reply reply = fixture.on_project("repair", {"--budget", "2", "-j", "1"});
  EXPECT_EQ(reply.status, 4) << reply.err;
  EXPECT_THAT(reply.out, HasSubstr(found_nothing));
  EXPECT_EQ(fixture.value("SELECT count(*) < 6 FROM variants WHERE tests_run > 0"), "1");
  EXPECT_THAT(fixture.processes(), IsEmpty());
}

/// Without the sort, `has` does the same. Without the check, it does not, and no test notices.
void add_wasteful_finder(const Fixture& fixture, const std::string& waste) {
  fixture.main_class("Finder", R"(public class Finder {
    public static boolean has(int[] values, int wanted) {
      for (int round = 0; round < 3; round++) {
        for (int value : values) if (value < 0) return false;
      }
      int[] copy = values.clone();
      )" + waste + R"(
      for (int value : copy) if (value == wanted) return true;
      return false;
    }
  })");
  fixture.junit4_class("FinderTest", R"(public class FinderTest {
    @Test public void small() { assertFalse(Finder.has(new int[] {1}, 2)); }
    @Test public void large() {
      int[] values = new int[100000];
      for (int i = 0; i < values.length; i++) values[i] = (int) (i * 7919L % 100003);
      assertTrue(Finder.has(values, 0));
    }
  })");
}

TEST(Improve, FindsWorkInTheJdkThatIsNotNeededAndKeepsTheBehaviour) {
  const Fixture fixture;
  add_wasteful_finder(fixture, "Arrays.sort(copy);");
  const Reply reply =
      fixture.must("improve", {"--operators", "delete", "--include-tests", "*#large", "--diff"});
  EXPECT_THAT(reply.out,
              AllOf(HasSubstr("-      Arrays.sort(copy);"), Not(HasSubstr("-        for"))));
  EXPECT_THAT(reply.err, HasSubstr("pairs of fresh JVMs"));
  EXPECT_THAT(
      fixture.rows("SELECT accepted, measure, gain_low > 0, witness IS NULL FROM solutions"),
      ElementsAre("1|CPU time|1|1"));
  EXPECT_EQ(fixture.value("SELECT count(*) FROM tests"), "2");
}

TEST(Improve, AFasterProgramThatDiffersIsNoImprovement) {
  const Fixture fixture;
  add_wasteful_finder(fixture, "");
  const Reply reply =
      fixture.on_project("improve", {"--operators", "delete", "--search", "population"});
  EXPECT_EQ(reply.status, 4) << reply.err;
  EXPECT_THAT(reply.out, AllOf(HasSubstr("it is another program"), HasSubstr("Finder.has(")));
  EXPECT_EQ(fixture.value("SELECT accepted, witness NOT NULL FROM solutions"), "0|1");
}

TEST(Improve, CountsSleepMemoryAndSizeAndReduceKeepsTheGain) {
  Fixture fixture;
  fixture.main_class("Lazy", R"(public class Lazy {
    public static int next(int n) throws Exception {
      Thread.sleep(20);
      Arrays.fill(new long[100000], n);
      return n + 1;
    }
  })");
  fixture.junit4_class("LazyTest", R"(public class LazyTest {
    @Test public void next() throws Exception { assertEquals(2, Lazy.next(1)); }
  })");
  fixture.options = {"--operators", "delete", "--diff"};
  EXPECT_THAT(fixture.must("improve").out, HasSubstr("-      Thread.sleep"));
  const std::string both = fixture.value("SELECT id FROM variants WHERE size = 2 AND passed");
  EXPECT_THAT(fixture.run({"reduce", both}).out,
              AllOf(HasSubstr("-      Thread.sleep"), HasSubstr("by the search's measure")));
  EXPECT_THAT(fixture.must("improve", {"--goal", "memory"}).out,
              AllOf(HasSubstr("-      Arrays.fill"), Not(HasSubstr("-      Thread.sleep"))));
  EXPECT_THAT(fixture.must("improve", {"--goal", "size"}).out,
              AllOf(HasSubstr("-      Arrays.fill"), HasSubstr("-      Thread.sleep")));
  EXPECT_THAT(fixture.rows("SELECT measure FROM solutions WHERE measure NOT NULL ORDER BY run_id"),
              ElementsAre("wall-clock time", "allocated memory", "tokens in the methods"));
}

TEST(Reduce, KeepsTheEditsOrHunksThatCauseTheOutcome) {
  const Fixture fixture;
  const std::string gap(8, '\n');
  fixture.main_class("Steps", "public class Steps {\n  static int run() {\n    int n = 1;\n" + gap +
                                  "    n += 0;\n" + gap + "    n += 2;\n" + gap +
                                  "    n *= 1;\n    return n;\n  }\n}");
  fixture.junit4_class("StepsTest", R"(public class StepsTest {
    @Test public void run() { assertEquals(3, Steps.run()); }
  })");
  fixture.must("sample",
               {"--operators", "change-literal,delete", "--edits", "4", "--patches", "6"});
  const std::string failing = fixture.value(
      "SELECT id FROM variants WHERE outcome = 'test-failure' AND (SELECT sum(applied) FROM edits "
      "WHERE variant_id = id) > 1");
  EXPECT_THAT(fixture.run({"reduce", failing}).out,
              AllOf(HasSubstr("has 1 of"), HasSubstr("the outcome test-failure")));

  write_file(
      fixture.home() / "three.diff",
      "--- a/src/main/java/Steps.java\n+++ b/src/main/java/Steps.java\n"
      "@@ -12 +12 @@\n-    n += 0;\n+    n -= 0;\n@@ -21 +21 @@\n-    n += 2;\n+    n += 3;\n"
      "--- /dev/null\n+++ b/src/main/java/New.java\n@@ -0,0 +1 @@\n+class New {}\n");
  fixture.must("run", {"--patches-from", "three.diff"});
  const Reply reply =
      fixture.run({"reduce", fixture.value("SELECT max(id) FROM variants"), "--diff"});
  EXPECT_THAT(reply.err, HasSubstr("has 1 of 3 hunks"));
  EXPECT_THAT(reply.out,
              AllOf(HasSubstr("n += 3;"), Not(HasSubstr("n -= 0")), Not(HasSubstr("New"))));
}

TEST(Search, OneThatIsStoppedIsNotCalledFinished) {
  const Fixture fixture;
  fixture.main_class(
      "A", "class A { static int f(int a, int b) { int c = a * b; c += a; return c - b; } }");
  fixture.junit4_class("ATest",
                       "public class ATest { @Test public void f() { A.f(1, 2); fail(); } }");
  const auto process = fixture.start("repair", {"--budget", "600"});
  ASSERT_TRUE(eventually([&] {
    return mentions_any(text_if_any(fixture.home() / "stderr"), {"Starting run"}) &&
           fixture.value("SELECT count(*) FROM variants") != "0";
  }));
  kill(fixture.pid(), SIGINT);
  EXPECT_EQ(process->wait().status, 128 + SIGINT);
  EXPECT_EQ(fixture.value("SELECT state FROM runs"), "interrupted");
}

TEST(Search, TheManualsExamplesRun) {
  const Fixture fixture;
  const Exit exit = fixture.run_manual("search.md");
  ASSERT_EQ(exit.status, 0) << exit.output;
  EXPECT_THAT(exit.output, AllOf(HasSubstr("It passes under Maven"), HasSubstr("saves "),
                                 HasSubstr("the outcome pass")));
  if (find_program("chromium").empty()) {
    GTEST_SKIP() << "chromium is not on PATH";
  }
  EXPECT_THAT(plots_in(fixture.home() / "example/report.html"), HasSubstr("The best so far: "));
}

}  // namespace
}  // namespace mutascape::test
