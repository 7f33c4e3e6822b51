package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.EXPRESSION_STATEMENT;
import static com.sun.source.tree.Tree.Kind.IDENTIFIER;
import static com.sun.source.tree.Tree.Kind.LAMBDA_EXPRESSION;
import static com.sun.source.tree.Tree.Kind.NULL_LITERAL;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What fragments differ in, or take from around them: the parameters of the method that they
 * become.
 */
final class Parameters {
  /** A parameter: its places in the first fragment, and what each fragment passes. */
  static final class Hole {
    final List<Node> places = new ArrayList<>();
    List<Node> arguments;
    final Node mark = Node.fresh();
    String name;
    String type;
    int rank = Integer.MAX_VALUE;
    boolean isUnset;
  }

  final List<Hole> holes = new ArrayList<>();
  /** For each local of the first fragment, the one that stands for it in each. */
  final Map<Node, List<Node>> twins = new HashMap<>();

  private final List<Fragment> fragments;
  private final Node model;
  private final Gate gate;

  /** Refuses fragments that cannot share a method. {@code model} is the rewrite's. */
  Parameters(List<Fragment> fragments, Node model, Gate gate) {
    this.fragments = fragments;
    this.model = model;
    this.gate = gate;
    findHoles();
  }

  /** Walks the fragments side by side. */
  private void findHoles() {
    Fragment template = fragments.get(0);
    for (Fragment fragment : fragments) {
      Refusal.when(fragment.nodes.size() != template.nodes.size(), "its code is not the same");
      Refusal.when(!fragment.all(it -> it.isCallee() && it.isThis()).isEmpty(),
          "it calls another constructor");
    }
    for (int i = 0; i < template.nodes.size(); i++) {
      List<Node> row = new ArrayList<>();
      for (Fragment fragment : fragments) {
        row.add(fragment.nodes.get(i));
      }
      unify(row);
    }
    Set<String> taken = new HashSet<>();
    template
        .all(it
            -> it.isLocal()
                || it.is(IDENTIFIER) && !it.isCallee()
                    && holes.stream().noneMatch(
                        hole -> hole.places.stream().anyMatch(place -> place.contains(it))))
        .forEach(it -> taken.add(it.name));
    for (Hole hole : holes) {
      describe(hole, taken);
    }
    Refusal.when(holes.stream()
                     .filter(it
                         -> it.arguments.stream().anyMatch(
                             argument -> !Effects.of(gate, argument).isQuiet()))
                     .count()
            > 1,
        "the values that differ would be evaluated in another order");
    holes.sort(Comparator.comparingInt(it -> it.rank));
  }

  private void unify(List<Node> row) {
    Node first = row.get(0);
    boolean alike = true;
    boolean closed = first.isValue() && !first.parent.is(EXPRESSION_STATEMENT)
        && !fragments.get(0).nodes.contains(first);
    for (int i = 0; i < row.size(); i++) {
      Node node = row.get(i);
      Fragment fragment = fragments.get(i);
      alike &= isAlike(first, node,
                   twins.containsKey(first.declaration) && !fragment.isFree(node)
                       ? twins.get(first.declaration).get(i)
                       : null)
          && !fragment.isFree(node);
      closed &= node.isValue()
          && !node.has(it
              -> it.declaration != null && fragment.contains(it.declaration)
                  && !node.contains(it.declaration));
    }
    Node call = fragments.get(0).call;
    boolean wished = closed && call.isCall()
        && call.arguments().stream().anyMatch(it -> it.gist().equals(first.gist()))
        && !first.isThis() && !first.is(NULL_LITERAL) && !first.isWritten()
        && Expressions.count(first.gist(), model.body().gist()) == 0 && canPass(row);
    if (alike && !wished) {
      if (first.isVariable()) {
        List<Node> declared = new ArrayList<>(row);
        twins.put(first, declared);
      }
      List<Hole> found = new ArrayList<>(holes);
      try {
        for (int i = 0; i < first.children.size(); i++) {
          List<Node> below = new ArrayList<>();
          for (Node node : row) {
            below.add(node.children.get(i));
          }
          unify(below);
        }
        return;
      } catch (Refusal deeper) {
        Refusal.when(!closed, deeper.getMessage());
        holes.retainAll(found);
        holes.forEach(it -> it.places.removeIf(first::contains));
      }
    }
    Refusal.when(!closed, "its code is not the same");
    boolean variables = true;
    for (int i = 0; i < row.size(); i++) {
      variables &= fragments.get(i).isFree(row.get(i));
    }
    Refusal.when(!variables && (first.isWritten() || !canPass(row)),
        "a value that differs cannot be evaluated first");
    Hole hole =
        holes.stream().filter(it -> isSameRow(it.arguments, row)).findFirst().orElse(new Hole());
    if (hole.arguments == null) {
      for (int i = 0; i < row.size(); i++) {
        Node variable = row.get(i).declaration;
        int index = i;
        Refusal.when(variable != null
                && !fragments.get(i)
                        .all(it -> it.declaration == variable && it.isWritten())
                        .isEmpty()
                && (!variables
                    || holes.stream().anyMatch(
                        it -> it.arguments.get(index).declaration == variable)),
            "it assigns to what would be two parameters");
      }
      hole.arguments = row;
      holes.add(hole);
    }
    hole.places.add(first);
    if (variables) {
      List<Node> declared = new ArrayList<>();
      row.forEach(it -> declared.add(it.declaration));
      twins.put(first.declaration, declared);
    }
  }

  private boolean isSameRow(List<Node> a, List<Node> b) {
    boolean same = true;
    for (int i = 0; i < a.size(); i++) {
      same &= a.get(i).declaration != null && a.get(i).declaration == b.get(i).declaration
              && a.get(i).is(IDENTIFIER)
          || Expressions.same(a.get(i), b.get(i)) && Effects.of(gate, a.get(i)).isRepeatable();
    }
    return same;
  }

  /**
   * Whether two nodes are the same but for their children. {@code twin} is the local that b must
   * mean, if a means one.
   */
  private static boolean isAlike(Node a, Node b, Node twin) {
    if (a.tree.getKind() != b.tree.getKind() || a.children.size() != b.children.size()) {
      return false;
    }
    return twin != null ? b.declaration == twin
                        : a.declaration == b.declaration && ownWords(a).equals(ownWords(b))
            && (a.element == null || b.element == null || a.isDeclaration() || a.isThis()
                || a.element.equals(b.element));
  }

  private static List<String> ownWords(Node node) {
    List<String> words = new ArrayList<>();
    int at = node.start;
    for (Node child : node.children) {
      words.addAll(node.unit.words(at, child.start));
      words.add("");
      at = child.end;
    }
    words.addAll(node.unit.words(at, node.end));
    words.removeIf(it -> node.isLocal() && it.equals(node.name));
    return words;
  }

  private boolean canPass(List<Node> row) {
    boolean can = true;
    for (int i = 0; i < row.size(); i++) {
      can &= Effects.of(gate, row.get(i)).writes.stream().noneMatch(Node::isLocal)
          && new Passage(
              gate, fragments.get(i).first(), row.get(i), Collections.singleton(row.get(i)))
                 .allows(Effects.of(gate, row.get(i)));
    }
    return can;
  }

  /** Names and places it as the rewrite does, and finds its type. */
  private void describe(Hole hole, Set<String> taken) {
    Node first = hole.arguments.get(0);
    Node call = fragments.get(0).call;
    List<Node> parameters = model.parameters();
    for (int i = parameters.size() - 1; i >= 0; i--) {
      boolean passed = call.isCall()
          ? i < call.arguments().size() && call.arguments().get(i).gist().equals(first.gist())
          : first.declaration != null && first.declaration.parent.is(LAMBDA_EXPRESSION)
              && first.declaration.parent.children.indexOf(first.declaration) == i;
      hole.rank = !taken.contains(parameters.get(i).name)
              && (passed
                  || hole.rank > parameters.size() && parameters.get(i).name.equals(first.name))
          ? i
          : hole.rank;
    }
    Node wished = hole.rank < parameters.size() ? parameters.get(hole.rank) : null;
    String stem = wished != null                  ? wished.name
        : first.is(IDENTIFIER) && !first.isThis() ? first.name
                                                  : "value";
    hole.name = stem;
    for (int i = 2; !taken.add(hole.name); i++) {
      hole.name = stem + i;
    }
    Set<String> types = new LinkedHashSet<>();
    hole.arguments.stream().filter(it -> !it.is(NULL_LITERAL)).forEach(it -> types.add(typeOf(it)));
    types.remove(null);
    Refusal.when(types.size() > 1 || types.isEmpty() && wished == null,
        "the type of " + hole.name + " is not known, or not always the same");
    hole.type = types.isEmpty() ? wished.typeText : types.iterator().next();
    hole.isUnset = true;
    for (int i = 0; i < fragments.size(); i++) {
      hole.isUnset &= fragments.get(i).isFree(hole.arguments.get(i))
          && fragments.get(i).ignoresValueOf(hole.arguments.get(i).declaration);
    }
  }

  static String typeOf(Node node) {
    Node variable = node.isVariable() ? node
        : node.is(IDENTIFIER) && node.declaration != null && node.declaration.isLocal()
        ? node.declaration
        : null;
    return variable != null && variable.typeText != null && !variable.typeText.contains("|")
        ? variable.typeText
        : Imports.spell(node.type, node.unit);
  }
}
