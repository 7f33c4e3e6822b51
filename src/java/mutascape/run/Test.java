package mutascape.run;

import mutascape.wire.Message;

/** The smallest thing that is selected: a test method, with all its parameters' cases. */
public final class Test {
  /** The controller's number for it. */
  public final int id;
  /** The {@link Driver}'s simple class name. */
  public final String driver;
  /** The class that the build tool would hand to JUnit. */
  public final String className;
  /** Names the test for its driver. */
  public final String key;
  final long cpuLimitNs;
  final long wallLimitNs;

  Test(Message message) {
    id = (int) message.number("id");
    driver = message.text("driver");
    className = message.text("class");
    key = message.text("key");
    cpuLimitNs = message.number("cpu_limit_ns");
    wallLimitNs = message.number("wall_limit_ns");
  }

  /** Whether one call of a driver runs both. */
  public boolean runsWith(Test other) {
    return className.equals(other.className) && driver.equals(other.driver);
  }
}
