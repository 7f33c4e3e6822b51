package mutascape.test.watch;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import mutascape.shared.wire.Message;
import mutascape.test.run.AwakeClock;

/** Times the tests in a build tool's JVM and the gaps between them, and holds both to limits. */
final class Timekeeper {
  /** Stands for a gap where a test's name is expected. */
  private static final String GAP = "";
  private static final int POLL_MS = 20;

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final Map<Long, Long> seenCpuNs = new HashMap<>();
  private final AwakeClock wall = new AwakeClock();
  private long cpuNs;
  /** Each is a CPU and a wall-clock time. `*` is for any test that has none of its own. */
  private final Map<String, ?> limits;
  /** When each running test, or else the gap, began: by the CPU and the wall clock. */
  private final Map<String, long[]> starts = new HashMap<>();
  private final Thread keeper;

  /** `onOverrun` gets the test's name, and does not return. */
  Timekeeper(Message orders, Consumer<String> onOverrun) {
    limits = orders.map("limits", List.class);
    keeper = new Thread(() -> onOverrun.accept(awaitOverrun()), "mutascape timekeeper");
    keeper.setDaemon(true);
    starts.put(GAP, now());
    keeper.start();
  }

  synchronized boolean isInTest() {
    return !starts.containsKey(GAP);
  }

  /** Ends the gap, if this is one, and adds its times to the event. */
  synchronized Message begin(String name, Message event) {
    long[] now = now();
    addTimes(event, starts.remove(GAP), now);
    starts.put(name, now);
    return event;
  }

  synchronized Message end(String name, Message event) {
    long[] now = now();
    addTimes(event, starts.remove(name), now);
    if (starts.isEmpty()) {
      starts.put(GAP, now);
    }
    return event;
  }

  /** Starts a new gap, and adds the old one's times to the event. */
  synchronized Message lap(Message event) {
    return end(GAP, event);
  }

  private static void addTimes(Message event, long[] start, long[] now) {
    event.with("cpu_ns", start == null ? 0 : now[0] - start[0]);
    event.with("wall_ns", start == null ? 0 : now[1] - start[1]);
  }

  private String awaitOverrun() {
    while (true) {
      try {
        Thread.sleep(POLL_MS);
        String name = overrunning();
        if (name != null) {
          return name;
        }
      } catch (InterruptedException | OutOfMemoryError causedByATest) {
        continue;
      }
    }
  }

  private synchronized String overrunning() {
    long[] now = now();
    for (Map.Entry<String, long[]> start : starts.entrySet()) {
      List<?> limit =
          (List<?>) limits.get(limits.containsKey(start.getKey()) ? start.getKey() : "*");
      for (int clock = 0; clock < now.length; clock++) {
        if (now[clock] - start.getValue()[clock] > ((Number) limit.get(clock)).longValue()) {
          return start.getKey();
        }
      }
    }
    return null;
  }

  @SuppressWarnings("deprecation") // getId's successor needs Java 19
  private long[] now() {
    for (long id : threads.getAllThreadIds()) {
      long used = id == keeper.getId() ? -1 : threads.getThreadCpuTime(id);
      if (used >= 0) {
        Long before = seenCpuNs.put(id, used);
        cpuNs += before == null ? used : used - before;
      }
    }
    return new long[] {cpuNs, wall.nanoTime()};
  }
}
