package mutascape.refactor.differ;

import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mutascape.refactor.source.Pairing;

/** Which class, method and field of the program before is which of the program after. */
final class Mapping {
  /** How alike two bodies must be to count as one method under two names. */
  private static final double RENAMED = 0.6;
  /** Likewise for two classes, by their members' names: more in common than not. */
  private static final double RENAMED_CLASS = 0.5;

  final Version before;
  final Version after;
  /** Of the classes that source code in their package can name. */
  final Map<Class<?>, Class<?>> classes = new LinkedHashMap<>();
  /** Each method whose code is not the same on the other side; a pair counts once. */
  final List<Version.Body> changes = new ArrayList<>();
  /** "a is now b", for the report. */
  final Set<String> renames = new TreeSet<>();

  private final Map<String, String> oldNames = new HashMap<>();
  private final List<Class<?>> newClasses;

  Mapping(Version before, Version after) {
    this.before = before;
    this.after = after;
    newClasses = nameable(after);
    List<Class<?>> olds = new ArrayList<>();
    List<Class<?>> news = new ArrayList<>(newClasses);
    Map<String, Class<?>> byName = new HashMap<>();
    news.forEach(type -> byName.put(type.getName(), type));
    for (Class<?> old : nameable(before)) {
      if (news.remove(byName.get(old.getName()))) {
        classes.put(old, byName.get(old.getName()));
      } else {
        olds.add(old);
      }
    }
    Pairing.take(olds, news, RENAMED_CLASS, this::likeness).forEach((old, now) -> {
      classes.put(old, now);
      renamed(old.getName(), now.getName(), "");
      oldNames.put(now.getSimpleName(), old.getSimpleName());
    });
    findChanges();
  }

  /** A type of the model before as the given side has it. Null if it has none. */
  Class<?> on(int side, Class<?> type) {
    if (side == 0 || type.getClassLoader() == null) {
      return type;
    } else if (type.isArray()) {
      Class<?> element = on(side, type.getComponentType());
      return element == null ? null : Array.newInstance(element, 0).getClass();
    }
    try {
      return before.defines(type) ? classes.get(type) : after.model.own(type);
    } catch (ClassNotFoundException | LinkageError e) {
      return null;
    }
  }

  /** Whether two outcomes are the same, but for the names of what was renamed. */
  boolean agree(String old, String now) {
    return old.equals(now) || !oldNames.isEmpty() && inOldNames(old).equals(inOldNames(now));
  }

  /** Each method that a class declares or inherits, with its counterpart or null. */
  Map<Method, Method> methods(Class<?> type) {
    List<Method> olds = methodsOf(before, type);
    List<Method> news = methodsOf(after, classes.get(type));
    Map<Method, Method> pairs = new TreeMap<>(Comparator.comparing(Method::toString));
    pairs.putAll(Pairing.take(
        olds, news, 1, (a, b) -> a.getName().equals(b.getName()) && sameParameters(a, b) ? 1 : 0));
    news.removeIf(method -> after.body(method) == null);
    Map<Method, Method> guessed = Pairing.take(olds, news, RENAMED, this::likeness);
    for (Method old : olds) {
      pairs.put(old, null);
      Method moved = Modifier.isStatic(old.getModifiers()) ? moved(old) : null;
      if (moved != null) {
        guessed.put(old, moved);
      }
    }
    guessed.forEach((old, now) -> {
      if (!describe(old).equals(describe(now))) {
        renames.add(describe(old) + " is now " + describe(now));
      }
    });
    pairs.putAll(guessed);
    return pairs;
  }

  /**
   * The fields that a class declares or inherits, that are not private and that both sides have.
   */
  Map<Field, Field> fields(Class<?> type) {
    List<Field> olds = fieldsOf(before, type);
    List<Field> news = fieldsOf(after, classes.get(type));
    Map<Field, Field> pairs = Pairing.take(olds, news, 1, (a, b) -> {
      boolean stayed = classes.get(a.getDeclaringClass()) == b.getDeclaringClass();
      boolean hides = !stayed && declares(classes.get(a.getDeclaringClass()), a.getName());
      return a.getName().equals(b.getName()) && sameKind(a, b) && !hides ? stayed ? 2 : 1 : 0;
    });
    // Where a name has gone to another field, as in a swap, equal names prove nothing.
    pairs.entrySet().removeIf(pair -> changedPlace(pair.getKey(), pair.getValue()));
    Pairing
        .take(olds, news, 1,
            (a, b) -> a.isEnumConstant() && sameKind(a, b) && place(a) == place(b) ? 1 : 0)
        .forEach((old, now) -> {
          pairs.put(old, now);
          renamed(old.getName(), now.getName(), type.getName() + ".");
        });
    return pairs;
  }

  static String describe(Member member) {
    return member.getDeclaringClass().getName() + "." + member.getName();
  }

  boolean sameParameters(Executable old, Executable now) {
    return Arrays.equals(Arrays.stream(old.getParameterTypes()).map(it -> on(1, it)).toArray(),
        now.getParameterTypes());
  }

  private void renamed(String old, String now, String owner) {
    oldNames.put(now, old);
    renames.add(owner + old + " is now " + owner + now);
  }

  private String inOldNames(String text) {
    List<String> names = new ArrayList<>(oldNames.keySet());
    names.sort(Comparator.comparing(String::length).reversed());
    for (String name : names) {
      if (text.contains(name)) {
        text = text.replaceAll("(?<![\\w])" + Pattern.quote(name) + "(?![\\w])",
            Matcher.quoteReplacement(oldNames.get(name)));
      }
    }
    return text;
  }

  private static List<Class<?>> nameable(Version version) {
    List<Class<?>> found = new ArrayList<>();
    for (String name : version.classes.keySet()) {
      try {
        Class<?> type = version.model.loadClass(name);
        if (isNameable(type) && !type.isSynthetic() && !type.isAnnotation()) {
          type.getDeclaredMethods();
          type.getDeclaredFields();
          type.getDeclaredConstructors();
          found.add(type);
        }
      } catch (ClassNotFoundException | LinkageError | SecurityException e) {
        continue; // it needs a library that is not there, so no caller can use it either
      }
    }
    return found;
  }

  static boolean isNameable(Class<?> type) {
    return type == null
        || type.getCanonicalName() != null && !Modifier.isPrivate(type.getModifiers())
        && isNameable(type.isArray() ? type.getComponentType() : type.getEnclosingClass());
  }

  private double likeness(Class<?> old, Class<?> now) {
    if (old.isInterface() != now.isInterface() || old.isEnum() != now.isEnum()) {
      return 0;
    }
    return Pairing.dice(memberNames(old), memberNames(now))
        + (old.getSimpleName().equals(now.getSimpleName()) ? 1 : 0);
  }

  private static List<String> memberNames(Class<?> type) {
    List<String> names = new ArrayList<>();
    for (Method method : type.getDeclaredMethods()) {
      names.add(method.getName() + method.getParameterCount());
    }
    for (Field field : type.getDeclaredFields()) {
      names.add(field.getName());
    }
    if (names.isEmpty()) {
      names.add(String.valueOf(type.getSuperclass()));
    }
    return names;
  }

  private double likeness(Method old, Method now) {
    if (before.body(old) == null) {
      return 0;
    } else if (old.getName().equals(now.getName())) {
      return accepts(now.getParameterTypes(), old.getParameterTypes()) ? 2 : 0;
    }
    return sameParameters(old, now) && on(1, old.getReturnType()) == now.getReturnType()
            && !before.bodies.containsKey(key(old.getDeclaringClass(), now))
        ? Pairing.dice(before.body(old).outline, after.body(now).outline)
        : 0;
  }

  /** The key of a method after, had it been in a class before. */
  private String key(Class<?> owner, Method now) {
    return owner.getName() + "." + now.getName() + after.body(now).descriptor;
  }

  /** Whether a call that was written for the old parameters still compiles. */
  private boolean accepts(Class<?>[] now, Class<?>[] old) {
    List<Class<?>> widening = Arrays.asList(int.class, long.class, float.class, double.class);
    boolean fits = now.length == old.length;
    for (int i = 0; fits && i < old.length; i++) {
      Class<?> given = on(1, old[i]);
      fits = given != null && now[i].isAssignableFrom(given)
          || widening.contains(given) && widening.indexOf(given) < widening.indexOf(now[i]);
    }
    return fits;
  }

  private Method moved(Method old) {
    for (Class<?> type : newClasses) {
      for (Method now : type.getDeclaredMethods()) {
        if (now.getName().equals(old.getName()) && Modifier.isStatic(now.getModifiers())
            && !Modifier.isPrivate(now.getModifiers()) && sameParameters(old, now)
            && before.body(old) != null && !before.bodies.containsKey(key(type, now))
            && Pairing.dice(before.body(old).outline, after.body(now).outline) >= RENAMED) {
          return now;
        }
      }
    }
    return null;
  }

  private static List<Method> methodsOf(Version version, Class<?> type) {
    List<Method> all = new ArrayList<>();
    for (Class<?> up = type; up != null && version.defines(up); up = up.getSuperclass()) {
      all.addAll(sorted(up.getDeclaredMethods()));
    }
    all.addAll(sorted(type.getMethods()));
    Map<String, Method> visible = new LinkedHashMap<>();
    for (Method method : all) {
      if (!method.isSynthetic() && !Modifier.isPrivate(method.getModifiers())
          && !isBridged(method, type)) {
        visible.putIfAbsent(method.getName() + Arrays.toString(method.getParameterTypes()), method);
      }
    }
    return new ArrayList<>(visible.values());
  }

  /** Whether a generic method is overridden with other parameter types, and so cannot be named. */
  private static boolean isBridged(Method method, Class<?> type) {
    if (method.getDeclaringClass() == type
        || Arrays.equals(method.getGenericParameterTypes(), method.getParameterTypes())) {
      return false;
    }
    return Arrays.stream(type.getDeclaredMethods())
        .anyMatch(it
            -> !it.isBridge() && it.getName().equals(method.getName())
                && it.getParameterCount() == method.getParameterCount());
  }

  static <T> List<T> sorted(T[] members) {
    Arrays.sort(members, Comparator.comparing(Object::toString));
    return Arrays.asList(members);
  }

  private static List<Field> fieldsOf(Version version, Class<?> type) {
    Map<String, Field> visible = new LinkedHashMap<>();
    for (Class<?> up = type; up != null && version.defines(up); up = up.getSuperclass()) {
      for (Field field : up.getDeclaredFields()) {
        visible.putIfAbsent(field.getName(), field);
      }
    }
    visible.values().removeIf(it -> it.isSynthetic() || Modifier.isPrivate(it.getModifiers()));
    return new ArrayList<>(visible.values());
  }

  private boolean sameKind(Field old, Field now) {
    return on(1, old.getType()) == now.getType()
        && Modifier.isStatic(old.getModifiers()) == Modifier.isStatic(now.getModifiers());
  }

  private boolean changedPlace(Field old, Field now) {
    Field[] olds = old.getDeclaringClass().getDeclaredFields();
    Field[] news = now.getDeclaringClass().getDeclaredFields();
    return !old.isEnumConstant() && olds.length == news.length && place(old) != place(now);
  }

  private static int place(Field field) {
    return Arrays.asList(field.getDeclaringClass().getDeclaredFields()).indexOf(field);
  }

  private static boolean declares(Class<?> type, String field) {
    return type != null
        && Arrays.stream(type.getDeclaredFields()).anyMatch(it -> it.getName().equals(field));
  }

  private void findChanges() {
    Map<String, String> moved = new HashMap<>();
    classes.forEach((old, now) -> moved.put(now.getName(), old.getName()));
    moved.entrySet().removeIf(it -> it.getKey().equals(it.getValue()));
    Map<String, Version.Body> olds = new LinkedHashMap<>(before.bodies);
    for (Version.Body now : after.bodies.values()) {
      String descriptor = now.descriptor;
      String code = now.exact.toString();
      for (Map.Entry<String, String> name : moved.entrySet()) {
        String from = name.getKey().replace('.', '/');
        descriptor = descriptor.replace(from, name.getValue().replace('.', '/'));
        code = code.replace(from, name.getValue().replace('.', '/'));
      }
      Version.Body old =
          olds.remove(moved.getOrDefault(now.owner, now.owner) + "." + now.name + descriptor);
      if (old == null ? !code.isEmpty() : !code.contentEquals(old.exact)) {
        now.change = changes.size();
        changes.add(now);
        if (old != null) {
          old.change = now.change;
        }
      }
    }
  }
}
