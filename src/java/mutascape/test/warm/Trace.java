package mutascape.test.warm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mutascape.test.run.Result;
import mutascape.test.run.Test;
import mutascape.test.run.TestRun;

/**
 * The shared state after each test of a run, as a digest that is 0 for untouched state. A control's
 * trace also has the probes that each test hit; a variant's is compared with its control's.
 */
final class Trace implements TestRun.Observer {
  /** What one test did. */
  static final class Entry {
    /** One for each time that it ran, which is several where its cases alternate with others'. */
    final List<Long> statesAfter = new ArrayList<>();
    long stateAfterClass;
    final BitSet probes = new BitSet();
    boolean changesState;
    /** Its class changed the state between its tests, or they share objects. */
    boolean dependsOnClass;
  }

  final Map<Test, Entry> entries = new HashMap<>();
  private final Generation generation;
  private final Map<Integer, Entry> control;
  private final BitSet setUpProbes = new BitSet();
  private long state;
  private long stateBeforeClass;
  private boolean setUpChangesState;
  private boolean sharesObjects;
  private boolean diverged;

  /**
   * `control` is by test id, and null for the control itself. A test that it lacks has to leave the
   * state alone.
   */
  Trace(Generation generation, Map<Integer, Entry> control) {
    this.generation = generation;
    this.control = control;
  }

  @Override
  public void starting() {
    Hooks.moveHitsTo(new BitSet());
  }

  @Override
  public void segmentEnded(Test test) {
    if (test != null) {
      Entry entry = entryOf(test);
      Hooks.moveHitsTo(entry.probes);
      entry.changesState |= readState();
      entry.statesAfter.add(state);
    } else if (control == null) {
      Hooks.moveHitsTo(setUpProbes);
      setUpChangesState |= readState();
    }
  }

  @Override
  public void testsShareObjects() {
    sharesObjects = true;
  }

  @Override
  public void classEnded(List<Result> results) {
    readState();
    for (int i = 0; sharesObjects && i < results.size(); i++) { // so they are chosen together
      setUpProbes.or(entryOf(results.get(i).test).probes);
    }
    boolean failed = results.stream().anyMatch(Result::failed);
    for (Result result : results) {
      Entry entry = entryOf(result.test);
      entry.stateAfterClass = state;
      entry.probes.or(setUpProbes);
      entry.dependsOnClass = setUpChangesState || sharesObjects;
      // One test is enough to make the class's set-up run.
      entry.changesState |=
          setUpChangesState && state != stateBeforeClass && result == results.get(0);
      diverged |=
          control != null && !follows(entry, control.get(result.test.id), result.failed(), failed);
    }
    if (control != null && !failed && state != stateBeforeClass) {
      diverged |= results.stream().noneMatch(result -> control.containsKey(result.test.id));
    }
    setUpProbes.clear();
    setUpChangesState = false;
    sharesObjects = false;
    stateBeforeClass = state;
  }

  /** Whether the state was at some point unknown, or not what the control had there. */
  boolean diverged() {
    return diverged;
  }

  /** What a failing test leaves behind cannot matter: the verdict is settled by then. */
  private static boolean follows(Entry own, Entry expected, boolean failed, boolean cutShort) {
    if (expected == null) {
      return failed || !own.changesState;
    }
    if (!cutShort) {
      return own.statesAfter.equals(expected.statesAfter)
          && own.stateAfterClass == expected.stateAfterClass;
    }
    int count = Math.max(0, own.statesAfter.size() - (failed ? 1 : 0));
    return count <= expected.statesAfter.size()
        && own.statesAfter.subList(0, count).equals(expected.statesAfter.subList(0, count));
  }

  private Entry entryOf(Test test) {
    return entries.computeIfAbsent(test, key -> new Entry());
  }

  /** True if it has changed. Once the run has diverged, that no longer matters. */
  private boolean readState() {
    if (diverged) {
      return false;
    }
    long before = state;
    Long digest = generation.digestState();
    diverged |= digest == null;
    state = digest == null ? 0 : digest;
    return state != before;
  }
}
