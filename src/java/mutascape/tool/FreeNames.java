package mutascape.tool;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Name;

/**
 * Finds the simple names that a method's body uses as a variable, or as the variable or type before
 * a dot, where the method itself declares none. If the classes around it do not either, the body
 * cannot compile. Whatever has scoping rules of its own is passed over, so names may be missed.
 */
final class FreeNames extends TreeScanner<Void, Void> {
  private static final Set<Tree.Kind> SCOPES =
      EnumSet.of(Tree.Kind.BLOCK, Tree.Kind.FOR_LOOP, Tree.Kind.ENHANCED_FOR_LOOP, Tree.Kind.TRY,
          Tree.Kind.CATCH, Tree.Kind.SWITCH, Tree.Kind.LAMBDA_EXPRESSION);
  private static final List<String> KEYWORDS = Arrays.asList("this", "super", "class");

  private final List<Name> declared = new ArrayList<>();
  private final Set<Name> free = new LinkedHashSet<>();
  private boolean hasPatterns;

  private FreeNames() {}

  static List<String> of(MethodTree method) {
    FreeNames scanner = new FreeNames();
    scanner.scan(method.getParameters(), null);
    scanner.scan(method.getBody(), null);
    List<String> names = new ArrayList<>();
    scanner.free.forEach(name -> names.add(name.toString()));
    names.removeAll(KEYWORDS);
    return scanner.hasPatterns ? Collections.emptyList() : names;
  }

  @Override
  public Void scan(Tree node, Void nothing) {
    if (node == null || node.getKind() == Tree.Kind.ANNOTATION
        || node.getKind() == Tree.Kind.TYPE_ANNOTATION) {
      return null;
    }
    if (node instanceof ClassTree) { // its body sees what it inherits
      declared.add(((ClassTree) node).getSimpleName());
      return null;
    }
    if (node instanceof VariableTree) {
      declared.add(((VariableTree) node).getName());
    }
    hasPatterns |= node.getKind().name().contains("PATTERN");
    int outer = declared.size();
    noteUses(node);
    node.accept(this, null);
    if (SCOPES.contains(node.getKind())) {
      declared.subList(outer, declared.size()).clear();
    }
    return null;
  }

  /** Looks at those of a node's children that can only be values. */
  private void noteUses(Tree node) {
    if (node instanceof MethodInvocationTree) {
      Tree callee = ((MethodInvocationTree) node).getMethodSelect();
      use(callee instanceof MemberSelectTree ? callee : null);
      ((MethodInvocationTree) node).getArguments().forEach(this::use);
    } else if (node instanceof NewClassTree) {
      ((NewClassTree) node).getArguments().forEach(this::use);
    } else if (node instanceof BinaryTree) {
      use(((BinaryTree) node).getLeftOperand());
      use(((BinaryTree) node).getRightOperand());
    } else if (node instanceof AssignmentTree) {
      use(((AssignmentTree) node).getVariable());
      use(((AssignmentTree) node).getExpression());
    } else if (node instanceof CompoundAssignmentTree) {
      use(((CompoundAssignmentTree) node).getVariable());
      use(((CompoundAssignmentTree) node).getExpression());
    } else if (node instanceof ArrayAccessTree) {
      use(((ArrayAccessTree) node).getExpression());
      use(((ArrayAccessTree) node).getIndex());
    } else if (node instanceof ConditionalExpressionTree) {
      use(((ConditionalExpressionTree) node).getCondition());
      use(((ConditionalExpressionTree) node).getTrueExpression());
      use(((ConditionalExpressionTree) node).getFalseExpression());
    } else if (node instanceof VariableTree) {
      use(((VariableTree) node).getInitializer());
    } else if (node instanceof ParenthesizedTree) {
      use(((ParenthesizedTree) node).getExpression());
    } else if (node instanceof UnaryTree) {
      use(((UnaryTree) node).getExpression());
    } else if (node instanceof TypeCastTree) {
      use(((TypeCastTree) node).getExpression());
    } else if (node instanceof InstanceOfTree) {
      use(((InstanceOfTree) node).getExpression());
    } else if (node instanceof EnhancedForLoopTree) {
      use(((EnhancedForLoopTree) node).getExpression());
    } else if (node instanceof ReturnTree) {
      use(((ReturnTree) node).getExpression());
    } else if (node instanceof ThrowTree) {
      use(((ThrowTree) node).getExpression());
    }
  }

  /** In `a.b`, `a` is no package; in `a.b.c` and `a.b.this` it may be. */
  private void use(Tree value) {
    Tree root =
        value instanceof MemberSelectTree ? ((MemberSelectTree) value).getExpression() : value;
    if (root instanceof IdentifierTree && !declared.contains(((IdentifierTree) root).getName())) {
      free.add(((IdentifierTree) root).getName());
    }
  }
}
