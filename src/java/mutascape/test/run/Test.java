package mutascape.test.run;

import java.util.List;
import mutascape.shared.wire.Message;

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
  /** The names of its cases whose failure does not count. */
  final List<String> sparedCases;
  final long cpuLimitNs;
  final long wallLimitNs;
  /** The class's name, and `#2` if this is the second time that suites list it. */
  private final String listing;

  Test(Message message) {
    id = (int) message.number("id");
    driver = message.text("driver");
    listing = message.text("class");
    className = listing.split("#")[0];
    key = message.text("key");
    sparedCases = message.list("spared", String.class);
    cpuLimitNs = message.number("cpu_limit_ns");
    wallLimitNs = message.number("wall_limit_ns");
  }

  boolean isFirstListing() {
    return listing.equals(className);
  }

  /** Whether one call of a driver runs both. */
  public boolean runsWith(Test other) {
    return listing.equals(other.listing) && driver.equals(other.driver);
  }
}
