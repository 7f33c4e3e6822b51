package mutascape.shared.wire;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A request or a reply: named values that {@link Cbor} can carry. */
public final class Message {
  final Map<String, Object> fields = new LinkedHashMap<>();

  public Message with(String name, Object value) {
    fields.put(name, value);
    return this;
  }

  public boolean has(String name) {
    return fields.get(name) != null;
  }

  public String text(String name) {
    return (String) require(name);
  }

  public long number(String name) {
    return ((Number) require(name)).longValue();
  }

  /** An absent flag is false. */
  public boolean flag(String name) {
    return Boolean.TRUE.equals(fields.get(name));
  }

  public <T> List<T> list(String name, Class<T> element) {
    List<T> result = new ArrayList<>();
    for (Object value : (List<?>) require(name)) {
      result.add(element.cast(value));
    }
    return result;
  }

  public int[] numbers(String name) {
    List<?> values = (List<?>) require(name);
    int[] result = new int[values.size()];
    for (int i = 0; i < result.length; i++) {
      result[i] = ((Number) values.get(i)).intValue();
    }
    return result;
  }

  public <T> Map<String, T> map(String name, Class<T> element) {
    Map<String, T> result = new LinkedHashMap<>();
    for (Map.Entry<String, Object> entry : ((Message) require(name)).fields.entrySet()) {
      result.put(entry.getKey(), element.cast(entry.getValue()));
    }
    return result;
  }

  private Object require(String name) {
    Object value = fields.get(name);
    if (value == null) {
      throw new IllegalArgumentException("the message has no field " + name);
    }
    return value;
  }
}
