package mutascape.test.warm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertTrue;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashSet;
import java.util.Set;
import mutascape.Compiled;
import org.junit.Rule;
import org.junit.Test;

public final class RollbackTest {
  /** `play` changes state of every kind at random, and describes all of it. */
  private static final String STATEFUL = String.join("\n", "public class A {",
      "static class Node { Node next; long n; Node(Node next) { this.next = next; }",
      "  public String toString() { return n + \">\" + next; } }",
      "enum Kind { ONE, TWO; int uses; }",
      "static class Zeroed { static int count; static Object lazy; }",
      "static boolean z; static byte b = 1; static char c = 'c'; static short s; static float f;",
      "static long l = 1L << 40; static double d; static String text = \"t\";",
      "static final int[][] GRID = new int[3][3]; static final Object[] BOXES = {1, new char[2]};",
      "static final Map<Integer, List<Integer>> MAP = new HashMap<>();",
      "static final SortedSet<Integer> SET = new TreeSet<>(Arrays.asList(1, 2));",
      "static final Deque<Integer> QUEUE = new ArrayDeque<>(); static final Random DICE = new Random(1);",
      "static final StringBuilder LOG = new StringBuilder(); static Node head = new Node(new Node(null));",
      "static { Kind.values(); }", "public static String play(long seed) {",
      "  Random random = new Random(seed);",
      "  for (int left = random.nextInt(30); left > 0; left--) {",
      "    int n = random.nextInt(100);", "    switch (random.nextInt(14)) {",
      "      case 0: z = !z; b += n; c += n; break;", "      case 1: s += 300 * n; f += n; break;",
      "      case 2: l *= n; d += n; break;", "      case 3: text += n; break;",
      "      case 4: GRID[n % 3][n / 3 % 3]++; break;",
      "      case 5: GRID[n % 3] = new int[3]; ((char[]) BOXES[1])[0] = 'x'; BOXES[0] = n; break;",
      "      case 6: MAP.computeIfAbsent(n, key -> new ArrayList<>()).add(n); break;",
      "      case 7: if (!SET.remove(n % 5)) SET.add(n % 5); break;",
      "      case 8: QUEUE.push(DICE.nextInt(9)); break;", "      case 9: LOG.append(n); break;",
      "      case 10: head.next.n++; break;", "      case 11: head = new Node(head); break;",
      "      case 12: Kind.values()[n % 2].uses++; break;",
      "      default: Zeroed.count++; Zeroed.lazy = Zeroed.lazy == null ? n : Zeroed.lazy;",
      "    }", "  }",
      "  return Arrays.deepToString(new Object[] {z, b, c, s, f, l, d, text, GRID, BOXES, MAP, SET,",
      "      QUEUE, LOG, head, Kind.ONE.uses, Kind.TWO.uses, Zeroed.count, Zeroed.lazy});", "} }");

  @Rule public final Compiled compiled = new Compiled();

  @Test
  public void afterARollbackEachRunGivesWhatANewLoaderGives() throws Exception {
    File folder = compiled.folderOf(STATEFUL);
    Subject subject = new Subject(folder);
    for (long seed = 0; seed < 200; seed++) {
      try (URLClassLoader fresh = new URLClassLoader(new URL[] {folder.toURI().toURL()}, null)) {
        assertEquals(fresh.loadClass("A").getMethod("play", long.class).invoke(null, seed),
            subject.call("play", seed));
      }
      assertTrue(subject.generation.rollBack());
    }
  }

  @Test
  public void digestsAreEqualExactlyForRunsThatLeaveEqualState() throws Exception {
    Subject subject = subjectWith("static long n; static Object made; static int[] all = {0, 0};"
        + "public static void set(int a, String b, int at) {"
        + "n = a; made = b == null ? null : new String[] {b}; all[at] = at; }");
    Long untouched = digestAfter(subject, 0, null, 0);
    assertEquals(Long.valueOf(0), untouched);
    Long digest = digestAfter(subject, 1, "x", 1);
    assertEquals(digest, digestAfter(subject, 1, "x", 1));
    assertNotEquals(digest, digestAfter(subject, 2, "x", 1));
    assertNotEquals(digest, digestAfter(subject, 1, "y", 1));
    assertNotEquals(digest, digestAfter(subject, 1, "x", 0));
  }

  @Test
  public void aDigestTellsWhereAValueWentAndWhatAnArrayHolds() throws Exception {
    Subject subject = subjectWith("static int a, b; static int[] all = {0};"
        + "static ThreadLocal<Integer> one = new ThreadLocal<>(), two = new ThreadLocal<>();"
        + "public static void set(int way) { one.remove(); two.remove(); switch (way) {"
        + "case 0: a = 1; break; case 1: b = 1; break; case 2: all[0] = 1; break;"
        + "case 3: all[0] = 2; break; case 4: one.set(1); break; default: two.set(1); } }");
    Set<Long> digests = new HashSet<>();
    for (int way = 0; way < 6; way++) {
      assertTrue("way " + way, digests.add(digestAfter(subject, way)));
    }
  }

  @Test
  public void whatAnInitialiserPutElsewhereIsRolledBackToo() throws Exception {
    Subject subject = subjectWith("static int[] plugged;"
        + "static class Plugin { static { plugged = new int[1]; } static void load() {} }"
        + "public static int count() { Plugin.load(); return ++plugged[0]; }");
    for (int run = 0; run < 2; run++) {
      assertEquals(1, subject.call("count"));
      assertTrue(subject.generation.rollBack());
    }
  }

  @Test
  public void stateThatNoFieldShowsSpoilsTheLoader() throws Exception {
    Subject subject = subjectWith("static ClassValue<Object> cache = new ClassValue<Object>() {"
        + "protected Object computeValue(Class<?> type) { return 1; } }; public static void f() {}");
    subject.call("f");
    assertFalse(subject.generation.rollBack());
  }

  @Test
  public void aThreadLocalsValueIsState() throws Exception {
    Subject subject = subjectWith(
        "static ThreadLocal<String> own = new ThreadLocal<>(); public static void set(String a) { own.set(a); }");
    subject.call("set", "x");
    Long digest = subject.generation.digestState();
    subject.call("set", "y");
    assertNotEquals(digest, subject.generation.digestState());
  }

  @Test
  public void whatAnInitialiserWroteElsewhereComesBackOnlyWithItsClassesUse() throws Exception {
    Subject subject = subjectWith("static List<String> names = new ArrayList<>();"
        + "static class Plugin { static { names.add(\"plugin\"); } static void load() {} }"
        + "public static int count(boolean loads) { if (loads) Plugin.load(); return names.size(); }");
    for (boolean loads : new boolean[] {true, false, true}) {
      assertEquals(loads ? 1 : 0, subject.call("count", loads));
      assertTrue(subject.generation.rollBack());
    }
  }

  @Test
  public void anInitialiserThatRanOnChangedStateIsRunEarlyInTheNextLoader() throws Exception {
    Subject subject = subjectWith("static int n = 1; static class Late { static int m = 5; }"
        + "public static int f() { return ++n + Late.m; }");
    subject.call("f");
    assertFalse(subject.generation.rollBack());
    subject.renew();
    assertEquals(7, subject.call("f"));
    assertTrue(subject.generation.rollBack());
  }

  @Test
  public void anInitialiserThatThrowsSpoilsTheLoader() throws Exception {
    Subject subject =
        subjectWith("static int n = Integer.parseInt(\"\"); public static void f() {}");
    try {
      subject.call("f");
    } catch (ExceptionInInitializerError expected) {
      assertTrue(expected.getCause() instanceof NumberFormatException);
    }
    assertFalse(subject.generation.rollBack());
  }

  @Test
  public void anObjectThatIsMoreThanItsFieldsIsNotWrittenBack() throws Exception {
    Subject subject = subjectWith("static Scanner words = new Scanner(\"a b\");"
        + "public static void read(boolean really) { if (really) words.next(); }");
    subject.call("read", false);
    assertTrue(subject.generation.rollBack());
    subject.call("read", true);
    assertFalse(subject.generation.rollBack());
  }

  @Test
  public void aChangeToTheJdkThatCannotBeUndoneIsAnEscape() throws Exception {
    String logger = "java.util.logging.Logger";
    Subject subject = subjectWith("public static void direct() { " + logger
        + ".getAnonymousLogger().setLevel(null); }"
        + "public static void reflective() throws Exception { " + logger
        + ".class.getMethod(\"setUseParentHandlers\", boolean.class).invoke(" + logger
        + ".getAnonymousLogger(), true); }"
        + "public static void harmless() throws Exception { String.class.getMethod(\"trim\").invoke(\"\"); }");
    subject.call("harmless");
    assertEquals(null, Hooks.escaped);
    subject.call("direct");
    assertNotNull(Hooks.escaped);
    subject.call("reflective");
    assertNotNull(Hooks.escaped);
  }

  private Subject subjectWith(String members) throws IOException {
    return new Subject(compiled.folderOf("public class A {" + members + "}"));
  }

  private static Long digestAfter(Subject subject, Object... arguments) throws Exception {
    subject.call("set", arguments);
    Long digest = subject.generation.digestState();
    assertTrue(subject.generation.rollBack());
    return digest;
  }
}
