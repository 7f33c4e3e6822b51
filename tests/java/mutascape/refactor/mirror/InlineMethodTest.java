package mutascape.refactor.mirror;

import static mutascape.refactor.mirror.Rewrites.expectRefused;
import static mutascape.refactor.mirror.Rewrites.expectResult;

import org.junit.Test;

public class InlineMethodTest {
  @Test
  public void keepsTheOrderOfArguments() {
    expectResult(
        "int n; int next() { return n++; } private int less(int a, int b) { return b - a; } "
            + "int f() { return less(next(), next()); }",
        "int n; int next() { return n++; } int f() { return next() - next(); }",
        "int n; int next() { return n++; } int f() { int a = next(); return next() - a; }");
  }

  @Test
  public void labelsAnEarlyReturn() {
    expectResult("int n; private void bump(int by) { if (by < 0) return; n += by; } "
            + "void f() { bump(3); n *= 2; }",
        "int n; void f() { if (3 < 0) return; n += 3; n *= 2; }",
        "int n; void f() { bump: { if (3 < 0) break bump; n += 3; } n *= 2; }");
  }

  @Test
  public void refusesOneThatIsOverridden() {
    expectRefused("a subclass overrides it",
        "int g(int a) { return a * 7; } int f() { return g(2); } "
            + "class B extends A { int g(int a) { return 0; } }",
        "int g(int a) { return a * 7; } int f() { return 2 * 7; } "
            + "class B extends A { int g(int a) { return 0; } }");
  }

  @Test
  public void keepsATryThatTheRewriteDrops() {
    expectResult("private int half(int a) { return 100 / a; } "
            + "int f(int x) { try { return half(x) + 1; } "
            + "catch (ArithmeticException e) { return 100 / 7; } }",
        "int f(int x) { return 100 / x + 1; }",
        "int f(int x) { try { return 100 / x + 1; } "
            + "catch (ArithmeticException e) { return 100 / 7; } }");
  }
}
