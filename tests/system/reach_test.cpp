// Ways in which a test depends on a method without entering it, and the run's check of itself.

#include "store/sqlite.hpp"
#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

constexpr const char* one_method = R"(public class A {
    public static int f(int n) {
      n += 0; // pass
      n++; // test-failure
      return n; }
    public static void main(String[] all) { System.exit(f(0)); } })";

/// A test that enters the method and checks nothing.
Fixture with_smoke_test(const std::string& main_class = one_method) {
  Fixture fixture;
  fixture.main_class("A", main_class);
  fixture.junit4_class("Smoke", "public class Smoke { @Test public void runs() { A.f(0); } }");
  return fixture;
}

TEST(Reach, ATestWithALoaderOfItsOwnCountsAndMeetsNoProbe) {
  const Fixture fixture = with_smoke_test();
  fixture.junit4_class("Loads", R"(public class Loads { @Test public void apart() throws Exception {
      java.net.URL[] path = {A.class.getProtectionDomain().getCodeSource().getLocation()};
      Class<?> own = new java.net.URLClassLoader(path, null).loadClass("A");
      assertEquals(1, own.getMethod("f", int.class).invoke(null, 0)); } })");
  EXPECT_THAT(fixture.expect_marks({"--include", "A.f*"}), HasSubstr("2 tests, 2 passing"));
  EXPECT_THAT(fixture.rows("SELECT test FROM method_tests"), Contains("Loads#apart"));
}

TEST(Reach, ATestThatUsesWhatAnEarlierOneReadOfAClassFileCounts) {
  const Fixture fixture = with_smoke_test(R"(class A { static void f(int n) {
      n++; // pass
      if (n > 9) System.gc(); // test-failure
    } })");
  fixture.junit4_class("First", R"(public class First { static String text; static String text() {
      return text = text != null ? text : new Scanner(A.class.getResourceAsStream("A.class"), "ISO-8859-1").useDelimiter("\\A").next(); }
      @Test public void reads() { text(); } })");
  fixture.junit4_class("Second", R"(public class Second {
      @Test public void looks() { assertTrue(First.text().contains("java/lang/System")); } })");
  fixture.expect_marks();
}

TEST(Reach, ATestThatStartsAnotherJvmCounts) {
  const Fixture fixture = with_smoke_test();
  fixture.junit4_class("Starts",
                       R"(public class Starts { @Test public void child() throws Exception {
      assertEquals(1, new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-cp",
          System.getProperty("java.class.path"), "A").start().waitFor()); } })");
  fixture.expect_marks({"--include", "A.f*"});
}

TEST(Reach, AValueThatTheJdkHasKeptFromAnEarlierTestCounts) {
  Fixture fixture;
  fixture.main_class("A", one_method);
  fixture.main_class("Texts", R"(public class Texts extends ListResourceBundle {
      protected Object[][] getContents() { return new Object[][] {{"n", A.f(0)}}; } })");
  const std::string value = R"(ResourceBundle.getBundle("Texts").getObject("n"))";
  fixture.junit4_class("First",
                       "public class First { @Test public void fills() {" + value + ";} }");
  fixture.junit4_class(
      "Second",
      "public class Second { @Test public void checks() { assertEquals(1, " + value + "); } }");
  fixture.expect_marks({"--include", "A.f*"});
}

TEST(Reach, StateThatAVariantLeavesIsSeenByTestsThatNeverEnterTheMethod) {
  const Fixture fixture = with_smoke_test(R"(class A { static int depth;
    static void f(int n) throws RuntimeException {
      depth++; // test-failure
      System.setProperty("busy", "yes"); // pass
      new File("lock").mkdir(); // pass
      new File("lock").delete(); // test-failure
      System.clearProperty("busy"); // test-failure
      depth--; // test-failure
    } })");
  fixture.junit4_class("Tidy", R"(public class Tidy { @Test public void nothingLeft() {
      assertEquals(0, A.depth); assertNull(System.getProperty("busy")); assertFalse(new File("lock").exists()); } })");
  fixture.expect_marks();
  EXPECT_THAT(fixture.rows("SELECT test FROM method_tests"), ElementsAre("Smoke#runs"));

  write_file(fixture.home() / "listed.csv", "method,tests\nA.f(int),Smoke#runs\n");
  fixture.junit4_class("More", "public class More { @Test public void too() { A.f(1); } }");
  fixture.must("enumerate",
               {"--level", "statement", "--methods", "listed.csv", "--db", "listed.db"});
  EXPECT_THAT(fixture.rows("SELECT DISTINCT outcome FROM variants WHERE compiled", "listed.db"),
              ElementsAre("pass"));
}

TEST(Reach, AChangeToTheJdkByReflectionIsAnEscape) {
  const Fixture fixture = with_smoke_test(
      R"(import java.util.logging.*; class A { static Logger log() { return Logger.getGlobal(); }
    static void f(int n) { try {
      n = 1; // test-failure
      if (n == 0) Logger.class.getMethod("setLevel", Level.class).invoke(log(), Level.OFF); // pass
      n++; // pass
    } catch (Exception e) { throw new Error(e); } } })");
  fixture.junit4_class(
      "Tidy", "public class Tidy { @Test public void loud() { assertNull(A.log().getLevel()); } }");
  EXPECT_THAT(fixture.expect_marks({"--include", "A.f*"}), Not(HasSubstr("slower check")));
}

TEST(Reach, ATestThatListsMembersSeesAnEditChangeTheShapeOfItsClass) {
  const Fixture fixture =
      with_smoke_test(R"(class A implements Serializable { static void f(int n) {
      n++; // pass
      assert n >= 0; // test-failure
    }
    static void g(List<String> all) {
      all.size(); // pass
      all.forEach(it -> it.length()); // test-failure
    } })");
  fixture.junit4_class("Shape", R"(public class Shape {
      @Test public void enters() { A.g(new ArrayList<>()); }
      @Test public void fields() { assertEquals(1, A.class.getDeclaredFields().length); }
      @Test public void lambdas() { assertTrue(Arrays.toString(A.class.getDeclaredMethods()).contains("lambda$g")); } })");
  EXPECT_THAT(fixture.expect_marks(), Not(HasSubstr("slower check")));
}

TEST(Reach, AnEditThatBreaksACallerNeverPasses) {
  const Fixture fixture = with_smoke_test(R"(class A {
    static void f(int n) {} // test-failure
    static void called() {} // compile-error
    static void spare() {} // pass
    })");
  fixture.main_class("B", "class B { B() { A.called(); } }");
  fixture.expect_marks({"--methods", "all", "--include", "A.*"});
  fixture.expect_build_agrees(3);
}

/// No shortcut knows that a thread's priority is state, and each variant has a new thread.
Fixture with_a_fault_that_no_guard_sees() {
  Fixture fixture =
      with_smoke_test(R"(class A { static void f(int n) { Thread own = Thread.currentThread();
      own.setPriority(own.getPriority() - 1); // test-failure
      own.setPriority(own.getPriority() - 2); // test-failure
      own.setPriority(own.getPriority() + 3); // test-failure
    } })");
  fixture.junit4_class("Tidy", R"(public class Tidy {
      @Test public void usual() { assertEquals(5, Thread.currentThread().getPriority()); } })");
  return fixture;
}

TEST(SelfCheck, ADifferenceCorrectsTheWholeMethodAndItsLaterRows) {
  const Fixture fixture = with_a_fault_that_no_guard_sees();
  const std::string messages = fixture.expect_marks();
  EXPECT_THAT(messages, HasSubstr("was stored as pass, but a slower check gives test-failure"));
  EXPECT_THAT(messages, HasSubstr("the shortcuts do not hold for A.f(int)"));
  EXPECT_THAT(fixture.rows("SELECT DISTINCT failed_test, decided_by FROM variants WHERE compiled"),
              ElementsAre("Tidy#usual|self-check"));

  // As if the run had been stopped half way through correcting.
  Connection(fixture.home() / "mutascape.db", false)
      .execute(
          "UPDATE t_variant SET outcome = 8, decided_by = 1 WHERE id > (SELECT min(id) FROM "
          "variants WHERE compiled) AND outcome = 3");
  EXPECT_THAT(fixture.expect_marks(), HasSubstr("Judged 0 patches"));
}

TEST(SelfCheck, TheBuildsAuditFindsAFalsePassThatTheMethodsTestsWouldNot) {
  const Fixture fixture = with_a_fault_that_no_guard_sees();
  fixture.must("enumerate", {"--level", "line"});
  Connection(fixture.home() / "mutascape.db", false)
      .execute("UPDATE t_variant SET outcome = 8 WHERE outcome = 3");
  EXPECT_EQ(fixture.run({"audit", "--count", "2"}).status, 0);
  const Reply reply = fixture.run({"audit", "--build", "--count", "2"});
  EXPECT_EQ(reply.status, 1);
  EXPECT_THAT(reply.out, HasSubstr("stored as pass, but the build gives test-failure Tidy#usual"));
  EXPECT_THAT(fixture.rows("SELECT whole_suite FROM audits WHERE agreement = 'differ'"),
              ElementsAre("2"));
}

}  // namespace
}  // namespace mutascape::test
