package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.ENUM;
import static com.sun.source.tree.Tree.Kind.PARAMETERIZED_TYPE;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import mutascape.refactor.source.SourceText;
import mutascape.refactor.source.Toolchain;

/** Source files with their names bound: by javac as far as it gets, and else by their scopes. */
final class Program {
  final Map<String, Unit> units = new LinkedHashMap<>();
  /** javac's errors, by what does not depend on their place. */
  final Map<String, List<String>> errors = new TreeMap<>();

  /** For {@link Initialisation}, by the class. */
  final Map<Node, Boolean> showsInitialisation = new HashMap<>();

  private final JavacTask task;
  private final List<Node> classes;
  private final Map<String, List<Node>> methodsByName;
  private final Map<Node, Set<TypeElement>> ancestors = new HashMap<>();
  private final Map<String, List<Integer>> faults = new HashMap<>();
  private final Map<Element, Node> declared = new HashMap<>();

  /** Without {@code attribute}, javac only parses. */
  Program(Toolchain javac, Map<String, String> files, boolean attribute) {
    List<SourceText> sources = new ArrayList<>();
    files.forEach((path, text) -> sources.add(new SourceText(path, text, true)));
    task = javac.task(sources, this::note, new HashMap<>(), "-Xmaxerrs", "100000",
        "-XDshould-stop.ifError=FLOW", "-XDshouldStopPolicyIfError=FLOW",
        "-XDallowStringFolding=false");
    Trees trees = Trees.instance(task);
    try {
      for (CompilationUnitTree tree : task.parse()) {
        String path = tree.getSourceFile().getName();
        units.put(path, new Unit(path, files.get(path)));
        units.get(path).faults.addAll(faults.getOrDefault(path, Collections.emptyList()));
        Parser.build(units.get(path), tree, trees.getSourcePositions());
      }
      if (attribute) {
        task.analyze();
        all(it -> true).forEach(node -> attribute(node, trees));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (IllegalStateException crash) { // javac does not survive every broken program
      errors.put("crash", Collections.singletonList("javac cannot analyse the program"));
    }
    classes = all(Node::isClass);
    methodsByName = all(Node::isMethod).stream().collect(Collectors.groupingBy(it -> it.name));
    Scopes scopes = new Scopes(classes);
    for (Node use : all(it -> it.name != null && !it.isDeclaration() && !it.isThis())) {
      use.declaration = declared.get(use.element);
      if (use.declaration == null && (use.element == null || !isMember(use.element))) {
        use.declaration = scopes.find(use);
      }
      if (use.declaration != null) {
        use.declaration.uses.add(use);
        use.type =
            use.type == null && use.declaration.isVariable() ? use.declaration.type : use.type;
      }
    }
  }

  List<Node> all(Predicate<Node> test) {
    List<Node> found = new ArrayList<>();
    units.values().forEach(unit -> found.addAll(unit.root.all(test)));
    return found;
  }

  /** Null if a library has it. */
  Node declarationOf(Element element) {
    return declared.get(element);
  }

  boolean sameType(TypeMirror a, TypeMirror b) {
    return a != null && b != null && task.getTypes().isSameType(a, b);
  }

  String erasure(TypeMirror type) {
    return task.getTypes().erasure(type).toString();
  }

  List<Node> classes() {
    return classes;
  }

  List<Node> methodsNamed(String name) {
    return methodsByName.getOrDefault(name, Collections.emptyList());
  }

  /** Null if the type is no class or interface. */
  TypeElement classOf(TypeMirror type) {
    return type instanceof DeclaredType ? (TypeElement) ((DeclaredType) type).asElement() : null;
  }

  boolean extendsObject(Node type) {
    if (type.element instanceof TypeElement && type.name.isEmpty()) {
      return !ancestors(type).contains(null)
          && ((TypeElement) type.element).getSuperclass().toString().equals("java.lang.Object");
    }
    return type.is(ENUM)
        || type.element != null && ((ClassTree) type.tree).getExtendsClause() == null;
  }

  /** True for the class itself too. */
  boolean isSubclass(Node type, Node above) {
    return type == above
        || type != null && above.element != null && ancestors(type).contains(above.element);
  }

  /** All the types above a class. A null stands for those that are unknown. */
  Set<TypeElement> ancestors(Node type) {
    return ancestors.computeIfAbsent(type, it -> {
      Set<TypeElement> found = new LinkedHashSet<>();
      if (it.element instanceof TypeElement) {
        addAncestors((TypeElement) it.element, found);
      } else {
        found.add(null);
      }
      return found;
    });
  }

  /** A type, and then those above it. */
  Set<TypeElement> lineage(TypeElement type) {
    Set<TypeElement> found = new LinkedHashSet<>(Collections.singleton(type));
    addAncestors(type, found);
    return found;
  }

  boolean inherits(Node type, String qualifiedName) {
    return ancestors(type).stream().anyMatch(
        it -> it != null && it.getQualifiedName().contentEquals(qualifiedName));
  }

  /** The methods that one overrides or hides, and those that it implements for a subclass. */
  Set<Element> overridden(Node method) {
    Set<Element> found = new LinkedHashSet<>();
    if (method.element instanceof ExecutableElement
        && method.parent.element instanceof TypeElement) {
      ExecutableElement own = (ExecutableElement) method.element;
      for (TypeElement above : ancestors(method.parent)) {
        for (Element other :
            above == null ? Collections.<Element>emptyList() : above.getEnclosedElements()) {
          if (other instanceof ExecutableElement
              && other.getSimpleName().equals(own.getSimpleName())
              && (task.getElements().overrides(
                      own, (ExecutableElement) other, (TypeElement) method.parent.element)
                  || task.getElements().hides(own, other))) {
            found.add(other);
          }
        }
      }
    }
    return found;
  }

  List<Node> overriders(Node method) {
    List<Node> found = new ArrayList<>(methodsNamed(method.name));
    found.removeIf(it -> it == method || !overridden(it).contains(method.element));
    return found;
  }

  private static boolean isMember(Element element) {
    return element.getEnclosingElement() instanceof TypeElement
        && (element.getKind().isField() || element instanceof ExecutableElement)
        || element instanceof TypeElement;
  }

  private void addAncestors(TypeElement type, Set<TypeElement> found) {
    List<TypeMirror> direct = new ArrayList<>(type.getInterfaces());
    direct.add(type.getSuperclass());
    Node node = declared.get(type);
    if (node != null
        && node.children.stream().anyMatch(it
            -> !it.isMember() && it.tree instanceof ExpressionTree && it.type == null
                && (it.children.isEmpty() || !it.is(PARAMETERIZED_TYPE)
                    || it.children.get(0).element == null))) {
      found.add(null);
    }
    for (TypeMirror above : direct) {
      if (above.getKind() == TypeKind.ERROR) {
        found.add(null);
      } else if (above.getKind() == TypeKind.DECLARED
          && found.add((TypeElement) ((DeclaredType) above).asElement())) {
        addAncestors((TypeElement) ((DeclaredType) above).asElement(), found);
      }
    }
  }

  private void note(Diagnostic<? extends JavaFileObject> diagnostic) {
    if (diagnostic.getKind() != Diagnostic.Kind.ERROR) {
      return;
    }
    String message = diagnostic.getMessage(Locale.ROOT).replaceAll("\\s+", " ");
    String key = diagnostic.getCode();
    if (diagnostic.getSource() != null) {
      faults.computeIfAbsent(diagnostic.getSource().getName(), it -> new ArrayList<>())
          .add((int) diagnostic.getPosition());
    }
    if (key.contains("cant.resolve") || key.contains("doesnt.exist")) {
      key = "unresolved "
          + message.replaceFirst(
              "^.*symbol: \\S+ (?:<.*?>)?([\\w$]+).*|^package ([\\w$]+).*", "$1$2");
    }
    errors.computeIfAbsent(key, it -> new ArrayList<>()).add(message);
  }

  private void attribute(Node node, Trees trees) {
    try {
      node.type = node.tree instanceof ExpressionTree || node.isVariable()
          ? trees.getTypeMirror(node.path)
          : null;
      node.element = node.name == null ? null : trees.getElement(node.path);
    } catch (RuntimeException | AssertionError unattributed) {
      return;
    }
    if (node.isDeclaration() && node.element != null) {
      declared.put(node.element, node);
      node.type = node.isVariable() ? node.element.asType()
          : node.element instanceof ExecutableElement
          ? ((ExecutableElement) node.element).getReturnType()
          : null;
    }
    if (node.element != null && !node.isDeclaration()) {
      boolean isType = node.element instanceof TypeElement;
      if (isType && (node.element.asType().getKind() == TypeKind.ERROR || node.isCallee())
          || node.element.getKind() == ElementKind.PACKAGE && !node.name.matches("[a-z]\\w*")) {
        node.element = null;
      }
    }
    node.type = isKnown(node.type) ? node.type : null;
  }

  private static boolean isKnown(TypeMirror type) {
    if (type == null || type.getKind() == TypeKind.ERROR || type.getKind() == TypeKind.OTHER
        || type.getKind() == TypeKind.NONE) {
      return false;
    } else if (type.getKind() == TypeKind.ARRAY) {
      return isKnown(((ArrayType) type).getComponentType());
    }
    return true;
  }
}
