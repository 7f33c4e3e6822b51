package mutascape.test.watch;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import mutascape.shared.wire.Message;
import mutascape.test.agent.HookSet;
import mutascape.test.coverage.ProbeAgent;
import mutascape.test.coverage.Probes;
import mutascape.test.run.Driver.Status;
import mutascape.test.run.Result;

/**
 * Sits in a JVM in which the build tool runs tests, and writes what happens to the {@link Journal}.
 * It runs no test itself. It only holds back those that may not run, and ends the JVM at a limit.
 */
public final class Watch {
  private static Message orders;
  private static Journal journal;
  private static Choice choice;
  private static Launch launch;
  private static Timekeeper timekeeper;
  /** Given up when the heap is full, to have room for saying so. */
  private static byte[] reserve = new byte[1 << 20];

  private Watch() {}

  public static void start(Message given, HookSet hooks) throws IOException {
    orders = given;
    if (stopFile().exists()) {
      Runtime.getRuntime().halt(1);
    }
    journal = new Journal(new File(orders.text("journal")));
    choice = new Choice(orders);
    timekeeper = new Timekeeper(orders, name -> {
      reserve = null;
      journal.add(new Message().with("event", "timeout").with("name", name));
      halt();
    });
    launch = new Launch();
    new Ears().addTo(hooks);
  }

  public static boolean isInTest() {
    return timekeeper.isInTest();
  }

  /** Describes the JVM, the first time. */
  public static synchronized void noteLaunch(Class<?> framework) {
    if (launch != null) {
      journal.add(launch.describe(framework));
      launch = null;
    }
  }

  /** Settings of the framework that a system property can give as well. */
  public static void noteSettings(Map<?, ?> settings) {
    journal.add(new Message().with("event", "settings").with("properties", settings));
  }

  /** The build gives this JVM's tests something that we could not. */
  public static void needsTool(String why) {
    journal.add(new Message().with("event", "special").with("why", why));
  }

  public static boolean mayRun(Heard test) {
    boolean accepted = choice.accepts(test);
    if (accepted && orders.flag("list_only")) {
      journal.add(test.event("listed"));
      return false;
    }
    return accepted;
  }

  /** What runs from now until {@link #leave}, outside any test, is on behalf of these. */
  public static void enter(Collection<Heard> tests) {
    List<Message> described = new ArrayList<>();
    for (Heard test : tests) {
      described.add(test.event("member"));
    }
    journal.add(timekeeper.lap(new Message().with("event", "enter").with("tests", described)));
  }

  public static void leave() {
    journal.add(withCoverage(timekeeper.lap(new Message().with("event", "leave"))));
  }

  public static void begin(Heard test) {
    journal.add(timekeeper.begin(test.name, test.event("begin")));
  }

  public static void end(Heard test) {
    journal.add(withCoverage(timekeeper.end(test.name, test.event("end"))));
  }

  /** `name` tells a test's cases apart; it is null for a failure or a skip around them. */
  public static void outcome(Heard test, String name, Status status, Throwable cause) {
    if (!choice.accepts(test) || choice.spares(test, name)) { // it could not be kept from running
      if (status == Status.FAILED) {
        journal.add(new Message().with("event", "excused"));
      }
      return;
    }
    if (cause instanceof OutOfMemoryError) {
      reserve = null;
    }
    Message event = test.event("case").with("case", name);
    event.with("status", status.name().toLowerCase(Locale.ROOT));
    if (cause != null) {
      event.with("reason", cause.getClass().getName()).with("message", Result.messageOf(cause));
    }
    journal.add(event);
    if (status == Status.FAILED && orders.flag("stop_at_failure")) {
      journal.add(new Message().with("event", "stop"));
      halt();
    }
  }

  private static Message withCoverage(Message event) {
    if (orders.has("probed")) {
      event.with("probes", Probes.takeHits()).with("initialisers", Probes.takeInitialisers());
      ProbeAgent.addNotes(event);
    }
    return event;
  }

  /** Once this exists, the build's later JVMs run no test. */
  private static File stopFile() {
    return new File(orders.text("journal") + ".stop");
  }

  private static void halt() {
    try {
      if (orders.flag("stop_at_failure")) {
        stopFile().createNewFile();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }
}
