package mutascape.refactor.mirror;

import static mutascape.refactor.mirror.Rewrites.expectApplied;
import static mutascape.refactor.mirror.Rewrites.expectRefused;
import static mutascape.refactor.mirror.Rewrites.expectResult;

import org.junit.Test;

public class PullUpTest {
  @Test
  public void mergesCopiesAndTakesTheirFieldsAlong() {
    expectApplied(
        "static class B { } static class C extends B { int f() { return n + 1; } int n; } "
            + "static class D extends B { int f() { return n + 1; } int n; }",
        "static class B { int n; int f() { return n + 1; } } static class C extends B { } "
            + "static class D extends B { }");
  }

  @Test
  public void mayCallWhatIsAbstractAbove() {
    expectApplied("abstract static class B { abstract int k(); } "
            + "static class C extends B { int k() { return 1; } int f() { return k() * 2; } }",
        "abstract static class B { abstract int k(); int f() { return k() * 2; } } "
            + "static class C extends B { int k() { return 1; } }");
  }

  @Test
  public void leavesACopyThatDiffers() {
    expectResult("static class B { } static class C extends B { int f() { return 1; } } "
            + "static class D extends B { int f() { return 2; } }",
        "static class B { int f() { return 1; } } static class C extends B { } "
            + "static class D extends B { }",
        "static class B { int f() { return 1; } } static class C extends B { } "
            + "static class D extends B { int f() { return 2; } }");
  }

  @Test
  public void refusesWhatOthersWouldNotice() {
    expectRefused("would run another toString",
        "static class B { } static class C extends B { public String toString() { return "
            + "\"c\"; } }",
        "static class B { public String toString() { return \"c\"; } } "
            + "static class C extends B { }");
    expectRefused("would mean something else",
        "static class G { int k() { return 1; } } "
            + "static class B extends G { int k() { return 2; } } "
            + "static class C extends B { int f() { return super.k(); } }",
        "static class G { int k() { return 1; } } "
            + "static class B extends G { int k() { return 2; } int f() { return super.k(); } } "
            + "static class C extends B { }");
    expectRefused("a constructor of B may see it",
        "static class B { B() { show(); } void show() { } } "
            + "static class C extends B { int n = 5; }",
        "static class B { int n = 5; B() { show(); } void show() { } } "
            + "static class C extends B { }");
  }

  @Test
  public void makesADefaultMethodOfIt() {
    expectApplied(
        "interface I { int n(); } static class B implements I { public int n() { return 1; } "
            + "public final int twice() { return n() * 2; } }",
        "interface I { int n(); default int twice() { return n() * 2; } } "
            + "static class B implements I { public int n() { return 1; } }");
    String base = "static class Base { public int two() { return 3; } } ";
    expectRefused("B would run another two",
        base
            + "interface I { } static class B extends Base implements I { public int two() { return 2; } }",
        base
            + "interface I { default int two() { return 2; } } static class B extends Base implements I { }");
  }

  @Test
  public void refusesIfASubclassWouldComeToOverrideIt() {
    String sub = " static class C extends B { int m() { return 2; } }";
    expectRefused("C could come to override it",
        "static class Top { } static class B extends Top { private int m() { return 1; } int f() { return m(); } }"
            + sub,
        "static class Top { int m() { return 1; } } static class B extends Top { int f() { return m(); } }"
            + sub);
  }

  @Test
  public void isNotTakenForTheRenamingOfAMethodThatGoes() {
    expectResult("static class Top { int n; void set(int a) { n = a + 1; } } "
            + "static class B extends Top { void add(int a) { n += a + 1; } }",
        "static class Top { int n; void add(int a) { n += a + 1; } } static class B extends Top { }",
        "static class Top { int n; void set(int a) { n = a + 1; } void add(int a) { n += a + 1; } } "
            + "static class B extends Top { }");
  }
}
