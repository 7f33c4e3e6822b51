package mutascape.refactor.differ;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/** One sequence on one side: it runs the steps and notes all that a caller could see. */
final class Execution implements Runnable {
  /** Keeps the start of what is printed. */
  private static final class Printed extends ByteArrayOutputStream {
    final PrintStream stream;

    Printed() {
      try {
        stream = new PrintStream(this, true, "UTF-8");
      } catch (UnsupportedEncodingException e) {
        throw new AssertionError(e);
      }
    }

    @Override
    public synchronized void write(byte[] bytes, int from, int length) {
      super.write(bytes, from, Math.min(length, Math.max(0, MAX_PRINTED - count)));
    }

    synchronized String take() {
      String text = count == 0 ? "" : new String(buf, 0, count, StandardCharsets.UTF_8);
      reset();
      return Observe.scrub(text);
    }
  }

  private static final int MAX_PRINTED = 1 << 20;
  private static final int FIELD_DEPTH = 2;
  private static final Printed OUT = new Printed();
  private static final Printed ERR = new Printed();

  /** Those of the steps that have ended. */
  final List<Outcome> outcomes = new ArrayList<>();
  volatile boolean abandoned;

  private final Catalogue catalogue;
  private final World world;
  private final int side;
  private final List<Step> steps;
  private final long leastFuel;
  private final Map<Integer, Object> values = new HashMap<>();

  Execution(Catalogue catalogue, World world, List<Step> steps, long leastFuel) {
    this.catalogue = catalogue;
    this.world = world;
    this.steps = steps;
    this.leastFuel = leastFuel;
    side = world.version.side;
  }

  @Override
  public void run() {
    if (System.out != OUT.stream || System.err != ERR.stream) {
      System.setOut(OUT.stream);
      System.setErr(ERR.stream);
    }
    Thread.currentThread().setContextClassLoader(world);
    for (Step step : steps) {
      Outcome outcome = new Outcome();
      Object[] arguments = argumentsOf(step);
      if (arguments != null) {
        perform(step, arguments, outcome);
      }
      synchronized (outcomes) {
        if (abandoned) {
          return;
        }
        outcomes.add(outcome);
      }
      if (arguments != null && !outcome.isFinished() || Hooks.exitStatus != null) {
        return;
      }
    }
  }

  private Object[] argumentsOf(Step step) {
    Object[] arguments = step.arguments.clone();
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof Step.Use) {
        int id = ((Step.Use) arguments[i]).id;
        arguments[i] = values.get(id);
        if (!values.containsKey(id)
            || i == 0 && step.operation.hasReceiver && arguments[0] == null) {
          return null;
        }
      }
    }
    return arguments;
  }

  private void perform(Step step, Object[] arguments, Outcome outcome) {
    long fuel = Math.max(leastFuel, step.operation.fuel);
    OUT.take();
    ERR.take();
    Observe.confused = false;
    Hooks.startCall(fuel);
    Throwable thrown = null;
    try {
      values.put(step.id, step.operation.apply(world, arguments));
    } catch (InvocationTargetException e) {
      thrown = e.getCause();
    } catch (Error e) { // from a class's initialiser
      thrown = e;
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      outcome.end = Outcome.End.VOID;
      return;
    }
    outcome.entered = Hooks.entered;
    outcome.novel = Hooks.novel;
    outcome.steps = Hooks.exitStatus == null ? Math.max(0, Math.min(fuel, fuel - Hooks.fuel)) : 1;
    if (Hooks.exitStatus == null && Hooks.fuel < 0 || thrown instanceof VirtualMachineError) {
      outcome.end = Outcome.End.EXHAUSTED;
      if (thrown instanceof StackOverflowError) {
        outcome.seen.put(Outcome.RESULT, Outcome.OVERFLOW);
      }
      return;
    }
    outcome.end =
        thrown == null && Hooks.exitStatus == null ? Outcome.End.RETURNED : Outcome.End.THREW;
    String out = OUT.take();
    String err = ERR.take();
    Hooks.fuel = fuel;
    Hooks.entered = new BitSet();
    try {
      describeEnd(step, thrown, outcome);
      outcome.seen.put(Outcome.OUT, out);
      outcome.seen.put(Outcome.ERR, err);
      if (Hooks.exitStatus == null && step.operation instanceof Call) {
        describeState(step, outcome);
      }
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      outcome.seen.keySet().removeAll(outcome.expressions.keySet()); // a toString failed, say
    }
    if (Observe.confused || Hooks.fuel < 0) {
      outcome.end = Outcome.End.VOID;
    }
  }

  private void describeEnd(Step step, Throwable thrown, Outcome outcome) {
    if (Hooks.exitStatus != null) {
      outcome.seen.put(Outcome.RESULT, "exits with status " + Hooks.exitStatus);
    } else if (thrown == null) {
      outcome.seen.put(Outcome.RESULT, "returns");
      if (step.result.raw != void.class&& step.operation instanceof Call
          || step.operation.hasReceiver && !(step.operation instanceof Call)) {
        outcome.seen.put(Outcome.RESULT, "returns " + Observe.show(values.get(step.id)));
      }
    } else if (step.operation instanceof Call && isContainer(((Call) step.operation).owner)) {
      outcome.seen.put(Outcome.RESULT, "throws"); // which exception depends on the implementation
    } else {
      Class<?> type = thrown.getClass();
      outcome.seen.put(Outcome.RESULT,
          "throws " + (type.isAnonymousClass() ? type.getSuperclass() : type).getName());
      if ((thrown == Hooks.written || world.version.defines(type)) && !quotesCause(thrown)) {
        outcome.seen.put(Outcome.MESSAGE, Observe.show(thrown.getMessage()));
      }
    }
  }

  private static boolean isContainer(Class<?> type) {
    return type.getClassLoader() == null
        && (Collection.class.isAssignableFrom(type) || type == Map.class);
  }

  private static boolean quotesCause(Throwable thrown) {
    String quoted = thrown.getCause() == null ? null : thrown.getCause().getMessage();
    return quoted != null && thrown.getMessage() != null && thrown.getMessage().contains(quoted);
  }

  /** Looks at what the call had in hand and, after the last call, at everything. */
  private void describeState(Step step, Outcome outcome) throws ReflectiveOperationException {
    Set<Integer> ids = new LinkedHashSet<>();
    ids.add(step.id);
    for (Object argument : step.arguments) {
      if (argument instanceof Step.Use) {
        ids.add(((Step.Use) argument).id);
      }
    }
    boolean last = step == steps.get(steps.size() - 1);
    for (Step other : steps) {
      if (values.get(other.id) != null && (last || ids.contains(other.id))
          && !other.result.raw.isPrimitive() && other.result.raw != String.class) {
        String name = "v" + other.id + "$";
        describe(values.get(other.id), other.result.raw, new String[] {name, name}, 0, outcome);
      }
    }
    Call call = (Call) step.operation;
    for (Field[] field : catalogue.fieldsOf(0, call.owner.getName())) {
      if (Modifier.isStatic(field[0].getModifiers()) && outcome.end == Outcome.End.RETURNED
          && call.members[side].getDeclaringClass() == field[side].getDeclaringClass()) {
        String[] names = new String[2];
        for (int i = 0; i < 2; i++) {
          names[i] = field[i].getDeclaringClass().getCanonicalName() + "." + field[i].getName();
        }
        describe(((Field) world.own(field[side])).get(null), field[0].getType(), names, 1, outcome);
      }
    }
  }

  /** {@code names} are the expressions for the value on both sides. */
  private void describe(Object value, Class<?> declared, String[] names, int depth, Outcome outcome)
      throws ReflectiveOperationException {
    note(names[0], names[side], value, outcome);
    boolean isOrdered = side == 1 || value instanceof LinkedHashSet || value instanceof SortedSet
        || value instanceof LinkedHashMap || value instanceof SortedMap;
    if (isOrdered && (value instanceof Set || value instanceof Map)
        && (Set.class.isAssignableFrom(declared) || Map.class.isAssignableFrom(declared))) {
      String keys = value instanceof Map ? ".keySet().toArray()" : ".toArray()";
      note(names[0] + keys, names[side] + keys,
          (value instanceof Map ? ((Map<?, ?>) value).keySet() : (Set<?>) value).toArray(),
          outcome);
    }
    if (value == null || depth >= FIELD_DEPTH) {
      return;
    }
    for (Field[] field : catalogue.fieldsOf(0, declared.getName())) {
      Field own = (Field) world.own(field[side]);
      if (!Modifier.isStatic(own.getModifiers()) && own.getDeclaringClass().isInstance(value)) {
        String[] paths = {names[0] + "." + field[0].getName(), names[1] + "." + field[1].getName()};
        describe(own.get(value), field[0].getType(), paths, depth + 1, outcome);
      }
    }
  }

  private static void note(String aspect, String expression, Object value, Outcome outcome) {
    outcome.expressions.put(aspect, expression);
    outcome.seen.put(aspect, Observe.show(value));
  }
}
