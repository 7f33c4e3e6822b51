package mutascape.refactor.differ;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mutascape.refactor.differ.Runner.Difference;
import mutascape.shared.wire.Message;

/** Shrinks a difference, makes sure of it, and writes it as Java. */
final class Witness {
  private static final int MAX_TRIALS = 200;
  private static final long MAX_SHRINKING_NANOSECONDS = 400_000_000;
  /** Two coins that are tossed so often in all agree with themselves by chance once in 2^23. */
  private static final int CONFIRMATIONS = 24;
  private static final Pattern VARIABLE = Pattern.compile("^v(\\d+)\\$");

  private final Runner runner;
  private final long fuel;
  private Difference found;
  private int trials;
  private final long start = System.nanoTime();

  Witness(Runner runner, Difference found, long fuel) {
    this.runner = runner;
    this.found = found;
    this.fuel = fuel;
  }

  /**
   * Whether each side does the same again and again on untouched classes. The sides take turns in
   * an order without a period, so that state outside the JVM cannot pass for a difference.
   */
  boolean isConfirmed() {
    int last = found.steps.size() - 1;
    for (int i = 0; i < CONFIRMATIONS; i++) {
      int side = Integer.bitCount(i) % 2;
      List<Outcome> again = runner.run(runner.fresh(side), found.steps, fuel);
      if (again.size() <= last
          || !Objects.equals(again.get(last).seen.get(found.aspect), found.seen(side))) {
        return false;
      }
    }
    return true;
  }

  /** Keeps the shorter and plainer sequence only if that is confirmed too. */
  void shrink() {
    Difference whole = found;
    simplify();
    if (found != whole && !isConfirmed()) {
      found = whole;
    }
  }

  private void simplify() {
    for (int size = Integer.highestOneBit(found.steps.size()); size > 0; size /= 2) {
      for (int to = found.steps.size() - 1; to > 0;
           to = Math.min(to - size, found.steps.size() - 1)) {
        accepts(Step.without(found.steps, Math.max(0, to - size), to));
      }
    }
    for (int at = 0; at < found.steps.size(); at++) {
      for (int i = 0; at < found.steps.size() && i < found.steps.get(at).arguments.length; i++) {
        while (simplifies(at, i)) {
          continue;
        }
      }
    }
  }

  private boolean simplifies(int at, int index) {
    if (at >= found.steps.size()) {
      return false;
    }
    for (Object plainer : Literals.simpler(found.steps.get(at).arguments[index])) {
      List<Step> steps = new ArrayList<>(found.steps);
      steps.set(at, steps.get(at).with(index, plainer));
      if (accepts(steps)) {
        return true;
      }
    }
    return false;
  }

  private boolean accepts(List<Step> steps) {
    if (++trials > MAX_TRIALS
        || trials > 40 && System.nanoTime() - start > MAX_SHRINKING_NANOSECONDS) {
      return false;
    }
    Difference smaller = runner.tryFresh(steps, fuel);
    boolean accepted = smaller != null && smaller.aspect != null;
    found = accepted ? smaller : found;
    return accepted;
  }

  Message toMessage() {
    Message message = new Message().with("aspect", isState() ? "state" : found.aspect);
    for (int side = 0; side < 2; side++) {
      List<String> calls = statements(side, isState());
      if (isState()) {
        calls.add(observed(side));
      }
      boolean isPrinted = found.aspect.equals(Outcome.OUT) || found.aspect.equals(Outcome.ERR);
      message.with(side == 0 ? "calls" : "calls_after", calls)
          .with(side == 0 ? "before" : "after",
              isPrinted ? Literals.code(found.seen(side))
                        : found.seen(side).replaceFirst("^returns ", ""));
    }
    Class<?> owner =
        found.step().operation instanceof Call ? ((Call) found.step().operation).owner : null;
    for (Step step : found.steps) {
      if (step.operation instanceof Call && (owner == null || owner.getClassLoader() == null)) {
        owner = ((Call) step.operation).owner;
      }
    }
    String name = owner == null ? "" : runner.catalogue.mapping.on(1, owner).getName();
    return message.with("package", name.substring(0, Math.max(0, name.lastIndexOf('.'))))
        .with("test", test());
  }

  /** The calls on the side before, on one line. */
  String calls() {
    return String.join(" ", statements(0, false));
  }

  private boolean isState() {
    return found.on(0).expressions.containsKey(found.aspect);
  }

  /** The body of a test of the program after, which expects what the program before does. */
  private List<String> test() {
    List<String> lines = statements(1, isState());
    String expected = found.seen(0);
    if (isState()) {
      lines.add(assertion(expected, observed(1)));
      return lines;
    }
    String call = lines.remove(lines.size() - 1);
    boolean threw = found.on(0).end == Outcome.End.THREW;
    if (found.aspect.equals(Outcome.OUT) || found.aspect.equals(Outcome.ERR)) {
      String stream = found.aspect.equals(Outcome.OUT) ? "Out" : "Err";
      lines.add("java.io.PrintStream usual = System." + stream.toLowerCase(Locale.ROOT) + ";");
      lines.add("java.io.ByteArrayOutputStream printed = new java.io.ByteArrayOutputStream();");
      lines.add("System.set" + stream + "(new java.io.PrintStream(printed, true, \"UTF-8\"));");
      lines.add("try { " + call + "; } " + (threw ? "catch (Throwable expected) {} " : "")
          + "finally { System.set" + stream + "(usual); }");
      lines.add("assertEquals(" + Literals.code(expected)
          + ", Observe.scrub(printed.toString(\"UTF-8\")));");
    } else if (expected.startsWith("returns ")) {
      lines.add(assertion(expected.substring("returns ".length()), call));
    } else if (expected.equals("returns") || expected.startsWith("exits")) {
      lines.add(call + "; // " + expected);
    } else {
      lines.add("Throwable thrown = null;");
      lines.add("try { " + call + "; } catch (Throwable caught) { thrown = caught; }");
      if (found.aspect.equals(Outcome.MESSAGE)) {
        lines.add(assertion(expected, "thrown.getMessage()"));
      } else if (expected.equals("throws")) {
        lines.add("assertEquals(true, thrown != null);");
      } else {
        lines.add("assertEquals(" + Literals.code(expected.substring("throws ".length()))
            + ", thrown == null ? null : thrown.getClass().getName());");
      }
    }
    return lines;
  }

  private static String assertion(String shown, String expression) {
    if (shown.matches("-?[\\d.E-]+|true|false|NaN|-?Infinity")) {
      return "assertEquals(\"" + shown + "\", \"\" + " + expression + ");";
    } else if (shown.startsWith("\"") && !shown.contains("an object")) {
      return "assertEquals(" + Literals.code(shown.substring(1, shown.length() - 1)) + ", \"\" + "
          + expression + ");";
    }
    return "assertEquals(" + Literals.code(shown) + ", Observe.show(" + expression + "));";
  }

  private String observed(int side) {
    String expression = found.on(side).expressions.get(found.aspect);
    Matcher variable = VARIABLE.matcher(expression);
    return variable.find() ? variable.replaceFirst(names().get(Integer.valueOf(variable.group(1))))
                           : expression;
  }

  private Map<Integer, String> names() {
    Map<Integer, String> names = new HashMap<>();
    found.steps.forEach(step -> names.put(step.id, "v" + (names.size() + 1)));
    return names;
  }

  /** Unless {@code whole}, the last is an expression without its semicolon. */
  private List<String> statements(int side, boolean whole) {
    Mapping mapping = runner.catalogue.mapping;
    Map<Integer, String> names = names();
    List<String> lines = new ArrayList<>();
    for (int at = 0; at < found.steps.size(); at++) {
      Step step = found.steps.get(at);
      List<String> arguments = new ArrayList<>();
      for (int i = 0; i < step.arguments.length; i++) {
        Object argument = step.arguments[i];
        String code = argument instanceof Step.Use ? names.get(((Step.Use) argument).id)
                                                   : Literals.code(argument);
        Class<?> cast = step.operation.castOf(side, i);
        arguments.add(cast == null || cast.isPrimitive() || cast == String.class && argument != null
                ? code
                : "(" + Literals.name(cast) + ") "
                    + (code.startsWith("-") ? "(" + code + ")" : code));
      }
      String call = step.operation.code(side, arguments);
      Outcome.End end = found.before.get(at).end;
      Class<?> erased = step.operation.erasedResult(side);
      Class<?> type = mapping.on(side, step.result.raw);
      if (type == null || erased != null && !erased.isAssignableFrom(type)) {
        type = erased;
      }
      type = type != null && Mapping.isNameable(type) ? type : Object.class;
      if (at == found.steps.size() - 1 && !whole) {
        lines.add(call);
      } else if (end == Outcome.End.THREW) {
        lines.add("try { " + (call.endsWith(")") ? "" : "Object unused = ") + call
            + "; } catch (Throwable expected) {}");
      } else if (step.result.raw == void.class&& end != Outcome.End.SKIPPED) {
        lines.add(call + ";");
      } else if (end != Outcome.End.SKIPPED) {
        String cast = erased != null && !type.isAssignableFrom(erased)
            ? "(" + Literals.name(type) + ") "
            : "";
        lines.add(Literals.name(type) + " " + names.get(step.id) + " = " + cast + call + ";");
      }
    }
    return lines;
  }
}
