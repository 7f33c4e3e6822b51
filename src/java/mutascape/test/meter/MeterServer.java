package mutascape.test.meter;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mutascape.shared.wire.Channel;
import mutascape.shared.wire.Message;
import mutascape.test.boot.Meter;
import mutascape.test.run.Driver;
import mutascape.test.run.Result;
import mutascape.test.run.Test;
import mutascape.test.run.TestRun;
import mutascape.test.run.TestServer;

/**
 * A JVM that runs a workload again and again, to tell what it costs. It gives no verdicts, so it
 * needs none of a warm JVM's care.
 */
public final class MeterServer implements Channel.Service {
  private final Map<String, Driver> drivers = new HashMap<>();

  /** Credits what the meter counts to tests. */
  private static final class Ledger implements TestRun.Observer {
    final List<Message> entries = new ArrayList<>();
    final List<Integer> overflowing = new ArrayList<>();
    private long steps = Meter.steps;
    private long asleep = Meter.stepsAsleep;
    private long bytes = Meter.bytes;

    @Override
    public void segmentEnded(Test test) {
      if (Meter.recoverFromOverflow() && test != null) {
        overflowing.add(test.id);
      } else if (test != null) {
        entries.add(new Message()
                        .with("id", test.id)
                        .with("steps", Meter.steps - steps)
                        .with("asleep", Meter.stepsAsleep - asleep)
                        .with("bytes", Meter.bytes - bytes));
      }
      steps = Meter.steps;
      asleep = Meter.stepsAsleep;
      bytes = Meter.bytes;
    }
  }

  private MeterServer() {}

  public static void main(String[] arguments) throws IOException {
    TestServer.imitateTheBuildsJvm();
    new Channel(0).serve(new MeterServer());
  }

  @Override
  public Message answer(Message request) throws IOException, InterruptedException {
    MeterAgent agent = MeterAgent.instance;
    if (request.has("classes") && !agent.use(request.map("classes", byte[].class))) {
      return new Message().with("refused", true);
    }
    List<Test> tests = TestServer.tests(request, "tests");
    List<Result> results = new ArrayList<>();
    Ledger ledger = new Ledger();
    boolean overran = false;
    for (long round = 0; round < request.number("rounds") && !overran; round++) {
      TestRun run = new TestRun(
          ClassLoader.getSystemClassLoader(), drivers, tests, TestRun.KEEP_GOING, ledger);
      run.execute(0);
      results.addAll(run.results());
      overran = run.overran();
    }
    return new Message()
        .with("results", TestServer.messages(results))
        .with("counts", ledger.entries)
        .with("overflowing", ledger.overflowing)
        .with("methods", agent == null ? new Message() : agent.takeProfile())
        .with("spent", overran);
  }
}
