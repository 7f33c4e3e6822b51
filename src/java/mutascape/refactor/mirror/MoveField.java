package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.NEW_CLASS;

import java.util.Map;
import javax.lang.model.element.Modifier;

/** Moves a static field to any class, or another to an object that its own makes for itself. */
final class MoveField extends Move {
  MoveField(Node member, Map<Node, Node> models) {
    super("Move", member, models);
  }

  @Override
  Change change() {
    Change change = new Change().remove(member);
    Change inner = new Change();
    if (member.isStatic()) {
      member.uses.forEach(use -> redirect(use, target(), change));
    } else {
      moveInto(holder(), change, inner);
    }
    place(target(), change, inner, member.uses);
    return change;
  }

  /** Objects that shared a holder would come to share the field. */
  private Node holder() {
    Node holder = source.members()
                      .stream()
                      .filter(it
                          -> it.isField() && !it.isStatic() && it.initializer() != null
                              && it.initializer().is(NEW_CLASS)
                              && gate.program.classOf(it.type) == target().element
                              && it.uses.stream().noneMatch(Node::isWritten))
                      .findFirst()
                      .orElse(null);
    Refusal.when(holder == null,
        "no field gives each " + source.name + " a " + name + " of its own from the start");
    Refusal.when(
        !gate.program.extendsObject(source) || Initialisation.isSeenBefore(member, holder, gate),
        "it may be used before " + holder.name + " is set");
    Refusal.when(
        gate.program.inherits(source, "java.lang.Cloneable"), "it is part of what is cloned");
    Refusal.when(
        member.initializer() != null && !Effects.of(gate, member.initializer()).failures.isEmpty(),
        "its value would be worked out for other objects too, and that may throw");
    return holder;
  }

  private void moveInto(Node holder, Change change, Change inner) {
    Code path = Code.name(holder.name, holder);
    for (Node use : member.uses) {
      widen(holder, use.owner(), change);
      if (use.qualifier() == null) {
        boolean isHidden = use.member().has(it -> it.isLocal() && it.name.equals(holder.name));
        change.qualify(use, Code.of(isHidden ? "this." : "", path));
      } else {
        change.insert(use.unit, use.qualifier().end, ".", path);
      }
    }
    if (member.uses.stream().anyMatch(Node::isWritten)) {
      inner.drop(member, Modifier.FINAL);
    }
  }
}
