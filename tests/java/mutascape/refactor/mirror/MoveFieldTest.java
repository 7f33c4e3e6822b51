package mutascape.refactor.mirror;

import static mutascape.refactor.mirror.Rewrites.expectApplied;
import static mutascape.refactor.mirror.Rewrites.expectRefused;
import static mutascape.refactor.mirror.Rewrites.expectResult;

import org.junit.Test;

public class MoveFieldTest {
  @Test
  public void putsAStaticOneBeforeItsReaders() {
    expectResult("static int[] sizes = {1, 2}; static class B { static int first = sizes[0]; }",
        "static class B { static int first = B.sizes[0]; static int[] sizes = {1, 2}; }",
        "static class B { static int[] sizes = {1, 2}; static int first = sizes[0]; }");
  }

  @Test
  public void refusesOneWhoseValueDependsOnTheTime() {
    expectRefused("initialised at another time",
        "static int n; static int seen = n; static class B { } int f() { return seen; }",
        "static int n; static class B { static int seen = n; } int f() { return B.seen; }");
  }

  @Test
  public void needsAnObjectOfItsOwn() {
    expectApplied("static class B { } final B b = new B(); int n; int f(A a) { return n++ + a.n; }",
        "static class B { int n; } final B b = new B(); int f(A a) { return b.n++ + a.b.n; }");
    expectRefused("of its own", "static class B { } B b; int n; int f() { return n++; }",
        "static class B { int n; } B b; int f() { return b.n++; }");
  }
}
