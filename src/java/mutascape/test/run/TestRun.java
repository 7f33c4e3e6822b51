package mutascape.test.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs tests in order on a new thread while the calling thread watches their limits. Time passes in
 * segments, each either a test or what its class does between tests; the limits hold for each.
 */
public final class TestRun implements Driver.Listener {
  /** Is told of the run's progress, on the test thread. */
  public interface Observer {
    default void starting() {}

    default void beginning(Test test) {}

    /** `test` is null if the segment lay between tests. */
    default void segmentEnded(Test test) {}

    default void testsShareObjects() {}

    default void classEnded(List<Result> results) {}
  }

  /** Ways to run, for or-ing together. */
  public static final int KEEP_GOING = 1;
  public static final int LIST_CASES = 2;
  public static final int PRINT_FAILURES = 4;
  /** Plain Jupiter tests are run without the launcher. */
  public static final int DIRECTLY = 8;
  /** Classes share their framework's session, as under a build tool. */
  static final int ONE_SESSION = 16;
  /** A test that fills the heap ends as out of memory before it is full: another JVM will judge. */
  static final int SPARE_HEAP = 32;

  static final String THREAD_NAME = "main";

  private static final int POLL_MS = 10;
  private static final Set<Integer> NEED_LAUNCHER = new HashSet<>();
  /** Given up when the heap is full, to have room for saying so. */
  private static volatile byte[] reserve = new byte[2 << 20];

  private final ClassLoader loader;
  private final Map<String, Driver> drivers;
  private final List<Test> tests;
  private final int flags;
  private final Observer observer;
  private final Map<Test, Result> results = new LinkedHashMap<>();
  private final AwakeClock clock = new AwakeClock();
  private final Collectors collectors = new Collectors();
  private Thread thread;
  private long threadId;
  /** Of the session that is running. */
  private List<Test> unreported;
  /** What the current class does between its tests, in the name of one of them. */
  private Result setUp;
  private volatile Segment segment;
  private volatile boolean stopped;
  private volatile boolean overran;
  private volatile boolean toBeRepeated;
  private Throwable fault;

  /** `drivers` caches the loader's drivers by name. */
  public TestRun(ClassLoader loader, Map<String, Driver> drivers, List<Test> tests, int flags,
      Observer observer) {
    this.loader = loader;
    this.drivers = drivers;
    this.tests = tests;
    this.flags = flags;
    this.observer = observer;
  }

  TestRun(List<Test> tests, int flags, Observer observer) {
    this(ClassLoader.getSystemClassLoader(), new HashMap<>(), tests, flags, observer);
  }

  /**
   * Returns when the tests have ended or one has overrun a limit, in which case it is still going.
   * A `stackBytes` of 0 gives the JVM's usual stack.
   */
  @SuppressWarnings("deprecation") // getId's successor needs Java 19
  public void execute(long stackBytes) throws InterruptedException {
    Threads.helpersCpuNs(); // takes stock of the threads before there are more
    thread = new Thread(null, new Runnable() {
      @Override
      public void run() {
        runAll();
      }
    }, THREAD_NAME, stackBytes);
    threadId = thread.getId();
    thread.setContextClassLoader(loader);
    thread.start();
    for (thread.join(POLL_MS); thread.isAlive() && !overran; thread.join(overran ? 1 : POLL_MS)) {
      try {
        watch();
      } catch (OutOfMemoryError full) { // the test will meet it too
        reserve = null;
      }
    }
    if (fault != null) {
      throw new IllegalStateException("the test framework cannot be started", fault);
    }
  }

  public boolean overran() {
    return overran;
  }

  /** Whether the results are void, and another run will go another way. */
  public boolean isToBeRepeated() {
    return toBeRepeated;
  }

  public boolean endsWithin(long milliseconds) throws InterruptedException {
    thread.join(milliseconds);
    return !thread.isAlive();
  }

  public synchronized List<Result> results() {
    return new ArrayList<>(results.values());
  }

  @Override
  public void enterClassOf(Test test) {
    Test previous = setUp.test;
    if (test.runsWith(previous)) {
      return;
    }
    nextSegment(test, false);
    List<Test> finished = new ArrayList<>();
    for (Test other : unreported) {
      if (other.runsWith(previous) && results.containsKey(other)) {
        finished.add(other);
      }
    }
    unreported.removeAll(new HashSet<>(finished));
    report(finished);
    setUp = new Result(test);
    observer.beginning(test);
  }

  @Override
  public void begin(Test test) {
    observer.beginning(test);
    nextSegment(test, true);
  }

  @Override
  public void end(Test test) {
    nextSegment(test, false);
  }

  @Override
  public void outcome(Test test, String name, Driver.Status status, Throwable cause) {
    if (stopped || test.sparedCases.contains(name)) {
      return;
    }
    if (cause instanceof OutOfMemoryError) {
      reserve = null;
    }
    Result result = resultOf(test);
    result.add(status, cause);
    if ((flags & LIST_CASES) != 0 && (name != null || result.cases.isEmpty())) {
      result.addCase(name == null ? "" : name, status);
    }
    if (status == Driver.Status.FAILED) {
      stopped = (flags & KEEP_GOING) == 0;
      if ((flags & PRINT_FAILURES) != 0 && cause != null) {
        cause.printStackTrace();
      }
    }
  }

  @Override
  public void testsShareObjects() {
    observer.testsShareObjects();
  }

  @Override
  public void startAgainWithLauncher(Test test) {
    NEED_LAUNCHER.add(test.id);
    toBeRepeated = true;
    stopped = true;
  }

  @Override
  public boolean needsLauncher(Test test) {
    return NEED_LAUNCHER.contains(test.id) || !test.sparedCases.isEmpty(); // only it names cases
  }

  @Override
  public boolean stopped() {
    return stopped;
  }

  private synchronized Result resultOf(Test test) {
    if (!results.containsKey(test)) {
      results.put(test, new Result(test));
    }
    return results.get(test);
  }

  private void runAll() {
    try {
      for (Test test : tests) {
        if (!drivers.containsKey(test.driver)) {
          boolean directly = (flags & DIRECTLY) != 0 && test.driver.equals("Platform");
          drivers.put(test.driver, Driver.load(directly ? "Jupiter" : test.driver, loader));
        }
      }
      observer.starting();
      for (int first = 0, last = 0; first < tests.size() && !stopped; first = last) {
        while (last < tests.size() && shareASession(tests.get(first), tests.get(last))) {
          last++;
        }
        runSession(tests.subList(first, last));
      }
    } catch (OutOfMemoryError full) {
      reserve = null;
      resultOf(segment == null ? tests.get(0) : segment.test).endWith("out-of-memory", "");
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      fault = e;
    }
  }

  private boolean shareASession(Test first, Test other) {
    return other.runsWith(first)
        || (flags & ONE_SESSION) != 0 && other.driver.equals(first.driver)
        && drivers.get(first.driver).runsManyClasses() && other.isFirstListing();
  }

  private void runSession(List<Test> group) {
    Test first = group.get(0);
    unreported = new ArrayList<>(group);
    observer.beginning(first);
    setUp = new Result(first);
    segment = new Segment(first, false);
    try {
      drivers.get(first.driver).run(Class.forName(first.className, false, loader), group, this);
    } catch (Throwable escaped) {
      Segment last = segment;
      for (Test test : group) {
        if (test == last.test || !last.inTest && test.runsWith(last.test)) {
          outcome(test, null, Driver.Status.FAILED, escaped);
        }
      }
      // Either has ended the session early, so that the rest did not run.
      if (escaped instanceof OutOfMemoryError || !first.runsWith(group.get(group.size() - 1))) {
        stopped = true;
      }
    }
    nextSegment(segment.test, false);
    report(unreported);
  }

  private void report(List<Test> group) {
    List<Result> finished = new ArrayList<>();
    for (Test test : group) {
      if (!stopped || results.containsKey(test)) {
        Result result = resultOf(test);
        result.setUpCpuNs = setUp.cpuNs;
        result.setUpWallNs = setUp.wallNs;
        finished.add(result);
      }
    }
    observer.classEnded(finished);
  }

  private void nextSegment(Test test, boolean inTest) {
    Segment ended = segment;
    Result charged = ended.inTest ? resultOf(ended.test) : setUp;
    charged.wallNs += ended.wallNs();
    charged.cpuNs += ended.cpuNs();
    observer.segmentEnded(ended.inTest ? ended.test : null);
    segment = new Segment(test, inTest);
  }

  private void watch() {
    Threads.sampleHelpers(threadId);
    Segment current = segment;
    if (current == null) {
      return;
    }
    long cpuNs = current.cpuNs();
    long wallNs = current.wallNs();
    boolean isLate = cpuNs > current.test.cpuLimitNs || wallNs > current.test.wallLimitNs;
    boolean isCrowded =
        (flags & SPARE_HEAP) != 0 && collectors.overrun(current, current.test.cpuLimitNs);
    if ((isLate || isCrowded) && current == segment) {
      overran = true;
      if (!stopped) {
        stopped = true;
        Result result = resultOf(current.test);
        result.cpuNs += cpuNs;
        result.wallNs += wallNs;
        result.endWith(isLate ? "timeout" : "out-of-memory", "");
      }
    }
  }

  private final class Segment {
    /** The test that is running or, between tests, the nearest one. */
    final Test test;
    final boolean inTest;
    private final long startWallNs = clock.nanoTime();
    private final long startCpuNs = totalCpuNs();

    Segment(Test test, boolean inTest) {
      this.test = test;
      this.inTest = inTest;
    }

    long wallNs() {
      return clock.nanoTime() - startWallNs;
    }

    long cpuNs() {
      return Math.max(0, totalCpuNs() - startCpuNs);
    }

    private long totalCpuNs() {
      return Threads.BEAN.getThreadCpuTime(threadId) + Threads.helpersCpuNs();
    }
  }
}
