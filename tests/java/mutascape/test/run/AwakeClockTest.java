package mutascape.test.run;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public final class AwakeClockTest {
  @Test
  public void shortStepsCountInFullAndASuspensionHardlyAtAll() {
    AwakeClock clock = new AwakeClock();
    long start = System.nanoTime();
    long before = clock.advanceTo(start);
    assertEquals(before + 20, clock.advanceTo(start + 20));
    long minute = 60_000_000_000L;
    assertEquals(before + 20 + AwakeClock.LONGEST_STEP_NS, clock.advanceTo(start + minute));
    assertEquals(before + 25 + AwakeClock.LONGEST_STEP_NS, clock.advanceTo(start + minute + 5));
  }
}
