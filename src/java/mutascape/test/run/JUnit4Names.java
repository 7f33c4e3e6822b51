package mutascape.test.run;

/** Takes apart names such as `adds[2](pkg.SumTest)`, as every JUnit 3 and 4 writes them. */
public final class JUnit4Names {
  private JUnit4Names() {}

  public static String className(String displayName) {
    int open = displayName.lastIndexOf('(');
    boolean hasMethod = open >= 0 && displayName.endsWith(")");
    return hasMethod ? displayName.substring(open + 1, displayName.length() - 1) : displayName;
  }

  /** `pkg.SumTest#adds`: the same for all cases, whose names edited code may compute. */
  public static String key(String displayName) {
    return className(displayName) + "#" + withoutCase(method(displayName));
  }

  /** `[2]`, or nothing. */
  public static String caseName(String displayName) {
    String method = method(displayName);
    return method.substring(withoutCase(method).length());
  }

  /** Whether a key is that of the failing test that JUnit puts in place of ones it cannot make. */
  public static boolean isStandIn(String key) {
    return key.endsWith("#initializationError") || key.startsWith("junit.framework.TestSuite$");
  }

  /** RandomizedRunner names a case as in `adds {#1 seed=[2F]}`. */
  public static String withoutCase(String method) {
    int end = 0;
    while (method != null && end < method.length() && "[(".indexOf(method.charAt(end)) < 0
        && !method.startsWith(" {", end)) {
      end++;
    }
    return method == null ? "" : method.substring(0, end);
  }

  private static String method(String displayName) {
    int open = displayName.lastIndexOf('(');
    return open >= 0 && displayName.endsWith(")") ? displayName.substring(0, open) : "";
  }
}
