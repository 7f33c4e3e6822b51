package mutascape.test.run;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;

/** Tells when a test is held up by a heap that is filling, which its threads' CPU time hides. */
final class Collectors {
  /** A quarter of the heap, and a fifth of the limit: twice what the unedited test takes. */
  private static final int CROWDED_SHARE = 4;
  private static final int SHARE_OF_LIMIT = 5;

  private Object watched;
  private long startNs;

  /** Whether collecting has taken long since the segment first crowded the heap. */
  boolean overrun(Object segment, long limitNs) {
    Runtime runtime = Runtime.getRuntime();
    if (runtime.totalMemory() - runtime.freeMemory() < runtime.maxMemory() / CROWDED_SHARE) {
      return false;
    }
    long spentNs = 0;
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      spentNs += TimeUnit.MILLISECONDS.toNanos(collector.getCollectionTime());
    }
    if (segment != watched) {
      watched = segment;
      startNs = spentNs;
    }
    return spentNs - startNs > limitNs / SHARE_OF_LIMIT;
  }
}
