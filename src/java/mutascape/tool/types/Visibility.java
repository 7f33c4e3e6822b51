package mutascape.tool.types;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import mutascape.shared.wire.Message;

/** Follows which variables can be used during a walk, and numbers them and the scopes. */
final class Visibility {
  /** In the order of their declarations. */
  final List<Element> locals = new ArrayList<>();
  /** Locals and final fields that have no value yet. */
  final Set<Element> unassigned = new HashSet<>();

  private final Attributed file;
  private final Uses uses;
  private final Map<Element, Integer> variables = new LinkedHashMap<>();
  private final Map<Object, Integer> scopeIds = new HashMap<>();
  private final List<Message> scopes = new ArrayList<>();
  private final Map<List<Object>, Integer> callIds = new HashMap<>();
  private final List<Message> calls = new ArrayList<>();

  Visibility(Attributed file, Uses uses) {
    this.file = file;
    this.uses = uses;
  }

  int idOf(Element variable) {
    return variables.computeIfAbsent(variable, absent -> variables.size());
  }

  /** Whether it is a local variable, or a field of a class around the place. */
  boolean isVariableAt(TreePath place, Element variable) {
    return !variable.getKind().isField()
        || file.classesAround(place).stream().anyMatch(
            around -> file.inherits(file.trees.getElement(around), variable.getEnclosingElement()));
  }

  /** The number of the scope that a statement is in, as things stand now. */
  int scopeAt(TreePath place) {
    Tree parent = place.getParentPath().getLeaf();
    boolean standsForItself = parent.getKind() == Tree.Kind.TRY;
    Object key = Arrays.asList(standsForItself ? place.getLeaf() : parent, new ArrayList<>(locals),
        new HashSet<>(unassigned));
    return scopeIds.computeIfAbsent(key, absent -> {
      scopes.add(describeScope(place));
      return scopes.size() - 1;
    });
  }

  /** `start` gives the offset of a declaration. */
  void describe(Message reply, ToLongFunction<Tree> start) {
    List<Message> described = new ArrayList<>();
    for (Element variable : variables.keySet()) {
      TreePath declaration = uses.declarations.get(variable);
      boolean isFinal = variable.getModifiers().contains(Modifier.FINAL);
      described.add(new Message()
                        .with("name", variable.getSimpleName().toString())
                        .with("type", file.table.idOfChoice(variable.asType()))
                        .with("declared_at",
                            declaration == null ? 0 : start.applyAsLong(declaration.getLeaf()))
                        .with("is_local", !variable.getKind().isField())
                        .with("is_final", isFinal || uses.captured.contains(variable)));
    }
    reply.with("variables", described).with("scopes", scopes).with("calls", calls);
  }

  private Message describeScope(TreePath place) {
    List<Element> readable = readableAt(place);
    List<Integer> variableIds = new ArrayList<>();
    readable.forEach(variable -> variableIds.add(idOf(variable)));
    List<Object> names = new ArrayList<>();
    locals.forEach(local -> names.add(local.getSimpleName()));
    List<Integer> callable = new ArrayList<>();
    new Alternatives(file)
        .callsAt(place, readable)
        .forEach((java, type) -> callable.add(idOfCall(java, file.table.idOfChoice(type))));
    return new Message()
        .with("variables", variableIds)
        .with("local_names", names)
        .with("needs_met", uses.needs.metAt(place))
        .with("calls", callable)
        .with("result", file.resultAt(place))
        .with("is_in_loop", Needs.loopAround(place, false) != null);
  }

  private int idOfCall(String java, int type) {
    return callIds.computeIfAbsent(Arrays.asList(java, type), absent -> {
      calls.add(new Message().with("java", java).with("type", type));
      return calls.size() - 1;
    });
  }

  /** The latest local variable comes first, and the fields of the outermost class last. */
  private List<Element> readableAt(TreePath place) {
    List<Element> readable = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (int i = locals.size() - 1; i >= 0; i--) {
      Element local = locals.get(i);
      boolean isCaptured = Uses.functionOf(uses.declarations.get(local)) != Uses.functionOf(place);
      if (names.add(local.getSimpleName().toString())
          && !(isCaptured && uses.assigned.contains(local))) {
        readable.add(local);
      }
    }
    for (TreePath around : file.classesAround(place)) {
      TypeElement type = (TypeElement) file.trees.getElement(around);
      boolean hasInstance = file.hasInstance(place, around);
      for (Element field : fieldsOf(type)) {
        if (names.add(field.getSimpleName().toString())
            && (hasInstance || Attributed.isStatic(field))) {
          readable.add(field);
        }
      }
    }
    readable.removeAll(unassigned);
    return readable;
  }

  /** Its own come first. */
  private List<Element> fieldsOf(TypeElement type) {
    List<Element> fields = new ArrayList<>(ElementFilter.fieldsIn(type.getEnclosedElements()));
    List<Element> inherited = new ArrayList<>(ElementFilter.fieldsIn(file.membersOf(type)));
    inherited.sort(Comparator.comparing(field -> field.getSimpleName().toString()));
    fields.addAll(inherited);
    return fields;
  }
}
