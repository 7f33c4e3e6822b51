// Variants that hang, exit, crash, eat memory or misuse their streams.

#include <csignal>

#include "jvm/jdk.hpp"
#include "support/fixture.hpp"
#include "util/parallel.hpp"

namespace mutascape::test {
namespace {

/// A class whose method `f` has to return 1. Its last statement is harmless, and is judged last.
Fixture returning_one(const std::string& statements, const std::string& members = "") {
  Fixture fixture;
  fixture.main_class("A", "class A { " + members + "\nstatic int f(int n) throws Exception {\n" +
                              statements + "\nn = 0;\nreturn 1;\n}}");
  fixture.junit4_class("ATest",
                       "public class ATest { @Test public void one() throws Exception { "
                       "assertEquals(1, A.f(3)); } }");
  return fixture;
}

Outcomes deletes_of(const Fixture& fixture, const Strings& arguments = {}) {
  Outcomes outcomes = fixture.deletes("A.f(*", arguments);
  EXPECT_THAT(outcomes, Gives("n = 0;", "pass"));
  EXPECT_THAT(fixture.processes(), IsEmpty());
  return outcomes;
}

TEST(Runaway, AnEndlessLoopIsProvenAndTheJvmGoesOn) {
  const Fixture fixture =
      returning_one("int i = 0;\nwhile (i < n) {\ntry {\ni++;\n} catch (Throwable t) {}\n}");
  EXPECT_THAT(deletes_of(fixture), Gives("i++;", "timeout"));
  EXPECT_THAT(fixture.rows("SELECT DISTINCT decided_by FROM variants WHERE outcome = 'timeout'"),
              Not(Contains("fresh-jvm")));
}

TEST(Runaway, ALoopWhoseStateNeverRepeatsTimesOutToo) {
  const Fixture fixture =
      returning_one("long sum = 0;\nwhile (n > 0 && sum >= 0) {\nsum += n;\nn--;\n}");
  EXPECT_THAT(deletes_of(fixture), Gives("n--;", "timeout"));
  EXPECT_THAT(fixture.value("SELECT message FROM test_results WHERE outcome = 'timeout'"),
              HasSubstr("s of CPU time"));
}

TEST(Runaway, ALoopThatOnlyFillsTheHeapFailsUnlessSomethingNotices) {
  const Fixture fixture =
      returning_one(R"(
      StringBuilder text = new StringBuilder();
      List<Object> list = new ArrayList<>();
      int i = 0;
      while (i < n) {
        text.append("unread").append(System.lineSeparator());
        i += 1;
      }
      while (i < 9 && text.length() < 3_000_000) {
        text.append("read");
        i += 2;
      }
      while (i < 19 && !isLong(list)) {
        list.add(text);
        i += 3;
      }
      i = 0;
      fill(i);)",
                    R"(static boolean isLong(Collection<?> all) { return all.size() > 300_000; }
      static void fill(int on) { StringBuilder all = new StringBuilder(); String page = "x".repeat(50); try { while (on > 0) all.append(page); } catch (OutOfMemoryError caught) {} })");
  fixture.expect_engines_agree("enumerate",
                               {"--level", "statement", "--include", "A.f(*", "--heap", "64m"});
  const auto row = [&](int line) {
    return fixture.value(
        "SELECT passed, decided_by = 'warm' FROM variants JOIN edits ON id = variant_id WHERE "
        "start_line = " +
        std::to_string(line));
  };
  EXPECT_EQ(row(10), "0|1");
  for (const int line : {14, 18, 20}) {
    EXPECT_EQ(row(line)[0], '1') << line;
  }
}

TEST(Runaway, LongLoopsThatEndAreNotTakenForEndless) {
  const Fixture fixture =
      returning_one(R"(
      long end = System.nanoTime();
      end += 20_000_000;
      while (System.nanoTime() < end) {}
      Iterator<Integer> it = Collections.nCopies(100_000, 1).iterator();
      while (it.hasNext()) it.next();
      while (count < 100_000) count++;
      count = 0;
      n = 100_000;
      repeat(n);)",
                    "static int count; static void repeat(int n) { while (n-- > 0) twice(); } "
                    "static void twice() { for (int i = 0; i < 2; i++) {} }");
  deletes_of(fixture);
  EXPECT_EQ(fixture.value("SELECT count(*) FROM variants WHERE outcome = 'timeout'"), "0");
}

TEST(Runaway, ABlockedOrDelegatedHangTimesOut) {
  const Fixture blocked = returning_one(
      "CountDownLatch latch = new CountDownLatch(1);\nlatch.countDown();\nlatch.await();");
  EXPECT_THAT(deletes_of(blocked, {"--timeout", "1.5"}), Gives("latch.countDown();", "timeout"));
  const Fixture delegated = returning_one("stop = true;\nspin();", R"(static volatile boolean stop;
      static void spin() throws Exception { Thread t = new Thread(() -> { while (!stop) {} }); t.start(); t.join(); })");
  EXPECT_THAT(deletes_of(delegated), Gives("stop = true;", "timeout"));
}

TEST(Runaway, ABusyMachineChangesNoVerdict) {
  const Fixture fixture = returning_one("n++;\nn++;\nn++;\nburn();", R"(static void burn() {
      java.lang.management.ThreadMXBean bean = java.lang.management.ManagementFactory.getThreadMXBean();
      long end = bean.getCurrentThreadCpuTime() + 300_000_000; while (bean.getCurrentThreadCpuTime() < end) {} })");
  for (const char* engine : {"fast", "reference"}) {
    fixture.must("sample", {"--include", "A.f*", "--level", "statement", "--operators", "delete",
                            "--patches", "32", "--engine", engine, "-j",
                            std::to_string(std::min(16, 4 * available_cores()))});
  }
  EXPECT_THAT(fixture.rows("SELECT DISTINCT outcome FROM variants WHERE compiled"),
              ElementsAre("pass"));
}

TEST(Runaway, TheLimitsFollowTheUneditedTests) {
  Fixture fixture;
  fixture.main_class("A", "class A { static void f(int n) {\nn++;\n} }");
  fixture.junit4_class("ATest", R"(@RunWith(Parameterized.class) public class ATest {
      @Parameterized.Parameters public static Object[] all() { return new Object[30]; }
      @Parameterized.Parameter public Object unused;
      @Test public void slow() throws Exception { A.f(1); Thread.sleep(400); } })");
  fixture.expect_engines_agree("enumerate", {"--level", "statement"});
  EXPECT_THAT(fixture.rows("SELECT outcome FROM variants WHERE compiled"), ElementsAre("pass"));
  EXPECT_EQ(
      fixture.value(
          "SELECT count(*), min(wall_limit_ns >= 10 * wall_ns AND wall_ns > 12e9) FROM tests"),
      "30|1");
}

TEST(Runaway, LeftoverThreadsAreChargedToNoOtherVariant) {
  const Fixture fixture = returning_one(R"(
      ExecutorService pool = Executors.newFixedThreadPool(4);
      pool.submit(() -> 1).get();
      pool.shutdown();
      Thread late = late();
      late.interrupt();
      Thread.sleep(n);)",
                                        R"(static Thread late() {
      Thread t = new Thread(() -> { try { Thread.sleep(1500); System.exit(1); } catch (InterruptedException e) {} });
      t.start(); return t; })");
  const Outcomes outcomes = deletes_of(fixture);
  EXPECT_THAT(outcomes, Gives("pool.shutdown();", "pass"));
  EXPECT_THAT(outcomes, Gives("late.interrupt();", "pass"));
}

TEST(Runaway, ThreadsAndDescriptorsStayBounded) {
  Fixture fixture = returning_one(R"(
      Bounds.check();
      ExecutorService pool = Executors.newFixedThreadPool(4);
      FileInputStream in = new FileInputStream("data");
      for (int i = 0; i < 4; i++) pool.submit(() -> 1).get();
      n += in.read();
      n *= 3;
      n -= 2;
      in.close();
      pool.shutdown();)");
  fixture.main_class("Bounds", R"(class Bounds { static void check() {
      if (Thread.activeCount() > 60 || new File("/dev/fd").list().length > 200) throw new Error("unbounded"); } })");
  fixture.write("data", "x");
  for (int i = 0; i < 20; ++i) {
    fixture.write("lib/" + std::to_string(i) + ".jar", read_file(fixture.libraries[1]));
  }
  fixture.libraries.emplace_back("lib/*");
  fixture.prelude = "ulimit -n 256";
  fixture.must("sample", {"--include", "A.f*", "--level", "statement", "--operators", "delete,copy",
                          "--edits", "2", "--patches", "5000", "-j1"});
  EXPECT_GT(std::stoi(fixture.value("SELECT count(*) FROM variants WHERE passed AND tests_run")),
            500);
  EXPECT_EQ(fixture.value("SELECT count(*) FROM test_results WHERE message = 'unbounded' OR "
                          "message LIKE '%open files%'"),
            "0");
  EXPECT_THAT(deletes_of(fixture), Gives("in.close();", "pass"));
}

TEST(Runaway, NoProcessOutlivesTheTool) {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    Fixture fixture =
        returning_one("n = -1;\nif (n > 0) hang();", R"(static void hang() throws Exception {
        new ProcessBuilder("sleep", "600").start(); while (true) {} })");
    fixture.options = signal == SIGTERM ? Strings{} : Strings{"--no-confine"};
    const auto tool = fixture.start(
        "enumerate", {"--level", "statement", "--include", "A.f*", "--timeout", "500"});
    ASSERT_TRUE(eventually([&] {
      return std::ranges::any_of(fixture.processes(), [](pid_t pid) {
        std::error_code gone;
        return fs::read_symlink("/proc/" + std::to_string(pid) + "/exe", gone).filename() ==
               "sleep";
      });
    }));
    kill(fixture.pid(), signal);
    EXPECT_EQ(tool->wait().status, 128 + signal);
    EXPECT_TRUE(eventually([&] { return fixture.processes().empty(); }));
    EXPECT_EQ(fixture.value("PRAGMA integrity_check"), "ok");
    EXPECT_THAT(fixture.run({"status"}).out, HasSubstr("interrupted"));
  }
}

TEST(Runaway, AWorkerThatCannotStartStopsTheRun) {
  Fixture fixture = returning_one("n++;");
  const fs::path jdk = fixture.home() / "jdk";
  const fs::path marker = jdk / "marker";
  write_file(jdk / "bin/java", "#!/bin/sh\ncase \"$*\" in *CompileServer*) ;; *) [ -e '" +
                                   marker.string() +
                                   "' ] && echo no licence left && exit 1;; esac\nexec '" +
                                   find_jdk({}).tool("java") + "' \"$@\"\n");
  fs::permissions(jdk / "bin/java", fs::perms::owner_all);
  fs::create_symlink(find_jdk({}).tool("javac"), jdk / "bin/javac");
  fs::create_symlink(find_jdk({}).home / "release", jdk / "release");
  fixture.options = {"--java-home", jdk};
  fixture.must("methods");
  write_file(marker, "");
  for (const char* engine : {"fast", "reference"}) {
    const Reply reply = fixture.on_project("enumerate", {"--engine", engine});
    EXPECT_EQ(reply.status, 3);
    EXPECT_THAT(reply.err, HasSubstr("no licence left"));
  }
  EXPECT_EQ(fixture.value("SELECT count(*) FROM variants WHERE compiled"), "0");
}

TEST(Runaway, AVariantThatCrowdsTheSmallHeapIsJudgedInTheBuilds) {
  Fixture fixture;
  fixture.main_class("A", R"(class A { static int fill(long count) {
      count = 1; // pass
      Deque<int[]> all = new ArrayDeque<>();
      while (all.size() < count) all.add(new int[100]);
      return all.isEmpty() ? 0 : 1; } })");
  fixture.junit4_class("ATest", R"(public class ATest { @Test public void fills() throws Exception {
      long end = System.nanoTime() + 600_000_000L;
      while (System.nanoTime() < end) {}
      assertEquals(1, A.fill(1_900_000)); } })");
  fixture.expect_marks();
}

TEST(Runaway, AnExitIsNeverAPass) {
  const Outcomes outcomes = deletes_of(returning_one(
      "n = 1;\nif (n == 3) System.exit(0);\nn = 2;\nif (n == 1) Runtime.getRuntime().halt(0);"));
  EXPECT_THAT(outcomes, Gives("n = 1;", "exit"));
  EXPECT_THAT(outcomes, Gives("n = 2;", "exit"));
}

TEST(Runaway, MemoryStackAndSignalsHaveTheirOwnOutcomes) {
  const Fixture fixture = returning_one(R"(
      while (n > 0) {
        keep.add(new long[1 << 20]);
        n--;
      }
      int depth = -1;
      depth = 5;
      down(depth);
      depth = 6;
      if (depth == 5) die();)",
                                        R"(static List<long[]> keep = new ArrayList<>();
      static void down(long n) { if (n != 0) down(n - 1); }
      static void die() throws Exception { new ProcessBuilder("sh", "-c", "kill -9 $PPID").start().waitFor(); Thread.sleep(5000); })");
  const Outcomes outcomes = deletes_of(fixture, {"--heap", "64m"});
  EXPECT_THAT(outcomes, Gives("n--;", "out-of-memory"));
  EXPECT_THAT(outcomes, Gives("depth = 5;", "test-failure"));
  EXPECT_THAT(outcomes, Gives("depth = 6;", "crash"));
}

TEST(Runaway, DeepRecursionThatFitsAFreshJvmPasses) {
  const Fixture fixture = returning_one(
      "if (n == 6000) return 1;\nif (n == 3) return f(4);\nif (n == 4) return 1;\nif (n > 0) "
      "return f(n + 1);");
  EXPECT_THAT(deletes_of(fixture), Gives("if (n == 4) return 1;", "pass"));
}

TEST(Runaway, StdinIsEmpty) {
  EXPECT_THAT(deletes_of(returning_one("n = 1;\nif (n == 3) new Scanner(System.in).nextLine();")),
              Gives("n = 1;", "test-failure"));
}

TEST(Runaway, OutputIsNeitherKeptNorBelieved) {
  const Fixture fixture =
      returning_one("flood();\nwhile (n > 0) {\nSystem.out.println(\"pass\");\nn--;\n}", R"(
      static void flood() throws Exception { byte[] bytes = new byte[1 << 20]; OutputStream raw = new FileOutputStream(FileDescriptor.out);
      for (int i = 0; i < 100; i++) { System.out.write(bytes); raw.write(bytes); } })");
  EXPECT_THAT(deletes_of(fixture), Gives("n--;", "timeout"));
  EXPECT_LT(fs::file_size(fixture.home() / "mutascape.db"), 1 << 20);
}

}  // namespace
}  // namespace mutascape::test
