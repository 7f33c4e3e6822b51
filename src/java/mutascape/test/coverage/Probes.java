package mutascape.test.coverage;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the code from {@code Instrumenter} calls, and the probes that it has hit. */
public final class Probes {
  /** Stands for any use of random numbers or of a new thread. No line has it. */
  public static final int CHANCE = 0;

  private static boolean[] hits = new boolean[0];
  /** The hits from before each static initialiser that is running now. */
  private static final Deque<boolean[]> SUSPENDED = new ArrayDeque<>();
  private static Map<String, List<Integer>> initialisers = new HashMap<>();
  /** The one that has last hit a new probe, or null. */
  private static Thread latest;
  private static boolean severalThreads;

  private Probes() {}

  public static void hit(int probe) {
    boolean[] current = hits;
    if (probe >= current.length || !current[probe]) {
      hitNew(probe);
    }
  }

  static boolean wasHit(int probe) {
    boolean[] current = hits;
    return probe < current.length && current[probe];
  }

  /** Each of these hits `probe` or the next one, and is small enough for any JIT to inline. */
  public static void equal(int a, int b, int probe) {
    hit(a == b ? probe + 1 : probe);
  }

  public static void less(int a, int b, int probe) {
    hit(a < b ? probe + 1 : probe);
  }

  public static void greater(int a, int b, int probe) {
    hit(a > b ? probe + 1 : probe);
  }

  public static void same(Object a, Object b, int probe) {
    hit(a == b ? probe + 1 : probe);
  }

  /** `cases` has three chars a case: the two halves of its value, and its probe's offset. */
  public static void select(int value, String cases, int probe) {
    int offset = 0;
    for (int i = 0; i < cases.length() && offset == 0; i += 3) {
      offset = (cases.charAt(i) << 16 | cases.charAt(i + 1)) == value ? cases.charAt(i + 2) : 0;
    }
    hit(probe + offset);
  }

  public static synchronized void enterInit(String className) {
    SUSPENDED.push(hits);
    hits = new boolean[hits.length];
  }

  public static synchronized void exitInit(String className) {
    initialisers.put(className, list());
    resume();
  }

  /** The probes hit since the last call. */
  public static synchronized List<Integer> takeHits() {
    while (!SUSPENDED.isEmpty()) { // an initialiser threw
      resume();
    }
    List<Integer> list = list();
    Arrays.fill(hits, false);
    return list;
  }

  /** Whether several threads have hit probes since the last call. */
  public static synchronized boolean takeConcurrency() {
    boolean taken = severalThreads;
    severalThreads = false;
    latest = null;
    return taken;
  }

  /** The probes hit by each static initialiser that has finished since the last call. */
  public static synchronized Map<String, List<Integer>> takeInitialisers() {
    Map<String, List<Integer>> taken = initialisers;
    initialisers = new HashMap<>();
    return taken;
  }

  private static void resume() {
    boolean[] before = SUSPENDED.isEmpty() ? new boolean[0] : SUSPENDED.pop();
    for (int probe = 0; probe < before.length; probe++) {
      hits[probe] |= before[probe];
    }
  }

  private static List<Integer> list() {
    List<Integer> list = new ArrayList<>();
    for (int probe = 0; probe < hits.length; probe++) {
      if (hits[probe]) {
        list.add(probe);
      }
    }
    return list;
  }

  private static synchronized void hitNew(int probe) {
    if (probe >= hits.length) {
      hits = Arrays.copyOf(hits, probe + probe / 4 + 1024);
    }
    hits[probe] = true;
    severalThreads |= latest != null && latest != Thread.currentThread();
    latest = Thread.currentThread();
  }
}
