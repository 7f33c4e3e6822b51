package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.BLOCK;
import static com.sun.source.tree.Tree.Kind.ENUM;
import static com.sun.source.tree.Tree.Kind.INTERFACE;
import static com.sun.source.tree.Tree.Kind.LAMBDA_EXPRESSION;
import static com.sun.source.tree.Tree.Kind.MEMBER_REFERENCE;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;

/** When fields get their values, and who could tell. */
final class Initialisation {
  private Initialisation() {}

  /** Whether initialising a class, with those above it, does more than to set their own fields. */
  static boolean shows(Node type, Gate gate) {
    Map<Node, Boolean> known = gate.program.showsInitialisation;
    if (!known.containsKey(type)) {
      known.put(type, true); // for a cycle of classes, in which the order matters
      boolean showsAbove =
          gate.program.ancestors(type)
              .stream()
              .map(gate.program::declarationOf)
              .anyMatch(it -> it != null && isInitialisedFirst(it) && shows(it, gate));
      known.put(type, showsAbove || reachesOut(type, gate));
    }
    return known.get(type);
  }

  /** Why a field could not get its value earlier, or in another class. Null if it could. */
  static String obstacleToMoving(Node field, Predicate<Node> movesAlong, Gate gate) {
    if (field.isConstant()) {
      return null;
    } else if (field.isStatic()
        && field.uses.stream().anyMatch(it -> it.isWritten() && it.member().is(BLOCK))) {
      return "is set by a static initialiser";
    } else if (field.initializer() == null) {
      return null;
    }
    Effects value = Effects.of(gate, field.initializer());
    Predicate<Node> isSettled = it
        -> it.isConstant()
        || it.has(Modifier.FINAL)
            && (movesAlong.test(it)
                || it.isStatic() && (!field.isStatic() || it.parent != field.parent));
    if (value.writesAnything() || value.readsAny || value.readsContents || value.initialises
        || !value.reads.stream().allMatch(isSettled)) {
      return "would be initialised at another time" + value.ignorance();
    }
    return isSeenBefore(field, field, gate) ? "may be read before it has its value" : null;
  }

  /** Whether an initialiser that runs before a member of its class may use a field. */
  static boolean isSeenBefore(Node field, Node member, Gate gate) {
    return member.parent.initialisers(member.isStatic())
        .stream()
        .filter(it -> it.start < member.start)
        .anyMatch(it -> {
          Effects effects = effectsOf(it, gate);
          return effects.reads.contains(field) || effects.writes.contains(field)
              || effects.unknown != null && runsOwnCode(it);
        });
  }

  /** Whether an object of a class is handed to other code before its subclass has been set up. */
  static boolean escapes(Node type) {
    List<Node> parts = type.initialisers(false);
    type.members().stream().filter(Node::isConstructor).forEach(parts::add);
    return parts.stream().anyMatch(Initialisation::runsOwnCode);
  }

  private static boolean reachesOut(Node type, Gate gate) {
    List<Node> parts = type.initialisers(true);
    if (type.is(ENUM)) { // which makes its constants
      parts.addAll(type.all(it -> it.isConstructor() && it.parent == type));
      parts.addAll(type.initialisers(false));
      type.members().stream().filter(Node::isEnumConstant).forEach(parts::add);
    }
    return parts.stream().map(it -> effectsOf(it, gate)).anyMatch(it -> reachesOut(type, it));
  }

  private static boolean reachesOut(Node type, Effects effects) {
    boolean readsOthers =
        effects.reads.stream().anyMatch(field -> field.parent != type && !field.isConstant());
    return effects.writesAny || effects.initialises
        || readsOthers && (effects.readsContents || effects.writesContents)
        || effects.writes.stream().anyMatch(field -> field.parent != type)
        || effects.reads.stream().anyMatch(
            field -> field.parent != type && !field.has(Modifier.FINAL));
  }

  /** Whether the JVM initialises a type before those below it. */
  private static boolean isInitialisedFirst(Node type) {
    return !type.is(INTERFACE)
        || type.members().stream().anyMatch(it -> it.body() != null && !it.isStatic());
  }

  private static boolean runsOwnCode(Node member) {
    return member.has(it
        -> it.isThis() && !it.isCallee() && it.parent.qualifier() != it
            || it.isCallee() && !it.isThis() && it.isOnThis()
            || it.is(LAMBDA_EXPRESSION, MEMBER_REFERENCE) || it.isClass());
  }

  private static Effects effectsOf(Node initialiser, Gate gate) {
    EffectScanner scanner = new EffectScanner(gate, Collections.emptySet());
    if (initialiser.isEnumConstant()) {
      Node creation = initialiser.initializer() == null ? initialiser : initialiser.initializer();
      for (Node part : creation.children) {
        if (part.isClass()) {
          part.initialisers(false).forEach(scanner::enter);
        }
        scanner.add(part);
      }
    } else if (initialiser.isStatic() || initialiser.isConstructor()) {
      scanner.enter(initialiser);
    } else { // so that the object's own fields count
      scanner.add(initialiser.isField() ? initialiser.initializer() : initialiser);
    }
    return scanner.effects;
  }
}
