package mutascape.refactor.mirror;

import static mutascape.refactor.mirror.Rewrites.expectApplied;
import static mutascape.refactor.mirror.Rewrites.expectRefused;
import static mutascape.refactor.mirror.Rewrites.expectResult;
import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class RenameTest {
  @Test
  public void repairsANameThatWouldBeHidden() {
    expectResult("private int n; void set(int size) { n = size; } int get() { return n; }",
        "private int size; void set(int size) { size = size; } int get() { return size; }",
        "private int size; void set(int size) { this.size = size; } int get() { return size; "
            + "}");
  }

  @Test
  public void swapsNames() {
    expectApplied(
        "int f(int a, int b) { int x = a * 2; int y = b + \"s\".length(); return x - y; }",
        "int g(int left, int b) { int y = left * 2; int x = b + \"s\".length(); "
            + "return y - x; }");
  }

  @Test
  public void isNotMisledByAParameterThatGoes() {
    assertEquals("",
        Rewrites
            .of("void f(int a, int b, int c) { f(a, b, c); }", "void f(int b, int c) { f(b, c); }")
            .fates);
  }

  @Test
  public void takesOverridersAlong() {
    expectResult("static class B { int f() { return 1 + 2; } } "
            + "static class C extends B { int f() { return 3; } }",
        "static class B { int g() { return 1 + 2; } } "
            + "static class C extends B { int f() { return 3; } }",
        "static class B { int g() { return 1 + 2; } } "
            + "static class C extends B { int g() { return 3; } }");
  }

  @Test
  public void refusesANameThatIsKnownElsewhere() {
    expectRefused("may override",
        "static class B extends Unknown { public void run() { work(1); } }",
        "static class B extends Unknown { public void go() { work(1); } }");
    expectRefused("perhaps for reflection",
        "int n = 7; Object f() throws Exception { return A.class.getDeclaredField(\"n\"); }",
        "int count = 7; Object f() throws Exception { return "
            + "A.class.getDeclaredField(\"n\"); }");
    expectRefused("shows at run time", "enum E { ON; int f() { return ON.ordinal(); } }",
        "enum E { UP; int f() { return UP.ordinal(); } }");
  }

  @Test
  public void findsAMethodWhoseHandlersAreDropped() {
    String body = "try { return Integer.parseInt(s); } catch (RuntimeException e) { "
        + "System.err.println(\"no number: \" + s + e.getMessage()); return -1; } finally { n++; }";
    expectResult("int n; int f(String s) { " + body + " }",
        "int n; int parse(String s) { return Integer.parseInt(s); }",
        "int n; int parse(String s) { " + body + " }");
  }

  @Test
  public void keepsATryThatTheRewriteDrops() {
    expectResult("int f(String s) { try { int n = Integer.parseInt(s); return n * n; } "
            + "catch (NumberFormatException e) { return 0; } }",
        "int f(String s) { int side = Integer.parseInt(s); return side * side; }",
        "int f(String s) { try { int side = Integer.parseInt(s); return side * side; } "
            + "catch (NumberFormatException e) { return 0; } }");
  }

  @Test
  public void renamesAMethodAndDropsItsNewParameter() {
    expectResult("int calc(int a) { return a * a + 3 * a - 7; }",
        "int curve(int a, int unused) { return a * a + 3 * a - 7; }",
        "int curve(int a) { return a * a + 3 * a - 7; }");
  }
}
