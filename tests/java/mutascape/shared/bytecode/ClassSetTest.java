package mutascape.shared.bytecode;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import mutascape.Compiled;
import org.junit.Rule;
import org.junit.Test;

public final class ClassSetTest {
  @Rule public final Compiled compiled = new Compiled();

  @Test
  public void linesAndNamesOfLocalsAreNoPartOfTheHash() throws IOException {
    String hash = setOf("int f(int a) { return a + 1; }").hash();
    assertEquals(hash, setOf("\n\nint f(int b) {\nreturn b + 1; }").hash());
    assertNotEquals(hash, setOf("int f(int a) { return a + 2; }").hash());
  }

  @Test
  public void lambdasAndLocalClassesCountByContentAndNotByNumber() throws IOException {
    String[] bodies = {"{ return (Runnable) () -> System.exit(%d); }",
        "{ return new Object() { int n = %d; }; }",
        "{ return new Object() { class In { int n = %d; } Object in = new In(); }; }"};
    for (String body : bodies) {
      ClassSet classes = setOf(String.format(
          "Object f() " + body + " Object g() " + body + " Object h() " + body, 1, 1, 2));
      assertEquals(body, hashOf(classes, "f"), hashOf(classes, "g"));
      assertNotEquals(body, hashOf(classes, "f"), hashOf(classes, "h"));
    }
  }

  @Test
  public void onlyWhatLiesInAMethodIsNumbered() throws IOException {
    ClassSet classes = setOf("class In {} void f() { class Local { class In {} } }");
    assertFalse(classes.isNumbered("A$In"));
    assertTrue(classes.isNumbered("A$1Local"));
    assertTrue(classes.isNumbered("A$1Local$In"));
  }

  @Test
  public void changedLinesAreWhereControlFirstParts() throws IOException {
    String source =
        "int f(int a) {\nif (a > 0)\nreturn %d;\nRunnable r = () ->\nf(%d);\nreturn 0; }";
    ClassSet unedited = setOf(String.format(source, 1, 1));
    assertEquals(
        "[[2, 3]]", ChangedLines.between(unedited, setOf(String.format(source, 2, 1))).toString());
    assertEquals(
        "[[5, 5]]", ChangedLines.between(unedited, setOf(String.format(source, 1, 2))).toString());
    assertEquals("[[0, 0]]", ChangedLines.between(unedited, setOf("")).toString());
  }

  @Test
  public void theApiLeavesOutWhatNoOtherFileCanSee() throws IOException {
    String api = apiOf("int f() { return 1; }", false);
    assertEquals(
        api, apiOf("int f() { new Object() {}; Runnable r = () -> {}; return 2; }", false));
    assertEquals(api, apiOf("int f() { assert false; return 1; } private void g() {}", false));
    assertEquals(api, apiOf("@Deprecated int f() { return 1; }", false));
  }

  @Test
  public void theApiHasAllThatOtherFilesCanSee() throws IOException {
    String api = apiOf("int f() { return 1; } static final int N = 1;", true);
    for (String members :
        new String[] {"int f() throws Exception { return 1; } static final int N = 1;",
            "int f() { return 1; } static final int N = 2;",
            "int f() { return 1; } static final int N = 1; private int hides;",
            "int f() { return 1; } static final int N = 1; private class Hides {}",
            "@Deprecated int f() { return 1; } static final int N = 1;"}) {
      assertNotEquals(members, api, apiOf(members, true));
    }
  }

  @Test
  public void changedMembersAreNamed() throws IOException {
    String before = "class A { int same; static final int N = 1; void f() {} void f(int x) {} }";
    assertEquals(Arrays.asList("N", "added", "f("),
        changes(before, "class A { void f() {} int same, added; static final int N = 2; }"));
  }

  @Test
  public void whatIsUsedWithoutItsNameIsNoChangedMember() throws IOException {
    assertNull(changes("class A { A() {} }", "class A { A() throws Exception {} }"));
    assertNull(changes("class A { void close() {} }", "class A {}"));
    assertNull(changes("interface A { void f(); }", "interface A { void g(); }"));
    assertNull(changes("enum A { X }", "enum A { X, Y }"));
    assertNull(changes("class A {}", "final class A {}"));
    assertNull(changes("class A {}", "class A { class B {} }"));
  }

  private List<String> changes(String before, String after) throws IOException {
    return Api.changedMembers(compiled.classesOf(before), compiled.classesOf(after));
  }

  private ClassSet setOf(String members) throws IOException {
    return new ClassSet(compiled.classesOf("class A {" + members + "}"));
  }

  private static String hashOf(ClassSet classes, String method) {
    return classes.hash("A", classes.method("A", method, "()Ljava/lang/Object;"));
  }

  private String apiOf(String members, boolean heedsWarnings) throws IOException {
    return Api.hash(compiled.classesOf("class A {" + members + "}"), heedsWarnings);
  }
}
