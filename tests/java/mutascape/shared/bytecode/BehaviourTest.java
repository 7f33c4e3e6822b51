package mutascape.shared.bytecode;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.Map;
import mutascape.Compiled;
import org.junit.Rule;
import org.junit.Test;

public final class BehaviourTest {
  private static final String SOURCE = "class B { int n; static int next() { return 0; } } "
      + "class A extends B { int old = 1; A() {} A(int k) { old = k; } %s int f() { return n; } }";

  @Rule public final Compiled compiled = new Compiled();

  @Test
  public void anAnnotationOrAnIdleFieldChangesNothing() throws IOException {
    assertTrue(isAlikeWith("@Deprecated"));
    assertTrue(isAlikeWith("int a; final long b = 7; String c = \"c\"; boolean d = true;"));
    assertTrue(isAlikeWith("List<String> all = new ArrayList<>(); Object none = null;"));
  }

  @Test
  public void aFieldThatIsUsedOrWhoseValueTakesWorkCounts() throws IOException {
    String[] additions = {"int n = 1;", "int n;", "int a = next();", "static int a;",
        "int a = old++;", "Object a = new B();", "List<A> a = new ArrayList<>(-1);",
        "int a = old > 0 ? 1 : 2;", "{ old = 2; }"};
    for (String addition : additions) {
      assertFalse(addition, isAlikeWith(addition));
    }
  }

  private boolean isAlikeWith(String addition) throws IOException {
    Map<String, byte[]> before = compiled.classesOf(String.format(SOURCE, ""));
    Map<String, byte[]> after = compiled.classesOf(String.format(SOURCE, addition));
    ClassSet unedited = new ClassSet(before);
    return Behaviour.hash(before.values(), unedited)
        .equals(Behaviour.hash(after.values(), unedited));
  }
}
