package mutascape.warm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import mutascape.run.Result;
import mutascape.run.Test;
import mutascape.run.TestRun;
import mutascape.wire.Message;

/**
 * The shared state after each test of a run. A control's trace also has the probes that each test
 * hit and the tests that changed the state; a variant's is compared with its control's.
 */
final class Trace implements TestRun.Observer {
  private final Generation generation;
  private final Trace control;
  private final Map<Integer, List<Long>> afterTest = new HashMap<>();
  /** By the id of each test of the class. */
  private final Map<Integer, Long> afterClass = new HashMap<>();
  private final Map<Test, BitSet> probes = new HashMap<>();
  private final Set<Integer> changers = new HashSet<>();
  private final List<Message> report = new ArrayList<>();
  private long state;
  private long stateBeforeClass;
  private boolean unknown;
  private boolean diverged;

  /** `control` is null for the control itself. */
  Trace(Generation generation, Trace control) {
    this.generation = generation;
    this.control = control;
  }

  @Override
  public void starting() {
    Hooks.moveHitsTo(new BitSet());
  }

  @Override
  public void segmentEnded(Test test) {
    if (control == null) {
      Hooks.moveHitsTo(probes.computeIfAbsent(test, key -> new BitSet()));
    }
    if (control == null || test != null) {
      long before = state;
      readState();
      if (test != null) {
        afterTest.computeIfAbsent(test.id, id -> new ArrayList<>()).add(state);
        if (state != before) {
          changers.add(test.id);
        }
      }
    }
  }

  @Override
  public void classEnded(List<Result> results) {
    readState();
    boolean failed = results.stream().anyMatch(Result::failed);
    for (Result result : results) {
      int id = result.test.id;
      afterClass.put(id, state);
      if (control == null) {
        BitSet hit = probes.getOrDefault(result.test, new BitSet());
        hit.or(probes.get(null));
        boolean setUpChanges = state != stateBeforeClass && result == results.get(0);
        report.add(new Message()
                       .with("id", id)
                       .with("probes", list(hit))
                       .with("changes_state", changers.contains(id) || setUpChanges));
      } else {
        diverged |= !followsControl(result, failed)
            || !failed && !Objects.equals(state, control.afterClass.get(id));
      }
    }
    probes.clear();
    stateBeforeClass = state;
  }

  /** Whether the state was at some point unknown, or not what the control had there. */
  boolean diverged() {
    return diverged || unknown;
  }

  Message describe(Message reply) {
    return reply.with("tests", report).with("init_probes", list(generation.initProbes()));
  }

  /** What a failing test leaves behind cannot matter: the verdict is settled by then. */
  private boolean followsControl(Result result, boolean cutShort) {
    List<Long> own = afterTest.getOrDefault(result.test.id, Collections.emptyList());
    List<Long> expected = control.afterTest.getOrDefault(result.test.id, Collections.emptyList());
    int count = result.failed() ? Math.max(0, own.size() - 1) : own.size();
    return cutShort
        ? count <= expected.size() && own.subList(0, count).equals(expected.subList(0, count))
        : own.equals(expected);
  }

  private void readState() {
    Long digest = generation.digestState();
    unknown |= digest == null;
    state = digest == null ? 0 : digest;
  }

  private static List<Integer> list(BitSet bits) {
    return bits.stream().boxed().collect(Collectors.toList());
  }
}
