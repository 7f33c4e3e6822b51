package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.BLOCK;
import static com.sun.source.tree.Tree.Kind.IDENTIFIER;
import static com.sun.source.tree.Tree.Kind.INTERFACE;
import static com.sun.source.tree.Tree.Kind.LAMBDA_EXPRESSION;
import static com.sun.source.tree.Tree.Kind.MEMBER_REFERENCE;
import static com.sun.source.tree.Tree.Kind.NEW_ARRAY;
import static com.sun.source.tree.Tree.Kind.NEW_CLASS;
import static com.sun.source.tree.Tree.Kind.RETURN;
import static com.sun.source.tree.Tree.Kind.TRY;
import static com.sun.source.tree.Tree.Kind.TYPE_PARAMETER;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.TryTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Makes a method of a fragment, and of those others that differ from it only in values. */
final class ExtractMethod extends Refactoring {
  /** Scores that are closer than this keep the order of the text. */
  private static final double SCORE_STEP = 0.02;
  /** A call of another class's new method more often stands for new code than for old. */
  private static final double ALIKE_IN_ANOTHER_CLASS = 0.8;
  /** So many of its first tokens name a statement among the parts. */
  private static final int TOKENS_IN_A_PART = 8;

  private final Node model;
  private final List<Fragment> found;
  private final Node owner;
  private final Node anchor;
  private Gate gate;

  private ExtractMethod(Node model, List<Fragment> found, Matching matching) {
    super("Extract Method", sources(found), model.name);
    this.model = model;
    this.found = found;
    Node wished = matching.originalOf(model.parent);
    Node first = found.get(0).first();
    // A static one is made beside its code, and moves on from there as any other would.
    owner = model.isStatic() && (wished == null || !wished.contains(first))
        ? first.above(matching.classes::containsKey)
        : wished;
    Node before = null;
    for (Node member : model.parent.members().subList(0, model.parent.members().indexOf(model))) {
      before = matching.originalOf(member) != null && matching.originalOf(member).parent == owner
          ? matching.originalOf(member)
          : before;
    }
    Node caller = first.above(it -> it.parent == owner);
    anchor = before != null && (!before.isField() || caller == null) ? before : caller;
    found.get(0)
        .all(it
            -> it.tree instanceof StatementTree && !it.is(BLOCK) && !it.isParameter()
                || it == first)
        .forEach(it
            -> parts.add(String.join(
                " ", it.gist().subList(0, Math.min(it.gist().size(), TOKENS_IN_A_PART)))));
  }

  static List<Refactoring> find(Matching matching) {
    List<Refactoring> refactorings = new ArrayList<>();
    List<Node> methods = new ArrayList<>(matching.come);
    matching.newClasses.forEach(
        type -> type.members().stream().filter(Node::isStatic).forEach(methods::add));
    for (Node method : methods) {
      List<Fragment> fragments = new ArrayList<>();
      if (method.body() == null || method.isConstructor() || method.body().children.isEmpty()) {
        continue;
      }
      matching.edited().forEach((old, now) -> {
        for (Node use : now.all(it
                 -> (it.isCallee() || it.is(MEMBER_REFERENCE)) && it.name.equals(method.name)
                     && (it.declaration == method
                         || it.declaration == null
                             && (it.qualifier() == null || it.qualifier().isThis())
                             && (!it.isCallee()
                                 || Scopes.takes(method, it.parent.arguments().size()))))) {
          Fragment fragment =
              Fragment.locate(old, method, use.isCallee() ? use.parent : use, fragments);
          boolean isAtHome = method.parent.contains(now);
          if (fragment != null && (isAtHome || fragment.score >= ALIKE_IN_ANOTHER_CLASS)) {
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
  void apply(Gate given) {
    gate = given;
    Refusal.when(anchor == null, "its code is in another class");
    List<Fragment> ranked = new ArrayList<>(found);
    ranked.sort(Comparator.comparingDouble(it -> - Math.round(it.score / SCORE_STEP)));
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
        return;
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
    for (Node up = template.first().parent; !up.isClass() && !up.is(LAMBDA_EXPRESSION);
         up = up.parent) {
      if (up.isMethod()) {
        ((MethodTree) up.tree).getThrows().forEach(it -> possible.add(it.toString()));
      } else if (up.is(TRY)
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
    Refusal.when(fragments.stream().anyMatch(it
                     -> !owner.contains(it.first())
                         || it.first().owner() != owner && !it.all(Node::isThis).isEmpty()),
        "its code is in another class");
    Parameters differences = new Parameters(fragments, model, gate);
    List<Parameters.Hole> holes = differences.holes;
    Change inner = new Change();
    List<Code> parameters = new ArrayList<>();
    List<Object> lines = new ArrayList<>();
    Code result = output == null ? null : Code.name(output.name, output);
    for (Parameters.Hole hole : holes) {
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
        && !output.initializer().is(NEW_ARRAY) && !output.sharesDeclaration();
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
    Change change = Imports.asInRewrite(new Change(), unit, model.unit, header.toString());
    change.addMember(anchor,
        Code.of(header, " {", unit.newline, inside, Code.join(lines, unit.newline + inside),
            unit.newline, indent, "}"));
    for (int i = 0; i < fragments.size(); i++) {
      Fragment fragment = fragments.get(i);
      List<Node> arguments = new ArrayList<>();
      for (Parameters.Hole hole : holes) {
        if (!hole.isUnset) {
          arguments.add(hole.arguments.get(i));
        }
      }
      Node own = fragment.output();
      Node due = output == null ? null : differences.twins.get(output).get(i);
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

  private String resultType(Fragment fragment, Node output, boolean returns) {
    Node function = fragment.first().function();
    String type = output != null               ? Parameters.typeOf(output)
        : fragment.isExpression()              ? Parameters.typeOf(fragment.first())
        : !returns || function.isConstructor() ? "void"
                                               : function.typeText;
    boolean wider = fragment.isExpression() && !fragment.first().isPrimitive()
        && fragment.first().parent.is(RETURN) && model.typeText.equals(function.typeText)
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
                 -> it.isThis() || it.is(NEW_CLASS) && it.declaration != null
                     || it.is(IDENTIFIER)
                         && (it.isUnresolved() ? it.isCallee() || it.isValue()
                                               : it.element != null
                                     && it.element.getEnclosingElement() instanceof TypeElement
                                     && !it.element.getModifiers().contains(Modifier.STATIC)))
             .isEmpty();
    // One that others can see might override a method of an unknown supertype.
    boolean hidden = model.has(Modifier.PRIVATE) || gate.program.ancestors(owner).contains(null)
        || owner.is(INTERFACE);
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
      if (parameter.is(TYPE_PARAMETER)) {
        declared.add(parameter.text());
        used |= Arrays.asList(text.split("[^\\w$]+")).contains(parameter.words().get(0));
      }
    }
    return used ? "<" + String.join(", ", declared) + "> " : "";
  }
}
