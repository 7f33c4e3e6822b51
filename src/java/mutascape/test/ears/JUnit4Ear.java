package mutascape.test.ears;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import mutascape.test.run.Driver.Status;
import mutascape.test.run.JUnit4Names;
import mutascape.test.watch.Ear;
import mutascape.test.watch.Heard;
import mutascape.test.watch.Watch;
import org.junit.runner.Description;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.Filterable;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;

/** JUnit 4, whether the build tool runs it directly or through the Vintage engine. */
public final class JUnit4Ear extends RunListener implements Ear {
  private final Set<Object> notifiers =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private final Map<Object, String> origins = Collections.synchronizedMap(new WeakHashMap<>());
  /** By a test's name, the class whose runner has most lately been started with it. */
  private final Map<String, String> containers = new ConcurrentHashMap<>();
  /** For each runner that this thread is in: whether it is that of a class that the tool chose. */
  private final ThreadLocal<List<Boolean>> open = ThreadLocal.withInitial(ArrayList::new);
  private final Set<Description> reported = Collections.synchronizedSet(new HashSet<>());

  /** {@link mutascape.test.watch.Ears} makes the instance. */
  public JUnit4Ear() {}

  @Override
  public void listenTo(Object notifier) {
    Watch.noteLaunch(RunNotifier.class);
    if (notifiers.add(notifier)) {
      ((RunNotifier) notifier).addListener(this);
    }
  }

  @Override
  public void noteOrigin(Object runner, Class<?> origin) {
    origins.put(runner, origin.getName());
  }

  @Override
  public boolean narrow(Object tests, Object notifier) {
    if (!notifiers.contains(notifier)) {
      return false;
    }
    boolean chosen = origins.containsKey(tests) && !open.get().contains(true);
    if (chosen && !admit((Runner) tests)) {
      return true;
    }
    open.get().add(chosen);
    return false;
  }

  @Override
  public void finish(Object notifier) {
    List<Boolean> runners = open.get();
    if (notifiers.contains(notifier) && runners.remove(runners.size() - 1)) {
      Watch.leave();
    }
  }

  /** Takes out of a runner the tests that may not run. False if none is left. */
  private boolean admit(Runner runner) {
    List<Heard> admitted = new ArrayList<>();
    Set<Description> barred = new HashSet<>();
    for (Description leaf : leavesOf(runner.getDescription())) {
      containers.put(JUnit4Names.key(leaf.getDisplayName()), origins.get(runner));
      if (Watch.mayRun(heard(leaf))) {
        admitted.add(heard(leaf));
      } else {
        barred.add(leaf);
      }
    }
    if (admitted.isEmpty()) {
      return false;
    }
    try {
      if (!barred.isEmpty() && runner instanceof Filterable) {
        ((Filterable) runner).filter(new Without(barred));
      }
    } catch (NoTestsRemainException nothingLeft) {
      return false;
    }
    Watch.enter(admitted);
    return true;
  }

  @Override
  public void testStarted(Description node) {
    reported.remove(node);
    Watch.begin(heard(node));
  }

  @Override
  public void testFinished(Description node) {
    if (!reported.remove(node)) {
      Watch.outcome(heard(node), JUnit4Names.caseName(node.getDisplayName()), Status.PASSED, null);
    }
    Watch.end(heard(node));
  }

  @Override
  public void testFailure(Failure failure) {
    report(failure.getDescription(), Status.FAILED, failure.getException());
  }

  @Override
  public void testAssumptionFailure(Failure failure) {
    report(failure.getDescription(), Status.SKIPPED, failure.getException());
  }

  @Override
  public void testIgnored(Description node) {
    report(node, Status.SKIPPED, null);
    reported.remove(node);
  }

  private void report(Description node, Status status, Throwable cause) {
    boolean isCase = node.isTest() && reported.add(node);
    for (Description leaf : leavesOf(node)) {
      String name = isCase ? JUnit4Names.caseName(leaf.getDisplayName()) : null;
      Watch.outcome(heard(leaf), name, status, cause);
    }
  }

  private Heard heard(Description node) {
    String name = JUnit4Names.key(node.getDisplayName());
    String container = containers.getOrDefault(name, name.substring(0, name.indexOf('#')));
    return new Heard("junit", container, name, "");
  }

  private static List<Description> leavesOf(Description node) {
    List<Description> leaves = new ArrayList<>();
    if (node.isTest()) {
      leaves.add(node);
    }
    for (Description child : node.getChildren()) {
      leaves.addAll(leavesOf(child));
    }
    return leaves;
  }

  private static final class Without extends Filter {
    private final Set<Description> barred;

    Without(Set<Description> barred) {
      this.barred = barred;
    }

    @Override
    public boolean shouldRun(Description node) {
      return !barred.containsAll(leavesOf(node));
    }

    @Override
    public String describe() {
      return "the tests that are not left out";
    }
  }
}
