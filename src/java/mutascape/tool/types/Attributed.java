package mutascape.tool.types;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Questions about a file that javac has attributed. */
final class Attributed {
  final Trees trees;
  final Types types;
  final Elements elements;
  final TypeTable table;
  private final Map<TypeElement, List<? extends Element>> members = new HashMap<>();

  Attributed(JavacTask task) {
    trees = Trees.instance(task);
    types = task.getTypes();
    elements = task.getElements();
    table = new TypeTable(types);
  }

  static boolean isStatic(Element element) {
    return element.getModifiers().contains(Modifier.STATIC);
  }

  TypeMirror typeOf(TreePath parent, Tree child) {
    return trees.getTypeMirror(new TreePath(parent, child));
  }

  List<? extends Element> membersOf(TypeElement type) {
    return members.computeIfAbsent(type, elements::getAllMembers);
  }

  boolean inherits(Element heir, Element ancestor) {
    return types.isSubtype(types.erasure(heir.asType()), types.erasure(ancestor.asType()));
  }

  /** The declarations of the classes around a place, innermost first. */
  List<TreePath> classesAround(TreePath place) {
    List<TreePath> classes = new ArrayList<>();
    for (TreePath path = place.getParentPath(); path != null; path = path.getParentPath()) {
      if (path.getLeaf() instanceof ClassTree && trees.getElement(path) != null) {
        classes.add(path);
      }
    }
    return classes;
  }

  /** Whether a place has a `this` of a class around it. */
  boolean hasInstance(TreePath place, TreePath ofClass) {
    for (TreePath path = place; path.getLeaf() != ofClass.getLeaf(); path = path.getParentPath()) {
      Tree node = path.getLeaf();
      if (node instanceof BlockTree && ((BlockTree) node).isStatic()) {
        return false;
      }
      if (node instanceof ClassTree || node instanceof MethodTree || node instanceof VariableTree) {
        Element declared = trees.getElement(path);
        if (declared != null && isStatic(declared)) {
          return false;
        }
      }
    }
    return true;
  }

  /** The method or lambda that a `return` at a place would leave, or null. */
  static TreePath functionAround(TreePath place) {
    for (TreePath path = place.getParentPath(); path != null; path = path.getParentPath()) {
      if (path.getLeaf() instanceof MethodTree || path.getLeaf() instanceof LambdaExpressionTree) {
        return path;
      }
      if (path.getLeaf() instanceof ClassTree) {
        return null;
      }
    }
    return null;
  }

  /** That of a method, or of the method that a lambda stands for. Null if it is unknown. */
  ExecutableType signatureOf(TreePath function) {
    if (function.getLeaf() instanceof MethodTree) {
      Element method = trees.getElement(function);
      return method == null ? null : (ExecutableType) method.asType();
    }
    TypeMirror target = trees.getTypeMirror(function);
    for (ExecutableElement method : methodsOf(target)) {
      if (method.getModifiers().contains(Modifier.ABSTRACT)
          && !method.getSimpleName().contentEquals("equals")) {
        return (ExecutableType) types.asMemberOf((DeclaredType) target, method);
      }
    }
    return null;
  }

  /** What a `return` at a place has to give, as a number of the table. */
  int resultAt(TreePath place) {
    TreePath function = functionAround(place);
    ExecutableType signature = function == null ? null : signatureOf(function);
    return signature == null ? TypeTable.UNKNOWN : table.id(signature.getReturnType());
  }

  /** None unless the type is a class or interface. Those that every object has are left out. */
  List<ExecutableElement> methodsOf(TypeMirror type) {
    if (type == null || type.getKind() != TypeKind.DECLARED) {
      return new ArrayList<>();
    }
    List<ExecutableElement> methods =
        ElementFilter.methodsIn(membersOf((TypeElement) types.asElement(type)));
    methods.removeIf(method -> method.getEnclosingElement().toString().equals("java.lang.Object"));
    return methods;
  }

  /** A protected member of another package counts as out of reach. */
  boolean isAccessible(Element member, Element from) {
    if (member.getModifiers().contains(Modifier.PRIVATE)) {
      return outermost(member).equals(outermost(from));
    }
    return member.getModifiers().contains(Modifier.PUBLIC)
        || elements.getPackageOf(member).equals(elements.getPackageOf(from));
  }

  boolean isChecked(TypeMirror exception) {
    return exception.getKind() == TypeKind.DECLARED
        && !types.isSubtype(exception, classNamed("java.lang.RuntimeException"))
        && !types.isSubtype(exception, classNamed("java.lang.Error"));
  }

  boolean isAmong(TypeMirror exception, List<? extends TypeMirror> handled) {
    return handled.stream().anyMatch(type -> type != null && types.isSubtype(exception, type));
  }

  /** Without type arguments. */
  TypeMirror classNamed(String name) {
    return types.erasure(elements.getTypeElement(name).asType());
  }

  private static Element outermost(Element element) {
    Element outer = element;
    while (outer.getEnclosingElement().getKind() != ElementKind.PACKAGE) {
      outer = outer.getEnclosingElement();
    }
    return outer;
  }
}
