package mutascape.refactor.mirror;

import static org.junit.Assert.assertEquals;

import java.util.Collections;
import org.junit.Test;

public class EffectsTest {
  @Test
  public void theProgramsCodeIsRead() {
    expect("quiet", "new Plain(n)", "new Plain(1).getX()", "\"\" + plain", "Noisy.FIXED");
    expect("writes", "counter.getCalls()", "counter.toString()", "\"\" + counter",
        "String.valueOf(counter)", "\"\" + hashed", "hashed.toString()", "shape.area()",
        "new StringBuilder().append(n)", "shared");
    expect("throws", "plain.spin()", "plain.deep()");
    expect("initialises", "Noisy.value");
  }

  @Test
  public void theJdkIsKnownByItsTable() {
    expect("quiet", "Math.max(n, 1)", "\"a\".equals(any)", "Objects.isNull(any)",
        "new ArrayList<String>()");
    expect("null", "s.length()", "hash.get(s)", "hash.size()");
    expect("throws", "list.get(0)", "list.size()", "s.charAt(n)", "Integer.parseInt(s)");
  }

  @Test
  public void allElseIsUnknown() {
    expect("unknown", "map.get(s)", "recent.get(s)", "hash.get(any)", "any.toString()",
        "any.hashCode()", "\"\" + any", "\"\" + list", "s.contains((CharSequence) any)",
        "String.format(\"%s\", any)", "list.contains(s)", "set.size()", "set.isEmpty()",
        "queue.size()", "new HashSet<>(list)", "Math.random()", "Objects.equals(any, s)");
  }

  private static final String MEMBERS =
      "int n; String s; Object any; Map<String, String> map; List<String> list; "
      + "Set<String> set; Runnable task; Counter counter; Shape shape; Plain plain; "
      + "Hashed hashed; volatile int shared; "
      + "final Map<String, String> hash = new HashMap<>(); "
      + "final Map<String, String> recent = new LinkedHashMap<>(9, 1f, true); "
      + "java.util.concurrent.BlockingQueue<String> queue; static class Counter { int calls; "
      + "public String toString() { return \"\" + calls++; } "
      + "int getCalls() { return ++calls; } } static class Plain { int x; "
      + "Plain(int x) { this.x = x; } int getX() { return x; } "
      + "int spin() { while (x > 0) { } return 0; } int deep() { return deep(); } } "
      + "static class Hashed { int calls; public int hashCode() { return calls++; } } "
      + "static class Shape { int area() { return 0; } } "
      + "static class Cached extends Shape { int hits; int area() { return hits++; } } "
      + "static class Lazy extends HashSet<String> { public int size() { add(\"a\"); "
      + "return 1; } } static class Noisy { static int value = 1; "
      + "static final int FIXED = 2; static { System.out.println(); } }";

  /** Expects the most that each expression may do. They are compiled together. */
  private static void expect(String most, String... expressions) {
    StringBuilder text = new StringBuilder(MEMBERS);
    for (int i = 0; i < expressions.length; i++) {
      text.append(" Object e")
          .append(i)
          .append("() { return ")
          .append(expressions[i])
          .append("; }");
    }
    Gate gate = Rewrites.gateFor(text.toString(), false);
    assertEquals(Collections.emptyMap(), gate.program.errors);
    for (int i = 0; i < expressions.length; i++) {
      Node value = gate.program.methodsNamed("e" + i).get(0).body().last().last();
      assertEquals(expressions[i], most, mostOf(Effects.of(gate, value)));
    }
  }

  private static String mostOf(Effects effects) {
    if (effects.unknown != null) {
      return "unknown";
    } else if (effects.writesAnything()) {
      return "writes";
    } else if (effects.initialises) {
      return "initialises";
    } else if (effects.failures.contains(Effects.Failure.ANY)) {
      return "throws";
    }
    return effects.failures.isEmpty() ? "quiet" : "null";
  }
}
