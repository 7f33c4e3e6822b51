package mutascape.test.run;

/**
 * Wall-clock time, less the time for which the JVM was suspended. Some thread has to read it many
 * times a second, since a long pause between two readings is taken for a suspension.
 */
public final class AwakeClock {
  /** What a pause counts for at most. */
  static final long LONGEST_STEP_NS = 1_000_000_000L;

  private long latestNs = System.nanoTime();
  private long awakeNs;

  public synchronized long nanoTime() {
    return advanceTo(System.nanoTime());
  }

  long advanceTo(long nowNs) {
    awakeNs += Math.min(nowNs - latestNs, LONGEST_STEP_NS);
    latestNs = nowNs;
    return awakeNs;
  }
}
