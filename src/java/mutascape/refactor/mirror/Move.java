package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.CASE;
import static com.sun.source.tree.Tree.Kind.ENUM;
import static com.sun.source.tree.Tree.Kind.IDENTIFIER;
import static com.sun.source.tree.Tree.Kind.IMPORT;
import static com.sun.source.tree.Tree.Kind.INTERFACE;
import static mutascape.refactor.mirror.NewerKinds.RECORD;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import mutascape.refactor.source.Pairing;

/** Takes a field or a method to another class. Its subclasses say what that takes. */
abstract class Move extends Refactoring {
  /** A method that only forwards has no more tokens than these, and two for each parameter. */
  private static final int FORWARDING_TOKENS = 12;
  /** Shorter code is alike by chance. */
  private static final int LEAST_TELLING_TOKENS = 4;
  /** The name tells of a move only if the member is seen to go. Else the code must tell. */
  private static final double ALIKE_IF_NOT_GONE = 0.6;

  final Node member;
  final Node source;
  /** The rewrite's versions of it, by the program's class that each is in. */
  final Map<Node, Node> models;
  Gate gate;

  Move(String way, Node member, Map<Node, Node> models) {
    super(way + (member.isMethod() ? " Method" : " Field"), member.label(),
        models.keySet().stream().map(it -> it.name).collect(Collectors.joining(", ")));
    this.member = member;
    this.models = models;
    source = member.parent;
  }

  static List<Refactoring> find(Matching matching) {
    Map<Node, Node> edited = matching.edited();
    List<Node> leavers = new ArrayList<>(matching.gone);
    leavers.removeIf(matching::isElided);
    matching.abandoned.forEach(it -> leavers.addAll(it.members()));
    leavers.removeIf(it -> it.name == null || it.isConstructor() || it.isClass());
    List<Node> arrivals = new ArrayList<>(matching.come);
    edited.forEach((old, now) -> {
      if (old.body() != null && forwards(now, old.name)) {
        leavers.add(old);
      } else if (old.has(Modifier.ABSTRACT) && now.body() != null) {
        arrivals.add(now);
      }
    });
    List<Refactoring> found = new ArrayList<>();
    for (Node old : leavers) {
      Map<Node, Node> models = new LinkedHashMap<>();
      boolean stays = edited.containsKey(old);
      for (Node now : arrivals) {
        Node target = matching.originalOf(now.parent);
        if (target != old.parent && (!target.isMade || old.isMade) && old.name.equals(now.name)
            && old.isMethod() == now.isMethod()
            && (matching.gone.contains(old)
                || Pairing.dice(Matching.substance(old), Matching.substance(now))
                    >= ALIKE_IF_NOT_GONE)) {
          models.merge(target, now, (a, b) -> likeness(old, a) < likeness(old, b) ? b : a);
        }
      }
      if (!models.isEmpty()) {
        found.add(choose(old, models, stays, matching));
      }
    }
    return found;
  }

  /** Whether a method does little but to call one of a name. */
  static boolean forwards(Node method, String name) {
    return method.body() != null && method.body().gist().contains(name)
        && Matching.substance(method).size() < FORWARDING_TOKENS + 2 * method.parameters().size();
  }

  /** From 1 if two members have the same name; under it, by their code alone. */
  static double likeness(Node old, Node now) {
    if (old.tree.getKind() != now.tree.getKind() || now.name == null || now.isConstructor()) {
      return 0;
    }
    double code = Pairing.dice(Matching.substance(old), Matching.substance(now));
    if (old.name.equals(now.name)) {
      return 1 + code + (Matching.signature(old).equals(Matching.signature(now)) ? 1 : 0);
    }
    boolean tells = Objects.equals(old.typeText, now.typeText)
        && Matching.substance(old).size() >= LEAST_TELLING_TOKENS;
    return tells ? code : 0;
  }

  private static Move choose(Node old, Map<Node, Node> models, boolean stays, Matching matching) {
    Program program = matching.program;
    Node best = Collections.max(
        models.keySet(), Comparator.comparingDouble(it -> likeness(old, models.get(it))));
    if (!stays && program.isSubclass(best, old.parent)) {
      models.keySet().removeIf(it -> !program.isSubclass(it, old.parent));
      return new PushDown(old, models);
    }
    models.keySet().retainAll(Collections.singleton(best));
    if (!stays && program.isSubclass(old.parent, best)) {
      return new PullUp(old, models, matching);
    }
    return old.isMethod() ? new MoveMethod(old, models, stays) : new MoveField(old, models);
  }

  @Override
  final void apply(Gate given) {
    gate = given;
    Refusal.when(member.sharesDeclaration() || member.isEnumConstant()
            || member.has(Modifier.NATIVE)
            || source.is(RECORD) && member.isField() && !member.isStatic(),
        "it cannot stand in another class");
    Refusal.when(
        member.has(it -> it.is(IDENTIFIER) && it.isUnresolved() && (it.isCallee() || it.isValue())),
        "it uses names that are not known");
    Refusal.when(
        member.isStatic() && member.has(Modifier.SYNCHRONIZED), "it would take another lock");
    Rename.checkAllUsesAreKnown(member, gate);
    models.keySet().forEach(this::checkTiming);
    gate.require(Collections.singletonList(change()));
  }

  abstract Change change();

  /** Of a move that has one. */
  Node target() {
    return models.keySet().iterator().next();
  }

  private void checkTiming(Node target) {
    Program program = gate.program;
    if (member.isField()) {
      String obstacle = Initialisation.obstacleToMoving(member, it -> false, gate);
      Refusal.when(obstacle != null, "it " + obstacle);
      Refusal.when(!member.isStatic()
              && (program.inherits(source, "java.io.Serializable")
                  || program.inherits(target, "java.io.Serializable")),
          "it is part of what is serialised");
      Refusal.when(member.isStatic() && target.is(ENUM) && member.initializer() != null
              && !member.isConstant(),
          "it would be initialised after the enum's constants");
    }
    for (Node type : member.isStatic() && !member.isConstant() ? Arrays.asList(source, target)
                                                               : Collections.<Node>emptyList()) {
      Refusal.when(!member.uses.stream().allMatch(it -> program.isSubclass(it.owner(), type))
              && Initialisation.shows(type, gate),
          type.name + " would be initialised at another time");
    }
  }

  /** The names in it that mean other members of its class, or of those around and above it. */
  List<Node> outward(boolean statics) {
    return member.all(it
        -> it.is(IDENTIFIER) && !it.isThis() && it.element != null && it.declaration != member
            && it.element.getEnclosingElement() instanceof TypeElement
            && it.element.getKind() != ElementKind.TYPE_PARAMETER
            && (it.declaration == null || !member.contains(it.declaration))
            && isInScope(it.element.getEnclosingElement()) && !it.parent.is(CASE)
            && (it.element instanceof TypeElement
                   || it.element.getModifiers().contains(Modifier.STATIC))
                == statics);
  }

  private boolean isInScope(Element holder) {
    for (Node type = source; type != null; type = type.owner()) {
      if (type.element == holder || gate.program.ancestors(type).contains(holder)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Adds it to a class, with the edits that {@code inner} has for it. {@code users} are the places,
   * or classes, that must see it there.
   */
  void place(Node target, Change change, Change inner, List<Node> users) {
    Program program = gate.program;
    for (Node use : outward(true)) {
      Node holder = program.declarationOf(use.element.getEnclosingElement());
      if (holder == null || !program.isSubclass(target, holder) && !holder.contains(target)) {
        inner.qualify(use, Imports.nameOf(holder == null ? source : holder, target, change));
      }
    }
    member
        .all(it
            -> it.declaration != null && it.declaration.isMember()
                && !member.contains(it.declaration) && inner.keeps(it))
        .forEach(it -> widen(it.declaration, target, change));
    Access access = Access.of(models.get(target));
    for (Node use : users) {
      Node user = use.isClass() ? use : use.owner();
      if (user != null && !member.contains(use)) {
        access = access.atLeast(Access.needed(user, target, program));
      }
    }
    if (!target.is(INTERFACE)) {
      access.give(member, inner);
    } else if (!source.is(INTERFACE) && member.body() != null) {
      Access.PACKAGE.give(member, inner);
      inner.drop(member, Modifier.FINAL);
      inner.insert(
          member.unit, member.startAfterAnnotations(), member.isStatic() ? "" : "default ");
    }
    if (source.is(INTERFACE) && member.isField() && !member.has(Modifier.STATIC)) {
      inner.insert(member.unit, member.startAfterAnnotations(), "public static final ");
    }
    Imports.carry(change, member, target.unit);
    insert(target, inner.render(member.unit, member.unit.withComments(member.start), member.end),
        change);
  }

  /** Makes a use of a static member name the class that has it now. */
  void redirect(Node use, Node target, Change change) {
    Node qualifier = use.qualifier();
    Refusal.when(qualifier != null && qualifier.isValue() && !Effects.of(gate, qualifier).isQuiet(),
        "it is reached through a value");
    if (use.parent.is(IMPORT)) {
      change.qualify(use, target.element);
    } else if (qualifier != null
        || !member.contains(use) && !gate.program.isSubclass(use.owner(), target)) {
      change.qualify(use, Imports.nameOf(target, member.contains(use) ? target : use, change));
    }
  }

  /** Lets the code of a class use a member. */
  void widen(Node used, Node user, Change change) {
    Access needed = Access.needed(user, used.parent, gate.program);
    if (!change.merged.containsKey(used) && change.widened.add(used)) {
      Access.of(used).atLeast(needed).give(used, change);
    }
  }

  /** A field goes first, so that all other initialisers find it set. */
  private void insert(Node target, Code code, Change change) {
    Unit unit = target.unit;
    List<Node> members = target.members();
    String indent = members.isEmpty() ? unit.indentAt(target.start) + member.unit.step()
                                      : unit.indentAt(members.get(0).start);
    Code moved =
        code.indented(member.unit.indentAt(member.start), indent).withLineEnds(unit.newline);
    if (member.isField() && !members.isEmpty() && !members.get(0).isEnumConstant()) {
      int at = unit.withComments(members.get(0).start);
      change.insert(unit, at, moved, unit.breakAt(at));
    } else if (unit.startsLine(target.end - 1)) {
      change.insert(unit, unit.lineStart(target.end - 1), members.isEmpty() ? "" : unit.newline,
          indent, moved, unit.newline);
    } else {
      change.insert(unit, target.end - 1, unit.newline, indent, moved, unit.newline,
          unit.indentAt(target.start));
    }
  }
}
