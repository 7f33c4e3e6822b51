package mutascape.refactor.mirror;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class GateTest {
  @Test
  public void findsANewErrorAmongOldOnes() {
    assertEquals("", objectionTo("Missing m; int a; int b;", "a", "c"));
    assertTrue(
        objectionTo("Missing m; int a; int b;", "a", "b").startsWith("it would not compile"));
  }

  @Test
  public void findsANameThatMeansSomethingElse() {
    assertEquals("'f' in A.h() would mean something else",
        objectionTo(
            "int f(long a) { return 1; } int g(int a) { return 2; } int h() { return f(1); }", "g",
            "f"));
    assertEquals("'n' in A.f(int) would mean something else",
        objectionTo("int n; int f(int a) { return n; }", "a", "n"));
  }

  @Test
  public void findsAChangeInOverriding() {
    assertEquals("A.toString() would override other methods than it does",
        objectionTo("public String text() { return null; }", "text", "toString"));
    assertTrue(objectionTo("public String toString() { return null; }", "toString", "text")
                   .contains("would override"));
  }

  /** Gives each name `from` in the members the name `to`. Empty if the gate admits that. */
  private static String objectionTo(String members, String from, String to) {
    Gate gate = Rewrites.gateFor(members, false);
    Change change = new Change();
    for (Node it : gate.program.all(it -> from.equals(it.name))) {
      change.replace(it.unit, it.nameStart, it.nameStart + from.length(), Code.name(to, it));
    }
    Program before = gate.program;
    boolean admits = gate.admits(change);
    assertEquals(admits, gate.program != before);
    return admits ? "" : gate.refusal().getMessage();
  }
}
