package mutascape.test.warm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What static initialisers wrote into other classes' state, as when a class registers itself. A
 * rollback undoes that, and the initialiser cannot run again; so each run writes the same values at
 * the moment at which a fresh JVM would have initialised the class.
 */
final class SideEffects {
  private static final Map<String, Integer> NUMBERS = new HashMap<>();

  /** By class name: the cells that its initialiser changed, each with its new value. */
  private final Map<String, Map<Cell, Cell>> writes = new HashMap<>();
  /** By class number: the names of the class and its superclasses, the topmost first. */
  private final Map<Integer, List<String>> lineages = new HashMap<>();
  private final Set<String> done = new HashSet<>();

  /** The number by which rewritten code names a class. */
  static synchronized int number(String className) {
    return NUMBERS.computeIfAbsent(className, name -> NUMBERS.size());
  }

  synchronized void noteDefined(Class<?> type) {
    List<String> lineage = new ArrayList<>();
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      lineage.add(0, at.getName());
    }
    lineages.put(number(type.getName()), lineage);
    arm(number(type.getName()), lineage);
  }

  synchronized void record(String className, Map<Cell, Cell> changes) {
    writes.put(className, changes);
    done.add(className);
  }

  /** Starts a run: no class has been used yet. */
  synchronized void arm() {
    done.clear();
    Hooks.unreplayed = new boolean[0];
    if (!writes.isEmpty()) {
      lineages.forEach(this::arm);
    }
  }

  /**
   * Gives the classes for which the replay is a guess, since a cell held neither its first value
   * nor its new one.
   */
  synchronized Set<String> replay(int type) {
    Hooks.unreplayed[type] = false;
    Set<String> guessed = new HashSet<>();
    for (String name : lineages.get(type)) {
      if (writes.containsKey(name) && done.add(name)) {
        for (Map.Entry<Cell, Cell> write : writes.get(name).entrySet()) {
          Cell value = write.getValue();
          if (value.hasChanged() && (write.getKey().hasChanged() || !value.restore())) {
            guessed.add(name);
          }
        }
      }
    }
    return guessed;
  }

  private void arm(int type, List<String> lineage) {
    if (lineage.stream().anyMatch(writes::containsKey)) {
      Hooks.unreplayed =
          Arrays.copyOf(Hooks.unreplayed, Math.max(Hooks.unreplayed.length, type + 1));
      Hooks.unreplayed[type] = true;
    }
  }
}
