package mutascape.refactor.mirror;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Moves a member to one or several subclasses. */
final class PushDown extends Move {
  PushDown(Node member, Map<Node, Node> models) {
    super("Push Down", member, models);
  }

  @Override
  Change change() {
    Set<Node> targets = models.keySet();
    Refusal.when(member.isField() && !member.isConstant()
            && targets.stream().anyMatch(a
                -> targets.stream().anyMatch(
                    b -> a != b && (member.isStatic() || gate.program.isSubclass(a, b)))),
        "there would be two of it");
    Refusal.when(member.initializer() != null && !member.isStatic()
            && !Effects.of(gate, member.initializer()).failures.isEmpty(),
        "its value would no longer be worked out for all objects, and that may throw");
    Hierarchy.check(member, source, targets, gate);
    Change change = new Change().remove(member);
    change.shifted.add(member);
    for (Node target : targets) {
      List<Node> users = new ArrayList<>(member.uses);
      users.removeIf(it
          -> !member.isStatic() && it.isOnThis() && !gate.program.isSubclass(it.owner(), target));
      if (member.isStatic() && targets.size() == 1) {
        users.stream()
            .filter(it -> !member.contains(it))
            .forEach(it -> redirect(it, target, change));
      }
      place(target, change, new Change(), users);
    }
    return change;
  }
}
