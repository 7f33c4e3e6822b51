package mutascape.test.watch;

/**
 * Listens to one test framework for {@link Watch}, and keeps the tests that may not run from it.
 */
public interface Ear {
  /** The build tool has made the object through which it will hear of the tests. */
  void listenTo(Object notifier);

  /** The framework is about to be given, or to run, some tests. True if it must not. */
  boolean narrow(Object tests, Object notifier);

  /** The tests that {@link #narrow} let through have ended. */
  default void finish(Object notifier) {}

  /** The framework has turned a class into the tests that {@link #narrow} may be given. */
  default void noteOrigin(Object tests, Class<?> origin) {}
}
