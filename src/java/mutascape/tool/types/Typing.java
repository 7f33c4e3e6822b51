package mutascape.tool.types;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import mutascape.shared.wire.Message;

/**
 * Describes a file's expressions and statements, as include/syntax/typing.hpp has them. It only
 * guides which edits are drawn, and may err where Java's rules are rarely met: javac still judges
 * each edit.
 */
public final class Typing extends TreePathScanner<Void, Void> {
  private static final Set<Tree.Kind> SCOPES =
      EnumSet.of(Tree.Kind.METHOD, Tree.Kind.BLOCK, Tree.Kind.FOR_LOOP, Tree.Kind.ENHANCED_FOR_LOOP,
          Tree.Kind.TRY, Tree.Kind.CATCH, Tree.Kind.SWITCH, Tree.Kind.LAMBDA_EXPRESSION);

  private final Attributed file;
  private final CompilationUnitTree unit;
  private final SourcePositions positions;
  /** For each of the text's chars, and for its end. */
  private final int[] byteOffsets;
  private final Uses uses;
  private final Visibility visibility;
  private final List<Message> expressions = new ArrayList<>();
  private final List<Message> statements = new ArrayList<>();

  private Typing(JavacTask task, CompilationUnitTree unit, String text) {
    this.unit = unit;
    file = new Attributed(task);
    positions = file.trees.getSourcePositions();
    byteOffsets = byteOffsetsOf(text);
    uses = new Uses(file);
    visibility = new Visibility(file, uses);
  }

  /** The task must have analysed the unit, whose text this is. */
  public static Message describe(JavacTask task, CompilationUnitTree unit, String text) {
    Typing typing = new Typing(task, unit, text);
    typing.uses.scan(new TreePath(unit), null);
    typing.scan(new TreePath(unit), null);
    Message reply = new Message();
    typing.visibility.describe(reply, typing::startOf);
    return reply.with("expressions", typing.expressions)
        .with("statements", typing.statements)
        .with("types", typing.file.table.describe());
  }

  @Override
  public Void scan(Tree node, Void nothing) {
    if (node == null || positions.getEndPosition(unit, node) < 0 // javac has made it up
        || node.getKind() == Tree.Kind.IMPORT || node.getKind() == Tree.Kind.ANNOTATION) {
      return null;
    }
    TreePath path = new TreePath(getCurrentPath(), node);
    boolean isInClass = !file.classesAround(path).isEmpty();
    if (isInClass && node instanceof ExpressionTree) {
      describeExpression(path);
    }
    Tree parent = getCurrentPath().getLeaf();
    boolean isListed = parent instanceof BlockTree || parent instanceof CaseTree;
    boolean declares = node instanceof VariableTree || node instanceof ClassTree;
    if (node instanceof StatementTree && (isListed || !declares)) {
      scanStatement(path, isListed);
    } else {
      scanInScope(node);
    }
    return null;
  }

  @Override
  public Void visitMethod(MethodTree node, Void nothing) {
    Element method = file.trees.getElement(getCurrentPath());
    Set<Element> blank = new HashSet<>();
    if (method != null && method.getKind() == ElementKind.CONSTRUCTOR) {
      blank.addAll(ElementFilter.fieldsIn(method.getEnclosingElement().getEnclosedElements()));
      blank.retainAll(uses.assignedIn(node.getBody()));
      blank.removeIf(field -> !field.getModifiers().contains(Modifier.FINAL));
    }
    visibility.unassigned.addAll(blank);
    super.visitMethod(node, nothing);
    visibility.unassigned.removeAll(blank);
    return null;
  }

  @Override
  public Void visitVariable(VariableTree node, Void nothing) {
    super.visitVariable(node, nothing);
    Element variable = file.trees.getElement(getCurrentPath());
    Tree parent = getCurrentPath().getParentPath().getLeaf();
    boolean isPattern = parent.getKind().name().endsWith("PATTERN"); // whose scope follows the flow
    if (variable != null && !variable.getKind().isField() && !isPattern) {
      visibility.locals.add(variable);
      if (node.getInitializer() == null
          && (parent instanceof BlockTree || parent instanceof CaseTree)) {
        visibility.unassigned.add(variable);
      }
    }
    return null;
  }

  private void scanInScope(Tree node) {
    List<Element> locals = visibility.locals;
    int outer = locals.size();
    super.scan(node, null);
    if (SCOPES.contains(node.getKind())) {
      visibility.unassigned.removeAll(locals.subList(outer, locals.size()));
      locals.subList(outer, locals.size()).clear();
    }
  }

  /** A variable counts as assigned after any statement of its list that assigns it anywhere. */
  private void scanStatement(TreePath path, boolean isListed) {
    Tree node = path.getLeaf();
    Set<Element> before = new HashSet<>(visibility.unassigned);
    Message statement =
        new Message()
            .with("begin", startOf(node))
            .with("before", visibility.scopeAt(path))
            .with("needs", new ArrayList<>(uses.needs.of(node)))
            .with("completes", new Completion(uses.broken).completes(node))
            .with("initialises", !Collections.disjoint(before, uses.assignedIn(node)));
    statements.add(statement);
    scanInScope(node);
    visibility.unassigned.addAll(before);
    if (isListed) {
      visibility.unassigned.removeAll(uses.assignedIn(node));
    }
    statement.with("after", visibility.scopeAt(path));
  }

  private void describeExpression(TreePath path) {
    Element element = file.trees.getElement(path);
    Tree node = path.getLeaf();
    boolean isName = node instanceof IdentifierTree || node.getKind() == Tree.Kind.MEMBER_SELECT;
    int type = file.table.id(file.trees.getTypeMirror(path));
    if (type == TypeTable.UNKNOWN || (isName && element instanceof TypeElement)) {
      return;
    }
    boolean isVariable = node instanceof IdentifierTree && element instanceof VariableElement
        && !node.toString().matches("this|super") && !isCaseLabel(path)
        && visibility.isVariableAt(path, element);
    expressions.add(new Message()
                        .with("begin", startOf(node))
                        .with("end", byteOffsets[(int) positions.getEndPosition(unit, node)])
                        .with("type", type)
                        .with("variable", isVariable ? visibility.idOf(element) : -1)
                        .with("is_written", Uses.isWritten(path))
                        .with("alternatives", new ArrayList<>(new Alternatives(file).to(path))));
  }

  private static boolean isCaseLabel(TreePath path) {
    return path.getParentPath().getLeaf().getKind().name().contains("CASE");
  }

  private int startOf(Tree node) {
    return byteOffsets[(int) Math.max(0, positions.getStartPosition(unit, node))];
  }

  private static int[] byteOffsetsOf(String text) {
    int[] offsets = new int[text.length() + 1];
    for (int at = 0, next; at < text.length(); at = next) {
      next = text.offsetByCodePoints(at, 1);
      offsets[next] =
          offsets[at] + text.substring(at, next).getBytes(StandardCharsets.UTF_8).length;
    }
    return offsets;
  }
}
