package mutascape.maven;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import mutascape.shared.wire.Message;
import mutascape.test.watch.Journal;

/** Maven's own part of the {@link Journal}. */
final class Events {
  private static Journal journal;

  private Events() {}

  static synchronized void add(String kind, Message event) {
    try {
      if (journal == null) {
        journal = new Journal(new File(System.getenv("MUTASCAPE_JOURNAL")));
      }
      journal.add(event.with("event", kind));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
