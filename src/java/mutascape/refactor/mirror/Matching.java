package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.BLOCK;
import static com.sun.source.tree.Tree.Kind.CASE;
import static com.sun.source.tree.Tree.Kind.TRY;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import mutascape.refactor.source.Pairing;

/** Which declaration of the program is which of the rewrite. */
final class Matching {
  /** Two things are one under two names if they have more in common than not. */
  private static final double ALIKE = 0.5;
  /** A rewrite that leaves members out makes any of them look renamed, so it needs more. */
  private static final double ALIKE_IF_ELIDED = 0.7;
  /** Locals have few traits, so half of them agree by chance. */
  private static final double ALIKE_LOCALS = 0.6;
  /** An equal name settles close cases, but does not outweigh the uses: names may be swapped. */
  private static final double SAME_NAME_BONUS = 0.2;
  /** A member with another type must be all but equal otherwise to reach {@link #ALIKE}. */
  private static final double OTHER_TYPE_FACTOR = 0.6;
  /** A parameter's place counts as so many of its other traits. */
  private static final int WEIGHT_OF_PLACE = 3;

  final Program program;
  /** Classes, and below them members, from the program's to the rewrite's. */
  final Map<Node, Node> classes = new LinkedHashMap<>();
  final Map<Node, Node> members = new LinkedHashMap<>();
  /** Members of matched classes that only one side has. An elided one may well still be there. */
  final List<Node> gone = new ArrayList<>();
  final List<Node> come = new ArrayList<>();
  final List<Node> newClasses = new ArrayList<>();
  /** Classes that the rewritten ones use, and that the rewrite neither shows nor names. */
  final List<Node> abandoned = new ArrayList<>();

  private final Map<Node, Map<Node, Node>> locals = new HashMap<>();

  /**
   * The rewrite stands for the files {@code paths}; loose members for those of the class {@code
   * hint}.
   */
  Matching(Program program, Program rewrite, Collection<String> paths, String hint) {
    this.program = program;
    List<Node> olds = program.all(it -> isNamedClass(it) && paths.contains(it.unit.path));
    List<Node> everyOld = new ArrayList<>(olds);
    List<Node> news = rewrite.all(it -> isNamedClass(it) && it.owner() != null);
    Collections.reverse(news); // of two versions of a class, the last counts
    classes.putAll(Pairing.take(olds, news, 1,
        (a, b)
            -> a.name.equals(b.name)
            ? 1 + (a.label().equals(b.label()) ? 1 : 0) + (a.unit.path.equals(b.unit.path) ? 1 : 0)
            : 0));
    classes.putAll(Pairing.take(olds, news, ALIKE, (a, b) -> Pairing.dice(names(a), names(b))));
    news.removeIf(
        it -> classes.values().stream().anyMatch(kept -> kept.label().equals(it.label())));
    Collections.reverse(news);
    newClasses.addAll(news);
    for (Node wrapper :
        rewrite.all(it -> it.isClass() && it.owner() == null && !names(it).isEmpty())) {
      // If they fit a class that the rewrite shows, a stray brace has cut them off.
      everyOld.stream()
          .max(Comparator
                   .<Node>comparingDouble(it
                       -> Pairing.dice(names(it), names(wrapper)) + (it.name.equals(hint) ? 1 : 0))
                   .thenComparing(it -> !classes.containsKey(it)))
          .ifPresent(it -> classes.putIfAbsent(it, wrapper));
    }
    abandoned.addAll(olds);
    abandoned.removeIf(type
        -> classes.containsKey(type)
            || type.uses.stream().noneMatch(it -> classes.containsKey(it.owner()))
            || rewrite.units.values().stream().anyMatch(it -> it.tokens.containsValue(type.name)));
    classes.forEach(this::matchUnchangedMembers);
    classes.forEach(this::matchChangedMembers);
  }

  /** The members that both have, and whose tokens differ. */
  Map<Node, Node> edited() {
    Map<Node, Node> edited = new LinkedHashMap<>(members);
    edited.entrySet().removeIf(
        it -> Rewrite.isStub(it.getValue()) || it.getKey().words().equals(it.getValue().words()));
    return edited;
  }

  boolean isElided(Node member) {
    return Rewrite.elides(classes.get(member.parent), member.parent);
  }

  Node originalOf(Node counterpart) {
    for (Map.Entry<Node, Node> pair : (counterpart.isClass() ? classes : members).entrySet()) {
      if (pair.getValue() == counterpart) {
        return pair.getKey();
      }
    }
    return null;
  }

  /** The declarations within a member, matched by how they are made and used. */
  Map<Node, Node> localsOf(Node member) {
    return locals.computeIfAbsent(member, old -> {
      Node now = members.get(old);
      List<Node> olds = old.all(it -> it != old && (it.isVariable() || it.isMethod()));
      List<Node> news = now.all(it -> it != now && (it.isVariable() || it.isMethod()));
      Map<Node, List<String>> traits = new HashMap<>();
      olds.forEach(it -> traits.put(it, traits(it)));
      news.forEach(it -> traits.put(it, traits(it)));
      // Once a parameter is added or removed, the others' places say nothing.
      boolean isShifted = old.isMethod() && old.parameters().size() != now.parameters().size();
      Map<Node, Node> pairs = Pairing.take(olds, news, 1,
          (a, b)
              -> isShifted && a.parent == old && b.parent == now && a.name.equals(b.name) ? 1 : 0);
      pairs.putAll(Pairing.take(olds, news, ALIKE_LOCALS,
          (a, b)
              -> roleOf(a).equals(roleOf(b)) ? Pairing.dice(traits.get(a), traits.get(b))
                  + (a.name.equals(b.name) ? SAME_NAME_BONUS : 0)
                                             : 0));
      pairs.putAll(Pairing.take(
          olds, news, 1, (a, b) -> a.name.equals(b.name) && roleOf(a).equals(roleOf(b)) ? 1 : 0));
      pairs.putAll(Pairing.take(olds, news, 1,
          (a, b)
              -> a.parent == old && b.parent == now && a.isParameter()
                      && old.parameters().size() == now.parameters().size()
                      && old.parameters().indexOf(a) == now.parameters().indexOf(b)
                  || a.initializer() != null && b.initializer() != null
                      && a.initializer().gist().equals(b.initializer().gist())
                      && Objects.equals(a.typeText, b.typeText)
              ? 1
              : 0));
      pairs.putAll(Pairing.take(olds, news, ALIKE,
          (a, b) -> isReplacedBy(a, b) ? Pairing.dice(usesOf(a), usesOf(b)) : 0));
      return pairs;
    });
  }

  static String signature(Node member) {
    List<String> types = new ArrayList<>();
    (member.isMethod() ? member.parameters() : Collections.<Node>emptyList())
        .forEach(it -> types.add(String.valueOf(it.typeText).replaceAll("<.*>", "")));
    return member.isMethod() ? types.toString()
        : member.isClass()   ? "class"
                             : member.tree.getKind().name();
  }

  /** A method's body or a field's value, without its own name. */
  static List<String> substance(Node member) {
    Node part = member.isMethod() ? member.body()
        : member.isVariable()     ? member.initializer()
                                  : member;
    List<String> words = part == null ? new ArrayList<>() : new ArrayList<>(part.gist());
    words.removeIf(it -> it.equals(member.name) || it.matches("[{};]"));
    return words;
  }

  /** Whether two locals have one type, and values that the other side has nowhere. */
  private static boolean isReplacedBy(Node old, Node now) {
    return old.initializer() != null && now.initializer() != null && !old.uses.isEmpty()
        && Objects.equals(old.typeText, now.typeText)
        && Expressions.count(old.initializer().gist(), now.member().gist()) == 0
        && Expressions.count(now.initializer().gist(), old.member().gist()) == 0;
  }

  private static boolean isNamedClass(Node node) {
    return node.isClass()
        && (node.parent.parent == null || node.isMember() && isNamedClass(node.parent));
  }

  private static List<String> names(Node type) {
    List<String> names = new ArrayList<>();
    type.members()
        .stream()
        .filter(it -> !it.isClass() && it.name != null)
        .forEach(it -> names.add(it.name));
    return names;
  }

  private static String roleOf(Node declaration) {
    return declaration.tree.getKind()
        + (declaration.parent.is(BLOCK, CASE, TRY) ? "" : declaration.parent.tree.getKind().name());
  }

  /** What tells a declaration from its fellows, whatever any of them is called. */
  private static List<String> traits(Node declaration) {
    List<String> traits = new ArrayList<>(substance(declaration));
    traits.add("type " + declaration.typeText);
    if (declaration.isParameter()) {
      traits.addAll(Collections.nCopies(WEIGHT_OF_PLACE,
          "place "
              + declaration.parent.children.stream()
                    .filter(it -> it.isVariable() && it.start < declaration.start)
                    .count()));
    }
    for (Node use : declaration.uses) {
      if (use.unit == declaration.unit) {
        traits.addAll(Expressions.surroundings(
            use.qualifier() != null && !use.qualifier().isThis() ? use.parent : use));
      }
    }
    Set<String> masked = new HashSet<>(Collections.singleton(declaration.name));
    if (declaration.isLocal()) {
      declaration.member().all(Node::isLocal).forEach(it -> masked.add(it.name));
    }
    traits.replaceAll(it
        -> masked.contains(it.replaceFirst("^\\d[<>]", "")) ? it.replaceFirst("[\\w$]+$", "_")
                                                            : it);
    return traits;
  }

  private void matchUnchangedMembers(Node oldClass, Node newClass) {
    List<Node> olds = oldClass.members();
    List<Node> news = newClass.members();
    olds.removeIf(Node::isClass);
    news.removeIf(Node::isClass);
    Map<Node, Node> pairs = Pairing.take(olds, news, 1,
        (a, b) -> Objects.equals(a.name, b.name) && signature(a).equals(signature(b)) ? 1 : 0);
    uncross(pairs);
    members.putAll(pairs);
    gone.addAll(olds);
    come.addAll(news);
  }

  /** Pairs those of the rest that have another name or signature. */
  private void matchChangedMembers(Node oldClass, Node newClass) {
    List<Node> olds = new ArrayList<>(gone);
    List<Node> news = new ArrayList<>(come);
    olds.removeIf(it -> it.parent != oldClass || hasTwinElsewhere(it, newClass, come));
    news.removeIf(it -> it.parent != newClass || hasTwinElsewhere(it, oldClass, gone));
    double least = Rewrite.elides(newClass, oldClass) ? ALIKE_IF_ELIDED : ALIKE;
    Map<Node, Node> pairs = Pairing.take(olds, news, least, this::likeness);
    members.putAll(pairs);
    gone.removeAll(pairs.keySet());
    come.removeAll(pairs.values());
  }

  /** Whether the other side has a member as it is, but not in {@code type}. It has moved, then. */
  private static boolean hasTwinElsewhere(Node member, Node type, List<Node> others) {
    return member.name != null && !member.isConstructor() && !substance(member).isEmpty()
        && others.stream().anyMatch(it
            -> it.parent != type && member.name.equals(it.name)
                && substance(member).equals(substance(it)));
  }

  /** Parts two members of one name again if the name has plainly gone to another, as in a swap. */
  private static void uncross(Map<Node, Node> pairs) {
    List<Node> suspects = new ArrayList<>(pairs.keySet());
    suspects.removeIf(it
        -> it.name == null || it.isConstructor() || substance(it).isEmpty()
            || substance(it).equals(substance(pairs.get(it))));
    Map<Node, Node> crossed = new LinkedHashMap<>();
    for (Node old : suspects) {
      for (Node other : suspects) {
        if (other != old && signature(old).equals(signature(other))
            && substance(old).equals(substance(pairs.get(other)))
            && substance(other).equals(substance(pairs.get(old)))
            && !traits(old).containsAll(usesOf(pairs.get(old)))) {
          crossed.put(old, pairs.get(other));
        }
      }
    }
    pairs.putAll(crossed);
  }

  private static List<String> usesOf(Node member) {
    List<String> traits = traits(member);
    traits.removeIf(it -> !it.matches("(?s)\\d[<>].*"));
    return traits;
  }

  private double likeness(Node old, Node now) {
    if (old.tree.getKind() != now.tree.getKind() || old.name == null) {
      return 0;
    } else if (old.name.equals(now.name)) {
      return ALIKE + Pairing.dice(substance(old), substance(now));
    } else if (old.isConstructor() || now.isConstructor() || old.isField() && hasLeft(old)) {
      return 0;
    }
    double uses = Pairing.dice(usesOf(old), usesOf(now));
    double body = Math.max(Pairing.dice(substance(old), substance(now)),
        Pairing.dice(Shells.withoutHandlers(substance(old), old), substance(now)));
    double score = old.isMethod()  ? Math.max(body, (body + uses) / 2)
        : substance(old).isEmpty() ? uses
                                   : (body + uses) / 2;
    boolean sameType =
        Objects.equals(old.typeText, now.typeText) && signature(old).equals(signature(now));
    return score * (sameType ? 1 : OTHER_TYPE_FACTOR);
  }

  /** Whether a new class has a member of its name. */
  private boolean hasLeft(Node old) {
    return newClasses.stream().anyMatch(
        type -> type.members().stream().anyMatch(it -> old.name.equals(it.name)));
  }
}
