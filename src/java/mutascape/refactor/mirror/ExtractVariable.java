package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.ANNOTATION;
import static com.sun.source.tree.Tree.Kind.DIVIDE;
import static com.sun.source.tree.Tree.Kind.EXPRESSION_STATEMENT;
import static com.sun.source.tree.Tree.Kind.IDENTIFIER;
import static com.sun.source.tree.Tree.Kind.LAMBDA_EXPRESSION;
import static com.sun.source.tree.Tree.Kind.MINUS;
import static com.sun.source.tree.Tree.Kind.MULTIPLY;
import static com.sun.source.tree.Tree.Kind.PARENTHESIZED;
import static com.sun.source.tree.Tree.Kind.PLUS;
import static mutascape.refactor.mirror.NewerKinds.SWITCH_EXPRESSION;

import com.sun.source.tree.ExpressionTree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;
import mutascape.refactor.source.Pairing;

/** Gives an expression a name, at as many of its places as that is safe for. */
final class ExtractVariable extends Refactoring {
  /** Low, since the expressions are equal already and the surroundings only tell them apart. */
  private static final double ALIKE_PLACES = 0.3;
  /** Each is tried as the first of the places, against all later ones. */
  private static final int MOST_FIRST_PLACES = 8;

  private final Node model;
  private final List<Node> places;

  private ExtractVariable(Node member, Node model, List<Node> places) {
    super("Extract Variable", member.label() + ": " + places.get(0).text().replaceAll("\\s+", " "),
        model.name);
    this.model = model;
    this.places = places;
  }

  static List<Refactoring> find(Matching matching) {
    List<Refactoring> found = new ArrayList<>();
    matching.edited().forEach((old, now) -> {
      Collection<Node> matched = matching.localsOf(old).values();
      for (Node variable :
          now.all(it -> it.isLocal() && it.initializer() != null && !matched.contains(it))) {
        List<Node> places = placesOf(variable, old, now);
        if (places.isEmpty()) {
          variable.uses.stream()
              .map(use -> Expressions.alteredValueAt(use, variable.initializer(), old))
              .filter(Objects::nonNull)
              .distinct()
              .forEach(places::add);
        }
        places.sort(Comparator.comparingInt(it -> it.start));
        if (!places.isEmpty()
            && (variable.uses.stream().noneMatch(Node::isWritten)
                || Expressions.isTelling(variable.initializer()))) {
          found.add(new ExtractVariable(old, variable, places));
        }
      }
    });
    return found;
  }

  /** Where the old member has a variable's value, and the new one has the variable. */
  private static List<Node> placesOf(Node variable, Node old, Node now) {
    // A use may well be out of the variable's scope.
    Predicate<Node> uses = it
        -> it.declaration == variable && !it.isWritten()
        || it.declaration == null && it.is(IDENTIFIER) && it.name.equals(variable.name);
    List<String> value = variable.initializer().gist();
    List<Node> olds = old.all(it
        -> it.isValue() && !it.is(PARENTHESIZED) && !it.isWritten() && it.gist().equals(value)
                && !it.parent.is(EXPRESSION_STATEMENT)
            || it.isCall() && it.gist().equals(value) && it.parent.is(LAMBDA_EXPRESSION));
    List<Node> news = now.all(it
        -> uses.test(it)
            || it.isValue() && !it.is(PARENTHESIZED) && it.gist().equals(value)
                && !variable.contains(it));
    if (olds.size() > news.size()) {
      olds.removeIf(new Shells(old, now)::contains);
    }
    List<Node> places = new ArrayList<>();
    if (olds.size() == news.size()) {
      news.stream().filter(uses).forEach(it -> places.add(olds.get(news.indexOf(it))));
    } else {
      Pairing
          .take(olds, news, ALIKE_PLACES,
              (a, b) -> Pairing.dice(Expressions.surroundings(a), Expressions.surroundings(b)))
          .forEach((a, b) -> {
            if (uses.test(b)) {
              places.add(a);
            }
          });
    }
    return places;
  }

  @Override
  void apply(Gate gate) {
    List<Node> best = Collections.emptyList();
    String obstacle = null;
    for (int first = 0; first < Math.min(places.size(), MOST_FIRST_PLACES); first++) {
      List<Node> chosen = new ArrayList<>();
      for (Node place : places.subList(first, places.size())) {
        chosen.add(place);
        String why = obstacle(chosen, siteFor(chosen), gate);
        if (why != null) {
          chosen.remove(place);
          obstacle = obstacle == null ? why : obstacle;
        }
      }
      best = chosen.size() > best.size() ? chosen : best;
    }
    Refusal.when(best.isEmpty(), obstacle);
    if (best.size() < places.size()) {
      shortfall = "at " + best.size() + " of " + places.size() + " places: elsewhere " + obstacle;
    }
    Node site = siteFor(best);
    Node wished = wishedSite(site);
    List<Change> changes = new ArrayList<>();
    for (String type : types(best.get(0), gate)) {
      changes.add(change(
          best, wished != null && obstacle(best, wished, gate) == null ? wished : site, type));
    }
    gate.require(changes);
  }

  /** The innermost statement before which a declaration is seen by all. Null if there is none. */
  private static Node siteFor(List<Node> chosen) {
    Node last = chosen.get(chosen.size() - 1);
    Node site = Expressions.statementOf(chosen.get(0));
    while (site != null && !(site.isListed() ? site.parent : site).contains(last)) {
      site = Expressions.statementOf(site);
    }
    return site;
  }

  /** The earlier statement before which the rewrite declares it, or null. */
  private Node wishedSite(Node site) {
    List<Node> row = model.parent.children;
    Node next = row.get(Math.min(row.size() - 1, row.indexOf(model) + 1));
    for (Node around = site; around != null; around = Expressions.statementOf(around)) {
      for (Node statement : around.parent.children) {
        if (statement.isListed() && statement.start < around.start
            && statement.gist().equals(next.gist())) {
          return statement;
        }
      }
    }
    return null;
  }

  private static String obstacle(List<Node> chosen, Node site, Gate gate) {
    Node first = chosen.get(0);
    if (site == null || first.above(it -> it.is(ANNOTATION)) != null) {
      return "there is no statement to declare it before";
    } else if (first.has(it
                   -> it.declaration != null && it.declaration.isLocal()
                       && it.declaration.start >= site.start && !first.contains(it.declaration))) {
      return "it uses a variable that is declared later";
    }
    Effects effects = Effects.of(gate, first);
    for (Node place : chosen) {
      Passage passage = new Passage(gate, site, place, chosen);
      if (!Expressions.same(first, place)) {
        return "its names mean other things";
      } else if (place == first ? !passage.allows(effects) : !passage.preserves(effects)) {
        return passage.obstacle(effects);
      }
    }
    return null;
  }

  /** The rewrite's type is tried first, unless it would convert the value. */
  private Set<String> types(Node value, Gate gate) {
    String own = Imports.spell(value.type, value.unit);
    Set<String> types = new LinkedHashSet<>();
    String wished = model.typeText == null ? "var" : model.typeText;
    boolean isNumber =
        wished.matches(
            "[a-z]+|Integer|Long|Short|Byte|Double|Float|Character|Boolean|Number|Object")
        && !wished.equals("var");
    if (value.type == null ? !wished.matches("long|float|double")
                || !value.parent.is(DIVIDE, MULTIPLY, PLUS, MINUS) || gate.trusting
                           : !isNumber && !value.isPrimitive() || wished.equals("var")) {
      types.add(wished);
    }
    types.add(own == null ? "var" : own);
    return types;
  }

  private Change change(List<Node> chosen, Node site, String type) {
    Node variable = Node.fresh();
    Change change = Imports.asInRewrite(new Change(), site.unit, model.unit, type);
    Code value =
        Code.of(chosen.get(0))
            .indented(site.unit.indentAt(chosen.get(0).start), site.unit.indentAt(site.start));
    change.insertBefore(site,
        Code.of(model.has(Modifier.FINAL) ? "final " : "", type, " ", Code.name(name, variable),
            " = ", value, ";"));
    for (Node place : chosen) {
      boolean bracketed = place.parent.is(PARENTHESIZED)
          && (place.parent.parent.tree instanceof ExpressionTree
                  && !place.parent.parent.is(SWITCH_EXPRESSION)
              || place.parent.parent.isVariable());
      change.replace(bracketed ? place.parent : place, Code.name(name, variable));
    }
    return change;
  }
}
