// Each test that the build passes is used, in the smallest unit in which it behaves the same.

#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

/// `checked` is what only the test in question notices.
constexpr const char* two_methods = R"(class A {
    static int used(int n) {
      n++; // pass
      return n; }
    static int checked(int n) {
      n += 0; // pass
      n++; // test-failure
      return n; } })";

Strings units_in(const Fixture& fixture) {
  return fixture.rows("SELECT name, status, reason FROM tests ORDER BY name");
}

TEST(Units, AScenarioAndATearDownGetTheirWholeClass) {
  Fixture fixture;
  fixture.main_class("A", two_methods);
  fixture.junit4_class("Steps", R"(@FixMethodOrder(MethodSorters.NAME_ASCENDING)
      public class Steps { static int sum;
      @Test public void first() { A.used(0); sum = A.checked(0); }
      @Test public void second() { assertEquals(1, sum); } })");
  fixture.junit4_class("Tally", R"(public class Tally { static int runs;
      @Test public void one() { runs++; A.used(0); } @Test public void two() { runs++; }
      @AfterClass public static void both() { assertEquals(2, runs); } })");
  fixture.expect_marks();
  EXPECT_THAT(units_in(fixture),
              ElementsAre("Steps#first|pass|NULL", "Steps#second|pass|needs-class",
                          "Tally#one|pass|needs-class", "Tally#two|pass|needs-class"));
  fixture.expect_build_agrees(4);
}

TEST(Units, ATestThatNeedsAnotherClassGetsTheSuiteInOneSession) {
  Fixture fixture;
  fixture.libraries = junit5();
  fixture.main_class("A", two_methods);
  fixture.junit5_class("Shared", R"(import org.junit.jupiter.api.extension.*;
      class Shared implements BeforeAllCallback { static ExtensionContext.Store store;
      public void beforeAll(ExtensionContext it) { store = it.getRoot().getStore(ExtensionContext.Namespace.GLOBAL); } })");
  const std::string shares = "@org.junit.jupiter.api.extension.ExtendWith(Shared.class) ";
  fixture.junit5_class("First", shares + R"(class First {
      @Test void puts() { A.used(0); Shared.store.put("n", A.checked(0)); } })");
  fixture.junit5_class("Second", shares + R"(class Second {
      @Test void gets() { assertEquals(1, Shared.store.get("n")); } })");
  fixture.expect_marks();
  EXPECT_THAT(units_in(fixture),
              ElementsAre("First#puts|pass|NULL", "Second#gets|pass|needs-suite"));
}

TEST(Units, TestsThatFailOnlyAsAListGetTheRestOfTheSuite) {
  Fixture fixture;
  fixture.main_class("A", two_methods);
  fixture.junit4_class("ATest", R"(@FixMethodOrder(MethodSorters.NAME_ASCENDING)
      public class ATest { static boolean dirty;
      @Test public void a() { A.used(0); A.checked(0); dirty = true; }
      @Test public void b() { dirty = false; }
      @Test public void c() { A.used(0); assertEquals(1, A.checked(0)); assertFalse(dirty); } })");
  fixture.expect_marks();
}

TEST(Units, TheCasesThatPassAreUsedWhereOthersFail) {
  Fixture fixture;
  fixture.libraries = junit5();
  fixture.main_class("A", two_methods);
  fixture.junit5_class("ATest", R"(class ATest { @ParameterizedTest @ValueSource(ints = {7, 1})
      void is(int n) { A.used(0); assertEquals(n, A.checked(0)); } })");
  fixture.expect_marks();
  EXPECT_THAT(fixture.rows("SELECT name, status, used FROM tests ORDER BY name"),
              ElementsAre("ATest#is[1]|failing|0", "ATest#is[2]|pass|1"));
  fixture.expect_build_agrees(4);
}

TEST(Units, TestsThatAreSlowToStartAreTriedTogether) {
  Fixture fixture;
  fixture.main_class("A", two_methods);
  fixture.junit4_class("ATest",
                       R"(@FixMethodOrder(MethodSorters.NAME_ASCENDING) public class ATest {
      static int kept;
      @BeforeClass public static void start() throws Exception { new java.net.ServerSocket(0).close(); Thread.sleep(1100); }
      @Test public void a() { A.used(0); }
      @Test public void b() { kept = A.checked(0); }
      @Test public void c() { assertEquals(1, kept); } })");
  fixture.expect_marks();
  EXPECT_THAT(
      fixture.rows("SELECT test FROM method_tests WHERE method = 'A.checked(int)' ORDER BY 1"),
      ElementsAre("ATest#b", "ATest#c"));

  write_file(fixture.home() / "listed.csv", "method,tests\nA.used(int),ATest#c\n");
  fixture.must("enumerate", {"--level", "line", "--methods", "listed.csv", "--db", "listed.db"});
  EXPECT_THAT(fixture.rows("SELECT DISTINCT outcome FROM variants WHERE compiled", "listed.db"),
              ElementsAre("pass"));
}

TEST(Units, SuitesMayListOneTestWithCasesOfTheirOwn) {
  Fixture fixture;
  fixture.main_class("A", two_methods);
  fixture.write("src/test/java/Testers.java", R"(import junit.framework.*; class Testers {
      public static class Tester extends TestCase { final int n;
        Tester(int n) { super("check[" + n + "]"); this.n = n; }
        protected void runTest() { A.used(0); assertEquals(n + 1, A.checked(n)); } }
      static Test upTo(int count) { TestSuite all = new TestSuite();
        for (int n = 0; n < count; n++) all.addTest(new Tester(n));
        return all; } })");
  fixture.write("src/test/java/Few.java", R"(public class Few {
      public static junit.framework.Test suite() { return Testers.upTo(1); } })");
  fixture.write("src/test/java/Many.java", R"(public class Many {
      public static junit.framework.Test suite() { return Testers.upTo(3); } })");
  EXPECT_THAT(fixture.expect_marks(), HasSubstr("4 tests, 4 passing"));
  EXPECT_THAT(fixture.rows("SELECT DISTINCT reason FROM tests"), ElementsAre("NULL"));
}

TEST(Units, ATestOrAVariantMayUseTheHeapThatTheBuildHas) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int size(int shift) {
      shift = 1; // pass
      return new byte[1 << shift].length; }
    static int checked(int n) {
      n++; // test-failure
      return n; } })");
  fixture.junit4_class("Small", "public class Small { @Test public void any() { A.size(30); } }");
  fixture.junit4_class("Large", R"(public class Large { @Test public void fits() {
      Assume.assumeTrue(Runtime.getRuntime().maxMemory() > 1 << 30); assertEquals(1, A.checked(0)); } })");
  const std::string messages = fixture.expect_marks({"--timeout", "60"});
  EXPECT_THAT(messages, HasSubstr("2 tests, 2 passing"));
  EXPECT_THAT(fixture.rows("SELECT decided_by FROM variants"), Not(Contains("build")));
}

TEST(Units, ATestThatHangsOrExitsFailsAndTheOthersGoOn) {
  Fixture fixture;
  fixture.main_class("A", two_methods);
  fixture.junit4_class("ATest",
                       R"(@FixMethodOrder(MethodSorters.NAME_ASCENDING) public class ATest {
      @Test public void hangs() throws Exception { Thread.sleep(Long.MAX_VALUE); }
      @Test public void works() { A.used(0); assertEquals(1, A.checked(0)); } })");
  fixture.junit4_class("Exits", R"(public class Exits {
      @BeforeClass public static void leave() { System.exit(0); } @Test public void never() {} })");
  EXPECT_THAT(fixture.expect_marks(), HasSubstr("now ATest#hangs"));
  EXPECT_THAT(units_in(fixture), ElementsAre("ATest#hangs|failing|timeout", "ATest#works|pass|NULL",
                                             "Exits#never|failing|exit"));
}

TEST(Units, NothingOfAnExcludedTestIsRun) {
  Fixture fixture;
  append(fixture.libraries, junit5());
  fixture.options = {"--no-confine", "--exclude-tests", "*#testOut"};
  const fs::path trace = fixture.home() / "trace";
  const std::string harm = "new java.io.File(\"" + trace.string() + "\").mkdir();";
  fixture.main_class("A", two_methods);
  fixture.junit4_class("Four", "public class Four { @BeforeClass public static void set() {" +
                                   harm + "} @Test public void testOut() {} }");
  fixture.junit5_class(
      "Five", "class Five { @BeforeAll static void set() {" + harm + "} @Test void testOut() {} }");
  fixture.write(
      "src/test/java/Three.java", R"(import junit.framework.*; public class Three extends TestCase {
      public static Test suite() { return new junit.extensions.TestSetup(new TestSuite(Three.class)); }
      public void testIn() { A.used(0); assertEquals(1, A.checked(0)); }
      public void testOut() {)" + harm +
                                      "} }");
  fixture.expect_marks();
  fixture.expect_build_agrees(2);
  EXPECT_THAT(fixture.rows("SELECT name FROM tests"), ElementsAre("Three#testIn"));
  EXPECT_FALSE(fs::exists(trace));
}

/// The test fails whenever a counter outside the project is at one of the numbers.
void add_unlucky_test(Fixture& fixture, const std::string& unlucky, const std::string& check) {
  fixture.options = {"--no-confine"};
  fixture.junit4_class(
      "ATest", R"(public class ATest { @Test public void draws() throws IOException { new Random();
      File counter = new File(")" +
                   (fixture.home() / "counter").string() + R"(");
      try (OutputStream out = new FileOutputStream(counter, true)) { out.write(0); }
      long n = counter.length(); assertFalse()" +
                   unlucky + ");" + check + "} }");
}

TEST(Chance, AFailureHasToRepeatIfItsTestDrawsRandomNumbers) {
  Fixture fixture;
  std::string harmless;
  for (int i = 1; i <= 8; ++i) {
    harmless += "      spare += " + std::to_string(i) + "; // pass\n";
  }
  fixture.main_class("A", "class A { static int f(int n, int spare) {\n" + harmless +
                              "      n++; // test-failure\n      return n; } }");
  add_unlucky_test(fixture, "n > 100 && n % 4 == 0", "assertEquals(1, A.f(0, 0));");
  fixture.must("profile");
  write_file(fixture.home() / "counter", std::string(100, '0'));
  fixture.expect_marks();
}

/// The kind of class loader stands in for a race that only a cold JVM's thread loses.
TEST(Chance, ATestWhoseThreadsGoAnotherWayInAWarmJvmGetsAFreshOne) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int f(boolean late, int n) {
      if (late) {
        n++; // test-failure
        n += 0; // pass
      } else { n++; }
      return n; }
      static int g(int n) {
        n *= 2; // test-failure
        return n; } })");
  fixture.junit4_class("ATest", R"(public class ATest { int seen;
      void onAThread(Runnable task) throws Exception { Thread t = new Thread(task); t.start(); t.join(); assertEquals(2, seen); }
      @Test public void races() throws Exception { onAThread(() -> seen = A.f(A.class.getClassLoader().getClass().getName().contains("App"), 1)); }
      @Test public void steady() throws Exception { onAThread(() -> seen = A.g(1)); } })");
  fixture.expect_marks();
  EXPECT_THAT(
      fixture.rows("SELECT DISTINCT decided_by FROM variants WHERE failed_test LIKE '%#steady'"),
      ElementsAre("warm"));
  EXPECT_THAT(
      fixture.rows("SELECT DISTINCT decided_by FROM variants WHERE failed_test LIKE '%#races'"),
      ElementsAre("fresh-jvm"));
}

TEST(Chance, ATestThatMustBeFixedIsNeverLeftOut) {
  Fixture fixture;
  fixture.main_class("A", two_methods);
  add_unlucky_test(fixture, "n == 1 || n > 100", "");
  fixture.junit4_class("Other", "public class Other { @Test public void uses() { A.used(0); } }");
  EXPECT_THAT(fixture.must("profile").err, HasSubstr("ATest#draws is left out as flaky"));
  write_file(fixture.home() / "counter", std::string(100, '0'));
  fixture.must("enumerate", {"--must-fix", "*#draws", "--include", "A.used*"});
  EXPECT_THAT(fixture.rows("SELECT DISTINCT failed_test FROM variants WHERE compiled"),
              ElementsAre("ATest#draws"));
}

}  // namespace
}  // namespace mutascape::test
