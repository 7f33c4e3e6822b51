package mutascape.test.driver;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mutascape.test.run.Driver;
import mutascape.test.run.Test;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Every JUnit Platform engine but Vintage, whose tests the other drivers run directly. */
public final class Platform implements Driver {
  private final Launcher launcher = LauncherFactory.create();

  /** Starts the engines, so that no test is charged for it. */
  public Platform() {
    launcher.execute(request().build());
  }

  @Override
  public Map<String, String> discover(Class<?> type) {
    TestPlan plan =
        launcher.discover(request().selectors(DiscoverySelectors.selectClass(type)).build());
    Map<String, String> tests = new LinkedHashMap<>();
    for (TestIdentifier engine : plan.getRoots()) {
      for (TestIdentifier child : plan.getChildren(engine)) {
        collect(plan, child, type.getName(), tests);
      }
    }
    return tests;
  }

  @Override
  public boolean runsManyClasses() {
    return true;
  }

  @Override
  public void run(Class<?> type, List<Test> tests, Listener listener) {
    List<DiscoverySelector> selectors = new ArrayList<>();
    for (Test test : tests) {
      selectors.add(DiscoverySelectors.selectUniqueId(test.key));
    }
    LauncherDiscoveryRequest request = request().selectors(selectors).build();
    if (!tests.get(0).key.startsWith("[engine:junit-jupiter]") || setsLifecycle(type)
        || request.getConfigurationParameters()
               .get("junit.jupiter.testinstance.lifecycle.default")
               .isPresent()) {
      listener.testsShareObjects();
    }
    try {
      launcher.execute(request, new Run(tests, listener));
    } catch (Stop stop) {
      return;
    }
  }

  /** Jupiter makes an instance for each test, unless a class or one nested in it says otherwise. */
  private static boolean setsLifecycle(Class<?> type) {
    boolean sets = false;
    for (Annotation annotation : type.getAnnotations()) {
      sets |= isLifecycle(annotation)
          || Arrays.stream(annotation.annotationType().getAnnotations())
                 .anyMatch(Platform::isLifecycle);
    }
    return sets || Arrays.stream(type.getDeclaredClasses()).anyMatch(Platform::setsLifecycle);
  }

  private static boolean isLifecycle(Annotation annotation) {
    return annotation.annotationType().getName().equals("org.junit.jupiter.api.TestInstance");
  }

  private static LauncherDiscoveryRequestBuilder request() {
    return LauncherDiscoveryRequestBuilder.request()
        .filters(EngineFilter.excludeEngines("junit-vintage"))
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
  }

  private static void collect(
      TestPlan plan, TestIdentifier node, String className, Map<String, String> tests) {
    TestSource source = node.getSource().orElse(null);
    if (source instanceof MethodSource) {
      MethodSource method = (MethodSource) source;
      tests.put(node.getUniqueId(), method.getClassName() + "#" + method.getMethodName());
      return;
    }
    String name = source instanceof ClassSource ? ((ClassSource) source).getClassName() : className;
    if (node.isTest() || plan.getChildren(node).isEmpty()) {
      tests.put(node.getUniqueId(), name + "#" + node.getDisplayName());
      return;
    }
    for (TestIdentifier child : plan.getChildren(node)) {
      collect(plan, child, name, tests);
    }
  }

  /** The platform cannot be asked to stop, but it lets this kind of error through. */
  private static final class Stop extends OutOfMemoryError {
    private static final long serialVersionUID = 1;
  }

  private static final class Run implements TestExecutionListener {
    private final Map<String, Test> byKey = new HashMap<>();
    /** By the id of a class that stands directly under its engine. */
    private final Map<String, Test> firstOfClass = new HashMap<>();
    private final List<Test> tests;
    private final Listener listener;

    Run(List<Test> tests, Listener listener) {
      this.tests = tests;
      this.listener = listener;
      for (Test test : tests) {
        byKey.put(test.key, test);
        int end = test.key.indexOf("]/", test.key.indexOf("]/") + 1);
        firstOfClass.putIfAbsent(end < 0 ? test.key : test.key.substring(0, end + 1), test);
      }
    }

    @Override
    public void executionStarted(TestIdentifier node) {
      if (listener.stopped()) {
        throw new Stop();
      }
      Test first = firstOfClass.get(node.getUniqueId());
      if (first != null) {
        listener.enterClassOf(first);
      }
      Test test = byKey.get(node.getUniqueId());
      if (test != null) {
        listener.begin(test);
      }
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
      report(node, Status.SKIPPED, null);
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
      if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
        boolean failed = result.getStatus() == TestExecutionResult.Status.FAILED;
        report(node, failed ? Status.FAILED : Status.SKIPPED, result.getThrowable().orElse(null));
      } else if (node.isTest()) {
        report(node, Status.PASSED, null);
      }
      Test test = byKey.get(node.getUniqueId());
      if (test != null) {
        listener.end(test);
      }
    }

    private void report(TestIdentifier node, Status status, Throwable cause) {
      String id = node.getUniqueId();
      StringBuilder name = new StringBuilder();
      for (String at = id; at.contains("/"); at = at.substring(0, at.lastIndexOf('/'))) {
        if (byKey.containsKey(at)) {
          listener.outcome(byKey.get(at), node.isTest() ? name.toString() : null, status, cause);
          return;
        }
        name.insert(0, "[" + at.substring(Math.max(at.lastIndexOf('#'), at.lastIndexOf(':')) + 1));
      }
      for (Test test : tests) {
        if (test.key.startsWith(id + "/")) {
          listener.outcome(test, null, status, cause);
        }
      }
    }
  }
}
