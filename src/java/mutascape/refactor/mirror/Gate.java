package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.NEW_CLASS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import mutascape.refactor.source.Toolchain;

/** Lets a change through only if it adds no error, and leaves every binding and override alone. */
final class Gate {
  /** The program as it is, and after a change that was admitted. */
  Program program;
  /** Whether names such as getX and a missing @Override may be taken at their word. */
  final boolean trusting;
  /** After a refusal: the uses that would have come to mean something else. */
  final List<Node> captured = new ArrayList<>();
  /** One that has gone has no text. */
  final Map<String, String> changedFiles = new LinkedHashMap<>();

  private final Toolchain javac;
  private final Map<Node, Node> origins = new HashMap<>();
  private String objection;

  Gate(Toolchain javac, Program program, boolean trusting) {
    this.javac = javac;
    this.program = program;
    this.trusting = trusting;
  }

  /**
   * Applies the first of the changes that it admits, and else refuses for the first one's fault.
   */
  void require(List<Change> changes) {
    String first = "there is no way to write it";
    for (int i = 0; i < changes.size(); i++) {
      if (admits(changes.get(i))) {
        return;
      }
      first = i == 0 ? objection : first;
    }
    throw new Refusal(first);
  }

  boolean admits(Change change) {
    Map<String, Code> codes = new LinkedHashMap<>(change.newFiles);
    for (Unit unit : program.units.values()) {
      if (!change.removedFiles.contains(unit)) {
        codes.put(unit.path, change.render(unit, 0, unit.text.length()));
      }
    }
    Map<String, String> files = new LinkedHashMap<>();
    codes.forEach((path, code) -> files.put(path, code.toString()));
    Program next = new Program(javac, files, true);
    origins.clear();
    captured.clear();
    objection = null;
    next.units.forEach((path, unit)
                           -> unit.names.forEach(
                               (at, node) -> origins.put(node, codes.get(path).origins.get(at))));
    checkErrors(next);
    next.units.values().forEach(
        unit -> unit.names.values().forEach(node -> check(node, next, change)));
    if (objection != null) {
      return false;
    }
    Map<Node, Integer> copies = new HashMap<>();
    origins.forEach((node, old) -> copies.merge(old, node.isLocal() ? 1 : 0, Integer::sum));
    origins.forEach((node, old) -> {
      if (node.isDeclaration()) {
        node.isMade = old == null || old.isMade || copies.get(old) > 1
            || old.isParameter() != node.isParameter();
        node.firstName = old != null && old.firstName != null ? old.firstName : node.name;
      }
    });
    files.entrySet().removeIf(it
        -> program.units.containsKey(it.getKey())
            && program.units.get(it.getKey()).text.equals(it.getValue()));
    changedFiles.clear();
    changedFiles.putAll(files);
    change.removedFiles.forEach(unit -> changedFiles.put(unit.path, ""));
    program = next;
    return true;
  }

  Refusal refusal() {
    return new Refusal(objection);
  }

  private void object(String why) {
    objection = objection == null ? why : objection;
  }

  private void checkErrors(Program next) {
    next.errors.forEach((key, messages) -> {
      List<String> known = program.errors.getOrDefault(key, Collections.emptyList());
      // javac stops at the first unknown name of a chain, so which others it meets may change.
      boolean wasThere = key.startsWith("unresolved ")
          && (!known.isEmpty()
              || !program.errors.isEmpty()
                  && !program.all(it -> it.isUnresolved() && key.equals("unresolved " + it.name))
                          .isEmpty());
      // These two say no more than that a type is unknown, and come again with each copy of the
      // code.
      wasThere |= !known.isEmpty()
          && key.matches(".*(static\\.imp\\.only|does\\.not\\.override\\.superclass).*");
      if (!wasThere && messages.size() > known.size()) {
        object("it would not compile: "
            + messages.stream()
                  .filter(it -> !known.contains(it))
                  .findFirst()
                  .orElse(messages.get(0)));
      }
    });
  }

  private void check(Node node, Program next, Change change) {
    Node old = origins.get(node);
    if (old == null || node.isThis()) {
      return;
    } else if (node.isMethod()) {
      if (!change.shifted.contains(old) && !overridesAlike(node, old, next, change)) {
        object(node.label() + " would override other methods than it does");
      }
    } else if (!node.isDeclaration() && !bindsAlike(node, old, next, change)
        && !dispatchesAlike(node, old, next, change)) {
      captured.add(old);
      object("'" + node.name + "' in "
          + (node.member() == null ? node.unit.path : node.member().label())
          + " would mean something else");
    }
  }

  private boolean overridesAlike(Node method, Node old, Program next, Change change) {
    Set<Object> before = new HashSet<>();
    Set<Object> after = new HashSet<>();
    if (old.tree != null && old.isMethod()) {
      for (Element above : program.overridden(old)) {
        Node declared = program.declarationOf(above);
        before.add(
            declared != null ? change.merged.getOrDefault(declared, declared) : above.toString());
      }
    }
    for (Element above : next.overridden(method)) {
      Node declared = next.declarationOf(above);
      after.add(declared != null ? origins.get(declared) : above.toString());
    }
    before.removeAll(change.shifted);
    after.removeAll(change.shifted);
    return before.equals(after);
  }

  private boolean bindsAlike(Node use, Node old, Program next, Change change) {
    Node wanted = old.tree != null && old.isDeclaration() ? old : old.declaration;
    if (wanted != null && use.declaration != null) {
      return origins.get(use.declaration) == change.merged.getOrDefault(wanted, wanted);
    } else if (wanted != null || use.declaration != null) {
      // What follows a dot is known only as far as the type before it is.
      return use.qualifier() != null && use.name.equals(old.name)
          && (use.isUnresolved() || old.isUnresolved());
    }
    // The class that is made is a name of its own, and the constructor has no text.
    boolean isImplicit = use.is(NEW_CLASS) && use.element != null
        && next.declarationOf(use.element.getEnclosingElement()) != null;
    return use.element == null || old.element == null || isImplicit
        || use.isInType() && !(use.element instanceof TypeElement)
        || key(use.element, next).equals(key(old.element, program));
  }

  /** Whether a call on the object of a method that goes up or down still runs the same code. */
  private boolean dispatchesAlike(Node use, Node old, Program next, Change change) {
    if (old.tree == null || !old.isCallee() || !change.shifted.contains(old.member())
        || old.qualifier() != null && !old.qualifier().text().equals("this")) {
      return false;
    }
    Node now = origins.get(use.declaration);
    if (old.declaration == null || now == null) {
      Node own = old.declaration == null ? now : old.declaration;
      String other = String.valueOf(old.declaration == null ? old.element : use.element);
      return own != null
          && program.overridden(own).stream().anyMatch(it -> it.toString().equals(other));
    }
    return !now.isStatic()
        && (program.overridden(old.declaration).contains(now.element)
            || program.overridden(now).contains(old.declaration.element));
  }

  /** The same for a method and those that override it. */
  private static String key(Element element, Program in) {
    StringBuilder key = new StringBuilder(element.getSimpleName());
    if (element instanceof ExecutableElement) {
      ((ExecutableElement) element)
          .getParameters()
          .forEach(it -> key.append(' ').append(in.erasure(it.asType())));
    }
    boolean isVirtual = element.getKind() == ElementKind.METHOD
        && !element.getModifiers().contains(Modifier.STATIC);
    return isVirtual || !(element.getEnclosingElement() instanceof TypeElement)
        ? key.toString()
        : element.getEnclosingElement().getSimpleName() + "." + key;
  }
}
