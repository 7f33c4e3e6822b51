package mutascape.refactor.differ;

import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;

/** Draws numbers and texts: boundary values, the program's own literals, and their neighbours. */
final class Literals {
  /** The numbers of one sequence are mostly of one kind, so that they fit each other. */
  enum Style { TINY, SMALL, OWN, ANY }

  private static final List<Class<?>> NUMBERS = Arrays.asList(Integer.class, Long.class,
      Double.class, Float.class, Short.class, Byte.class, BigInteger.class, BigDecimal.class);
  private static final double[] ODD_REALS = {-0.0, Double.NaN, Double.POSITIVE_INFINITY,
      Double.NEGATIVE_INFINITY, Double.MAX_VALUE, Double.MIN_VALUE, 1e-9, 0.1, 0.5, 1e18};
  private static final String[] TEXTS = {"", " ", "a", "b", "A", "ab", "abc", "Hello World",
      " padded ", "0", "7", "-12", "3.5", "a,b,c", "a b  c", "x=1", "line\nbreak", "aa", "true",
      "\u00e9\u00df\u0130", "\ud83d\ude00", "The quick brown fox jumps over the lazy dog"};
  private static final String CHARACTERS = "azAZ09 _-,\t\n\0\u00e9\uffff";

  Style style = Style.SMALL;

  private final Random random;
  private final List<Number> numbers = new ArrayList<>();
  private final List<String> texts = new ArrayList<>();
  private final List<Object> recent = new ArrayList<>();

  Literals(Mapping mapping, Random random) {
    this.random = random;
    Set<Object> near = new LinkedHashSet<>();
    Set<Object> all = new LinkedHashSet<>();
    Set<String> changedClasses = new LinkedHashSet<>();
    mapping.changes.forEach(body -> changedClasses.add(body.owner));
    for (Version version : Arrays.asList(mapping.before, mapping.after)) {
      for (Version.Body body : version.bodies.values()) {
        if (body.change >= 0) {
          near.addAll(body.literals);
        }
        if (version.classes.size() < 20 || changedClasses.contains(body.owner)) {
          all.addAll(body.literals);
        }
      }
    }
    for (Set<Object> literals : Arrays.asList(near, near, all)) {
      for (Object literal : literals) {
        if (literal instanceof Number) {
          numbers.add((Number) literal);
        } else if (literal instanceof String && ((String) literal).length() < 200) {
          texts.add((String) literal);
        }
      }
    }
  }

  static Class<?> boxed(Class<?> type) {
    return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
  }

  static boolean covers(Class<?> type) {
    return type.isPrimitive() || NUMBERS.contains(type)
        || type == Boolean.class || type == Character.class || type.isAssignableFrom(String.class)
        || type == Number.class;
  }

  void startSequence(Style chosen) {
    style = chosen;
    recent.clear();
  }

  /** A value of a type that this {@link #covers}. Never null. */
  Object draw(Class<?> declared) {
    Class<?> type = boxed(declared);
    if (type == Object.class || type == Number.class) {
      type = pick(type == Number.class ? NUMBERS.subList(0, 3)
                                       : Arrays.asList(String.class, String.class, Integer.class,
                                           Integer.class, Double.class, Long.class, Boolean.class));
    }
    Object again = recent.isEmpty() || random.nextInt(6) > 0 ? null : pick(recent);
    Object value;
    if (type.isInstance(again)) {
      value = again;
    } else if (type == Boolean.class) {
      value = random.nextBoolean();
    } else if (type == Character.class) {
      value = character();
    } else if (NUMBERS.contains(type)) {
      value = convert(isReal(type) && random.nextInt(3) > 0 ? real() : (Number) whole(type), type);
    } else {
      value = text();
    }
    recent.add(value);
    return value;
  }

  /** A value near another. {@code operands} are those of comparisons that the other one met. */
  Object vary(Object value, double[] operands) {
    if (value instanceof String) {
      String text = (String) value;
      int at = random.nextInt(text.length() + 1);
      return text.substring(0, at) + pick(Arrays.asList("", "" + character(), text()))
          + text.substring(Math.min(text.length(), at + random.nextInt(2)));
    } else if (!(value instanceof Number)) {
      return draw(value.getClass());
    }
    double change = Math.scalb(random.nextBoolean() ? 1.0 : -1.0,
        random.nextInt(1 + random.nextInt(32)) - (isReal(value.getClass()) ? 8 : 0));
    for (int tries = 0; tries < 100 && random.nextInt(100) > 0; tries++) {
      int pair = 2 * random.nextInt(operands.length / 2);
      double gap = operands[pair + 1] - operands[pair];
      if (gap != 0 && Double.isFinite(gap)) {
        double old = ((Number) value).doubleValue();
        boolean isOperand = old == operands[pair] || old == operands[pair + 1];
        change = (old == operands[pair + 1] || !isOperand && random.nextBoolean() ? -gap : gap)
                / (isOperand || random.nextInt(3) == 0 ? 1 : factorOf(gap))
            + (random.nextBoolean() ? 0 : random.nextInt(3) - 1);
        break;
      }
    }
    return convert(isReal(value.getClass())
            ? (Number) (((Number) value).doubleValue() + change)
            : (Number) (((Number) value).longValue() + (long) change),
        value.getClass());
  }

  /** A guess at what an input is multiplied by before it is compared; best, one that fits. */
  private int factorOf(double gap) {
    int factor = 2;
    for (int tries = 0; tries < 10 && (tries == 0 || gap % factor != 0); tries++) {
      factor = 2 + random.nextInt(11);
    }
    return factor;
  }

  /** Plainer values to try in the place of one, the plainest first. */
  static List<Object> simpler(Object value) {
    List<Object> found = new ArrayList<>();
    if (value instanceof String && !value.equals("")) {
      String text = (String) value;
      found.addAll(Arrays.asList("", "a", text.substring(0, text.length() / 2), text.substring(1)));
    } else if (value instanceof Number) {
      double number = ((Number) value).doubleValue();
      for (double plain : new double[] {0, 1, 2, -1, 3, 10, Math.rint(number / 1000),
               Math.rint(number / 2), Math.rint(number), Math.rint(number * 100) / 100}) {
        found.add(convert(plain, value.getClass()));
      }
    }
    found.removeIf(it -> rank(it).compareTo(rank(value)) >= 0);
    return found;
  }

  /** As Java source. */
  static String code(Object value) {
    if (value instanceof String) {
      return '"' + escaped((String) value, '"') + '"';
    } else if (value instanceof Character) {
      return "'" + escaped(value.toString(), '\'') + "'";
    } else if (value instanceof BigInteger || value instanceof BigDecimal) {
      return "new " + value.getClass().getName() + "(\"" + value + "\")";
    } else if (value instanceof Short || value instanceof Byte) {
      return (value instanceof Short ? "(short) " : "(byte) ") + value;
    } else if (value instanceof Number && !Double.isFinite(((Number) value).doubleValue())) {
      double number = ((Number) value).doubleValue();
      return value.getClass().getSimpleName()
          + (number > 0        ? ".POSITIVE_INFINITY"
                  : number < 0 ? ".NEGATIVE_INFINITY"
                               : ".NaN");
    }
    return value + (value instanceof Long ? "L" : value instanceof Float ? "f" : "");
  }

  static String name(Class<?> type) {
    return type.getCanonicalName().replaceFirst("^java\\.lang\\.(?=[A-Z])", "");
  }

  private static String rank(Object value) {
    return String.format(Locale.ROOT, "%9d%s", value.toString().length(), value);
  }

  private static String escaped(String text, char quote) {
    StringBuilder out = new StringBuilder();
    for (char c : text.toCharArray()) {
      int known = ("\n\r\t\\" + quote).indexOf(c);
      if (known >= 0) {
        out.append('\\').append(("nrt\\" + quote).charAt(known));
      } else {
        out.append(c < ' ' || c > '~' ? String.format("\\u%04x", (int) c) : c);
      }
    }
    return out.toString();
  }

  private static boolean isReal(Class<?> type) {
    return type == Double.class || type == Float.class || type == BigDecimal.class;
  }

  private static Object convert(Number number, Class<?> type) {
    boolean finite = Double.isFinite(number.doubleValue());
    Object[] values = {number.intValue(), number.longValue(), number.doubleValue(),
        number.floatValue(), number.shortValue(), number.byteValue(),
        BigInteger.valueOf(number.longValue()),
        type == BigDecimal.class && finite ? new BigDecimal(number.toString()) : BigDecimal.ZERO};
    return values[NUMBERS.indexOf(type)];
  }

  private Style styleNow() {
    return style == Style.TINY || style == Style.SMALL
        ? style
        : pick(Arrays.asList(style, style, Style.TINY, Style.SMALL, Style.OWN));
  }

  private long whole(Class<?> type) {
    Style now = styleNow();
    long sign = random.nextInt(4) == 0 ? -1 : 1;
    if (now == Style.TINY) {
      return random.nextInt(5) - 1;
    } else if (now == Style.SMALL || now == Style.OWN && numbers.isEmpty()) {
      return sign * random.nextInt(random.nextInt(4) == 0 ? 130 : 14);
    } else if (now == Style.OWN) {
      return (random.nextInt(8) == 0 ? -1 : 1) * pick(numbers).longValue() + random.nextInt(3) - 1;
    }
    int bits = type == Integer.class ? 31 : type == Short.class ? 15 : type == Byte.class ? 7 : 63;
    if (random.nextBoolean()) {
      return sign * (random.nextLong() >>> 64 - bits + random.nextInt(bits));
    }
    return sign * (1L << (random.nextBoolean() ? bits : random.nextInt(bits))) - random.nextInt(2);
  }

  private double real() {
    Style now = styleNow();
    double sign = random.nextInt(4) == 0 ? -1 : 1;
    if (now == Style.OWN && !numbers.isEmpty()) {
      double own = sign * pick(numbers).doubleValue();
      return pick(Arrays.asList(own, own, Math.nextUp(own), Math.nextDown(own), own / 2, own + 1));
    } else if (now == Style.ANY) {
      return random.nextBoolean() ? ODD_REALS[random.nextInt(ODD_REALS.length)]
                                  : sign * Math.pow(10, 24 * random.nextDouble() - 12);
    }
    return sign * random.nextInt(now == Style.TINY ? 1500 : 16_000) / 1000;
  }

  private char character() {
    String from = texts.isEmpty() || random.nextBoolean() ? "" : pick(texts);
    if (from.isEmpty() && !numbers.isEmpty() && random.nextBoolean()) {
      return (char) (pick(numbers).intValue() + random.nextInt(3) - 1);
    }
    from = from.isEmpty() ? CHARACTERS : from;
    return from.charAt(random.nextInt(from.length()));
  }

  private String text() {
    String text =
        texts.isEmpty() || random.nextBoolean() ? TEXTS[random.nextInt(TEXTS.length)] : pick(texts);
    switch (random.nextInt(16)) {
      case 0:
        return text.toUpperCase(Locale.ROOT);
      case 1:
        return " " + text + " ";
      case 2:
        return String.valueOf(whole(Integer.class));
      case 3:
        return text + character();
      case 4:
      case 5:
      case 6:
        return text + text();
      case 7:
        return new String(new char[(int) Math.abs(whole(Integer.class) % 300)]).replace('\0', 'x');
      default:
        return text;
    }
  }

  private <T> T pick(List<T> list) {
    return list.get(random.nextInt(list.size()));
  }
}
