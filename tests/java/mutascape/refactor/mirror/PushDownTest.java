package mutascape.refactor.mirror;

import static mutascape.refactor.mirror.Rewrites.expectApplied;
import static mutascape.refactor.mirror.Rewrites.expectRefused;

import org.junit.Test;

public class PushDownTest {
  @Test
  public void takesAMethodAndThenItsField() {
    expectApplied("static class B { int n; int f() { return n; } } static class C extends B { } "
            + "static class D extends B { int n; }",
        "static class B { } static class C extends B { int n; int f() { return n; } } "
            + "static class D extends B { int n; }");
  }

  @Test
  public void givesEachSubclassACopy() {
    expectApplied("static class B { private int n; int f() { return 7; } } "
            + "static class C extends B { } static class D extends B { int g() { return f(); } }",
        "static class B { private int n; } static class C extends B { int f() { return 7; } "
            + "} static class D extends B { int g() { return f(); } int f() { return 7; } }");
  }

  @Test
  public void refusesWhatOthersWouldNotice() {
    expectRefused("would mean something else",
        "static class G { int k() { return 1; } } "
            + "static class B extends G { int k() { return 2; } int f() { return super.k(); } } "
            + "static class C extends B { }",
        "static class G { int k() { return 1; } } "
            + "static class B extends G { int k() { return 2; } } "
            + "static class C extends B { int f() { return super.k(); } }");
    expectRefused("would run another f",
        "static class G { int f() { return 1; } } "
            + "static class B extends G { int f() { return 2; } } static class C extends B { }",
        "static class G { int f() { return 1; } } static class B extends G { } "
            + "static class C extends B { int f() { return 2; } }");
    expectRefused("would not compile",
        "static class B { int f() { return 2; } } static class C extends B { } "
            + "int g(B b) { return b.f(); }",
        "static class B { } static class C extends B { int f() { return 2; } } "
            + "int g(B b) { return b.f(); }");
  }
}
