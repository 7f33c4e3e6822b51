package mutascape.refactor.mirror;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import mutascape.refactor.source.Pairing;

/** Recognises refactorings that the engine cannot apply: moves of members, and renamed classes. */
final class Moves {
  private Moves() {}

  static List<Refactoring> find(Matching matching) {
    List<Refactoring> found = new ArrayList<>();
    matching.classes.forEach((old, now) -> {
      if (!old.name.equals(now.name) && !now.name.equals(Rewrite.WRAPPER)) {
        found.add(new Refactoring("Rename Class", old.label(), now.name));
      }
    });
    for (Node old : matching.gone) {
      for (Node now : matching.come) {
        Node target = matching.originalOf(now.parent);
        if (target != old.parent && !target.isMade && old.name != null && old.name.equals(now.name)
            && likeness(old, now) > 0 && !matching.isElided(old)) {
          String way = matching.program.ancestors(old.parent).contains(target.element) ? "Pull Up"
              : matching.program.ancestors(target).contains(old.parent.element)        ? "Push Down"
                                                                                       : "Move";
          found.add(new Refactoring(
              way + (old.isMethod() ? " Method" : " Field"), old.label(), target.name));
        }
      }
    }
    return found;
  }

  /** From 1 if two members have the same name; under it, by their code alone. */
  static double likeness(Node old, Node now) {
    if (old.tree.getKind() != now.tree.getKind() || now.name == null || now.isConstructor()) {
      return 0;
    }
    double code = Pairing.dice(Matching.substance(old), Matching.substance(now));
    return old.name.equals(now.name)
        ? 1 + code + (Matching.signature(old).equals(Matching.signature(now)) ? 1 : 0)
        : Objects.equals(old.typeText, now.typeText) && Matching.substance(old).size() > 3 ? code
                                                                                           : 0;
  }
}
