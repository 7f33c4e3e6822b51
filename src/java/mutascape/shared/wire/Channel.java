package mutascape.shared.wire;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/** A pair of inherited pipes to the controller. docs/protocol.md describes what they carry. */
public final class Channel {
  /** Answers one request. */
  public interface Service {
    Message answer(Message request) throws Exception;
  }

  private static final int PROTOCOL = 1;

  private final DataInputStream in;
  private final OutputStream out;

  public Channel(int index) throws IOException {
    in = new DataInputStream(new FileInputStream("/dev/fd/".concat(String.valueOf(3 + 2 * index))));
    out = new FileOutputStream("/dev/fd/".concat(String.valueOf(4 + 2 * index)));
  }

  /** Answers requests until the controller hangs up, then ends the JVM. */
  public void serve(Service service) {
    try {
      send(new Message().with("protocol", PROTOCOL));
      while (true) {
        send(service.answer(receive()));
      }
    } catch (EOFException hungUp) {
      Runtime.getRuntime().halt(0);
    } catch (Throwable fault) {
      StringWriter trace = new StringWriter();
      fault.printStackTrace(new PrintWriter(trace));
      send(new Message().with("fault", trace.toString()));
    } finally {
      Runtime.getRuntime().halt(70);
    }
  }

  public synchronized void send(Message message) {
    try {
      out.write(frame(message));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static byte[] frame(Message message) {
    byte[] body = Cbor.encode(message);
    return ByteBuffer.allocate(4 + body.length).putInt(body.length).put(body).array();
  }

  private Message receive() throws IOException {
    byte[] body = new byte[in.readInt()];
    in.readFully(body);
    return Cbor.decode(body);
  }
}
