// State that outlives a variant, or a test, in a warm JVM.

#include "jvm/jdk.hpp"
#include "support/fixture.hpp"

namespace mutascape::test {
namespace {

/// Compiles a class into a jar in the fixture's home.
std::string library_of(const Fixture& fixture, const std::string& name, const std::string& text) {
  const fs::path folder = fixture.home() / "library";
  write_file(folder / (name + ".java"), text);
  EXPECT_EQ(run({{find_jdk({}).tool("javac"), name + ".java"}, folder}).status, 0);
  EXPECT_EQ(run({{find_jdk({}).tool("jar"), "cf", "library.jar", name + ".class"}, folder}).status,
            0);
  return folder / "library.jar";
}

TEST(State, NothingThatAVariantLeavesBehindIsSeenByTheNext) {
  Fixture fixture;
  fixture.libraries.push_back(
      library_of(fixture, "Library", "public class Library { public static int depth; }"));
  fixture.main_class(
      "Other", R"(class Other { static final List<int[]> ALL = Arrays.asList(new int[1], null);
      static final ThreadLocal<String> LOCAL = new ThreadLocal<>(); enum Mode { A; int depth; } })");
  fixture.main_class(
      "A",
      R"(class A { static int depth; static final PrintStream OUT = System.out; static final Locale LOCALE = Locale.getDefault();
      static boolean enter() {
        boolean clean = depth++ + Other.ALL.get(0)[0]++ + Other.Mode.A.depth++ + Library.depth++ == 0 && System.setProperty("in", "1") == null
            && Other.LOCAL.get() == null && !Thread.interrupted() && System.out == OUT && Locale.getDefault() == LOCALE;
        Other.LOCAL.set(""); Thread.currentThread().interrupt(); System.setOut(System.err); Locale.setDefault(Locale.KOREA);
        return clean; }
      static void leave() {
        depth--;
        Other.ALL.get(0)[0]--;
        Other.Mode.A.depth--;
        Library.depth--;
        System.clearProperty("in");
        Other.LOCAL.remove();
        Thread.interrupted();
        System.setOut(OUT);
        Locale.setDefault(LOCALE);
        int last = 0;
      } })");
  fixture.junit4_class(
      "ATest",
      "public class ATest { @Test public void once() { assertTrue(A.enter()); A.leave(); } }");
  fixture.deletes("A.leave()");
  EXPECT_EQ(fixture.value("SELECT count(*) FROM variants WHERE passed"), "10");
}

TEST(State, ATestThatMissesTheEditStillSeesWhatAnotherLeftBehind) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int depth;
      static int visit(boolean deep) {
        if (deep) {
          depth++;
          depth--;
        }
        return depth + 0 * new Random().nextInt();
      } })");
  fixture.junit4_class("ATest",
                       R"(@FixMethodOrder(MethodSorters.NAME_ASCENDING) public class ATest {
      @Test public void a() { A.visit(true); } @Test public void b() { assertEquals(0, A.visit(false)); } })");
  EXPECT_THAT(fixture.deletes("A.visit*"), Gives("depth--;", "test-failure"));
}

/// Deletes from a method that two tests call on one object. The first waits for so long.
Outcomes deletes_on_a_shared_instance(int milliseconds) {
  Fixture fixture;
  fixture.libraries = junit5();
  fixture.main_class("A", R"(class A { int depth;
      int visit(boolean deep) {
        if (deep) {
          depth++;
          depth--;
        }
        return depth;
      } })");
  fixture.junit5_class(
      "ATest",
      R"(@TestInstance(TestInstance.Lifecycle.PER_CLASS) @TestMethodOrder(MethodOrderer.MethodName.class)
      class ATest { final A shared = new A(); @Test void a() throws Exception { Thread.sleep()" +
          std::to_string(milliseconds) +
          R"(); shared.visit(true); } @Test void b() { assertEquals(0, shared.visit(false)); } })");
  return fixture.deletes("A.visit*");
}

TEST(State, TestsThatShareAnInstanceAreChosenTogether) {
  EXPECT_THAT(deletes_on_a_shared_instance(0), Gives("depth--;", "test-failure"));
}

TEST(State, TestsThatShareAnInstanceStayTogetherIfOneIsSlow) {
  EXPECT_THAT(deletes_on_a_shared_instance(600), Gives("depth--;", "test-failure"));
}

TEST(State, CodeThatRunsInAnInitialiserCountsForEveryUserOfTheClass) {
  Fixture fixture;
  fixture.main_class(
      "A",
      R"(class A { static final Map<String, Integer> CODES = new HashMap<>(); static { fill(); }
      static void fill() {
        CODES.put("a", 1);
        CODES.put("b", 2);
        CODES.put("c", 3);
      } })");
  fixture.junit4_class(
      "ATest",
      "public class ATest { @Test public void a() { assertNotNull(A.CODES.get(\"a\")); } }");
  fixture.junit4_class(
      "BTest",
      "public class BTest { @Test public void b() { assertNotNull(A.CODES.get(\"b\")); } }");
  fixture.junit4_class("CTest", "public class CTest { @Test public void unrelated() {} }");
  const Outcomes outcomes = fixture.deletes("A.fill()");
  EXPECT_THAT(outcomes, Gives("CODES.put(\"b\", 2);", "test-failure"));
  EXPECT_THAT(outcomes, Gives("CODES.put(\"c\", 3);", "pass"));
  EXPECT_THAT(fixture.rows("SELECT test FROM method_tests ORDER BY 1"),
              ElementsAre("ATest#a", "BTest#b"));
}

TEST(State, ALazyCacheIsEmptyAgainForEachVariant) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static Set<String> known;
      static void fill() {
        known = new HashSet<>();
        known.add("a");
        known.add("b");
      }
      static void load() { if (known == null) fill(); }
      static boolean has(String name) {
        name = name.trim();
        load();
        return known.contains(name);
      } })");
  fixture.junit4_class(
      "ATest", "public class ATest { @Test public void a() { assertTrue(A.has(\"a\")); } }");
  fixture.junit4_class(
      "BTest", "public class BTest { @Test public void b() { assertTrue(A.has(\"b\")); } }");
  const Outcomes outcomes = fixture.deletes("A.*");
  EXPECT_THAT(outcomes, Gives("load();", "test-failure"));
  EXPECT_THAT(outcomes, Gives("known.add(\"b\");", "test-failure"));
  EXPECT_THAT(outcomes, Gives("name = name.trim();", "pass"));
}

TEST(State, AnInitialisersSideEffectsHappenOnlyIfTheVariantUsesTheClass) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static final List<String> REGISTRY = new ArrayList<>();
      static class Plugin { static { REGISTRY.add("p"); } static void touch() {} }
      static int count() {
        int first = 0;
        Plugin.touch();
        int last = 0;
        return REGISTRY.size();
      } })");
  fixture.junit4_class(
      "ATest", "public class ATest { @Test public void one() { assertEquals(1, A.count()); } }");
  const Outcomes outcomes = fixture.deletes("A.count()");
  EXPECT_THAT(outcomes, Gives("Plugin.touch();", "test-failure"));
  EXPECT_THAT(outcomes, Gives("int last = 0;", "pass"));
  EXPECT_THAT(fixture.rows("SELECT decided_by FROM variants WHERE outcome = 'test-failure'"),
              ElementsAre("warm"));
}

TEST(State, AClassWhoseSuperclassRegistersItselfStaysWarm) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int registered;
      static class Base { static { registered = 7; } }
      static class Derived extends Base { static final int[] SEEN = {registered}; }
      static int seen() {
        int n = 1;
        n += Derived.SEEN[0];
        n += 0;
        return n + registered;
      } })");
  fixture.junit4_class(
      "ATest", "public class ATest { @Test public void sum() { assertEquals(15, A.seen()); } }");
  const Outcomes outcomes = fixture.deletes("A.seen()");
  EXPECT_THAT(outcomes, Gives("n += Derived.SEEN[0];", "test-failure"));
  EXPECT_THAT(outcomes, Gives("n += 0;", "pass"));
  EXPECT_THAT(fixture.rows("SELECT decided_by FROM variants WHERE outcome = 'test-failure'"),
              ElementsAre("warm"));
}

TEST(State, AnInitialiserSeesWhatTheVariantWroteBeforeIt) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int size;
      static class Late { static final int SIZE = size; }
      static void stay() {
        size++;
        size--;
      }
      static void configure() {
        size = 4;
      } })");
  fixture.junit4_class("ATest",
                       "public class ATest { @Test public void zero() { A.stay(); assertEquals(0, "
                       "A.Late.SIZE); } }");
  EXPECT_THAT(fixture.deletes("A.stay()"), Gives("size--;", "test-failure"));
  fixture.junit4_class("ATest",
                       "public class ATest { @Test public void four() { A.configure(); "
                       "assertEquals(4, A.Late.SIZE); } }");
  EXPECT_THAT(fixture.deletes("A.configure()"), Gives("size = 4;", "test-failure"));
}

TEST(State, AClassThatCannotBeInitialisedEarlyKeepsNoOtherTestFromTheSharedLoader) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int uses;
      static class First { static { uses = 5; } static void touch() {} }
      static class Second { static { uses = 6; First.touch(); } static void touch() {} }
      static int twice(int n) {
        n *= 2; // test-failure
        return n; }
      static int use() {
        uses++;
        First.touch();
        Second.touch(); // test-failure
        return uses; } })");
  fixture.junit4_class(
      "ATest", "public class ATest { @Test public void uses() { assertEquals(6, A.use()); } }");
  fixture.junit4_class(
      "BTest",
      "public class BTest { @Test public void doubles() { assertEquals(4, A.twice(2)); } }");
  fixture.expect_marks();
  EXPECT_THAT(
      fixture.rows("SELECT DISTINCT decided_by FROM variants WHERE failed_test = 'BTest#doubles'"),
      ElementsAre("warm"));
}

TEST(State, AChangeInsideTheJdkEndsTheWarmJvm) {
  Fixture fixture;
  fixture.main_class("A", R"(import java.util.logging.*; class A { static boolean f(boolean quiet) {
        quiet = false;
        if (quiet) Logger.getGlobal().setLevel(Level.OFF);
        int last = 0;
        return Logger.getGlobal().getLevel() == null;
      } })");
  fixture.junit4_class(
      "ATest", "public class ATest { @Test public void loud() { assertTrue(A.f(true)); } }");
  const Outcomes outcomes = fixture.deletes("A.f*");
  EXPECT_THAT(outcomes, Gives("quiet = false;", "test-failure"));
  EXPECT_THAT(outcomes, Gives("int last = 0;", "pass"));
}

TEST(State, NativeLibrariesLoadForEveryVariant) {
  Fixture fixture;
  fixture.write("tiny.c",
                "int Java_A_one(void) { return 1; } int Java_Library_one(void) { return 1; }");
  ASSERT_EQ(run({{find_program("cc"), "-shared", "-fPIC", "tiny.c", "-o", "libtiny.so"},
                 fixture.project()})
                .status,
            0);
  const std::string loads =
      "static { System.loadLibrary(\"tiny\"); } public static native int one();";
  fixture.libraries.push_back(
      library_of(fixture, "Library", "public class Library {" + loads + "}"));
  std::string harmless;
  for (int i = 1; i <= 10; ++i) {
    harmless += "n += " + std::to_string(i) + ";\n";
  }
  fixture.main_class("A", "class A {" + loads + " static int f(int n) {\n" + harmless +
                              "return one() + Library.one();\n} }");
  fixture.junit4_class(
      "ATest", "public class ATest { @Test public void two() { assertEquals(2, A.f(0)); } }");
  fixture.deletes("A.f*", {"--jvm-arg", "-Djava.library.path=."});
  EXPECT_EQ(fixture.value("SELECT sum(compiled), sum(passed) FROM variants"), "10|10");
}

TEST(State, AFailingTestsFilesNeedNoSecondRunAndAPassingOnesDo) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int f(File file, int n) {
        n++; // test-failure
        n += 0; // pass
        return n; }
      static void clear(File file) {
        file.delete(); // test-failure
      } })");
  fixture.junit4_class("ATest", R"(public class ATest { File file = new File("work");
      @Test public void cleansUp() throws IOException {
        assertTrue(file.createNewFile()); assertEquals(1, A.f(file, 0)); A.clear(file); } })");
  fixture.junit4_class("BTest", R"(public class BTest {
      @Test public void findsNone() { assertFalse(new File("work").exists()); } })");
  fixture.expect_marks();
  EXPECT_THAT(fixture.rows("SELECT failed_test, decided_by FROM variants WHERE outcome = "
                           "'test-failure' ORDER BY 1"),
              ElementsAre("ATest#cleansUp|warm", "BTest#findsNone|new-loader"));
}

TEST(State, FilesArePutBackAfterEachVariant) {
  Fixture fixture;
  fixture.write("data/keep.txt", "keep");
  fixture.main_class("A", R"(class A { static boolean sweep() throws IOException {
        for (File f : new File("data").listFiles()) {
          if (!f.getName().endsWith(".tmp")) continue;
          f.delete();
        }
        File mark = new File(System.getProperty("java.io.tmpdir"), "mark");
        boolean fresh = mark.createNewFile();
        mark.delete();
        int last = 0;
        return fresh;
      } })");
  fixture.junit4_class("ATest",
                       R"(public class ATest { @Test public void keeps() throws IOException {
      assertTrue(A.sweep()); assertEquals(4, new File("data/keep.txt").length()); } })");
  const Outcomes outcomes = fixture.deletes("A.sweep()");
  EXPECT_THAT(outcomes, Gives("if (!f.getName().endsWith(\".tmp\")) continue;", "test-failure"));
  EXPECT_THAT(outcomes, Gives("mark.delete();", "pass"));
  EXPECT_THAT(outcomes, Gives("int last = 0;", "pass"));
}

}  // namespace
}  // namespace mutascape::test
