package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.ASSIGNMENT;
import static com.sun.source.tree.Tree.Kind.BLOCK;
import static com.sun.source.tree.Tree.Kind.BREAK;
import static com.sun.source.tree.Tree.Kind.CATCH;
import static com.sun.source.tree.Tree.Kind.CONTINUE;
import static com.sun.source.tree.Tree.Kind.EXPRESSION_STATEMENT;
import static com.sun.source.tree.Tree.Kind.FOR_LOOP;
import static com.sun.source.tree.Tree.Kind.IF;
import static com.sun.source.tree.Tree.Kind.LABELED_STATEMENT;
import static com.sun.source.tree.Tree.Kind.PARENTHESIZED;
import static com.sun.source.tree.Tree.Kind.RETURN;
import static com.sun.source.tree.Tree.Kind.SWITCH;
import static com.sun.source.tree.Tree.Kind.SYNCHRONIZED;
import static com.sun.source.tree.Tree.Kind.THROW;
import static com.sun.source.tree.Tree.Kind.TRY;
import static mutascape.refactor.mirror.NewerKinds.SWITCH_EXPRESSION;
import static mutascape.refactor.mirror.NewerKinds.YIELD;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import mutascape.refactor.source.Pairing;

/** Statements in a row, or one expression, that are to become a method's body. */
final class Fragment {
  /** It must have more words in common with the new method than not. */
  private static final double LEAST_SCORE = 0.5;
  /** These three only break ties, in this order. */
  private static final double PLAIN_PENALTY = 0.01;
  private static final double EXPRESSION_BONUS = 0.005;
  private static final double SURROUNDINGS_WEIGHT = 0.004;
  /** Those of `return x;`. */
  private static final int TOKENS_OF_A_PLAIN_RETURN = 3;
  /** With more than twice the method's tokens and these, a row is far below the least score. */
  private static final int SPARE_TOKENS = 8;

  final List<Node> nodes;
  /** The call that stands for it in the rewrite. */
  Node call;
  double score;

  Fragment(List<Node> nodes) {
    this.nodes = nodes;
  }

  /**
   * The fragment of a member that is most like what a call does, and that overlaps none of {@code
   * taken}.
   */
  static Fragment locate(Node member, Node method, Node call, List<Fragment> taken) {
    List<String> wanted = new ArrayList<>();
    List<Node> statements = method.body().children;
    boolean givesVariable = !call.parent.is(RETURN) && call.isCall() && statements.size() > 1
        && method.body().last().is(RETURN)
        && method.body().last().gist().size() == TOKENS_OF_A_PLAIN_RETURN;
    statements.subList(0, statements.size() - (givesVariable ? 1 : 0))
        .forEach(it -> wanted.addAll(it.gist()));
    List<String> plain = new ArrayList<>(wanted);
    for (int i = 0;
         call.isCall() && i < Math.min(call.arguments().size(), method.parameters().size()); i++) {
      int count = Collections.frequency(plain, method.parameters().get(i).name);
      wanted.removeIf(method.parameters().get(i).name::equals);
      Collections.nCopies(count, call.arguments().get(i).gist()).forEach(wanted::addAll);
    }
    List<Fragment> candidates = new ArrayList<>();
    for (Node statement : member.all(it
             -> it.isListed()
                 || it.tree instanceof StatementTree && it.parent.is(IF) && !it.is(BLOCK))) {
      List<Node> row = statement.parent.children;
      for (int end = row.indexOf(statement) + 1, size = 0;
           end <= row.size() && size < 2 * wanted.size() + SPARE_TOKENS; end++) {
        candidates.add(new Fragment(row.subList(row.indexOf(statement), end)));
        size += statement.isListed() ? row.get(end - 1).gist().size() : Integer.MAX_VALUE / 2;
      }
    }
    if (statements.size() == 1 && statements.get(0).is(RETURN)) {
      member
          .all(it
              -> it.isValue() && !it.is(PARENTHESIZED) && !it.isWritten()
                  && !it.parent.is(EXPRESSION_STATEMENT))
          .forEach(it -> candidates.add(0, new Fragment(Collections.singletonList(it))));
    }
    Fragment best = null;
    for (Fragment candidate : candidates) {
      List<String> words = new ArrayList<>(
          candidate.isExpression() ? Arrays.asList("return", ";") : Collections.emptyList());
      candidate.nodes.forEach(it -> words.addAll(it.gist()));
      Node place = Expressions.statementOf(call) == null || candidate.isExpression()
          ? call
          : Expressions.statementOf(call);
      candidate.call = call;
      candidate.score =
          Math.max(Pairing.dice(words, wanted), Pairing.dice(words, plain) - PLAIN_PENALTY)
          + SURROUNDINGS_WEIGHT
              * Pairing.dice(
                  Expressions.surroundings(candidate.first()), Expressions.surroundings(place))
          + (candidate.isExpression() ? EXPRESSION_BONUS : 0);
      if (candidate.score >= LEAST_SCORE && (best == null || candidate.score > best.score)
          && taken.stream().noneMatch(candidate::overlaps)) {
        best = candidate;
      }
    }
    return best;
  }

  Node first() {
    return nodes.get(0);
  }

  Node last() {
    return nodes.get(nodes.size() - 1);
  }

  boolean isExpression() {
    return first().tree instanceof ExpressionTree;
  }

  boolean contains(Node node) {
    return node.unit == first().unit && first().start <= node.start && node.end <= last().end;
  }

  List<Node> all(Predicate<Node> test) {
    List<Node> found = new ArrayList<>();
    nodes.forEach(node -> found.addAll(node.all(test)));
    return found;
  }

  /** Whether a node is the use of a local that is declared outside. */
  boolean isFree(Node node) {
    return node.declaration != null && node.declaration.isLocal() && !contains(node.declaration);
  }

  /** The local whose value the code after it needs, or null. */
  Node output() {
    Set<Node> outputs = new LinkedHashSet<>(
        all(it -> it.isLocal() && it.uses.stream().anyMatch(use -> !contains(use))));
    for (Node written : all(it -> isFree(it) && it.isWritten())) {
      Node variable = written.declaration;
      Node loop = first();
      for (Node up = first().parent; !up.contains(variable); up = up.parent) {
        loop = up.isLoop() ? up : loop;
      }
      boolean again = loop != first() || variable.parent.is(FOR_LOOP);
      int from = variable.parent.is(FOR_LOOP) ? variable.end : loop.start;
      boolean read = variable.uses.stream().anyMatch(it -> it.start >= (again ? from : last().end));
      Node guard = first().above(it -> it.is(TRY) && !it.contains(variable));
      Refusal.when(read && guard != null
              && variable.uses.stream().anyMatch(it
                  -> it.start >= last().end
                      && !guard.child(((TryTree) guard.tree).getBlock()).contains(it))
              && !(isAssignment(last(), variable) && written.start >= last().start),
          "an exception would lose what it has assigned to " + variable.name);
      if (read && !exits()) {
        outputs.add(variable);
      }
    }
    Refusal.when(outputs.size() > 1 || isExpression() && !outputs.isEmpty(),
        "it would have to give back several values");
    return outputs.isEmpty() ? null : outputs.iterator().next();
  }

  /** Whether it sets a local before it reads it, or finds it unset. */
  boolean ignoresValueOf(Node variable) {
    Node first = all(it -> it.declaration == variable).get(0);
    boolean unset =
        variable.initializer() == null && variable.isListed() && variable.uses.get(0) == first;
    return unset
        || nodes.stream().anyMatch(it
            -> isAssignment(it, variable) && it.start == first.start
                && it.all(use -> use.declaration == variable).size() == 1);
  }

  /** Whether it returns from its method, which it then must do on every path. */
  boolean returns() {
    for (Node jump : all(it -> it.is(BREAK, CONTINUE, YIELD))) {
      String label = jump.words().get(1);
      Node target = jump.above(it
          -> jump.is(YIELD)       ? it.is(SWITCH_EXPRESSION)
              : label.equals(";") ? it.isLoop() || jump.is(BREAK) && it.is(SWITCH)
                                  : it.is(LABELED_STATEMENT) && it.words().get(0).equals(label));
      Refusal.when(target == null || !contains(target), "it jumps out with " + jump.words().get(0));
    }
    boolean returns = !all(it -> it.is(RETURN) && it.function() == first().function()).isEmpty();
    Refusal.when(returns && !exits() && !isTail(), "it returns on some paths only");
    return returns;
  }

  /** Whether nothing of its method runs after it. */
  boolean isTail() {
    Node node = last();
    while (node.parent.is(IF) || node.parent.is(BLOCK) && node.parent.last() == node) {
      node = node.parent;
    }
    return node.is(BLOCK) && node.parent == first().function();
  }

  private boolean exits() {
    return exits(last());
  }

  private boolean overlaps(Fragment other) {
    return first().unit == other.first().unit && first().start < other.last().end
        && other.first().start < last().end;
  }

  private static boolean isAssignment(Node statement, Node variable) {
    return statement.is(EXPRESSION_STATEMENT) && statement.last().is(ASSIGNMENT)
        && statement.last().children.get(0).declaration == variable;
  }

  /** Whether a statement certainly never completes. */
  private static boolean exits(Node statement) {
    if (statement == null || statement.is(RETURN, THROW)) {
      return statement != null;
    } else if (statement.is(IF)) {
      return statement.children.size() == 3 && exits(statement.children.get(1))
          && exits(statement.last());
    } else if (statement.is(TRY)) {
      Tree cleanup = ((TryTree) statement.tree).getFinallyBlock();
      return statement.children.stream().allMatch(
          it -> !it.is(BLOCK, CATCH) || it.tree == cleanup || exits(it));
    }
    return statement.is(BLOCK, CATCH, SYNCHRONIZED) && exits(statement.last());
  }
}
