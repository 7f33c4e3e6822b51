package mutascape.refactor.mirror;

import static mutascape.refactor.mirror.Rewrites.expectApplied;
import static mutascape.refactor.mirror.Rewrites.expectRefused;
import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class RenameClassTest {
  @Test
  public void followsConstructorsUsesAndLinksToANewFile() {
    String lamp =
        "package p;\n/** {@link Lamp#on} of a Lamp. */\npublic class Lamp { public static int on; public Lamp() {} }";
    String room =
        "package q;\nimport p.Lamp;\nclass Room { Lamp a = new Lamp() {}; p.Lamp b; int c = Lamp.on; }";
    Rewrites result = new Rewrites(Rewrites.files("p/Lamp.java", lamp, "q/Room.java", room),
        Rewrites.files("p/Light.java", lamp.replace("Lamp", "Light")), false);
    assertEquals(result.fates,
        Rewrites.files("p/Light.java", lamp.replace("Lamp", "Light").replace("a Light", "a Lamp"),
            "q/Room.java", room.replace("Lamp", "Light")),
        result.files);
  }

  @Test
  public void renamesANestedClass() {
    expectApplied("static class B { int n; } B b = new B();",
        "static class Box { int n; } Box b = new Box();");
  }

  @Test
  public void refusesANameThatHidesAnotherOrIsInAString() {
    expectRefused("would", "static class B { int n; } List<B> all;",
        "static class List { int n; } List<List> all;");
    expectRefused("a string names it", "static class B { int n; } String name = \"A$B\";",
        "static class C { int n; } String name = \"A$B\";");
  }
}
