package mutascape.test.warm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import mutascape.test.run.Driver;

/**
 * One loader's life. It can serve variant after variant as long as rolling back its {@link
 * Snapshot} gives a program that differs from a fresh one only in having its classes initialised.
 * That holds while each initialiser starts on untouched state, and what it changes beyond its own
 * class can be replayed as {@link SideEffects}.
 */
final class Generation {
  /** What a JVM has learnt of the subject's static initialisers. */
  static final class Initialisers {
    /** Classes that tests first use after changing some state. New loaders start with them. */
    final Set<String> early = new LinkedHashSet<>();
    /** Classes whose initialisers change state in a way that cannot be replayed. */
    final Set<String> meddling = new LinkedHashSet<>();

    /** Changes whenever something is learnt. */
    int learnt() {
      return early.size() + 2 * meddling.size();
    }
  }

  private static final long STATE_BUDGET = 200_000;
  private static final long PROOF_BUDGET = 5_000;

  final SubjectLoader loader;
  final Map<String, Driver> drivers = new HashMap<>();
  private final Initialisers initialisers;
  private final Snapshot snapshot = new Snapshot();
  private final Queue<Class<?>> withoutInitialiser = new ConcurrentLinkedQueue<>();
  private final Queue<String> initialised = new ConcurrentLinkedQueue<>();
  private final BitSet initProbes = new BitSet();
  /** The outermost classes whose initialisers hit those. */
  private final Set<String> initCallers = new LinkedHashSet<>();
  private String outermost;
  /** What the lambdas that initialisers have made stand for. */
  private final Map<Class<?>, String> lambdas = new ConcurrentHashMap<>();
  private volatile int initDepth;
  private final SideEffects sideEffects = new SideEffects();
  /** What differed from the snapshot when each running initialiser began. */
  private final Deque<Map<Cell, Cell>> changesBeforeInit = new ArrayDeque<>();
  private boolean touchedBeforeInit;
  private boolean prepared;
  /** The early class that is being initialised, or null. */
  private String preparing;
  /** For each class with side effects that was initialised early, the early class that did it. */
  private final Map<String, String> earlyCauses = new HashMap<>();
  private volatile boolean unfaithful;
  private boolean proofsAllowed = true;
  /** Why this loader cannot serve another run, or null. */
  private volatile String spoilt;

  /** With no `initialisers` the loader serves one run, and state is only recorded for a proof. */
  Generation(
      ClassStore store, Map<String, ClassStore.Definition> overlay, Initialisers initialisers) {
    this.initialisers = initialisers;
    loader = new SubjectLoader(store, overlay, (type, definition) -> {
      sideEffects.noteDefined(type);
      if (!definition.watched) {
        Hooks.escaped = type + " cannot be rewritten";
      } else if (!definition.hasInitialiser) {
        withoutInitialiser.add(type);
      }
    });
  }

  /** On the test thread, before the first test. */
  void prepare() {
    sideEffects.arm();
    if (initialisers == null || prepared) {
      return;
    }
    prepared = true;
    for (String name : initialisers.early.toArray(new String[0])) {
      preparing = name;
      try {
        initialiseEarly(Class.forName(name, false, loader));
      } catch (ClassNotFoundException inAnotherBundle) {
        initialisers.early.remove(name);
      } catch (Error needsTheTestsState) {
        noteMeddling(name);
      }
      if (spoilt != null) { // else it would spoil every loader, also for tests that never use it
        noteMeddling(name);
        break;
      }
    }
    preparing = null;
  }

  /** Superclasses come first and apart, since what they change would count against the class. */
  private void initialiseEarly(Class<?> type) throws ClassNotFoundException {
    if (type == null || type.getClassLoader() != loader) {
      return;
    }
    initialiseEarly(type.getSuperclass());
    Class.forName(type.getName(), true, loader);
    spoil(snapshot.restore());
    sideEffects.arm();
  }

  boolean isInitialising() {
    return initDepth > 0;
  }

  synchronized void hitWhileInitialising(int probe) {
    initProbes.set(probe);
    initCallers.add(outermost);
  }

  synchronized List<String> initCallers() {
    return new ArrayList<>(initCallers);
  }

  void noteLambda(Class<?> type, String meaning) {
    lambdas.put(type, meaning);
  }

  synchronized BitSet initProbes() {
    return (BitSet) initProbes.clone();
  }

  synchronized void enterInit(String className) {
    if (initialisers != null) {
      catchUp();
      changesBeforeInit.push(snapshot.changedCells());
      if (initDepth == 0) {
        touchedBeforeInit = !changesBeforeInit.peek().isEmpty() || hasChangesBeyondCells();
      }
    }
    if (initDepth == 0) {
      outermost = className;
    }
    initDepth++;
  }

  synchronized void exitInit(String className) {
    initialised.add(className);
    initDepth--;
    if (initialisers == null) {
      return;
    }
    Map<Cell, Cell> before = changesBeforeInit.pop();
    if (touchedBeforeInit) {
      spoil(className + " was initialised after a change to shared state");
      if (initDepth == 0 && !initialisers.meddling.contains(className)) {
        initialisers.early.add(className);
      }
      return;
    }
    catchUp();
    Map<Cell, Cell> changes = snapshot.changedCells();
    before.forEach((cell, value) -> {
      if (!value.hasChanged()) {
        changes.remove(cell);
      }
    });
    // A cell that an outer initialiser had changed too does not start from the snapshot's value.
    if (hasChangesBeyondCells() || !Collections.disjoint(before.keySet(), changes.keySet())
        || changes.keySet().stream().anyMatch(cell -> !cell.restorable)) {
      noteMeddling(className);
    } else if (!changes.isEmpty()) {
      snapshot.addValues(changes.values());
      sideEffects.record(className, changes);
      if (preparing != null) {
        earlyCauses.put(className, preparing);
      }
    }
  }

  synchronized void replay(int type) {
    for (String guessed : sideEffects.replay(type)) {
      spoil("the side effects of " + guessed + "'s initialiser met changed state");
      unfaithful = true;
      if (earlyCauses.containsKey(guessed)) {
        noteMeddling(earlyCauses.get(guessed));
      }
    }
  }

  /** Whether a run may have differed from a fresh JVM's. */
  boolean wasUnfaithful() {
    return unfaithful;
  }

  void spoil(String why) {
    spoilt = spoilt == null ? why : spoilt;
  }

  String whySpoilt() {
    return spoilt;
  }

  void forbidProofs() {
    proofsAllowed = false;
  }

  /** On the test thread: how shared state differs from the start. Null if that cannot be told. */
  synchronized Long digestState() {
    catchUp();
    Digest digest = snapshot.changes(STATE_BUDGET, null);
    Globals.addChanges(digest);
    return digest.finish();
  }

  /** Like {@link #digestState}, with all that a frame's locals lead to. */
  synchronized Long digestForProof(Object[] locals, Sinks sinks) {
    catchUp();
    if (!proofsAllowed || !snapshot.isComplete() || isInitialising()) {
      return null;
    }
    Digest digest = snapshot.changes(PROOF_BUDGET, sinks);
    digest.addLocals(locals);
    return digest.finish();
  }

  /**
   * On the test thread of a loader that serves one run, in which only initialisers have run: all of
   * its static state. Null if that cannot be told.
   */
  synchronized Long digestStart() {
    StartDigest digest = new StartDigest(lambdas);
    catchUp();
    if (!snapshot.isComplete() || snapshot.hasThreadLocals() || Globals.haveChanged()) {
      return null;
    }
    snapshot.classes().forEach(digest::addStatics);
    return digest.finish();
  }

  /** Undoes a run. False if this loader cannot serve another. */
  synchronized boolean rollBack() {
    if (initialisers == null || isInitialising()) {
      spoil(initialisers == null ? "it serves one run" : "an initialiser threw");
    }
    if (spoilt == null) {
      catchUp();
      spoil(snapshot.restore());
    }
    return spoilt == null;
  }

  private boolean hasChangesBeyondCells() {
    return snapshot.hasThreadLocals() || Globals.haveChanged();
  }

  private void noteMeddling(String className) {
    spoil("the initialiser of " + className + " cannot be replayed");
    initialisers.meddling.add(className);
    initialisers.early.remove(className);
  }

  /** Records the classes that are not in the snapshot yet. Doing so may load more of them. */
  private void catchUp() {
    while (!initialised.isEmpty()) {
      try {
        snapshot.add(Class.forName(initialised.remove(), false, loader), true);
      } catch (ClassNotFoundException definedElsewhere) {
        spoil(definedElsewhere.toString());
      }
    }
    while (!withoutInitialiser.isEmpty()) {
      snapshot.add(withoutInitialiser.remove(), false);
    }
  }
}
