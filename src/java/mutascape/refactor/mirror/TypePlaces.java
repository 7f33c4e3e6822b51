package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.ANNOTATION;
import static com.sun.source.tree.Tree.Kind.ARRAY_TYPE;
import static com.sun.source.tree.Tree.Kind.COMPILATION_UNIT;
import static com.sun.source.tree.Tree.Kind.IMPORT;
import static com.sun.source.tree.Tree.Kind.MODIFIERS;
import static com.sun.source.tree.Tree.Kind.PARAMETERIZED_TYPE;
import static com.sun.source.tree.Tree.Kind.PRIMITIVE_TYPE;
import static com.sun.source.tree.Tree.Kind.TYPE_PARAMETER;
import static com.sun.source.tree.Tree.Kind.UNION_TYPE;
import static mutascape.refactor.mirror.NewerKinds.PACKAGE;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SimpleTreeVisitor;

/** Visits a node's parent, and tells whether the node stands where only a type can. */
final class TypePlaces extends SimpleTreeVisitor<Boolean, Node> {
  private static final TypePlaces VISITOR = new TypePlaces();

  private TypePlaces() {}

  static boolean holds(Node node) {
    return node.is(PRIMITIVE_TYPE, PARAMETERIZED_TYPE, ARRAY_TYPE, MODIFIERS, TYPE_PARAMETER,
               UNION_TYPE)
        || node.parent.tree.accept(VISITOR, node);
  }

  /** A part of a type is in a type, but for the values of its annotations. */
  @Override
  protected Boolean defaultAction(Tree parent, Node node) {
    if (node.parent.is(IMPORT, PACKAGE, COMPILATION_UNIT)) {
      return !node.isClass();
    }
    return !node.isDeclaration() && !node.parent.is(ANNOTATION, MODIFIERS)
        && !(parent instanceof StatementTree) && node.parent.isInType();
  }

  @Override
  public Boolean visitVariable(VariableTree parent, Node node) {
    return parent.getInitializer() != node.tree;
  }

  @Override
  public Boolean visitMethod(MethodTree parent, Node node) {
    return node.tree instanceof ExpressionTree;
  }

  @Override
  public Boolean visitClass(ClassTree parent, Node node) {
    return node.tree instanceof ExpressionTree;
  }

  @Override
  public Boolean visitTypeCast(TypeCastTree parent, Node node) {
    return parent.getType() == node.tree;
  }

  @Override
  public Boolean visitInstanceOf(InstanceOfTree parent, Node node) {
    return parent.getExpression() != node.tree;
  }

  @Override
  public Boolean visitNewClass(NewClassTree parent, Node node) {
    return parent.getIdentifier() == node.tree;
  }

  @Override
  public Boolean visitNewArray(NewArrayTree parent, Node node) {
    return parent.getType() == node.tree;
  }

  @Override
  public Boolean visitMethodInvocation(MethodInvocationTree parent, Node node) {
    return parent.getTypeArguments().contains(node.tree);
  }

  @Override
  public Boolean visitMemberSelect(MemberSelectTree parent, Node node) {
    return node.parent.name.equals("class") || node.parent.isThis() || node.parent.isInType();
  }
}
