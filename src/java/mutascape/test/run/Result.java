package mutascape.test.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import mutascape.shared.wire.Message;

/** What became of one test. */
public final class Result {
  private static final int MAX_MESSAGE_CHARS = 1000;
  private static final int MAX_CAUSES = 20;

  public final Test test;
  final List<List<String>> cases = new ArrayList<>();
  long wallNs;
  long cpuNs;
  /** Spent on its class outside any test. */
  long setUpWallNs;
  long setUpCpuNs;
  private Driver.Status status = Driver.Status.SKIPPED;
  private String failure = "test-failure";
  private String reason = "";
  private String message = "";
  /** The lines of the test's own class at which it failed. */
  private String place = "";
  private int passes;
  private int failures;
  private final List<Class<?>> causes = new ArrayList<>();

  Result(Test test) {
    this.test = test;
  }

  public boolean failed() {
    return status == Driver.Status.FAILED;
  }

  public boolean causedBy(Class<?> type) {
    for (Class<?> cause : causes) {
      if (type.isAssignableFrom(cause)) {
        return true;
      }
    }
    return false;
  }

  void add(Driver.Status outcome, Throwable cause) {
    passes += outcome == Driver.Status.PASSED ? 1 : 0;
    failures += outcome == Driver.Status.FAILED ? 1 : 0;
    boolean first = outcome.compareTo(status) > 0 || outcome == status && reason.isEmpty();
    if (!first) {
      return;
    }
    status = outcome;
    reason = cause == null ? "" : cause.getClass().getName();
    message = cause == null ? "" : messageOf(cause);
    if (failed() && cause instanceof OutOfMemoryError) {
      failure = "out-of-memory";
    }
    try {
      for (Throwable t = cause; t != null && causes.size() < MAX_CAUSES; t = t.getCause()) {
        causes.add(t.getClass());
      }
      place = cause == null ? "" : placeOf(cause);
    } catch (RuntimeException | VirtualMachineError unreadable) { // getCause may be edited code
      return;
    }
  }

  private String placeOf(Throwable cause) {
    StringBuilder lines = new StringBuilder();
    String nested = test.className.concat("$");
    for (StackTraceElement frame : cause.getStackTrace()) {
      String owner = frame.getClassName();
      if (frame.getLineNumber() > 0 && (owner.equals(test.className) || owner.startsWith(nested))) {
        lines.append(frame.getLineNumber()).append(' ');
      }
    }
    return lines.toString();
  }

  public static String messageOf(Throwable cause) {
    try {
      String text = cause.getMessage();
      return text == null ? "" : text.substring(0, Math.min(text.length(), MAX_MESSAGE_CHARS));
    } catch (RuntimeException | VirtualMachineError unreadable) { // getMessage may be edited code
      return "";
    }
  }

  void endWith(String outcome, String explanation) {
    if (!failed()) {
      status = Driver.Status.FAILED;
      failure = outcome;
      reason = "";
      message = explanation;
    }
  }

  void addCase(String name, Driver.Status outcome) {
    cases.add(Arrays.asList(name, outcome.name().toLowerCase(Locale.ROOT)));
  }

  public Message toMessage() {
    String word = failed() ? failure : status == Driver.Status.PASSED ? "pass" : "skipped";
    Message reply = new Message().with("id", test.id).with("outcome", word);
    reply.with("wall_ns", wallNs).with("cpu_ns", cpuNs);
    if (!reason.isEmpty() || !message.isEmpty()) {
      reply.with("reason", reason).with("message", message);
    }
    if (failed()) {
      reply.with("place", place).with("passes", passes).with("failures", failures);
    }
    if (!cases.isEmpty()) {
      reply.with("cases", cases).with("set_up_wall_ns", setUpWallNs);
      reply.with("set_up_cpu_ns", setUpCpuNs);
    }
    return reply;
  }
}
