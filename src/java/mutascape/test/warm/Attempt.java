package mutascape.test.warm;

import java.util.List;
import mutascape.shared.wire.Message;
import mutascape.test.run.Result;
import mutascape.test.run.Test;
import mutascape.test.run.TestRun;
import mutascape.test.run.TestServer;
import mutascape.test.run.Threads;

/** One run of tests in a warm JVM, and whether its results can be believed. */
final class Attempt {
  /**
   * Siblings and compiled code change the size of frames, so how deep a fresh JVM could recurse is
   * only known to lie between these two stacks.
   */
  static final long SMALL_STACK = 384 << 10;
  static final long LARGE_STACK = 6 << 20;
  private static final int UNWIND_MS = 200;

  final List<Result> results;
  final long steps;
  /** Why the results are not to be believed, or null. */
  String doubt;
  /** The id of the test in which a loop was proven endless, or null. */
  final Integer endless;
  /** The JVM can serve no further run. */
  boolean jvmSpent;
  /** The loader is as it was before the run. */
  final boolean rolledBack;
  /** How many thread pools the run left waiting for work. */
  final int idlePools;
  /** Why it has left the loader or the JVM unfit for another run, or null. */
  final String note;

  Attempt(Generation generation, int selected, List<Test> tests, int flags, long stackBytes,
      TestRun.Observer observer) throws InterruptedException {
    Hooks.generation = generation;
    Hooks.aborting = false;
    Hooks.selected = 0;
    Hooks.stepsLeft = Hooks.allowance;
    long threads = Threads.startedSoFar();
    Relay relay = new Relay(generation, selected, observer);
    TestRun run =
        new TestRun(generation.loader, generation.drivers, tests, flags | TestRun.DIRECTLY, relay);
    try {
      run.execute(stackBytes);
    } catch (IllegalStateException noFramework) {
      doubt = "framework";
    }
    if (run.overran()) {
      Hooks.abort();
      jvmSpent = !run.endsWithin(UNWIND_MS);
    }
    results = run.results();
    steps = Hooks.allowance - Hooks.stepsLeft;
    boolean starved = Spin.starved() && !Hooks.aborting && failedWith(Hooks.Starved.class);
    boolean proven = Spin.starved() ? starved : Spin.proven();
    endless = proven && !run.isToBeRepeated() && relay.current != null ? relay.current.id : null;
    if ((Hooks.aborting || Spin.starved()) && endless == null) {
      doubt = run.overran() || Spin.starved() || steps > Hooks.allowance ? "slow" : "exit";
    }
    doubt = run.isToBeRepeated() ? "again" : doubt;
    boolean threaded = Threads.startedSoFar() > threads + 1;
    idlePools = threaded ? IdlePools.shutDown() : 0;
    boolean threadsLeft = threaded && Threads.anyLeft();
    boolean broken = !Hooks.aborting && !starved && mayHaveBrokenTheJdk();
    if (!Globals.restore() || Hooks.escaped != null || threadsLeft || broken) {
      doubt = doubt == null ? "escape" : doubt;
      jvmSpent = true;
    }
    if (doubt == null && generation.wasUnfaithful()) {
      doubt = "state";
    }
    rolledBack = !jvmSpent && generation.rollBack();
    note = Hooks.escaped != null ? Hooks.escaped
        : threadsLeft            ? "threads are left"
                                 : generation.whySpoilt();
  }

  /**
   * A class of the JDK that failed to initialise for lack of memory or stack stays broken. An
   * exception in an initialiser has neither cause, and explains why later tests miss its class.
   */
  private boolean mayHaveBrokenTheJdk() {
    boolean isExplained = false;
    for (Result result : results) {
      if (result.failed() && result.causedBy(NoClassDefFoundError.class) && !isExplained) {
        return true;
      }
      isExplained |= result.causedBy(ExceptionInInitializerError.class);
    }
    return failedWith(OutOfMemoryError.class);
  }

  boolean failedWith(Class<?> cause) {
    return results.stream().anyMatch(result -> result.failed() && result.causedBy(cause));
  }

  boolean passed() {
    return doubt == null && endless == null && results.stream().noneMatch(Result::failed);
  }

  Message toMessage() {
    return new Message()
        .with("results", TestServer.messages(results))
        .with("doubt", doubt)
        .with("note", note)
        .with("endless", endless)
        .with("steps", steps)
        .with("spent", jvmSpent);
  }

  /** Prepares the test thread, and passes the run's events on. */
  private static final class Relay implements TestRun.Observer {
    private final Generation generation;
    private final int selected;
    private final TestRun.Observer next;
    private volatile Test current;

    Relay(Generation generation, int selected, TestRun.Observer next) {
      this.generation = generation;
      this.selected = selected;
      this.next = next;
    }

    @Override
    public void starting() {
      Spin.reset();
      generation.prepare();
      Hooks.selected = selected;
      next.starting();
    }

    @Override
    public void beginning(Test test) {
      if (!Hooks.aborting && !Spin.starved()) {
        current = test;
        Spin.restart();
      }
    }

    @Override
    public void segmentEnded(Test test) {
      next.segmentEnded(test);
    }

    @Override
    public void testsShareObjects() {
      next.testsShareObjects();
    }

    @Override
    public void classEnded(List<Result> results) {
      next.classEnded(results);
    }
  }
}
