package mutascape.refactor.mirror;

import com.sun.source.tree.Tree;
import java.util.Arrays;

/** The kinds of tree that Java 8 lacks. Each is null under a javac that has no such kind. */
final class NewerKinds {
  static final Tree.Kind PACKAGE = named("PACKAGE");
  static final Tree.Kind SWITCH_EXPRESSION = named("SWITCH_EXPRESSION");
  static final Tree.Kind YIELD = named("YIELD");
  static final Tree.Kind BINDING_PATTERN = named("BINDING_PATTERN");
  static final Tree.Kind DECONSTRUCTION_PATTERN = named("DECONSTRUCTION_PATTERN");
  static final Tree.Kind RECORD = named("RECORD");

  private NewerKinds() {}

  private static Tree.Kind named(String name) {
    return Arrays.stream(Tree.Kind.values())
        .filter(it -> it.name().equals(name))
        .findFirst()
        .orElse(null);
  }
}
