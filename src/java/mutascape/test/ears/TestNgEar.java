package mutascape.test.ears;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import mutascape.test.run.Driver.Status;
import mutascape.test.watch.Ear;
import mutascape.test.watch.Heard;
import mutascape.test.watch.Watch;
import org.testng.IInvokedMethod;
import org.testng.IInvokedMethodListener;
import org.testng.IMethodInstance;
import org.testng.IMethodInterceptor;
import org.testng.ITestContext;
import org.testng.ITestNGListener;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;
import org.testng.xml.XmlSuite;
import org.testng.xml.XmlTest;

/** TestNG, when the build tool starts it directly. */
public final class TestNgEar
    extends TestListenerAdapter implements Ear, IMethodInterceptor, IInvokedMethodListener {
  private final List<ITestNGMethod> admitted = new CopyOnWriteArrayList<>();

  /** {@link mutascape.test.watch.Ears} makes the instance. */
  public TestNgEar() {}

  @Override
  public void listenTo(Object testNg) {
    Watch.noteLaunch(TestNG.class);
    ((TestNG) testNg).addListener((ITestNGListener) this);
  }

  /** TestNG calls {@link #intercept} instead. */
  @Override
  public boolean narrow(Object tests, Object notifier) {
    return false;
  }

  /** A test that depends on one that may not run is held back with it. */
  @Override
  public List<IMethodInstance> intercept(List<IMethodInstance> all, ITestContext context) {
    noteSuiteFile(context.getCurrentXmlTest());
    List<IMethodInstance> kept = new ArrayList<>();
    Set<String> barred = new HashSet<>();
    for (IMethodInstance instance : all) {
      if (Watch.mayRun(heard(instance.getMethod()))) {
        kept.add(instance);
      } else {
        addNames(instance.getMethod(), barred);
      }
    }
    for (int before = -1; before != kept.size();) {
      before = kept.size();
      kept.removeIf(it -> needsAny(it.getMethod(), barred) && addNames(it.getMethod(), barred));
    }
    admitted.clear();
    kept.forEach(instance -> admitted.add(instance.getMethod()));
    return kept;
  }

  private static void noteSuiteFile(XmlTest test) {
    XmlSuite suite = test.getSuite();
    boolean setsMore = !test.getAllParameters().isEmpty() || !suite.getListeners().isEmpty();
    if (suite.getFileName() != null && setsMore) {
      Watch.needsTool("its suite file has parameters or listeners");
    }
  }

  /** Adds the names by which other tests can depend on a method. */
  private static boolean addNames(ITestNGMethod method, Set<String> names) {
    names.add(method.getRealClass().getName() + "." + method.getMethodName());
    names.addAll(Arrays.asList(method.getGroups()));
    return true;
  }

  private static boolean needsAny(ITestNGMethod method, Set<String> names) {
    return !Collections.disjoint(names, Arrays.asList(method.getMethodsDependedUpon()))
        || !Collections.disjoint(names, Arrays.asList(method.getGroupsDependedUpon()));
  }

  @Override
  public void beforeInvocation(IInvokedMethod invoked, ITestResult result) {
    if (invoked.isTestMethod()) {
      Watch.begin(heard(invoked.getTestMethod()));
    } else {
      Watch.enter(testsAround(invoked.getTestMethod()));
    }
  }

  @Override
  public void afterInvocation(IInvokedMethod invoked, ITestResult result) {
    if (invoked.isTestMethod()) {
      Watch.end(heard(invoked.getTestMethod()));
    } else {
      Watch.leave();
    }
  }

  @Override
  public void onTestSuccess(ITestResult result) {
    report(result, Status.PASSED);
  }

  @Override
  public void onTestFailedButWithinSuccessPercentage(ITestResult result) {
    report(result, Status.PASSED);
  }

  @Override
  public void onTestSkipped(ITestResult result) {
    report(result, Status.SKIPPED);
  }

  @Override
  public void onTestFailure(ITestResult result) {
    report(result, Status.FAILED);
  }

  @Override
  public void onConfigurationFailure(ITestResult result) {
    for (Heard test : testsAround(result.getMethod())) {
      Watch.outcome(test, null, Status.FAILED, result.getThrowable());
    }
  }

  private static void report(ITestResult result, Status status) {
    ITestNGMethod method = result.getMethod();
    String name = result.getParameters().length == 0
        ? ""
        : "[" + Math.max(0, method.getCurrentInvocationCount() - 1) + "]";
    Watch.outcome(
        heard(method), name, status, status == Status.PASSED ? null : result.getThrowable());
  }

  /** The tests of a set-up or tear-down method's class. */
  private List<Heard> testsAround(ITestNGMethod configuration) {
    List<Heard> tests = new ArrayList<>();
    Class<?> owner = configuration.getRealClass();
    for (ITestNGMethod method : admitted) {
      if (owner.isAssignableFrom(method.getTestClass().getRealClass())) {
        tests.add(heard(method));
      }
    }
    return tests;
  }

  private static Heard heard(ITestNGMethod method) {
    String type = method.getTestClass().getRealClass().getName();
    return new Heard("testng", type, type + "#" + method.getMethodName(), "");
  }
}
