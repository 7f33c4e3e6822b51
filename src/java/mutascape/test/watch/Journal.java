package mutascape.test.watch;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import mutascape.shared.wire.Channel;
import mutascape.shared.wire.Message;

/** The file that the JVMs of a build append their events to, and that the controller follows. */
public final class Journal {
  private final OutputStream out;
  private final String writer = Long.toString(System.nanoTime());

  public Journal(File file) throws IOException {
    out = new FileOutputStream(file, true);
  }

  /** In one write, so that JVMs that run side by side do not mix their events. */
  public void add(Message event) {
    try {
      out.write(Channel.frame(event.with("jvm", writer)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
