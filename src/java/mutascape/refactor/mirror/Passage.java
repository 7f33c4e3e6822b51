package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.ASSERT;
import static com.sun.source.tree.Tree.Kind.ASSIGNMENT;
import static com.sun.source.tree.Tree.Kind.CATCH;
import static com.sun.source.tree.Tree.Kind.CONDITIONAL_AND;
import static com.sun.source.tree.Tree.Kind.CONDITIONAL_EXPRESSION;
import static com.sun.source.tree.Tree.Kind.CONDITIONAL_OR;
import static com.sun.source.tree.Tree.Kind.DO_WHILE_LOOP;
import static com.sun.source.tree.Tree.Kind.IF;
import static com.sun.source.tree.Tree.Kind.LAMBDA_EXPRESSION;
import static com.sun.source.tree.Tree.Kind.PLUS;
import static com.sun.source.tree.Tree.Kind.PLUS_ASSIGNMENT;
import static com.sun.source.tree.Tree.Kind.SWITCH;
import static com.sun.source.tree.Tree.Kind.SYNCHRONIZED;
import static com.sun.source.tree.Tree.Kind.TRY;
import static com.sun.source.tree.Tree.Kind.WHILE_LOOP;
import static mutascape.refactor.mirror.NewerKinds.SWITCH_EXPRESSION;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What lies between the start of a statement and a later place, over which code is to be moved. */
final class Passage {
  private final EffectScanner scanner;
  private final Effects effects;
  private boolean guarded;
  private boolean repeated;
  private final List<Node> tries = new ArrayList<>();

  /**
   * {@code from} is, or comes before, a statement around {@code to}. {@code moved} do not count.
   */
  Passage(Gate gate, Node from, Node to, Collection<Node> moved) {
    scanner = new EffectScanner(gate, moved);
    effects = scanner.effects;
    for (Node node = to; node != from && node.parent != from.parent; node = node.parent) {
      climb(node);
    }
    for (Node statement : from.parent.children) {
      if (statement.start >= from.start && statement.end <= to.start) {
        scanner.add(statement);
      }
    }
  }

  /** Whether code does the same at either end. */
  boolean allows(Effects code) {
    boolean handled =
        !code.failures.isEmpty() && tries.stream().anyMatch(it -> mayHandle(it, code));
    return code.commutesWith(effects) && !handled && (!guarded || code.isQuiet())
        && (!repeated || code.isRepeatable());
  }

  /**
   * Whether code that has run at the start would give the same again at the end, and do no more.
   */
  boolean preserves(Effects code) {
    return code.isRepeatable() && !effects.disturbs(code);
  }

  /** For a message. */
  String obstacle(Effects code) {
    return (guarded && !code.isQuiet()
                   ? "it would be evaluated under other conditions"
                   : "it would be evaluated in another order, or another number of times")
        + (code.unknown != null ? code : effects).ignorance();
  }

  private static boolean mayHandle(Node statement, Effects code) {
    TryTree tree = (TryTree) statement.tree;
    if (tree.getFinallyBlock() != null || !tree.getResources().isEmpty()
        || code.failures.contains(Effects.Failure.ANY)) {
      return true;
    }
    Set<String> catching =
        new HashSet<>(Arrays.asList("Throwable", "Exception", "RuntimeException"));
    code.failures.forEach(it -> catching.add(it.exception));
    return statement.children.stream().anyMatch(
        it -> it.is(CATCH) && !Collections.disjoint(it.children.get(0).words(), catching));
  }

  private void climb(Node node) {
    Node parent = node.parent;
    List<Node> earlier = parent.children.subList(0, parent.children.indexOf(node));
    if (parent.is(IF, CONDITIONAL_EXPRESSION) && !earlier.isEmpty()) {
      guarded = true;
      earlier = earlier.subList(0, 1);
    } else if (parent.is(CONDITIONAL_AND, CONDITIONAL_OR, SWITCH, SWITCH_EXPRESSION)) {
      guarded |= !earlier.isEmpty();
    } else if (parent.isLoop() && !runsOnce(node)) {
      guarded |= !parent.is(WHILE_LOOP, DO_WHILE_LOOP) || !earlier.isEmpty();
      repeated = true;
      earlier = Collections.singletonList(parent);
    } else if (parent.is(TRY) && !node.is(CATCH)
        && node.tree != ((TryTree) parent.tree).getFinallyBlock()) {
      tries.add(parent);
    } else if (parent.is(TRY, ASSERT)) {
      guarded = true;
    } else if (parent.is(LAMBDA_EXPRESSION) || parent.isClass()
        || parent.is(SYNCHRONIZED) && !earlier.isEmpty()) {
      guarded = true;
      repeated = true;
      effects.writesAny = true;
    } else if (parent.is(ASSIGNMENT) && !earlier.isEmpty()) {
      earlier = earlier.get(0).children;
    } else if (parent.is(PLUS, PLUS_ASSIGNMENT)) {
      scanner.stringify(parent, earlier);
    }
    earlier.forEach(scanner::add);
  }

  private static boolean runsOnce(Node part) {
    Tree loop = part.parent.tree;
    return loop instanceof ForLoopTree ? ((ForLoopTree) loop).getInitializer().contains(part.tree)
                                       : loop instanceof EnhancedForLoopTree
            && ((EnhancedForLoopTree) loop).getExpression() == part.tree;
  }
}
