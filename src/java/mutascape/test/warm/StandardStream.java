package mutascape.test.warm;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** Stands for System.out or System.err. Unlike those, it can be opened again. */
final class StandardStream extends PrintStream {
  private final Gate gate;

  StandardStream(PrintStream real) {
    this(new Gate(real));
  }

  private StandardStream(Gate gate) {
    super(gate, true);
    this.gate = gate;
  }

  @Override
  public void close() {
    gate.closed = true;
  }

  /** Whether it is closed, and whether anything was written since. */
  int state() {
    return !gate.closed ? 0 : checkError() ? 2 : 1;
  }

  void reopen() {
    gate.closed = false;
    clearError();
  }

  private static final class Gate extends FilterOutputStream {
    volatile boolean closed;

    Gate(OutputStream real) {
      super(real);
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (closed) {
        throw new IOException("Stream closed");
      }
      out.write(bytes, offset, length);
    }
  }
}
