package mutascape.test.agent;

/** Tells a handler who has called the method that it hooks. */
public final class Callers {
  private static final String[] JDK = {"java.", "javax.", "jdk.", "sun.", "com.sun."};
  private static final String[] HANDLERS = {"mutascape.test.agent.", "mutascape.test.boot.",
      "mutascape.test.coverage.", "mutascape.test.watch."};
  private static final String[] BUILD_TOOLS = {
      "org.apache.maven.surefire.", "org.gradle.", "worker.org.gradle.", "mutascape.test.console."};

  private Callers() {}

  /** The nearest class on the stack that is not the JDK's and starts with none of `passedOver`. */
  public static String nearest(String... passedOver) {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String name = frame.getClassName();
      if (!startsWithAny(name, JDK) && !startsWithAny(name, HANDLERS)
          && !startsWithAny(name, passedOver)) {
        return name;
      }
    }
    return "";
  }

  public static boolean includeMethod(String name) {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getMethodName().equals(name)) {
        return true;
      }
    }
    return false;
  }

  public static boolean isBuildTool(String className) {
    return startsWithAny(className, BUILD_TOOLS);
  }

  public static boolean startsWithAny(String name, String... prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
