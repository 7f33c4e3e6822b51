package mutascape.shared.wire;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * The part of CBOR (RFC 8949) that the protocol uses. It is written here because a library would
 * be visible to the subject and would slow down every JVM start.
 */
public final class Cbor {
  private static final int UNSIGNED = 0;
  private static final int NEGATIVE = 1;
  private static final int BYTES = 2;
  private static final int TEXT = 3;
  private static final int ARRAY = 4;
  private static final int MAP = 5;
  private static final int SIMPLE = 7;
  private static final int FALSE = 20;
  private static final int TRUE = 21;
  private static final int NULL = 22;

  private Cbor() {}

  public static byte[] encode(Message message) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    write(out, message);
    return out.toByteArray();
  }

  public static Message decode(byte[] bytes) {
    return (Message) read(ByteBuffer.wrap(bytes));
  }

  private static void write(ByteArrayOutputStream out, Object value) {
    if (value == null) {
      head(out, SIMPLE, NULL);
    } else if (value instanceof Boolean) {
      head(out, SIMPLE, (Boolean) value ? TRUE : FALSE);
    } else if (value instanceof Number) {
      long number = ((Number) value).longValue();
      head(out, number < 0 ? NEGATIVE : UNSIGNED, number < 0 ? ~number : number);
    } else if (value instanceof byte[]) {
      string(out, BYTES, (byte[]) value);
    } else if (value instanceof Message) {
      write(out, ((Message) value).fields);
    } else if (value instanceof Map) {
      head(out, MAP, ((Map<?, ?>) value).size());
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        write(out, entry.getKey().toString());
        write(out, entry.getValue());
      }
    } else if (value instanceof Collection) {
      head(out, ARRAY, ((Collection<?>) value).size());
      for (Object element : (Collection<?>) value) {
        write(out, element);
      }
    } else {
      string(out, TEXT, value.toString().getBytes(StandardCharsets.UTF_8));
    }
  }

  private static void string(ByteArrayOutputStream out, int type, byte[] bytes) {
    head(out, type, bytes.length);
    out.write(bytes, 0, bytes.length);
  }

  private static void head(ByteArrayOutputStream out, int type, long argument) {
    if (argument < 24) {
      out.write(type << 5 | (int) argument);
      return;
    }
    int log = argument < 1L << 8 ? 0 : argument < 1L << 16 ? 1 : argument < 1L << 32 ? 2 : 3;
    out.write(type << 5 | 24 + log);
    for (int shift = (8 << log) - 8; shift >= 0; shift -= 8) {
      out.write((int) (argument >>> shift));
    }
  }

  private static Object read(ByteBuffer in) {
    int head = in.get() & 0xff;
    long argument = head & 31;
    if (argument >= 24) {
      int length = 1 << argument - 24;
      argument = 0;
      for (int i = 0; i < length; i++) {
        argument = argument << 8 | in.get() & 0xff;
      }
    }
    switch (head >> 5) {
      case UNSIGNED:
        return argument;
      case NEGATIVE:
        return ~argument;
      case BYTES:
      case TEXT:
        byte[] bytes = new byte[(int) argument];
        in.get(bytes);
        return head >> 5 == BYTES ? bytes : new String(bytes, StandardCharsets.UTF_8);
      case ARRAY:
        List<Object> list = new ArrayList<>();
        for (long i = 0; i < argument; i++) {
          list.add(read(in));
        }
        return list;
      case MAP:
        Message message = new Message();
        for (long i = 0; i < argument; i++) {
          message.with((String) read(in), read(in));
        }
        return message;
      default:
        return argument == NULL ? null : Boolean.valueOf(argument == TRUE);
    }
  }
}
