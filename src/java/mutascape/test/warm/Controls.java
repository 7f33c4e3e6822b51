package mutascape.test.warm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mutascape.test.run.Test;

/**
 * What the unedited code has done in one loader. Methods share most of their tests, and a test that
 * left some state as it found it need not be run on that state again to know what it reaches.
 */
final class Controls {
  /** By test id, then by the state. */
  private final Map<Integer, Map<Long, BitSet>> probes = new HashMap<>();

  /** Those of the tests that certainly have to be run. */
  List<Test> unknown(List<Test> tests) {
    List<Test> unknown = new ArrayList<>(tests);
    unknown.removeIf(test -> probes.containsKey(test.id));
    return unknown;
  }

  void remember(Trace trace) {
    trace.entries.forEach((test, entry) -> {
      if (!entry.changesState && !entry.dependsOnClass && entry.statesAfter.size() == 1) {
        probes.computeIfAbsent(test.id, id -> new HashMap<>())
            .put(entry.statesAfter.get(0), entry.probes);
      }
    });
  }

  /**
   * The entries that a run of all the tests would have, by id, given the trace of a run of some.
   * Null if one of the others would meet a state that it is not known to leave alone.
   */
  Map<Integer, Trace.Entry> complete(List<Test> tests, Trace trace) {
    Map<Integer, Trace.Entry> entries = new LinkedHashMap<>();
    List<Trace.Entry> inClass = new ArrayList<>();
    Trace.Entry ranInClass = null;
    long state = 0;
    for (int i = 0; i < tests.size(); i++) {
      Test test = tests.get(i);
      Trace.Entry entry = trace.entries.get(test);
      ranInClass = entry == null ? ranInClass : entry;
      if (entry == null) {
        BitSet known = probes.get(test.id).get(state);
        if (known == null) {
          return null;
        }
        entry = new Trace.Entry();
        entry.probes.or(known);
        entry.statesAfter.add(state);
      }
      entries.put(test.id, entry);
      inClass.add(entry);
      state =
          entry.statesAfter.isEmpty() ? state : entry.statesAfter.get(entry.statesAfter.size() - 1);
      if (i + 1 == tests.size() || !tests.get(i + 1).runsWith(test)) {
        state = ranInClass == null ? state : ranInClass.stateAfterClass;
        ranInClass = null;
        for (Trace.Entry member : inClass) {
          member.stateAfterClass = state;
        }
        inClass.clear();
      }
    }
    return entries;
  }
}
