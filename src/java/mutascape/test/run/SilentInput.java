package mutascape.test.run;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;

/**
 * A standard input that stays open and never gives anything. A test that would wait on it for ever
 * fails at once. Other threads do wait, as a server may for the key that stops it.
 */
final class SilentInput extends InputStream {
  @Override
  public int read() throws IOException {
    if (Thread.currentThread().getName().equals(TestRun.THREAD_NAME)) {
      throw new IOException("nothing will ever come from standard input");
    }
    try {
      while (true) {
        Thread.sleep(Long.MAX_VALUE);
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }
}
