package mutascape.tool.types;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** A first walk of a file, which finds what its statements need, assign and leave. */
final class Uses extends TreePathScanner<Void, Void> {
  final Needs needs;
  final Map<Element, TreePath> declarations = new HashMap<>();
  /** Variables that are assigned after their declaration. */
  final Set<Element> assigned = new HashSet<>();
  /** Local variables that a lambda or an inner class uses. */
  final Set<Element> captured = new HashSet<>();
  /** Statements that a `break` leaves. */
  final Set<Tree> broken = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Attributed file;
  private final Map<Tree, Set<Element>> assignedByStatement = new IdentityHashMap<>();

  Uses(Attributed file) {
    this.file = file;
    needs = new Needs(file);
  }

  Set<Element> assignedIn(Tree statement) {
    return assignedByStatement.getOrDefault(statement, Collections.emptySet());
  }

  /** Whether an expression is assigned to, or stepped by `++` or `--`. */
  static boolean isWritten(TreePath expression) {
    Tree parent = expression.getParentPath().getLeaf();
    if (parent instanceof AssignmentTree) {
      return ((AssignmentTree) parent).getVariable() == expression.getLeaf();
    }
    if (parent instanceof CompoundAssignmentTree) {
      return ((CompoundAssignmentTree) parent).getVariable() == expression.getLeaf();
    }
    return parent instanceof UnaryTree && parent.getKind().name().endsWith("CREMENT");
  }

  @Override
  public Void scan(Tree node, Void nothing) {
    if (node instanceof ExpressionTree && isWritten(new TreePath(getCurrentPath(), node))) {
      noteAssignment(new TreePath(getCurrentPath(), node));
    }
    if (node != null && node.getKind().name().equals("YIELD")) {
      needs.noteBoundTo(new TreePath(getCurrentPath(), node), null);
    }
    return super.scan(node, nothing);
  }

  @Override
  public Void visitVariable(VariableTree node, Void nothing) {
    declarations.put(file.trees.getElement(getCurrentPath()), getCurrentPath());
    return super.visitVariable(node, nothing);
  }

  @Override
  public Void visitIdentifier(IdentifierTree node, Void nothing) {
    TreePath use = getCurrentPath();
    Element element = file.trees.getElement(use);
    if (element == null || file.classesAround(use).isEmpty()) {
      return null;
    }
    Element owner = element.getEnclosingElement();
    if (node.getName().contentEquals("this") || node.getName().contentEquals("super")) {
      needs.noteThis(use);
    } else if (element instanceof VariableElement) {
      TreePath declaration = declarations.get(element);
      if (declaration != null && !element.getKind().isField()
          && functionOf(declaration) != functionOf(use)) {
        captured.add(element);
      }
    } else if (owner instanceof TypeElement) {
      needs.noteMember(use, owner, needsInstance(element, use));
    } else if (owner != null && owner.getKind() != ElementKind.PACKAGE
        && element.getKind() != ElementKind.PACKAGE) { // a local class, or a method's type variable
      needs.noteBoundTo(use, file.trees.getTree(owner));
    }
    return null;
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree node, Void nothing) {
    noteCall();
    return super.visitMethodInvocation(node, nothing);
  }

  @Override
  public Void visitNewClass(NewClassTree node, Void nothing) {
    noteCall();
    return super.visitNewClass(node, nothing);
  }

  @Override
  public Void visitThrow(ThrowTree node, Void nothing) {
    needs.noteThrown(getCurrentPath(), file.typeOf(getCurrentPath(), node.getExpression()));
    return super.visitThrow(node, nothing);
  }

  @Override
  public Void visitReturn(ReturnTree node, Void nothing) {
    needs.noteReturn(getCurrentPath(),
        file.table.id(node.getExpression() == null
                ? file.types.getNoType(TypeKind.VOID)
                : file.typeOf(getCurrentPath(), node.getExpression())));
    return super.visitReturn(node, nothing);
  }

  @Override
  public Void visitBreak(BreakTree node, Void nothing) {
    if (node.getLabel() == null) {
      needs.noteJump(getCurrentPath(), true);
      broken.add(Needs.loopAround(getCurrentPath(), true));
    } else {
      needs.noteBoundTo(getCurrentPath(), labelled(node.getLabel()));
      broken.add(labelled(node.getLabel()));
    }
    return null;
  }

  @Override
  public Void visitContinue(ContinueTree node, Void nothing) {
    if (node.getLabel() == null) {
      needs.noteJump(getCurrentPath(), false);
    } else {
      needs.noteBoundTo(getCurrentPath(), labelled(node.getLabel()));
    }
    return null;
  }

  static Tree functionOf(TreePath place) {
    TreePath function = Attributed.functionAround(place);
    return function == null ? null : function.getLeaf();
  }

  private static boolean needsInstance(Element member, TreePath use) {
    boolean isClass = member.getKind().isClass() || member.getKind().isInterface();
    boolean isCreated = use.getParentPath().getLeaf() instanceof NewClassTree;
    return !Attributed.isStatic(member) && (!isClass || isCreated);
  }

  private Tree labelled(Name label) {
    for (Tree node : getCurrentPath()) {
      if (node instanceof LabeledStatementTree
          && ((LabeledStatementTree) node).getLabel().equals(label)) {
        return node;
      }
    }
    return null;
  }

  private void noteCall() {
    Element called = file.trees.getElement(getCurrentPath());
    if (called instanceof ExecutableElement) {
      ((ExecutableElement) called)
          .getThrownTypes()
          .forEach(type -> needs.noteThrown(getCurrentPath(), type));
    }
  }

  private void noteAssignment(TreePath target) {
    Element variable = file.trees.getElement(target);
    if (variable == null) {
      return;
    }
    assigned.add(variable);
    for (Tree node : target) {
      if (node instanceof StatementTree) {
        assignedByStatement.computeIfAbsent(node, absent -> new HashSet<>()).add(variable);
      }
    }
    if (variable.getModifiers().contains(Modifier.FINAL)) {
      needs.noteBoundTo(target, null);
    }
  }
}
