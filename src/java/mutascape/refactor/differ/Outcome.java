package mutascape.refactor.differ;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;

/** What one step did on one side. */
final class Outcome {
  static final String RESULT = "result";
  static final String MESSAGE = "exception message";
  static final String OUT = "standard output";
  static final String ERR = "standard error";
  static final String OVERFLOW = "throws java.lang.StackOverflowError";

  enum End {
    RETURNED,
    THREW,
    /** A value that it needs was not made. */
    SKIPPED,
    /** It ran out of steps, memory or stack. */
    EXHAUSTED,
    /** It blocked, or ran on in a library. */
    HUNG,
    /** What it did says nothing about the program. */
    VOID
  }

  End end = End.SKIPPED;
  long steps;
  /** It went somewhere that no call had been. */
  boolean novel;
  BitSet entered = new BitSet();
  /** By aspect: the four above, or the expression that reads some state on the side before. */
  final Map<String, String> seen = new LinkedHashMap<>();
  /** For each such expression, the one for this side. */
  final Map<String, String> expressions = new LinkedHashMap<>();

  boolean isFinished() {
    return end == End.RETURNED || end == End.THREW;
  }
}
