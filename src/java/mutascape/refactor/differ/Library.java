package mutascape.refactor.differ;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes values of the JDK's types for arguments, and looks into those that calls give back. */
final class Library {
  /** An operation of the JDK's, with the types that its step has. */
  static final class Recipe extends Operation {
    Shape[] needs = {};

    private final Function<Object[], Object> action;
    private final String code;

    /** In {@code code}, %s stands for the arguments. */
    Recipe(Class<?> type, String code, Function<Object[], Object> action, Class<?>... needed) {
      this.action = action;
      this.code = code;
      result = type;
      needs = Arrays.stream(needed).map(Shape::of).toArray(Shape[] ::new);
    }

    @Override
    Object apply(World world, Object[] arguments) throws InvocationTargetException {
      try {
        return action.apply(arguments);
      } catch (RuntimeException | Error thrown) {
        throw new InvocationTargetException(thrown);
      }
    }

    @Override
    String code(int side, List<String> arguments) {
      return code.replace("%s", String.join(", ", arguments));
    }
  }

  private static final List<Recipe> PLAIN = Arrays.asList(
      new Recipe(StringBuilder.class, "new StringBuilder(%s + \"\")",
          it -> new StringBuilder(it[0] + ""), String.class),
      new Recipe(StringBuffer.class, "new StringBuffer(%s + \"\")",
          it -> new StringBuffer(it[0] + ""), String.class),
      new Recipe(StringWriter.class, "new java.io.StringWriter()", it -> new StringWriter()),
      new Recipe(StringReader.class, "new java.io.StringReader(%s + \"\")",
          it -> new StringReader(it[0] + ""), String.class),
      new Recipe(ByteArrayInputStream.class, "new java.io.ByteArrayInputStream(%s)",
          it -> new ByteArrayInputStream((byte[]) it[0]), byte[].class),
      new Recipe(ByteArrayOutputStream.class, "new java.io.ByteArrayOutputStream()",
          it -> new ByteArrayOutputStream()),
      new Recipe(
          Random.class, "new java.util.Random(%s)", it -> new Random((Long) it[0]), long.class),
      new Recipe(Date.class, "new java.util.Date(%s)", it -> new Date((Long) it[0]), long.class),
      new Recipe(Locale.class, "java.util.Locale.US", it -> Locale.US),
      new Recipe(Locale.class, "java.util.Locale.GERMANY", it -> Locale.GERMANY),
      new Recipe(Duration.class, "java.time.Duration.ofSeconds(%s)",
          it -> Duration.ofSeconds((Integer) it[0]), int.class),
      new Recipe(Instant.class, "java.time.Instant.ofEpochSecond(%s)",
          it -> Instant.ofEpochSecond((Integer) it[0]), int.class),
      new Recipe(LocalDate.class, "java.time.LocalDate.ofEpochDay(%s)",
          it -> LocalDate.ofEpochDay((Short) it[0]), short.class),
      new Recipe(AtomicInteger.class, "new java.util.concurrent.atomic.AtomicInteger(%s)",
          it -> new AtomicInteger((Integer) it[0]), int.class),
      new Recipe(Comparator.class, "java.util.Comparator.comparing(Observe::show)",
          it -> Comparator.comparing(Observe::show)),
      new Recipe(IllegalStateException.class, "new IllegalStateException(\"given\")",
          it -> new IllegalStateException("given")));

  private final Mapping mapping;
  private final Random random;
  private final Map<Class<?>, List<Operation>> readers = new HashMap<>();

  Library(Mapping mapping, Random random) {
    this.mapping = mapping;
    this.random = random;
  }

  /** A step, still without arguments, that makes a value of a type. Null if there is no way. */
  Step maker(Shape wanted, int size) {
    Class<?> raw = wanted.raw;
    List<Shape> elements = Collections.nCopies(size, wanted.argument(0));
    if (raw.isArray()) {
      return mapping.on(1, raw) == null || !Mapping.isNameable(raw)
          ? null
          : step(array(raw), elements, wanted);
    } else if (raw == Optional.class) {
      return step(
          new Recipe(raw,
              size == 0 ? "java.util.Optional.empty()" : "java.util.Optional.ofNullable(%s)",
              it -> Optional.ofNullable(size == 0 ? null : it[0])),
          elements.subList(0, Math.min(size, 1)), wanted);
    }
    Recipe container = container(raw);
    if (container != null) {
      List<Shape> parts = new ArrayList<>();
      for (int i = 0; i < size; i++) {
        parts.add(wanted.argument(0));
        if (Map.class.isAssignableFrom(raw)) {
          parts.add(wanted.argument(1));
        }
      }
      return step(container, parts, wanted);
    }
    List<Recipe> fitting = new ArrayList<>(PLAIN);
    fitting.removeIf(recipe -> !raw.isAssignableFrom((Class<?>) recipe.result));
    if (!fitting.isEmpty()) {
      Recipe recipe = fitting.get(random.nextInt(fitting.size()));
      return step(recipe, Arrays.asList(recipe.needs), wanted);
    } else if (raw.isEnum() && raw.getClassLoader() == null) {
      Enum<?> constant =
          (Enum<?>) raw.getEnumConstants()[random.nextInt(raw.getEnumConstants().length)];
      return step(new Recipe(raw, Literals.name(raw) + "." + constant.name(), it -> constant),
          Collections.emptyList(), wanted);
    }
    return raw.isInterface() && mapping.on(1, raw) != null ? stub(wanted) : null;
  }

  /** What can be done with a value of one of the JDK's types that the program gave. */
  List<Operation> readersOf(Class<?> type) {
    return readers.computeIfAbsent(type, it -> {
      List<Operation> found = new ArrayList<>();
      List<String> names = Arrays.asList("get", "clear");
      if (type == Stream.class || type == IntStream.class) {
        Recipe drain = new Recipe(Object.class, "%s.limit(100).toArray()",
            stream
            -> stream[0] instanceof IntStream ? ((IntStream) stream[0]).limit(100).toArray()
                                              : ((Stream<?>) stream[0]).limit(100).toArray());
        drain.hasReceiver = true;
        drain.parameters = new Class<?>[] {type};
        found.add(drain);
      } else if (type.getClassLoader() == null && (type.isInterface() || type == Optional.class)) {
        boolean holds =
            Collection.class.isAssignableFrom(type) || type == Map.class || type == Optional.class;
        boolean acts = type.isAnnotationPresent(FunctionalInterface.class)
            || type == Iterator.class || type == Iterable.class;
        for (Method method : Mapping.sorted(type.getMethods())) {
          if (holds ? names.contains(method.getName())
                    : acts && Modifier.isAbstract(method.getModifiers())
                      && !method.getName().equals("equals")) {
            found.add(new Call(type, method, method));
          }
        }
      }
      return found;
    });
  }

  private static Step step(Operation operation, List<Shape> parameters, Shape result) {
    return new Step(0, operation, parameters.toArray(new Shape[0]), null, result);
  }

  private static Recipe container(Class<?> raw) {
    List<Function<List<Object>, Object>> makers =
        Arrays.asList(ArrayList::new, LinkedList::new, LinkedHashSet::new, TreeSet::new,
            it -> Observe.map(it.toArray()), it -> new TreeMap<>(Observe.map(it.toArray())));
    List<Class<?>> types = Arrays.asList(ArrayList.class, LinkedList.class, LinkedHashSet.class,
        TreeSet.class, LinkedHashMap.class, TreeMap.class);
    for (int i = 0; i < types.size(); i++) {
      Function<List<Object>, Object> maker = makers.get(i);
      if (raw.isAssignableFrom(types.get(i))) {
        String parts = i < 4 ? "java.util.Arrays.asList" : "Observe.map";
        return new Recipe(raw,
            "new " + types.get(i).getName() + "(" + parts + "(new Object[] {%s}))",
            it -> maker.apply(Arrays.asList(it)));
      }
    }
    return null;
  }

  private Operation array(Class<?> type) {
    return new Operation() {
      @Override
      Object apply(World world, Object[] elements) throws ClassNotFoundException {
        Class<?> element = world.own(mapping.on(world.version.side, type.getComponentType()));
        Object array = Array.newInstance(element, elements.length);
        for (int i = 0; i < elements.length; i++) {
          Array.set(array, i, elements[i]);
        }
        return array;
      }

      @Override
      String code(int side, List<String> elements) {
        return "new " + Literals.name(mapping.on(side, type)) + " {" + String.join(", ", elements)
            + "}";
      }
    };
  }

  private Step stub(Shape wanted) {
    List<Shape> answers = new ArrayList<>();
    for (Method method : Mapping.sorted(wanted.raw.getMethods())) {
      if (Modifier.isAbstract(method.getModifiers())
          && method.getReturnType() != void.class&& answers.size() < 6) {
        answers.addAll(
            Collections.nCopies(2, Shape.of(method.getGenericReturnType(), wanted.bindings())));
      }
    }
    return step(new Operation() {
      @Override
      Object apply(World world, Object[] arguments) throws ClassNotFoundException {
        return Observe.stub(world.own(mapping.on(world.version.side, wanted.raw)), arguments);
      }

      @Override
      String code(int side, List<String> arguments) {
        return "Observe.stub(" + Literals.name(mapping.on(side, wanted.raw))
            + ".class, new Object[] {" + String.join(", ", arguments) + "})";
      }
    }, answers, wanted);
  }
}
