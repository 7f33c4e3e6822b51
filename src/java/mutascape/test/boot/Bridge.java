package mutascape.test.boot;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiPredicate;

/**
 * Leads from a hooked method to its handler. It is on the boot class path, where the
 * JDK's classes and those of every loader can see it.
 */
public final class Bridge {
  private static final List<BiPredicate<Object, Object>> HANDLERS = new CopyOnWriteArrayList<>();

  private Bridge() {}

  /** Gives the handler's number. */
  public static synchronized int add(BiPredicate<Object, Object> handler) {
    HANDLERS.add(handler);
    return HANDLERS.size() - 1;
  }

  /** A test's own loader may have made a copy of this class, which has no handlers. */
  public static boolean call(Object self, Object argument, int handler) {
    return handler < HANDLERS.size() && HANDLERS.get(handler).test(self, argument);
  }
}
