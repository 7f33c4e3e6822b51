package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.ANNOTATION;
import static com.sun.source.tree.Tree.Kind.BLOCK;
import static com.sun.source.tree.Tree.Kind.CASE;
import static com.sun.source.tree.Tree.Kind.CLASS;
import static com.sun.source.tree.Tree.Kind.DO_WHILE_LOOP;
import static com.sun.source.tree.Tree.Kind.ENHANCED_FOR_LOOP;
import static com.sun.source.tree.Tree.Kind.ENUM;
import static com.sun.source.tree.Tree.Kind.FOR_LOOP;
import static com.sun.source.tree.Tree.Kind.IDENTIFIER;
import static com.sun.source.tree.Tree.Kind.INTERFACE;
import static com.sun.source.tree.Tree.Kind.LAMBDA_EXPRESSION;
import static com.sun.source.tree.Tree.Kind.MEMBER_REFERENCE;
import static com.sun.source.tree.Tree.Kind.MEMBER_SELECT;
import static com.sun.source.tree.Tree.Kind.MODIFIERS;
import static com.sun.source.tree.Tree.Kind.PARENTHESIZED;
import static com.sun.source.tree.Tree.Kind.POSTFIX_DECREMENT;
import static com.sun.source.tree.Tree.Kind.POSTFIX_INCREMENT;
import static com.sun.source.tree.Tree.Kind.PREFIX_DECREMENT;
import static com.sun.source.tree.Tree.Kind.PREFIX_INCREMENT;
import static com.sun.source.tree.Tree.Kind.WHILE_LOOP;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/** A node of javac's tree as it was parsed, with what is known of its name and type. */
final class Node {
  Unit unit;
  Tree tree;
  TreePath path;
  Node parent;
  final List<Node> children = new ArrayList<>();
  int start;
  int end;

  /** What it declares or refers to, or null. */
  String name;
  int nameStart = -1;
  /** For a declaration: its name in the original, and whether only the mirror has made it. */
  String firstName;
  boolean isMade;
  /** A variable's or method's type as the source spells it. Null if it is left out. */
  String typeText;

  /** For a use: the declaration, if the program has it. */
  Node declaration;
  final List<Node> uses = new ArrayList<>();
  /** These two are null where javac could not work them out. */
  Element element;
  TypeMirror type;

  private List<String> gist;

  /** Stands for a declaration that a change is about to add, and for its uses. */
  static Node fresh() {
    Node node = new Node();
    node.declaration = node;
    node.isMade = true;
    return node;
  }

  /** It takes {@link NewerKinds} too. */
  boolean is(Tree.Kind... kinds) {
    return Arrays.asList(kinds).contains(tree.getKind());
  }

  Node child(Tree wanted) {
    for (Node child : children) {
      if (child.tree == wanted) {
        return child;
      }
    }
    return null;
  }

  List<Node> children(List<? extends Tree> wanted) {
    List<Node> found = new ArrayList<>();
    wanted.forEach(it -> found.add(child(it)));
    found.removeIf(Objects::isNull);
    return found;
  }

  Node last() {
    return children.isEmpty() ? null : children.get(children.size() - 1);
  }

  /** It and all below it that pass a test, in source order. */
  List<Node> all(Predicate<Node> test) {
    List<Node> found = new ArrayList<>();
    collect(test, found);
    return found;
  }

  boolean has(Predicate<Node> test) {
    return !all(test).isEmpty();
  }

  /** The nearest one above it that passes a test, or null. */
  Node above(Predicate<Node> test) {
    Node up = parent;
    while (up != null && !test.test(up)) {
      up = up.parent;
    }
    return up;
  }

  boolean contains(Node other) {
    return unit == other.unit && start <= other.start && other.end <= end;
  }

  String text() {
    return unit.text.substring(start, end);
  }

  List<String> words() {
    return unit.words(start, end);
  }

  /** Its tokens without those that a rewrite adds or drops freely. */
  List<String> gist() {
    if (gist == null) {
      gist = new ArrayList<>();
      for (String word : words()) {
        if (word.equals(".") && !gist.isEmpty() && gist.get(gist.size() - 1).equals("this")) {
          gist.remove(gist.size() - 1);
        } else if (!word.equals("(") && !word.equals(")") && !word.equals("final")) {
          gist.add(word);
        }
      }
    }
    return gist;
  }

  boolean isClass() {
    return tree instanceof ClassTree;
  }

  boolean isMethod() {
    return tree instanceof MethodTree;
  }

  boolean isConstructor() {
    return isMethod() && name.equals("<init>");
  }

  boolean isVariable() {
    return tree instanceof VariableTree;
  }

  boolean isDeclaration() {
    return isVariable() || isMethod() || isClass();
  }

  boolean isField() {
    return isVariable() && parent.isClass();
  }

  boolean isParameter() {
    return isVariable() && (parent.isMethod() || parent.is(LAMBDA_EXPRESSION));
  }

  boolean isLocal() {
    return isVariable() && !isField();
  }

  boolean isMember() {
    return parent != null && parent.isClass() && (isDeclaration() || is(BLOCK));
  }

  boolean isCall() {
    return tree instanceof MethodInvocationTree;
  }

  boolean isCallee() {
    return parent != null && parent.isCall()
        && ((MethodInvocationTree) parent.tree).getMethodSelect() == tree;
  }

  boolean isThis() {
    return is(IDENTIFIER, MEMBER_SELECT) && (name.equals("this") || name.equals("super"));
  }

  boolean isSuper() {
    return isThis() && name.equals("super");
  }

  /** Whether it names a member of the object whose code it is in. */
  boolean isOnThis() {
    return qualifier() == null || qualifier().isThis();
  }

  boolean isPrimitive() {
    return type != null && type.getKind().isPrimitive();
  }

  /** Whether it is a field that javac replaces by its value. */
  boolean isConstant() {
    return element instanceof VariableElement
        && ((VariableElement) element).getConstantValue() != null;
  }

  boolean isEnumConstant() {
    return element != null && element.getKind() == ElementKind.ENUM_CONSTANT
        || isField() && parent.is(ENUM)
        && nameStart == unit.tokens.ceilingKey(modifiers() == null ? start : modifiers().end);
  }

  boolean isLoop() {
    return is(FOR_LOOP, ENHANCED_FOR_LOOP, WHILE_LOOP, DO_WHILE_LOOP);
  }

  /** Whether it is a statement in a row of them. */
  boolean isListed() {
    return tree instanceof StatementTree
        && (parent.is(BLOCK)
            || parent.is(CASE) && ((CaseTree) parent.tree).getStatements() != null);
  }

  /** Whether it stands where only a type can. */
  boolean isInType() {
    return parent != null && TypePlaces.holds(this);
  }

  /** Whether it is an expression that has a value. An unknown capitalised qualifier is a type. */
  boolean isValue() {
    if (!(tree instanceof ExpressionTree) || isCallee() || isInType() || is(ANNOTATION)) {
      return false;
    } else if (!is(IDENTIFIER, MEMBER_SELECT) || isThis() || name.equals("class")) {
      return true;
    } else if (declaration != null || element != null) {
      return declaration != null ? declaration.isVariable() : element instanceof VariableElement;
    }
    return !parent.is(MEMBER_SELECT, MEMBER_REFERENCE) || !name.matches("[A-Z].*[a-z].*");
  }

  /** Whether it assigns, or counts up or down. */
  boolean writes() {
    return tree instanceof AssignmentTree || tree instanceof CompoundAssignmentTree
        || is(PREFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_INCREMENT, POSTFIX_DECREMENT);
  }

  boolean isWritten() {
    return parent.is(PARENTHESIZED) ? parent.isWritten()
                                    : parent.writes() && parent.children.get(0) == this;
  }

  boolean isUnresolved() {
    return is(IDENTIFIER, MEMBER_SELECT, MEMBER_REFERENCE) && declaration == null && element == null
        && !isThis();
  }

  Node modifiers() {
    return children.isEmpty() || !children.get(0).is(MODIFIERS) ? null : children.get(0);
  }

  boolean has(Modifier modifier) {
    return modifiers() != null && ((ModifiersTree) modifiers().tree).getFlags().contains(modifier);
  }

  int startAfterAnnotations() {
    int at = start;
    for (Node annotation :
        modifiers() == null ? Collections.<Node>emptyList() : modifiers().children) {
      at = annotation.start == at ? unit.tokens.ceilingKey(annotation.end) : at;
    }
    return at;
  }

  boolean isAnnotated(String simpleName) {
    return modifiers() != null
        && modifiers().has(it -> simpleName.equals(it.name) && it.parent.is(ANNOTATION));
  }

  boolean isStatic() {
    return is(BLOCK)
        ? ((BlockTree) tree).isStatic()
        : has(Modifier.STATIC) || isField() && parent.is(INTERFACE) || isClass() && !is(CLASS);
  }

  /** The class that it is in. */
  Node owner() {
    return above(Node::isClass);
  }

  /** The field, method or initialiser that it is or is in. */
  Node member() {
    return isMember() ? this : above(Node::isMember);
  }

  /** The method, lambda or other member whose code it is. */
  Node function() {
    return above(it -> it.isMember() || it.is(LAMBDA_EXPRESSION));
  }

  List<Node> members() {
    List<Node> members = new ArrayList<>(children);
    members.removeIf(it -> !it.isMember());
    return members;
  }

  /** Of a class: its blocks, and its fields that have a value. */
  List<Node> initialisers(boolean statics) {
    List<Node> found = members();
    found.removeIf(it -> it.isStatic() != statics || !it.is(BLOCK) && it.initializer() == null);
    return found;
  }

  List<Node> parameters() {
    return children(((MethodTree) tree).getParameters());
  }

  Node body() {
    return isMethod() ? child(((MethodTree) tree).getBody()) : null;
  }

  Node initializer() {
    return isVariable() ? child(((VariableTree) tree).getInitializer()) : null;
  }

  Node callee() {
    return child(((MethodInvocationTree) tree).getMethodSelect());
  }

  List<Node> arguments() {
    return children(isCall() ? ((MethodInvocationTree) tree).getArguments()
                             : ((NewClassTree) tree).getArguments());
  }

  /** What stands before the dot of a name, or null. */
  Node qualifier() {
    return is(MEMBER_SELECT, MEMBER_REFERENCE) && !children.isEmpty() ? children.get(0) : null;
  }

  Node unwrapped() {
    return is(PARENTHESIZED) ? children.get(0).unwrapped() : this;
  }

  /** Whether it is one of several variables that one declaration has. */
  boolean sharesDeclaration() {
    return isVariable() && parent.children.stream().anyMatch(it -> it != this && it.start == start);
  }

  /** `Outer.Inner.method(Type).local`, in the names of the original. */
  String label() {
    Node holder = above(it -> it.isClass() || it.isMember() && it.name != null);
    String own = firstName != null ? firstName : name == null ? "" : name;
    if (isMethod()) {
      List<String> types = new ArrayList<>();
      parameters().forEach(it -> types.add(it.typeText));
      own += "(" + String.join(",", types).replace(" ", "") + ")";
    }
    return holder == null || holder.name.equals(Rewrite.WRAPPER)
        ? own
        : holder.label() + (own.isEmpty() ? "" : "." + own);
  }

  private void collect(Predicate<Node> test, List<Node> found) {
    if (test.test(this)) {
      found.add(this);
    }
    children.forEach(child -> child.collect(test, found));
  }
}
