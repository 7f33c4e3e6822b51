package mutascape.test.driver;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import mutascape.test.run.Driver;
import mutascape.test.run.JUnit4Names;
import mutascape.test.run.Test;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.Filterable;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runner.notification.StoppedByUserException;
import org.junit.runners.BlockJUnit4ClassRunner;
import org.junit.runners.Suite;

/** JUnit 4 classes, with whatever runner they name. */
public final class JUnit4 implements Driver {
  /** {@link Driver#load} makes the instance. */
  public JUnit4() {}

  @Override
  public List<Class<?>> members(Class<?> type) {
    RunWith runner = type.getAnnotation(RunWith.class);
    Suite.SuiteClasses listed = type.getAnnotation(Suite.SuiteClasses.class);
    if (runner == null || runner.value() != Suite.class || listed == null
        || type.getAnnotations().length > 2 || type.getSuperclass() != Object.class
        || Stream
               .<AnnotatedElement>concat(Arrays.stream(type.getDeclaredMethods()),
                   Arrays.stream(type.getDeclaredFields()))
               .anyMatch(member -> member.getAnnotations().length > 0)) {
      return Collections.singletonList(type);
    }
    List<Class<?>> members = new ArrayList<>();
    for (Class<?> member : listed.value()) {
      members.addAll(members(member));
    }
    return members;
  }

  @Override
  public Map<String, String> discover(Class<?> type) throws ReflectiveOperationException {
    Map<String, String> tests = new LinkedHashMap<>();
    if (hasTests(type) && !JUnit3.claims(type)) {
      collect(Request.aClass(type).getRunner().getDescription(), tests);
    }
    return tests;
  }

  @Override
  public void run(Class<?> type, List<Test> tests, Listener listener) {
    Run run = new Run(tests, listener);
    Runner runner = Request.aClass(type).getRunner();
    if (!(runner instanceof BlockJUnit4ClassRunner)) { // Parameterized, for one
      listener.testsShareObjects();
    }
    run.strikeOff(runner.getDescription());
    try {
      if (runner instanceof Filterable) {
        ((Filterable) runner).filter(run.new Selection());
      }
      runner.run(run.notifier);
    } catch (NoTestsRemainException | StoppedByUserException nothingLeft) {
      return; // a build tool passes a class whose parameters have run out
    }
  }

  private static boolean hasTests(Class<?> type) {
    boolean found = type.isAnnotationPresent(RunWith.class) || JUnit3.suiteMethod(type) != null;
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      for (Method method : at.getDeclaredMethods()) {
        found |= method.isAnnotationPresent(org.junit.Test.class);
      }
    }
    return found || junit.framework.TestCase.class.isAssignableFrom(type);
  }

  private static void collect(Description node, Map<String, String> tests) {
    if (node.isTest()) {
      String key = JUnit4Names.key(node.getDisplayName());
      tests.put(key, key);
    }
    for (Description child : node.getChildren()) {
      collect(child, tests);
    }
  }

  private static final class Run extends RunListener {
    final RunNotifier notifier = new RunNotifier();
    private final Map<String, Test> byKey = new HashMap<>();
    private final List<Test> tests;
    private final Listener listener;
    /** The chosen tests that the runner does not have. */
    private final Set<Test> missing;
    private boolean reported;

    Run(List<Test> tests, Listener listener) {
      this.tests = tests;
      this.listener = listener;
      for (Test test : tests) {
        byKey.put(test.key, test);
      }
      missing = new LinkedHashSet<>(tests);
      notifier.addListener(this);
    }

    void strikeOff(Description node) {
      missing.remove(find(node));
      for (Description child : node.getChildren()) {
        strikeOff(child);
      }
    }

    @Override
    public void testStarted(Description node) {
      Test test = find(node);
      reported = false;
      if (test != null) {
        listener.begin(test);
      }
    }

    @Override
    public void testFinished(Description node) {
      Test test = find(node);
      if (test != null) {
        if (!reported) {
          report(node, Status.PASSED, null);
        }
        listener.end(test);
      }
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
    }

    private Test find(Description node) {
      return byKey.get(JUnit4Names.key(node.getDisplayName()));
    }

    private void report(Description node, Status status, Throwable cause) {
      reported = true;
      Test test = find(node);
      if (test != null) {
        listener.outcome(test, JUnit4Names.caseName(node.getDisplayName()), status, cause);
      } else {
        for (Test affected : affectedBy(node)) {
          listener.outcome(affected, null, status, cause);
        }
      }
      if (listener.stopped()) {
        notifier.pleaseStop();
      }
    }

    /** The chosen tests that stand or fall with a node that is none of them. */
    private Collection<Test> affectedBy(Description node) {
      String key = JUnit4Names.key(node.getDisplayName());
      if (JUnit4Names.isStandIn(key)) {
        return missing;
      }
      if (!key.endsWith("#")) {
        return Collections.emptyList(); // another test, which a runner would not filter out
      }
      List<Test> own = new ArrayList<>();
      for (Test test : tests) {
        if (test.key.startsWith(key)) {
          own.add(test);
        }
      }
      return own.isEmpty() ? tests : own;
    }

    final class Selection extends Filter {
      @Override
      public boolean shouldRun(Description node) {
        for (Description child : node.getChildren()) {
          if (shouldRun(child)) {
            return true;
          }
        }
        String key = JUnit4Names.key(node.getDisplayName());
        return byKey.containsKey(key) || JUnit4Names.isStandIn(key) && !missing.isEmpty();
      }

      @Override
      public String describe() {
        return "the chosen tests";
      }
    }
  }
}
