package mutascape.refactor.mirror;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.TryTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Makes a method of a fragment, and of those others that differ from it only in values. */
final class ExtractMethod extends Refactoring {
  /** A parameter: its places in the first fragment, and what each fragment passes. */
  private static final class Hole {
    final List<Node> places = new ArrayList<>();
    List<Node> arguments;
    final Node mark = Node.fresh();
    String name;
    String type;
    int rank = Integer.MAX_VALUE;
    boolean isUnset;
  }

  private final Node model;
  private final List<Fragment> found;
  private final Node owner;
  private final Node anchor;
  private Gate gate;

  private ExtractMethod(Node model, List<Fragment> found, Matching matching) {
    super("Extract Method", sources(found), model.name);
    this.model = model;
    this.found = found;
    owner = matching.originalOf(model.parent);
    Node before = null;
    for (Node member : model.parent.members().subList(0, model.parent.members().indexOf(model))) {
      before = matching.originalOf(member) != null && matching.originalOf(member).parent == owner
          ? matching.originalOf(member)
          : before;
    }
    Node caller = found.get(0).first().above(it -> it.parent == owner);
    anchor = before != null && (!before.isField() || caller == null) ? before : caller;
    found.get(0)
        .all(it
            -> it.tree instanceof StatementTree && !it.is("BLOCK") && !it.isParameter()
                || it == found.get(0).first())
        .forEach(
            it -> parts.add(String.join(" ", it.gist().subList(0, Math.min(it.gist().size(), 8)))));
  }

  static List<Refactoring> find(Matching matching) {
    List<Refactoring> refactorings = new ArrayList<>();
    for (Node method : matching.come) {
      List<Fragment> fragments = new ArrayList<>();
      if (method.body() == null || method.isConstructor() || method.body().children.isEmpty()) {
        continue;
      }
      matching.edited().forEach((old, now) -> {
        for (Node use : now.all(it
                 -> (it.isCallee() || it.is("MEMBER_REFERENCE")) && it.name.equals(method.name)
                     && (it.declaration == method
                         || it.declaration == null
                             && (it.qualifier() == null || it.qualifier().isThis())
                             && (!it.isCallee()
                                 || Scopes.takes(method, it.parent.arguments().size()))))) {
          Fragment fragment =
              Fragment.locate(old, method, use.isCallee() ? use.parent : use, fragments);
          if (fragment != null) {
            fragments.add(fragment);
          }
        }
      });
      if (!fragments.isEmpty()) {
        refactorings.add(new ExtractMethod(method, fragments, matching));
      }
    }
    return refactorings;
  }

  private static String sources(List<Fragment> fragments) {
    Set<String> labels = new LinkedHashSet<>();
    fragments.forEach(it -> labels.add(it.first().member().label()));
    return String.join(" & ", labels);
  }

  @Override
  boolean apply(Gate given) {
    gate = given;
    Refusal.when(anchor == null, "its code is in another class");
    List<Fragment> ranked = new ArrayList<>(found);
    ranked.sort(Comparator.comparingDouble(it -> - Math.round(it.score * 50)));
    List<Fragment> chosen = new ArrayList<>();
    Refusal first = null;
    for (Fragment fragment : ranked) {
      chosen.add(fragment);
      try {
        changes(chosen);
      } catch (Refusal refusal) {
        chosen.remove(fragment);
        first = first == null ? refusal : first;
      }
    }
    while (!chosen.isEmpty()) {
      try {
        gate.require(changes(chosen));
        shortfall = first == null ? null
                                  : "at " + chosen.size() + " of " + found.size()
                + " places: elsewhere " + first.getMessage();
        return true;
      } catch (Refusal refusal) {
        first = first == null ? refusal : first;
        chosen = chosen.subList(0, chosen.size() > 1 ? 1 : 0);
      }
    }
    throw first;
  }

  /** The same method with each throws clause that could be the right one. */
  private List<Change> changes(List<Fragment> fragments) {
    Fragment template = fragments.get(0);
    Set<String> possible = new LinkedHashSet<>();
    for (Node up = template.first().parent; !up.isClass() && !up.is("LAMBDA_EXPRESSION");
         up = up.parent) {
      if (up.isMethod()) {
        ((MethodTree) up.tree).getThrows().forEach(it -> possible.add(it.toString()));
      } else if (up.is("TRY")
          && up.child(((TryTree) up.tree).getBlock()).contains(template.first())) {
        ((TryTree) up.tree)
            .getCatches()
            .forEach(it
                -> Collections.addAll(
                    possible, it.getParameter().getType().toString().split(" \\| ")));
      }
    }
    Set<String> wished = new LinkedHashSet<>();
    ((MethodTree) model.tree).getThrows().forEach(it -> wished.add(it.toString()));
    boolean unsure =
        wished.isEmpty() && !template.all(it -> it.isCallee() && it.isUnresolved()).isEmpty();
    List<Change> changes = new ArrayList<>();
    for (Set<String> thrown :
        new LinkedHashSet<>(Arrays.asList(unsure && fragments.size() == 1 ? possible : wished,
            wished, possible, new HashSet<String>()))) {
      changes.add(change(fragments, thrown));
    }
    return changes;
  }

  private Change change(List<Fragment> fragments, Set<String> thrown) {
    Fragment template = fragments.get(0);
    Unit unit = owner.unit;
    Node output = template.output();
    boolean returns = template.returns();
    Refusal.when(returns && output != null,
        "it both returns and sets " + (output == null ? "" : output.name));
    Map<Node, List<Node>> twins = new HashMap<>();
    List<Hole> holes = holes(fragments, twins);
    Change inner = new Change();
    List<Code> parameters = new ArrayList<>();
    List<Object> lines = new ArrayList<>();
    Code result = output == null ? null : Code.name(output.name, output);
    for (Hole hole : holes) {
      hole.places.forEach(place -> inner.replace(place, Code.name(hole.name, hole.mark)));
      Code declared = Code.of(hole.type, " ", Code.name(hole.name, hole.mark));
      boolean constant = hole.rank < model.parameters().size()
          && model.parameters().get(hole.rank).has(Modifier.FINAL)
          && hole.places.stream().noneMatch(Node::isWritten);
      if (hole.isUnset) {
        lines.add(declared.add(";"));
      } else {
        parameters.add(Code.of(constant ? "final " : "", declared));
      }
      result = output != null && hole.places.get(0).declaration == output
          ? Code.name(hole.name, hole.mark)
          : result;
    }
    String indent = unit.indentAt(anchor.start);
    String inside = indent + unit.step();
    boolean direct = output == template.last() && output.initializer() != null
        && !output.initializer().is("NEW_ARRAY") && !output.sharesDeclaration();
    if (direct) {
      inner.replace(output, "return ", inner.render(output.initializer()), ";");
    }
    Code body = inner.render(unit, template.first().start, template.last().end)
                    .indented(unit.indentAt(template.first().start), inside);
    lines.add(template.isExpression() ? Code.of("return ", body, ";") : body);
    if (output != null && !direct) {
      lines.add(Code.of("return ", result, ";"));
    }
    String type = resultType(template, output, returns);
    Node mark = Node.fresh();
    Code header =
        Code.of(modifiers(fragments), typeParameters(template, parameters + type + " " + body),
            type, " ", Code.name(name, mark), "(", Code.join(parameters, ", "), ")",
            thrown.isEmpty() ? "" : " throws " + String.join(", ", thrown));
    Change change = new Change().importFor(unit, model.unit, header.toString());
    change.addMember(anchor,
        Code.of(header, " {", unit.newline, inside, Code.join(lines, unit.newline + inside),
            unit.newline, indent, "}"));
    for (int i = 0; i < fragments.size(); i++) {
      Fragment fragment = fragments.get(i);
      List<Node> arguments = new ArrayList<>();
      for (Hole hole : holes) {
        if (!hole.isUnset) {
          arguments.add(hole.arguments.get(i));
        }
      }
      Node own = fragment.output();
      Node due = output == null ? null : twins.get(output).get(i);
      Refusal.when(own != null && own != due || fragment.returns() != returns
              || !resultType(fragment, due, returns).equals(type),
          "it gives back something else");
      Code call = Code.of(Code.name(name, mark), "(", Code.join(arguments, ", "), ")");
      if (returns) {
        call = type.equals("void") ? call.add(fragment.isTail() ? "" : "; return")
                                   : Code.of("return ", call);
        Refusal.when(
            type.equals("void") && !fragment.first().isListed(), "it is a branch without braces");
      } else if (own != null) {
        String declares =
            !fragment.contains(own) ? "" : own.unit.text.substring(own.start, own.nameStart);
        Refusal.when(fragment.contains(own) && own.sharesDeclaration(),
            "it declares " + own.name + " together with another variable");
        call = Code.of(declares, Code.name(own.name, own), " = ", call);
      }
      change.replace(unit, fragment.first().start, fragment.last().end, call,
          fragment.isExpression() ? "" : ";");
    }
    return change;
  }

  /** Walks the fragments side by side. {@code twins} gets the locals that stand for each other. */
  private List<Hole> holes(List<Fragment> fragments, Map<Node, List<Node>> twins) {
    Fragment template = fragments.get(0);
    List<Hole> holes = new ArrayList<>();
    for (Fragment fragment : fragments) {
      Refusal.when(fragment.first().owner() != owner && !fragment.all(Node::isThis).isEmpty()
              || !owner.contains(fragment.first()),
          "its code is in another class");
      Refusal.when(fragment.nodes.size() != template.nodes.size(), "its code is not the same");
      Refusal.when(!fragment.all(it -> it.isCallee() && it.isThis()).isEmpty(),
          "it calls another constructor");
    }
    for (int i = 0; i < template.nodes.size(); i++) {
      List<Node> row = new ArrayList<>();
      for (Fragment fragment : fragments) {
        row.add(fragment.nodes.get(i));
      }
      unify(row, fragments, twins, holes);
    }
    Set<String> taken = new HashSet<>();
    template
        .all(it
            -> it.isLocal()
                || it.is("IDENTIFIER") && !it.isCallee()
                    && holes.stream().noneMatch(
                        hole -> hole.places.stream().anyMatch(place -> place.contains(it))))
        .forEach(it -> taken.add(it.name));
    for (Hole hole : holes) {
      describe(hole, fragments, taken);
    }
    Refusal.when(holes.stream()
                     .filter(it
                         -> it.arguments.stream().anyMatch(
                             argument -> !Effects.of(gate, argument).isQuiet()))
                     .count()
            > 1,
        "the values that differ would be evaluated in another order");
    holes.sort(Comparator.comparingInt(it -> it.rank));
    return holes;
  }

  private void unify(
      List<Node> row, List<Fragment> fragments, Map<Node, List<Node>> twins, List<Hole> holes) {
    Node first = row.get(0);
    boolean alike = true;
    boolean closed = first.isValue() && !first.parent.is("EXPRESSION_STATEMENT")
        && !fragments.get(0).nodes.contains(first);
    for (int i = 0; i < row.size(); i++) {
      Node node = row.get(i);
      Fragment fragment = fragments.get(i);
      alike &= isAlike(first, node,
                   twins.containsKey(first.declaration) && !fragment.isFree(node)
                       ? twins.get(first.declaration).get(i)
                       : null)
          && !fragment.isFree(node);
      closed &= node.isValue()
          && !node.has(it
              -> it.declaration != null && fragment.contains(it.declaration)
                  && !node.contains(it.declaration));
    }
    Node call = fragments.get(0).call;
    boolean wished = closed && call.isCall()
        && call.arguments().stream().anyMatch(it -> it.gist().equals(first.gist()))
        && !first.isThis() && !first.is("NULL_LITERAL") && !first.isWritten()
        && Expressions.count(first.gist(), model.body().gist()) == 0 && canPass(row, fragments);
    if (alike && !wished) {
      if (first.isVariable()) {
        List<Node> declared = new ArrayList<>(row);
        twins.put(first, declared);
      }
      List<Hole> found = new ArrayList<>(holes);
      try {
        for (int i = 0; i < first.children.size(); i++) {
          List<Node> below = new ArrayList<>();
          for (Node node : row) {
            below.add(node.children.get(i));
          }
          unify(below, fragments, twins, holes);
        }
        return;
      } catch (Refusal deeper) {
        Refusal.when(!closed, deeper.getMessage());
        holes.retainAll(found);
        holes.forEach(it -> it.places.removeIf(first::contains));
      }
    }
    Refusal.when(!closed, "its code is not the same");
    boolean variables = true;
    for (int i = 0; i < row.size(); i++) {
      variables &= fragments.get(i).isFree(row.get(i));
    }
    Refusal.when(!variables && (first.isWritten() || !canPass(row, fragments)),
        "a value that differs cannot be evaluated first");
    Hole hole =
        holes.stream().filter(it -> isSameRow(it.arguments, row)).findFirst().orElse(new Hole());
    if (hole.arguments == null) {
      for (int i = 0; i < row.size(); i++) {
        Node variable = row.get(i).declaration;
        int index = i;
        Refusal.when(variable != null
                && !fragments.get(i)
                        .all(it -> it.declaration == variable && it.isWritten())
                        .isEmpty()
                && (!variables
                    || holes.stream().anyMatch(
                        it -> it.arguments.get(index).declaration == variable)),
            "it assigns to what would be two parameters");
      }
      hole.arguments = row;
      holes.add(hole);
    }
    hole.places.add(first);
    if (variables) {
      List<Node> declared = new ArrayList<>();
      row.forEach(it -> declared.add(it.declaration));
      twins.put(first.declaration, declared);
    }
  }

  private boolean isSameRow(List<Node> a, List<Node> b) {
    boolean same = true;
    for (int i = 0; i < a.size(); i++) {
      same &= a.get(i).declaration != null && a.get(i).declaration == b.get(i).declaration
              && a.get(i).is("IDENTIFIER")
          || Expressions.same(a.get(i), b.get(i)) && Effects.of(gate, a.get(i)).isRepeatable();
    }
    return same;
  }

  /**
   * Whether two nodes are the same but for their children. {@code twin} is the local that b must
   * mean, if a means one.
   */
  private static boolean isAlike(Node a, Node b, Node twin) {
    if (a.tree.getKind() != b.tree.getKind() || a.children.size() != b.children.size()) {
      return false;
    }
    return twin != null ? b.declaration == twin
                        : a.declaration == b.declaration && ownWords(a).equals(ownWords(b))
            && (a.element == null || b.element == null || a.isDeclaration() || a.isThis()
                || a.element.equals(b.element));
  }

  private static List<String> ownWords(Node node) {
    List<String> words = new ArrayList<>();
    int at = node.start;
    for (Node child : node.children) {
      words.addAll(node.unit.words(at, child.start));
      words.add("");
      at = child.end;
    }
    words.addAll(node.unit.words(at, node.end));
    words.removeIf(it -> node.isLocal() && it.equals(node.name));
    return words;
  }

  private boolean canPass(List<Node> row, List<Fragment> fragments) {
    boolean can = true;
    for (int i = 0; i < row.size(); i++) {
      can &= Effects.of(gate, row.get(i)).writes.stream().noneMatch(Node::isLocal)
          && new Passage(
              gate, fragments.get(i).first(), row.get(i), Collections.singleton(row.get(i)))
                 .allows(Effects.of(gate, row.get(i)));
    }
    return can;
  }

  /** Names and places it as the rewrite does, and finds its type. */
  private void describe(Hole hole, List<Fragment> fragments, Set<String> taken) {
    Node first = hole.arguments.get(0);
    Node call = fragments.get(0).call;
    List<Node> parameters = model.parameters();
    for (int i = parameters.size() - 1; i >= 0; i--) {
      boolean passed = call.isCall()
          ? i < call.arguments().size() && call.arguments().get(i).gist().equals(first.gist())
          : first.declaration != null && first.declaration.parent.is("LAMBDA_EXPRESSION")
              && first.declaration.parent.children.indexOf(first.declaration) == i;
      hole.rank = !taken.contains(parameters.get(i).name)
              && (passed
                  || hole.rank > parameters.size() && parameters.get(i).name.equals(first.name))
          ? i
          : hole.rank;
    }
    Node wished = hole.rank < parameters.size() ? parameters.get(hole.rank) : null;
    String stem = wished != null                    ? wished.name
        : first.is("IDENTIFIER") && !first.isThis() ? first.name
                                                    : "value";
    hole.name = stem;
    for (int i = 2; !taken.add(hole.name); i++) {
      hole.name = stem + i;
    }
    Set<String> types = new LinkedHashSet<>();
    hole.arguments.stream()
        .filter(it -> !it.is("NULL_LITERAL"))
        .forEach(it -> types.add(typeOf(it)));
    types.remove(null);
    Refusal.when(types.size() > 1 || types.isEmpty() && wished == null,
        "the type of " + hole.name + " is not known, or not always the same");
    hole.type = types.isEmpty() ? wished.typeText : types.iterator().next();
    hole.isUnset = true;
    for (int i = 0; i < fragments.size(); i++) {
      hole.isUnset &= fragments.get(i).isFree(hole.arguments.get(i))
          && fragments.get(i).ignoresValueOf(hole.arguments.get(i).declaration);
    }
  }

  private static String typeOf(Node node) {
    Node variable = node.isVariable() ? node
        : node.is("IDENTIFIER") && node.declaration != null && node.declaration.isLocal()
        ? node.declaration
        : null;
    return variable != null && variable.typeText != null && !variable.typeText.contains("|")
        ? variable.typeText
        : Program.spell(node.type, node.unit);
  }

  private String resultType(Fragment fragment, Node output, boolean returns) {
    Node function = fragment.first().function();
    String type = output != null               ? typeOf(output)
        : fragment.isExpression()              ? typeOf(fragment.first())
        : !returns || function.isConstructor() ? "void"
                                               : function.typeText;
    boolean wider = fragment.isExpression() && !Effects.isPrimitive(fragment.first())
        && fragment.first().parent.is("RETURN") && model.typeText.equals(function.typeText)
        && !model.typeText.matches("[a-z]+");
    return type == null || wider ? model.typeText : type;
  }

  private String modifiers(List<Fragment> fragments) {
    Fragment template = fragments.get(0);
    boolean mustBeStatic = fragments.stream().anyMatch(it
        -> it.first().above(up -> up.parent == owner).isStatic()
            || it.first().above(up -> up.isCall() && up.callee().isThis()) != null);
    boolean needsInstance =
        !template
             .all(it
                 -> it.isThis() || it.is("NEW_CLASS") && it.declaration != null
                     || it.is("IDENTIFIER")
                         && (it.isUnresolved() ? it.isCallee() || it.isValue()
                                               : it.element != null
                                     && it.element.getEnclosingElement() instanceof TypeElement
                                     && !it.element.getModifiers().contains(Modifier.STATIC)))
             .isEmpty();
    // One that others can see might override a method of an unknown supertype.
    boolean hidden = model.has(Modifier.PRIVATE) || gate.program.ancestors(owner).contains(null)
        || owner.is("INTERFACE");
    return (hidden                                 ? "private "
                   : model.has(Modifier.PUBLIC)    ? "public "
                   : model.has(Modifier.PROTECTED) ? "protected "
                                                   : "")
        + (mustBeStatic || model.isStatic() && !needsInstance ? "static " : "");
  }

  private static String typeParameters(Fragment template, String text) {
    Node member = template.first().member();
    List<String> declared = new ArrayList<>();
    boolean used = false;
    for (Node parameter : member.children) {
      if (parameter.is("TYPE_PARAMETER")) {
        declared.add(parameter.text());
        used |= Arrays.asList(text.split("[^\\w$]+")).contains(parameter.words().get(0));
      }
    }
    return used ? "<" + String.join(", ", declared) + "> " : "";
  }
}
