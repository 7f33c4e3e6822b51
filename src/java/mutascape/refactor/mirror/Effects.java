package mutascape.refactor.mirror;

import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** All that evaluating some code may do, as an {@link EffectScanner} finds it. */
final class Effects {
  /** What may end an evaluation early, or keep it from ending. */
  enum Failure {
    NULL("NullPointerException"),
    ARITHMETIC("ArithmeticException"),
    CAST("ClassCastException"),
    ANY(null);

    /** Null if it may be any. */
    final String exception;

    Failure(String exception) {
      this.exception = exception;
    }
  }

  /** Locals and the program's fields. */
  final Set<Node> reads = new HashSet<>();
  final Set<Node> writes = new HashSet<>();
  final Set<Failure> failures = EnumSet.noneOf(Failure.class);
  /** Of all state that is not a local. */
  boolean readsAny;
  boolean writesAny;
  /** Of arrays and of the JDK's objects, but not of the program's fields. */
  boolean readsContents;
  boolean writesContents;
  /** It writes a local that a handler could see. */
  boolean writesInTry;
  /** It may be the first use of a class whose initialisation shows elsewhere. */
  boolean initialises;
  /** It makes an object whose identity could matter. */
  boolean allocates;
  /** It may return, break or continue. */
  boolean jumps;
  /** The first thing of which nothing is known, for messages. */
  String unknown;

  static Effects of(Gate gate, Node node) {
    return new EffectScanner(gate, Collections.emptySet()).add(node).effects;
  }

  /** Whether nobody could tell if it was evaluated. */
  boolean isQuiet() {
    return failures.isEmpty() && !writesAnything() && !initialises;
  }

  /** Whether it gives the same again, as long as what it reads stays. */
  boolean isRepeatable() {
    return !writesAnything() && !allocates;
  }

  boolean commutesWith(Effects other) {
    Set<Failure> both = new HashSet<>(failures);
    both.addAll(other.failures);
    boolean failAlike = both.size() == 1 && !both.contains(Failure.ANY);
    return !isFelt(other) && !other.isFelt(this)
        && (failures.isEmpty() || other.failures.isEmpty() || failAlike);
  }

  boolean disturbs(Effects other) {
    Set<Node> touched = new HashSet<>(other.reads);
    touched.addAll(other.writes);
    return !Collections.disjoint(writes, touched)
        || writesState() && (other.readsAny || other.writesAny)
        || (writesAny || writesContents) && (other.readsContents || other.writesContents)
        || writesAny && touched.stream().anyMatch(it -> it.isField() && !it.has(Modifier.FINAL));
  }

  boolean writesAnything() {
    return writesState() || !writes.isEmpty();
  }

  /** For the end of a message. */
  String ignorance() {
    return unknown == null ? "" : ", and what " + unknown + " does is not known";
  }

  void failIf(boolean condition, Failure failure) {
    if (condition) {
      failures.add(failure);
    }
  }

  void doAnything(String what) {
    readsAny = true;
    writesAny = true;
    failures.add(Failure.ANY);
    unknown = unknown == null ? what : unknown;
  }

  private boolean writesState() {
    return writesAny || writesContents || writes.stream().anyMatch(Node::isField);
  }

  private boolean touchesState() {
    return writesState() || readsAny || readsContents || initialises
        || reads.stream().anyMatch(it -> it.isField() && !it.has(Modifier.FINAL));
  }

  /** Whether doing this before the other, and not after, could show. */
  private boolean isFelt(Effects other) {
    return disturbs(other) || initialises && other.touchesState()
        || !failures.isEmpty() && (other.writesState() || other.writesInTry || other.initialises)
        || jumps && !other.isQuiet();
  }
}
