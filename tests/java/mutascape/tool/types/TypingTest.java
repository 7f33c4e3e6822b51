package mutascape.tool.types;

import static java.util.Arrays.asList;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import mutascape.shared.wire.Message;
import org.junit.Test;

public class TypingTest {
  private String text;
  private Message typing;

  private void describe(String members) throws IOException {
    text = "import java.io.*; import java.util.*; class A { " + members + " }";
    JavaFileObject source =
        new SimpleJavaFileObject(URI.create("file:/A.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
          }
        };
    JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, error -> {
      throw new AssertionError(error);
    }, asList("-proc:none"), null, Collections.singleton(source));
    CompilationUnitTree unit = task.parse().iterator().next();
    task.analyze();
    typing = Typing.describe(task, unit, text);
  }

  private Message at(String kind, String start) {
    return typing.list(kind, Message.class)
        .stream()
        .filter(it -> it.number("begin") == text.indexOf(start))
        .findFirst()
        .get();
  }

  private Message scopeAt(String statement) {
    return typing.list("scopes", Message.class)
        .get((int) at("statements", statement).number("before"));
  }

  private List<String> variablesAt(String statement) {
    List<String> names = new ArrayList<>();
    for (int id : scopeAt(statement).numbers("variables")) {
      names.add(typing.list("variables", Message.class).get(id).text("name"));
    }
    return names;
  }

  private boolean canMove(String statement, String place) {
    return scopeAt(place)
        .list("needs_met", Integer.class)
        .containsAll(at("statements", statement).list("needs", Integer.class));
  }

  @Test
  public void aScopeHasTheVariablesThatCanBeReadNearestFirst() throws IOException {
    describe("static int s; final int f; int p; A() { s = 1; f = 2; s = 3; }"
        + "static void g(int p) { int a; if (p > 0) { a = 1; s = 4; } else { s = 5; a = 2; } int b = 0; b++;"
        + "  Runnable r = () -> { s = 6; }; s = 7; }");
    assertEquals(asList("s", "p"), variablesAt("s = 1"));
    assertEquals(asList("s", "f", "p"), variablesAt("s = 3"));
    assertEquals(asList("a", "p", "s"), variablesAt("s = 4"));
    assertEquals(asList("p", "s"), variablesAt("s = 5"));
    assertEquals(asList("p", "s"), variablesAt("s = 6"));
    assertEquals(asList("r", "b", "a", "p", "s"), variablesAt("s = 7"));
    assertTrue(at("statements", "if (p").flag("initialises"));
    assertFalse(at("statements", "b++").flag("initialises"));
  }

  @Test
  public void aStatementNeedsWhatItDoesNotProvideItself() throws IOException {
    describe("int n; void io() throws IOException {} static void none() { int place1; }"
        + "long f() throws Exception { while (n > 0) { int place2; break; } io(); return 1; }"
        + "<T> void g() { try { int place3; this.io(); } catch (IOException e) { T t = null; } }");
    assertFalse(canMove("break", "int place1"));
    assertTrue(canMove("break", "int place2"));
    assertTrue(canMove("while", "int place1"));
    assertTrue(canMove("io(); return", "int place3"));
    assertFalse(canMove("io(); return", "T t"));
    assertFalse(canMove("try", "int place1"));
    assertFalse(canMove("T t", "int place2"));
    assertTrue(canMove("return 1", "int place2"));
    assertFalse(canMove("return 1", "int place3"));
  }

  @Test
  public void aStatementCompletesUnlessEveryPathLeavesIt() throws IOException {
    describe("void f(int n) { if (n > 0) return; for (;;) { break; } switch (n) { case 1: return; }"
        + "  if (n > 1) throw null; else { while (true) {} } }");
    for (String statement : asList("if (n > 0)", "for", "switch")) {
      assertTrue(statement, at("statements", statement).flag("completes"));
    }
    assertFalse(at("statements", "if (n > 1)").flag("completes"));
  }

  @Test
  public void alternativesTakeTheSameArgumentsAndFitThePlace() throws IOException {
    describe("int a(int n) { return 0; } int b(long n) { return 0; } long c(int n) { return 0; }"
        + "int d(int n) throws IOException { return 0; } int e() { return a(1); }"
        + "Deque<String> f() { return new ArrayDeque<>(); }");
    assertEquals(asList("b"), at("expressions", "a(1)").list("alternatives", String.class));
    assertEquals(asList("java.util.LinkedList", "java.util.concurrent.ConcurrentLinkedDeque"),
        at("expressions", "new ArrayDeque").list("alternatives", String.class));
  }
}
