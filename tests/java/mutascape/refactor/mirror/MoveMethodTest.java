package mutascape.refactor.mirror;

import static mutascape.refactor.mirror.Rewrites.expectApplied;
import static mutascape.refactor.mirror.Rewrites.expectRefused;
import static mutascape.refactor.mirror.Rewrites.expectResult;
import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class MoveMethodTest {
  @Test
  public void takesAStaticOneToAnotherPackageWithItsImports() {
    String util = "package q;\r\n\r\npublic class Util {\r\n}\r\n";
    String method =
        "  private static int size(List<Item> all) {\n    return all.size() + EXTRA;\n  }\n";
    String head =
        "package p;\nimport java.util.List;\npublic class Shop {\n  public static class Item {}\n  private static final int EXTRA = 1;\n";
    Rewrites result = new Rewrites(
        Rewrites.files("p/Shop.java", head + method + "  int f() { return size(null); }\n}\n",
            "q/Util.java", util),
        Rewrites.files("p/Shop.java", head + "  int f() { return Util.size(null); }\n}\n",
            "q/Util.java", "class Util {\n" + method + "}"),
        false);
    assertEquals(result.fates,
        "package q;\r\nimport p.Shop;\r\nimport java.util.List;\r\n\r\npublic class Util {\r\n"
            + "  public static int size(List<Shop.Item> all) {\r\n    return all.size() + Shop.EXTRA;\r\n  }\r\n}\r\n",
        result.files.get("q/Util.java"));
    assertEquals(
        "package p;\nimport java.util.List;\nimport q.Util;\npublic class Shop {\n  public static class Item {}\n"
            + "  public static final int EXTRA = 1;\n  int f() { return Util.size(null); }\n}\n",
        result.files.get("p/Shop.java"));
  }

  @Test
  public void callsItOnAParameter() {
    expectApplied("static class B { int size; } int rate; "
            + "int cost(B b, int n) { return b.size * rate + n; } "
            + "int f(B box) { return cost(box, 2); }",
        "static class B { int size; int cost(A a, int n) { return size * a.rate + n; } } "
            + "int rate; int f(B box) { return box.cost(this, 2); }");
  }

  @Test
  public void callsItOnAFieldAndForwardsForOtherObjects() {
    expectResult("static class B { int size; } B b; int twice() { return b.size * 2; } "
            + "Object f() { return new A().twice(); }",
        "static class B { int size; int twice() { return size * 2; } } B b; "
            + "Object f() { return new A().b.twice(); }",
        "static class B { int size; int twice() { return size * 2; } } B b; "
            + "int twice() { return b.twice(); } Object f() { return new A().twice(); }");
    expectApplied(
        "static class B { int size; } public int area(B b) { return b.size * b.size * 3; }",
        "static class B { int size; int area() { return size * size * 3; } } "
            + "public int area(B b) { return b.area(); }");
  }

  @Test
  public void makesItStatic() {
    expectApplied("static class B { } private int twice(int n) { return n * 2; } "
            + "int f() { return twice(3); }",
        "static class B { static int twice(int n) { return n * 2; } } "
            + "int f() { return B.twice(3); }");
  }

  @Test
  public void refusesIfANullOrAnInitialiserWouldShow() {
    expectRefused("is null",
        "static class B { int size; } int of(B b) { return b == null ? 0 : b.size; } "
            + "int f(B b) { return of(b); }",
        "static class B { int size; int of() { return size; } } int f(B b) { return b.of(); }");
    expectRefused("B would be initialised",
        "static class B { static { System.out.println(); } } static int one() { return 1; } "
            + "int f() { return one(); }",
        "static class B { static { System.out.println(); } static int one() { return 1; } } "
            + "int f() { return B.one(); }");
  }

  @Test
  public void takesItFromAClassThatTheRewriteNoLongerNames() {
    String twice = "static int twice(int n) { return n * 2; }";
    Rewrites result = new Rewrites(
        Rewrites.files("A.java", "class A {\n  int f() { return Util.twice(3); }\n}\n", "Util.java",
            "class Util {\n  " + twice + "\n}\n"),
        Rewrites.files("A.java", "class A {\n  int f() { return twice(3); }\n  " + twice + "\n}\n"),
        false);
    assertEquals("applied Move Method Util.twice(int) \n", result.fates);
    assertEquals("class Util {\n}\n", result.files.get("Util.java"));
  }

  @Test
  public void knowsWhatMakingAnAnonymousClassInitialises() {
    String user = " static int one() { return 1; } int f() { return one(); }";
    String moved = " static int one() { return 1; } } int f() { return B.one(); }";
    String holder = "static class B { static final I NONE = new I() { };";
    expectApplied("interface I { } " + holder + " }" + user, "interface I { } " + holder + moved);
    String loud = "interface I { Object OUT = System.out.printf(\"!\"); default void m() { } } ";
    expectRefused("B would be initialised", loud + holder + " }" + user, loud + holder + moved);
  }

  @Test
  public void knowsThatAnEnumMakesItsConstants() {
    String user = " } static int one() { return 1; } int f() { return one(); }";
    String moved = " static int one() { return 1; } } int f() { return B.one(); }";
    String quiet = "enum B { X(1); final int n; B(int n) { this.n = n; }";
    expectApplied(quiet + user, quiet + moved);
    for (String loud : new String[] {"enum B { X; B() { System.out.println(); }",
             "enum B { X(System.out.printf(\"!\")); B(Object o) { }",
             "enum B { X { { System.out.println(); } };"}) {
      expectRefused("B would be initialised", loud + user, loud + moved);
    }
  }

  @Test
  public void takesNoMethodAfterAStrayBraceForMoved() {
    String first = "class A {\n  static int one() { return 1; }\n";
    String second = "  static int two() { return 2; }\n";
    Rewrites result =
        new Rewrites(Rewrites.files("A.java", first + second + "}\n", "B.java", "class B { }\n"),
            Rewrites.files("A.java", first + "}\n" + second), false);
    assertEquals("", result.fates);
  }
}
