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
}
