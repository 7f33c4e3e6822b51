// Costly tests run only for the variants that need them, and variants of an initialiser's code
// share a loader if they start alike. Each fixture is built to fool one of these shortcuts.

#include <csignal>

#include <fmt/core.h>

#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

const std::string in_name_order = "@FixMethodOrder(MethodSorters.NAME_ASCENDING) ";
const std::string slowly = "throws Exception { Thread.sleep(60); ";

/// The columns of the variant that deletes a line's statement.
std::string row_of(const Fixture& fixture, int line, const std::string& columns) {
  return fixture.value(
      "SELECT " + columns +
      " FROM variants JOIN edits ON id = variant_id WHERE start_line = " + std::to_string(line));
}

/// The run's own check would hide a shortcut's fault.
Outcomes unaided_deletes(const Fixture& fixture, const std::string& methods) {
  Outcomes outcomes = fixture.deletes(methods);
  EXPECT_THAT(fixture.rows("SELECT decided_by FROM variants"), Not(Contains("self-check")));
  return outcomes;
}

TEST(Rounds, ASlowTestRunsOnlyForSurvivorsThatItReaches) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int f(int n) {
      n += 1;
      if (n > 5) {
        n *= 2;
      } else {
        n *= 1;
        n += 0;
      }
      return n; } })");
  fixture.junit4_class("ATest", in_name_order + "public class ATest { @Test public void a() " +
                                    slowly + R"(assertEquals(20, A.f(9)); }
      @Test public void b() { assertEquals(2, A.f(1)); } })");
  unaided_deletes(fixture, "A.f*");
  EXPECT_EQ(row_of(fixture, 2, "outcome, failed_test"), "test-failure|ATest#b");
  EXPECT_EQ(row_of(fixture, 4, "outcome, failed_test"), "test-failure|ATest#a");
  EXPECT_EQ(row_of(fixture, 6, "outcome, tests_run"), "pass|1");
}

TEST(Rounds, AJumpIntoTheMiddleOfALineCountsAsReachingIt) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int f(boolean first) {
      int n = first ? Math.abs(1)
          : Math.abs(2);
      n++;
      return n; } })");
  fixture.junit4_class("ATest", "public class ATest { @Test public void a() " + slowly +
                                    "assertEquals(2, A.f(true)); } }");
  EXPECT_THAT(unaided_deletes(fixture, "A.f*"), Gives("n++;", "test-failure"));
}

TEST(Rounds, ASlowTestThatMissesTheEditStillSetsTheStateForAQuickOne) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int offset;
      static int f(int n) {
        if (n < 0) { offset = 1; return 0; }
        n += offset;
        return n; } })");
  fixture.junit4_class("ATest", in_name_order + "public class ATest { @Test public void a() " +
                                    slowly + R"(A.f(-1); }
      @Test public void b() { assertEquals(A.offset, A.f(0)); } })");
  EXPECT_THAT(unaided_deletes(fixture, "A.f*"), Gives("n += offset;", "test-failure"));
}

TEST(Rounds, ASlowTestThatMissesTheEditStillSeesWhatAQuickOneLeft) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int depth;
      static int visit(boolean deep) {
        if (deep) {
          depth++;
          depth--;
        }
        return depth; } })");
  fixture.junit4_class("ATest", in_name_order + R"(public class ATest {
      @Test public void a() { A.visit(true); } @Test public void b() )" +
                                    slowly + "assertEquals(0, A.visit(false)); } }");
  EXPECT_THAT(unaided_deletes(fixture, "A.visit*"), Gives("depth--;", "test-failure"));
}

TEST(Rounds, CodeThatATestRunsOnlyAfterAnotherMethodsTestIsJudgedByTheSuite) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static boolean verbose;
      static String name() {
        String name = "a";
        if (verbose) {
          name += "!";
        }
        return name; } })");
  fixture.junit4_class("ATest", in_name_order + R"(public class ATest {
      @Test public void a() { A.verbose = true; }
      @Test public void b() { assertEquals(A.verbose ? "a!" : "a", A.name()); } })");
  EXPECT_THAT(unaided_deletes(fixture, "A.name*"), Gives("name += \"!\";", "test-failure"));
}

TEST(Rounds, ATestThatLeavesFilesKeepsOnlyItselfFromTheSharedLoader) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int f(int n) {
      n += 1;
      if (n > 5) {
        n *= 2;
      }
      return n; } })");
  fixture.junit4_class("ATest", in_name_order + R"(public class ATest {
      @Test public void a() throws Exception { File.createTempFile("left", ""); assertEquals(20, A.f(9)); }
      @Test public void b() { assertEquals(2, A.f(1)); } })");
  unaided_deletes(fixture, "A.f*");
  EXPECT_EQ(row_of(fixture, 2, "outcome, decided_by"), "test-failure|warm");
  EXPECT_EQ(row_of(fixture, 4, "outcome, decided_by"), "test-failure|new-loader");
}

TEST(Rounds, AnAnnotationCountsOnlyWhereSomeTestLooksForOne) {
  const Fixture fixture;
  for (const std::string name : {"Seen", "Unseen"}) {
    fixture.main_class(name, "public class " + name + " {\n@Deprecated // " +
                                 (name == "Seen" ? "test-failure" : "pass") +
                                 "\npublic static int f() { return 1; }\n}");
  }
  fixture.junit4_class("ATest", R"(public class ATest {
      @Test public void calls() { assertEquals(2, Seen.f() + Unseen.f()); }
      @Test public void looks() throws Exception {
        assertTrue(Seen.class.getMethod("f").isAnnotationPresent(Deprecated.class)); } })");
  fixture.expect_marks();
  EXPECT_THAT(fixture.rows("SELECT decided_by FROM variants WHERE reason IS NULL AND passed"),
              ElementsAre("not-reached"));
}

TEST(Rounds, AnUnusedFieldCountsOnlyWhereSomeTestLooksAtTheFields) {
  const Fixture fixture;
  for (const std::string name : {"Written", "Unseen"}) {
    fixture.main_class(name, "class " + name + R"( implements Serializable {
        @Deprecated
        int f() {
          Object lock = new Object();
          return 1; } })");
  }
  fixture.junit4_class("ATest", R"(public class ATest {
      @Test public void calls() { assertEquals(2, new Written().f() + new Unseen().f()); }
      @Test public void writes() throws Exception {
        new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(new Written()); } })");
  fixture.expect_engines_agree("enumerate", {"--level", "line", "--operators", "replace"});
  EXPECT_THAT(fixture.rows("SELECT outcome, tests_run > 0 FROM variants WHERE patch LIKE "
                           "'% replace 2 with 4' ORDER BY patch"),
              ElementsAre("pass|0", "test-failure|1"));
}

TEST(Rounds, ATestThatNeedsItsClassRunsForMovedLinesOnlyIfItReadsThem) {
  const Fixture fixture;
  for (const std::string name : {"Reading", "Plain"}) {
    const bool reads = name == "Reading";
    fixture.main_class(name, fmt::format("class {} {{ static int line() {{\n; // {}\nreturn new "
                                         "Throwable().getStackTrace()[0].getLineNumber(); }} }}",
                                         name, reads ? "test-failure" : "pass"));
    fixture.junit4_class(name + "Test", fmt::format(R"({0}public class {1}Test {{
        static boolean ready; @Test public void a() {{ ready = true; }}
        @Test public void b() {{ assertTrue(ready && {1}.line() {2}); }} }})",
                                                    in_name_order, name, reads ? "== 3" : "> 0"));
  }
  fixture.expect_marks();
  EXPECT_THAT(fixture.rows("SELECT tests_run FROM variants WHERE passed"), ElementsAre("0"));
}

TEST(NoControl, StateThatAVariantLeavesInASlowTestCallsForTheSuite) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int depth;
      static int f(int n) {
        depth++;
        n *= 1;
        depth--;
        return n; } })");
  fixture.junit4_class("ATest", in_name_order + "public class ATest { @Test public void a() " +
                                    slowly + R"(assertEquals(1, A.f(1)); }
      @Test public void b() { assertEquals(0, A.depth); } })");
  unaided_deletes(fixture, "A.f*");
  EXPECT_EQ(row_of(fixture, 4, "outcome, decided_by"), "pass|warm");
  EXPECT_EQ(row_of(fixture, 5, "outcome, failed_test"), "test-failure|ATest#b");
}

TEST(NoControl, ASlowTestThatLooksAtFramesGetsTheRealClass) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static String name() {
      int frame = 1;
      frame--;
      frame += 0;
      return new Throwable().getStackTrace()[frame].getMethodName(); } })");
  fixture.junit4_class("ATest", "public class ATest { @Test public void a() " + slowly +
                                    "assertEquals(\"name\", A.name()); } }");
  const Outcomes outcomes = unaided_deletes(fixture, "A.name*");
  EXPECT_THAT(outcomes, Gives("frame--;", "test-failure"));
  EXPECT_THAT(outcomes, Gives("frame += 0;", "pass"));
}

TEST(NoControl, StateThatIsNeverTheSameTwiceIsUndoneAllTheSame) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static long time; static int calls, depth;
      static int f() {
        time = System.nanoTime();
        calls++;
        calls += 0;
        calls *= 1;
        depth = 1;
        return calls; } })");
  fixture.junit4_class("ATest", in_name_order + R"(public class ATest {
      @Test public void a() { assertEquals(1, A.f()); }
      @Test public void b() { assertEquals(A.calls, A.depth); } })");
  const Outcomes outcomes = unaided_deletes(fixture, "A.f*");
  EXPECT_EQ(row_of(fixture, 4, "outcome, decided_by"), "test-failure|warm");
  EXPECT_THAT(outcomes, Gives("calls += 0;", "pass"));
  EXPECT_THAT(outcomes, Gives("calls *= 1;", "pass"));
  EXPECT_EQ(row_of(fixture, 7, "outcome, failed_test"), "test-failure|ATest#b");
}

TEST(Starts, AVariantSharesTheLoaderOnlyIfTheInitialisersLeaveTheSameState) {
  Fixture fixture;
  fixture.main_class("A", R"(import java.util.function.*; import java.util.regex.*; class A {
      static final IntSupplier ONE = () -> 1, TWO = () -> 2; static final A USUAL = new A(true);
      int size, unused; IntSupplier source; Pattern pattern; String name;
      A(boolean usual) {
        unused = 0;
        if (!usual) { size = 1; return; }
        size = 3;
        source = ONE;
        source = TWO;
        pattern = Pattern.compile("a");
        pattern = Pattern.compile("a", Pattern.CASE_INSENSITIVE);
        name = new String("a");
        name = name.intern();
      } })");
  fixture.junit4_class("ATest", R"(public class ATest { @Test public void usual() {
      assertEquals(3, A.USUAL.size); assertEquals(2, A.USUAL.source.getAsInt());
      assertTrue(A.USUAL.pattern.matcher("A").matches()); assertSame("a", A.USUAL.name);
      assertEquals(1, new A(false).size); } })");
  unaided_deletes(fixture, "A.<init>*");
  EXPECT_EQ(row_of(fixture, 5, "outcome, decided_by"), "pass|warm");
  EXPECT_EQ(row_of(fixture, 8, "outcome, decided_by"), "pass|warm");
  for (const int line : {7, 9, 11, 13}) {
    EXPECT_EQ(row_of(fixture, line, "outcome, decided_by"), "test-failure|new-loader") << line;
  }
}

TEST(Starts, TheStateCountsAfterEachClassAndAnInitialiserMayNeverEnd) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int level;
      static class First { static { set(); } static void touch() {} }
      static class Second { static { level = 7; } static void touch() {} }
      static void set() {
        for (int i = 0; i < 2;) {
          i++;
        }
        level = 1;
      } })");
  fixture.junit4_class("ATest", in_name_order + R"(public class ATest {
      @Test public void a() { A.First.touch(); assertEquals(1, A.level); }
      @Test public void b() { A.Second.touch(); assertEquals(7, A.level); } })");
  const Outcomes outcomes = unaided_deletes(fixture, "A.set*");
  EXPECT_THAT(outcomes, Gives("level = 1;", "test-failure"));
  EXPECT_THAT(outcomes, Gives("i++;", "timeout"));
}

TEST(SlowRun, SaysWhyAndPrintsItsRatesWhenItIsInterrupted) {
  const Fixture fixture;
  std::string harmless;
  for (int i = 1; i <= 200; ++i) {
    harmless += "n += " + std::to_string(i) + ";\n";
  }
  fixture.main_class("A", "class A { static void f(int n) {\n" + harmless + "} }");
  fixture.junit4_class("ATest", R"(public class ATest {
      @Test public void naps() throws Exception { Thread.sleep(1000); A.f(0); } })");
  const auto process = fixture.start("enumerate", {"--level", "statement", "--jobs", "1"});
  EXPECT_TRUE(eventually([&] {
    return text_if_any(fixture.home() / "stderr").find("ATest#naps takes 1") != std::string::npos;
  }));
  kill(fixture.pid(), SIGINT);
  const Exit exit = process->wait();
  EXPECT_EQ(exit.status, 128 + SIGINT);
  EXPECT_THAT(exit.output, HasSubstr("compile rate"));
}

}  // namespace
}  // namespace mutascape::test
