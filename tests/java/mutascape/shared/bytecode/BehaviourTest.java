package mutascape.shared.bytecode;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.Map;
import mutascape.Compiled;
import org.junit.Rule;
import org.junit.Test;

public final class BehaviourTest {
  private static final String BASE = "class B { int n; static int next() { return 0; } } ";
  private static final String PLAIN =
      BASE + "class A { int old = 1; A() {} A(int k) { old = k; } %s void g() {} }";
  private static final String HEIR = BASE + "class A extends B { %s int f() { return n; } }";

  @Rule public final Compiled compiled = new Compiled();

  @Test
  public void anAnnotationOrAnIdleFieldChangesNothing() throws IOException {
    assertTrue(isAlikeWith(PLAIN, "@Deprecated"));
    assertTrue(isAlikeWith(PLAIN, "int a; final long b = 7; String c = \"c\"; boolean d = true;"));
    assertTrue(isAlikeWith(PLAIN, "List<String> all = new ArrayList<>(); Object none = null;"));
  }

  @Test
  public void aFieldThatIsUsedOrWhoseValueTakesWorkCounts() throws IOException {
    String[] additions = {"int a = B.next();", "static int a;", "int a = old++;",
        "Object a = new B();", "List<A> a = new ArrayList<>(-1);", "int a = old > 0 ? 1 : 2;",
        "{ old = 2; }"};
    for (String addition : additions) {
      assertFalse(addition, isAlikeWith(PLAIN, addition));
    }
  }

  @Test
  public void aFieldThatHidesAnInheritedOneCounts() throws IOException {
    assertFalse(isAlikeWith(HEIR, "int n;"));
    assertFalse(isAlikeWith(HEIR, "int n = 1;"));
  }

  private boolean isAlikeWith(String source, String addition) throws IOException {
    Map<String, byte[]> before = compiled.classesOf(String.format(source, ""));
    Map<String, byte[]> after = compiled.classesOf(String.format(source, addition));
    ClassSet unedited = new ClassSet(before);
    return Behaviour.hash(before.values(), unedited)
        .equals(Behaviour.hash(after.values(), unedited));
  }
}
