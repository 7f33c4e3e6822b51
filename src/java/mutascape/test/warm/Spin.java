package mutascape.test.warm;

import java.util.HashSet;
import java.util.Set;
import mutascape.test.run.Threads;

/**
 * Proves loops endless. If one frame is at one loop's head twice with equal locals and an equal
 * heap, and neither another thread nor the world outside had a say in between, it will be there for
 * ever. Now and then, ever more rarely, a few iterations in a row are looked at.
 */
final class Spin {
  private static final int FIRST_FUEL = 20_000;
  private static final int MAX_FUEL = 4_000_000;
  private static final int LOOKS = 96;
  private static final int MAX_PASSES = 20_000;

  private static int nextFuel;
  private static int looksLeft;
  /** Every other time a loop gets no two looks in a row, which leaves some for those around it. */
  private static boolean isBrief;
  private static Spin lastFrame;
  private static int lastLoop;
  private static int passesLeft;
  private static long threadsStarted;
  private static Thread thread;
  private static volatile boolean proven;
  private static volatile boolean starved;

  private final Set<Long> states = new HashSet<>();
  private int outsideCalls = Hooks.outsideCalls;

  private Spin() {}

  /** To be called on the test thread, before any test. */
  static void reset() {
    threadsStarted = Threads.startedSoFar();
    thread = Thread.currentThread();
    proven = false;
    starved = false;
    restart();
  }

  /** A new test gets an early look. */
  static void restart() {
    nextFuel = FIRST_FUEL;
    refuel();
    isBrief = false;
  }

  static boolean proven() {
    return proven;
  }

  /** Whether a loop could end only by filling the heap, and was ended as if it had. */
  static boolean starved() {
    return starved;
  }

  static void noteRead(Object operand) {
    if (Thread.currentThread() == thread) {
      Hooks.sinks.noteRead(operand);
    }
  }

  static void noteAllRead() {
    if (Thread.currentThread() == thread) {
      Hooks.sinks.noteAllRead();
    }
  }

  /** `locals` is null where the frame's state cannot be captured. */
  static Object observe(Object memory, int loop, Object[] locals) {
    Hooks.fuel = 0;
    if (Hooks.aborting) {
      throw new Hooks.Abort();
    }
    if (Thread.currentThread() != thread) {
      Hooks.fuel = FIRST_FUEL;
      return memory;
    }
    Spin spin = memory == null ? new Spin() : (Spin) memory;
    if (isBrief && spin == lastFrame && loop == lastLoop && --passesLeft > 0) {
      return spin;
    }
    lastFrame = spin;
    lastLoop = loop;
    Long state = null;
    if (locals != null && Threads.startedSoFar() == threadsStarted) {
      Hooks.sinks = Hooks.sinks == null ? new Sinks() : Hooks.sinks;
      state = Hooks.generation.digestForProof(locals, Hooks.sinks);
    }
    if (state == null || --looksLeft <= 0) {
      refuel();
      return memory;
    }
    if (spin.outsideCalls != Hooks.outsideCalls) {
      spin.outsideCalls = Hooks.outsideCalls;
      spin.states.clear();
      looksLeft -= LOOKS / 16;
    }
    if (!spin.states.add(Digest.mix(state, loop))) {
      if (Hooks.sinks.mayGrow()) {
        starved = true;
        refuel();
        throw new Hooks.Starved();
      }
      proven = true;
      Hooks.exit();
    }
    return spin;
  }

  private static void refuel() {
    if (Hooks.sinks != null) { // reads go unseen from here on
      Hooks.sinks.noteAllRead();
      Hooks.sinks = null;
    }
    Hooks.fuel = nextFuel;
    nextFuel = Math.min(MAX_FUEL, nextFuel * 8);
    looksLeft = LOOKS;
    passesLeft = MAX_PASSES;
    isBrief = !isBrief;
  }
}
