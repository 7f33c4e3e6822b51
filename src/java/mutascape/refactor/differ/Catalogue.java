package mutascape.refactor.differ;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * What both sides offer to a caller: their public and protected members, and the package-private
 * ones that are ways into the program, since it does not call them itself or has no public ones.
 */
final class Catalogue {
  private static final List<String> OF_COLLECTIONS =
      Arrays.asList("add", "put", "get", "remove", "size", "contains");

  final Mapping mapping;
  /** What the search aims at. */
  final List<Call> targets = new ArrayList<>();
  /** Methods that only the program before has. */
  final Set<String> removed = new TreeSet<>();

  private final List<Call> sources = new ArrayList<>();
  private final Map<Class<?>, List<Call>> methods = new HashMap<>();
  private final Map<Class<?>, List<Call>> producers = new HashMap<>();
  private final List<Map<String, List<Field[]>>> fields =
      Arrays.asList(new HashMap<>(), new HashMap<>());

  Catalogue(Mapping mapping) {
    this.mapping = mapping;
    boolean hasPublic = mapping.classes.keySet()
                            .stream()
                            .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                            .anyMatch(it -> isExported(it) && !it.getDeclaringClass().isEnum());
    mapping.classes.forEach((old, now) -> {
      try {
        addConstructors(old, now);
        addMethods(old, hasPublic);
        addFields(old, now);
      } catch (LinkageError | TypeNotPresentException e) {
        removed.add(old.getName()); // a signature names a class that is not there
      }
    });
  }

  List<Call> methodsOf(Class<?> type) {
    return methods.getOrDefault(type, Collections.emptyList());
  }

  /** Constructors, constants and methods that give a value of one of the program's types. */
  List<Call> producersOf(Class<?> type) {
    return producers.computeIfAbsent(type, wanted -> {
      List<Call> found = new ArrayList<>(sources);
      found.removeIf(call -> !wanted.isAssignableFrom(Shape.of(call.result).raw));
      return found;
    });
  }

  /** Each field as both sides have it, by the name that a side has for the class. */
  List<Field[]> fieldsOf(int side, String type) {
    return fields.get(side).getOrDefault(type, Collections.emptyList());
  }

  private static boolean isExported(Method method) {
    return (method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0;
  }

  private void addConstructors(Class<?> type, Class<?> counterpart) {
    if (Modifier.isAbstract(type.getModifiers() | counterpart.getModifiers())) {
      return;
    }
    for (Constructor<?> old : Mapping.sorted(type.getDeclaredConstructors())) {
      for (Constructor<?> now : counterpart.getDeclaredConstructors()) {
        if (!Modifier.isPrivate(old.getModifiers() | now.getModifiers()) && !old.isSynthetic()
            && mapping.sameParameters(old, now)) {
          Call call = new Call(type, old, now);
          sources.add(call);
          targets.add(call);
        }
      }
    }
  }

  private void addMethods(Class<?> type, boolean hasPublic) {
    List<Call> own = new ArrayList<>();
    boolean isCollection =
        Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    mapping.methods(type).forEach((old, now) -> {
      boolean inProgram = mapping.before.defines(old.getDeclaringClass());
      if (now == null) {
        if (inProgram && isExported(old)) {
          removed.add(Mapping.describe(old));
        }
        return;
      }
      boolean isEntry = inProgram ? isExported(old) || !hasPublic || !mapping.before.calls(old)
                                  : isCollection && OF_COLLECTIONS.contains(old.getName())
              && Modifier.isPublic(old.getDeclaringClass().getModifiers());
      boolean isStatic = Modifier.isStatic(old.getModifiers());
      if (!isEntry || isStatic && old.getDeclaringClass() != type
          || type.isEnum() && isStatic && old.getName().startsWith("value")) {
        return;
      }
      Call call = new Call(type, old, now);
      own.add(call);
      targets.add(call);
      if (mapping.classes.containsKey(old.getReturnType())
          && mapping.on(1, old.getReturnType()) == now.getReturnType()) {
        sources.add(call);
      }
    });
    methods.put(type, own);
  }

  private void addFields(Class<?> type, Class<?> counterpart) {
    List<Field[]> pairs = new ArrayList<>();
    mapping.fields(type).forEach((old, now) -> {
      if (!old.isEnumConstant()) {
        pairs.add(new Field[] {old, now});
      }
      if (Modifier.isStatic(old.getModifiers()) && old.getDeclaringClass() == type) {
        Call read = new Call(type, old, now);
        if (mapping.classes.containsKey(old.getType())) {
          sources.add(read);
        }
        if (Modifier.isPublic(old.getModifiers()) && !old.isEnumConstant()) {
          targets.add(read);
        }
      }
    });
    fields.get(0).put(type.getName(), pairs);
    fields.get(1).put(counterpart.getName(), pairs);
  }
}
