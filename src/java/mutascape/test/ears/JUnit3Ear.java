package mutascape.test.ears;

import junit.framework.AssertionFailedError;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestListener;
import junit.framework.TestResult;
import mutascape.test.run.Driver.Status;
import mutascape.test.run.JUnit4Names;
import mutascape.test.watch.Ear;
import mutascape.test.watch.Heard;
import mutascape.test.watch.Watch;

/** For a build that has JUnit 3 and not 4. It also holds back JUnit 3 tests under JUnit 4. */
public final class JUnit3Ear implements Ear, TestListener {
  private boolean failed;

  /** {@link mutascape.test.watch.Ears} makes the instance. */
  public JUnit3Ear() {}

  @Override
  public void listenTo(Object result) {
    Watch.noteLaunch(TestResult.class);
    ((TestResult) result).addListener(this);
  }

  @Override
  public boolean narrow(Object test, Object result) {
    return !Watch.mayRun(heard((Test) test));
  }

  @Override
  public void startTest(Test test) {
    failed = false;
    Watch.begin(heard(test));
  }

  @Override
  public void addError(Test test, Throwable cause) {
    if (!failed || !Watch.isInTest()) {
      Watch.outcome(heard(test), "", Status.FAILED, cause);
    }
    failed = true;
  }

  @Override
  public void addFailure(Test test, AssertionFailedError cause) {
    addError(test, cause);
  }

  @Override
  public void endTest(Test test) {
    if (!failed) {
      Watch.outcome(heard(test), "", Status.PASSED, null);
    }
    Watch.end(heard(test));
  }

  private static Heard heard(Test test) {
    String type = test.getClass().getName();
    String method =
        test instanceof TestCase ? JUnit4Names.withoutCase(((TestCase) test).getName()) : "all";
    return new Heard("junit", type, type + "#" + method, "");
  }
}
