// The fast engine's ways of compiling and of choosing tests, held to the reference engine.

#include <fmt/core.h>

#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

TEST(Shortcuts, ParserAndBatchVerdictsAreJavacs) {
  Fixture fixture;
  fixture.main_class("A", R"(
      class A implements Runnable {
        private final int x;
        int y = 1;
        A(int x, String... rest) {
          this.x = x; /* a comment
          that ends */ y++;
        }
        A(long x) {
          this((int) x, "a");
        }
        A() {
          this(1L);
        }
        @Override
        public void run() {
          int z;
          class Local { int get() { return x; } }
          z = new Local().get();
          try {
            new FileReader("" + z).close();
          } catch (IOException e) {
            return;
          }
        }
        enum E {
          B(1);
          E(int b) {
            b++;
          }
        }
        interface I { default int one() { return 1; } int two(); }
      })");
  fixture.expect_engines_agree("sample", {"--compile-only", "--edits", "1-2", "--patches", "300"});
  EXPECT_THAT(fixture.rows("SELECT DISTINCT decided_by FROM variants"),
              IsSupersetOf({"parser", "batch", "javac", "same-program"}));
  fixture.must("enumerate", {"--compile-only", "--operators", "replace", "--level", "statement",
                             "--include", "A.<init>(long)", "--db", "cycle.db"});
  EXPECT_THAT(fixture.rows("SELECT reason FROM variants", "cycle.db"),
              Contains("compiler.err.recursive.ctor.invocation"));
}

TEST(Shortcuts, ANameIsMissingOnlyIfJavacFindsItNowhere) {
  Fixture fixture;
  fixture.write("src/main/java/q/B.java", "package q; public class B { public static int b; }");
  fixture.main_class("A", R"(import static java.lang.Math.PI;
      class Base { int inherited; }
      class A extends Base {
        enum E { ONE }
        static int outer;
        double fields(int n) {
          int inherited = n, outer = n;
          double PI = 3;
          int own = inherited + outer;
          return own + PI + q.B.b;
        }
        int scopes(Object o, E e) {
          int[] all = {1};
          for (int each : all) o = each;
          java.util.function.IntUnaryOperator f = x -> x + all[0];
          int inherited = new Base() { int get() { return inherited; } }.get();
          switch (e) { case ONE: int late; default: late = 2; o = late; }
          class Local { static final int K = 1; }
          return f.applyAsInt(Local.K + inherited);
        }
        int patterns(Object o) {
          if (!(o instanceof String s)) return 0;
          int size = s.length();
          return size;
        }
      })");
  fixture.expect_engines_agree("sample", {"--compile-only", "--patches", "250"});
  EXPECT_THAT(fixture.rows("SELECT DISTINCT reason FROM variants WHERE decided_by = 'names'"),
              testing::AllOf(Not(IsEmpty()), Each(HasSubstr("cant.resolve"))));
}

TEST(Shortcuts, TheKeptClassPathHasOnlyTheReleasesMethods) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { String s; boolean isBlank() { return true; }
      boolean f() {
        A s = this;
        return s.isBlank();
      } })");
  EXPECT_THAT(fixture.deletes("A.f*", {"--compile-only", "--release", "8"}),
              Gives("A s = this;", "compile-error"));
  EXPECT_THAT(fixture.deletes("A.f*", {"--compile-only", "--release", "11"}),
              Gives("A s = this;", "compiled"));
}

TEST(Shortcuts, JupiterTestsWithoutTheLauncherEndAsWithIt) {
  Fixture fixture;
  fixture.libraries = junit5();
  fixture.main_class("A", R"(class A { static int[] f() {
        int[] on = new int[9];
        on[0] = 1;
        on[1] = 1;
        on[2] = 1;
        on[3] = 1;
        on[4] = 1;
        on[5] = 1;
        on[6] = 1;
        on[7] = 1;
        on[8] = 1;
        return on;
      } })");
  fixture.junit5_class("ATest", R"(class ATest {
      static boolean off(int i) { return A.f()[i] == 0; }
      @BeforeAll static void first() { assertFalse(off(0)); }
      @AfterAll static void last() { assertFalse(off(1)); }
      @BeforeEach void before() { Assumptions.assumeFalse(off(2) || off(3)); }
      @AfterEach void after() { assertFalse(off(3)); }
      @Test void plain() { assertFalse(off(2)); if (off(4)) Thread.currentThread().interrupt(); }
      @Test void sleeps() throws Exception { Thread.sleep(1); }
      @Disabled @Test void never() { fail(); }
      static List<Object> cases() {
        if (off(5)) throw new IllegalStateException();
        return off(6) ? List.of() : List.of(off(7) ? "1" : 1, off(8) ? "one" : 1);
      }
      @ParameterizedTest @MethodSource("cases") void each(int one) { assertEquals(1, one); } })");
  const Outcomes outcomes = fixture.deletes("A.f*");
  for (const int i : {0, 1, 3, 5, 6, 8}) {
    EXPECT_THAT(outcomes, Gives("on[" + std::to_string(i) + "] = 1;", "test-failure"));
  }
  for (const int i : {2, 4, 7}) {
    EXPECT_THAT(outcomes, Gives("on[" + std::to_string(i) + "] = 1;", "pass"));
  }
  EXPECT_THAT(fixture.rows("SELECT decided_by FROM variants WHERE compiled"),
              Not(Contains("fresh-jvm")));
}

TEST(Shortcuts, AWarningUnderWerrorIsTheVariantsAlone) {
  Fixture fixture;
  fixture.pom("", {});
  fixture.write(
      "pom.xml",
      replace_all(read_file(fixture.project() / "pom.xml"), "<version>3.13.0</version>",
                  "<version>3.13.0</version><configuration><compilerArgs><arg>-Xlint:fallthrough</"
                  "arg><arg>-Werror</arg></compilerArgs></configuration>"));
  fixture.main_class(
      "A",
      "class A { void f(int n) {\nswitch (n) {\ncase 1:\nn++;\nbreak;\ndefault:\nn--;\n}\n} }");
  const Outcomes outcomes = fixture.deletes("A.f*", {"--compile-only"});
  EXPECT_THAT(outcomes, Gives("break;", "compile-error"));
  EXPECT_THAT(outcomes, Gives("n++;", "compiled"));
}

TEST(Shortcuts, AnAnnotationThatWarnsCallersCountsWhereWarningsFail) {
  Fixture fixture;
  fixture.main_class("A", R"(class A {
    @SafeVarargs // compile-error
    static <T> void f(T... all) {} })");
  fixture.main_class("B", "class B { B() { A.f(new ArrayList<String>()); } }");
  fixture.junit4_class("T", "public class T { @Test public void runs() { new B(); } }");
  fixture.pom("", {"junit:junit:4.13.2"}, "<test>T</test>");
  fixture.write(
      "pom.xml",
      replace_all(read_file(fixture.project() / "pom.xml"), "<version>3.13.0</version>",
                  "<version>3.13.0</version><configuration><compilerArgs><arg>-Xlint:unchecked</"
                  "arg><arg>-Werror</arg></compilerArgs></configuration>"));
  fixture.expect_marks({"--include", "A.*"});
}

TEST(Shortcuts, AnAnnotationThatWarnsCallersIsStillSeenByTests) {
  Fixture fixture;
  fixture.main_class("A", R"(class A {
    @Deprecated // test-failure
    public static void f() {}
    @Deprecated // pass
    public static void g() {} })");
  fixture.junit4_class("T", R"(public class T { @Test public void runs() { A.f(); A.g(); }
      @Test public void looks() throws Exception {
        assertTrue(A.class.getMethod("f").isAnnotationPresent(Deprecated.class)); } })");
  fixture.expect_marks();
}

TEST(Shortcuts, ANewFieldIsJudgedWithTheFilesAndTestsThatItConcerns) {
  Fixture fixture;
  fixture.write("src/main/java/A.java", R"(class A {
      static int made;
      void f() {
        int hides = 1;
        int counts = made++;
        int idle = 3;
      }
    })");
  fixture.main_class("B", "class B { int g(int hides) { return new A() { int h = hides; }.h; } }");
  fixture.junit4_class("T", R"(public class T {
      @Test public void passesOn() { assertEquals(7, new B().g(7)); }
      @Test public void countsNothing() throws Exception {
        Thread.sleep(800); int before = A.made; new A(); assertEquals(before, A.made); } })");
  for (const auto& [line, outcome] :
       {std::pair(4, "test-failure"), {5, "test-failure"}, {6, "pass"}}) {
    write_file(fixture.home() / "patch.txt",
               fmt::format("src/main/java/A.java | line copy {} after 7\n", line));
    fixture.must("run", {"--patches-from", "patch.txt"});
    EXPECT_EQ(fixture.value("SELECT outcome FROM variants ORDER BY id DESC"), outcome) << line;
  }
}

TEST(Shortcuts, CaseLabelsHiddenFieldsAndLambdasReachTheRightTests) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { enum Colour { RED, GREEN, BLUE } static int base = 5;
      static int code(Colour colour) {
        int base = 0;
        java.util.function.IntSupplier late = () -> {
          return 9;
        };
        switch (colour) {
          case RED:
            return base + 1;
          case GREEN:
            return 2;
        }
        return late.getAsInt();
      } })");
  fixture.junit4_class(
      "ATest",
      R"(public class ATest { @Test public void red() { assertEquals(1, A.code(A.Colour.RED)); }
      @Test public void green() { assertEquals(2, A.code(A.Colour.GREEN)); } })");
  fixture.expect_engines_agree(
      "enumerate", {"--level", "line", "--operators", "delete,swap", "--include", "A.code*"});
  const auto row = [&](const std::string& edit) {
    return fixture.value(
        "SELECT outcome, reached, same_bytecode FROM variants WHERE patch LIKE '%| line " + edit +
        "'");
  };
  EXPECT_EQ(row("swap 8 with 10"), "test-failure|1|0");
  EXPECT_EQ(row("delete 3"), "test-failure|1|0");
  EXPECT_EQ(row("swap 3 with 3"), "pass|1|1");
  const std::string flags = "SELECT sample, reached, same_bytecode FROM variants ORDER BY 1";
  EXPECT_EQ(fixture.rows(flags), fixture.rows(flags, "reference.db"));
}

TEST(Shortcuts, OnlyTheTestsThatReachTheChangeAreRun) {
  Fixture fixture;
  fixture.main_class("A",
                     "class A { static int f(int n) {\nif (n == 1) {\nn *= 1;\n}\nif (n == 9) {\nn "
                     "= 0;\n}\nreturn n;\n} }");
  fixture.junit4_class("ATest",
                       "public class ATest { @Test public void one() { A.f(1); } @Test public void "
                       "two() { A.f(2); } }");
  fixture.deletes("A.f*");
  const std::string sql =
      "SELECT decided_by, tests_run, reached FROM variants JOIN edits ON id = variant_id WHERE "
      "start_line = ";
  EXPECT_EQ(fixture.value(sql + "3"), "warm|1|1");
  EXPECT_EQ(fixture.value(sql + "6"), "not-reached|0|0");
}

TEST(Shortcuts, TestsThatLookAtFramesLinesOrMembersGetTheRealClass) {
  for (const char* check :
       {"assertEquals(\"f\", A.f().getMethodName())", "assertEquals(4, A.f().getLineNumber())",
        "A.f(); assertEquals(1, A.class.getDeclaredMethods().length)"}) {
    Fixture fixture;
    fixture.main_class("A",
                       "class A { static StackTraceElement f() {\n;\nint unused = 0;\nreturn new "
                       "Error().getStackTrace()[0];\n} }");
    fixture.junit4_class(
        "ATest", std::string("public class ATest { @Test public void looks() {") + check + "; } }");
    fixture.expect_engines_agree("enumerate", {"--include", "A.f*"});
    EXPECT_EQ(
        fixture.value("SELECT min(passed) FROM variants WHERE level = 'statement'  AND compiled"),
        "1")
        << check;
  }
}

TEST(Shortcuts, AChangedSignatureMeetsItsCallers) {
  Fixture fixture;
  fixture.main_class("A", "class A {\nint twice(int x) { return 2 * x; }\n}");
  fixture.junit4_class(
      "ATest",
      "public class ATest { @Test public void twice() { assertEquals(4, new A().twice(2)); } }");
  fixture.expect_engines_agree("enumerate", {"--level", "line"});
  EXPECT_EQ(fixture.value("SELECT outcome, reason FROM variants"),
            "test-failure|java.lang.NoSuchMethodError");
}

TEST(Shortcuts, AMethodThatGoesIsMissedByCallersAndHeirsThatNoTestRuns) {
  Fixture fixture;
  fixture.main_class("A", R"(abstract class A implements Runnable {
      void called() {} // compile-error
      public void run() {} // compile-error
      String pick(String s) { return "string"; } // test-failure
      String pick(Object o) { return "object"; }
      void idle() {} // pass
    })");
  fixture.main_class("B", "class B extends A {}");
  fixture.main_class("C", "class C { void never(B b) { b.called(); } }");
  fixture.junit4_class("T", R"(public class T {
      @Test public void picks() { assertEquals("string", new B().pick("")); } })");
  fixture.expect_marks({"--methods", "all", "--include", "A.*"});
}

TEST(Shortcuts, OurOwnCodeNeverTipsAMethodOverItsLimit) {
  Fixture fixture;
  std::string body;
  for (int i = 0; i < 8191; ++i) {
    body += "n++;\n";
  }
  fixture.main_class("A", "class A { static int n;\nstatic void f() {\n" + body + "}\n}");
  fixture.junit4_class(
      "ATest",
      "public class ATest { @Test public void all() { A.f(); assertEquals(8191, A.n); } }");
  fixture.expect_engines_agree("sample",
                               {"--level", "line", "--operators", "copy,swap", "--patches", "6"});
  EXPECT_THAT(fixture.rows("SELECT DISTINCT operator, outcome FROM variants JOIN edits ON id = "
                           "variant_id ORDER BY 1"),
              ElementsAre("copy|compile-error", "swap|pass"));
}

TEST(SourceText, EncodingsAndLineEndsChangeNoOutcome) {
  const std::string text =
      "class A { // →\nstatic int f(int n) {\nString s = \"é😀\"; n += s.length();\nn *= 1;\nreturn "
      "n;\n}\n}";
  const std::string test =
      "public class ATest { @Test public void three() { assertEquals(3, A.f(0)); } }";
  for (const char* line_end : {"\n", "\r\n"}) {
    Fixture fixture;
    fixture.environment = {{"LC_ALL", "C"}};
    fixture.write("src/main/java/A.java", replace_all(text, "\n", line_end));
    fixture.junit4_class("ATest", test);
    fixture.expect_engines_agree("enumerate", {"--level", "statement"});
    const std::string id = fixture.value(
        "SELECT id FROM variants WHERE patch LIKE '%delete 3:18-3:33' AND outcome = "
        "'test-failure'");
    write_file(fixture.home() / "diff", fixture.run({"show", id, "--diff"}).out);
    ASSERT_EQ(run({{find_program("patch"), "--binary", "-p1", "-i", "../diff"}, fixture.project()})
                  .status,
              0);
    EXPECT_EQ(read_file(fixture.project() / "src/main/java/A.java"),
              replace_all(replace_all(text, "n += s.length();", ""), "\n", line_end));
  }
  Fixture latin;
  latin.write("src/main/java/A.java",
              replace_all(replace_all(text, "é😀", "\xe9\xe8\xe0"), "→", ""));
  latin.junit4_class("ATest", test);
  EXPECT_THAT(latin.deletes("A.f*", {"--encoding", "ISO-8859-1"}), Gives("n *= 1;", "pass"));

  latin.write("src/main/java/A.java", "\xef\xbb\xbf" + text);
  const Reply reply = latin.on_project("sample");
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.err, HasSubstr("A.java"));
}

TEST(Paths, OddNamesAndALongClassPathWork) {
  Fixture fixture("my work é");
  const fs::path jdk = fixture.home() / "the jdk é";
  fs::create_directory_symlink(fs::canonical(find_program("javac")).parent_path().parent_path(),
                               jdk);
  for (const std::string name : {"0000", "1999"}) {
    write_file(fixture.home() / "which", name);
    ASSERT_EQ(run({{jdk / "bin/jar", "cf", name + ".jar", "which"}, fixture.home()}).status, 0);
  }
  for (int i = 1000; i < 3000; ++i) {
    fixture.write("lib/a-library-with-a-long-name-" + std::to_string(i) + ".jar",
                  read_file(fixture.home() / (i == 1000 ? "0000.jar" : "1999.jar")));
  }
  fixture.libraries.emplace_back("lib/*");
  fixture.options = {"--java-home", jdk};
  fixture.main_class("A",
                     "class A { static String which() {\nint unused = 0;\nreturn new "
                     "Scanner(A.class.getResourceAsStream(\"/which\")).next();\n} }");
  fixture.junit4_class(
      "ATest",
      "public class ATest { @Test public void first() { assertEquals(\"0000\", A.which()); } }");
  EXPECT_THAT(fixture.deletes("A.which()"), Gives("int unused = 0;", "pass"));
}

}  // namespace
}  // namespace mutascape::test
