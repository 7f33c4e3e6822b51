package mutascape.refactor.mirror;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  private final JavacTask task;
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
        build(units.get(path), tree, trees.getSourcePositions());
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
    Scopes scopes = new Scopes(all(Node::isClass));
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

  /** All the types above a class. A null stands for those that are unknown. */
  Set<TypeElement> ancestors(Node type) {
    Set<TypeElement> found = new LinkedHashSet<>();
    if (type.element instanceof TypeElement) {
      addAncestors((TypeElement) type.element, found);
    } else {
      found.add(null);
    }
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
    return all(it
        -> it != method && it.isMethod() && it.name.equals(method.name)
            && overridden(it).contains(method.element));
  }

  /** A type as source code in a file can name it. Null if it has no name. */
  static String spell(TypeMirror type, Unit unit) {
    String text = type == null ? "<" : type.toString();
    if (text.startsWith("<")
        || text.matches(".*(capture#|&|<anonymous|@|\\(|<any>|<nulltype>).*")) {
      return null;
    }
    text = text.replaceAll("\\bjava\\.lang\\.(?=[A-Z])", "").replace(",", ", ");
    for (Node line : unit.root.children) {
      List<String> words = line.words();
      String name = String.join("", words).replaceFirst("^(import|package)", "").replace(";", "");
      if (line.isClass()) {
        continue;
      } else if (!line.is("IMPORT") || name.endsWith("*")) {
        text = text.replaceAll("\\b" + Pattern.quote(name.replace(".*", "")) + "\\.(?=[A-Z])", "");
      } else {
        text = text.replaceAll("\\b" + Pattern.quote(name) + "\\b",
            Matcher.quoteReplacement(name.substring(name.lastIndexOf('.') + 1)));
      }
    }
    return text;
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
                && (it.children.isEmpty() || !it.is("PARAMETERIZED_TYPE")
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

  private static void build(Unit unit, CompilationUnitTree file, SourcePositions positions) {
    new TreeScanner<Void, Node>() {
      @Override
      public Void scan(Tree tree, Node parent) {
        if (tree == null) {
          return null;
        }
        Node node = new Node();
        node.start = parent == null ? 0 : (int) positions.getStartPosition(file, tree);
        node.end = parent == null ? unit.text.length() : (int) positions.getEndPosition(file, tree);
        if (parent != null && (node.start < 0 || node.end <= node.start)) {
          // It has no text; but the arguments and body of an enum's constant do.
          return tree instanceof NewClassTree ? tree.accept(this, parent) : null;
        }
        node.unit = unit;
        node.tree = tree;
        node.parent = parent;
        node.path = parent == null ? new TreePath(file) : new TreePath(parent.path, tree);
        tree.accept(this, node);
        node.children.sort(Comparator.comparingInt(it -> it.start));
        name(node);
        if (parent == null) {
          unit.root = node;
        } else {
          parent.children.add(node);
        }
        return null;
      }
    }.scan(file, null);
  }

  private static void name(Node node) {
    Tree tree = node.tree;
    int from = node.modifiers() == null ? node.start : node.modifiers().end;
    if (tree instanceof IdentifierTree
        || tree instanceof NewClassTree && ((NewClassTree) tree).getClassBody() == null) {
      node.name =
          tree instanceof IdentifierTree ? ((IdentifierTree) tree).getName().toString() : "new";
    } else if (tree instanceof MemberSelectTree || tree instanceof MemberReferenceTree) {
      node.name = node.unit.tokens.lowerEntry(node.end).getValue();
      from = node.unit.tokens.lowerKey(node.end);
    } else if (tree instanceof ClassTree) {
      node.name = ((ClassTree) tree).getSimpleName().toString();
    } else if (node.isDeclaration()) {
      Tree type =
          node.isMethod() ? ((MethodTree) tree).getReturnType() : ((VariableTree) tree).getType();
      node.name =
          (node.isMethod() ? ((MethodTree) tree).getName() : ((VariableTree) tree).getName())
              .toString();
      node.typeText = type == null ? null : type.toString();
      Node sibling = node.parent.last();
      from = sibling != null && sibling.isVariable() && sibling.start == node.start ? sibling.end
                                                                                    : from;
    } else {
      return;
    }
    node.firstName = node.isDeclaration() ? node.name : null;
    for (Map.Entry<Integer, String> token :
        node.unit.tokens.subMap(Math.min(from, node.end), node.end).entrySet()) {
      String next = node.unit.tokens.higherEntry(token.getKey()) == null
          ? ""
          : node.unit.tokens.higherEntry(token.getKey()).getValue();
      if (node.isConstructor() ? next.equals("(")
                               : token.getValue().equals(node.name)
                  && (!node.isDeclaration() || !next.equals(".") && !next.equals(node.name))) {
        node.nameStart = token.getKey();
        node.unit.names.put(node.nameStart, node);
        return;
      }
    }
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
