package mutascape.refactor.mirror;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/** Puts an expression in the place of another so that it means the same, and compares them. */
final class Expressions {
  private static final String[] LEVELS = {"LAMBDA_EXPRESSION|.*ASSIGNMENT",
      "CONDITIONAL_EXPRESSION", "CONDITIONAL_OR", "CONDITIONAL_AND", "OR", "XOR", "AND",
      "(NOT_)?EQUAL_TO", "(LESS|GREATER)_THAN.*|INSTANCE_OF", ".*_SHIFT", "PLUS|MINUS",
      "MULTIPLY|DIVIDE|REMAINDER",
      "TYPE_CAST|SWITCH_EXPRESSION|UNARY_.*|PREFIX_.*|.*_COMPLEMENT|NEW_ARRAY|MEMBER_REFERENCE"};
  private static final int UNARY = LEVELS.length - 1;

  private Expressions() {}

  /**
   * The code of {@code value} for the place of {@code use}. {@code holder} is the variable or
   * method whose type the value had; {@code cast} asks for that type even where it seems needless.
   */
  static Code moved(Code code, Node value, Node holder, Node use, boolean cast, Program program) {
    int level = levelOf(value);
    if (value.is("NEW_ARRAY") && ((NewArrayTree) value.tree).getType() == null) {
      code = Code.of("new ", holder.typeText, " ", code);
    } else if (holder.typeText != null
        && (cast ? !program.sameType(value.type, holder.type) || isPoly(value)
                 : converts(value, holder, use, program))) {
      boolean bare =
          level > UNARY || value.is("LAMBDA_EXPRESSION", "MEMBER_REFERENCE", "NEW_ARRAY");
      boolean constant =
          isBox(holder.typeText) && Effects.isPrimitive(value) && !isBoxOf(holder, value);
      String through = constant
          ? "(" + holder.typeText.toLowerCase(Locale.ROOT).replaceFirst("eger|acter", "") + ") "
          : "";
      code = Code.of("(", holder.typeText, ") ", through, bare ? code : Code.of("(", code, ")"));
      level = value.is("LAMBDA_EXPRESSION") ? 0 : UNARY;
    }
    boolean signed = code.text.charAt(0) == '-' || code.text.charAt(0) == '+';
    boolean misleads = value.tree instanceof BinaryTree && Effects.isPrimitive(value)
        && use.parent.is("PLUS") && !Effects.isPrimitive(use.parent) && level < UNARY - 1;
    return level < needed(use) || misleads
            || signed
                && (use.parent.tree instanceof UnaryTree
                    || use.parent.is("MINUS", "PLUS", "TYPE_CAST"))
        ? Code.of("(", code, ")")
        : code;
  }

  /** Whether two pieces of code are the same, down to what their names mean. */
  static boolean same(Node a, Node b) {
    List<Node> names = a.all(it -> it.name != null && !it.isDeclaration());
    List<Node> others = b.all(it -> it.name != null && !it.isDeclaration());
    boolean same = a.words().equals(b.words()) && names.size() == others.size();
    for (int i = 0; same && i < names.size(); i++) {
      Node one = names.get(i).declaration;
      Node other = others.get(i).declaration;
      same = one == other || one != null && other != null && a.contains(one) && b.contains(other);
    }
    return same && a.owner() == b.owner();
  }

  /** How often a row of tokens stands in another. */
  static int count(List<String> part, List<String> whole) {
    int count = 0;
    for (int at = 0; !part.isEmpty() && at + part.size() <= whole.size(); at++) {
      count += whole.subList(at, at + part.size()).equals(part) ? 1 : 0;
    }
    return count;
  }

  /** The tokens to its left and right. */
  static List<String> surroundings(Node node) {
    if (node.parent.is("PARENTHESIZED") && node.parent.parent.tree instanceof ExpressionTree) {
      return surroundings(node.parent);
    }
    List<String> found = new ArrayList<>();
    Iterator<String> left =
        node.unit.tokens.headMap(node.start, false).descendingMap().values().iterator();
    Iterator<String> right = node.unit.tokens.tailMap(node.end, true).values().iterator();
    for (int i = 0; i < 3; i++) {
      found.add(i + "<" + (left.hasNext() ? left.next() : ""));
      found.add(i + ">" + (right.hasNext() ? right.next() : ""));
    }
    return found;
  }

  /** The innermost statement that a node is in, before which another can be put. Null if none. */
  static Node statementOf(Node node) {
    Node statement = node.above(it
        -> it.isMember() || it.is("LAMBDA_EXPRESSION", "CASE")
            || it.tree instanceof StatementTree && !it.parent.is("LABELED_STATEMENT", "TRY")
                && !(it.parent.isLoop() && it.tree != bodyOf(it.parent)));
    return statement == null || statement.isMember() || statement.is("LAMBDA_EXPRESSION", "CASE")
        ? null
        : statement;
  }

  static boolean isStatementExpression(Node node) {
    return node.isCall() || node.tree.getKind().name().matches("NEW_CLASS|.*ASSIGNMENT|.*CREMENT");
  }

  private static Tree bodyOf(Node loop) {
    return (loop.is("DO_WHILE_LOOP") ? loop.children.get(0) : loop.last()).tree;
  }

  private static boolean isPoly(Node value) {
    return value.is("LAMBDA_EXPRESSION", "MEMBER_REFERENCE") || value.isCall()
        || value.text().contains("<>");
  }

  private static boolean isBox(String type) {
    return type.matches("Integer|Long|Short|Byte|Double|Float|Character|Boolean");
  }

  private static boolean isBoxOf(Node holder, Node value) {
    return holder.typeText.toLowerCase(Locale.ROOT).startsWith(value.type.toString());
  }

  /** Whether storing the value has widened, boxed or unboxed it, or may have. */
  private static boolean converts(Node value, Node holder, Node use, Program program) {
    Node target = use.parent.isVariable() ? use.parent
        : use.parent.is("RETURN")         ? use.function()
                                          : null;
    if (target != null && holder.typeText.equals(target.typeText)
        || use.parent.is("EXPRESSION_STATEMENT")) {
      return false;
    } else if (value.type == null) {
      return holder.typeText.matches("long|float|double")
          || holder.typeText.equals("int") && use.parent.is("PLUS");
    }
    return (Effects.isPrimitive(value) || Effects.isPrimitive(holder)
               || isBox(value.type.toString().replace("java.lang.", "")))
        && !program.sameType(value.type, holder.type);
  }

  private static int levelOf(Node node) {
    int level = 0;
    while (level < LEVELS.length && !node.tree.getKind().name().matches(LEVELS[level])) {
      level++;
    }
    return level;
  }

  /** The lowest level that can stand in a place without brackets. */
  private static int needed(Node use) {
    Node parent = use.parent;
    boolean first = parent.children.get(0) == use;
    if (parent.is("MEMBER_SELECT", "MEMBER_REFERENCE") || parent.is("ARRAY_ACCESS") && first
        || parent.is("NEW_CLASS")
            && ((NewClassTree) parent.tree).getEnclosingExpression() == use.tree) {
      return UNARY + 1;
    } else if (parent.tree instanceof BinaryTree
        || parent.is("INSTANCE_OF", "CONDITIONAL_EXPRESSION")) {
      return levelOf(parent) + (first == parent.is("CONDITIONAL_EXPRESSION") ? 1 : 0);
    }
    return parent.tree instanceof UnaryTree || parent.is("TYPE_CAST") ? UNARY : 0;
  }
}
