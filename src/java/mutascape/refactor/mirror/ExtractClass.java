package mutascape.refactor.mirror;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import mutascape.refactor.source.Pairing;

/**
 * Moves some members to a new class, which the old one then holds an instance of if it needs one.
 */
final class ExtractClass extends Refactoring {
  /** A member that has moved is hardly changed by that. */
  private static final double ALIKE_IF_MOVED = 0.8;

  private final Node source;
  private final Node model;
  private final Node modelSource;
  private final List<Node> wanted;
  /** Moved methods of which the rewrite keeps one that forwards. */
  private final Set<Node> forwarded = new HashSet<>();
  private final Node classMark = Node.fresh();
  private List<Node> moved;
  private Gate gate;

  private ExtractClass(Node source, Node model, List<Node> wanted, Matching matching) {
    super("Extract Class", source.label(), model.name);
    this.source = source;
    this.model = model;
    this.wanted = wanted;
    modelSource = matching.classes.get(source);
    wanted.sort(Comparator.comparingInt(it -> it.start));
    wanted.forEach(it -> parts.add(it.label()));
    wanted.stream()
        .filter(it
            -> it.isMethod()
                && (matching.members.containsKey(it)
                    || matching.gone.contains(it) && matching.isElided(it)
                        && !it.has(Modifier.PRIVATE)))
        .forEach(forwarded::add);
  }

  static List<Refactoring> find(Matching matching) {
    List<Refactoring> found = new ArrayList<>();
    Map<Node, Node> edited = matching.edited();
    for (Node model : matching.newClasses) {
      ExtractClass best = null;
      for (Node source : matching.classes.keySet()) {
        List<Node> olds = source.members();
        olds.removeIf(it
            -> it.name == null || it.isConstructor()
                || (it.isClass() ? matching.classes.containsKey(it)
                            && matching.classes.get(it).parent != model
                                 : !matching.gone.contains(it)
                            && !(edited.containsKey(it) && it.body() != null
                                && Matching.substance(edited.get(it)).size()
                                    < 12 + 2 * it.parameters().size()
                                && model.members().stream().anyMatch(now
                                    -> now.isMethod() && edited.get(it).body() != null
                                        && edited.get(it).body().gist().contains(now.name)))));
        List<Node> wanted = new ArrayList<>(
            Pairing.take(olds, model.members(), ALIKE_IF_MOVED, Moves::likeness).keySet());
        if (!wanted.isEmpty() && (best == null || wanted.size() > best.wanted.size())) {
          best = new ExtractClass(source, model, wanted, matching);
        }
      }
      if (best != null) {
        found.add(best);
      }
    }
    return found;
  }

  @Override
  boolean apply(Gate given) {
    gate = given;
    moved = new ArrayList<>(wanted);
    String obstacle = null;
    for (boolean again = true; again;) {
      again = false;
      for (Node member : new ArrayList<>(moved)) {
        String why = obstacle(member);
        if (why != null) {
          again = moved.remove(member);
          obstacle = obstacle == null ? member.name + " " + why : obstacle;
        }
      }
    }
    Refusal.when(moved.isEmpty(), obstacle);
    shortfall =
        obstacle == null ? null : moved.size() + " of " + wanted.size() + " members: " + obstacle;
    gate.require(Collections.singletonList(change()));
    return true;
  }

  private boolean isMoved(Node node) {
    return moved.stream().anyMatch(it -> it.contains(node));
  }

  /** Whether the old class's instances need one of the new class. */
  private boolean needsDelegate() {
    return moved.stream().anyMatch(it
               -> !it.isStatic()
                   && (keepsStub(it) || it.uses.stream().anyMatch(use -> !isMoved(use))))
        || !outward(false).isEmpty();
  }

  /** The supertypes that the rewrite gives both classes, if the two are to be independent. */
  private boolean sharesSuperclass() {
    Tree above = ((ClassTree) source.tree).getExtendsClause();
    return above != null
        && above.toString().equals(String.valueOf(((ClassTree) model.tree).getExtendsClause()))
        && moved.stream().noneMatch(it
            -> !it.isStatic() && (keepsStub(it) || it.uses.stream().anyMatch(use -> !isMoved(use))))
        && source.members().stream().noneMatch(it
            -> it.isConstructor()
                || !it.isStatic() && !isMoved(it)
                    && (it.isAnnotated("Override") || it.uses.stream().anyMatch(this::isMoved)));
  }

  private boolean keepsStub(Node member) {
    return member.isMethod()
        && (forwarded.contains(member) || member.isAnnotated("Override")
            || !gate.program.overridden(member).isEmpty());
  }

  /** The moved code's uses of the old class's static members, or of its instance. */
  private List<Node> outward(boolean statics) {
    List<Node> found = new ArrayList<>();
    boolean inherits = sharesSuperclass();
    for (Node member : moved) {
      for (Node use : member.all(it -> it.is("IDENTIFIER"))) {
        Node target = use.declaration;
        if (use.isThis()) {
          boolean own = use.parent.qualifier() == use && use.parent.declaration != null
              && isMoved(use.parent.declaration);
          found.addAll(Collections.nCopies(
              !statics && !own && !inherits && use.owner() == source ? 1 : 0, use));
        } else if (target != null ? target.isMember() && !isMoved(target)
                    && target.isStatic() == statics && (target.parent == source || isInherited(use))
                                  : isInherited(use)
                    && use.element.getModifiers().contains(Modifier.STATIC) == statics) {
          if (!inherits || !isInherited(use)) {
            found.add(use);
          }
        }
      }
    }
    return found;
  }

  private boolean isInherited(Node use) {
    return use.element != null && use.element.getEnclosingElement() instanceof TypeElement
        && use.owner() == source
        && gate.program.ancestors(source).contains(use.element.getEnclosingElement());
  }

  /** Why a member has to stay. Null if it need not. */
  private String obstacle(Node member) {
    Program program = gate.program;
    boolean inherits = sharesSuperclass();
    if (member.sharesDeclaration() || member.isMethod() && member.body() == null
        || member.isClass() && !member.isStatic()
        || !member.isStatic() && !source.is("CLASS", "ENUM")
        || source.is("ENUM") && source.name.equals(member.typeText)) {
      return "cannot stand in another class";
    } else if (member.has(Modifier.SYNCHRONIZED)
        || !inherits
            && member.has(it
                -> it.isThis()
                    && (it.name.equals("super") && it.owner() == source
                        || it.qualifier() != null))) {
      return "depends on the class that it is in";
    } else if (member.isMethod() && !program.overriders(member).isEmpty()) {
      return "is overridden";
    } else if (!inherits && program.ancestors(source).contains(null) && !member.isClass()
        && member.has(it
            -> it.is("IDENTIFIER") && it.isUnresolved() && (it.isCallee() || it.isValue())
                && it.above(up -> up.is("ANNOTATION")) == null && !isImported(it))) {
      return "uses names that may be inherited from a supertype that is not on the class path";
    } else if (member.uses.stream().anyMatch(it
                   -> it.is("MEMBER_REFERENCE") && !member.isStatic()
                       && !it.qualifier().isThis())) {
      return "is used in a method reference";
    } else if (member.isField() && !member.isStatic()
        && (program.inherits(source, "java.io.Serializable")
            || program.inherits(source, "java.lang.Cloneable"))) {
      return "is part of what is serialised or cloned";
    } else if (member.isStatic() && !keepsStub(member)
        && member.uses.stream().anyMatch(it -> !source.contains(it))
        && source.members().stream().anyMatch(it -> it.is("BLOCK") && it.isStatic())) {
      return "sets off a static initialiser for its users";
    } else if (member.initializer() == null) {
      return member.isField() && member.isStatic()
              && member.uses.stream().anyMatch(it -> it.isWritten() && it.member().is("BLOCK"))
          ? "is set by a static initialiser"
          : null;
    }
    Effects value = Effects.of(gate, member.initializer());
    boolean stable = value.reads.stream().allMatch(it
        -> it.has(Modifier.FINAL)
            && (moved.contains(it)
                || it.isStatic()
                    && (!member.isStatic()
                        || it.element != null
                            && ((VariableElement) it.element).getConstantValue() != null)));
    return stable && !value.writesAny && value.writes.isEmpty()
        ? null
        : "would be initialised at another time"
            + (value.unknown == null ? "" : ", and what " + value.unknown + " does is not known");
  }

  private static boolean isImported(Node use) {
    return use.unit.root.children.stream().anyMatch(
        it -> it.is("IMPORT") && use.name.equals(it.last().name));
  }

  private Change change() {
    Unit unit = source.unit;
    String newline = unit.newline;
    String step = unit.step();
    String field = modelSource.members()
                       .stream()
                       .filter(it
                           -> it.isField() && it.typeText != null
                               && it.typeText.replaceAll("<.*", "").equals(name))
                       .map(it -> it.name)
                       .findFirst()
                       .orElse(Character.toLowerCase(name.charAt(0)) + name.substring(1));
    Node fieldMark = Node.fresh();
    Node ownerMark = Node.fresh();
    Change change = new Change();
    Change inner = new Change();
    List<Node> outward = outward(false);
    for (Node use : outward) {
      if (use.isThis()) {
        inner.replace(use, Code.name("owner", ownerMark));
      } else {
        inner.qualify(use, Code.name("owner", ownerMark));
      }
    }
    outward(true).forEach(use -> inner.qualify(use, source.name));
    for (Node member : source.members()) {
      if (!moved.contains(member) && (member.uses.stream().anyMatch(this::isMoved))
          && model.owner().owner() == null) {
        drop(member, "private", change);
      }
    }
    List<Code> members = new ArrayList<>();
    for (Node member : moved) {
      for (Node use : member.uses) {
        redirect(member, use, isMoved(use) ? inner : change, Code.name(field, fieldMark));
      }
    }
    String indent = model.owner().owner() == null ? "" : unit.indentAt(source.start) + step;
    for (Node member : moved) {
      boolean shared = keepsStub(member) || member.uses.stream().anyMatch(it -> !isMoved(it));
      drop(member, shared ? "private" : "", inner);
      drop(member,
          member.uses.stream().anyMatch(it -> it.isWritten() && !isMoved(it)) ? "final" : "",
          inner);
      member
          .all(it
              -> it.is("ANNOTATION") && it.parent.parent == member && it.text().equals("@Override"))
          .forEach(inner::remove);
      if (keepsStub(member)) {
        inner.replace(unit, member.nameStart, member.nameStart + member.name.length(), member.name);
        List<Code> passed = new ArrayList<>();
        member.parameters().forEach(it -> passed.add(Code.name(it.name, it)));
        String own = unit.indentAt(member.start);
        change.replace(member.body(), "{", newline, own, step,
            member.typeText.equals("void") ? "" : "return ",
            member.isStatic() ? Code.name(name, classMark)
                              : Code.of("this.", Code.name(field, fieldMark)),
            ".", member.name, "(", Code.join(passed, ", "), ");", newline, own, "}");
      } else {
        change.remove(member);
      }
      members.add(
          Code.of(source.is("INTERFACE") && member.isField() && !member.has(Modifier.STATIC)
                      ? "static final "
                      : "",
                  inner.render(unit,
                      source.is("INTERFACE") && member.isField() ? member.start
                                                                 : unit.withComments(member.start),
                      member.end))
              .indented(unit.indentAt(member.start), indent + step));
    }
    for (Node member : moved) {
      if (keepsStub(member)) {
        members.forEach(code -> code.origins.values().removeIf(it -> it.declaration == member));
      }
    }
    List<String> variables = new ArrayList<>();
    List<String> bounds = new ArrayList<>();
    for (Node parameter : source.children) {
      if (parameter.is("TYPE_PARAMETER") && moved.stream().anyMatch(it -> !it.isStatic())) {
        variables.add(parameter.words().get(0));
        bounds.add(parameter.text());
      }
    }
    String arguments = variables.isEmpty() ? "" : "<" + String.join(", ", variables) + ">";
    if (!outward.isEmpty()) {
      String held = source.name + arguments + " ";
      members.add(0, Code.of("private final ", held, Code.name("owner", ownerMark), ";"));
      members.add((int) moved.stream().filter(Node::isField).count() + 1,
          Code.of(name, "(", held, "owner) {", newline, indent, step, step, "this.owner = owner;",
              newline, indent, step, "}"));
    }
    if (needsDelegate()) {
      Node first =
          source.members()
              .stream()
              .filter(
                  it -> !it.isStatic() && !(source.is("ENUM") && source.name.equals(it.typeText)))
              .findFirst()
              .get();
      int at = unit.withComments(first.start);
      boolean hidden = moved.stream().allMatch(
          it -> keepsStub(it) || it.uses.stream().allMatch(source::contains));
      Code declaration = Code.of(hidden ? "private " : "", "final ", Code.name(name, classMark),
          arguments, " ", Code.name(field, fieldMark), " = new ", name,
          arguments.isEmpty() ? "" : "<>", outward.isEmpty() ? "();" : "(this);");
      change.insert(unit, unit.startsLine(at) ? unit.lineStart(at) : at, unit.indentAt(at),
          declaration, unit.startsLine(at) ? newline : " ");
    }
    place(change,
        Code.of(
            sharesSuperclass() ? " extends " + ((ClassTree) source.tree).getExtendsClause() : "",
            " {", newline, indent, step, Code.join(members, newline + newline + indent + step),
            newline, indent, "}"),
        bounds);
    return change;
  }

  /** Makes a use of a member find it in the new class. */
  private void redirect(Node member, Node use, Change change, Code delegate) {
    Node qualifier = use.qualifier();
    if (keepsStub(member) || isMoved(use) && (qualifier == null || qualifier.isThis())) {
      return;
    } else if (member.isStatic()) {
      Refusal.when(
          qualifier != null && qualifier.isValue() && !Effects.of(gate, qualifier).isQuiet(),
          member.name + " is reached through a value");
      boolean nested = model.owner().owner() != null && !source.contains(use);
      change.qualify(use, Code.of(nested ? source.name + "." : "", Code.name(name, classMark)));
    } else if (qualifier == null) {
      boolean shadowed =
          use.member().has(it -> it.isLocal() && it.name.equals(delegate.toString()));
      change.qualify(use, Code.of(shadowed ? "this." : "", delegate));
    } else {
      change.insert(use.unit, qualifier.end, ".", delegate);
    }
  }

  /** Within the old class or in a file of its own, as the rewrite has it. */
  private void place(Change change, Code rest, List<String> bounds) {
    Unit unit = source.unit;
    boolean nested = model.owner().owner() != null;
    Set<String> annotations = new LinkedHashSet<>();
    for (Node annotation : source.modifiers() == null || needsDelegate()
            ? Collections.<Node>emptyList()
            : source.modifiers().children) {
      if (model.modifiers() != null
          && model.modifiers().children.stream().anyMatch(
              it -> it.gist().equals(annotation.gist()))) {
        annotations.add(annotation.text() + " ");
      }
    }
    Code whole = Code.of(String.join("", annotations),
        model.has(Modifier.PUBLIC)                  ? "public "
            : nested && model.has(Modifier.PRIVATE) ? "private "
                                                    : "",
        nested ? "static " : "", model.has(Modifier.FINAL) ? "final " : "", "class ",
        Code.name(name, classMark), bounds.isEmpty() ? "" : "<" + String.join(", ", bounds) + ">",
        rest);
    if (nested) {
      int at = unit.startsLine(source.end - 1) ? unit.lineStart(source.end - 1) : source.end - 1;
      change.insert(
          unit, at, unit.newline, unit.indentAt(source.start), unit.step(), whole, unit.newline);
      return;
    }
    Set<String> words = new HashSet<>(new Unit("", whole.toString()).tokens.values());
    StringBuilder header = new StringBuilder();
    Tree in = ((CompilationUnitTree) unit.root.tree).getPackageName();
    header.append(in == null ? "" : "package " + in + ";" + unit.newline + unit.newline);
    int bare = header.length();
    for (Node line : unit.root.children) {
      if (line.is("IMPORT") && (line.last().name.equals("*") || words.contains(line.last().name))) {
        header.append(line.text()).append(unit.newline);
      }
    }
    String path = unit.path.substring(0, unit.path.lastIndexOf('/') + 1) + name + ".java";
    Refusal.when(gate.program.units.containsKey(path), path + " exists");
    change.newFiles.put(
        path, Code.of(header, header.length() > bare ? unit.newline : "", whole, unit.newline));
  }

  private static void drop(Node member, String modifier, Change change) {
    Node modifiers = member.modifiers();
    if (modifiers != null) {
      member.unit.tokens.subMap(modifiers.start, modifiers.end).forEach((at, word) -> {
        if (word.equals(modifier)) {
          change.replace(member.unit, at, member.unit.tokens.higherKey(at));
        }
      });
    }
  }
}
