package mutascape.test.warm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.BitSet;
import java.util.Random;
import mutascape.Compiled;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

public final class SpinTest {
  /** Places for a loop's only state, each with how it starts and what reads and writes it. */
  private static final String[][] HOMES = {{"int x = 0;", "x", "x = %s"},
      {"long x = 0;", "(int) x", "x = %s"}, {"double x = 0;", "(int) x", "x = %s"},
      {"float x = 0;", "(int) x", "x = %s"}, {"", "shared", "shared = %s"},
      {"int[] x = {0};", "x[0]", "x[0] = %s"}, {"byte[] x = {0};", "x[0]", "x[0] = (byte) (%s)"},
      {"char[] x = {0};", "x[0]", "x[0] = (char) (%s)"},
      {"Integer[] x = {0};", "x[0]", "x[0] = %s"},
      {"A x = new A(); x.next = new A();", "x.next.own", "x.next.own = %s"},
      {"String x = \"0\";", "Integer.parseInt(x)", "x = String.valueOf(%s)"},
      {"List<Integer> x = new ArrayList<>(); x.add(0);", "x.get(0)", "x.set(0, %s)"},
      {"StringBuilder x = new StringBuilder();", "x.length()", "x.setLength(%s)"}};

  @Rule public final Compiled compiled = new Compiled();
  @Rule public final Timeout timeout = Timeout.seconds(60);

  @Test
  public void aLoopIsProvenEndlessOnlyIfItIsAndThenWhereverItsStateLies() throws Exception {
    StringBuilder methods = new StringBuilder("static int shared; int own; A next;");
    for (int i = 0; i < HOMES.length; i++) {
      String[] home = HOMES[i];
      methods.append(String.format(
          "public static int f%d(int a, int c, int m, int end) { %s while (%s != end) %s; return end; }",
          i, home[0], home[1], String.format(home[2], "(a * " + home[1] + " + c) % m")));
    }
    Subject subject = subjectWith(methods.toString());
    Random random = new Random(1);
    int endless = 0;
    for (int run = 0; run < 40 * HOMES.length; run++) {
      int m = 2 + random.nextInt(20);
      int a = random.nextInt(m);
      int c = random.nextInt(m);
      int end = random.nextInt(m);
      Object result = subject.call("f" + run % HOMES.length, a, c, m, end);
      boolean ends = reaches(a, c, m, end);
      String loop = HOMES[run % HOMES.length][2] + " " + a + " " + c + " " + m + " " + end;
      assertEquals(loop, !ends, Spin.proven());
      assertTrue(loop, ends ? result.equals(end) : result instanceof Hooks.Abort);
      subject.generation.rollBack();
      endless += ends ? 0 : 1;
    }
    assertTrue(endless > 10 * HOMES.length && endless < 35 * HOMES.length);
  }

  @Test
  public void aLoopThatOnlyAddsEndsAsIfTheHeapWereFull() throws Exception {
    Subject subject = subjectWith(
        "public static void f() { List<Integer> all = new ArrayList<>(); while (true) all.add(1); }");
    assertTrue(subject.call("f") instanceof Hooks.Starved);
    assertTrue(Spin.starved());
    assertFalse(Spin.proven());
  }

  @Test
  public void suchALoopIsFoundPastLongInnerLoopsAndCallsWithManyOperands() throws Exception {
    Subject subject = subjectWith("static int g() { int i = 0; while (i < 500) i++; return i; }"
        + "public static void f() { CharSequence text = \"ab\"; List<Object> all = new LinkedList<>();"
        + "  while (g() > 0) all.add(text.subSequence(0, 1)); }");
    assertTrue(subject.call("f") instanceof Hooks.Starved);
  }

  @Test
  public void aLoopThatReadsWhatItAddsToRunsToItsEnd() throws Exception {
    for (String test : new String[] {"all.size() < 50", "all.toString().length() < 150",
             "String.valueOf((Object) all).length() < 150", "view.size() < 50",
             "Arrays.asList(new Object[] {all}).toString().length() < 150"}) {
      String view =
          test.startsWith("view") ? "List<Integer> view = Collections.unmodifiableList(all);" : "";
      assertEnds(
          "List<Integer> all = new ArrayList<>();" + view + " while (" + test + ") all.add(1);");
    }
    assertEnds(
        "StringBuilder all = new StringBuilder(\"a\"); while (all.lastIndexOf(\"a\", 9999) < 50) all.append('a');");
    assertEnds("List<Integer> all = new ArrayList<>(); while (true) { all.add(1);"
        + "try { all.subList(50, 50); break; } catch (IndexOutOfBoundsException tooShort) {} }");
  }

  @Test
  public void aLoopThatCountsInAThreadLocalRunsToItsEnd() throws Exception {
    assertEnds("ThreadLocal<Integer> n = ThreadLocal.withInitial(() -> 0);"
        + "while (n.get() < 50) n.set(n.get() + 1);");
  }

  @Test
  public void aLoopThatWaitsForTheClockRunsToItsEnd() throws Exception {
    assertEnds("long end = System.nanoTime() + 30_000_000; while (System.nanoTime() < end) {}");
    assertEnds("java.util.function.LongSupplier now = System::nanoTime;"
        + "long end = now.getAsLong() + 30_000_000; while (now.getAsLong() < end) {}");
  }

  @Test
  public void aLoopThatWaitsForAnotherThreadRunsToItsEnd() throws Exception {
    assertEnds("new Thread(() -> { try { Thread.sleep(50); } catch (Exception e) {} done = true; })"
        + ".start(); while (!done) {}");
  }

  @Test
  public void equalStatesInTwoLoopsOrTwoCallsAreNoRepeat() throws Exception {
    assertEnds("for (int i = 0; i < 3; i++) {} for (int i = 0; i < 3; i++) {}");
    assertEnds("if (!done) { done = true; f(); f(); } for (int i = 0; i < 3; i++) {}");
  }

  @Test
  public void aRunThatIsGivenUpEndsAtItsNextLoopOrEditedMethod() {
    Hooks.abort();
    assertThrows(Hooks.Abort.class, () -> Spin.observe(null, 0, null));
    assertThrows(Hooks.Abort.class, Hooks::selected);
  }

  private void assertEnds(String statements) throws Exception {
    Subject subject = subjectWith(
        "static volatile boolean done; public static int f() {" + statements + " return 1; }");
    assertEquals(statements, 1, subject.call("f"));
    assertFalse(statements, Spin.proven() || Spin.starved());
  }

  private Subject subjectWith(String members) throws IOException {
    return new Subject(compiled.folderOf("public class A {" + members + "}"));
  }

  private static boolean reaches(int a, int c, int m, int end) {
    BitSet seen = new BitSet();
    for (int x = 0; !seen.get(x); x = (a * x + c) % m) {
      seen.set(x);
    }
    return seen.get(end);
  }
}
