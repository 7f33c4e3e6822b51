package mutascape.test.warm;

import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Enumeration;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** What rewritten subject code calls in a warm JVM. */
public final class Hooks {
  /** Unwinds a test that is given up. JUnit 5 and its assertions never catch this kind. */
  static final class Abort extends OutOfMemoryError {
    private static final long serialVersionUID = 1;
  }

  /** The lack of memory in which a loop would end that only fills {@link Sinks}. */
  static final class Starved extends OutOfMemoryError {
    private static final long serialVersionUID = 1;
  }

  /** The loader whose code is running. */
  static volatile Generation generation;
  /** The id of the sibling to run, or 0 for the controls. */
  static int selected;
  static volatile boolean aborting;
  /** Where the subject has changed the JVM in a way that we cannot undo, or null. */
  static volatile String escaped;
  /** Counts the calls into the JDK whose results may depend on more than their arguments. */
  static int outsideCalls;
  /** Counts those of them that look at the stack. */
  static int framesRead;
  /** Loop iterations left until {@link Spin} has a look. */
  static int fuel;
  /** How many steps a run may take: loop iterations, and calls of methods that have siblings. */
  static long allowance = Long.MAX_VALUE;
  static long stepsLeft = Long.MAX_VALUE;
  /** By class number: whether the class's next use has to replay an initialiser's side effects. */
  static boolean[] unreplayed = new boolean[0];
  /** Set while {@link Spin} has a look. */
  static Sinks sinks;
  private static boolean[] hits = new boolean[0];

  private Hooks() {}

  public static int selected() {
    if (--stepsLeft < 0) {
      abort();
    }
    if (aborting) { // a recursion may have no loop to be stopped in
      throw new Abort();
    }
    if (selected != 0 && generation.isInitialising()) {
      generation.spoil("a variant ran in an initialiser");
    }
    return selected;
  }

  public static void hit(int probe) {
    boolean[] current = hits;
    if (probe >= current.length) {
      current = Arrays.copyOf(current, 2 * probe + 64);
      hits = current;
    }
    current[probe] = true;
    if (generation.isInitialising()) {
      generation.hitWhileInitialising(probe);
    }
  }

  /** Comes before whatever would initialise the class of that number in a fresh JVM. */
  public static void use(int type) {
    boolean[] current = unreplayed;
    if (type < current.length && current[type]) {
      generation.replay(type);
    }
  }

  public static void enterInit(String className) {
    generation.enterInit(className.replace('/', '.'));
  }

  public static void exitInit(String className) {
    generation.exitInit(className.replace('/', '.'));
  }

  /** A static initialiser has made a lambda or a method reference. */
  public static void made(Object lambda, String meaning) {
    generation.noteLambda(lambda.getClass(), meaning);
  }

  /** At a loop's head: whether to call {@link #spin}. */
  public static boolean tick() {
    return --fuel < 0 | --stepsLeft < 0;
  }

  /** Takes and returns what the calling frame keeps of its loops. */
  public static Object spin(Object memory, int loop, Object[] locals) {
    if (stepsLeft < 0) {
      abort();
    }
    return Spin.observe(memory, loop, locals);
  }

  public static void read(Object operand) {
    if (sinks != null) {
      Spin.noteRead(operand);
    }
  }

  public static void addTo(Object receiver) {
    if (sinks != null && !Sinks.collects(receiver)) {
      Spin.noteRead(receiver);
    }
  }

  public static void readAll() {
    if (sinks != null) {
      Spin.noteAllRead();
    }
  }

  public static void outside() {
    outsideCalls++;
  }

  public static void readFrames() {
    outsideCalls++;
    framesRead++;
  }

  /** The subject is making an object through which it could read the clock unseen. */
  public static void unseenOutside() {
    generation.forbidProofs();
  }

  public static void escape() {
    escaped = escaped == null ? "an escape at " + new Throwable().getStackTrace()[1] : escaped;
  }

  /** Comes before a field is written, or a method called, by reflection. */
  public static void reflect(Member member) {
    if (member == null || member.getDeclaringClass().getClassLoader() instanceof SubjectLoader) {
      return;
    }
    JdkCalls.Effect effect =
        JdkCalls.effect(member.getDeclaringClass().getName().replace('.', '/'), member.getName());
    boolean writesStatic = member instanceof Field && Modifier.isStatic(member.getModifiers())
        && member.getDeclaringClass().getClassLoader() == null;
    if (writesStatic || effect == JdkCalls.Effect.ESCAPE) {
      escape();
    }
  }

  public static void findDriver() {
    outside();
    try {
      ServiceLoader.load(java.sql.Driver.class, generation.loader).forEach(driver -> {});
    } catch (ServiceConfigurationError broken) { // the JDK passes over it too
      return;
    }
  }

  /** A driver that no service file lists is there only if the variant still loads it. */
  public static void registerDriver() {
    if (!generation.isInitialising()) {
      escape();
    } else if (generation.loader.findResource("META-INF/services/java.sql.Driver") == null) {
      generation.spoil("a JDBC driver registered itself");
    }
  }

  /** Comes before a call that would end the JVM. */
  public static void exit() {
    abort();
    throw new Abort();
  }

  public static ClassLoader getSystemClassLoader() {
    return generation.loader;
  }

  public static URL getSystemResource(String name) {
    return generation.loader.getResource(name);
  }

  public static InputStream getSystemResourceAsStream(String name) {
    return generation.loader.getResourceAsStream(name);
  }

  public static Enumeration<URL> getSystemResources(String name) throws java.io.IOException {
    return generation.loader.getResources(name);
  }

  static void abort() {
    aborting = true;
    fuel = 0;
  }

  static void moveHitsTo(BitSet probes) {
    boolean[] current = hits;
    for (int probe = 0; probe < current.length; probe++) {
      if (current[probe]) {
        probes.set(probe);
        current[probe] = false;
      }
    }
  }
}
