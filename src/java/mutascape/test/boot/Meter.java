package mutascape.test.boot;

import java.util.function.LongSupplier;

/**
 * Counts the work that is done for the project's methods, in the JDK and in libraries too. It is on
 * the boot class path, so it calls nothing that is itself counted.
 */
public final class Meter {
  /** Methods beyond so many share their numbers. */
  public static final int METHODS = 1 << 16;
  /** An instruction is taken to last a nanosecond. */
  private static final long STEPS_IN_A_MILLISECOND = 1_000_000;

  /** Instructions, and their like in sleep. */
  public static long steps;
  public static long stepsAsleep;
  public static long bytes;
  /** The steps within each method, with those of what it calls. */
  public static final long[] INCLUSIVE = new long[METHODS];
  /** Gives what the current thread has allocated so far. */
  public static LongSupplier allocated;

  private static final int[] ACTIVATIONS = new int[METHODS];
  /** The thread that has entered the project's code, if any has. */
  private static Thread owner;
  private static int depth;
  private static boolean hasOverflowed;

  private Meter() {}

  /** In the project's code, on any thread. */
  public static void own(int instructions) {
    steps += instructions;
  }

  /** In any other code. */
  public static void other(int instructions) {
    if (Thread.currentThread() == owner) {
      steps += instructions;
    }
  }

  public static void enter(int method) {
    if (owner == null) {
      claim();
    }
    if (Thread.currentThread() == owner) {
      depth++;
      if (ACTIVATIONS[method]++ == 0) {
        INCLUSIVE[method] -= steps;
      }
    }
  }

  public static void exit(int method) {
    if (Thread.currentThread() != owner || ACTIVATIONS[method] == 0) {
      return;
    }
    if (--ACTIVATIONS[method] == 0) {
      INCLUSIVE[method] += steps;
    }
    if (--depth == 0) {
      owner = null;
      bytes += allocated.getAsLong();
    }
  }

  /** Comes before the exit of a method that throws. */
  public static void throwing(Throwable thrown) {
    hasOverflowed |= thrown instanceof StackOverflowError;
  }

  /**
   * Whether the stack has overflowed since the last call, which must come between tests. The counts
   * are then worthless: they depend on the size of frames, and some exits had no room to be told.
   */
  public static boolean recoverFromOverflow() {
    if (!hasOverflowed) {
      return false;
    }
    hasOverflowed = false;
    owner = null;
    depth = 0;
    for (int method = 0; method < METHODS; method++) {
      ACTIVATIONS[method] = 0;
    }
    return true;
  }

  /** Comes before a sleep. */
  public static void sleeping(long milliseconds) {
    if (Thread.currentThread() == owner && milliseconds > 0) {
      steps += milliseconds * STEPS_IN_A_MILLISECOND;
      stepsAsleep += milliseconds * STEPS_IN_A_MILLISECOND;
    }
  }

  private static synchronized void claim() {
    if (owner == null) {
      bytes -= allocated.getAsLong();
      owner = Thread.currentThread();
    }
  }
}
