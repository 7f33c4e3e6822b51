package mutascape.refactor.mirror;

import static mutascape.refactor.mirror.Rewrites.expectApplied;
import static mutascape.refactor.mirror.Rewrites.expectRefused;
import static mutascape.refactor.mirror.Rewrites.expectResult;

import org.junit.Test;

public class ExtractMethodTest {
  @Test
  public void letsCopiesShareOne() {
    expectApplied("List<String> log; void f(int a) { log.add(\"f\" + a); log.add(\"!\"); } "
            + "void g(int b) { log.clear(); log.add(\"g\" + b); log.add(\"!\"); }",
        "List<String> log; void f(int a) { note(\"f\", a); } void g(int b) { log.clear(); "
            + "note(\"g\", b); } private void note(String tag, int n) { log.add(tag + n); "
            + "log.add(\"!\"); }");
  }

  @Test
  public void takesItsCodeFromTheOriginal() {
    expectResult(
        "int f(int[] all) { int sum = 0; for (int x : all) { sum += x; } return sum / 2; }",
        "int f(int[] all) { int sum = total(all); return sum / 3; } "
            + "private int total(int[] all) { int sum = 1; for (int x : all) { sum += x; } "
            + "return sum; }",
        "int f(int[] all) { int sum = total(all); return sum / 2; } "
            + "private int total(int[] all) { int sum = 0; for (int x : all) { sum += x; } "
            + "return sum; }");
  }

  @Test
  public void refusesCodeThatReturnsOnSomePaths() {
    expectRefused("returns on some paths",
        "int f(int a) { if (a < 0) { return 0; } return a * a; }",
        "int f(int a) { guard(a); return a * a; } void guard(int a) { if (a < 0) { return; } "
            + "}");
  }

  @Test
  public void keepsAStatementThatTheRewriteDrops() {
    expectResult("int f(String s) { try { int n = Integer.parseInt(s); return n * n; } "
            + "catch (NumberFormatException e) { return 0; } }",
        "int f(String s) { return square(s); } "
            + "private int square(String s) { int n = Integer.parseInt(s); return n * n; }",
        "int f(String s) { try { return square(s); } "
            + "catch (NumberFormatException e) { return 0; } } "
            + "private int square(String s) { int n = Integer.parseInt(s); return n * n; }");
    expectResult("int f(String s) { int n; try { n = Integer.parseInt(s.trim()) * 2; } "
            + "catch (NumberFormatException e) { n = 0; } return n + 1; }",
        "int f(String s) { int n = twice(s); return n + 1; } "
            + "private int twice(String s) { return Integer.parseInt(s.trim()) * 2; }",
        "int f(String s) { int n; try { n = twice(s); } "
            + "catch (NumberFormatException e) { n = 0; } return n + 1; } "
            + "private int twice(String s) { return Integer.parseInt(s.trim()) * 2; }");
    expectResult("List<String> log; void f(String s) { synchronized (log) { log.add(s); "
            + "log.add(\"!\"); } }",
        "List<String> log; void f(String s) { note(s); } "
            + "private void note(String s) { log.add(s); log.add(\"!\"); }",
        "List<String> log; void f(String s) { synchronized (log) { note(s); } } "
            + "private void note(String s) { log.add(s); log.add(\"!\"); }");
  }

  @Test
  public void takesAnEarlyReturnFromTheLastBranch() {
    expectApplied(
        "int n; void f(int a) { if (a > 0) { n += a * 2; if (n > 9) return; n *= n + a; } else { n = 0; } }",
        "int n; void f(int a) { if (a > 0) { grow(a); } else { n = 0; } } "
            + "private void grow(int a) { n += a * 2; if (n > 9) return; n *= n + a; }");
  }

  @Test
  public void movesAStaticOneOnToItsClass() {
    String head =
        "int f(int a, int b) { if (a < 0 || b < 0) throw new IllegalArgumentException(); ";
    String original = head + "return Math.abs(a * a + b * b); }";
    String rewrite = head + "return Math.abs(Sums.squares(a, b)); } "
        + "static class Sums { static int squares(int a, int b) { return a * a + b * b; } }";
    expectApplied(original + " static class Sums { }", rewrite);
    expectApplied(original, rewrite);
  }
}
