package mutascape.test.ears;

import java.lang.reflect.Field;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import mutascape.test.run.Driver.Status;
import mutascape.test.watch.Ear;
import mutascape.test.watch.Heard;
import mutascape.test.watch.Watch;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;

/** Every engine of the JUnit Platform but Vintage, whose tests {@link JUnit4Ear} hears. */
public final class PlatformEar implements Ear, TestExecutionListener, PostDiscoveryFilter {
  private static final String VINTAGE = "[engine:junit-vintage]";

  /** By unique id, as discovery found them. A test's cases are added below it as it runs. */
  private final NavigableMap<String, Heard> tests = new ConcurrentSkipListMap<>();

  /** {@link mutascape.test.watch.Ears} makes the instance. */
  public PlatformEar() {}

  @Override
  public void listenTo(Object launcher) {
    Watch.noteLaunch(Launcher.class);
    ((Launcher) launcher).registerTestExecutionListeners(this);
  }

  @Override
  public boolean narrow(Object builder, Object none) {
    Watch.noteLaunch(Launcher.class);
    ((LauncherDiscoveryRequestBuilder) builder).filters(this);
    try {
      Field settings = builder.getClass().getDeclaredField("configurationParameters");
      settings.setAccessible(true);
      Watch.noteSettings(new HashMap<>((Map<?, ?>) settings.get(builder)));
    } catch (ReflectiveOperationException | RuntimeException hidden) {
      return false; // a test that needs them will be left to the build tool
    }
    return false;
  }

  @Override
  public FilterResult apply(TestDescriptor node) {
    String id = node.getUniqueId().toString();
    boolean isClass = node.getSource().orElse(null) instanceof ClassSource && !node.isTest();
    if (id.contains(VINTAGE) || node.isRoot() || isClass || !node.getChildren().isEmpty()) {
      return FilterResult.included(null);
    }
    Heard test = describe(node);
    if (!Watch.mayRun(test)) {
      return FilterResult.excluded("left out by mutascape");
    }
    tests.put(id, test);
    return FilterResult.included(null);
  }

  private static Heard describe(TestDescriptor node) {
    String nearest = "";
    String topmost = "";
    for (TestDescriptor at = node; at != null; at = at.getParent().orElse(null)) {
      TestSource source = at.getSource().orElse(null);
      if (source instanceof ClassSource) {
        topmost = ((ClassSource) source).getClassName();
        nearest = nearest.isEmpty() ? topmost : nearest;
      }
    }
    String name = nearest + "#" + node.getDisplayName();
    if (node.getSource().orElse(null) instanceof MethodSource) {
      MethodSource method = (MethodSource) node.getSource().get();
      name = method.getClassName() + "#" + method.getMethodName();
    }
    return new Heard("platform", topmost, name, node.getUniqueId().toString());
  }

  @Override
  public void executionStarted(TestIdentifier node) {
    if (isTopClass(node)) {
      Watch.enter(testsUnder(node));
    }
    Heard test = tests.get(withoutInvocations(node.getUniqueId()));
    if (test != null) {
      Watch.begin(test);
    }
  }

  @Override
  public void executionSkipped(TestIdentifier node, String reason) {
    report(node, Status.SKIPPED, null);
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    Throwable cause = result.getThrowable().orElse(null);
    if (result.getStatus() == TestExecutionResult.Status.FAILED) {
      report(node, Status.FAILED, cause);
    } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
      report(node, Status.SKIPPED, cause);
    } else if (node.isTest()) {
      report(node, Status.PASSED, null);
    }
    Heard test = tests.get(withoutInvocations(node.getUniqueId()));
    if (test != null) {
      Watch.end(test);
    }
    if (isTopClass(node)) {
      Watch.leave();
    }
  }

  private void report(TestIdentifier node, Status status, Throwable cause) {
    StringBuilder name = new StringBuilder();
    String id = withoutInvocations(node.getUniqueId());
    for (; id.contains("/"); id = id.substring(0, id.lastIndexOf('/'))) {
      if (tests.containsKey(id)) {
        Watch.outcome(tests.get(id), node.isTest() ? name.toString() : null, status, cause);
        return;
      }
      name.insert(0, "[" + id.substring(Math.max(id.lastIndexOf('#'), id.lastIndexOf(':')) + 1));
    }
    for (Heard test : testsUnder(node)) {
      Watch.outcome(test, null, status, cause);
    }
  }

  /** A parameterised class runs its tests under ids that discovery did not have. */
  private static String withoutInvocations(String id) {
    return id.replaceAll("/\\[class-template-invocation:#\\d+]", "");
  }

  private static boolean isTopClass(TestIdentifier node) {
    Optional<String> parent = node.getParentId();
    return parent.isPresent() && !parent.get().contains("/") && !parent.get().equals(VINTAGE);
  }

  private Collection<Heard> testsUnder(TestIdentifier node) {
    String prefix = withoutInvocations(node.getUniqueId()) + "/";
    return tests.subMap(prefix, prefix + Character.MAX_VALUE).values();
  }
}
