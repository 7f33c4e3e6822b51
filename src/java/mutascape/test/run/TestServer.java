package mutascape.test.run;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import mutascape.shared.wire.Channel;
import mutascape.shared.wire.Message;
import mutascape.test.coverage.Sampler;

/** A JVM with the subject on its own class path, as a build tool starts it. It runs tests once. */
public final class TestServer implements Channel.Service {
  private static final String LATE = "mutascape.late.";

  private final Channel channel;

  private TestServer(Channel channel) {
    this.channel = channel;
  }

  public static void main(String[] arguments) throws IOException {
    imitateTheBuildsJvm();
    Channel channel = new Channel(0);
    channel.serve(new TestServer(channel));
  }

  /** Does what the build tool does to its JVM after the start, and so no flag can. */
  public static void imitateTheBuildsJvm() throws IOException {
    if (System.clearProperty("mutascape.input.stays.open") != null) {
      System.setIn(new SilentInput());
    }
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith(LATE)) {
        System.setProperty(name.substring(LATE.length()), System.clearProperty(name));
      }
    }
  }

  public static List<Test> tests(Message request, String field) {
    List<Test> tests = new ArrayList<>();
    for (Message test : request.list(field, Message.class)) {
      tests.add(new Test(test));
    }
    return tests;
  }

  public static List<Message> messages(List<Result> results) {
    List<Message> messages = new ArrayList<>();
    for (Result result : results) {
      messages.add(result.toMessage());
    }
    return messages;
  }

  @Override
  public Message answer(Message request) throws Exception {
    return request.text("do").equals("discover") ? discover(request) : run(request);
  }

  private static Message discover(Message request) throws ReflectiveOperationException {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    Map<String, Driver> drivers = new HashMap<>();
    for (String name : request.list("drivers", String.class)) {
      drivers.put(name, Driver.load(name, loader));
    }
    List<Message> tests = new ArrayList<>();
    Map<String, Integer> listings = new HashMap<>();
    for (String className :
        withoutSuites(request.list("classes", String.class), drivers.get("JUnit4"))) {
      int times = listings.merge(className, 1, Integer::sum);
      String listing = times == 1 ? className : className + "#" + times;
      for (String driver : request.list("drivers", String.class)) {
        try {
          Class<?> type = Class.forName(className, false, loader);
          boolean inner = className.contains("$") && type.getEnclosingClass() != null
              && (!type.isMemberClass() || !Modifier.isStatic(type.getModifiers()));
          if (inner || Modifier.isAbstract(type.getModifiers())) {
            continue;
          }
          drivers.get(driver).discover(type).forEach((key, name) -> {
            Message test = new Message().with("driver", driver).with("class", listing);
            tests.add(test.with("key", key).with("name", name));
          });
        } catch (Exception | LinkageError beyondUs) { // its tests are left to the build tool
          continue;
        }
      }
    }
    return new Message().with("tests", tests);
  }

  /** A member of a suite is much quicker to run by itself. `driver` may be null. */
  private static List<String> withoutSuites(List<String> classNames, Driver driver) {
    List<String> members = new ArrayList<>();
    for (String name : driver == null ? Collections.<String>emptyList() : classNames) {
      try {
        driver.members(Class.forName(name, false, ClassLoader.getSystemClassLoader()))
            .forEach(member -> members.add(member.getName()));
      } catch (ClassNotFoundException | RuntimeException | LinkageError | StackOverflowError e) {
        members.add(name); // its discovery will fail too
      }
    }
    return driver == null ? classNames : members;
  }

  /** Reports each start and each class's results at once, since a test may end the JVM. */
  private Message run(Message request) throws IOException, InterruptedException {
    boolean covering = request.flag("coverage");
    TestRun.Observer observer = new CoverageObserver() {
      @Override
      public void beginning(Test test) {
        channel.send(new Message().with("started", test.id));
      }

      @Override
      public void segmentEnded(Test test) {
        if (covering) {
          super.segmentEnded(test);
        }
      }

      @Override
      public void classEnded(List<Result> results) {
        channel.send(covering ? report(results) : new Message().with("results", messages(results)));
      }
    };
    int flags = TestRun.ONE_SESSION | (request.flag("keep_going") ? TestRun.KEEP_GOING : 0)
        | (request.flag("cases") ? TestRun.LIST_CASES : 0)
        | (request.flag("spare_heap") ? TestRun.SPARE_HEAP : 0)
        | (request.flag("verbose") ? TestRun.PRINT_FAILURES : 0);
    TestRun run = new TestRun(tests(request, "tests"), flags, observer);
    Sampler sampler = request.has("sample") ? new Sampler() : null;
    run.execute(0);
    System.out.flush();
    List<Result> failures = run.results();
    for (int i = failures.size() - 1; i >= 0; i--) {
      if (!failures.get(i).failed()) {
        failures.remove(i);
      }
    }
    Message reply = new Message().with("done", true).with("results", messages(failures));
    if (sampler != null) {
      reply.with("samples", sampler.finish(new HashSet<>(request.list("sample", String.class))));
    }
    return reply;
  }
}
