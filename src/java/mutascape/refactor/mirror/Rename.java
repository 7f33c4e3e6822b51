package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.ANNOTATION;
import static com.sun.source.tree.Tree.Kind.ANNOTATION_TYPE;
import static com.sun.source.tree.Tree.Kind.IDENTIFIER;
import static com.sun.source.tree.Tree.Kind.IMPORT;
import static com.sun.source.tree.Tree.Kind.MEMBER_REFERENCE;
import static com.sun.source.tree.Tree.Kind.STRING_LITERAL;
import static mutascape.refactor.mirror.NewerKinds.RECORD;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;

/** Renames a field, method, parameter or variable, and those whose names it is to take. */
final class Rename extends Refactoring {
  private final Map<Node, String> names = new LinkedHashMap<>();

  private Rename(Node declaration, Map<Node, Node> pairs) {
    super("Rename "
            + (declaration.isMethod()           ? "Method"
                    : declaration.isField()     ? "Field"
                    : declaration.isParameter() ? "Parameter"
                                                : "Variable"),
        declaration.label() + ordinal(declaration), pairs.get(declaration).name);
    isIncidental = declaration.isMade;
    for (Node next = declaration; next != null && names.put(next, pairs.get(next).name) == null;) {
      String wanted = pairs.get(next).name;
      next = pairs.keySet()
                 .stream()
                 .filter(it
                     -> wanted.equals(it.name) && !wanted.equals(pairs.get(it).name)
                         && it.isMethod() == declaration.isMethod()
                         && (it.isLocal() || it.parent == declaration.parent))
                 .findFirst()
                 .orElse(null);
    }
  }

  static List<Refactoring> ofMembers(Matching matching) {
    return among(matching.members);
  }

  static List<Refactoring> ofLocals(Matching matching) {
    List<Refactoring> found = new ArrayList<>();
    matching.edited().keySet().forEach(member -> found.addAll(among(matching.localsOf(member))));
    return found;
  }

  /** Tells apart the locals of one member that have the same name. */
  static String ordinal(Node declaration) {
    int index = !declaration.isLocal()
        ? 0
        : declaration.member()
              .all(it -> it.isLocal() && it.firstName.equals(declaration.firstName))
              .indexOf(declaration);
    return index > 0 ? "#" + (index + 1) : "";
  }

  private static List<Refactoring> among(Map<Node, Node> pairs) {
    List<Refactoring> found = new ArrayList<>();
    pairs.forEach((old, now) -> {
      // One that has been renamed along with another is not renamed back.
      if (old.name != null && !old.name.equals(now.name)
          && (old.isMade || !now.name.equals(old.firstName)) && old.nameStart >= 0
          && now.nameStart >= 0) {
        found.add(new Rename(old, pairs));
      }
    });
    return found;
  }

  @Override
  void apply(Gate gate) {
    Map<Node, String> all = new LinkedHashMap<>();
    names.forEach((declaration, to) -> {
      Refusal.when(!SourceVersion.isName(to), "'" + to + "' cannot be a name");
      for (Node relative : family(declaration, gate)) {
        check(relative, gate);
        all.put(relative, to);
      }
    });
    if (gate.admits(change(all, gate.program))) {
      return;
    }
    Refusal plain = gate.refusal();
    Change repaired = change(all, gate.program);
    Refusal.when(gate.captured.isEmpty(), plain.getMessage());
    for (Node use : gate.captured) {
      String qualifier = use.is(IDENTIFIER) ? qualifierFor(use, all) : null;
      Refusal.when(qualifier == null, plain.getMessage());
      repaired.qualify(use, qualifier);
    }
    Refusal.when(!gate.admits(repaired), plain.getMessage());
  }

  /** A method is renamed with all that override it, or that it overrides. */
  private static Set<Node> family(Node declaration, Gate gate) {
    List<Node> found = new ArrayList<>(Collections.singleton(declaration));
    for (int i = 0; declaration.isMethod() && i < found.size(); i++) {
      List<Node> related = gate.program.overriders(found.get(i));
      for (Element above : gate.program.overridden(found.get(i))) {
        related.add(gate.program.declarationOf(above));
        Refusal.when(
            related.contains(null), "it overrides a method of " + above.getEnclosingElement());
      }
      related.removeAll(found);
      found.addAll(related);
    }
    return new LinkedHashSet<>(found);
  }

  private static void check(Node declaration, Gate gate) {
    if (declaration.isLocal()) {
      return;
    }
    Node owner = declaration.parent;
    String name = declaration.name;
    Refusal.when(declaration.isEnumConstant()
            || declaration.isField() && owner.is(RECORD) && !declaration.isStatic(),
        "its name shows at run time");
    Refusal.when(
        name.matches(
            "main|serialVersionUID|serialPersistentFields|(read|write)(Object|Resolve|Replace)")
            || declaration.has(Modifier.NATIVE) || owner.is(ANNOTATION_TYPE),
        "the JVM knows it by its name");
    checkNotInherited(declaration, gate);
    checkAllUsesAreKnown(declaration, gate);
  }

  /** Refuses a member that a string, or a name that javac cannot bind, may mean. */
  static void checkAllUsesAreKnown(Node declaration, Gate gate) {
    String name = declaration.name;
    for (Node node : gate.program.all(it
             -> name.equals(it.name)
                 || it.is(STRING_LITERAL) && it.text().equals('"' + name + '"'))) {
      if (node.name == null) {
        Refusal.when(node.above(it -> it.is(ANNOTATION)) != null && node.unit == declaration.unit
                || node.parent.isCall()
                    && node.parent.callee().name.matches(
                        "(get|find|read|write|set)\\w*(Field|Method)|newUpdater|find(Virtual|Static|VarHandle)"),
            "a string names it, perhaps for reflection");
      } else if (node.isUnresolved() && !node.isInType()
          && declaration.isMethod() == (node.isCallee() || node.is(MEMBER_REFERENCE))) {
        Refusal.when(mayMean(node, declaration, gate.program),
            "it is not known whether '" + node.text().replaceAll("\\s+", " ") + "' means it");
      }
    }
  }

  /** Refuses a method that may override one that cannot be seen. */
  static void checkNotInherited(Node member, Gate gate) {
    if (member.isMethod() && !member.has(Modifier.PRIVATE) && !member.isStatic()
        && gate.program.ancestors(member.parent).contains(null)) {
      Refusal.when(member.isAnnotated("Override") && gate.program.overridden(member).isEmpty()
              || !gate.trusting,
          "it may override a method of a supertype that is not on the class path");
    }
  }

  private static boolean mayMean(Node use, Node declaration, Program program) {
    if (declaration.has(Modifier.PRIVATE) && use.unit != declaration.unit
        || use.isCallee() && !Scopes.takes(declaration, use.parent.arguments().size())) {
      return false;
    }
    Node qualifier = use.qualifier() == null ? null : use.qualifier().unwrapped();
    if (qualifier == null ? !declaration.isStatic() : qualifier.isThis()) {
      return use.above(it
                 -> it == declaration.parent
                     || it.isClass() && program.ancestors(it).contains(declaration.parent.element))
          != null;
    }
    Node source = qualifier == null
        ? null
        : (qualifier.isCall() ? qualifier.callee() : qualifier).declaration;
    boolean foreign = qualifier != null
        && (!qualifier.isValue() && source == null
            || source != null && source.typeText != null
                && !source.typeText.matches(
                    "(?s).*\\b" + Pattern.quote(declaration.parent.name) + "\\b.*|[A-Z]"));
    return !foreign;
  }

  private static Change change(Map<Node, String> names, Program program) {
    Change change = new Change();
    names.forEach((declaration, to) -> {
      List<Node> places = new ArrayList<>(declaration.uses);
      places.add(declaration);
      places.addAll(program.all(it
          -> it.parent != null && it.parent.is(IMPORT) && declaration.name.equals(it.name)
              && declaration.isStatic() && it.qualifier().declaration == declaration.parent
              && it.declaration != declaration));
      for (Node node : places) {
        change.replace(node.unit, node.nameStart, node.nameStart + declaration.name.length(),
            Code.name(to, node));
      }
      Unit unit = declaration.unit;
      if (declaration.parent.isMethod()) {
        int start = unit.withComments(declaration.parent.start);
        Matcher tag = Pattern.compile("@param\\s+(" + Pattern.quote(declaration.name) + ")\\b")
                          .matcher(unit.text)
                          .region(start, declaration.parent.start);
        if (tag.find()) {
          change.replace(unit, tag.start(1), tag.end(1), to);
        }
      }
    });
    return change;
  }

  /**
   * What makes a name that another has come to hide mean its member again. Null if nothing does.
   */
  private static String qualifierFor(Node use, Map<Node, String> names) {
    Node member = use.declaration;
    if (member == null) {
      return use.element != null && use.element.getModifiers().contains(Modifier.STATIC)
          ? use.element.getEnclosingElement().toString()
          : use.element != null ? "super"
                                : null;
    } else if (!member.isMember()) {
      return null;
    } else if (member.isStatic()) {
      return member.parent.name;
    } else if (member.parent != use.owner() && member.parent.contains(use)) {
      return member.parent.name + ".this";
    }
    String name = names.getOrDefault(member, member.name);
    boolean hidden = member.isField()
        && use.owner().members().stream().anyMatch(
            it -> it != member && it.isField() && name.equals(names.getOrDefault(it, it.name)));
    return hidden ? "super" : "this";
  }
}
