package mutascape.warm;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import mutascape.run.Driver;

/**
 * One loader's life. It can serve variant after variant as long as rolling back its {@link
 * Snapshot} gives a program that differs from a fresh one only in having its classes initialised.
 * That holds while each initialiser starts on untouched state and changes none but its own.
 */
final class Generation {
  /** What a JVM has learnt of the subject's static initialisers. */
  static final class Initialisers {
    /** Classes that tests first use after changing some state. New loaders start with them. */
    final Set<String> early = new LinkedHashSet<>();
    /** Classes whose initialisers change other classes' state. */
    final Set<String> meddling = new LinkedHashSet<>();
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
  private volatile int initDepth;
  private boolean changedBeforeInit;
  private boolean prepared;
  private boolean proofsAllowed = true;
  private volatile boolean spoilt;

  /** With no `initialisers` the loader serves one run, and state is only recorded for a proof. */
  Generation(
      ClassStore store, Map<String, ClassStore.Definition> overlay, Initialisers initialisers) {
    this.initialisers = initialisers;
    loader = new SubjectLoader(store, overlay, (type, definition) -> {
      if (!definition.watched) {
        Hooks.escape();
      } else if (!definition.hasInitialiser) {
        withoutInitialiser.add(type);
      }
    });
  }

  /** On the test thread, before the first test. */
  void prepare() {
    if (initialisers == null || prepared) {
      return;
    }
    prepared = true;
    for (String name : initialisers.early.toArray(new String[0])) {
      try {
        Class.forName(name, true, loader);
      } catch (ClassNotFoundException inAnotherBundle) {
        initialisers.early.remove(name);
      } catch (Error needsTheTestsState) {
        noteMeddling(name);
      }
    }
  }

  boolean isInitialising() {
    return initDepth > 0;
  }

  synchronized void hitWhileInitialising(int probe) {
    initProbes.set(probe);
  }

  synchronized BitSet initProbes() {
    return (BitSet) initProbes.clone();
  }

  synchronized void enterInit() {
    if (initDepth++ == 0 && initialisers != null) {
      changedBeforeInit = hasChanged();
    }
  }

  synchronized void exitInit(String className) {
    initialised.add(className);
    initDepth--;
    if (initialisers == null) {
      return;
    }
    catchUp();
    if (initDepth == 0 && changedBeforeInit) {
      spoil();
      if (!initialisers.meddling.contains(className)) {
        initialisers.early.add(className);
      }
    } else if (initDepth == 0 && hasChanged()) {
      noteMeddling(className);
    }
  }

  void spoil() {
    spoilt = true;
  }

  void forbidProofs() {
    proofsAllowed = false;
  }

  /** On the test thread: how shared state differs from the start. Null if that cannot be told. */
  synchronized Long digestState() {
    catchUp();
    Digest digest = snapshot.changes(STATE_BUDGET, false);
    Globals.addChanges(digest);
    return digest.finish();
  }

  /** Like {@link #digestState}, with all that a frame's locals lead to. */
  synchronized Long digestForProof(Object[] locals) {
    catchUp();
    if (!proofsAllowed || !snapshot.isComplete() || isInitialising()) {
      return null;
    }
    Digest digest = snapshot.changes(PROOF_BUDGET, true);
    digest.addElements(locals);
    return digest.finish();
  }

  /** Undoes a run. False if this loader cannot serve another. */
  synchronized boolean rollBack() {
    if (initialisers == null || spoilt || isInitialising()) { // the last: an initialiser threw
      return false;
    }
    catchUp();
    return snapshot.restore();
  }

  private boolean hasChanged() {
    catchUp();
    return snapshot.hasChanged() || Globals.haveChanged();
  }

  private void noteMeddling(String className) {
    spoil();
    initialisers.meddling.add(className);
    initialisers.early.remove(className);
  }

  /** Records the classes that are not in the snapshot yet. Doing so may load more of them. */
  private void catchUp() {
    while (!initialised.isEmpty()) {
      try {
        snapshot.add(Class.forName(initialised.remove(), false, loader), true);
      } catch (ClassNotFoundException definedElsewhere) {
        spoil();
      }
    }
    while (!withoutInitialiser.isEmpty()) {
      snapshot.add(withoutInitialiser.remove(), false);
    }
  }
}
