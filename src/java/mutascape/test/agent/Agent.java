package mutascape.test.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.Files;
import java.nio.file.Paths;
import mutascape.shared.wire.Cbor;
import mutascape.shared.wire.Message;
import mutascape.test.coverage.ProbeAgent;
import mutascape.test.meter.MeterAgent;
import mutascape.test.watch.Watch;

/** The entry of `-javaagent:worker.jar=FILE`. docs/protocol.md describes the file. */
public final class Agent {
  private Agent() {}

  public static void premain(String file, Instrumentation instrumentation)
      throws IOException, UnmodifiableClassException {
    Message orders = Cbor.decode(Files.readAllBytes(Paths.get(file)));
    HookSet hooks = new HookSet();
    if (orders.has("probed")) {
      ProbeAgent.start(orders, instrumentation, hooks);
    }
    if (orders.has("journal")) {
      Watch.start(orders, hooks);
    }
    if (orders.has("metered")) {
      MeterAgent.start(orders, instrumentation);
    }
    hooks.install(instrumentation);
  }
}
