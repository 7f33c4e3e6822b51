package mutascape.refactor.mirror;

import static mutascape.refactor.mirror.Rewrites.expectApplied;
import static mutascape.refactor.mirror.Rewrites.expectResult;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class ExtractVariableTest {
  @Test
  public void staysInsideItsGuard() {
    expectResult("int f(String s) { if (s != null) return s.length() * s.length(); return 0; }",
        "int f(String s) { int n = s.length(); if (s != null) return n * n; return 0; }",
        "int f(String s) { if (s != null) { int n = s.length(); return n * n; } return 0; }");
  }

  @Test
  public void isDeclaredWhereAllUsesSeeIt() {
    expectResult("String f(String s) { try { return s.trim().substring(2); } "
            + "catch (IndexOutOfBoundsException e) { return s.trim(); } }",
        "String f(String s) { try { String t = s.trim(); return t.substring(2); } "
            + "catch (IndexOutOfBoundsException e) { return t; } }",
        "String f(String s) { String t = s.trim(); try { return t.substring(2); } "
            + "catch (IndexOutOfBoundsException e) { return t; } }");
  }

  @Test
  public void doesNotMergeCallsOfAMapThatMayWrite() {
    expectResult("int f(Map<String, Integer> m) { return m.get(\"a\") + m.get(\"a\"); }",
        "int f(Map<String, Integer> m) { Integer v = m.get(\"a\"); return v + v; }",
        "int f(Map<String, Integer> m) { Integer v = m.get(\"a\"); return v + m.get(\"a\"); }");
    expectApplied("final Map<String, String> m = new HashMap<>(); "
            + "String f() { return m.get(\"a\") + m.get(\"a\"); }",
        "final Map<String, String> m = new HashMap<>(); "
            + "String f() { String v = m.get(\"a\"); return v + v; }");
  }

  @Test
  public void mergesUnknownGettersOnlyIfTrusted() {
    String twice = "int f(Db db) { return db.getSize() * db.getSize(); }";
    String once = "int f(Db db) { int size = db.getSize(); return size * size; }";
    assertTrue(Rewrites.of(twice, once).fates.contains("at 1 of 2 places"));
    assertEquals(Rewrites.whole(once),
        new Rewrites(Rewrites.whole(twice), Rewrites.whole(once), true).files);
  }

  @Test
  public void keepsAStatementThatTheRewriteDrops() {
    expectResult("int f(int a, int b) { try { return a / b + a / b; } "
            + "catch (ArithmeticException e) { return 0; } }",
        "int f(int a, int b) { int q = a / b; return q + q; }",
        "int f(int a, int b) { try { int q = a / b; return q + q; } "
            + "catch (ArithmeticException e) { return 0; } }");
    expectResult("int f(String s) { try { return Integer.parseInt(s.trim()); } "
            + "catch (NumberFormatException e) { return s.trim().length(); } }",
        "int f(String s) { String t = s.trim(); return Integer.parseInt(t); }",
        "int f(String s) { try { String t = s.trim(); return Integer.parseInt(t); } "
            + "catch (NumberFormatException e) { return s.trim().length(); } }");
    expectResult("int f(int a, int b) { if (a / b > 1) { return g(a / b); } return 0; } "
            + "int g(int x) { return x; }",
        "int f(int a, int b) { int q = a / b; return g(q); } int g(int x) { return x; }",
        "int f(int a, int b) { if (a / b > 1) { int q = a / b; return g(q); } return 0; } "
            + "int g(int x) { return x; }");
  }

  @Test
  public void takesTheOriginalsValueIfTheRewriteAltersIt() {
    expectResult("int f(int a, int b) { return Math.abs(a + b); }",
        "int f(int a, int b) { int sum = a - b; return Math.abs(sum); }",
        "int f(int a, int b) { int sum = a + b; return Math.abs(sum); }");
  }

  @Test
  public void dropsALaterAssignment() {
    expectResult("String f(String s) { return s.trim(); }",
        "String f(String s) { String t = s.trim(); if (t.isEmpty()) t = null; return t; }",
        "String f(String s) { String t = s.trim(); return t; }");
  }
}
