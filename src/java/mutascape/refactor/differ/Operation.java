package mutascape.refactor.differ;

import java.lang.reflect.Type;
import java.util.List;

/** Something that a step does on both sides: a call of the program, or the making of a value. */
abstract class Operation {
  static final long FIRST_FUEL = 30_000;

  /** As the model before has them. A receiver comes first. */
  Type[] parameters = {};
  Type result;
  boolean hasReceiver;

  /** The steps that one call may take. */
  long fuel = FIRST_FUEL;
  int compared;
  int unfinished;
  /** It once ran long, so it mostly gets small numbers. */
  boolean costly;
  int hangs;
  boolean reachesChange;

  /** What the program throws comes wrapped in an InvocationTargetException. */
  abstract Object apply(World world, Object[] arguments) throws ReflectiveOperationException;

  /** As a Java expression. */
  abstract String code(int side, List<String> arguments);

  /** The type of that expression, if a cast may be needed to give it the step's. */
  Class<?> erasedResult(int side) {
    return null;
  }

  /** The cast that a literal argument needs to choose this overload, or null. */
  Class<?> castOf(int side, int index) {
    return null;
  }
}
