package mutascape.test.driver;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mutascape.test.run.Driver;
import mutascape.test.run.Test;
import org.opentest4j.TestAbortedException;

/**
 * Stands for {@link Platform} in a warm JVM, and calls the methods of a {@link PlainClass} itself:
 * the launcher takes some fifty times as long as a typical test. All else goes to the launcher.
 */
public final class Jupiter implements Driver {
  /** Thrown where the launcher would do more than we do. */
  static final class NotPlain extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Map<Class<?>, Optional<PlainClass>> classes = new HashMap<>();
  private Platform platform;

  /** {@link Driver#load} makes the instance. */
  public Jupiter() {}

  @Override
  public Map<String, String> discover(Class<?> type) {
    return platform().discover(type);
  }

  @Override
  public void run(Class<?> type, List<Test> tests, Listener listener) {
    PlainClass plain = classes.computeIfAbsent(type, PlainClass::of).orElse(null);
    int direct = 0;
    for (Test test : tests) {
      direct += isDirect(plain, test, listener) ? 1 : 0;
    }
    if (direct == 0 || direct < tests.size() && plain.hasClassSetUp()) {
      platform().run(type, tests, listener);
      return;
    }
    for (int first = 0, last = 0; first < tests.size() && !listener.stopped(); first = last) {
      boolean directly = isDirect(plain, tests.get(first), listener);
      while (last < tests.size() && isDirect(plain, tests.get(last), listener) == directly) {
        last++;
      }
      if (directly) {
        new Run(plain, tests.subList(first, last), listener).runClass();
      } else {
        platform().run(type, tests.subList(first, last), listener);
      }
    }
  }

  private static boolean isDirect(PlainClass plain, Test test, Listener listener) {
    return plain != null && plain.method(test.key) != null && !listener.needsLauncher(test);
  }

  private Platform platform() {
    platform = platform == null ? new Platform() : platform;
    return platform;
  }

  private static final class Run {
    private final PlainClass plain;
    private final List<Test> tests;
    private final Listener listener;
    private int cases;

    Run(PlainClass plain, List<Test> tests, Listener listener) {
      this.plain = plain;
      this.tests = tests;
      this.listener = listener;
    }

    void runClass() {
      List<Test> affected = tests;
      try {
        Throwable cause = setUp(plain.beforeAll, null);
        for (int i = 0; cause == null && i < tests.size() && !listener.stopped(); i++) {
          affected = tests.subList(i, i + 1);
          runTest(tests.get(i));
        }
        affected = tests;
        cause = listener.stopped() ? null : tearDown(plain.afterAll, null, cause);
        for (int i = 0; cause != null && i < tests.size(); i++) {
          listener.outcome(tests.get(i), null, statusOf(cause), cause);
        }
      } catch (NotPlain unusual) {
        affected.forEach(listener::startAgainWithLauncher);
      }
    }

    private void runTest(Test test) {
      PlainMethod method = plain.method(test.key);
      if (method.disabled) {
        listener.outcome(test, "", Status.SKIPPED, null);
        return;
      }
      listener.begin(test);
      cases = 0;
      try {
        method.forEachCase(arguments -> {
          runCase(test, method.method, arguments);
          return !listener.stopped();
        });
      } catch (InvocationTargetException fromFactory) {
        report(test, causeOf(fromFactory));
      }
      if (cases == 0) {
        throw new NotPlain();
      }
      listener.end(test);
    }

    private void runCase(Test test, Method method, Object[] arguments) {
      Throwable cause;
      try {
        Object instance = plain.constructor.newInstance();
        cause = setUp(plain.beforeEach, instance);
        cause = cause == null ? call(method, instance, arguments) : cause;
        cause = tearDown(plain.afterEach, instance, cause);
      } catch (ReflectiveOperationException | LinkageError inConstructor) {
        cause = causeOf(inConstructor);
      }
      if (Thread.currentThread().isInterrupted()) {
        throw new NotPlain();
      }
      report(test, cause);
    }

    private void report(Test test, Throwable cause) {
      cases++;
      listener.outcome(test, "", statusOf(cause), cause);
    }
  }

  /** Up to the first that throws. */
  private static Throwable setUp(List<Method> methods, Object instance) {
    Throwable cause = null;
    for (int i = 0; i < methods.size() && cause == null; i++) {
      cause = call(methods.get(i), instance);
    }
    return cause;
  }

  /** Calls them all. A failure outweighs an earlier failed assumption. */
  private static Throwable tearDown(List<Method> methods, Object instance, Throwable earlier) {
    Throwable cause = earlier;
    for (Method method : methods) {
      Throwable own = call(method, instance);
      cause = own != null && statusOf(cause) != Status.FAILED ? own : cause;
    }
    return cause;
  }

  private static Throwable call(Method method, Object instance, Object... arguments) {
    try {
      method.invoke(instance, arguments);
      return null;
    } catch (ReflectiveOperationException | LinkageError e) {
      return causeOf(e);
    }
  }

  /** JUnit does not catch a lack of memory, and only some versions know JUnit 4's assumptions. */
  private static Throwable causeOf(Throwable thrown) {
    Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
    if (cause instanceof OutOfMemoryError) {
      throw(OutOfMemoryError) cause;
    }
    if (cause.getClass().getName().endsWith("AssumptionViolatedException")) {
      throw new NotPlain();
    }
    return cause;
  }

  private static Status statusOf(Throwable cause) {
    if (cause == null) {
      return Status.PASSED;
    }
    return cause instanceof TestAbortedException ? Status.SKIPPED : Status.FAILED;
  }
}
