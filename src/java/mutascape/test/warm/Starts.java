package mutascape.test.warm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mutascape.shared.wire.Message;
import mutascape.test.run.Result;
import mutascape.test.run.Test;
import mutascape.test.run.TestRun;
import mutascape.test.run.TestServer;

/**
 * A shared loader's initialisers have run the unedited code. It can still serve a sibling that they
 * would have called, if they leave the same state with that sibling in a new loader.
 */
final class Starts {
  private static final long CPU_LIMIT_NS = 250_000_000;
  private static final long WALL_LIMIT_NS = 2_000_000_000;

  private final ClassStore store;
  private final Map<String, ClassStore.Definition> bundle;
  private List<String> classNames = Collections.emptyList();
  /** Of those classes, by sibling. Null where there is none to be had. */
  private final Map<Integer, Long> digests = new HashMap<>();
  private int loaders;
  private boolean jvmSpent;

  Starts(ClassStore store, Map<String, ClassStore.Definition> bundle) {
    this.store = store;
    this.bundle = bundle;
  }

  /** `names` are the classes whose initialisers call the bundle's methods, in order. */
  boolean areAlike(int sibling, List<String> names) throws InterruptedException {
    if (!names.equals(classNames)) {
      classNames = names;
      digests.clear();
    }
    Long unedited = digestOf(0);
    return unedited != null && unedited.equals(digestOf(sibling));
  }

  /** How many it has made since the last call. */
  int takeLoaders() {
    int count = loaders;
    loaders = 0;
    return count;
  }

  boolean hasSpentTheJvm() {
    return jvmSpent;
  }

  private Long digestOf(int sibling) throws InterruptedException {
    if (!digests.containsKey(sibling)) {
      digests.put(sibling, initialise(sibling));
    }
    return digests.get(sibling);
  }

  private Long initialise(int sibling) throws InterruptedException {
    loaders++;
    Generation generation = new Generation(store, bundle, null);
    int outsideCalls = Hooks.outsideCalls;
    // After each class, since a test may use one and not the next.
    List<Long> states = new ArrayList<>();
    TestRun.Observer observer = new TestRun.Observer() {
      @Override
      public void classEnded(List<Result> results) {
        states.add(generation.digestStart());
      }
    };
    Attempt attempt =
        new Attempt(generation, sibling, asTests(classNames), 0, Attempt.SMALL_STACK, observer);
    jvmSpent |= attempt.jvmSpent;
    if (!attempt.passed() || attempt.idlePools > 0 || states.contains(null)) {
      return null;
    }
    return states.stream().reduce((long) Hooks.outsideCalls - outsideCalls, Digest::mix);
  }

  private static List<Test> asTests(List<String> classNames) {
    List<Message> tests = new ArrayList<>();
    for (String name : classNames) {
      tests.add(new Message()
                    .with("id", -1L)
                    .with("driver", "Initialiser")
                    .with("class", name)
                    .with("key", "")
                    .with("spared", Collections.emptyList())
                    .with("cpu_limit_ns", CPU_LIMIT_NS)
                    .with("wall_limit_ns", WALL_LIMIT_NS));
    }
    return TestServer.tests(new Message().with("tests", tests), "tests");
  }
}
