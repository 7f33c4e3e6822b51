package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.AND;
import static com.sun.source.tree.Tree.Kind.ARRAY_ACCESS;
import static com.sun.source.tree.Tree.Kind.ASSIGNMENT;
import static com.sun.source.tree.Tree.Kind.BITWISE_COMPLEMENT;
import static com.sun.source.tree.Tree.Kind.CASE;
import static com.sun.source.tree.Tree.Kind.CONDITIONAL_AND;
import static com.sun.source.tree.Tree.Kind.CONDITIONAL_EXPRESSION;
import static com.sun.source.tree.Tree.Kind.CONDITIONAL_OR;
import static com.sun.source.tree.Tree.Kind.DIVIDE;
import static com.sun.source.tree.Tree.Kind.DO_WHILE_LOOP;
import static com.sun.source.tree.Tree.Kind.EQUAL_TO;
import static com.sun.source.tree.Tree.Kind.EXPRESSION_STATEMENT;
import static com.sun.source.tree.Tree.Kind.GREATER_THAN;
import static com.sun.source.tree.Tree.Kind.GREATER_THAN_EQUAL;
import static com.sun.source.tree.Tree.Kind.INSTANCE_OF;
import static com.sun.source.tree.Tree.Kind.LABELED_STATEMENT;
import static com.sun.source.tree.Tree.Kind.LAMBDA_EXPRESSION;
import static com.sun.source.tree.Tree.Kind.LEFT_SHIFT;
import static com.sun.source.tree.Tree.Kind.LESS_THAN;
import static com.sun.source.tree.Tree.Kind.LESS_THAN_EQUAL;
import static com.sun.source.tree.Tree.Kind.LOGICAL_COMPLEMENT;
import static com.sun.source.tree.Tree.Kind.MEMBER_REFERENCE;
import static com.sun.source.tree.Tree.Kind.MEMBER_SELECT;
import static com.sun.source.tree.Tree.Kind.MINUS;
import static com.sun.source.tree.Tree.Kind.MULTIPLY;
import static com.sun.source.tree.Tree.Kind.NEW_ARRAY;
import static com.sun.source.tree.Tree.Kind.NEW_CLASS;
import static com.sun.source.tree.Tree.Kind.NOT_EQUAL_TO;
import static com.sun.source.tree.Tree.Kind.OR;
import static com.sun.source.tree.Tree.Kind.PARENTHESIZED;
import static com.sun.source.tree.Tree.Kind.PLUS;
import static com.sun.source.tree.Tree.Kind.PREFIX_DECREMENT;
import static com.sun.source.tree.Tree.Kind.PREFIX_INCREMENT;
import static com.sun.source.tree.Tree.Kind.REMAINDER;
import static com.sun.source.tree.Tree.Kind.RETURN;
import static com.sun.source.tree.Tree.Kind.RIGHT_SHIFT;
import static com.sun.source.tree.Tree.Kind.TRY;
import static com.sun.source.tree.Tree.Kind.TYPE_CAST;
import static com.sun.source.tree.Tree.Kind.UNARY_MINUS;
import static com.sun.source.tree.Tree.Kind.UNARY_PLUS;
import static com.sun.source.tree.Tree.Kind.UNSIGNED_RIGHT_SHIFT;
import static com.sun.source.tree.Tree.Kind.XOR;
import static mutascape.refactor.mirror.NewerKinds.SWITCH_EXPRESSION;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import mutascape.refactor.source.Pairing;

/** Puts an expression in the place of another so that it means the same, and compares them. */
final class Expressions {
  /** From the loosest. All other kinds, such as names and calls, bind tighter still. */
  private static final List<List<Tree.Kind>> LEVELS = Arrays.asList(
      Arrays.asList(LAMBDA_EXPRESSION, ASSIGNMENT), Arrays.asList(CONDITIONAL_EXPRESSION),
      Arrays.asList(CONDITIONAL_OR), Arrays.asList(CONDITIONAL_AND), Arrays.asList(OR),
      Arrays.asList(XOR), Arrays.asList(AND), Arrays.asList(EQUAL_TO, NOT_EQUAL_TO),
      Arrays.asList(LESS_THAN, LESS_THAN_EQUAL, GREATER_THAN, GREATER_THAN_EQUAL, INSTANCE_OF),
      Arrays.asList(LEFT_SHIFT, RIGHT_SHIFT, UNSIGNED_RIGHT_SHIFT), Arrays.asList(PLUS, MINUS),
      Arrays.asList(MULTIPLY, DIVIDE, REMAINDER),
      Arrays.asList(TYPE_CAST, SWITCH_EXPRESSION, UNARY_PLUS, UNARY_MINUS, PREFIX_INCREMENT,
          PREFIX_DECREMENT, LOGICAL_COMPLEMENT, BITWISE_COMPLEMENT, NEW_ARRAY, MEMBER_REFERENCE));
  private static final int UNARY = LEVELS.size() - 1;
  /** So many tokens on each side tell a place from others. */
  private static final int NEIGHBOURS = 3;
  /** A shorter value, such as 0, turns up again by chance. */
  private static final int LEAST_TELLING_TOKENS = 3;
  /** Just under what `a + b` and `a - b` have in common. */
  private static final double ALIKE_VALUES = 0.6;
  /** As much as when all the tokens on one side are equal. */
  private static final double ALIKE_SURROUNDINGS = 0.5;

  private Expressions() {}

  /**
   * The code of {@code value} for the place of {@code use}. {@code holder} is the variable or
   * method whose type the value had; {@code cast} asks for that type even where it seems needless.
   */
  static Code moved(Code code, Node value, Node holder, Node use, boolean cast, Program program) {
    int level = levelOf(value);
    if (value.is(NEW_ARRAY) && ((NewArrayTree) value.tree).getType() == null) {
      code = Code.of("new ", holder.typeText, " ", code);
    } else if (holder.typeText != null
        && (cast ? !program.sameType(value.type, holder.type) || isPoly(value)
                 : converts(value, holder, use, program))) {
      boolean bare = level > UNARY || value.is(LAMBDA_EXPRESSION, MEMBER_REFERENCE, NEW_ARRAY);
      boolean constant = isBox(holder.typeText) && value.isPrimitive() && !isBoxOf(holder, value);
      String through = constant
          ? "(" + holder.typeText.toLowerCase(Locale.ROOT).replaceFirst("eger|acter", "") + ") "
          : "";
      code = Code.of("(", holder.typeText, ") ", through, bare ? code : Code.of("(", code, ")"));
      level = value.is(LAMBDA_EXPRESSION) ? 0 : UNARY;
    }
    boolean signed = code.text.charAt(0) == '-' || code.text.charAt(0) == '+';
    boolean misleads = value.tree instanceof BinaryTree && value.isPrimitive()
        && use.parent.is(PLUS) && !use.parent.isPrimitive() && level < UNARY - 1;
    return level < needed(use) || misleads
            || signed
                && (use.parent.tree instanceof UnaryTree || use.parent.is(MINUS, PLUS, TYPE_CAST))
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

  static boolean isTelling(Node value) {
    return value.isCall() || value.gist().size() >= LEAST_TELLING_TOKENS;
  }

  /**
   * What {@code other}, the other version of a member, has in the place of a variable's use, if
   * that is the variable's value with a slight change. Else null.
   */
  static Node alteredValueAt(Node use, Node value, Node other) {
    List<String> place = surroundings(use);
    List<Node> candidates = other.all(it
        -> it.isValue() && isTelling(it) && !it.isWritten() && !it.parent.is(EXPRESSION_STATEMENT)
            && !it.parent.isVariable() && it.tree.getClass() == value.unwrapped().tree.getClass()
            && Pairing.dice(it.gist(), value.gist()) >= ALIKE_VALUES
            && Pairing.dice(surroundings(it), place) >= ALIKE_SURROUNDINGS
            && count(it.gist(), use.member().gist()) == 0);
    return candidates.stream()
        .max(Comparator.comparingDouble(it -> Pairing.dice(surroundings(it), place)))
        .orElse(null);
  }

  /** The tokens to its left and right. */
  static List<String> surroundings(Node node) {
    if (node.parent.is(PARENTHESIZED) && node.parent.parent.tree instanceof ExpressionTree) {
      return surroundings(node.parent);
    }
    List<String> found = new ArrayList<>();
    Iterator<String> left =
        node.unit.tokens.headMap(node.start, false).descendingMap().values().iterator();
    Iterator<String> right = node.unit.tokens.tailMap(node.end, true).values().iterator();
    for (int i = 0; i < NEIGHBOURS; i++) {
      found.add(i + "<" + (left.hasNext() ? left.next() : ""));
      found.add(i + ">" + (right.hasNext() ? right.next() : ""));
    }
    return found;
  }

  /** The innermost statement that a node is in, before which another can be put. Null if none. */
  static Node statementOf(Node node) {
    Node statement = node.above(it
        -> it.isMember() || it.is(LAMBDA_EXPRESSION, CASE)
            || it.tree instanceof StatementTree && !it.parent.is(LABELED_STATEMENT, TRY)
                && !(it.parent.isLoop() && it.tree != bodyOf(it.parent)));
    return statement == null || statement.isMember() || statement.is(LAMBDA_EXPRESSION, CASE)
        ? null
        : statement;
  }

  static boolean isStatementExpression(Node node) {
    return node.isCall() || node.is(NEW_CLASS) || node.writes();
  }

  private static Tree bodyOf(Node loop) {
    return (loop.is(DO_WHILE_LOOP) ? loop.children.get(0) : loop.last()).tree;
  }

  private static boolean isPoly(Node value) {
    return value.is(LAMBDA_EXPRESSION, MEMBER_REFERENCE) || value.isCall()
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
        : use.parent.is(RETURN)           ? use.function()
                                          : null;
    if (target != null && holder.typeText.equals(target.typeText)
        || use.parent.is(EXPRESSION_STATEMENT)) {
      return false;
    } else if (value.type == null) {
      return holder.typeText.matches("long|float|double")
          || holder.typeText.equals("int") && use.parent.is(PLUS);
    }
    return (value.isPrimitive() || holder.isPrimitive()
               || isBox(value.type.toString().replace("java.lang.", "")))
        && !program.sameType(value.type, holder.type);
  }

  private static int levelOf(Node node) {
    Tree.Kind kind = node.tree instanceof CompoundAssignmentTree ? ASSIGNMENT : node.tree.getKind();
    int level = 0;
    while (level < LEVELS.size() && !LEVELS.get(level).contains(kind)) {
      level++;
    }
    return level;
  }

  /** The lowest level that can stand in a place without brackets. */
  private static int needed(Node use) {
    Node parent = use.parent;
    boolean first = parent.children.get(0) == use;
    if (parent.is(MEMBER_SELECT, MEMBER_REFERENCE) || parent.is(ARRAY_ACCESS) && first
        || parent.is(NEW_CLASS)
            && ((NewClassTree) parent.tree).getEnclosingExpression() == use.tree) {
      return UNARY + 1;
    } else if (parent.tree instanceof BinaryTree
        || parent.is(INSTANCE_OF, CONDITIONAL_EXPRESSION)) {
      return levelOf(parent) + (first == parent.is(CONDITIONAL_EXPRESSION) ? 1 : 0);
    }
    return parent.tree instanceof UnaryTree || parent.is(TYPE_CAST) ? UNARY : 0;
  }
}
