package mutascape.warm;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Everything reachable from some classes' static fields, as their initialisers left it. */
final class Snapshot {
  private static final int MAX_CELLS = 1_000_000;

  private final Map<Object, Integer> known = new IdentityHashMap<>();
  private final List<Cell> cells = new ArrayList<>();
  private final Deque<Cell> unexplored = new ArrayDeque<>();
  private final List<ThreadLocal<?>> threadLocals = new ArrayList<>();
  private boolean complete = true;

  /** False if some state could not be recorded. */
  boolean isComplete() {
    return complete;
  }

  /** A class with no initialiser starts at zero, whatever its fields hold by now. */
  void add(Class<?> type, boolean hasInitialiser) {
    try {
      for (Field field : type.getDeclaredFields()) {
        boolean constant = Modifier.isFinal(field.getModifiers())
            && (field.getType().isPrimitive() || field.getType() == String.class);
        if (Modifier.isStatic(field.getModifiers()) && !constant) {
          Cell cell = new Cell(Slot.staticHolder(field), new Slot(field, true), true);
          record(hasInitialiser ? cell.withCurrentValue() : cell);
        }
      }
      while (!unexplored.isEmpty() && complete) {
        explore(unexplored.pop());
      }
    } catch (RuntimeException | LinkageError unreadable) {
      complete = false;
    }
  }

  /** On the test thread: whether anything differs now. */
  boolean hasChanged() {
    for (Cell cell : cells) {
      if (cell.hasChanged()) {
        return true;
      }
    }
    return !ThreadLocals.valuesOf(threadLocals).isEmpty();
  }

  /** On the test thread: a digest that holds what differs now. */
  Digest changes(long budget, boolean strict) {
    Digest digest = new Digest(Collections.unmodifiableMap(known), budget, strict);
    for (int i = 0; i < cells.size(); i++) {
      Cell cell = cells.get(i);
      if (cell.hasChanged()) {
        digest.addBits(i);
        if (cell.slot == null) {
          digest.addElements(cell.holder);
        } else {
          digest.addField(cell.holder, cell.slot);
        }
      }
    }
    ThreadLocals.valuesOf(threadLocals).forEach((index, value) -> {
      digest.addBits(-1 - index);
      digest.add(value);
    });
    return digest;
  }

  /** Writes the recorded values back. False if that was no complete undo. */
  boolean restore() {
    for (Cell cell : cells) {
      if (cell.hasChanged() && !cell.restore()) {
        return false;
      }
    }
    return complete;
  }

  private void record(Cell cell) {
    cells.add(cell);
    unexplored.push(cell);
    complete &= cells.size() < MAX_CELLS;
  }

  private void explore(Cell cell) {
    if (cell.slot != null) {
      visit(cell.reference, cell.restorable);
    } else if (cell.reference instanceof Object[]) {
      for (Object element : (Object[]) cell.reference) {
        visit(element, cell.restorable);
      }
    }
  }

  private void visit(Object object, boolean restorable) {
    if (object == null || object instanceof String || known.containsKey(object)) {
      return;
    }
    if (object.getClass().isArray()) {
      record(new Cell(object, null, restorable).withCurrentValue());
    } else if (!Globals.isStandardStream(object)) {
      Layout layout = Layout.of(object.getClass());
      if (object instanceof ThreadLocal) {
        threadLocals.add((ThreadLocal<?>) object);
      } else if (layout.leaf) {
        return;
      }
      complete &= !layout.blind;
      for (Slot slot : layout.slots) {
        record(new Cell(object, slot, restorable && slot.plain).withCurrentValue());
      }
    }
    known.put(object, known.size());
  }

  /** One field of one object or, with no slot, a whole array. */
  private static final class Cell {
    final Object holder;
    final Slot slot;
    /** False in and below an object that is more than its fields, such as a socket. */
    final boolean restorable;
    /** The field's value, or a copy of the array. */
    Object reference;
    long bits;

    Cell(Object holder, Slot slot, boolean restorable) {
      this.holder = holder;
      this.slot = slot;
      this.restorable = restorable;
    }

    Cell withCurrentValue() {
      if (slot == null) {
        int length = Array.getLength(holder);
        reference = Array.newInstance(holder.getClass().getComponentType(), length);
        System.arraycopy(holder, 0, reference, 0, length);
      } else if (slot.size == 0) {
        reference = slot.reference(holder);
      } else {
        bits = slot.bits(holder);
      }
      return this;
    }

    boolean hasChanged() {
      if (slot != null) {
        return slot.size == 0 ? slot.reference(holder) != reference : slot.bits(holder) != bits;
      }
      if (!(holder instanceof Object[])) {
        return !Objects.deepEquals(holder, reference);
      }
      Object[] now = (Object[]) holder;
      Object[] before = (Object[]) reference;
      for (int i = 0; i < now.length; i++) {
        if (now[i] != before[i]) {
          return true;
        }
      }
      return false;
    }

    boolean restore() {
      if (restorable && slot == null) {
        System.arraycopy(reference, 0, holder, 0, Array.getLength(holder));
        return true;
      }
      return restorable && slot.write(holder, reference, bits);
    }
  }
}
