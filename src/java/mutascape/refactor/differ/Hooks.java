package mutascape.refactor.differ;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;

/**
 * What instrumented code calls. It bounds a call by counting steps, which is the same on a busy
 * machine, and tells the search how near each comparison came to going the other way.
 */
public final class Hooks {
  /** Unwinds a call that has used up its steps or tries to end the JVM. */
  static final class Stop extends Error {
    private static final long serialVersionUID = 1;

    Stop() {
      super(null, null, false, false);
    }
  }

  static final int SITES = 1 << 16;
  private static final int REMEMBERED = 64;
  private static final long INITIALISER_FUEL = 50_000_000;
  private static final long STEPS_IN_A_MILLISECOND = 5_000;

  static long fuel;
  static Integer exitStatus;
  /** The last exception that the program itself made, whose message is thus its own. */
  static Throwable written;
  /** The changed methods that the current call has entered. */
  static BitSet entered = new BitSet();
  /** Whether a comparison went a new way, or came nearer to equality than before. */
  static boolean novel;
  /** The operands of recent comparisons, in pairs. */
  static final double[] operands = new double[2 * REMEMBERED];

  private static final byte[] ways = new byte[SITES];
  private static final byte[] nearest = new byte[SITES];
  private static final Deque<Long> fuelOutside = new ArrayDeque<>();

  private Hooks() {}

  static void forget() {
    Arrays.fill(ways, (byte) 0);
    Arrays.fill(nearest, Byte.MAX_VALUE);
  }

  static void startCall(long steps) {
    fuel = steps;
    exitStatus = null;
    novel = false;
    written = null;
    entered = new BitSet();
    fuelOutside.clear();
  }

  public static void step() {
    spend(1);
  }

  public static void enter(int method) {
    entered.set(method);
  }

  public static void allocate(int length) {
    spend(Math.max(0, length / 16));
  }

  /** A class's initialiser runs once, so it is not charged to the call that sets it off. */
  public static synchronized void startInitialiser() {
    fuelOutside.push(fuel);
    fuel = fuel < 0 ? fuel : INITIALISER_FUEL;
  }

  public static synchronized void endInitialiser() {
    if (fuel >= 0 && !fuelOutside.isEmpty()) {
      fuel = fuelOutside.pop();
    }
  }

  public static void sleep(long milliseconds) throws InterruptedException {
    spend(Math.max(0, Math.min(milliseconds, Integer.MAX_VALUE)) * STEPS_IN_A_MILLISECOND);
    Thread.sleep(milliseconds);
  }

  public static void exit(int status) {
    exitStatus = exitStatus == null ? status : exitStatus;
    fuel = -1;
    throw new Stop();
  }

  public static void exit(Runtime runtime, int status) {
    exit(status);
  }

  public static void throwing(Throwable made) {
    written = made;
  }

  public static void compare(int a, int b, int site) {
    note(a, b, site);
  }

  public static void compare(Object reference, int site) {
    note(reference == null ? 0 : 1, 0, site);
  }

  public static int compare(long a, long b, int site) {
    note(a, b, site);
    return Long.compare(a, b);
  }

  public static int compare(float a, float b, int unordered, int site) {
    return compare((double) a, (double) b, unordered, site);
  }

  public static int compare(double a, double b, int unordered, int site) {
    note(a, b, site);
    return a < b ? -1 : a > b ? 1 : a == b ? 0 : unordered;
  }

  private static void spend(long steps) {
    long left = fuel - steps;
    fuel = left;
    if (left < 0) {
      throw new Stop();
    }
  }

  private static void note(double a, double b, int site) {
    int way = a < b ? 1 : a > b ? 2 : a == b ? 4 : 8;
    int distance = Math.max(-8, Math.min(64, Math.getExponent(a - b)));
    if ((ways[site] & way) == 0 || distance < nearest[site]) {
      ways[site] |= (byte) way;
      nearest[site] = (byte) Math.min(distance, nearest[site]);
      novel = true;
    } else if (operands[2 * (site % REMEMBERED)] != operands[2 * (site % REMEMBERED) + 1]) {
      return; // an earlier pair of this sequence is as good
    }
    operands[2 * (site % REMEMBERED)] = a;
    operands[2 * (site % REMEMBERED) + 1] = b;
  }
}
