package mutascape.refactor.mirror;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Puts a variable's value in the place of its uses. */
final class InlineVariable extends Refactoring {
  private final Node variable;

  private InlineVariable(Node variable) {
    super("Inline Variable", variable.label() + Rename.ordinal(variable), "");
    this.variable = variable;
    isIncidental = variable.isMade;
  }

  static List<Refactoring> find(Matching matching) {
    List<Refactoring> found = new ArrayList<>();
    matching.edited().forEach((old, now) -> {
      Set<Node> matched = matching.localsOf(old).keySet();
      for (Node variable : old.all(it
               -> it.isLocal() && it.initializer() != null && !it.uses.isEmpty()
                   && !matched.contains(it))) {
        List<String> value = variable.initializer().gist();
        if (now.unit.faults.subSet(now.body() == null ? now.start : now.body().start, now.end)
                .isEmpty()
            && Expressions.count(value, now.gist()) >= Expressions.count(value, old.gist())
            && (variable.uses.stream().noneMatch(Node::isWritten) || value.size() > 2)) {
          found.add(new InlineVariable(variable));
        }
      }
    });
    return found;
  }

  @Override
  boolean apply(Gate gate) {
    Refusal.when(variable.uses.stream().anyMatch(Node::isWritten), "it is assigned again");
    Refusal.when(!variable.isListed() || variable.sharesDeclaration(),
        "it is not declared by a statement of its own");
    Node value = variable.initializer();
    Effects effects = Effects.of(gate, value);
    if (Effects.isPrimitive(variable) && value.type != null && !Effects.isPrimitive(value)) {
      effects.thrown.add(Effects.NULL);
    }
    effects.allocates |=
        variable.uses.size() > 1 && value.unwrapped().is("LAMBDA_EXPRESSION", "MEMBER_REFERENCE");
    for (Node use : variable.uses) {
      Refusal.when(!variable.parent.contains(use), "it is used in another case of the switch");
      Passage passage = new Passage(gate, variable, use, Collections.singleton(variable));
      Refusal.when(use == variable.uses.get(0) && !passage.allows(effects)
              || variable.uses.size() > 1 && !passage.preserves(effects),
          passage.obstacle(effects));
    }
    gate.require(Arrays.asList(change(false, gate.program), change(true, gate.program)));
    return true;
  }

  private Change change(boolean cast, Program program) {
    Change change = new Change().remove(variable);
    Node value = variable.initializer().unwrapped();
    for (Node use : variable.uses) {
      Code code = Code.of(value).indented(
          value.unit.indentAt(variable.start), use.unit.indentAt(use.start));
      change.replace(use, Expressions.moved(code, value, variable, use, cast, program));
    }
    return change;
  }
}
