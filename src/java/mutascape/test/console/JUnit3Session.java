package mutascape.test.console;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import junit.framework.AssertionFailedError;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestListener;
import junit.framework.TestResult;
import junit.framework.TestSuite;

/** For a class path with JUnit 3 alone. As a listener, it only marks the session as the build's. */
final class JUnit3Session implements TestListener {
  private JUnit3Session() {}

  static void run(List<Class<?>> classes) {
    TestResult result = new TestResult();
    result.addListener(new JUnit3Session());
    for (Class<?> type : classes) {
      try {
        if (isForJUnit3(type)) {
          Method suite = suiteMethod(type);
          (suite == null ? new TestSuite(type) : (Test) suite.invoke(null)).run(result);
        }
      } catch (ReflectiveOperationException | LinkageError e) {
        Console.reportBroken(type.getName(), e);
      }
    }
  }

  static boolean isForJUnit3(Class<?> type) {
    return TestCase.class.isAssignableFrom(type) || suiteMethod(type) != null;
  }

  private static Method suiteMethod(Class<?> type) {
    try {
      Method method = type.getMethod("suite");
      return Modifier.isStatic(method.getModifiers()) ? method : null;
    } catch (NoSuchMethodException none) {
      return null;
    }
  }

  @Override
  public void startTest(Test test) {}

  @Override
  public void addError(Test test, Throwable cause) {}

  @Override
  public void addFailure(Test test, AssertionFailedError cause) {}

  @Override
  public void endTest(Test test) {}
}
