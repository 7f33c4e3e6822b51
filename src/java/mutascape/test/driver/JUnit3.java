package mutascape.test.driver;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import junit.extensions.TestDecorator;
import junit.framework.AssertionFailedError;
import junit.framework.TestCase;
import junit.framework.TestResult;
import junit.framework.TestSuite;
import mutascape.test.run.Driver;
import mutascape.test.run.JUnit4Names;
import mutascape.test.run.Test;

/** TestCase classes and suite() methods, under JUnit 3 or 4. Tests run inside their decorators. */
public final class JUnit3 implements Driver {
  /** {@link Driver#load} makes the instance. */
  public JUnit3() {}

  /** Whether a class is JUnit 3 in style, with nothing that only JUnit 4 would understand. */
  static boolean claims(Class<?> type) throws ReflectiveOperationException {
    for (java.lang.annotation.Annotation annotation : type.getAnnotations()) {
      String name = annotation.annotationType().getName();
      if (name.equals("org.junit.runner.RunWith") || name.equals("org.junit.Ignore")) {
        return false;
      }
    }
    if (suiteMethod(type) == null) {
      return TestCase.class.isAssignableFrom(type);
    }
    return !suite(type).getClass().getName().equals("junit.framework.JUnit4TestAdapter");
  }

  static Method suiteMethod(Class<?> type) {
    try {
      Method method = type.getMethod("suite");
      return Modifier.isStatic(method.getModifiers()) ? method : null;
    } catch (NoSuchMethodException none) {
      return null;
    }
  }

  @Override
  public Map<String, String> discover(Class<?> type) throws ReflectiveOperationException {
    Map<String, String> tests = new LinkedHashMap<>();
    if (claims(type)) {
      collect(suite(type), tests);
    }
    return tests;
  }

  @Override
  public void run(Class<?> type, List<Test> tests, Listener listener)
      throws ReflectiveOperationException {
    Run run = new Run(tests, listener);
    junit.framework.Test selected = run.select(suite(type));
    if (suiteMethod(type) != null) {
      listener.testsShareObjects();
    }
    run.explainMissing();
    if (selected != null && !listener.stopped()) {
      selected.run(run);
    }
  }

  private static junit.framework.Test suite(Class<?> type) throws ReflectiveOperationException {
    Method method = suiteMethod(type);
    return method == null ? new TestSuite(type) : (junit.framework.Test) method.invoke(null);
  }

  private static void collect(junit.framework.Test node, Map<String, String> tests) {
    if (node instanceof TestSuite) {
      for (junit.framework.Test child : Collections.list(((TestSuite) node).tests())) {
        collect(child, tests);
      }
    } else if (node instanceof TestDecorator) {
      collect(((TestDecorator) node).getTest(), tests);
    } else {
      tests.put(key(node), key(node));
    }
  }

  private static String key(junit.framework.Test leaf) {
    if (leaf instanceof TestCase) {
      return leaf.getClass().getName() + "#" + JUnit4Names.withoutCase(((TestCase) leaf).getName());
    }
    boolean adapter = leaf.getClass().getName().equals("junit.framework.JUnit4TestAdapter");
    return (adapter ? leaf.toString() : leaf.getClass().getName()) + "#all";
  }

  private static final class Run extends TestResult {
    private final Map<String, Test> byKey = new HashMap<>();
    private final List<Test> tests;
    private final Listener listener;
    private final Set<Test> missing;
    private junit.framework.Test warning;
    private Test current;
    private boolean failed;

    Run(List<Test> tests, Listener listener) {
      this.tests = tests;
      this.listener = listener;
      missing = new LinkedHashSet<>(tests);
      for (Test test : tests) {
        byKey.put(test.key, test);
      }
    }

    /** The tree with only the chosen leaves, or null if it has none. */
    junit.framework.Test select(junit.framework.Test node) throws ReflectiveOperationException {
      if (node instanceof TestSuite) {
        TestSuite suite = new TestSuite();
        for (junit.framework.Test child : Collections.list(((TestSuite) node).tests())) {
          junit.framework.Test selected = select(child);
          if (selected != null) {
            suite.addTest(selected);
          }
        }
        return suite.testCount() == 0 ? null : suite;
      }
      if (node instanceof TestDecorator) {
        junit.framework.Test selected = select(((TestDecorator) node).getTest());
        if (selected != null) {
          Field inner = TestDecorator.class.getDeclaredField("fTest");
          inner.setAccessible(true);
          inner.set(node, selected);
        }
        return selected == null ? null : node;
      }
      Test test = byKey.get(key(node));
      missing.remove(test);
      if (test == null && warning == null && JUnit4Names.isStandIn(key(node))) {
        warning = node;
      }
      return test == null ? null : new Leaf(node, test);
    }

    /** A test whose constructor threw is not in the tree, and a failing stand-in is. */
    void explainMissing() {
      for (Test test : warning == null ? Collections.<Test>emptySet() : missing) {
        new Leaf(warning, test).run(this);
      }
    }

    @Override
    public boolean shouldStop() {
      return listener.stopped();
    }

    @Override
    public void startTest(junit.framework.Test leaf) {
      failed = false;
    }

    @Override
    public void endTest(junit.framework.Test leaf) {
      if (!failed && current != null) {
        listener.outcome(current, "", Status.PASSED, null);
      }
    }

    @Override
    public void addFailure(junit.framework.Test node, AssertionFailedError cause) {
      addError(node, cause);
    }

    @Override
    public void addError(junit.framework.Test node, Throwable cause) {
      failed = true;
      for (Test test : current == null ? tests : Collections.singletonList(current)) {
        listener.outcome(test, current == null ? null : "", Status.FAILED, cause);
      }
    }

    private final class Leaf implements junit.framework.Test {
      private final junit.framework.Test leaf;
      private final Test test;

      Leaf(junit.framework.Test leaf, Test test) {
        this.leaf = leaf;
        this.test = test;
      }

      @Override
      public int countTestCases() {
        return leaf.countTestCases();
      }

      @Override
      public void run(TestResult result) {
        current = test;
        listener.begin(test);
        leaf.run(result);
        listener.end(test);
        current = null;
      }
    }
  }
}
