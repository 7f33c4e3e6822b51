package mutascape.refactor.mirror;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;
import mutascape.refactor.source.Pairing;

/** Puts a method's body in the place of calls of it. */
final class InlineMethod extends Refactoring {
  /** How much of the method's body a caller must have gained. Its removal is a sign in itself. */
  private static final double GAINED = 0.5;
  private static final double GAINED_IF_GONE = 0.25;

  private final Node method;
  private final List<Node> calls;
  private final boolean goes;

  private InlineMethod(Node method, List<Node> calls, boolean goes) {
    super("Inline Method", method.label(), "");
    this.method = method;
    this.calls = calls;
    this.goes = goes;
  }

  static List<Refactoring> find(Matching matching) {
    List<Refactoring> found = new ArrayList<>();
    Map<Node, Node> edited = matching.edited();
    Set<Node> called = new LinkedHashSet<>();
    edited.keySet().forEach(
        it -> it.all(Node::isCallee).forEach(use -> called.add(use.declaration)));
    matching.gone.stream().filter(Node::isMethod).forEach(called::add);
    called.removeIf(it -> it == null || it.body() == null || it.isConstructor() || it.isMade);
    for (Node method : called) {
      boolean gone = matching.gone.contains(method);
      List<Node> calls = new ArrayList<>();
      edited.forEach((old, now) -> {
        List<Node> olds = old.all(it
            -> it.isCallee()
                && (it.declaration == method
                    || it.isUnresolved() && it.qualifier() == null && it.name.equals(method.name)
                        && Scopes.takes(method, it.parent.arguments().size())));
        String name =
            matching.members.containsKey(method) ? matching.members.get(method).name : method.name;
        List<Node> news = now.all(it
            -> it.isCallee() && name.equals(it.name)
                && Scopes.takes(method, it.parent.arguments().size())
                && (it.qualifier() == null || it.qualifier().isThis()
                    || olds.stream().anyMatch(use -> use.gist().equals(it.gist()))));
        Pairing.take(olds, news, 0, (a, b) -> Pairing.dice(a.parent.gist(), b.parent.gist()));
        if (!olds.isEmpty() && old != method
            && gainedShare(method, old, now, olds) >= (gone ? GAINED_IF_GONE : GAINED)) {
          olds.forEach(it -> calls.add(it.parent));
        }
      });
      if (!calls.isEmpty()) {
        boolean goes = gone && (!matching.isElided(method) || method.has(Modifier.PRIVATE));
        if (goes && !matching.isElided(method)) {
          method.uses.stream()
              .filter(it -> it.isCallee() && !calls.contains(it.parent))
              .forEach(it -> calls.add(it.parent));
        }
        found.add(new InlineMethod(method, calls, goes));
      }
    }
    return found;
  }

  /** How much of a method's body a caller has gained. */
  private static double gainedShare(Node method, Node old, Node now, List<Node> callees) {
    List<String> gained = new ArrayList<>(now.gist());
    List<String> kept = new Shells(old, now).wordsOutside();
    callees.forEach(it -> it.parent.gist().forEach(kept::remove));
    kept.forEach(gained::remove);
    List<String> body = Matching.substance(method);
    body.removeIf(it
        -> it.equals("return")
            || method.parameters().stream().anyMatch(parameter -> parameter.name.equals(it)));
    int size = body.size();
    gained.forEach(body::remove);
    return size == 0 ? 1 : 1 - (double) body.size() / size;
  }

  @Override
  void apply(Gate gate) {
    Inliner inliner = new Inliner(method, gate);
    Refusal.when(calls.stream().anyMatch(it -> it.callee().declaration != method),
        "it is not known which overload is called");
    Refusal.when(!gate.program.overriders(method).isEmpty(), "a subclass overrides it");
    Refusal.when(method.uses.stream().anyMatch(method::contains), "it calls itself");
    Refusal.when(method.has(Modifier.SYNCHRONIZED) || Scopes.isVariadic(method),
        "it is synchronized, or takes any number of arguments");
    Refusal.when(calls.stream().anyMatch(a -> calls.stream().anyMatch(b -> a != b && a.contains(b)))
            && !inliner.isExpression(),
        "its calls are nested");
    calls.sort(Comparator.comparingInt(it -> it.end - it.start));
    boolean removable = goes && method.uses.size() == calls.size()
        && gate.program.overridden(method).isEmpty() && !method.isAnnotated("Override");
    if (removable) {
      try {
        Rename.checkNotInherited(method, gate);
      } catch (Refusal refusal) {
        removable = false;
      }
    }
    shortfall = goes && !removable && method.uses.size() == calls.size()
        ? "the method stays, since it may override another"
        : null;
    List<Change> changes = new ArrayList<>();
    for (boolean cast : new boolean[] {false, true}) {
      Change change = new Change();
      Set<String> taken = new HashSet<>();
      calls.forEach(call -> inliner.inline(call, change, cast, taken));
      changes.add(removable ? change.remove(method) : change);
    }
    gate.require(changes);
  }
}
