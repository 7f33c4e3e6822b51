package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.ANNOTATION;
import static com.sun.source.tree.Tree.Kind.CLASS;
import static com.sun.source.tree.Tree.Kind.ENUM;
import static com.sun.source.tree.Tree.Kind.IDENTIFIER;
import static com.sun.source.tree.Tree.Kind.IMPORT;
import static com.sun.source.tree.Tree.Kind.MEMBER_REFERENCE;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/**
 * Those of some members that can leave their class for a new one, and what they need of it there.
 */
final class Extraction {
  final List<Node> moved;
  /** Why the first of the others has to stay, or null. */
  String obstacle;

  private final Node source;
  private final Node model;
  private final Set<Node> forwarded;
  private final Gate gate;

  /**
   * {@code model} is the rewrite's new class, which keeps methods that forward to {@code
   * forwarded}.
   */
  Extraction(List<Node> wanted, Node model, Set<Node> forwarded, Gate gate) {
    source = wanted.get(0).parent;
    this.model = model;
    this.forwarded = forwarded;
    this.gate = gate;
    moved = new ArrayList<>(wanted);
    for (boolean again = true; again;) {
      again = false;
      for (Node member : new ArrayList<>(moved)) {
        String why = obstacle(member);
        if (why != null) {
          again = moved.remove(member);
          obstacle = obstacle == null ? member.name + " " + why : obstacle;
        }
      }
    }
  }

  boolean isMoved(Node node) {
    return moved.stream().anyMatch(it -> it.contains(node));
  }

  /** Whether the old class's instances need one of the new class. */
  boolean needsDelegate() {
    return moved.stream().anyMatch(it
               -> !it.isStatic()
                   && (keepsStub(it) || it.uses.stream().anyMatch(use -> !isMoved(use))))
        || !outward(false).isEmpty();
  }

  /** The supertypes that the rewrite gives both classes, if the two are to be independent. */
  boolean sharesSuperclass() {
    Tree above = ((ClassTree) source.tree).getExtendsClause();
    return above != null
        && above.toString().equals(String.valueOf(((ClassTree) model.tree).getExtendsClause()))
        && moved.stream().noneMatch(it
            -> !it.isStatic() && (keepsStub(it) || it.uses.stream().anyMatch(use -> !isMoved(use))))
        && source.members().stream().noneMatch(it
            -> it.isConstructor()
                || !it.isStatic() && !isMoved(it)
                    && (it.isAnnotated("Override") || it.uses.stream().anyMatch(this::isMoved)));
  }

  boolean keepsStub(Node member) {
    return member.isMethod()
        && (forwarded.contains(member) || member.isAnnotated("Override")
            || !gate.program.overridden(member).isEmpty());
  }

  /** The moved code's uses of the old class's static members, or of its instance. */
  List<Node> outward(boolean statics) {
    List<Node> found = new ArrayList<>();
    boolean inherits = sharesSuperclass();
    for (Node member : moved) {
      for (Node use : member.all(it -> it.is(IDENTIFIER))) {
        Node target = use.declaration;
        if (use.isThis()) {
          boolean own = use.parent.qualifier() == use && use.parent.declaration != null
              && isMoved(use.parent.declaration);
          found.addAll(Collections.nCopies(
              !statics && !own && !inherits && use.owner() == source ? 1 : 0, use));
        } else if (target != null ? target.isMember() && !isMoved(target)
                    && target.isStatic() == statics && (target.parent == source || isInherited(use))
                                  : isInherited(use)
                    && use.element.getModifiers().contains(Modifier.STATIC) == statics) {
          if (!inherits || !isInherited(use)) {
            found.add(use);
          }
        }
      }
    }
    return found;
  }

  private boolean isInherited(Node use) {
    return use.element != null && use.element.getEnclosingElement() instanceof TypeElement
        && use.owner() == source
        && gate.program.ancestors(source).contains(use.element.getEnclosingElement());
  }

  /** Why a member has to stay. Null if it need not. */
  private String obstacle(Node member) {
    Program program = gate.program;
    boolean inherits = sharesSuperclass();
    if (member.sharesDeclaration() || member.isMethod() && member.body() == null
        || member.isClass() && !member.isStatic() || !member.isStatic() && !source.is(CLASS, ENUM)
        || member.isEnumConstant()) {
      return "cannot stand in another class";
    } else if (member.has(Modifier.SYNCHRONIZED)
        || !inherits
            && member.has(it
                -> it.isThis()
                    && (it.name.equals("super") && it.owner() == source
                        || it.qualifier() != null))) {
      return "depends on the class that it is in";
    } else if (member.isMethod() && !program.overriders(member).isEmpty()) {
      return "is overridden";
    } else if (!inherits && program.ancestors(source).contains(null) && !member.isClass()
        && member.has(it
            -> it.is(IDENTIFIER) && it.isUnresolved() && (it.isCallee() || it.isValue())
                && it.above(up -> up.is(ANNOTATION)) == null && !isImported(it))) {
      return "uses names that may be inherited from a supertype that is not on the class path";
    } else if (member.uses.stream().anyMatch(it
                   -> it.is(MEMBER_REFERENCE) && !member.isStatic() && !it.qualifier().isThis())) {
      return "is used in a method reference";
    } else if (member.isField() && !member.isStatic()
        && (program.inherits(source, "java.io.Serializable")
            || program.inherits(source, "java.lang.Cloneable"))) {
      return "is part of what is serialised or cloned";
    } else if (member.isStatic() && !member.isClass() && !member.isConstant() && !keepsStub(member)
        && member.uses.stream().anyMatch(it -> !source.contains(it))
        && Initialisation.shows(source, gate)) {
      return "sets off a static initialiser for its users";
    }
    return member.isField() ? Initialisation.obstacleToMoving(member, moved::contains, gate) : null;
  }

  private static boolean isImported(Node use) {
    return use.unit.root.children.stream().anyMatch(
        it -> it.is(IMPORT) && use.name.equals(it.last().name));
  }
}
