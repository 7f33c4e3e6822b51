package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.EXPRESSION_STATEMENT;
import static com.sun.source.tree.Tree.Kind.IDENTIFIER;
import static com.sun.source.tree.Tree.Kind.LAMBDA_EXPRESSION;
import static com.sun.source.tree.Tree.Kind.MEMBER_REFERENCE;
import static com.sun.source.tree.Tree.Kind.MEMBER_SELECT;
import static com.sun.source.tree.Tree.Kind.NULL_LITERAL;
import static com.sun.source.tree.Tree.Kind.RETURN;

import com.sun.source.tree.LiteralTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;

/** Writes a method's body for the place of a call. */
final class Inliner {
  private final Node method;
  private final Gate gate;

  Inliner(Node method, Gate gate) {
    this.method = method;
    this.gate = gate;
  }

  /** Whether the method is one expression. */
  boolean isExpression() {
    List<Node> statements = method.body().children;
    return statements.size() == 1 && statements.get(0).is(RETURN, EXPRESSION_STATEMENT)
        && statements.get(0).last() != null;
  }

  /** {@code taken} are the names that other calls have added to their callers. */
  void inline(Node call, Change change, boolean cast, Set<String> taken) {
    Node body = method.body();
    Node statement = Expressions.statementOf(call);
    Change inner = new Change();
    List<Code> before = new ArrayList<>();
    bindReceiver(call, inner);
    Set<String> used = new HashSet<>();
    call.member()
        .all(it
            -> it.isLocal()
                    && (it.parent.contains(call)
                        || statement != null && statement.parent.contains(it)
                            && it.start > call.start)
                || it.is(IDENTIFIER) && !it.isCallee()
                    && (it.declaration == null || !it.declaration.isLocal()))
        .forEach(it -> used.add(it.name));
    for (Node local : body.all(Node::isLocal)) {
      rename(local, unique(local.name, used, call, taken), inner);
    }
    List<Node> arguments = call.arguments();
    boolean direct = true;
    for (int i = arguments.size() - 1; i >= 0; i--) {
      Node parameter = method.parameters().get(i);
      Node argument = arguments.get(i);
      if (canSubstitute(parameter, argument, arguments, direct)) {
        for (Node use : parameter.uses) {
          inner.replace(use,
              Expressions.moved(
                  change.render(argument), argument, parameter, use, cast, gate.program));
        }
      } else {
        direct = false;
        String name = unique(parameter.name, used, call, taken);
        rename(parameter, name, inner);
        before.add(0,
            Code.of(parameter.typeText, " ", Code.name(name, parameter), " = ",
                change.render(argument), ";"));
      }
    }
    List<Node> returns = body.all(it -> it.is(RETURN) && it.function() == method);
    boolean alone = call.parent.is(EXPRESSION_STATEMENT) && call.parent == statement;
    boolean tail = call.parent.is(RETURN)
            && (Objects.equals(call.function().typeText, method.typeText)
                || returns.size() > 1 && !method.typeText.matches("[a-z]+"))
        || alone && "void".equals(method.typeText) && statement.parent.last() == statement
            && statement.parent.parent.isMethod();
    String from = body.children.isEmpty() ? "" : body.unit.indentAt(body.children.get(0).start);
    String to = call.unit.indentAt((statement == null ? call : statement).start);
    if (tail || alone && !isExpression()
        || alone && method.body().last().is(EXPRESSION_STATEMENT)) {
      Code code = statements(tail ? Collections.emptyList() : returns, inner, body.end - 1)
                      .indented(from, to);
      if (code.text.length() > 0) {
        before.add(code);
      }
      Code all = Code.join(before, call.unit.breakAt(statement.start));
      boolean bare = statement.isListed() || before.size() == 1 && isExpression();
      change.replace(statement, bare ? all : Code.of("{ ", all, " }"));
      return;
    }
    Node last = body.last();
    Refusal.when(last == null
            || !isExpression()
                && (returns.size() != 1 || returns.get(0) != last || last.last() == null),
        "it returns from several places, and its call is part of an expression");
    if (!isExpression()) {
      before.add(statements(Collections.emptyList(), inner, last.start).indented(from, to));
    }
    if (!before.isEmpty()) {
      Refusal.when(statement == null, "its call is in no statement before which its own could go");
      Effects effects = Effects.of(gate, call);
      Passage passage = new Passage(gate, statement, call, Collections.singleton(call));
      Refusal.when(!passage.allows(effects), passage.obstacle(effects));
      change.insertBefore(statement, Code.join(before, call.unit.breakAt(statement.start)));
    }
    Node value = last.last();
    Code code = inner.render(value).indented(from, call.unit.indentAt(call.start));
    if (alone && !Expressions.isStatementExpression(value)) {
      change.replace(statement, "{ ", method.typeText, " unused = ", code, "; }");
    } else {
      Node shape = value.is(IDENTIFIER) && method.parameters().contains(value.declaration)
              && code.text.indexOf(" ") >= 0
          ? null
          : value;
      change.replace(call,
          last.is(RETURN) ? Expressions.moved(shape == null ? Code.of("(", code, ")") : code, value,
              method, call, cast, gate.program)
                          : code);
    }
  }

  /** The body up to a position. The returns that are given leave only the body. */
  private Code statements(List<Node> returns, Change inner, int end) {
    Node body = method.body();
    boolean labelled = returns.stream().anyMatch(it -> it != body.last());
    for (Node exit : returns) {
      Node value = exit.last();
      Code done = value == null || Effects.of(gate, value).isQuiet()
          ? Code.of()
          : Code.of(Expressions.isStatementExpression(value) ? "" : method.typeText + " unused = ",
              inner.render(value), ";");
      inner.replace(exit,
          exit == body.last()           ? done
              : done.text.length() == 0 ? "break " + method.name + ";"
                                        : Code.of("{ ", done, " break " + method.name + "; }"));
    }
    String text = body.unit.text;
    int start = body.start + 1;
    while (start < end && Character.isWhitespace(text.charAt(start))) {
      start++;
    }
    while (end > start && Character.isWhitespace(text.charAt(end - 1))) {
      end--;
    }
    Code code = inner.render(body.unit, start, end);
    Map.Entry<Integer, String> comment = body.unit.comments.lowerEntry(end);
    if (comment != null && comment.getValue().startsWith("//")
        && comment.getKey() + comment.getValue().length() == end) {
      code.add(
          body.unit.newline, body.unit.indentAt(start)); // what follows must not join the comment
    }
    String indent = body.unit.indentAt(start);
    return !labelled
        ? code
        : Code.of(method.name, ": {",
            Code.of(body.unit.newline, indent, code).indented(indent, indent + body.unit.step()),
            body.unit.newline, indent, "}");
  }

  /** Makes the body's own members those of what the method is called on. */
  private void bindReceiver(Node call, Change inner) {
    Node receiver = call.callee().qualifier();
    if (method.parent.contains(call)
        && (method.isStatic() ? receiver == null || !receiver.isValue()
                              : call.owner() == method.parent
                    && (receiver == null
                        || receiver.is(IDENTIFIER) && receiver.name.equals("this")))) {
      return;
    }
    Node body = method.body();
    Refusal.when(body.has(it -> it.isThis() && it.name.equals("super") || it.isClass()),
        "its body means something else in another class");
    Refusal.when(
        body.has(it -> it.isUnresolved() && it.is(IDENTIFIER) && (it.isValue() || it.isCallee())),
        "its body uses unknown names");
    List<Node> own = body.all(it
        -> it.is(IDENTIFIER)
            && (it.isThis()
                || it.element != null && !it.isInType()
                    && (it.element.getKind().isField()
                        || it.element.getKind() == ElementKind.METHOD)));
    if (receiver == null || receiver.isThis()) {
      Refusal.when(!method.isStatic() && call.owner() != method.parent
              && own.stream().anyMatch(Node::isThis),
          "'this' would be another object");
      return;
    }
    if (receiver.isValue()) {
      Effects effects = Effects.of(gate, receiver);
      Effects failing = Effects.of(gate, receiver);
      failing.failures.add(Effects.Failure.NULL);
      Node first = own.stream()
                       .filter(it
                           -> it.isThis() ? it.parent.is(MEMBER_SELECT)
                                          : !it.element.getModifiers().contains(Modifier.STATIC))
                       .findFirst()
                       .orElse(null);
      Refusal.when(!receiver.is(IDENTIFIER, MEMBER_SELECT) || !effects.isRepeatable()
              || Effects.of(gate, body).disturbs(effects)
              || call.arguments().stream().anyMatch(it -> !Effects.of(gate, it).isQuiet())
              || !method.isStatic()
                  && (first == null || first.isWritten()
                      || !new Passage(gate, body.children.get(0), first, own).allows(failing)),
          "its receiver would be evaluated, or found null, at another time");
    }
    for (Node use : own) {
      if (use.isThis()) {
        inner.replace(use, receiver);
      } else {
        inner.qualify(use,
            use.element.getModifiers().contains(Modifier.STATIC) && receiver.isValue()
                ? use.element.getEnclosingElement().getSimpleName().toString()
                : receiver);
      }
    }
  }

  /**
   * {@code direct} says that no later argument has become a variable, which this would overtake.
   */
  private boolean canSubstitute(
      Node parameter, Node argument, List<Node> arguments, boolean direct) {
    Effects effects = Effects.of(gate, argument);
    if (parameter.isPrimitive() && argument.type != null && !argument.isPrimitive()) {
      effects.failures.add(Effects.Failure.NULL);
    }
    boolean independent = arguments.stream().allMatch(
        it -> it == argument || Effects.of(gate, it).commutesWith(effects));
    boolean simple = argument.is(IDENTIFIER, MEMBER_SELECT) || argument.tree instanceof LiteralTree;
    if (parameter.uses.stream().anyMatch(Node::isWritten) || !independent
        || parameter.uses.size() > 1 && !simple
        || argument.is(NULL_LITERAL, LAMBDA_EXPRESSION, MEMBER_REFERENCE)
            && parameter.uses.stream().anyMatch(it -> !it.parent.isCall())
        || !direct && !effects.isQuiet()) {
      return false;
    }
    for (Node use : parameter.uses) {
      Passage passage =
          new Passage(gate, method.body().children.get(0), use, Collections.emptySet());
      if (!passage.allows(effects)
          || use.function() != method
              && argument.has(it
                  -> it.declaration != null
                      && it.declaration.uses.stream().anyMatch(Node::isWritten))) {
        return false;
      }
    }
    return !parameter.uses.isEmpty() || effects.isQuiet();
  }

  private static String unique(String name, Set<String> used, Node call, Set<String> taken) {
    String free = name;
    for (int i = 2; used.contains(free) || !taken.add(call.member().start + " " + free); i++) {
      free = name + i;
    }
    return free;
  }

  private static void rename(Node local, String name, Change inner) {
    inner.replace(
        local.unit, local.nameStart, local.nameStart + local.name.length(), Code.name(name, local));
    local.uses.forEach(use -> inner.replace(use, Code.name(name, use)));
  }
}
