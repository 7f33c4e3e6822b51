package mutascape.test.warm;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Everything reachable from some classes' static fields, as their initialisers left it. */
final class Snapshot {
  private static final int MAX_CELLS = 1_000_000;

  private final Map<Object, Integer> known = new IdentityHashMap<>();
  private final List<Class<?>> classes = new ArrayList<>();
  private final List<Cell> cells = new ArrayList<>();
  private final Deque<Cell> unexplored = new ArrayDeque<>();
  private final List<ThreadLocal<?>> threadLocals = new ArrayList<>();
  /** What could not be recorded, or null. */
  private String gap;

  /** False if some state could not be recorded. */
  boolean isComplete() {
    return gap == null;
  }

  /** In the order in which they were added. */
  List<Class<?>> classes() {
    return classes;
  }

  /** A class with no initialiser starts at zero, whatever its fields hold by now. */
  void add(Class<?> type, boolean hasInitialiser) {
    classes.add(type);
    try {
      for (Field field : type.getDeclaredFields()) {
        boolean constant = Modifier.isFinal(field.getModifiers())
            && (field.getType().isPrimitive() || field.getType() == String.class);
        if (Modifier.isStatic(field.getModifiers()) && !constant) {
          Cell cell = new Cell(Slot.staticHolder(field), new Slot(field, true), true);
          record(hasInitialiser ? cell.withCurrentValue() : cell);
        }
      }
      exploreAll();
    } catch (RuntimeException | LinkageError unreadable) {
      gap = type + " cannot be read: " + unreadable;
    }
  }

  /** The cells that differ now, each with a record of its present value. */
  Map<Cell, Cell> changedCells() {
    Map<Cell, Cell> changed = new LinkedHashMap<>();
    for (Cell cell : cells) {
      if (cell.hasChanged()) {
        changed.put(cell, new Cell(cell.holder, cell.slot, cell.restorable).withCurrentValue());
      }
    }
    return changed;
  }

  /** On the test thread. */
  boolean hasThreadLocals() {
    return !ThreadLocals.valuesOf(threadLocals).isEmpty();
  }

  /** Records all that these values lead to. */
  void addValues(Collection<Cell> values) {
    unexplored.addAll(values);
    exploreAll();
  }

  /** On the test thread: a digest that holds what differs now. */
  Digest changes(long budget, Sinks sinks) {
    Digest digest = new Digest(known, budget, sinks);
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

  /** Writes the recorded values back. Gives why that was no complete undo, or null. */
  String restore() {
    for (Cell cell : cells) {
      if (cell.hasChanged() && !cell.restore()) {
        return cell + " cannot be put back";
      }
    }
    return gap;
  }

  private void record(Cell cell) {
    cells.add(cell);
    unexplored.push(cell);
    gap = cells.size() < MAX_CELLS ? gap : "there is too much shared state";
  }

  private void exploreAll() {
    while (!unexplored.isEmpty() && gap == null) {
      explore(unexplored.pop());
    }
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
      gap = layout.blind ? object.getClass() + " has hidden state" : gap;
      for (Slot slot : layout.slots) {
        record(new Cell(object, slot, restorable && slot.plain).withCurrentValue());
      }
    }
    known.put(object, known.size());
  }
}
