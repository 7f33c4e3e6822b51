package mutascape.test.run;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Keeps account of the threads that tests start. */
public final class Threads {
  static final ThreadMXBean BEAN = ManagementFactory.getThreadMXBean();
  /** Threads that the JDK starts on demand and that hold nothing of a variant while they wait. */
  private static final String[] SERVICES = {"ForkJoinPool.commonPool", "process reaper",
      "Keep-Alive", "Attach Listener", "Cleaner-", "Common-Cleaner", "Java2D Disposer",
      "junit-jupiter-timeout-watcher"};
  private static final Set<Long> OWN = new HashSet<>();
  private static final Map<Long, Long> SEEN_CPU_NS = new HashMap<>();
  private static volatile long helpersCpuNs;

  static {
    for (long id : BEAN.getAllThreadIds()) {
      OWN.add(id);
    }
  }

  private Threads() {}

  /** The CPU time of all but the test thread and our own, as last sampled. */
  static long helpersCpuNs() {
    return helpersCpuNs;
  }

  static void sampleHelpers(long testThread) {
    long total = helpersCpuNs;
    for (long id : BEAN.getAllThreadIds()) {
      long now = id == testThread || OWN.contains(id) ? -1 : BEAN.getThreadCpuTime(id);
      if (now >= 0) {
        Long before = SEEN_CPU_NS.put(id, now);
        total += before == null ? now : now - before;
      }
    }
    helpersCpuNs = total;
  }

  public static long startedSoFar() {
    return BEAN.getTotalStartedThreadCount();
  }

  /** Whether any thread that a test started is still there after a short grace. */
  public static boolean anyLeft() throws InterruptedException {
    for (int waitMs = 1; waitMs < 64; waitMs *= 2) {
      if (!anyAlive()) {
        return false;
      }
      Thread.sleep(waitMs);
    }
    return true;
  }

  private static boolean anyAlive() {
    for (ThreadInfo info : BEAN.getThreadInfo(BEAN.getAllThreadIds())) {
      if (info != null && !OWN.contains(info.getThreadId()) && !isIdleService(info)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isIdleService(ThreadInfo info) {
    for (String name : SERVICES) {
      if (info.getThreadName().startsWith(name)) {
        return info.getThreadState() != Thread.State.RUNNABLE || name.equals("Attach Listener");
      }
    }
    return false;
  }
}
