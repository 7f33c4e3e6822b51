package mutascape.test.warm;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import mutascape.shared.wire.Channel;
import mutascape.shared.wire.Message;
import mutascape.test.run.CoverageObserver;
import mutascape.test.run.Test;
import mutascape.test.run.TestRun;
import mutascape.test.run.TestServer;

/** A JVM that runs many variants' tests. docs/engines.md says why its verdicts can be trusted. */
public final class WarmServer implements Channel.Service {
  /** Test frameworks keep hold of old classes, so a JVM is retired after this many loaders. */
  private static final int MAX_GENERATIONS = 500;
  private static final int MAX_CONTROL_ATTEMPTS = 4;
  private static final TestRun.Observer NO_OBSERVER = new TestRun.Observer() {};

  private final Generation.Initialisers initialisers = new Generation.Initialisers();
  private final Map<Integer, Test> tests = new HashMap<>();
  private final Map<Integer, Test> patientTests = new HashMap<>();
  private ClassStore store;
  private int jars;
  private Map<String, ClassStore.Definition> bundle = Collections.emptyMap();
  private Starts starts;
  private Generation shared;
  private Controls controls;
  /** Of the shared loader, by the numbers that the controller knows them by. */
  private final List<Control> usableControls = new ArrayList<>();
  private int generations;

  /** What the unedited code did under a list of tests. */
  private static final class Control {
    /** By test id. */
    final Map<Integer, Trace.Entry> entries;
    final int idlePools;

    Control(Map<Integer, Trace.Entry> entries, int idlePools) {
      this.entries = entries;
      this.idlePools = idlePools;
    }
  }

  private WarmServer() {}

  public static void main(String[] arguments) throws IOException {
    TestServer.imitateTheBuildsJvm();
    Globals.restore(); // takes stock of them
    new Channel(0).serve(new WarmServer());
  }

  @Override
  public Message answer(Message request) throws IOException, InterruptedException {
    int outsideCalls = Hooks.outsideCalls;
    Hooks.allowance = request.has("steps") ? request.number("steps") : Long.MAX_VALUE;
    Message reply = dispatch(request);
    if (generations > MAX_GENERATIONS
        || Hooks.outsideCalls != outsideCalls && Globals.descriptorsLeaked(jars)) {
      reply.with("spent", true);
    }
    return reply;
  }

  private Message dispatch(Message request) throws IOException, InterruptedException {
    switch (request.text("do")) {
      case "open":
        return open(request);
      case "bundle":
        bundle = overlay(request);
        starts = new Starts(store, bundle);
        discard();
        return new Message();
      case "discard":
        discard();
        return new Message();
      case "control":
        return control(request);
      case "start":
        return start(request);
      case "warm":
        return warm(request);
      case "reload":
        return reload(request);
      case "cover":
        return cover(request);
      default:
        throw new IllegalArgumentException("unknown request " + request.text("do"));
    }
  }

  private Message open(Message request) throws IOException {
    List<String> classPath = request.list("class_path", String.class);
    store = new ClassStore(classPath, request.flag("shift_lines"));
    jars =
        classPath.size() + System.getProperty("java.class.path").split(File.pathSeparator).length;
    TestServer.tests(request, "tests").forEach(test -> tests.put(test.id, test));
    TestServer.tests(request, "patient_tests").forEach(test -> patientTests.put(test.id, test));
    return new Message();
  }

  /** Runs the unedited code in the shared loader, again while that teaches us early classes. */
  private Message control(Message request) throws InterruptedException {
    List<Test> all = chosen(request);
    boolean inFull = false;
    for (int attempts = 1;; attempts++) {
      int learnt = initialisers.learnt();
      Trace trace = new Trace(shared(), null);
      Attempt attempt = inShared(
          0, inFull ? all : controls.unknown(all), flags(request), Attempt.SMALL_STACK, trace);
      boolean usable = attempt.passed() && attempt.rolledBack && !trace.diverged();
      Map<Integer, Trace.Entry> entries = usable ? controls.complete(all, trace) : null;
      if (usable && attempt.idlePools == 0) {
        controls.remember(trace);
      }
      if (entries != null) {
        usableControls.add(new Control(entries, attempt.idlePools));
        return describeControl(entries, attempt.toMessage())
            .with("usable", true)
            .with("number", usableControls.size() - 1);
      }
      inFull = usable;
      if (!usable && !isWorthRepeating(attempt, attempts, learnt)) {
        return attempt.toMessage().with("usable", false).with("control_lost", true);
      }
    }
  }

  private Message describeControl(Map<Integer, Trace.Entry> entries, Message reply) {
    List<Message> runs = new ArrayList<>();
    entries.forEach((id, entry)
                        -> runs.add(new Message()
                                        .with("id", id)
                                        .with("probes", list(entry.probes))
                                        .with("changes_state", entry.changesState)));
    return reply.with("tests", runs).with("init_probes", list(shared.initProbes()));
  }

  private static List<Integer> list(BitSet bits) {
    return bits.stream().boxed().collect(Collectors.toList());
  }

  /** Whether the shared loader's initialisers would have left the same state with a sibling. */
  private Message start(Message request) throws InterruptedException {
    boolean alike = starts.areAlike((int) request.number("id"), shared.initCallers());
    generations += starts.takeLoaders();
    return new Message()
        .with("alike", alike)
        .with("results", Collections.emptyList())
        .with("doubt", null)
        .with("spent", starts.hasSpentTheJvm());
  }

  /**
   * Runs a sibling in the shared loader and, unless `blind`, compares its state with a control's.
   */
  private Message warm(Message request) throws InterruptedException {
    int id = (int) request.number("id");
    Control control = usableControls.get((int) request.number("control"));
    boolean blind = request.flag("blind");
    int framesRead = Hooks.framesRead;
    Trace trace = new Trace(shared, control.entries);
    Attempt attempt = inShared(
        id, chosen(request), flags(request), Attempt.SMALL_STACK, blind ? NO_OBSERVER : trace);
    if (attempt.doubt == null && attempt.failedWith(StackOverflowError.class)) {
      boolean lost = shared == null;
      attempt = lost
          ? attempt
          : inShared(id, chosen(request), flags(request), Attempt.LARGE_STACK, NO_OBSERVER);
      if (attempt.doubt == null && (lost || !attempt.failedWith(StackOverflowError.class))) {
        attempt.doubt = lost ? "state" : "stack";
      }
    }
    boolean leavesState = !blind && (trace.diverged() || attempt.idlePools > control.idlePools);
    if (attempt.doubt == null && leavesState) {
      attempt.doubt = "state";
    }
    Message reply = attempt.toMessage();
    if (id == 0 && shared != null) { // it may have initialised classes that no control has
      reply.with("init_probes", list(shared.initProbes()));
    }
    return reply.with("control_lost", shared == null)
        .with("frames", Hooks.framesRead != framesRead);
  }

  /** Runs a sibling, or the request's own classes, in a loader that is then thrown away. */
  private Message reload(Message request) throws IOException, InterruptedException {
    Map<String, ClassStore.Definition> overlay = request.has("classes") ? overlay(request) : bundle;
    int framesRead = Hooks.framesRead;
    Attempt attempt = inNewLoader(overlay, request, Attempt.SMALL_STACK);
    if (attempt.doubt == null && attempt.failedWith(StackOverflowError.class)) {
      attempt = inNewLoader(overlay, request, Attempt.LARGE_STACK);
      if (attempt.doubt == null && !attempt.failedWith(StackOverflowError.class)) {
        attempt.doubt = "stack";
      }
    }
    return attempt.toMessage().with("frames", Hooks.framesRead != framesRead);
  }

  /** Runs one test on untouched state, for its coverage. */
  private Message cover(Message request) throws InterruptedException {
    for (int attempts = 1;; attempts++) {
      int learnt = initialisers.learnt();
      int outsideCalls = Hooks.outsideCalls;
      StateCoverage coverage = new StateCoverage(shared());
      Attempt attempt = inShared(0, chosen(request), 0, 0, coverage);
      if (!isWorthRepeating(attempt, attempts, learnt)) {
        return coverage.report(attempt.results)
            .with("state", coverage.state)
            .with("shares_objects", coverage.sharesObjects)
            .with("outside", Hooks.outsideCalls != outsideCalls)
            .with("doubt", attempt.doubt)
            .with("note", attempt.note)
            .with("spent", attempt.jvmSpent)
            .with("usable", attempt.rolledBack);
      }
    }
  }

  /** Also follows the shared state. */
  private static final class StateCoverage extends CoverageObserver {
    private final Generation generation;
    private boolean sharesObjects;
    /**
     * A digest of all that it has been, which is 0 if it was left alone. Null if that is unknown.
     */
    volatile Long state = 0L;

    StateCoverage(Generation generation) {
      this.generation = generation;
    }

    @Override
    public void testsShareObjects() {
      sharesObjects = true;
    }

    @Override
    public void segmentEnded(Test test) {
      super.segmentEnded(test);
      Long now = state == null ? null : generation.digestState();
      if (now == null) {
        state = null;
      } else if (now != 0) {
        state = Digest.mix(state, now);
      }
    }
  }

  private boolean isWorthRepeating(Attempt attempt, int attempts, int learntBefore) {
    return !attempt.rolledBack && !attempt.jvmSpent && attempts < MAX_CONTROL_ATTEMPTS
        && learntBefore != initialisers.learnt();
  }

  private Attempt inShared(int id, List<Test> chosen, int flags, long stackBytes,
      TestRun.Observer observer) throws InterruptedException {
    Attempt attempt = new Attempt(shared(), id, chosen, flags, stackBytes, observer);
    if (!attempt.rolledBack) {
      discard();
    }
    return attempt;
  }

  private Attempt inNewLoader(Map<String, ClassStore.Definition> overlay, Message request,
      long stackBytes) throws InterruptedException {
    generations++;
    return new Attempt(new Generation(store, overlay, null), (int) request.number("id"),
        chosen(request), flags(request), stackBytes, NO_OBSERVER);
  }

  private Generation shared() {
    if (shared == null) {
      generations++;
      controls = new Controls();
      shared = new Generation(store, bundle, initialisers);
    }
    return shared;
  }

  private void discard() {
    shared = null;
    usableControls.clear();
  }

  private List<Test> chosen(Message request) {
    List<Test> chosen = new ArrayList<>();
    for (int id : request.numbers("tests")) {
      chosen.add((request.flag("patient") ? patientTests : tests).get(id));
    }
    return chosen;
  }

  private static int flags(Message request) {
    return request.flag("keep_going") ? TestRun.KEEP_GOING : 0;
  }

  private Map<String, ClassStore.Definition> overlay(Message request) throws IOException {
    Map<String, ClassStore.Definition> overlay = new HashMap<>();
    ClassStore.Definition like = null; // a new class is taken to come from its neighbour's folder
    for (Map.Entry<String, byte[]> file : request.map("classes", byte[].class).entrySet()) {
      String name = file.getKey().replace('/', '.');
      ClassStore.Definition own = name.contains("$") && like != null ? null : store.find(name);
      like = own == null ? like : own;
      overlay.put(name, store.define(file.getValue(), like));
    }
    for (String name : request.list("removed", String.class)) {
      overlay.put(name.replace('/', '.'), null);
    }
    return overlay;
  }
}
