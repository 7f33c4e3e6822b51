package mutascape.shared.bytecode;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import mutascape.Compiled;
import org.junit.Rule;
import org.junit.Test;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

public final class LockstepTest {
  private static final int PAIRS = 300;

  @Rule public final Compiled compiled = new Compiled();

  @Test
  public void aRunThatTakesNoDifferingStepGivesTheEditedMethodsResult() throws Exception {
    StringBuilder source = new StringBuilder(
        "public class A { public static BitSet hits; static void hit(int i) { hits.set(i); }");
    for (int i = 0; i < PAIRS; i++) {
      source.append("public static int f" + i + "(int a, int b)" + RandomBody.of(i, -1));
      source.append("public static int g" + i + "(int a, int b)" + RandomBody.of(i, i % 7));
    }
    ClassSet classes = new ClassSet(compiled.classesOf(source + "}"));
    List<List<Lockstep.Step>> steps = new ArrayList<>();
    Map<AbstractInsnNode, Integer> numbers = new IdentityHashMap<>();
    for (int i = 0; i < PAIRS; i++) {
      steps.add(differences(classes, "f" + i, "g" + i));
      addProbes(classes.method("A", "f" + i, "(II)I"), numbers);
    }
    Class<?> type = load(classes.nodes().get("A"));
    int spared = 0;
    int noticed = 0;
    for (int run = 0; run < PAIRS * 25; run++) {
      int i = run / 25;
      BitSet hits = new BitSet();
      type.getField("hits").set(null, hits);
      Object before = outcome(type, "f" + i, run % 5, run / 5 % 5);
      Object after = outcome(type, "g" + i, run % 5, run / 5 % 5);
      if (steps.get(i).stream().noneMatch(
              step -> hits.get(numbers.get(step.from)) && hits.get(numbers.get(step.to)))) {
        assertEquals(RandomBody.of(i, -1) + " and " + RandomBody.of(i, i % 7), before, after);
        spared += steps.get(i).isEmpty() ? 0 : 1;
      }
      noticed += before.equals(after) ? 0 : 1;
    }
    assertTrue("few runs are spared: " + spared, spared > PAIRS);
    assertTrue("few edits have an effect: " + noticed, noticed > PAIRS);
  }

  @Test
  public void jumpsThatOnlyLeadOnAreNoDifference() throws IOException {
    assertEquals(0,
        countDifferences(
            "while (a > 0) { a--; } return a;", "while (a > 0) { a--; continue; } return a;"));
    assertEquals(0,
        countDifferences("if (a > 0) { b++; } return b;", "if (a > 0) { b++; } else {} return b;"));
  }

  @Test(timeout = 20_000)
  public void aLoopOfNothingEndsTheWalk() throws IOException {
    assertEquals(0, countDifferences("for (;;) {}", "while (true) {}"));
    assertEquals(1, countDifferences("for (;;) {}", "return a;"));
  }

  @Test
  public void theWalkDoesNotGoOnPastAReturnOrAThrow() throws IOException {
    assertEquals(1,
        countDifferences("if (a > 0) return 1; if (b > 0) throw null; return 2;",
            "if (a > 0) return 1; if (b > 0) throw null; return 3;"));
  }

  @Test
  public void aFurtherHandlerIsADifference() throws IOException {
    assertEquals(1,
        countDifferences("return a / b;", "try { return a / b; } catch (Error e) { return 0; }"));
  }

  private int countDifferences(String first, String second) throws IOException {
    String source =
        "class A { int f(int a, int b) {" + first + "} int g(int a, int b) {" + second + "} }";
    return differences(new ClassSet(compiled.classesOf(source)), "f", "g").size();
  }

  private static List<Lockstep.Step> differences(ClassSet classes, String first, String second) {
    return Lockstep.differences(classes.method("A", first, "(II)I"),
        classes.method("A", second, "(II)I"), new Symbols(classes)::equal);
  }

  private static void addProbes(MethodNode method, Map<AbstractInsnNode, Integer> numbers) {
    int number = 0;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction.getOpcode() >= 0) {
        numbers.put(instruction, number);
        Code.insertBefore(
            method, instruction, Code.list(Code.push(number++), Code.call("A", "hit", "(I)V")));
      }
    }
  }

  private static Class<?> load(ClassNode node) throws ClassNotFoundException {
    byte[] bytes = Code.write(node);
    return new ClassLoader(null) {
      @Override
      protected Class<?> findClass(String name) {
        return defineClass(name, bytes, 0, bytes.length);
      }
    }.loadClass("A");
  }

  private static Object outcome(Class<?> type, String method, int a, int b)
      throws ReflectiveOperationException {
    try {
      return type.getMethod(method, int.class, int.class).invoke(null, a, b);
    } catch (InvocationTargetException thrown) {
      return thrown.getCause().getClass();
    }
  }
}
