package mutascape.refactor.differ;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Draws sequences of calls, and varies those that went somewhere new. */
final class Generator {
  private static final int MAX_DEPTH = 4;
  private static final int MAX_STEPS = 120;

  private final Catalogue catalogue;
  private final Random random;
  private final Literals literals;
  private final Library library;
  private List<Step> steps;
  private int lastId;

  Generator(Catalogue catalogue, Random random) {
    this.catalogue = catalogue;
    this.random = random;
    literals = new Literals(catalogue.mapping, random);
    library = new Library(catalogue.mapping, random);
  }

  /** A sequence around a call. It lacks the call if no receiver can be made. */
  List<Step> around(Call target, int round) {
    steps = new ArrayList<>();
    Literals.Style[] styles = Literals.Style.values();
    boolean modest = round < 2 || target.costly && random.nextInt(8) > 0;
    literals.startSequence(styles[random.nextInt(modest ? 2 : styles.length)]);
    Step receiver = target.hasReceiver ? object(Shape.of(target.parameters[0]), 0) : null;
    if (target.hasReceiver && receiver == null) {
      return steps;
    }
    boolean stateful = target.hasReceiver || catalogue.mapping.before.hasStaticState;
    for (int i = stateful && round > 0 ? random.nextInt(4) : 0; i > 0; i--) {
      callAny(catalogue.methodsOf(target.owner), target.isConstructor() ? null : receiver);
    }
    Step made = call(target, receiver, null, 0);
    if (!target.isConstructor() && stateful && random.nextInt(40) == 0) {
      for (int i = random.nextInt(40); i > 0; i--) {
        call(target, receiver, null, 0);
      }
    }
    for (int i = random.nextInt(4); i > 0; i--) {
      if (made != null && random.nextBoolean()) {
        made = follow(made);
      } else if (stateful) {
        callAny(catalogue.methodsOf(target.owner), target.isConstructor() ? null : receiver);
      }
    }
    return steps;
  }

  /** {@code operands} are those of the comparisons that the sequence met. */
  List<Step> vary(List<Step> original, double[] operands) {
    steps = new ArrayList<>(original);
    literals.startSequence(Literals.Style.values()[random.nextInt(4)]);
    for (int changes = 1 + random.nextInt(1 + random.nextInt(3)); changes > 0; changes--) {
      int at = random.nextInt(steps.size());
      if (random.nextInt(12) == 0 && steps.size() < MAX_STEPS) {
        Step step = steps.get(at);
        for (int i = 1 << random.nextInt(4); i > 0; i--) {
          steps.add(at + 1,
              new Step(++lastId, step.operation, step.parameters, step.arguments, step.result));
        }
      } else {
        varyLiteral(operands);
      }
    }
    if (random.nextInt(3) == 0) {
      follow(pick(steps)); // to see what the last call has left behind
    }
    return steps;
  }

  private void varyLiteral(double[] operands) {
    List<int[]> places = new ArrayList<>();
    for (int at = 0; at < steps.size(); at++) {
      for (int i = 0; i < steps.get(at).arguments.length; i++) {
        if (Literals.covers(steps.get(at).parameters[i].raw)) {
          places.add(new int[] {at, i});
        }
      }
    }
    if (!places.isEmpty()) {
      int[] place = places.get(places.size() - 1
          - random.nextInt(1 + random.nextInt(2 * places.size())) % places.size());
      Step step = steps.get(place[0]);
      Object old = step.arguments[place[1]];
      boolean anew = old == null || old instanceof Step.Use || random.nextInt(3) == 0;
      steps.set(place[0],
          step.with(place[1],
              anew ? literals.draw(step.parameters[place[1]].raw) : literals.vary(old, operands)));
    }
  }

  /** Does something with a step's value, and gives the step that is best to go on from. */
  private Step follow(Step step) {
    Class<?> type = step.result.raw;
    Step next = callAny(catalogue.mapping.before.defines(type) ? catalogue.methodsOf(type)
            : step.operation instanceof Call                   ? library.readersOf(type)
                                                               : Collections.emptyList(),
        step);
    return next != null && !next.result.raw.isPrimitive() && !Literals.covers(next.result.raw)
        ? next
        : step;
  }

  private Step callAny(List<? extends Operation> operations, Step receiver) {
    Operation chosen = operations.isEmpty() ? null : pick(operations);
    return chosen == null || chosen.hasReceiver && receiver == null
        ? null
        : call(chosen, receiver, null, 0);
  }

  /** {@code made} is the type that a constructor is to give, if that matters. */
  private Step call(Operation operation, Step receiver, Shape made, int depth) {
    if (operation.hangs > 1 || steps.size() > MAX_STEPS) {
      return null;
    }
    Shape context = made != null ? made : operation.hasReceiver ? receiver.result : null;
    Map<Type, Shape> bound = context == null ? Collections.emptyMap() : context.bindings();
    Shape[] parameters = new Shape[operation.parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = Shape.of(operation.parameters[i], bound);
    }
    Shape result = made != null ? made : Shape.of(operation.result, bound);
    return add(new Step(0, operation, parameters, null, result), receiver, depth);
  }

  private Step add(Step plan, Step receiver, int depth) {
    Object[] arguments = new Object[plan.parameters.length];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = i == 0 && plan.operation.hasReceiver ? new Step.Use(receiver.id)
                                                          : argument(plan.parameters[i], depth + 1);
    }
    Step step = new Step(++lastId, plan.operation, plan.parameters, arguments, plan.result);
    steps.add(step);
    return step;
  }

  private Object argument(Shape wanted, int depth) {
    boolean plain = literals.style == Literals.Style.SMALL;
    if (!wanted.raw.isPrimitive() && !plain && random.nextInt(depth > 1 ? 20 : 6) == 0) {
      return null;
    }
    Step step;
    if (!Literals.covers(wanted.raw)) {
      step = object(wanted, depth);
    } else if (wanted.raw == Object.class && !steps.isEmpty() && random.nextBoolean()) {
      Shape other = pick(steps).result; // as for equals
      step = catalogue.mapping.classes.containsKey(other.raw) ? object(other, depth) : null;
    } else {
      step = null;
    }
    return step != null               ? new Step.Use(step.id)
        : Literals.covers(wanted.raw) ? literals.draw(wanted.raw)
                                      : null;
  }

  /** An earlier step of a type, or a new one. Null if none can be made. */
  private Step object(Shape wanted, int depth) {
    if (!steps.isEmpty() && (depth > MAX_DEPTH || random.nextInt(3) == 0)) {
      Step earlier = pick(steps);
      if (earlier.result.fits(wanted) && hasItsType(earlier)) {
        return earlier;
      }
    }
    if (depth > MAX_DEPTH || steps.size() > MAX_STEPS) {
      return null;
    }
    List<Call> producers = catalogue.mapping.before.defines(wanted.raw)
        ? catalogue.producersOf(wanted.raw)
        : Collections.emptyList();
    for (int tries = 0; tries < 12 && !producers.isEmpty(); tries++) {
      Call producer = pick(producers);
      boolean exact = producer.isConstructor() && producer.owner == wanted.raw;
      if (producer.hasReceiver && (depth > 1 || tries < 4 && random.nextInt(4) > 0)
          || !exact && !Shape.of(producer.result).fits(wanted)) {
        continue;
      }
      Step receiver =
          producer.hasReceiver ? object(Shape.of(producer.parameters[0]), depth + 1) : null;
      if (receiver != null || !producer.hasReceiver) {
        Step made = call(producer, receiver, exact ? wanted : null, depth);
        if (made != null && depth > 0 && depth < 3 && random.nextInt(3) == 0) {
          Operation filler = catalogue.methodsOf(wanted.raw).isEmpty()
              ? null
              : pick(catalogue.methodsOf(wanted.raw));
          if (filler != null) {
            call(filler, made, null, depth + 1);
          }
        }
        return made;
      }
    }
    int size = random.nextInt(depth == 1 && random.nextInt(8) == 0 ? 14 : 5);
    Step plan = depth == 0 ? null : library.maker(wanted, size);
    return plan == null ? null : add(plan, null, depth);
  }

  /** Whether its value has the step's type on the side after too. */
  private boolean hasItsType(Step step) {
    Class<?> old = step.operation.erasedResult(0);
    return old == null || catalogue.mapping.on(1, old) == step.operation.erasedResult(1);
  }

  private <T> T pick(List<T> list) {
    return list.get(random.nextInt(list.size()));
  }
}
