package mutascape.test.run;

import java.util.Collections;
import java.util.List;
import java.util.Map;

/** One test framework. Its classes are loaded beside the subject's, to see the subject's JUnit. */
public interface Driver {
  /** How a case ended. A test has the last status in this order that any of its cases has. */
  enum Status { SKIPPED, PASSED, FAILED }

  /** Hears of a class's progress. */
  interface Listener {
    /** For a driver that {@link #runsManyClasses}: the next one is about to be set up. */
    void enterClassOf(Test test);

    /** May come more than once for a test, when its cases alternate with another's. */
    void begin(Test test);

    void end(Test test);

    /** `name` tells a test's cases apart; it is null for a failure or a skip around them. */
    void outcome(Test test, String name, Status status, Throwable cause);

    /** The class's tests share objects that no static field leads to, such as one test instance. */
    void testsShareObjects();

    /** The test turns out to be beyond a shortcut. This run is void, and stops. */
    void startAgainWithLauncher(Test test);

    boolean needsLauncher(Test test);

    boolean stopped();
  }

  /** The classes that a suite stands for, if it does nothing but list them. Else the class. */
  default List<Class<?>> members(Class<?> type) {
    return Collections.singletonList(type);
  }

  /** The keys and names of a class's tests, in running order. Empty if it is not this driver's. */
  Map<String, String> discover(Class<?> type) throws Exception;

  /** Whether {@link #run} can be given the tests of several classes, to run in one session. */
  default boolean runsManyClasses() {
    return false;
  }

  void run(Class<?> type, List<Test> tests, Listener listener) throws Exception;

  static Driver load(String name, ClassLoader loader) throws ReflectiveOperationException {
    return (Driver) loader.loadClass("mutascape.test.driver.".concat(name))
        .getConstructor()
        .newInstance();
  }
}
