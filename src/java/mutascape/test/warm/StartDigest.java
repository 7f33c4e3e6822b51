package mutascape.test.warm;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A digest of all of a loader's static state, to be compared with another loader's. What it cannot
 * see whole makes it fail, or differ.
 */
final class StartDigest extends Digest {
  private static final long BUDGET = 200_000;
  /** Their text says all there is to them. */
  private static final List<Class<?>> VALUES =
      Arrays.asList(Boolean.class, Character.class, Byte.class, Short.class, Integer.class,
          Long.class, Float.class, Double.class, BigInteger.class, BigDecimal.class);

  private final Map<Class<?>, String> lambdas;

  /** `lambdas` has what each of those classes stands for, since their names differ by loader. */
  StartDigest(Map<Class<?>, String> lambdas) {
    super(Collections.emptyMap(), BUDGET, null);
    this.lambdas = lambdas;
  }

  void addStatics(Class<?> type) {
    addText(type.getName());
    try {
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers())) {
          addField(Slot.staticHolder(field), new Slot(field, true));
        }
      }
    } catch (RuntimeException | LinkageError unreadable) {
      fail();
    }
  }

  @Override
  void addLeaf(Object value) {
    if (value instanceof String) {
      String text = (String) value;
      boolean isLiteral = new String(text).intern() == text;
      addText(isLiteral + text);
    } else if (value instanceof Pattern) {
      addText(((Pattern) value).flags() + " " + value);
    } else if (value instanceof Class || VALUES.contains(value.getClass())) {
      addText(value.toString());
    } else { // equal only if both loaders have the JDK's one instance
      addBits(System.identityHashCode(value));
    }
  }

  @Override
  void addTypeOf(Object object) {
    Class<?> type = object.getClass();
    if (lambdas.containsKey(type)) {
      addText(lambdas.get(type));
    } else if (type.getName().contains("$$Lambda")) {
      fail();
    } else {
      addText(type.getName());
    }
  }

  @Override
  void addField(Object holder, Slot slot) {
    if (!slot.plain) {
      fail();
    } else if (slot.size == 0 && Globals.isStandardStream(slot.reference(holder))) {
      addBits(System.identityHashCode(slot.reference(holder)));
    } else {
      super.addField(holder, slot);
    }
  }
}
