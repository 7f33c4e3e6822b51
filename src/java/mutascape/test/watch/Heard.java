package mutascape.test.watch;

import mutascape.shared.wire.Message;

/** A test method that the build tool has asked a framework to run. */
public final class Heard {
  /** `junit` for 3 and 4, `platform` or `testng`. */
  final String framework;
  /** The class that the tool handed to the framework. */
  final String container;
  /** `pkg.Class#name` */
  final String name;
  /** Tells tests of one name apart, where the framework can. */
  final String key;

  public Heard(String framework, String container, String name, String key) {
    this.framework = framework;
    this.container = container;
    this.name = name;
    this.key = key;
  }

  /** Unique in the whole build. */
  String id() {
    return name + "|" + key + "|" + Launch.SUITE;
  }

  Message event(String kind) {
    return new Message()
        .with("event", kind)
        .with("framework", framework)
        .with("class", container)
        .with("name", name)
        .with("key", key);
  }
}
