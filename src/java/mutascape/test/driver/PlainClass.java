package mutascape.test.driver;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/** A Jupiter test class that has no extension and no setting: only set-up, tests and tear-down. */
final class PlainClass {
  static final String API = "org.junit.jupiter.api.";
  private static final List<String> LABELS = Arrays.asList(API + "DisplayName", API + "Tag",
      API + "Tags", "java.lang.Deprecated", "java.lang.SafeVarargs");
  private static final String[] USUAL = {API + "Test", API + "Disabled", API + "BeforeAll",
      API + "BeforeEach", API + "AfterEach", API + "AfterAll", PlainMethod.PARAMETERIZED,
      PlainMethod.PROVIDER + "MethodSource", PlainMethod.PROVIDER + "ValueSource"};
  /** Through these, a project changes how all its tests are run. */
  private static final String[] SERVICES = {"TestExecutionListener", "LauncherSessionListener",
      "LauncherDiscoveryListener", "PostDiscoveryFilter"};

  final Constructor<?> constructor;
  final List<Method> beforeAll;
  final List<Method> beforeEach;
  final List<Method> afterEach;
  final List<Method> afterAll;
  private final Class<?> type;
  /** Those of the class and its supertypes. */
  private final List<Method> annotated = new ArrayList<>();
  private final Map<String, Optional<PlainMethod>> methods = new HashMap<>();

  private PlainClass(Class<?> type) throws ReflectiveOperationException {
    this.type = type;
    require(!hasSettings(type.getClassLoader()) && type.getDeclaredConstructors().length == 1);
    requirePlain(type);
    constructor = type.getDeclaredConstructor();
    require(hasOnly(constructor));
    constructor.setAccessible(true);
    beforeAll = lifecycle("BeforeAll", HierarchyTraversalMode.TOP_DOWN);
    beforeEach = lifecycle("BeforeEach", HierarchyTraversalMode.TOP_DOWN);
    afterEach = lifecycle("AfterEach", HierarchyTraversalMode.BOTTOM_UP);
    afterAll = lifecycle("AfterAll", HierarchyTraversalMode.BOTTOM_UP);
  }

  static Optional<PlainClass> of(Class<?> type) {
    try {
      return Optional.of(new PlainClass(type));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError notPlain) {
      return Optional.empty();
    }
  }

  boolean hasClassSetUp() {
    return !beforeAll.isEmpty() || !afterAll.isEmpty();
  }

  /** The test of that unique id, or null if it is not plain. */
  PlainMethod method(String key) {
    return methods.computeIfAbsent(key, it -> PlainMethod.of(type, key)).orElse(null);
  }

  static void require(boolean plain) {
    if (!plain) {
      throw new Jupiter.NotPlain();
    }
  }

  /** Whether each annotation is one of those named, or a mere label. */
  static boolean hasOnly(AnnotatedElement element, String... names) {
    for (Annotation annotation : element.getDeclaredAnnotations()) {
      String name = annotation.annotationType().getName();
      if (!LABELS.contains(name) && !Arrays.asList(names).contains(name)) {
        return false;
      }
    }
    return true;
  }

  /** A library's listener is taken for a reporter. If the tests need it, their control fails. */
  private static boolean hasSettings(ClassLoader loader) {
    for (String service : SERVICES) {
      URL file = loader.getResource("META-INF/services/org.junit.platform.launcher." + service);
      if (file != null && file.getProtocol().equals("file")) {
        return true;
      }
    }
    return loader.getResource("junit-platform.properties") != null
        || System.getProperties().stringPropertyNames().stream().anyMatch(
            name -> name.startsWith("junit."));
  }

  private void requirePlain(Class<?> type) {
    if (type == null || type.getClassLoader() == null) {
      return;
    }
    require(hasOnly(type));
    for (Field field : type.getDeclaredFields()) {
      require(hasOnly(field));
    }
    for (Method method : type.getDeclaredMethods()) {
      if (method.getDeclaredAnnotations().length > 0) {
        annotated.add(method);
      }
    }
    requirePlain(type.getSuperclass());
    for (Class<?> parent : type.getInterfaces()) {
      requirePlain(parent);
    }
  }

  private boolean isSolelyOwn(Method method, Class<? extends Annotation> annotation) {
    return method.isAnnotationPresent(annotation) && method.getDeclaringClass() == type
        && !Modifier.isPrivate(method.getModifiers());
  }

  /** Versions differ on the order in which one class's tear-down methods run. */
  private List<Method> lifecycle(String name, HierarchyTraversalMode order)
      throws ClassNotFoundException {
    Class<? extends Annotation> annotation =
        type.getClassLoader().loadClass(API + name).asSubclass(Annotation.class);
    List<Method> found = new ArrayList<>(annotated);
    found.removeIf(method -> !method.isAnnotationPresent(annotation) && hasOnly(method, USUAL));
    if (found.size() > 1 || found.size() == 1 && !isSolelyOwn(found.get(0), annotation)) {
      found = AnnotationSupport.findAnnotatedMethods(type, annotation, order); // which is slow
    }
    Set<Class<?>> owners = new HashSet<>();
    for (Method method : found) {
      require(method.getParameterCount() == 0 && hasOnly(method, API + name));
      require(owners.add(method.getDeclaringClass()) || order == HierarchyTraversalMode.TOP_DOWN);
      method.setAccessible(true);
    }
    return found;
  }
}
