package mutascape.refactor.differ;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One statement of a generated sequence. It never changes. */
final class Step {
  /** An argument that is an earlier step's value. Any other argument is a literal. */
  static final class Use {
    final int id;

    Use(int id) {
      this.id = id;
    }
  }

  final int id;
  final Operation operation;
  final Shape[] parameters;
  final Object[] arguments;
  final Shape result;

  Step(int id, Operation operation, Shape[] parameters, Object[] arguments, Shape result) {
    this.id = id;
    this.operation = operation;
    this.parameters = parameters;
    this.arguments = arguments;
    this.result = result;
  }

  Step with(int index, Object argument) {
    Object[] changed = arguments.clone();
    changed[index] = argument;
    return new Step(id, operation, parameters, changed, result);
  }

  /** A sequence without some of its steps, and without those that need them. */
  static List<Step> without(List<Step> steps, int from, int to) {
    List<Step> kept = new ArrayList<>();
    Set<Integer> known = new HashSet<>();
    for (int i = 0; i < steps.size(); i++) {
      boolean keep = i < from || i >= to;
      for (Object argument : steps.get(i).arguments) {
        keep &= !(argument instanceof Use) || known.contains(((Use) argument).id);
      }
      if (keep) {
        kept.add(steps.get(i));
        known.add(steps.get(i).id);
      }
    }
    return kept;
  }

  /** The largest magnitude among a sequence's numbers. NaN if one is. */
  static double magnitude(List<Step> steps) {
    double most = 0;
    for (Step step : steps) {
      for (Object argument : step.arguments) {
        if (argument instanceof Number) {
          most = Math.max(most, Math.abs(((Number) argument).doubleValue()));
        }
      }
    }
    return most;
  }
}
