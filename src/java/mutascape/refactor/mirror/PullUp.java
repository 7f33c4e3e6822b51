package mutascape.refactor.mirror;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;

/** Moves a member to a superclass, along with the copies of it that other subclasses have. */
final class PullUp extends Move {
  private final List<Node> leavers;
  /** The abstract method whose place it takes, or null. */
  private final Node placeholder;

  PullUp(Node member, Map<Node, Node> models, Matching matching) {
    super("Pull Up", member, models);
    leavers = matching.gone;
    placeholder = matching.originalOf(models.get(target()));
  }

  @Override
  Change change() {
    Change change = new Change();
    List<Node> copies = new ArrayList<>(leavers);
    copies.removeIf(it -> it == member || !isTwin(it));
    copies.add(member);
    Hierarchy.check(
        member, target(), copies.stream().map(it -> it.parent).collect(Collectors.toList()), gate);
    Refusal.when(member.initializer() != null && !member.isStatic()
            && !Effects.of(gate, member.initializer()).failures.isEmpty(),
        "its value would be worked out for other objects too, and that may throw");
    if (placeholder != null) {
      copies.add(placeholder);
    }
    List<Node> users = new ArrayList<>();
    for (Node copy : copies) {
      change.remove(copy).merged.put(copy, member);
      users.addAll(copy.uses);
    }
    change.shifted.add(member);
    Change inner = new Change();
    if (gate.program.overridden(member).stream().noneMatch(
            it -> gate.program.ancestors(target()).contains(it.getEnclosingElement()))) {
      inner.dropOverride(member);
    }
    place(target(), change, inner, users);
    return change;
  }

  /** Whether one can stand for both. No object may have both. */
  private boolean isTwin(Node other) {
    Program program = gate.program;
    if (!member.name.equals(other.name) || member.isStatic() != other.isStatic()
        || member.isStatic() && member.isField() && !member.isConstant()
        || !program.isSubclass(other.parent, target()) || program.isSubclass(other.parent, source)
        || program.isSubclass(source, other.parent) || !wordsOf(member).equals(wordsOf(other))
        || member.has(Modifier.SYNCHRONIZED) != other.has(Modifier.SYNCHRONIZED)
        || member.has(Modifier.VOLATILE) != other.has(Modifier.VOLATILE)
        || other.isField()
            && (Initialisation.obstacleToMoving(other, it -> false, gate) != null
                || program.inherits(other.parent, "java.io.Serializable"))) {
      return false;
    }
    List<Node> ours = namesIn(member);
    List<Node> theirs = namesIn(other);
    return IntStream.range(0, ours.size())
        .allMatch(i -> meanTheSame(ours.get(i), theirs.get(i), other));
  }

  private boolean meanTheSame(Node ours, Node theirs, Node other) {
    if (ours.declaration != null && member.contains(ours.declaration)) {
      return theirs.declaration != null && other.contains(theirs.declaration);
    } else if (ours.isThis() || Objects.equals(ours.element, theirs.element)) {
      return !ours.isSuper();
    }
    return ours.isCallee() && ours.isOnThis()
        && !Collections.disjoint(familyOf(ours), familyOf(theirs));
  }

  /** The methods that a call may be said to be of. */
  private Set<Element> familyOf(Node callee) {
    Set<Element> family = new HashSet<>(Collections.singleton(callee.element));
    if (callee.declaration != null && !callee.declaration.isStatic()) {
      family.addAll(gate.program.overridden(callee.declaration));
    }
    return family;
  }

  private static List<String> wordsOf(Node member) {
    return member.unit.words(
        member.modifiers() == null ? member.start : member.modifiers().end, member.end);
  }

  private static List<Node> namesIn(Node member) {
    return member.all(it
        -> it.name != null && !it.isDeclaration()
            && (member.modifiers() == null || !member.modifiers().contains(it)));
  }
}
