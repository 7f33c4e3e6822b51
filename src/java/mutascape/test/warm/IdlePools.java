package mutascape.test.warm;

import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;

/** Many tests never shut their thread pools down. One that has no work can be ended unnoticed. */
final class IdlePools {
  private static final int BUSY_WAITS_MS = 20;

  private IdlePools() {}

  /** Gives how many there were. A pool that a static field holds fails the rollback afterwards. */
  static int shutDown() throws InterruptedException {
    Thread[] threads = new Thread[2 * Thread.activeCount() + 16];
    Set<ThreadPoolExecutor> pools = new HashSet<>();
    for (int i = Thread.enumerate(threads) - 1; i >= 0; i--) {
      Object holder = field(threads[i], "holder"); // since Java 19
      Object task = holder == null ? field(threads[i], "target") : field(holder, "task");
      Object pool = field(task, "this$0");
      boolean standard = pool != null
          && (pool.getClass() == ThreadPoolExecutor.class
              || pool.getClass() == ScheduledThreadPoolExecutor.class);
      if (standard && !((ThreadPoolExecutor) pool).isShutdown()) {
        pools.add((ThreadPoolExecutor) pool);
      }
    }
    for (ThreadPoolExecutor pool : pools) {
      for (int waits = 0; pool.getActiveCount() > 0 && waits < BUSY_WAITS_MS; waits++) {
        Thread.sleep(1);
      }
      boolean own = threadsAreTheSubjects(pool);
      if (own && pool.getActiveCount() == 0 && pool.getQueue().isEmpty()) {
        pool.shutdownNow();
      }
    }
    return pools.size();
  }

  /** The JDK and the test frameworks keep pools of their own, made by their own factories. */
  private static boolean threadsAreTheSubjects(ThreadPoolExecutor pool) {
    Class<?> factory = pool.getThreadFactory().getClass();
    return factory.getClassLoader() instanceof SubjectLoader
        || factory.getName().equals("java.util.concurrent.Executors$DefaultThreadFactory");
  }

  /** Null if the object is, or has no such field. */
  private static Object field(Object object, String name) {
    for (Class<?> at = object == null ? null : object.getClass(); at != null;
         at = at.getSuperclass()) {
      for (Field field : at.getClassLoader() == null ? at.getDeclaredFields() : new Field[0]) {
        if (field.getName().equals(name) && !field.getType().isPrimitive()) {
          return new Slot(field, false).reference(object);
        }
      }
    }
    return null;
  }
}
