package mutascape.test.meter;

import com.sun.management.ThreadMXBean;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import mutascape.shared.bytecode.Code;
import mutascape.shared.wire.Message;
import mutascape.test.agent.Callers;
import mutascape.test.boot.Meter;

/** Has classes count their work, and swaps a variant's in. */
public final class MeterAgent implements ClassFileTransformer, ToIntFunction<String> {
  /** What programs compute with. The rest of the JDK loads classes, links them or waits. */
  private static final String[] COUNTED_JDK = {"java/io/", "java/lang/AbstractStringBuilder",
      "java/lang/Character", "java/lang/Double", "java/lang/Integer", "java/lang/Long",
      "java/lang/Math", "java/lang/String", "java/math/", "java/nio/", "java/text/", "java/time/",
      "java/util/"};
  private static final String[] NOT_COUNTED = {"java/util/concurrent/locks/", "java/util/jar/",
      "java/util/zip/ZipFile", "junit/", "mutascape/", "org/junit/"};

  /** Null unless this JVM has the agent. */
  static MeterAgent instance;

  private final Instrumentation instrumentation;
  /** The class folders of the project's main code. */
  private final Set<String> folders;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Set<String> replaced = new HashSet<>();

  private MeterAgent(Instrumentation instrumentation, List<String> folders) {
    this.instrumentation = instrumentation;
    this.folders = new HashSet<>(folders);
  }

  @SuppressWarnings("deprecation") // getId's successor needs Java 19
  public static void start(Message orders, Instrumentation instrumentation)
      throws UnmodifiableClassException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Meter.allocated = () -> threads.getThreadAllocatedBytes(Thread.currentThread().getId());
    instance = new MeterAgent(instrumentation, orders.list("metered", String.class));
    instrumentation.addTransformer(instance, true);
    // A transformer must not be the first to need a class. The second round has those that it did.
    Set<Class<?>> done = new HashSet<>();
    for (int round = 0; round < 2; round++) {
      List<Class<?>> loaded = new ArrayList<>();
      for (Class<?> type : instrumentation.getAllLoadedClasses()) {
        if (instrumentation.isModifiableClass(type) && !type.getName().contains("$$Lambda")
            && isCounted(type.getClassLoader(), type.getName().replace('.', '/'))
            && done.add(type)) {
          loaded.add(type);
        }
      }
      instrumentation.retransformClasses(loaded.toArray(new Class<?>[ 0 ]));
    }
  }

  private static boolean isCounted(ClassLoader loader, String name) {
    return !Callers.startsWithAny(name, NOT_COUNTED)
        && (loader == ClassLoader.getSystemClassLoader()
            || loader == null && Callers.startsWithAny(name, COUNTED_JDK));
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (name != null && loader != null && isTheProjects(domain)) {
      return Counting.rewrite(bytes, this);
    }
    return name != null && isCounted(loader, name) ? Counting.rewrite(bytes, null) : null;
  }

  @Override
  public synchronized int applyAsInt(String method) {
    if (!numbers.containsKey(method)) {
      numbers.put(method, numbers.size() % Meter.METHODS);
    }
    return numbers.get(method);
  }

  /** Each method's steps since the last call, by `pkg/Class.name`. */
  synchronized Message takeProfile() {
    Message profile = new Message();
    numbers.forEach((method, number) -> {
      if (Meter.INCLUSIVE[number] > 0) {
        profile.with(method, Meter.INCLUSIVE[number]);
      }
      Meter.INCLUSIVE[number] = 0;
    });
    return profile;
  }

  /** Puts these in place of the classes on the path. False if they differ in more than code. */
  boolean use(Map<String, byte[]> classes) throws IOException {
    replaced.addAll(classes.keySet());
    List<ClassDefinition> definitions = new ArrayList<>();
    try {
      for (String name : replaced) {
        byte[] bytes = classes.containsKey(name)
            ? classes.get(name)
            : Code.readAll(ClassLoader.getSystemResourceAsStream(name.concat(".class")));
        definitions.add(new ClassDefinition(
            Class.forName(name.replace('/', '.'), false, ClassLoader.getSystemClassLoader()),
            bytes));
      }
      instrumentation.redefineClasses(definitions.toArray(new ClassDefinition[0]));
      replaced.retainAll(classes.keySet());
      return true;
    } catch (ClassNotFoundException | UnmodifiableClassException | UnsupportedOperationException
        | LinkageError refused) {
      return false;
    }
  }

  private boolean isTheProjects(ProtectionDomain domain) {
    if (domain == null || domain.getCodeSource() == null
        || domain.getCodeSource().getLocation() == null) {
      return false;
    }
    try {
      return folders.contains(new File(domain.getCodeSource().getLocation().toURI()).getPath());
    } catch (URISyntaxException | IllegalArgumentException noFile) {
      return false;
    }
  }
}
