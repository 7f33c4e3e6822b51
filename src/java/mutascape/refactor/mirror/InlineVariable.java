package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.EQUAL_TO;
import static com.sun.source.tree.Tree.Kind.IDENTIFIER;
import static com.sun.source.tree.Tree.Kind.LAMBDA_EXPRESSION;
import static com.sun.source.tree.Tree.Kind.MEMBER_REFERENCE;
import static com.sun.source.tree.Tree.Kind.MEMBER_SELECT;
import static com.sun.source.tree.Tree.Kind.NOT_EQUAL_TO;
import static com.sun.source.tree.Tree.Kind.NULL_LITERAL;
import static com.sun.source.tree.Tree.Kind.STRING_LITERAL;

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
      Shells shells = new Shells(old, now);
      for (Node variable : old.all(it
               -> it.isLocal() && it.initializer() != null && !it.uses.isEmpty()
                   && !matched.contains(it))) {
        Node value = variable.initializer();
        boolean isSpread = Expressions.count(value.gist(), now.gist())
                >= Math.max(1, shells.countOutside(value.gist()))
            || Expressions.alteredValueAt(variable.uses.get(0), value, now) != null;
        if (now.unit.faults.subSet(now.body() == null ? now.start : now.body().start, now.end)
                .isEmpty()
            && isSpread && !shells.contains(variable)
            && (variable.uses.stream().noneMatch(Node::isWritten)
                || Expressions.isTelling(value))) {
          found.add(new InlineVariable(variable));
        }
      }
    });
    return found;
  }

  @Override
  void apply(Gate gate) {
    Refusal.when(variable.uses.stream().anyMatch(Node::isWritten), "it is assigned again");
    Refusal.when(!variable.isListed() || variable.sharesDeclaration(),
        "it is not declared by a statement of its own");
    Node value = variable.initializer();
    Effects effects = Effects.of(gate, value);
    if (variable.isPrimitive() && value.type != null && !value.isPrimitive()) {
      effects.failures.add(Effects.Failure.NULL);
    }
    effects.allocates |=
        variable.uses.size() > 1 && value.unwrapped().is(LAMBDA_EXPRESSION, MEMBER_REFERENCE);
    effects.allocates |= !variable.isPrimitive()
        && !value.unwrapped().is(IDENTIFIER, MEMBER_SELECT, STRING_LITERAL)
        && variable.uses.stream().anyMatch(InlineVariable::isComparedByIdentity);
    for (Node use : variable.uses) {
      Refusal.when(!variable.parent.contains(use), "it is used in another case of the switch");
      Passage passage = new Passage(gate, variable, use, Collections.singleton(variable));
      Refusal.when(use == variable.uses.get(0) && !passage.allows(effects)
              || variable.uses.size() > 1 && !passage.preserves(effects),
          passage.obstacle(effects));
    }
    gate.require(Arrays.asList(change(false, gate.program), change(true, gate.program)));
  }

  private static boolean isComparedByIdentity(Node use) {
    return use.parent.is(EQUAL_TO, NOT_EQUAL_TO)
        && use.parent.children.stream().noneMatch(it -> it.is(NULL_LITERAL) || it.isPrimitive());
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
