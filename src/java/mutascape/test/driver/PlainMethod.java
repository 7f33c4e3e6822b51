package mutascape.test.driver;

import static mutascape.test.driver.PlainClass.API;
import static mutascape.test.driver.PlainClass.require;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Jupiter test with no parameters, or with ones that a list or a factory gives as they are. */
final class PlainMethod {
  private static final Pattern KEY = Pattern.compile(
      "\\[engine:junit-jupiter]/\\[class:[\\w.$]+]/\\[(method|test-template):([\\w$]+)\\([^/]*\\)]");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(index|displayName|(\\d+))}");
  /** Earlier versions name cases in other ways. */
  private static final String SINCE_5_8 = "org.junit.platform.launcher.LauncherSession";
  static final String PARAMETERIZED = "org.junit.jupiter.params.ParameterizedTest";
  static final String PROVIDER = "org.junit.jupiter.params.provider.";

  private static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  final Method method;
  final boolean disabled;
  private final List<Object> values = new ArrayList<>();
  private final List<Method> factories = new ArrayList<>();
  private int namedArguments;

  private PlainMethod(Class<?> type, String key) throws ReflectiveOperationException {
    Matcher parts = KEY.matcher(key);
    require(parts.matches());
    method = onlyMethod(type, parts.group(2), it -> !Modifier.isStatic(it.getModifiers()));
    disabled = annotation(API + "Disabled") != null;
    if (parts.group(1).equals("method")) {
      require(PlainClass.hasOnly(method, API + "Test", API + "Disabled"));
      require(method.getParameterCount() == 0);
      values.add(new Object[0]);
      return;
    }
    require(Arrays.stream(method.getParameterAnnotations()).allMatch(it -> it.length == 0));
    require(annotation(PARAMETERIZED) != null && !method.isVarArgs());
    type.getClassLoader().loadClass(SINCE_5_8);
    namedArguments = countNamed(annotation(PARAMETERIZED));
    if (PlainClass.hasOnly(method, PARAMETERIZED, PROVIDER + "ValueSource")) {
      readValues(annotation(PROVIDER + "ValueSource"));
    } else {
      require(PlainClass.hasOnly(method, PARAMETERIZED, PROVIDER + "MethodSource"));
      findFactories(type, annotation(PROVIDER + "MethodSource"));
    }
  }

  static Optional<PlainMethod> of(Class<?> type, String key) {
    try {
      return Optional.of(new PlainMethod(type, key));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError notPlain) {
      return Optional.empty();
    }
  }

  /** Hands each case's arguments over, until `run` gives false. Throws what a factory throws. */
  void forEachCase(Predicate<Object[]> run) throws InvocationTargetException {
    try {
      values.forEach(value -> offer(value, run));
      for (Method factory : factories) {
        try (Stream<?> cases = streamOf(factory.invoke(null))) {
          cases.forEach(value -> offer(value, run));
        }
      }
    } catch (Stop stop) {
      return;
    } catch (IllegalAccessException | RuntimeException | LinkageError | AssertionError e) {
      throw new Jupiter.NotPlain();
    }
  }

  private void offer(Object value, Predicate<Object[]> run) {
    Object[] given = argumentsOf(value);
    Class<?>[] types = method.getParameterTypes();
    require(given.length >= types.length);
    for (Object argument : given) {
      require(!(argument instanceof AutoCloseable) && !isJUnits(argument));
    }
    Object[] arguments = Arrays.copyOf(given, types.length);
    for (int i = 0; i < types.length; i++) {
      Object argument = arguments[i];
      Class<?> boxed = MethodType.methodType(types[i]).wrap().returnType();
      require(argument == null ? !types[i].isPrimitive() : boxed.isInstance(argument));
    }
    try { // JUnit names each case, which may run edited code
      Arrays.deepToString(Arrays.copyOf(arguments, Math.min(namedArguments, arguments.length)));
    } catch (Throwable thrown) {
      throw new Jupiter.NotPlain();
    }
    if (!run.test(arguments)) {
      throw new Stop();
    }
  }

  private Object[] argumentsOf(Object value) {
    if (value != null && value.getClass().getName().startsWith(PROVIDER + "Arguments$$Lambda")) {
      try {
        return (Object[]) value.getClass().getInterfaces()[0].getMethod("get").invoke(value);
      } catch (ReflectiveOperationException e) {
        throw new Jupiter.NotPlain();
      }
    }
    if (value instanceof Object[]) {
      require(value.getClass() == Object[].class);
      return (Object[]) value;
    }
    return new Object[] {value};
  }

  /** Such as `Named`, or `Arguments` of the project's own making. */
  private static boolean isJUnits(Object value) {
    for (Class<?> at = value == null ? null : value.getClass(); at != null;
         at = at.getSuperclass()) {
      if (extendsJUnits(at)) {
        return true;
      }
    }
    return false;
  }

  private static boolean extendsJUnits(Class<?> type) {
    return type.getName().startsWith("org.junit.")
        || Arrays.stream(type.getInterfaces()).anyMatch(PlainMethod::extendsJUnits);
  }

  private static Stream<?> streamOf(Object cases) {
    if (cases instanceof Object[]) {
      return Arrays.stream((Object[]) cases);
    }
    if (cases instanceof Collection) {
      return ((Collection<?>) cases).stream();
    }
    require(cases instanceof Stream && !((Stream<?>) cases).isParallel());
    return (Stream<?>) cases;
  }

  /** How many arguments, from the first, JUnit turns into text for a case's name. */
  private static int countNamed(Annotation test) throws ReflectiveOperationException {
    Method attribute = test.annotationType().getMethod("name");
    String name = (String) attribute.invoke(test);
    if (name.equals(attribute.getDefaultValue()) || name.contains("{arguments")) {
      return Integer.MAX_VALUE;
    }
    require(!name.contains("'") && !PLACEHOLDER.matcher(name).replaceAll("").contains("{"));
    int count = 0;
    for (Matcher found = PLACEHOLDER.matcher(name); found.find();) {
      count = Math.max(count, found.group(2) == null ? 0 : Integer.parseInt(found.group(2)) + 1);
    }
    return count;
  }

  private void readValues(Annotation source) throws ReflectiveOperationException {
    for (Method attribute : source.annotationType().getDeclaredMethods()) {
      Object array = attribute.invoke(source);
      for (int i = 0; i < Array.getLength(array); i++) {
        values.add(Array.get(array, i));
      }
    }
  }

  private void findFactories(Class<?> type, Annotation source) throws ReflectiveOperationException {
    String[] names = (String[]) source.annotationType().getMethod("value").invoke(source);
    for (String factory : names.length == 0 ? new String[] {""} : names) {
      Method found = onlyMethod(
          type, factory.isEmpty() ? method.getName() : factory, it -> !it.equals(method));
      require(Modifier.isStatic(found.getModifiers()) && found.getParameterCount() == 0);
      factories.add(found);
    }
  }

  private Annotation annotation(String name) {
    for (Annotation annotation : method.getDeclaredAnnotations()) {
      if (annotation.annotationType().getName().equals(name)) {
        return annotation;
      }
    }
    return null;
  }

  /** The nearest of that name. Overloads are not plain. */
  private static Method onlyMethod(Class<?> type, String name, Predicate<Method> fits) {
    Method nearest = null;
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      for (Method candidate : at.getDeclaredMethods()) {
        if (candidate.getName().equals(name) && fits.test(candidate)) {
          nearest = nearest == null ? candidate : nearest;
          require(Arrays.equals(nearest.getParameterTypes(), candidate.getParameterTypes()));
        }
      }
    }
    require(nearest != null);
    nearest.setAccessible(true);
    return nearest;
  }
}
