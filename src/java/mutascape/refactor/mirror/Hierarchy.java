package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.INTERFACE;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** What Pull Up and Push Down both have to make sure of. */
final class Hierarchy {
  private Hierarchy() {}

  /**
   * For a member that is in {@code upper} on one side of the change, and in {@code lower} on the
   * other.
   */
  static void check(Node member, Node upper, Collection<Node> lower, Gate gate) {
    Program program = gate.program;
    boolean isDefault = upper.is(INTERFACE) && member.body() != null && !member.isStatic();
    Refusal.when(upper.is(INTERFACE) && member.isField() && !member.isConstant(),
        "an interface cannot hold it as it is");
    Refusal.when(isDefault && Initialisation.shows(upper, gate),
        upper.name + " would be initialised at another time");
    for (Node type : program.classes()) {
      if (member.isStatic() || !program.isSubclass(type, upper)) {
        continue;
      }
      boolean hasItAnyway = lower.stream().anyMatch(it -> program.isSubclass(type, it));
      if (member.isMethod() && hasItAnyway) {
        checkOverridesAsBefore(type, member, program);
      }
      // A class's method, wherever it comes from, wins over an interface's.
      if (member.isMethod() && (!hasItAnyway || isDefault)) {
        checkInheritsNoNamesake(type, member, upper, gate);
      }
      boolean isBetween = lower.stream().anyMatch(it -> it != type && program.isSubclass(it, type));
      Refusal.when(member.initializer() != null && !member.isConstant() && isBetween
              && Initialisation.escapes(type),
          "a constructor of " + type.name
              + " may see it, and it would be initialised at another time");
    }
  }

  /** A method that a subclass could not see may get wider access on its way. */
  private static void checkOverridesAsBefore(Node type, Node method, Program program) {
    for (Node other : program.methodsNamed(method.name)) {
      Refusal.when(other.parent == type && type != method.parent
              && program.isSubclass(type, method.parent)
              && other.parameters().size() == method.parameters().size()
              && Access.of(method).compareTo(Access.PROTECTED) < 0
              && !program.overridden(other).contains(method.element),
          type.name + " could come to override it");
    }
  }

  /** Otherwise the class runs the member on one side, and its namesake on the other. */
  private static void checkInheritsNoNamesake(Node type, Node method, Node upper, Gate gate) {
    for (TypeElement above : gate.program.ancestors(type)) {
      Refusal.when(above == null && !gate.trusting,
          "a supertype of " + type.name + " is not on the class path");
      Node declared = gate.program.declarationOf(above);
      boolean isBelow = declared != null && gate.program.isSubclass(declared, upper);
      if (above == null || declared == method.parent
          || isBelow && above.getKind().isClass() && !upper.is(INTERFACE)) {
        continue;
      }
      for (ExecutableElement other : ElementFilter.methodsIn(above.getEnclosedElements())) {
        Refusal.when(other.getSimpleName().contentEquals(method.name)
                && other.getParameters().size() == method.parameters().size()
                && Collections.disjoint(
                    other.getModifiers(), EnumSet.of(Modifier.ABSTRACT, Modifier.PRIVATE)),
            type.name + " would run another " + method.name + " than it does");
      }
    }
  }
}
