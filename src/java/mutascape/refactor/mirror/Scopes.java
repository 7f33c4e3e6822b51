package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.CASE;
import static com.sun.source.tree.Tree.Kind.CATCH;
import static com.sun.source.tree.Tree.Kind.ENHANCED_FOR_LOOP;
import static com.sun.source.tree.Tree.Kind.IDENTIFIER;
import static com.sun.source.tree.Tree.Kind.IF;
import static com.sun.source.tree.Tree.Kind.LOGICAL_COMPLEMENT;
import static com.sun.source.tree.Tree.Kind.MEMBER_REFERENCE;
import static com.sun.source.tree.Tree.Kind.NEW_CLASS;
import static com.sun.source.tree.Tree.Kind.PARAMETERIZED_TYPE;
import static com.sun.source.tree.Tree.Kind.TRY;
import static com.sun.source.tree.Tree.Kind.TYPE_CAST;
import static mutascape.refactor.mirror.NewerKinds.BINDING_PATTERN;

import com.sun.source.tree.StatementTree;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Finds declarations by Java's scopes alone, for the names that javac gave up on. */
final class Scopes {
  /** Classes that do not compile may extend each other in a circle. */
  private static final int MOST_SUPERCLASSES = 20;

  private final Map<String, Node> classes = new HashMap<>();

  Scopes(List<Node> all) {
    all.forEach(type -> classes.putIfAbsent(type.name, type));
  }

  /** Null if the program has none, or if it takes types to choose one. */
  Node find(Node use) {
    if (use.is(NEW_CLASS) || use.isInType()) {
      return use.is(IDENTIFIER) ? classes.get(use.name) : null;
    } else if (use.qualifier() != null) {
      Node type = classOf(use.qualifier().unwrapped());
      List<Node> found = type == null ? Collections.emptyList() : members(type, use, 0);
      return found.size() == 1 ? found.get(0) : null;
    }
    for (Node from = use; from.parent != null; from = from.parent) {
      if (from.parent.isClass()) {
        List<Node> found = members(from.parent, use, 0);
        if (!found.isEmpty()) {
          return found.size() == 1 ? found.get(0) : null;
        }
      } else if (!use.isCallee()) {
        Node local = declaredBefore(from, use.name);
        if (local != null) {
          return local;
        }
      }
    }
    return use.isCallee() ? null : classes.get(use.name);
  }

  private static Node declaredBefore(Node from, String name) {
    Node parent = from.parent;
    if (parent.is(ENHANCED_FOR_LOOP) && from != parent.last() || parent.is(TRY) && from.is(CATCH)) {
      return null;
    }
    for (int i = parent.children.indexOf(from) - 1; i >= 0; i--) {
      Node earlier = parent.children.get(i);
      for (Node found : earlier.isVariable()
              ? Collections.singletonList(earlier)
              : earlier.all(it -> it.isVariable() && it.name.equals(name))) {
        boolean isPattern = found.parent.is(BINDING_PATTERN)
            && (earlier.tree instanceof StatementTree
                    ? found.above(it -> it.tree instanceof StatementTree) == earlier
                        && earlier.is(IF) && found.above(it -> it.is(LOGICAL_COMPLEMENT)) != null
                    : true);
        if (found.name.equals(name)
            && (found == earlier || isPattern || found.parent == earlier && earlier.is(CASE))) {
          return found;
        }
      }
    }
    return null;
  }

  private List<Node> members(Node type, Node use, int depth) {
    List<Node> found = type.members();
    found.removeIf(it
        -> !use.name.equals(it.name)
            || it.isMethod() != (use.isCallee() || use.is(MEMBER_REFERENCE))
            || use.isCallee() && !takes(it, use.parent.arguments().size()));
    for (Node above : type.children) {
      Node named = above.is(PARAMETERIZED_TYPE) ? above.children.get(0) : above;
      if (found.isEmpty() && depth < MOST_SUPERCLASSES && named.is(IDENTIFIER)
          && classes.containsKey(named.name)) {
        found = members(classes.get(named.name), use, depth + 1);
        found.removeIf(it -> it.has(Modifier.PRIVATE));
      }
    }
    return found;
  }

  static boolean takes(Node method, int count) {
    List<Node> parameters = method.parameters();
    return parameters.size() == count || isVariadic(method) && count >= parameters.size() - 1;
  }

  static boolean isVariadic(Node method) {
    return method.parameters().stream().anyMatch(it -> it.text().contains("..."));
  }

  private Node classOf(Node expression) {
    if (expression.isThis()) {
      return expression.name.equals("super") ? null
          : expression.qualifier() == null   ? expression.owner()
                                             : classes.get(expression.qualifier().name);
    } else if (expression.is(TYPE_CAST, NEW_CLASS)) {
      return classes.get(expression.words().get(1));
    }
    Node named = expression.isCall() ? expression.callee() : expression;
    Node declaration = named == null || named.name == null ? null
        : named.declaration != null                        ? named.declaration
                                                           : find(named);
    return declaration == null || declaration.isClass() ? declaration
        : declaration.typeText == null
        ? null
        : classes.get(declaration.typeText.replaceFirst("<.*>$", ""));
  }
}
