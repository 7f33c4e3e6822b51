// Finding tests and reading their results.

#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

constexpr const char* calc = R"(class Calc {
    static int twice(int x) {
      int unused = 0;
      if (x == 2) x = 2;
      if (x == 3) return 6;
      if (x == 3) x = 0;
      x *= 2;
      return x;
    } })";

Fixture with_calc(Strings libraries) {
  Fixture fixture;
  fixture.libraries = std::move(libraries);
  fixture.main_class("Calc", calc);
  return fixture;
}

void expect_usual_outcomes(const Fixture& fixture) {
  const Outcomes outcomes = fixture.deletes("Calc.twice*");
  EXPECT_THAT(outcomes, Gives("x *= 2;", "test-failure"));
  EXPECT_THAT(outcomes, Gives("int unused = 0;", "pass"));
}

Strings failing_tests(const Fixture& fixture) {
  return fixture.rows("SELECT failed_test FROM variants WHERE failed_test NOT NULL GROUP BY 1");
}

TEST(Frameworks, NestedInheritedAndParameterisedTestsKeepTheirIdentity) {
  const Fixture fixture = with_calc(junit5());
  fixture.junit5_class("Base", "abstract class Base { @Test void inherited() { Calc.twice(0); } }");
  fixture.junit5_class("ATest", R"(class ATest extends Base {
      @Nested class Small { @Test void fits() { assertEquals(0, Calc.twice(0)); } }
      @Nested class Large { @Test void fits() { assertEquals(8, Calc.twice(4)); } }
      @ParameterizedTest @ValueSource(ints = {0, 3, 0}) void values(int x) { assertTrue(Calc.twice(x) >= x); } })");
  expect_usual_outcomes(fixture);
  EXPECT_THAT(failing_tests(fixture), ElementsAre("ATest#values", "ATest$Large#fits"));
  EXPECT_THAT(fixture.rows("SELECT name FROM tests ORDER BY 1"),
              ElementsAre("ATest#inherited", "ATest#values[1]", "ATest#values[2]",
                          "ATest#values[3]", "ATest$Large#fits", "ATest$Small#fits"));
}

TEST(Frameworks, JUnit3SuitesRunInsideTheirWrappers) {
  const Fixture fixture = with_calc({jar("junit:junit:3.8.2")});
  fixture.write(
      "src/test/java/OldTest.java",
      R"(import junit.framework.*; public class OldTest extends TestCase { static int base;
      public static Test suite() { return new junit.extensions.TestSetup(new TestSuite(OldTest.class)) { protected void setUp() { base = 4; } }; }
      public void testTwice() { assertEquals(8, Calc.twice(base)); } public void testOther() {} })");
  expect_usual_outcomes(fixture);
  EXPECT_EQ(fixture.value("SELECT count(*), sum(used) FROM tests"), "2|2");
}

TEST(Frameworks, ThePomsChoiceRunsAndASuiteStaysOnlyIfItSetsItsMembersUp) {
  Fixture fixture = with_calc({});
  fixture.pom("", {"junit:junit:4.13.2"}, "<test>All*, Three</test>");
  fixture.junit4_class(
      "AllBare",
      "@RunWith(Suite.class) @Suite.SuiteClasses({One.class, One.class}) public class AllBare {}");
  fixture.junit4_class("AllSetUp", R"(@RunWith(Suite.class) @Suite.SuiteClasses(Two.class)
      public class AllSetUp { static int base; @BeforeClass public static void set() { base = 4; } })");
  fixture.junit4_class(
      "One", "public class One { @Test public void six() { assertEquals(6, Calc.twice(3)); } }");
  fixture.junit4_class("Two", R"(public class Two {
      @Test public void eight() { assertEquals(8, Calc.twice(AllSetUp.base)); } })");
  fixture.junit4_class("Three", "public class Three { @Test public void in() {} }");
  fixture.junit4_class("OtherTest", "public class OtherTest { @Test public void out() {} }");
  expect_usual_outcomes(fixture);
  EXPECT_THAT(failing_tests(fixture), ElementsAre("One#six", "Two#eight"));
  EXPECT_THAT(fixture.rows("SELECT name FROM tests ORDER BY 1"),
              ElementsAre("One#six", "One#six", "Three#in", "Two#eight"));
}

TEST(Frameworks, AProjectWithNoTestIsDeclined) {
  const Fixture fixture = with_calc(junit4());
  fixture.junit4_class("Helper", "class Helper {}");
  const Reply reply = fixture.on_project("sample");
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.err, HasSubstr("no test was found"));
}

/// In each, only the code around the test method notices the edit.
struct Around {
  const char* name;
  const char* test_class;

  friend std::ostream& operator<<(std::ostream& out, const Around& it) { return out << it.name; }
};

class AroundTheTest : public testing::TestWithParam<Around> {};

TEST_P(AroundTheTest, AFailureThereFailsTheVariant) {
  const std::string text = replace_all(
      GetParam().test_class, "CHECK", "if (Calc.twice(4) != 8) throw new IllegalStateException();");
  const bool jupiter = text.starts_with("class");
  const Fixture fixture = with_calc(jupiter ? junit5() : junit4());
  jupiter ? fixture.junit5_class("ATest", text) : fixture.junit4_class("ATest", text);
  expect_usual_outcomes(fixture);
}

INSTANTIATE_TEST_SUITE_P(
    Frameworks, AroundTheTest,
    testing::Values(
        Around{"BeforeAll",
               "class ATest { @BeforeAll static void check() { CHECK } @Test void empty() {} }"},
        Around{"AfterAll",
               "class ATest { @AfterAll static void check() { CHECK } @Test void empty() {} }"},
        Around{"MethodSource", R"(class ATest { static int[] all() { CHECK return new int[1]; }
        @ParameterizedTest @MethodSource("all") void empty(int x) {} })"},
        Around{"BeforeClass",
               R"(public class ATest { @BeforeClass public static void check() { CHECK }
        @Test public void empty() {} })"},
        Around{"Constructor", R"(public class ATest extends junit.framework.TestCase { { CHECK }
        public void testEmpty() {} })"},
        Around{"ConstructorInSuite",
               R"(@RunWith(Suite.class) @Suite.SuiteClasses(ATest.Old.class) public class ATest {
        public static class Old extends junit.framework.TestCase { { CHECK } public void testEmpty() {} } })"},
        Around{
            "Parameters",
            R"(@RunWith(Parameterized.class) public class ATest { @Parameterized.Parameter public int x;
        @Parameterized.Parameters(name = "{0}") public static Object[] all() { return new Object[] {Calc.twice(4)}; }
        @Test public void eight() { assertEquals(8, x); } })"}));

TEST(Frameworks, AFailedAssumptionIsAPassAndIsLoggedAsSkipped) {
  const Fixture fixture = with_calc(junit5());
  fixture.junit5_class(
      "ATest", R"(class ATest { @Test void never() { Assumptions.assumeTrue(false); fail(); }
      @Disabled @Test void off() { fail(); }
      @Test void ready() { Assumptions.assumeTrue(Calc.twice(4) == 8); } })");
  EXPECT_THAT(fixture.deletes("Calc.twice*"), Gives("x *= 2;", "pass"));
  EXPECT_THAT(fixture.rows("SELECT test, outcome, passed FROM test_results"),
              ElementsAre("ATest#ready|skipped|NULL"));
  EXPECT_THAT(fixture.rows("SELECT status FROM tests ORDER BY name"),
              ElementsAre("skipped", "skipped", "pass"));
}

TEST(Frameworks, TheProjectsOwnJUnitIsUsedWithOrWithoutALauncher) {
  const std::string test =
      "public class ATest { @Test public void twice() { assertEquals(8, Calc.twice(4)); } }";
  const Fixture old = with_calc(junit4("4.11"));
  old.junit4_class("ATest", test);
  expect_usual_outcomes(old);

  Fixture mixed = with_calc(junit5("9.3"));
  append(mixed.libraries, junit4());
  mixed.junit5_class("ATest", test);
  mixed.junit4_class(
      "BTest",
      "public class BTest { @Test public void six() { assertEquals(6, Calc.twice(3)); } }");
  expect_usual_outcomes(mixed);
  EXPECT_THAT(failing_tests(mixed), ElementsAre("ATest#twice", "BTest#six"));

  const Fixture ancient = with_calc({jar("junit:junit:4.4")});
  ancient.junit4_class("ATest", test);
  ancient.must("enumerate", {"--level", "statement"});
  EXPECT_THAT(failing_tests(ancient), ElementsAre("ATest#twice"));
  EXPECT_EQ(ancient.value("SELECT reason FROM tests"), "needs-build");
}

TEST(Frameworks, BadTestsAreNamedAndJudgeNothing) {
  Fixture fixture = with_calc(junit4());
  fixture.options = {"--no-confine", "--heap", "64m"};
  fixture.junit4_class(
      "ATest",
      R"(@FixMethodOrder(MethodSorters.NAME_ASCENDING) public class ATest { static boolean ready;
      @Before public void reach() { Calc.twice(0); }
      @Test public void broken() { fail(); }
      @Test public void exits() { System.exit(0); }
      @Test public void flaky() throws IOException { File f = new File(")" +
          (fixture.home() / "counter").string() + R"(");
        if (!f.createNewFile()) { f.delete(); fail(); } }
      @Test public void good() { assertEquals(8, Calc.twice(4)); ready = true; }
      @Test public void greedy() { assertNotNull(new long[1 << 26]); }
      @Test public void needsGood() { assertTrue(ready); } })");
  EXPECT_THAT(fixture.must("methods").err, HasSubstr("ATest#flaky is left out as flaky"));
  expect_usual_outcomes(fixture);
  EXPECT_THAT(fixture.rows("SELECT name, status FROM tests ORDER BY 1"),
              ElementsAre("ATest#broken|failing", "ATest#exits|failing", "ATest#flaky|flaky",
                          "ATest#good|pass", "ATest#greedy|failing", "ATest#needsGood|pass"));
  EXPECT_EQ(fixture.value("SELECT reason FROM tests WHERE name LIKE '%greedy'"), "out-of-memory");
}

TEST(Frameworks, MockitoSeesTheVariant) {
  Fixture fixture;
  fixture.pom(
      "", {"org.junit.jupiter:junit-jupiter:5.12.2", "org.mockito:mockito-junit-jupiter:5.18.0"});
  fixture.main_class("Repo", "final class Repo { int size() { return 0; } }");
  fixture.main_class("A", R"(class A { int count(Repo repo, int n) {
        repo.size();
        n++;
        n *= 3;
        n -= 7;
        n ^= 5;
        int result = 0;
        result = 2;
        return result;
      } })");
  fixture.junit5_class(
      "ATest",
      R"(import org.mockito.*; @org.junit.jupiter.api.extension.ExtendWith(org.mockito.junit.jupiter.MockitoExtension.class)
      class ATest { @Mock Repo repo; @Test void counts() { Mockito.when(repo.size()).thenReturn(1); assertEquals(2, Mockito.spy(new A()).count(repo, 1)); } })");
  fixture.expect_engines_agree("enumerate", {"--level", "statement", "--include", "A.count*"});
  EXPECT_THAT(fixture.rows("SELECT outcome FROM variants WHERE compiled ORDER BY sample"),
              ElementsAre("test-failure", "pass", "pass", "pass", "pass", "test-failure"));
  fixture.must("sample", {"--level", "statement", "--include", "A.count*", "--operators", "copy",
                          "--edits", "2", "--patches", "1500", "--db", "many.db"});
  const Strings counts = split(
      fixture
          .rows("SELECT sum(passed AND tests_run), sum(compiled AND NOT passed) FROM variants",
                "many.db")
          .at(0),
      "|");
  EXPECT_GT(std::stoi(counts[0]), 200);
  EXPECT_EQ(counts[1], "0");
}

TEST(Frameworks, TestNgRunsThroughItsPlatformEngine) {
  Fixture fixture;
  fixture.pom("", {"org.testng:testng:7.10.2"});
  fixture.main_class("Calc", calc);
  fixture.write("src/test/java/ATest.java", R"(import org.testng.annotations.*; public class ATest {
      @DataProvider Object[][] all() { return new Object[][] {{0}, {4}}; }
      @Test(dataProvider = "all") public void twice(int x) { org.testng.Assert.assertEquals(Calc.twice(x), 2 * x); }
      @Test public void other() {} })");
  expect_usual_outcomes(fixture);
  EXPECT_EQ(fixture.value("SELECT count(*), sum(used) FROM tests"), "3|3");
}

}  // namespace
}  // namespace mutascape::test
