package mutascape.refactor.differ;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Turns values into text that is the same in any JVM. A witness's JUnit test holds a copy of this
 * class, so it uses only the JDK.
 */
final class Observe {
  /** Set when a stub was asked for what it cannot answer faithfully. */
  static boolean confused;

  private Observe() {}

  static String show(Object value) {
    return show(value, 0);
  }

  /** Without identity hashes and the frames of stack traces. */
  static String scrub(String text) {
    if (text.contains("\tat ")) {
      text = text.replaceAll("(?m)^\\s*(at \\S+\\(.*\\)|\\.\\.\\. \\d+ more)\\R", "");
    }
    return text.contains("@") ? text.replaceAll("[\\w$./;\\[]{1,200}@[0-9a-f]{5,8}\\b", "an object")
                              : text;
  }

  static Map<Object, Object> map(Object[] keysAndValues) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }

  /** Prints the arguments of each call, and lets them choose among the answers that fit. */
  static <T> T stub(Class<T> type, Object[] answers) {
    return type.cast(Proxy.newProxyInstance(
        type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
          if (method.getDeclaringClass() == Object.class) {
            return arguments != null                  ? (Object) (proxy == arguments[0])
                : method.getName().equals("hashCode") ? (Object) 1
                                                      : "a stub";
          }
          String shown = arguments == null ? "[]" : show(arguments);
          System.out.println("a stub is called with " + shown);
          Class<?> result = MethodType.methodType(method.getReturnType()).wrap().returnType();
          List<Object> fitting = new ArrayList<>();
          Collections.addAll(fitting, answers);
          fitting.removeIf(answer -> !result.isInstance(answer));
          confused |= method.isDefault();
          return fitting.isEmpty() ? null
                                   : fitting.get(Math.floorMod(shown.hashCode(), fitting.size()));
        }));
  }

  private static String show(Object value, int depth) {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return scrub(String.valueOf(value));
    } else if (value instanceof CharSequence || value instanceof Character) {
      String quote = value instanceof Character ? "'" : "\"";
      return quote + scrub(value.toString()) + quote;
    } else if (value instanceof Enum) {
      return ((Enum<?>) value).name();
    } else if (value instanceof Throwable) {
      return value.getClass().getName();
    }
    List<Object> parts = partsOf(value);
    if (parts == null) {
      // An object of the program's is known by what its methods do, which later calls find out.
      Class<?> type = value.getClass();
      boolean isRecord =
          type.getSuperclass() != null && type.getSuperclass().getName().equals("java.lang.Record");
      boolean isValue = type.getName().startsWith("java.") ? !(value instanceof Runnable)
                                                           : depth > 0 && !isRecord;
      return isValue && !type.isSynthetic() && !Proxy.isProxyClass(type) ? scrub(value.toString())
                                                                         : "an object";
    }
    List<String> shown = new ArrayList<>();
    for (Object part : parts) {
      shown.add(depth > 4 || part == value ? "..." : show(part, depth + 1));
    }
    if (value instanceof Set || value instanceof Map) {
      Collections.sort(shown);
    }
    return value instanceof Map.Entry ? String.join("=", shown)
                                      : (value instanceof Optional ? "Optional" : "") + shown;
  }

  private static List<Object> partsOf(Object value) {
    List<Object> parts = new ArrayList<>();
    if (value.getClass().isArray()) {
      for (int i = 0; i < Math.min(Array.getLength(value), 10_000); i++) {
        parts.add(Array.get(value, i));
      }
    } else if (value instanceof Collection || value instanceof Map) {
      for (Object part :
          value instanceof Map ? ((Map<?, ?>) value).entrySet() : (Collection<?>) value) {
        if (parts.add(part) && parts.size() == 10_000) {
          break;
        }
      }
    } else if (value instanceof Map.Entry) {
      parts.add(((Map.Entry<?, ?>) value).getKey());
      parts.add(((Map.Entry<?, ?>) value).getValue());
    } else if (value instanceof Optional) {
      ((Optional<?>) value).ifPresent(parts::add);
    } else {
      return null;
    }
    return parts;
  }
}
