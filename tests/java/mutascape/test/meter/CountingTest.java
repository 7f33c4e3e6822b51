package mutascape.test.meter;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import mutascape.Compiled;
import mutascape.test.boot.Meter;
import org.junit.Rule;
import org.junit.Test;

public class CountingTest {
  @Rule public final Compiled compiled = new Compiled();
  private final List<String> methods = new ArrayList<>();
  private Method entry;

  /** Class `Library` is not the project's. */
  private void load(String source) throws Exception {
    Map<String, byte[]> classes = compiled.classesOf(source);
    ClassLoader loader = new ClassLoader(Meter.class.getClassLoader()) {
      @Override
      protected Class<?> findClass(String name) {
        byte[] bytes = Counting.rewrite(classes.get(name), name.equals("Library") ? null : it -> {
          methods.add(it);
          return methods.indexOf(it);
        });
        return defineClass(name, bytes, 0, bytes.length);
      }
    };
    Meter.allocated = () -> 0;
    entry = loader.loadClass("A").getMethod("f", int.class);
  }

  private long stepsOf(int argument) throws Exception {
    Arrays.fill(Meter.INCLUSIVE, 0);
    long before = Meter.steps;
    entry.invoke(null, argument);
    return Meter.steps - before;
  }

  @Test
  public void countsEachInstructionOfALibrarysLoop() throws Exception {
    load("public class A { public static void f(int n) { Library.spin(n); } }"
        + "class Library { static void spin(int n) { while (n > 0) n--; } }");
    assertEquals(4 * 100, stepsOf(100) - stepsOf(0)); // load, test, decrement and jump
    Method spin = entry.getDeclaringClass().getClassLoader().loadClass("Library").getDeclaredMethod(
        "spin", int.class);
    spin.setAccessible(true);
    long before = Meter.steps;
    spin.invoke(null, 100);
    assertEquals(before, Meter.steps);
  }

  @Test
  public void creditsARecursiveMethodOnceAndSurvivesAConstructorThatThrows() throws Exception {
    load("public class A extends Exception {"
        + "  A(int n) { super(new String(n > 0 ? \"a\" : \"b\")); if (n >= 0) throw new Error(); }"
        + "  public static void f(int n) { if (n > 0) f(n - 1); try { new A(n); } catch (Error e) {} } }");
    long steps = stepsOf(5);
    assertEquals(steps, Meter.INCLUSIVE[methods.indexOf("A.f")]);
    assertTrue(Meter.INCLUSIVE[methods.indexOf("A.<init>")] > 0);
    assertEquals(steps, stepsOf(5));
  }

  @Test
  public void recoversFromAnOverflowOfTheStack() throws Exception {
    load("public class A { static void deep() { deep(); } public static void f(int n) {"
        + "  try { if (n > 0) deep(); } catch (StackOverflowError e) {} Library.spin(9); } }"
        + "class Library { static void spin(int n) { while (n > 0) n--; } }");
    long steps = stepsOf(0);
    assertFalse(Meter.recoverFromOverflow());
    stepsOf(1);
    assertTrue(Meter.recoverFromOverflow());
    assertEquals(steps, (long) new ForkJoinPool(1).submit(() -> stepsOf(0)).get());
  }

  @Test
  public void countsSleepByItsNanoseconds() throws Exception {
    load("public class A { public static void f(int n) throws Exception {"
        + "  Thread.sleep(n); Thread.sleep(2 * n, 7); } }");
    assertEquals(3_000_000, stepsOf(1) - stepsOf(0));
  }
}
