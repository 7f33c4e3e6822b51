package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.IDENTIFIER;
import static com.sun.source.tree.Tree.Kind.MEMBER_SELECT;
import static com.sun.source.tree.Tree.Kind.METHOD_INVOCATION;
import static com.sun.source.tree.Tree.Kind.NEW_CLASS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/**
 * Moves a method to another class. It is static there, or else is called on what was one of its
 * parameters or fields. Where a call cannot be rewritten, a method stays behind that forwards.
 */
final class MoveMethod extends Move {
  private final boolean isForwarded;
  private final Node mark = Node.fresh();
  /** The parameter or field that it will be called on. Null if it will be static. */
  private Node receiver;
  /** The name of the parameter for its old object. Null if it needs none. */
  private String origin;

  MoveMethod(Node member, Map<Node, Node> models, boolean isForwarded) {
    super("Move", member, models);
    this.isForwarded = isForwarded;
  }

  @Override
  Change change() {
    Refusal.when(member.body() == null || member.has(Modifier.SYNCHRONIZED)
            || member.has(Node::isSuper)
            || !member.isStatic()
                && member.has(it -> it.isClass() || it.isThis() && it.qualifier() != null),
        "it depends on the class that it is in");
    boolean isVirtual =
        !gate.program.overriders(member).isEmpty() || !gate.program.overridden(member).isEmpty();
    Rename.checkNotInherited(member, gate);
    Change change = new Change();
    Change inner = new Change().dropOverride(member);
    if (member.isStatic() && !isForwarded) {
      member.uses.forEach(use -> redirect(use, target(), member.contains(use) ? inner : change));
      place(target(), change.remove(member), inner, member.uses);
      return change;
    }
    Refusal.when(member.uses.stream().anyMatch(member::contains), "it calls itself");
    chooseReceiver();
    rewriteBody(inner, change);
    if (isForwarded || isVirtual || !member.uses.stream().allMatch(this::canRedirect)) {
      List<Code> passed = member.parameters()
                              .stream()
                              .map(it -> Code.name(it.name, it))
                              .collect(Collectors.toList());
      String indent = member.unit.indentAt(member.start);
      change.replace(member.body(), "{", member.unit.newline, indent, member.unit.step(),
          member.typeText.equals("void") ? "" : "return ", callWith(passed, change), ";",
          member.unit.newline, indent, "}");
      shortfall = isForwarded
          ? null
          : "a method stays that forwards, since not every call can be rewritten";
    } else {
      List<Node> calls = member.uses.stream()
                             .map(it -> it.parent)
                             .sorted(Comparator.comparingInt(it -> it.end - it.start))
                             .collect(Collectors.toList());
      for (Node call : calls) {
        change.replace(call,
            callWith(call.arguments().stream().map(change::render).collect(Collectors.toList()),
                change));
      }
      change.remove(member);
    }
    place(target(), change, inner, Collections.singletonList(source));
    return change;
  }

  private void chooseReceiver() {
    Node model = models.get(target());
    if (member.isStatic() || model.isStatic()) {
      Refusal.when(!member.isStatic() && Initialisation.shows(target(), gate),
          name + " would be initialised at another time");
      return;
    }
    List<Node> candidates = member.parameters();
    member.all(it -> it.declaration != null && it.declaration.isField() && it.isOnThis())
        .forEach(it -> candidates.add(it.declaration));
    candidates.removeIf(it
        -> gate.program.classOf(it.type) != target().element || usesOf(it).isEmpty()
            || it.uses.stream().anyMatch(use -> use.isWritten() && !use.member().isConstructor()));
    Refusal.when(candidates.isEmpty(),
        "it has no parameter, nor a field that stays the same, of the type " + name);
    receiver = candidates.get(0);
    Node first = usesOf(receiver).get(0);
    Effects check = new Effects();
    check.failures.add(Effects.Failure.NULL);
    boolean isNeverNull = receiver.has(Modifier.FINAL) && receiver.initializer() != null
        && receiver.initializer().is(NEW_CLASS);
    Refusal.when(!isNeverNull
            && !(isDereferenced(first)
                && new Passage(gate, member.body().children.get(0), first, Collections.emptySet())
                       .allows(check)),
        "if " + receiver.name + " is null, that would show at another time");
  }

  /** Whether a null fails there before anything else is done. */
  private boolean isDereferenced(Node use) {
    Node select = use.parent;
    return select.qualifier() == use && select.element != null
        && !select.element.getModifiers().contains(Modifier.STATIC) && !select.isWritten()
        && (!select.isCallee()
            || select.parent.arguments().stream().allMatch(it -> Effects.of(gate, it).isQuiet()));
  }

  private List<Node> usesOf(Node variable) {
    return member.all(it -> it.declaration == variable && it.isOnThis());
  }

  /** Its receiver becomes `this`, and its `this` a parameter. */
  private void rewriteBody(Change inner, Change change) {
    List<Node> ofReceiver = receiver == null ? Collections.emptyList() : usesOf(receiver);
    List<Node> own = outward(false);
    own.addAll(member.all(Node::isThis));
    own.removeIf(it -> ofReceiver.stream().anyMatch(use -> use.contains(it)));
    Node originMark = Node.fresh();
    List<Code> parameters = new ArrayList<>();
    member.parameters()
        .stream()
        .filter(it -> it != receiver)
        .forEach(it -> parameters.add(Code.of(it)));
    if (!own.isEmpty()) {
      origin = models.get(target())
                   .parameters()
                   .stream()
                   .filter(it -> source.name.equals(it.typeText))
                   .map(it -> it.name)
                   .findFirst()
                   .orElse(Character.toLowerCase(source.name.charAt(0)) + source.name.substring(1));
      parameters.add(originPlace(),
          Code.of(Imports.nameOf(source, target(), change), " ", Code.name(origin, originMark)));
    }
    for (Node use : own) {
      if (use.isThis()) {
        inner.replace(use, Code.name(origin, originMark));
      } else {
        inner.qualify(use, Code.name(origin, originMark));
      }
    }
    for (Node use : ofReceiver) {
      Node select = use.parent;
      boolean isBare = select.is(MEMBER_SELECT)
          && !member.has(it -> it.isLocal() && it.name.equals(select.name));
      inner.replace(use.unit, use.start, isBare ? select.nameStart : use.end, isBare ? "" : "this");
    }
    Unit unit = member.unit;
    int end = member.parameters().isEmpty()
        ? unit.tokens.higherKey(member.nameStart) + 1
        : member.parameters().get(member.parameters().size() - 1).end;
    inner.replace(unit, member.nameStart, end, Code.name(member.name, mark), "(",
        Code.join(parameters, ", "));
    if (receiver == null && !member.isStatic()) {
      inner.insert(unit,
          member.modifiers() == null ? member.start
                                     : unit.tokens.ceilingKey(member.modifiers().end),
          "static ");
    }
  }

  /** Among the parameters that are left: as in the rewrite, but before any that takes many. */
  private int originPlace() {
    List<Node> wished = models.get(target()).parameters();
    int left = member.parameters().size() - (member.parameters().contains(receiver) ? 1 : 0);
    int place = IntStream.range(0, wished.size())
                    .filter(i -> wished.get(i).name.equals(origin))
                    .findFirst()
                    .orElse(0);
    return Scopes.isVariadic(member) ? 0 : Math.min(place, left);
  }

  /** Only a call on `this` has an object that cannot be null. */
  private boolean canRedirect(Node use) {
    if (!use.isCallee() || use.owner() != source
        || use.qualifier() != null && !use.qualifier().text().equals("this")) {
      return false;
    }
    int index = member.parameters().indexOf(receiver);
    if (index < 0) {
      return true;
    }
    List<Node> arguments = use.parent.arguments();
    Effects effects = Effects.of(gate, arguments.get(index));
    return arguments.get(index).is(IDENTIFIER, MEMBER_SELECT, METHOD_INVOCATION)
        && arguments.subList(0, index).stream().allMatch(
            it -> Effects.of(gate, it).commutesWith(effects));
  }

  private Code callWith(List<Code> arguments, Change change) {
    Code on;
    if (receiver == null) {
      on = Imports.nameOf(target(), source, change);
    } else if (receiver.isField()) {
      boolean isHidden = source.has(
          it -> it.isLocal() && it.name.equals(receiver.name) && !it.member().isConstructor());
      on = Code.of(isHidden ? "this." : "", Code.name(receiver.name, receiver));
    } else {
      on = arguments.remove(member.parameters().indexOf(receiver));
    }
    if (origin != null) {
      arguments.add(originPlace(), Code.of("this"));
    }
    return Code.of(on, ".", Code.name(member.name, mark), "(", Code.join(arguments, ", "), ")");
  }
}
