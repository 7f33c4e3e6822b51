package mutascape.refactor.mirror;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.Comparator;
import java.util.Map;

/** Makes nodes of the tree that javac has parsed. */
final class Parser {
  private Parser() {}

  static void build(Unit unit, CompilationUnitTree file, SourcePositions positions) {
    new TreeScanner<Void, Node>() {
      @Override
      public Void scan(Tree tree, Node parent) {
        if (tree == null) {
          return null;
        }
        Node node = new Node();
        node.start = parent == null ? 0 : (int) positions.getStartPosition(file, tree);
        node.end = parent == null ? unit.text.length() : (int) positions.getEndPosition(file, tree);
        if (parent != null && (node.start < 0 || node.end <= node.start)) {
          // It has no text; but the arguments and body of an enum's constant do.
          return tree instanceof NewClassTree ? tree.accept(this, parent) : null;
        }
        node.unit = unit;
        node.tree = tree;
        node.parent = parent;
        node.path = parent == null ? new TreePath(file) : new TreePath(parent.path, tree);
        tree.accept(this, node);
        node.children.sort(Comparator.comparingInt(it -> it.start));
        name(node);
        if (parent == null) {
          unit.root = node;
        } else {
          parent.children.add(node);
        }
        return null;
      }
    }.scan(file, null);
  }

  private static void name(Node node) {
    Tree tree = node.tree;
    int from = node.modifiers() == null ? node.start : node.modifiers().end;
    if (tree instanceof IdentifierTree
        || tree instanceof NewClassTree && ((NewClassTree) tree).getClassBody() == null) {
      node.name =
          tree instanceof IdentifierTree ? ((IdentifierTree) tree).getName().toString() : "new";
    } else if (tree instanceof MemberSelectTree || tree instanceof MemberReferenceTree) {
      node.name = node.unit.tokens.lowerEntry(node.end).getValue();
      from = node.unit.tokens.lowerKey(node.end);
    } else if (tree instanceof ClassTree) {
      node.name = ((ClassTree) tree).getSimpleName().toString();
    } else if (node.isDeclaration()) {
      Tree type =
          node.isMethod() ? ((MethodTree) tree).getReturnType() : ((VariableTree) tree).getType();
      node.name =
          (node.isMethod() ? ((MethodTree) tree).getName() : ((VariableTree) tree).getName())
              .toString();
      node.typeText = type == null ? null : type.toString();
      Node sibling = node.parent.last();
      from = sibling != null && sibling.isVariable() && sibling.start == node.start ? sibling.end
                                                                                    : from;
    } else {
      return;
    }
    node.firstName = node.isDeclaration() ? node.name : null;
    for (Map.Entry<Integer, String> token :
        node.unit.tokens.subMap(Math.min(from, node.end), node.end).entrySet()) {
      String next = node.unit.tokens.higherEntry(token.getKey()) == null
          ? ""
          : node.unit.tokens.higherEntry(token.getKey()).getValue();
      if (node.isConstructor() ? next.equals("(")
                               : token.getValue().equals(node.name)
                  && (!node.isDeclaration() || !next.equals(".") && !next.equals(node.name))) {
        node.nameStart = token.getKey();
        node.unit.names.put(node.nameStart, node);
        return;
      }
    }
  }
}
