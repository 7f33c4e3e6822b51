package mutascape.refactor.mirror;

import static mutascape.refactor.mirror.Rewrites.expectApplied;
import static mutascape.refactor.mirror.Rewrites.expectRefused;
import static mutascape.refactor.mirror.Rewrites.expectResult;

import org.junit.Test;

public class InlineVariableTest {
  @Test
  public void addsBracketsAndCasts() {
    expectResult("double f(int a, int b) { double sum = a + b; return sum / 2; }",
        "double f(int a, int b) { return a + b / 2; }",
        "double f(int a, int b) { return (double) (a + b) / 2; }");
  }

  @Test
  public void keepsTheOrderAndTheGuards() {
    expectRefused("another order", "int n; int f() { int old = n; n = 7; return old; }",
        "int n; int f() { n = 7; return n; }");
    expectRefused("other conditions",
        "int f(int a, boolean b) { int q = 9 / a; return b ? q : 0; }",
        "int f(int a, boolean b) { return b ? 9 / a : 0; }");
    expectRefused("is not known", "void f(Db db) { int id = db.getId(); db.close(); db.log(id); }",
        "void f(Db db) { db.close(); db.log(db.getId()); }");
  }

  @Test
  public void repeatsAToStringOnlyIfItsCodeOnlyReads() {
    expectRefused("another number of times",
        "int n; public String toString() { return \"\" + n++; } "
            + "String f(A a) { String s = a.toString(); return s + s; }",
        "int n; public String toString() { return \"\" + n++; } "
            + "String f(A a) { return a.toString() + a.toString(); }");
    expectRefused("what toString() does is not known",
        "String f(Object a) { String s = a.toString(); return s + s; }",
        "String f(Object a) { return a.toString() + a.toString(); }");
    expectApplied("int n; public String toString() { return \"\" + n; } "
            + "String f(A a) { String s = a.toString(); return s + s; }",
        "int n; public String toString() { return \"\" + n; } "
            + "String f(A a) { return a.toString() + a.toString(); }");
  }

  @Test
  public void tellsFieldsFromTheContentsOfArraysAndLists() {
    expectApplied("int n; int f(int[] a) { int old = n; a[0] = 1; return old; }",
        "int n; int f(int[] a) { a[0] = 1; return n; }");
    expectRefused("another order",
        "final List<String> a = new ArrayList<>(); "
            + "int f(List<String> b) { int old = a.size(); b.add(null); return old; }",
        "final List<String> a = new ArrayList<>(); "
            + "int f(List<String> b) { b.add(null); return a.size(); }");
  }

  @Test
  public void keepsAnIdentityThatIsCompared() {
    expectRefused("another number of times",
        "boolean f(String a) { String s = a + \"x\"; return s == s; }",
        "boolean f(String a) { return a + \"x\" == a + \"x\"; }");
  }

  @Test
  public void keepsAStatementThatTheRewriteDrops() {
    expectResult("int f(String s) { try { String t = s.trim(); return Integer.parseInt(t); } "
            + "catch (NumberFormatException e) { return s.trim().length(); } }",
        "int f(String s) { return Integer.parseInt(s.trim()); }",
        "int f(String s) { try { return Integer.parseInt(s.trim()); } "
            + "catch (NumberFormatException e) { return s.trim().length(); } }");
  }

  @Test
  public void inlinesTheOriginalsValueIfTheRewriteAltersIt() {
    expectResult("int f(int a, int b) { int sum = a + b; return Math.abs(sum); }",
        "int f(int a, int b) { return Math.abs(a - b); }",
        "int f(int a, int b) { return Math.abs(a + b); }");
  }
}
