package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.ANNOTATION_TYPE;
import static com.sun.source.tree.Tree.Kind.ENUM;
import static com.sun.source.tree.Tree.Kind.INTERFACE;
import static com.sun.source.tree.Tree.Kind.NEW_CLASS;
import static com.sun.source.tree.Tree.Kind.NULL_LITERAL;
import static com.sun.source.tree.Tree.Kind.PLUS;
import static com.sun.source.tree.Tree.Kind.STRING_LITERAL;
import static mutascape.refactor.mirror.NewerKinds.RECORD;

import com.sun.source.tree.NewClassTree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/**
 * What calls do: by the code that they may run if the program has it, else by {@link JdkEffects},
 * and else anything. A class has no subclasses but the program's, and an interface may have any.
 */
final class Calls {
  /** For those who trust conventions. */
  private static final Pattern READERS = Pattern.compile(
      "(get|is|has|to|as|contains)([A-Z](?!.*(And|OrCreate)[A-Z]).*)?|size|length|equals|hashCode|indexOf|charAt");

  private final EffectScanner scanner;
  private final Effects effects;
  private final Program program;

  Calls(EffectScanner scanner) {
    this.scanner = scanner;
    effects = scanner.effects;
    program = scanner.gate.program;
  }

  void call(Node call) {
    Node callee = call.callee();
    Node target = callee.declaration;
    if (target != null && target.isMethod()) {
      dispatch(target, callee);
    } else if (callee.element instanceof ExecutableElement && !callee.isThis()) {
      callLibrary(call, (ExecutableElement) callee.element);
    } else if (!callee.isSuper() || !program.extendsObject(callee.owner())) {
      callUnknown(callee.name);
    }
  }

  void construct(Node creation) {
    Node type =
        creation.type == null ? null : program.declarationOf(program.classOf(creation.type));
    NewClassTree tree = (NewClassTree) creation.tree;
    if (creation.element == null && (tree.getClassBody() == null || type == null)
        || tree.getEnclosingExpression() != null) {
      effects.doAnything("new " + creation.words().get(1));
    } else if (type != null && program.extendsObject(type) && !type.is(RECORD)) {
      scanner.initialise(type, creation);
      type.initialisers(false).forEach(scanner::enter);
      if (creation.declaration != null) {
        scanner.enter(creation.declaration);
      }
    } else {
      JdkEffects.Entry entry =
          type != null ? null : JdkEffects.ofConstructor(program.classOf(creation.type), program);
      apply(entry, "new " + creation.words().get(1), creation.arguments());
      effects.failIf(!creation.arguments().isEmpty(), Effects.Failure.ANY);
    }
  }

  void iterate(Node values) {
    boolean isArray = values.type != null && values.type.getKind() == TypeKind.ARRAY;
    TypeElement type = program.classOf(values.type);
    if (isArray || type != null && entryFor(type, "iterator", values) != null) {
      effects.readsContents = true;
      effects.failures.add(isArray ? Effects.Failure.NULL : Effects.Failure.ANY);
    } else {
      effects.doAnything("iterator()");
    }
  }

  /** Adds a call of toString, hashCode or equals on a value, unless that is null. */
  void onValue(Node value, String method) {
    if (value.is(PLUS, STRING_LITERAL) || isPlain(value)
        || value.type != null && value.type.getKind() == TypeKind.ARRAY) {
      return;
    }
    TypeElement type = program.classOf(value.type);
    Node declared = program.declarationOf(type);
    if (declared == null || declared.is(INTERFACE, RECORD) || !callOfObject(declared, method)) {
      callUnknown(method);
    }
  }

  /** False if a library's class may have the code. */
  private boolean callOfObject(Node type, String method) {
    if (program.inherits(
            type, "java.lang.CharSequence")) { // of which a builder calls other methods
      return false;
    }
    for (TypeElement above : program.ancestors(type)) {
      if (above == null
          || above.getKind().isClass() && program.declarationOf(above) == null
              && !JdkEffects.isRoot(above)) {
        return false;
      }
    }
    int parameters = method.equals("equals") ? 1 : 0;
    boolean isInherited = !type.is(ENUM);
    for (Node it : program.methodsNamed(method)) {
      boolean isAbove = program.isSubclass(type, it.parent);
      if ((isAbove || program.isSubclass(it.parent, type))
          && it.parameters().size() == parameters) {
        scanner.enter(it);
        isInherited &= !isAbove;
      }
    }
    return !isInherited || !method.equals("toString") || callOfObject(type, "hashCode");
  }

  private void dispatch(Node target, Node callee) {
    boolean isVirtual = !target.isStatic() && !target.has(Modifier.PRIVATE)
        && !target.isConstructor() && (callee.qualifier() == null || !callee.qualifier().isSuper());
    if (isVirtual && target.parent.is(INTERFACE, ANNOTATION_TYPE)
        || target.isConstructor() && !program.extendsObject(target.parent)) {
      callUnknown(callee.name);
      return;
    }
    List<Node> bodies = isVirtual ? program.overriders(target) : new ArrayList<>();
    bodies.add(target);
    bodies.removeIf(it -> it.has(Modifier.ABSTRACT));
    if (bodies.isEmpty()) {
      callUnknown(callee.name);
    } else if (target.isStatic()) {
      scanner.initialise(target.parent, callee);
    }
    effects.allocates |= Scopes.isVariadic(target);
    bodies.forEach(scanner::enter);
  }

  private void callLibrary(Node call, ExecutableElement method) {
    Node receiver = call.callee().qualifier();
    String name = call.callee().name;
    TypeElement owner = (TypeElement) method.getEnclosingElement();
    Node record = program.declarationOf(owner);
    if (record != null && record.is(RECORD)
        && record.members().stream().anyMatch(it -> it.isField() && it.name.equals(name))) {
      return;
    }
    boolean isFixed = method.getModifiers().contains(Modifier.STATIC)
        || method.getModifiers().contains(Modifier.FINAL);
    TypeElement type = receiver == null ? null : program.classOf(receiver.type);
    JdkEffects.Entry entry = isFixed ? JdkEffects.of(owner, name)
        : type == null               ? null
                                     : entryFor(type, name, receiver);
    if (entry == null && receiver != null && JdkEffects.isRoot(owner)
        && name.matches("toString|hashCode|equals")) {
      onValue(receiver, name);
      return;
    }
    apply(entry, name, call.arguments());
    effects.allocates |=
        entry != null && entry.allocates && !call.isPrimitive() && !JdkEffects.isValue(call.type);
  }

  /**
   * For a method that can be overridden, on a value of a library's type. Null if there is none. It
   * adds the program's own implementations.
   */
  private JdkEffects.Entry entryFor(TypeElement type, String name, Node receiver) {
    TypeElement exact = exactClassOf(receiver);
    JdkEffects.Entry entry = exact == null ? null : JdkEffects.ofExactly(exact, name);
    if (entry != null) {
      return entry;
    }
    entry = JdkEffects.ofAny(type, name, program);
    return entry != null && program.classes().stream().allMatch(it -> enterIfOfType(it, type, name))
        ? entry
        : null;
  }

  /** Adds a class's own code for a JDK type's method. False if that may not be all that it runs. */
  private boolean enterIfOfType(Node candidate, TypeElement type, String name) {
    Set<TypeElement> above = program.ancestors(candidate);
    if (candidate.members().stream().noneMatch(Node::isMethod)) {
      return true;
    } else if (!above.contains(type)) {
      return above.stream().noneMatch(it -> JdkEffects.mayBeViewedAs(it, type));
    }
    List<Node> own = new ArrayList<>(program.methodsNamed(name));
    own.removeIf(it -> it.body() == null || !program.isSubclass(candidate, it.parent));
    own.forEach(scanner::enter);
    return !own.isEmpty() && !name.equals("iterator");
  }

  /** The class of all that a variable is ever given, if only the program can give it anything. */
  private TypeElement exactClassOf(Node receiver) {
    Node variable = receiver.unwrapped().declaration;
    if (variable == null || receiver.is(NEW_CLASS)
        || !(variable.isListed()
            || variable.isField()
                && (variable.has(Modifier.PRIVATE) || variable.has(Modifier.FINAL))
                && !variable.parent.is(RECORD))) {
      return null;
    }
    List<Node> values = new ArrayList<>();
    values.add(variable.initializer());
    variable.uses.stream().filter(Node::isWritten).forEach(it -> values.add(it.parent.last()));
    values.removeIf(it -> it == null || it.is(NULL_LITERAL));
    Set<TypeElement> classes = new HashSet<>();
    for (Node value : values) {
      boolean isPlain = value.is(NEW_CLASS) && ((NewClassTree) value.tree).getClassBody() == null
          && value.arguments().size() <= JdkEffects.MOST_PLAIN_ARGUMENTS;
      classes.add(isPlain ? program.classOf(value.type) : null);
    }
    return classes.size() == 1 ? classes.iterator().next() : null;
  }

  private void apply(JdkEffects.Entry entry, String name, List<Node> arguments) {
    if (entry == null) {
      callUnknown(name);
      return;
    }
    effects.readsContents |= entry.reads;
    effects.writesContents |= entry.writes;
    effects.failIf(entry.mayThrow, Effects.Failure.ANY);
    for (Node argument : arguments) {
      effects.failIf(
          entry.rejectsNull && !argument.isPrimitive() && EffectScanner.mayBeNull(argument),
          Effects.Failure.NULL);
      if (entry.callsOnArguments != null) {
        entry.callsOnArguments.forEach(method -> onValue(argument, method));
        effects.readsContents |= argument.type != null && argument.type.getKind() == TypeKind.ARRAY;
      } else if (!isPlain(argument)) {
        callUnknown(name);
      }
    }
  }

  /**
   * Whether whoever is handed it can run no code of the program's. If it can change, it is read.
   */
  private boolean isPlain(Node value) {
    boolean isText = JdkEffects.isMutableText(value.type);
    effects.readsContents |= isText;
    return isText || value.isPrimitive() || value.is(NULL_LITERAL)
        || JdkEffects.isValue(value.type);
  }

  private void callUnknown(String name) {
    if (scanner.gate.trusting && READERS.matcher(name).matches()) {
      effects.readsAny = true;
    } else {
      effects.doAnything(name + "()");
    }
  }
}
