package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.IF;
import static com.sun.source.tree.Tree.Kind.SYNCHRONIZED;
import static com.sun.source.tree.Tree.Kind.TRY;

import com.sun.source.tree.TryTree;
import java.util.ArrayList;
import java.util.List;
import mutascape.refactor.source.Pairing;

/**
 * The conditions and handlers of those statements that a rewrite drops while it keeps their bodies.
 * The mirror keeps them, so they must not hide what the rewrite does to the rest.
 */
final class Shells {
  /** Low, since the kinds are equal already and the code only tells them apart. */
  private static final double ALIKE_STATEMENTS = 0.2;

  private final Node member;
  private final List<Node> parts = new ArrayList<>();

  Shells(Node old, Node now) {
    member = old;
    List<Node> dropped = old.all(Shells::hasShell);
    Pairing.take(dropped, now.all(Shells::hasShell), ALIKE_STATEMENTS,
        (a, b) -> a.tree.getKind() == b.tree.getKind() ? Pairing.dice(a.gist(), b.gist()) : 0);
    dropped.forEach(it -> parts.addAll(shellOf(it)));
  }

  /** A member's tokens without any catch or finally, whether or not those are dropped. */
  static List<String> withoutHandlers(List<String> words, Node member) {
    List<String> rest = new ArrayList<>(words);
    member.all(it -> it.is(TRY))
        .forEach(it -> shellOf(it).forEach(part -> part.gist().forEach(rest::remove)));
    return rest;
  }

  boolean contains(Node node) {
    return parts.stream().anyMatch(it -> it.contains(node));
  }

  /** How often a row of tokens stands in the rest of the member. */
  int countOutside(List<String> row) {
    int count = Expressions.count(row, member.gist());
    for (Node part : parts) {
      count -= parts.stream().anyMatch(it -> it != part && it.contains(part))
          ? 0
          : Expressions.count(row, part.gist());
    }
    return count;
  }

  /** The tokens of the rest of the member, in no order. */
  List<String> wordsOutside() {
    List<String> words = new ArrayList<>(member.gist());
    parts.forEach(part -> part.gist().forEach(words::remove));
    return words;
  }

  private static boolean hasShell(Node node) {
    return node.is(TRY, IF, SYNCHRONIZED);
  }

  private static List<Node> shellOf(Node statement) {
    if (statement.is(TRY)) {
      Node block = statement.child(((TryTree) statement.tree).getBlock());
      return statement.children.subList(
          statement.children.indexOf(block) + 1, statement.children.size());
    }
    return statement.children.subList(0, 1);
  }
}
