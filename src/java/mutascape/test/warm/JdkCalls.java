package mutascape.test.warm;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** What a call into the JDK may do beyond the objects that it is given. */
final class JdkCalls {
  enum Effect {
    /** Nothing: it is a function of its receiver and arguments. */
    NONE,
    /** It may see the clock, files, chance or other threads. Anything not listed may. */
    OUTSIDE,
    /** It may, and looks at the stack. */
    FRAMES,
    /** It changes the JVM in a way that {@link Globals} neither sees nor undoes. */
    ESCAPE,
    EXIT,
    /** It asks for the system class loader, where the subject expects to find itself. */
    SYSTEM_LOADER,
    /** It looks for JDBC drivers, which the JDK does only once, in whichever loader came first. */
    FIND_DRIVER,
    /** Harmless in a static initialiser: only the driver's own loader will ever be offered it. */
    REGISTER_DRIVER
  }

  private static final Pattern JDK = Pattern.compile("(javax?|jdk|sun|com/sun|org/w3c|org/xml)/.*");
  private static final Pattern EXIT =
      Pattern.compile("java/lang/(System\\.exit|Runtime\\.(exit|halt))");
  /** Any of the subject's exceptions inherits the first. */
  private static final Pattern FRAMES =
      Pattern.compile(".*\\.(getStackTrace|getAllStackTraces|getClassContext|getCallerClass)"
          + "|java/lang/StackWalker\\..*");
  private static final Pattern SYSTEM_LOADER = Pattern.compile(
      "java/lang/ClassLoader\\.getSystem(ClassLoader|Resource|ResourceAsStream|Resources)");
  private static final Pattern ESCAPE = Pattern.compile(String.join("|",
      "java/lang/(System|Runtime)\\.(load|loadLibrary|exec|setSecurityManager)",
      "java/lang/ProcessBuilder\\.start.*", "java/lang/ThreadGroup\\.set.*",
      "java/security/(Security|Policy)\\.(add|insert|remove|set).*",
      "java/net/(URL|URLConnection|Socket|HttpURLConnection)\\.set(.*Factory|FollowRedirects)",
      "javax?/net/.*\\.setDefault(SSLSocketFactory|HostnameVerifier)?",
      "java/net/(Server|Datagram|Multicast)Socket\\.<init>",
      "(java/nio/channels|javax/net|com/sun/net)/.*\\.(bind|create|createServerSocket|.*[lL]ock)",
      "java/nio/file/FileSystems\\.newFileSystem",
      "java/util/logging/(Logger|LogManager)\\.(set|add|remove|read|reset|update).*",
      "java/util/logging/.*Handler\\.set.*", "java/util/prefs/.*",
      "java/beans/(PropertyEditorManager|Introspector)\\.(register|set).*",
      "java/sql/DriverManager\\.(deregisterDriver|set.*)",
      "javax/management/.*\\.(registerMBean|unregisterMBean|createMBean.*)",
      "javax/naming/.*\\.(bind|rebind|unbind|set.*Builder)",
      "javax/(imageio/ImageIO|swing/UIManager)\\.(set|put|scan).*",
      "javax/imageio/spi/.*[rR]egister.*"));
  private static final Pattern INERT = Pattern.compile(String.join("|",
      "java/lang/(String|StringBuilder|StringBuffer|CharSequence|Appendable|Character|Boolean|Byte"
          + "|Short|Integer|Long|Float|Double|Number|Enum|Iterable|Comparable|Record)\\..*",
      "java/lang/Object\\.(<init>|equals|toString|getClass|clone)",
      "java/lang/(Strict)?Math\\.(?!random).*", "java/lang/System\\.(arraycopy|lineSeparator)",
      "java/lang/Class\\.(?!forName|newInstance|getResource).*",
      "java/lang/reflect/(.*Type|TypeVariable|Modifier|Array|Field|AccessibleObject)\\..*",
      "java/(lang|io|util|text)/(\\w*(Exception|Error)|Throwable)\\.(<init>|getMessage|getCause)",
      "java/util/(?!.*Random|Date|.*Calendar|UUID|Timer|Scanner|WeakHashMap|ServiceLoader"
          + "|.*ResourceBundle|Properties|Formatter|Collections\\.shuffle)[^/]*",
      "java/(math|util/regex)/.*", "java/io/(String|Buffered)?(Reader|Writer)\\.(?!ready).*"));
  private static final Pattern CLOCKS = Pattern.compile(
      "java/(lang/(System|Thread|Runtime)\\..*|.*\\.(now|random.*)|util/Date\\.<init>|.*Random.*)");

  private static final Map<String, Effect> EFFECTS = new HashMap<>();

  private JdkCalls() {}

  static synchronized Effect effect(String owner, String name) {
    return EFFECTS.computeIfAbsent(owner + "." + name, JdkCalls::classify);
  }

  /** Whether a method gives changing results with no object to show for it. */
  static boolean isClock(String owner, String name) {
    return CLOCKS.matcher(owner + "." + name).matches();
  }

  private static Effect classify(String call) {
    if (FRAMES.matcher(call).matches()) {
      return Effect.FRAMES;
    }
    if (!JDK.matcher(call).matches() || INERT.matcher(call).matches()) {
      return Effect.NONE;
    }
    if (EXIT.matcher(call).matches()) {
      return Effect.EXIT;
    }
    if (SYSTEM_LOADER.matcher(call).matches()) {
      return Effect.SYSTEM_LOADER;
    }
    if (call.startsWith("java/sql/DriverManager.") && !ESCAPE.matcher(call).matches()) {
      return call.endsWith(".registerDriver") ? Effect.REGISTER_DRIVER : Effect.FIND_DRIVER;
    }
    return ESCAPE.matcher(call).matches() ? Effect.ESCAPE : Effect.OUTSIDE;
  }
}
