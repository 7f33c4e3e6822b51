package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.INTERFACE;

import java.util.Arrays;
import javax.lang.model.element.Modifier;

/** Who may use a member, from the fewest to the most. */
enum Access {
  PRIVATE(Modifier.PRIVATE),
  PACKAGE(null),
  PROTECTED(Modifier.PROTECTED),
  PUBLIC(Modifier.PUBLIC);

  private final Modifier modifier;

  Access(Modifier modifier) {
    this.modifier = modifier;
  }

  static Access of(Node member) {
    return Arrays.stream(values())
        .filter(it -> it.modifier != null && member.has(it.modifier))
        .findFirst()
        .orElse(member.parent.is(INTERFACE) ? PUBLIC : PACKAGE);
  }

  /** The least with which code in one class can use a member of another. */
  static Access needed(Node user, Node holder, Program program) {
    if (user == holder
        || user.unit == holder.unit && outermost(user) == outermost(holder)
            && !program.isSubclass(user, holder)) {
      return PRIVATE;
    } else if (Imports.packageOf(user.unit).equals(Imports.packageOf(holder.unit))) {
      return PACKAGE;
    }
    return program.isSubclass(user, holder) ? PROTECTED : PUBLIC;
  }

  Access atLeast(Access other) {
    return compareTo(other) < 0 ? other : this;
  }

  /** Makes it a member's, in place of what it has. */
  void give(Node member, Change change) {
    Access old = of(member);
    if (old == this) {
      return;
    } else if (old.modifier != null) {
      change.drop(member, old.modifier);
    }
    if (modifier != null) {
      change.insert(member.unit, member.startAfterAnnotations(), modifier + " ");
    }
  }

  private static Node outermost(Node type) {
    return type.owner() == null ? type : outermost(type.owner());
  }
}
