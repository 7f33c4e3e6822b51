package mutascape.test.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import mutascape.shared.wire.Message;
import mutascape.test.coverage.ProbeAgent;
import mutascape.test.coverage.Probes;

/** Credits probes to tests. What a class does between its tests counts for all of them. */
public class CoverageObserver implements TestRun.Observer {
  private final Map<Test, Set<Integer>> hits = new HashMap<>();
  private final Set<Test> concurrent = new HashSet<>();

  /** Starts with no hits. */
  public CoverageObserver() {}

  @Override
  public void segmentEnded(Test test) {
    hits.computeIfAbsent(test, key -> new TreeSet<>()).addAll(Probes.takeHits());
    if (Probes.takeConcurrency()) {
      concurrent.add(test);
    }
  }

  /** The results of the class that has just ended, with their coverage. */
  public final Message report(List<Result> results) {
    List<Message> messages = new ArrayList<>();
    for (Result result : results) {
      Set<Integer> probes = new TreeSet<>(hits.getOrDefault(result.test, new TreeSet<>()));
      probes.addAll(hits.getOrDefault(null, probes));
      messages.add(result.toMessage()
                       .with("probes", probes)
                       .with("concurrent", concurrent.remove(result.test)));
    }
    hits.clear();
    return ProbeAgent.addNotes(
        new Message().with("results", messages).with("initialisers", Probes.takeInitialisers()));
  }
}
