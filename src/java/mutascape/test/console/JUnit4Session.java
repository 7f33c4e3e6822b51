package mutascape.test.console;

import java.lang.reflect.Method;
import java.util.List;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.notification.RunListener;

/** JUnit 4 and JUnit 3 classes, under JUnit 4. */
final class JUnit4Session extends RunListener {
  private JUnit4Session() {}

  static void run(List<Class<?>> classes) {
    JUnitCore core = new JUnitCore();
    core.addListener(new JUnit4Session()); // marks the session as the build's
    for (Class<?> type : classes) {
      if (isForJUnit4(type) || JUnit3Session.isForJUnit3(type)) {
        core.run(Request.aClass(type));
      }
    }
  }

  private static boolean isForJUnit4(Class<?> type) {
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      for (Method method : at.getDeclaredMethods()) {
        if (method.isAnnotationPresent(org.junit.Test.class)) {
          return true;
        }
      }
    }
    return type.isAnnotationPresent(RunWith.class);
  }
}
