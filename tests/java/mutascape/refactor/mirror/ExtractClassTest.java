package mutascape.refactor.mirror;

import static mutascape.refactor.mirror.Rewrites.expectRefused;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class ExtractClassTest {
  @Test
  public void addsADelegateAndAWayBack() {
    Rewrites result =
        Rewrites.of("int rate = 2; private int sum; private void add(int x) { sum += x * rate; } "
                + "int f() { add(1); return sum; }",
            "int rate = 2; Total total; int f() { total.add(1); return total.sum; } } "
                + "class Total { int sum; void add(int x) { sum += x * 2; }");
    assertTrue(result.fates, result.files.get("A.java").contains("total = new Total(this);"));
    assertTrue(result.files.get("Total.java").contains("sum += x * owner.rate;"));
  }

  @Test
  public void leavesAFieldWhoseValueDependsOnTheTime() {
    expectRefused("initialised at another time",
        "static int n = 1; static { n = 2; } static int seen = n * 3 + 1; "
            + "int f() { return seen; }",
        "static int n = 1; static { n = 2; } int f() { return B.seen; } } "
            + "class B { static int seen = A.n * 3 + 1;");
  }
}
