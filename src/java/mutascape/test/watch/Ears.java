package mutascape.test.watch;

import java.lang.reflect.Proxy;
import java.security.CodeSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import mutascape.test.agent.Callers;
import mutascape.test.agent.HookSet;

/**
 * Finds the places where the build tool starts a test framework, and puts an {@link Ear} there. A
 * test may start a framework too, and that is left alone.
 */
final class Ears {
  private static final String NOTIFIER = "org/junit/runner/notification/RunNotifier";
  private static final String PLATFORM = "org/junit/platform/launcher/core/";

  private final Map<String, Ear> ears = new ConcurrentHashMap<>();

  void addTo(HookSet hooks) {
    addJUnit3(hooks);
    addJUnit4(hooks);
    hooks.after(PLATFORM + "DefaultLauncher.<init>(", (launcher, none) -> {
      if (isCalledByTool()) {
        ear("Platform", launcher).listenTo(launcher);
      }
    });
    hooks.before(PLATFORM + "LauncherDiscoveryRequestBuilder.build(", (builder, none) -> {
      if (isCalledByTool()) {
        ear("Platform", builder).narrow(builder, null);
      }
    });
    hooks.before("org/testng/TestNG.run()", (testNg, none) -> {
      if (Callers.isBuildTool(Callers.nearest("org.testng."))) {
        ear("TestNg", testNg).listenTo(testNg);
      }
    });
  }

  private void addJUnit3(HookSet hooks) {
    hooks.before("junit/framework/TestResult.addListener(", (result, listener) -> {
      if (Callers.isBuildTool(classOf(listener).getName())) {
        ear("JUnit3", result).listenTo(result);
      }
    });
    // JUnit 4 filters no deeper into a JUnit 3 suite than its first level.
    hooks.skipIf("junit/framework/TestCase.run(Ljunit/framework/TestResult;)V",
        (test, result) -> !Watch.isInTest() && ear("JUnit3", result).narrow(test, result));
  }

  private void addJUnit4(HookSet hooks) {
    hooks.before(NOTIFIER + ".addListener(", (notifier, listener) -> {
      String name = classOf(listener).getName();
      boolean ofVintage = name.startsWith("org.junit.vintage.") && !Watch.isInTest();
      if (Callers.isBuildTool(name) || ofVintage) {
        ear("JUnit4", notifier).listenTo(notifier);
      } else if (isProjects(classOf(listener)) && isCalledByTool()) {
        Watch.needsTool("the build adds the listener " + name);
      }
    });
    hooks.after("org/junit/runners/model/RunnerBuilder.safeRunnerForClass(", (runner, origin) -> {
      if (runner != null && !Watch.isInTest()) {
        ear("JUnit4", runner).noteOrigin(runner, (Class<?>) origin);
      }
    });
    String run = "*.run(L" + NOTIFIER + ";)V";
    hooks.after(run, (runner, notifier) -> {
      if (ears.containsKey("JUnit4")) {
        ears.get("JUnit4").finish(notifier);
      }
    });
    hooks.skipIf(run,
        (runner,
            notifier) -> ears.containsKey("JUnit4") && ears.get("JUnit4").narrow(runner, notifier));
  }

  private static boolean isCalledByTool() {
    return !Watch.isInTest() && Callers.isBuildTool(Callers.nearest("org.junit."));
  }

  private static Class<?> classOf(Object listener) {
    boolean isProxy = listener != null && Proxy.isProxyClass(listener.getClass());
    Object real = isProxy ? Proxy.getInvocationHandler(listener) : listener;
    return real == null ? Void.class : real.getClass();
  }

  private static boolean isProjects(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return source != null && source.getLocation() != null
        && source.getLocation().getPath().endsWith("/") && !type.getName().startsWith("org.junit.");
  }

  private Ear ear(String framework, Object itsObject) {
    Ear known = ears.get(framework);
    if (known != null) {
      return known;
    }
    try {
      ClassLoader loader = new EarLoader(itsObject.getClass().getClassLoader());
      Class<?> type = loader.loadClass("mutascape.test.ears." + framework + "Ear");
      ears.putIfAbsent(framework, (Ear) type.getConstructor().newInstance());
      return ears.get(framework);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("mutascape cannot listen to " + framework, e);
    }
  }
}
