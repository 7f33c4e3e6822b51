package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.INTERFACE;
import static com.sun.source.tree.Tree.Kind.TYPE_PARAMETER;

import com.sun.source.tree.ClassTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;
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
  private Extraction extraction;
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
        olds.removeIf(it -> !mayHaveLeft(it, model, matching, edited.get(it)));
        List<Node> wanted = new ArrayList<>(
            Pairing.take(olds, model.members(), ALIKE_IF_MOVED, Move::likeness).keySet());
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

  /** {@code edited} is what the rewrite makes of the member, if it keeps and changes it. */
  private static boolean mayHaveLeft(Node member, Node model, Matching matching, Node edited) {
    if (member.name == null || member.isConstructor()) {
      return false;
    } else if (member.isClass()) {
      return !matching.classes.containsKey(member) || matching.classes.get(member).parent == model;
    }
    return matching.gone.contains(member)
        || edited != null && member.body() != null
        && model.members().stream().anyMatch(it -> it.isMethod() && Move.forwards(edited, it.name));
  }

  @Override
  void apply(Gate given) {
    gate = given;
    extraction = new Extraction(wanted, model, forwarded, gate);
    moved = extraction.moved;
    String obstacle = extraction.obstacle;
    Refusal.when(moved.isEmpty(), obstacle);
    shortfall =
        obstacle == null ? null : moved.size() + " of " + wanted.size() + " members: " + obstacle;
    gate.require(Collections.singletonList(change()));
  }

  private Change change() {
    Unit unit = source.unit;
    String newline = unit.newline;
    String step = unit.step();
    String field = delegateName();
    Node fieldMark = Node.fresh();
    Node ownerMark = Node.fresh();
    Change change = new Change();
    Change inner = new Change();
    List<Node> outward = extraction.outward(false);
    for (Node use : outward) {
      if (use.isThis()) {
        inner.replace(use, Code.name("owner", ownerMark));
      } else {
        inner.qualify(use, Code.name("owner", ownerMark));
      }
    }
    extraction.outward(true).forEach(use -> inner.qualify(use, source.name));
    for (Node member : source.members()) {
      if (!moved.contains(member) && (member.uses.stream().anyMatch(extraction::isMoved))
          && model.owner().owner() == null) {
        change.drop(member, Modifier.PRIVATE);
      }
    }
    List<Code> members = new ArrayList<>();
    for (Node member : moved) {
      for (Node use : member.uses) {
        redirect(
            member, use, extraction.isMoved(use) ? inner : change, Code.name(field, fieldMark));
      }
    }
    String indent = model.owner().owner() == null ? "" : unit.indentAt(source.start) + step;
    for (Node member : moved) {
      boolean shared = extraction.keepsStub(member)
          || member.uses.stream().anyMatch(it -> !extraction.isMoved(it));
      if (shared) {
        inner.drop(member, Modifier.PRIVATE);
      }
      if (member.uses.stream().anyMatch(it -> it.isWritten() && !extraction.isMoved(it))) {
        inner.drop(member, Modifier.FINAL);
      }
      inner.dropOverride(member);
      if (extraction.keepsStub(member)) {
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
          Code.of(source.is(INTERFACE) && member.isField() && !member.has(Modifier.STATIC)
                      ? "static final "
                      : "",
                  inner.render(unit,
                      source.is(INTERFACE) && member.isField() ? member.start
                                                               : unit.withComments(member.start),
                      member.end))
              .indented(unit.indentAt(member.start), indent + step));
    }
    for (Node member : moved) {
      if (extraction.keepsStub(member)) {
        members.forEach(code -> code.origins.values().removeIf(it -> it.declaration == member));
      }
    }
    List<String> variables = new ArrayList<>();
    List<String> bounds = new ArrayList<>();
    for (Node parameter : source.children) {
      if (parameter.is(TYPE_PARAMETER) && moved.stream().anyMatch(it -> !it.isStatic())) {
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
    if (extraction.needsDelegate()) {
      Node first = source.members()
                       .stream()
                       .filter(it -> !it.isStatic() && !it.isEnumConstant())
                       .findFirst()
                       .get();
      int at = unit.withComments(first.start);
      boolean hidden = moved.stream().allMatch(
          it -> extraction.keepsStub(it) || it.uses.stream().allMatch(source::contains));
      Code declaration = Code.of(hidden ? "private " : "", "final ", Code.name(name, classMark),
          arguments, " ", Code.name(field, fieldMark), " = new ", name,
          arguments.isEmpty() ? "" : "<>", outward.isEmpty() ? "();" : "(this);");
      change.insert(unit, unit.startsLine(at) ? unit.lineStart(at) : at, unit.indentAt(at),
          declaration, unit.startsLine(at) ? newline : " ");
    }
    place(change,
        Code.of(extraction.sharesSuperclass()
                ? " extends " + ((ClassTree) source.tree).getExtendsClause()
                : "",
            " {", newline, indent, step, Code.join(members, newline + newline + indent + step),
            newline, indent, "}"),
        bounds);
    return change;
  }

  /** The rewrite's name for it, unless a field that stays has that. */
  private String delegateName() {
    String wished = modelSource.members()
                        .stream()
                        .filter(it
                            -> it.isField() && it.typeText != null
                                && it.typeText.replaceAll("<.*", "").equals(name))
                        .map(it -> it.name)
                        .findFirst()
                        .orElse(Character.toLowerCase(name.charAt(0)) + name.substring(1));
    boolean isTaken = source.members().stream().anyMatch(
        it -> it.isField() && it.name.equals(wished) && !moved.contains(it));
    return isTaken ? wished + "Delegate" : wished;
  }

  /** Makes a use of a member find it in the new class. */
  private void redirect(Node member, Node use, Change change, Code delegate) {
    Node qualifier = use.qualifier();
    if (extraction.keepsStub(member)
        || extraction.isMoved(use) && (qualifier == null || qualifier.isThis())) {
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
    for (Node annotation : source.modifiers() == null || extraction.needsDelegate()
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
    String in = Imports.packageOf(unit);
    StringBuilder header =
        new StringBuilder(in.isEmpty() ? "" : "package " + in + ";" + unit.newline + unit.newline);
    int bare = header.length();
    Imports.neededBy(new Unit("", whole.toString()).tokens.values(), unit)
        .forEach(line -> header.append(line).append(unit.newline));
    String path = unit.pathBeside(name);
    Refusal.when(gate.program.units.containsKey(path), path + " exists");
    change.newFiles.put(
        path, Code.of(header, header.length() > bare ? unit.newline : "", whole, unit.newline));
  }
}
