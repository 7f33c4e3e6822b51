package mutascape.tool.types;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** What else could be called or created at a place. */
final class Alternatives {
  private static final List<String> COLLECTIONS = Arrays.asList("java.util.ArrayDeque",
      "java.util.ArrayList", "java.util.HashSet", "java.util.LinkedHashSet", "java.util.LinkedList",
      "java.util.PriorityQueue", "java.util.TreeSet", "java.util.Vector",
      "java.util.concurrent.ConcurrentLinkedDeque", "java.util.concurrent.ConcurrentSkipListSet",
      "java.util.concurrent.CopyOnWriteArrayList", "java.util.concurrent.CopyOnWriteArraySet");
  private static final List<String> MAPS = Arrays.asList("java.util.HashMap", "java.util.Hashtable",
      "java.util.IdentityHashMap", "java.util.LinkedHashMap", "java.util.TreeMap",
      "java.util.concurrent.ConcurrentHashMap", "java.util.concurrent.ConcurrentSkipListMap");

  private final Attributed file;

  Alternatives(Attributed file) {
    this.file = file;
  }

  /** Other methods for a call, and other classes for a new collection or map. */
  Set<String> to(TreePath expression) {
    Set<String> names = new TreeSet<>();
    Element called = file.trees.getElement(expression);
    if (called == null) {
      return names;
    }
    if (expression.getLeaf() instanceof MethodInvocationTree
        && called.getKind() == ElementKind.METHOD) {
      addMethods(expression, (ExecutableElement) called, names);
    } else if (expression.getLeaf() instanceof NewClassTree) {
      addClasses(expression, called.getEnclosingElement().toString(), names);
    }
    return names;
  }

  /**
   * Calls of the project's methods, on `this` and on local variables, and what they return. Each
   * argument is the first of the variables that fits.
   */
  Map<String, TypeMirror> callsAt(TreePath place, List<Element> variables) {
    Map<String, TypeMirror> calls = new TreeMap<>();
    TreePath around = file.classesAround(place).get(0);
    TypeMirror own = file.trees.getElement(around).asType();
    addCalls("", own, file.hasInstance(place, around), place, variables, calls);
    for (Element variable : variables) {
      if (!variable.getKind().isField()) {
        addCalls(variable.getSimpleName() + ".", variable.asType(), true, place, variables, calls);
      }
    }
    return calls;
  }

  private void addCalls(String prefix, TypeMirror receiver, boolean hasInstance, TreePath place,
      List<Element> variables, Map<String, TypeMirror> calls) {
    TreePath function = Attributed.functionAround(place);
    Element caller = function == null ? null : file.trees.getElement(function);
    for (ExecutableElement method : callable(receiver, hasInstance, place)) {
      if (method.equals(caller) || method.getEnclosingElement().toString().startsWith("java.")) {
        continue;
      }
      List<String> arguments = new ArrayList<>();
      ExecutableType signature = signatureIn(receiver, method);
      for (TypeMirror parameter : signature.getParameterTypes()) {
        arguments.add(firstThatFits(variables, file.table.id(parameter)));
      }
      if (!arguments.contains(null)) {
        calls.put(prefix + method.getSimpleName() + "(" + String.join(", ", arguments) + ")",
            signature.getReturnType());
      }
    }
  }

  private String firstThatFits(List<Element> variables, int type) {
    for (Element variable : variables) {
      if (file.table.fits(file.table.id(variable.asType()), type)) {
        return variable.getSimpleName().toString();
      }
    }
    return null;
  }

  private void addMethods(TreePath call, ExecutableElement called, Set<String> names) {
    MethodInvocationTree node = (MethodInvocationTree) call.getLeaf();
    TypeMirror receiver = called.getEnclosingElement().asType();
    if (node.getMethodSelect() instanceof MemberSelectTree) {
      receiver = file.typeOf(call, ((MemberSelectTree) node.getMethodSelect()).getExpression());
    }
    int result = file.table.id(file.trees.getTypeMirror(call));
    for (ExecutableElement method : callable(receiver, !Attributed.isStatic(called), call)) {
      ExecutableType signature = signatureIn(receiver, method);
      if (file.table.fits(file.table.id(signature.getReturnType()), result)
          && throwsNoMore(signature, called)
          && takes(signature.getParameterTypes(), call, node.getArguments())) {
        names.add(method.getSimpleName().toString());
      }
    }
    names.remove(called.getSimpleName().toString());
  }

  private boolean throwsNoMore(ExecutableType signature, ExecutableElement called) {
    return signature.getThrownTypes()
        .stream()
        .filter(file::isChecked)
        .allMatch(exception -> file.isAmong(exception, called.getThrownTypes()));
  }

  private void addClasses(TreePath creation, String created, Set<String> names) {
    TypeMirror wanted = wantedAt(creation);
    if (wanted == null || !(COLLECTIONS.contains(created) || MAPS.contains(created))) {
      return;
    }
    List<? extends ExpressionTree> arguments = ((NewClassTree) creation.getLeaf()).getArguments();
    for (String name : MAPS.contains(created) ? MAPS : COLLECTIONS) {
      TypeElement other = file.elements.getTypeElement(name);
      if (name.equals(created) || other == null
          || !file.types.isSubtype(file.classNamed(name), file.types.erasure(wanted))) {
        continue;
      }
      for (ExecutableElement constructor :
          ElementFilter.constructorsIn(other.getEnclosedElements())) {
        ExecutableType signature = (ExecutableType) file.types.erasure(constructor.asType());
        if (constructor.getModifiers().contains(Modifier.PUBLIC)
            && takes(signature.getParameterTypes(), creation, arguments)) {
          names.add(name);
        }
      }
    }
  }

  /** The type of the variable or result that an expression's value goes to, or null. */
  private TypeMirror wantedAt(TreePath expression) {
    TreePath parent = expression.getParentPath();
    Tree node = parent.getLeaf();
    if (node instanceof VariableTree || node instanceof AssignmentTree) {
      return file.trees.getTypeMirror(parent);
    }
    TreePath function = node instanceof ReturnTree ? Attributed.functionAround(parent) : null;
    ExecutableType signature = function == null ? null : file.signatureOf(function);
    return signature == null ? null : signature.getReturnType();
  }

  private List<ExecutableElement> callable(
      TypeMirror receiver, boolean hasInstance, TreePath place) {
    Element from = file.trees.getElement(file.classesAround(place).get(0));
    List<ExecutableElement> methods = file.methodsOf(receiver);
    methods.removeIf(method -> {
      boolean isOfAnInterface = method.getEnclosingElement().getKind().isInterface();
      boolean hasReceiver =
          Attributed.isStatic(method) ? !hasInstance || !isOfAnInterface : hasInstance;
      return !hasReceiver || !method.getTypeParameters().isEmpty()
          || !file.isAccessible(method, from);
    });
    return methods;
  }

  private ExecutableType signatureIn(TypeMirror receiver, ExecutableElement method) {
    return (ExecutableType) file.types.asMemberOf((DeclaredType) receiver, method);
  }

  private boolean takes(List<? extends TypeMirror> parameters, TreePath call,
      List<? extends ExpressionTree> arguments) {
    boolean fits = parameters.size() == arguments.size();
    for (int i = 0; fits && i < arguments.size(); i++) {
      fits = file.table.fits(
          file.table.id(file.typeOf(call, arguments.get(i))), file.table.id(parameters.get(i)));
    }
    return fits;
  }
}
