package mutascape.refactor.mirror;

import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.TryTree;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/** All that evaluating some code may do. What is not known may do anything. */
final class Effects {
  static final String NULL = "NullPointerException";
  private static final String ANY = "any exception";
  private static final Pattern VALUE_TYPES = Pattern.compile(
      "java\\.(lang\\.(String|Math|StrictMath|Integer|Long|Short|Byte"
      + "|Double|Float|Character|Boolean|Enum|Class)|math\\.Big\\w+|util\\.(Objects|Optional|Locale)|time\\.\\w+)");
  private static final Pattern NOT_PURE = Pattern.compile(
      "random|now|getChars|setDefault|getDefault|forName|newInstance"
      + "|getInteger|getLong|getBoolean|getResource.*|map|flatMap|filter|ifPresent.*|or|orElseGet|transform");
  private static final Pattern NEVER_THROWS = Pattern.compile(
      "length|size|isEmpty|trim|strip|to(Upper|Lower)Case|toString|equals"
      + "|hashCode|abs|min|max|sqrt|pow|sin|cos|floor|ceil|round|isPresent|getClass|name|ordinal|contains(Key)?|(starts|ends)With|\\w+Value");
  private static final Pattern LIBRARY_READERS = Pattern.compile(
      "size|length|isEmpty|get|getKey|getValue|contains(Key|Value)?"
      + "|indexOf|charAt|equals|hashCode|toString|getClass|getOrDefault|peek|asList|of|unmodifiable\\w+|empty\\w+");
  private static final Pattern GETTERS =
      Pattern.compile("(get|is|has|to|as)([A-Z](?!.*(And|OrCreate)[A-Z]).*)?|size|length");

  /** Locals and the program's fields. */
  final Set<Node> reads = new HashSet<>();
  final Set<Node> writes = new HashSet<>();
  final Set<String> thrown = new HashSet<>();
  /** Of all state that is not a local. */
  boolean readsAny;
  boolean writesAny;
  /** It makes an object whose identity could matter. */
  boolean allocates;
  /** It may return, break or continue. */
  boolean jumps;
  /** The first call of which nothing is known, for messages. */
  String unknown;

  private boolean writesInTry;
  /** How many calls deep it is, where locals and jumps are the callee's own. */
  private int depth;
  private final Gate gate;
  private final Set<Node> skipped;
  private final Set<Node> entered = new HashSet<>();

  /** {@code skipped} are nodes that count as doing nothing. */
  Effects(Gate gate, Collection<Node> skipped) {
    this.gate = gate;
    this.skipped = new HashSet<>(skipped);
  }

  static Effects of(Gate gate, Node node) {
    return new Effects(gate, Collections.emptySet()).add(node);
  }

  /** Whether nobody could tell if it was evaluated. */
  boolean isQuiet() {
    return thrown.isEmpty() && !writesAny && writes.isEmpty();
  }

  /** Whether it gives the same again, as long as what it reads stays. */
  boolean isRepeatable() {
    return !writesAny && writes.isEmpty() && !allocates;
  }

  boolean commutesWith(Effects other) {
    Set<String> both = new HashSet<>(thrown);
    both.addAll(other.thrown);
    return !isFelt(other) && !other.isFelt(this)
        && (thrown.isEmpty() || other.thrown.isEmpty() || both.size() == 1 && !both.contains(ANY));
  }

  boolean disturbs(Effects other) {
    Set<Node> touched = new HashSet<>(other.reads);
    touched.addAll(other.writes);
    return !Collections.disjoint(writes, touched)
        || writesState() && (other.readsAny || other.writesAny)
        || writesAny && touched.stream().anyMatch(it -> it.isField() && !it.has(Modifier.FINAL));
  }

  Effects add(Node node) {
    if (node == null || skipped.contains(node) || node.isInType() || node.isClass()) {
      return this;
    } else if (node.is("LAMBDA_EXPRESSION")) {
      return this; // it runs later, and what it captures is final
    }
    node.children.forEach(this::add);
    if (node.isCall() || node.is("NEW_CLASS")) {
      call(node);
    } else if (node.is("IDENTIFIER", "MEMBER_SELECT") && node.isValue() && !node.isThis()
        && !node.name.equals("class")) {
      access(node);
    } else if (node.is("ARRAY_ACCESS")) {
      readsAny = true;
      writesAny |= node.isWritten();
      thrown.add(ANY);
    } else if (node.is("NEW_ARRAY")) {
      allocates = true;
      throwsIf(!((NewArrayTree) node.tree)
                    .getDimensions()
                    .stream()
                    .allMatch(it -> it instanceof LiteralTree),
          "NegativeArraySizeException");
    } else if (node.is("DIVIDE", "REMAINDER", "DIVIDE_ASSIGNMENT", "REMAINDER_ASSIGNMENT")) {
      Node divisor = node.last().unwrapped();
      throwsIf(!(divisor.tree instanceof LiteralTree && divisor.text().matches("[1-9].*"))
              && (node.type == null || !node.type.toString().matches("double|float")),
          "ArithmeticException");
    } else if (node.is("TYPE_CAST")) {
      throwsIf(!isPrimitive(node.last()) && !node.last().is("NULL_LITERAL"), "ClassCastException");
    } else if (node.is("PLUS", "PLUS_ASSIGNMENT")) {
      node.children.forEach(this::stringify);
    } else if (node.is("THROW", "ASSERT")) {
      thrown.add(ANY);
    } else if (node.is("RETURN", "BREAK", "CONTINUE", "YIELD")) {
      jumps |= depth == 0;
    } else if (node.is("SYNCHRONIZED")
        || node.is("TRY") && !((TryTree) node.tree).getResources().isEmpty()
        || node.is("ENHANCED_FOR_LOOP")
            && !String.valueOf(node.children.get(1).type).matches("java\\.util\\..*|.*\\]")) {
      anything(node);
    } else if (node.is("ENHANCED_FOR_LOOP", "MEMBER_REFERENCE", "SWITCH", "SWITCH_EXPRESSION")) {
      readsAny |= node.is("ENHANCED_FOR_LOOP");
      throwsIf(!node.is("MEMBER_REFERENCE") || mayBeNull(node.qualifier()), NULL);
    }
    throwsIf(mayUnbox(node), NULL);
    return this;
  }

  static boolean isPrimitive(Node node) {
    return node.type != null && node.type.getKind().isPrimitive();
  }

  private boolean writesState() {
    return writesAny || writes.stream().anyMatch(Node::isField);
  }

  /** Whether doing this before the other, and not after, could show. */
  private boolean isFelt(Effects other) {
    return disturbs(other) || !thrown.isEmpty() && (other.writesState() || other.writesInTry)
        || jumps && !other.isQuiet();
  }

  private void throwsIf(boolean condition, String exception) {
    if (condition) {
      thrown.add(exception);
    }
  }

  private static boolean mayUnbox(Node node) {
    return node.isValue()
        && String.valueOf(node.type).matches(
            "java\\.lang\\.(Integer|Long|Short|Byte|Double|Float|Character|Boolean)")
        && (isPrimitive(node.parent) && !node.parent.is("EQUAL_TO", "NOT_EQUAL_TO")
            || node.parent.is("CONDITIONAL_EXPRESSION", "PARENTHESIZED", "RETURN")
            || node.parent.children.stream().anyMatch(Effects::isPrimitive)
            || node.parent.isCall());
  }

  private static boolean mayBeNull(Node qualifier) {
    Node value = qualifier == null ? null : qualifier.unwrapped();
    return value != null && value.isValue() && !value.isThis()
        && !value.is("NEW_CLASS", "STRING_LITERAL", "PLUS") && !"class".equals(value.name);
  }

  /** Turning an object into text runs its code, which we take only to read. */
  private void stringify(Node operand) {
    readsAny |= !isPrimitive(operand) && !operand.is("PLUS", "STRING_LITERAL")
        && !VALUE_TYPES.matcher(String.valueOf(operand.type)).matches();
  }

  private void access(Node use) {
    throwsIf(mayBeNull(use.qualifier()), NULL);
    Node variable = use.declaration;
    if (variable == null) {
      boolean constant = use.element != null ? use.element.getModifiers().contains(Modifier.FINAL)
                                             : gate.trusting && use.name.matches("[A-Z][A-Z\\d_]*");
      readsAny |= !constant;
      writesAny |= use.isWritten();
    } else if (variable.isField() || depth == 0) {
      if (use.isWritten()) {
        writes.add(variable);
        writesInTry |= use.above(it -> it.is("TRY")) != null;
      }
      reads.add(variable);
      writesAny |= variable.has(Modifier.VOLATILE);
    }
  }

  private void call(Node call) {
    Node named = call.isCall() ? call.callee() : call;
    Node target = named.declaration;
    throwsIf(mayBeNull(named.qualifier()), NULL);
    String owner = named.element == null ? "" : named.element.getEnclosingElement().toString();
    boolean immutable = call.type != null
        && (call.type.getKind().isPrimitive()
            || VALUE_TYPES.matcher(gate.program.erasure(call.type)).matches());
    List<Node> arguments = call.isCall() ? call.arguments() : Collections.emptyList();
    boolean takesCode =
        arguments.stream().anyMatch(it -> it.is("LAMBDA_EXPRESSION", "MEMBER_REFERENCE"));
    if (call.isCall() && target != null && target.body() != null
        && !target.has(Modifier.SYNCHRONIZED) && entered.size() < 50
        && gate.program.overriders(target).isEmpty()) {
      if (entered.add(target)) {
        depth++;
        add(target.body());
        depth--;
      }
    } else if (!call.isCall()) {
      allocates = true;
      if (owner.matches("java\\.(lang|util|math|util\\.concurrent\\.atomic)\\.\\w+")
          && !owner.matches(".*(Thread|Timer|Scanner|Formatter|Random)")) {
        boolean bare = ((NewClassTree) call.tree).getArguments().isEmpty();
        readsAny |= !bare || owner.endsWith("Date");
        throwsIf(!bare, ANY);
      } else {
        anything(call);
      }
    } else if (!takesCode
        && (VALUE_TYPES.matcher(owner).matches() && !NOT_PURE.matcher(named.name).matches()
            || owner.matches("java\\.(lang|util)\\.\\w+")
                && LIBRARY_READERS.matcher(named.name).matches() && !owner.endsWith("Supplier"))) {
      readsAny |= !VALUE_TYPES.matcher(owner).matches();
      arguments.forEach(this::stringify);
      allocates |= !immutable
          && !named.name.matches("get(Key|Value|OrDefault)?|peek|orElse.*|requireNonNull");
      boolean never = NEVER_THROWS.matcher(named.name).matches();
      throwsIf(!never || arguments.stream().anyMatch(it -> !isPrimitive(it)), never ? NULL : ANY);
    } else if (gate.trusting && !takesCode && GETTERS.matcher(named.name).matches()) {
      readsAny = true;
    } else {
      anything(call);
    }
  }

  private void anything(Node node) {
    readsAny = true;
    writesAny = true;
    thrown.add(ANY);
    if (unknown == null) {
      unknown =
          node.isCall() ? node.callee().name + "()" : String.join(" ", node.words().subList(0, 2));
    }
  }
}
