package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.ARRAY_ACCESS;
import static com.sun.source.tree.Tree.Kind.ASSERT;
import static com.sun.source.tree.Tree.Kind.ASSIGNMENT;
import static com.sun.source.tree.Tree.Kind.BREAK;
import static com.sun.source.tree.Tree.Kind.CASE;
import static com.sun.source.tree.Tree.Kind.CONDITIONAL_EXPRESSION;
import static com.sun.source.tree.Tree.Kind.CONTINUE;
import static com.sun.source.tree.Tree.Kind.DIVIDE;
import static com.sun.source.tree.Tree.Kind.DIVIDE_ASSIGNMENT;
import static com.sun.source.tree.Tree.Kind.EQUAL_TO;
import static com.sun.source.tree.Tree.Kind.INSTANCE_OF;
import static com.sun.source.tree.Tree.Kind.LAMBDA_EXPRESSION;
import static com.sun.source.tree.Tree.Kind.NEW_ARRAY;
import static com.sun.source.tree.Tree.Kind.NEW_CLASS;
import static com.sun.source.tree.Tree.Kind.NOT_EQUAL_TO;
import static com.sun.source.tree.Tree.Kind.NULL_LITERAL;
import static com.sun.source.tree.Tree.Kind.PARENTHESIZED;
import static com.sun.source.tree.Tree.Kind.PLUS;
import static com.sun.source.tree.Tree.Kind.PLUS_ASSIGNMENT;
import static com.sun.source.tree.Tree.Kind.REMAINDER;
import static com.sun.source.tree.Tree.Kind.REMAINDER_ASSIGNMENT;
import static com.sun.source.tree.Tree.Kind.RETURN;
import static com.sun.source.tree.Tree.Kind.STRING_LITERAL;
import static com.sun.source.tree.Tree.Kind.SWITCH;
import static com.sun.source.tree.Tree.Kind.SYNCHRONIZED;
import static com.sun.source.tree.Tree.Kind.THROW;
import static com.sun.source.tree.Tree.Kind.TRY;
import static mutascape.refactor.mirror.NewerKinds.DECONSTRUCTION_PATTERN;
import static mutascape.refactor.mirror.NewerKinds.SWITCH_EXPRESSION;
import static mutascape.refactor.mirror.NewerKinds.YIELD;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.SimpleTreeVisitor;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;

/** Adds up the effects of code. It visits each node after its children. */
final class EffectScanner extends SimpleTreeVisitor<Void, Node> {
  /** Beyond so many methods, the rest count as unknown. */
  private static final int MOST_CALLEES = 200;

  final Effects effects = new Effects();
  final Gate gate;

  private final Set<Node> skipped;
  private final Set<Node> entered = new HashSet<>();
  /** The members whose code is being read. Their locals and jumps are their own. */
  private final Deque<Node> callees = new ArrayDeque<>();

  /** {@code skipped} are nodes that count as doing nothing. */
  EffectScanner(Gate gate, Collection<Node> skipped) {
    this.gate = gate;
    this.skipped = new HashSet<>(skipped);
  }

  /** A lambda's body runs later, and what it captures is final. */
  EffectScanner add(Node node) {
    if (node == null || skipped.contains(node) || node.isInType() || node.isClass()
        || node.is(LAMBDA_EXPRESSION)) {
      return this;
    }
    node.children.forEach(this::add);
    node.tree.accept(this, node);
    effects.failIf(mayUnbox(node), Effects.Failure.NULL);
    return this;
  }

  /** Adds what a method, a constructor or an initialiser does. */
  void enter(Node member) {
    effects.failIf(callees.contains(member), Effects.Failure.ANY); // the stack may overflow
    if (member.has(Modifier.SYNCHRONIZED) || member.has(Modifier.NATIVE)
        || entered.size() > MOST_CALLEES) {
      effects.doAnything(member.name + "()");
    } else if (entered.add(member)) {
      callees.push(member);
      add(member.isMethod() ? member.body() : member.isField() ? member.initializer() : member);
      callees.pop();
    }
  }

  /** Adds what it does to turn the operands of a concatenation into text. */
  void stringify(Node concatenation, List<Node> operands) {
    if (!concatenation.isPrimitive()) {
      operands.forEach(it -> new Calls(this).onValue(it, "toString"));
    }
  }

  /** Adds that code at one place uses a class, which may then be initialised. */
  void initialise(Node type, Node place) {
    effects.initialises |=
        !gate.program.isSubclass(place.owner(), type) && Initialisation.shows(type, gate);
  }

  static boolean mayBeNull(Node qualifier) {
    Node value = qualifier == null ? null : qualifier.unwrapped();
    return value != null && value.isValue() && !value.isThis()
        && !value.is(NEW_CLASS, STRING_LITERAL, PLUS) && !"class".equals(value.name);
  }

  @Override
  protected Void defaultAction(Tree tree, Node node) {
    if (node.is(RETURN, BREAK, CONTINUE, YIELD)) {
      effects.jumps |= callees.isEmpty();
    } else if (node.is(SWITCH, SWITCH_EXPRESSION)) {
      effects.failIf(!node.children.get(0).isPrimitive(), Effects.Failure.NULL);
    }
    boolean mayNotEnd = node.isLoop() && !callees.isEmpty();
    effects.failIf(mayNotEnd || node.is(THROW, ASSERT), Effects.Failure.ANY);
    if (node.is(SYNCHRONIZED)
        || node.is(INSTANCE_OF, CASE) && node.has(it -> it.is(DECONSTRUCTION_PATTERN))) {
      effects.doAnything(node.words().get(0));
    }
    return null;
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree tree, Node node) {
    effects.failIf(mayBeNull(node.callee().qualifier()), Effects.Failure.NULL);
    new Calls(this).call(node);
    return null;
  }

  @Override
  public Void visitNewClass(NewClassTree tree, Node node) {
    effects.allocates = true;
    new Calls(this).construct(node);
    return null;
  }

  @Override
  public Void visitIdentifier(IdentifierTree tree, Node node) {
    return access(node);
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree tree, Node node) {
    return access(node);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree tree, Node node) {
    effects.failIf(mayBeNull(node.qualifier()), Effects.Failure.NULL);
    return null;
  }

  @Override
  public Void visitArrayAccess(ArrayAccessTree tree, Node node) {
    effects.readsContents = true;
    effects.writesContents |= node.isWritten();
    effects.failures.add(Effects.Failure.ANY);
    return null;
  }

  @Override
  public Void visitNewArray(NewArrayTree tree, Node node) {
    effects.allocates = true;
    effects.failIf(
        !tree.getDimensions().stream().allMatch(EffectScanner::isNatural), Effects.Failure.ANY);
    return null;
  }

  @Override
  public Void visitBinary(BinaryTree tree, Node node) {
    return operate(node, tree.getRightOperand());
  }

  @Override
  public Void visitCompoundAssignment(CompoundAssignmentTree tree, Node node) {
    return operate(node, tree.getExpression());
  }

  @Override
  public Void visitTypeCast(TypeCastTree tree, Node node) {
    effects.failIf(
        !node.last().isPrimitive() && !node.last().is(NULL_LITERAL), Effects.Failure.CAST);
    effects.failIf(node.isPrimitive() && !node.last().isPrimitive(), Effects.Failure.NULL);
    return null;
  }

  @Override
  public Void visitTry(TryTree tree, Node node) {
    if (!tree.getResources().isEmpty()) {
      effects.doAnything("close()");
    }
    return null;
  }

  @Override
  public Void visitEnhancedForLoop(EnhancedForLoopTree tree, Node node) {
    new Calls(this).iterate(node.child(tree.getExpression()));
    return null;
  }

  private Void operate(Node node, Tree right) {
    if (node.is(PLUS, PLUS_ASSIGNMENT)) {
      stringify(node, node.children);
    } else if (node.is(DIVIDE, REMAINDER, DIVIDE_ASSIGNMENT, REMAINDER_ASSIGNMENT)) {
      boolean isReal = node.type != null
          && (node.type.getKind() == TypeKind.DOUBLE || node.type.getKind() == TypeKind.FLOAT);
      boolean isPositive =
          isNatural(right) && ((Number) ((LiteralTree) right).getValue()).longValue() > 0;
      effects.failIf(!isReal && !isPositive, Effects.Failure.ARITHMETIC);
    }
    return null;
  }

  private Void access(Node use) {
    if (!use.isValue() || use.isThis() || use.name.equals("class")) {
      return null;
    }
    effects.failIf(mayBeNull(use.qualifier()), Effects.Failure.NULL);
    Node variable = use.declaration;
    if (variable == null) {
      accessForeign(use);
    } else if (variable.isField() ? !isUnderConstruction(use) : callees.isEmpty()) {
      if (use.isWritten()) {
        effects.writes.add(variable);
        effects.writesInTry |= use.above(it -> it.is(TRY)) != null;
      }
      effects.reads.add(variable);
      effects.writesAny |= variable.has(Modifier.VOLATILE);
      if (variable.isField() && variable.isStatic() && !variable.isConstant()) {
        initialise(variable.parent, use);
      }
    }
    return null;
  }

  /** A library's field, or an array's length. */
  private void accessForeign(Node use) {
    effects.writesAny |= use.isWritten();
    if (use.element == null) {
      effects.readsAny |= !(gate.trusting && use.name.matches("[A-Z][A-Z\\d_]*"));
      return;
    }
    Set<Modifier> modifiers = use.element.getModifiers();
    String owner = use.element.getEnclosingElement().toString();
    effects.readsAny |= !modifiers.contains(Modifier.FINAL) || owner.equals("java.lang.System");
    effects.writesAny |= modifiers.contains(Modifier.VOLATILE);
    effects.initialises |= modifiers.contains(Modifier.STATIC) && !use.isConstant()
        && !JdkEffects.isOfJdk(owner) && !gate.trusting;
  }

  /** Whether it is a field of the object that is being made, which nobody else has yet. */
  private boolean isUnderConstruction(Node use) {
    Node member = callees.peek();
    return member != null && !member.isStatic() && (member.isConstructor() || !member.isMethod())
        && use.isOnThis() && !use.declaration.isStatic() && use.declaration.parent == member.parent;
  }

  private static boolean isNatural(Tree tree) {
    Object value = tree instanceof LiteralTree ? ((LiteralTree) tree).getValue() : null;
    return value instanceof Number && ((Number) value).longValue() >= 0;
  }

  private static boolean mayUnbox(Node node) {
    Node parent = node.parent;
    return node.isValue() && JdkEffects.isBox(node.type)
        && (parent.isPrimitive() && !parent.is(EQUAL_TO, NOT_EQUAL_TO)
            || parent.is(
                CONDITIONAL_EXPRESSION, PARENTHESIZED, RETURN, NEW_CLASS, NEW_ARRAY, ARRAY_ACCESS)
            || parent.children.stream().anyMatch(Node::isPrimitive) || parent.isCall()
            || parent.writes() && !parent.is(ASSIGNMENT));
  }
}
