package mutascape.test.coverage;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Executable;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32;
import mutascape.shared.bytecode.Code;
import mutascape.shared.wire.Cbor;
import mutascape.shared.wire.Message;
import mutascape.test.agent.Callers;
import mutascape.test.agent.HookSet;

/**
 * Gives the system class loader the project's classes with probes, and leaves their files as they
 * are. It also notes the ways in which a test can depend on a class that no probe would show.
 */
public final class ProbeAgent implements ClassFileTransformer {
  private static final String[] FILE_OPENERS = {"java/io/FileInputStream.<init>(Ljava/io/File;",
      "java/io/RandomAccessFile.<init>(Ljava/io/File;",
      "sun/nio/fs/UnixFileSystemProvider.newByteChannel(",
      "sun/nio/fs/UnixFileSystemProvider.newFileChannel(",
      "sun/nio/fs/UnixFileSystemProvider.copy("};
  private static final String[] MEMBER_LISTS = {"java/lang/Class.getDeclaredFields(",
      "java/lang/Class.getDeclaredMethods(", "java/lang/Class.getDeclaredConstructors(",
      "java/lang/Class.getNestMembers("};
  private static final String[] SOURCES_OF_CHANCE = {"java/util/Random.<init>(",
      "java/util/SplittableRandom.<init>(", "java/util/concurrent/ThreadLocalRandom.current(",
      "java/lang/Math.random(", "java/util/UUID.randomUUID(", "java/util/Collections.shuffle(",
      "java/lang/Thread.start("};
  /** They pass over synthetic members, and use chance only to make up names. */
  private static final String[] MOCKERS = {"net.bytebuddy.", "org.mockito.", "mutascape."};
  /** It starts a thread for a test that has a time limit, and only waits for it. */
  private static final String TIMER = "org.junit.internal.runners.statements.FailOnTimeout";
  private static final String[] FRAMEWORKS = {"org.junit.", "junit.", "org.testng."};

  /** Null unless this JVM has the agent. */
  private static ProbeAgent instance;

  private final ClassLoader system = ClassLoader.getSystemClassLoader();
  /** By {@link #keyOf} the original. */
  private final Map<String, byte[]> probed;
  private final Set<String> mainClasses;
  /** How often each class's file has been opened, less the once that loading it takes. */
  private final Map<String, Integer> openings = new HashMap<>();
  private final Set<String> inspected = new TreeSet<>();
  private final Set<String> examined = new TreeSet<>();
  private boolean launched;

  private ProbeAgent(Message file) {
    probed = file.map("classes", byte[].class);
    mainClasses = new HashSet<>(file.list("main", String.class));
  }

  public static void start(Message orders, Instrumentation instrumentation, HookSet hooks)
      throws IOException {
    ProbeAgent agent =
        new ProbeAgent(Cbor.decode(Files.readAllBytes(Paths.get(orders.text("probed")))));
    if (orders.flag("shift_lines")) {
      agent.probed.replaceAll((key, bytes) -> Code.write(Code.shiftLines(Code.read(bytes, 0))));
    }
    instance = agent;
    keyOf("", new byte[0]); // a transformer must not be the first to need a class
    Probes.takeHits();
    Callers.nearest();
    instrumentation.addTransformer(agent);
    for (String method : FILE_OPENERS) {
      hooks.before(method, (self, file) -> agent.noteOpened(String.valueOf(file)));
    }
    for (String method : MEMBER_LISTS) {
      hooks.before(method, (type, none) -> agent.noteInspected((Class<?>) type));
    }
    hooks.before("java/lang/reflect/Executable.declaredAnnotations(",
        (method, none) -> agent.noteExamined(((Executable) method).getDeclaringClass()));
    hooks.before("java/lang/Class.privateGetDeclaredFields(",
        (type, none) -> agent.noteExamined((Class<?>) type));
    for (String method : SOURCES_OF_CHANCE) {
      hooks.before(method, (self, argument) -> noteChance());
    }
    hooks.before("java/lang/ProcessBuilder.start(",
        (builder, none) -> agent.noteStarted((ProcessBuilder) builder));
  }

  /** A class is replaced only if it has the very bytes that were given probes. */
  public static String keyOf(String name, byte[] bytes) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    return name.concat(" ").concat(Long.toHexString(checksum.getValue()));
  }

  /** Adds to a reply what has been noted since the last one. */
  public static Message addNotes(Message reply) {
    return instance == null ? reply : instance.takeNotes(reply);
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (loader != system || name == null || redefined != null) {
      return null;
    }
    byte[] withProbes = probed.get(keyOf(name, bytes));
    countOpening(name, withProbes == null ? 1 : -1); // without them, it is as good as read
    return withProbes;
  }

  private synchronized Message takeNotes(Message reply) {
    Set<String> read = new TreeSet<>();
    for (Map.Entry<String, Integer> entry : openings.entrySet()) {
      if (entry.getValue() > 0) {
        read.add(entry.getKey());
      }
    }
    reply.with("read", read).with("inspected", new TreeSet<>(inspected)).with("launched", launched);
    reply.with("examined", new TreeSet<>(examined));
    openings.clear();
    launched = false;
    return reply;
  }

  private void noteOpened(String path) {
    if (!path.endsWith(".class")) {
      return;
    }
    String stem = path.substring(0, path.length() - ".class".length());
    for (int start = 0; start >= 0; start = stem.indexOf('/', start + 1)) {
      String name = stem.substring(stem.startsWith("/", start) ? start + 1 : start);
      if (mainClasses.contains(name)) {
        countOpening(name, 1);
        return;
      }
    }
  }

  private synchronized void countOpening(String name, int change) {
    if (mainClasses.contains(name)) {
      openings.put(name, openings.getOrDefault(name, 0) + change);
    }
  }

  /** Serialisation lists the fields to write, which no edit of a method's body can change. */
  private void noteInspected(Class<?> type) {
    String name = type.getName().replace('.', '/');
    if (!mainClasses.contains(name)) {
      return;
    }
    String caller = Callers.nearest();
    if (!Callers.startsWithAny(caller, MOCKERS) && !Callers.startsWithAny(caller, FRAMEWORKS)
        && !Callers.includeMethod("getDefaultSerialFields")) {
      synchronized (this) {
        inspected.add(name);
      }
    }
  }

  /** Anything has looked for one of its fields, or for the annotations on one of its methods. */
  private void noteExamined(Class<?> owner) {
    String name = owner.getName().replace('.', '/');
    if (mainClasses.contains(name)) {
      synchronized (this) {
        examined.add(name);
      }
    }
  }

  /** Another JVM, or a script that starts one, may run any of the project's code. */
  private void noteStarted(ProcessBuilder builder) {
    String line = String.join(" ", builder.command());
    boolean mayRunJava = line.contains("java") || line.contains(".sh") || line.contains("./")
        || line.contains(System.getProperty("user.dir")) || builder.directory() != null;
    if (mayRunJava && !Callers.startsWithAny(Callers.nearest(), MOCKERS)) {
      synchronized (this) {
        launched = true;
      }
    }
  }

  private static void noteChance() {
    if (!Probes.wasHit(Probes.CHANCE)) {
      String caller = Callers.nearest();
      if (!caller.isEmpty() && !Callers.startsWithAny(caller, MOCKERS)
          && !Callers.isBuildTool(caller) && !caller.equals(TIMER)) {
        Probes.hit(Probes.CHANCE);
      }
    }
  }
}
