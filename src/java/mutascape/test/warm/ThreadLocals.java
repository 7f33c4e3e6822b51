package mutascape.test.warm;

import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the current thread's thread-locals without `get`, which would fill them. */
final class ThreadLocals {
  private static final String MAP = "java.lang.ThreadLocal$ThreadLocalMap";
  private static final Slot[] MAPS = {slot("java.lang.Thread", "threadLocals"),
      slot("java.lang.Thread", "inheritableThreadLocals")};
  private static final Slot TABLE = slot(MAP, "table");
  private static final Slot VALUE = slot(MAP + "$Entry", "value");

  private ThreadLocals() {}

  /** The values that are set, by their variable's index in `variables`. */
  static Map<Integer, Object> valuesOf(List<ThreadLocal<?>> variables) {
    Map<Integer, Object> values = new TreeMap<>();
    for (Slot slot : MAPS) {
      Object map = variables.isEmpty() ? null : slot.reference(Thread.currentThread());
      for (Object entry : map == null ? new Object[0] : (Object[]) TABLE.reference(map)) {
        int index = entry == null ? -1 : variables.indexOf(((Reference<?>) entry).get());
        if (index >= 0) {
          values.put(index, VALUE.reference(entry));
        }
      }
    }
    return values;
  }

  private static Slot slot(String className, String name) {
    try {
      return new Slot(Class.forName(className).getDeclaredField(name), false);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
