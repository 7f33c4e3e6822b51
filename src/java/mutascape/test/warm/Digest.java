package mutascape.test.warm;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;

/** Hashes object graphs by their shape and contents. */
class Digest {
  private final Map<Object, Integer> known;
  private final Sinks sinks;
  private final Map<Object, Integer> visited = new IdentityHashMap<>();
  private final Deque<Object> pending = new ArrayDeque<>();
  private long budget;
  private long hash;

  /**
   * Objects in `known` count by their number and are not entered. The digest fails once it has read
   * `budget` fields. One for a proof has `sinks`, and fails on an object that is more than its
   * fields.
   */
  Digest(Map<Object, Integer> known, long budget, Sinks sinks) {
    this.known = known;
    this.budget = budget;
    this.sinks = sinks;
  }

  static long mix(long hash, long value) {
    long z = (hash ^ value) * 0xbf58476d1ce4e5b9L + 0x9e3779b97f4a7c15L;
    z = (z ^ z >>> 31) * 0x94d049bb133111ebL;
    return z ^ z >>> 29;
  }

  static long bitsOf(Object boxed) {
    if (boxed instanceof Boolean) {
      return (Boolean) boxed ? 1 : 0;
    } else if (boxed instanceof Character) {
      return (Character) boxed;
    } else if (boxed instanceof Float || boxed instanceof Double) {
      return Double.doubleToRawLongBits(((Number) boxed).doubleValue());
    }
    return ((Number) boxed).longValue();
  }

  void addBits(long value) {
    hash = mix(hash, value);
  }

  /** What the JDK's objects, lambdas and arrays hold can be read without the subject's doing. */
  void add(Object value) {
    if (sinks != null) {
      sinks.noteRead(value);
    }
    addOwn(value);
  }

  void addLocals(Object[] locals) {
    for (Object local : locals) {
      addOwn(local);
    }
  }

  private void addOwn(Object value) {
    Integer number = known.get(value);
    if (value == null || number != null) {
      addBits(value == null ? -1 : number);
    } else if (!value.getClass().isArray() && Layout.of(value.getClass()).leaf) {
      addText(value.getClass().getName());
      addLeaf(value);
    } else {
      if (visited.putIfAbsent(value, visited.size()) == null) {
        pending.add(value);
      }
      addBits(-2 - visited.get(value));
    }
  }

  void addLeaf(Object value) {
    addText(value.toString());
  }

  /** Comes before the object's fields or elements. */
  void addTypeOf(Object object) {
    addText(object.getClass().getName());
  }

  void fail() {
    budget = -1;
  }

  void addField(Object holder, Slot slot) {
    budget = sinks != null && !slot.plain ? -1 : budget - 1;
    if (slot.size != 0) {
      addBits(slot.bits(holder));
    } else if (slot.own) {
      addOwn(slot.reference(holder));
    } else {
      add(slot.reference(holder));
    }
  }

  void addElements(Object array) {
    int length = Array.getLength(array);
    addBits(length);
    budget -= array instanceof Object[] ? length : length / 8;
    if (budget < 0) {
      return;
    }
    if (array instanceof Object[]) {
      for (Object element : (Object[]) array) {
        add(element);
      }
    } else if (array instanceof char[]) {
      for (char element : (char[]) array) {
        addBits(element);
      }
    } else if (array instanceof byte[]) {
      for (byte element : (byte[]) array) {
        addBits(element);
      }
    } else {
      for (int i = 0; i < length; i++) {
        addBits(bitsOf(Array.get(array, i)));
      }
    }
  }

  /** The hash, or null if the digest failed. */
  Long finish() {
    while (!pending.isEmpty() && budget >= 0) {
      Object object = pending.remove();
      addTypeOf(object);
      if (object.getClass().isArray()) {
        addElements(object);
      } else if (sinks == null || !sinks.leaveOut(object)) {
        Layout layout = Layout.of(object.getClass());
        budget = layout.blind ? -1 : budget;
        for (Slot slot : layout.slots) {
          addField(object, slot);
        }
      }
    }
    return budget < 0 ? null : hash;
  }

  void addText(String text) {
    budget -= text.length() / 32;
    addBits(text.length());
    for (int i = 0; i < text.length() && budget >= 0; i++) {
      addBits(text.charAt(i));
    }
  }
}
