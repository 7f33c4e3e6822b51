package mutascape.test.driver;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import mutascape.test.run.Driver;
import mutascape.test.run.Test;

/** Takes a class's static initialiser for its one test, so that it runs under a test's limits. */
public final class Initialiser implements Driver {
  /** {@link Driver#load} makes the instance. */
  public Initialiser() {}

  @Override
  public Map<String, String> discover(Class<?> type) {
    return Collections.emptyMap();
  }

  @Override
  public void run(Class<?> type, List<Test> tests, Listener listener)
      throws ClassNotFoundException {
    Test test = tests.get(0);
    listener.begin(test);
    Class.forName(type.getName(), true, type.getClassLoader());
    listener.outcome(test, null, Status.PASSED, null);
    listener.end(test);
  }
}
