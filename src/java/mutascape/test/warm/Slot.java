package mutascape.test.warm;

import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import sun.misc.Unsafe;

/**
 * One field, readable and writable whatever its access. Unsafe does that without opening the JDK's
 * modules to the subject and without initialising a class.
 */
@SuppressWarnings({"deprecation", "removal"})
final class Slot {
  /** What a {@link Reference} refers to. */
  static final Slot REFERENT = new Slot();
  private static final Unsafe UNSAFE = unsafe();

  final String name;
  /** Whether writing an earlier value back is a complete undo. */
  final boolean plain;
  /** Whether only code that we rewrite reads it. */
  final boolean own;
  /** The size in bytes, or 0 for a reference. */
  final int size;
  private final long offset;
  /** Set for the fields of records and lambdas, which Unsafe refuses. */
  private final Field reflected;

  private Slot() {
    name = "a reference";
    plain = true;
    own = false;
    size = 0;
    offset = -1;
    reflected = null;
  }

  /** Throws a RuntimeException if the field cannot be read at all. */
  Slot(Field field, boolean plain) {
    name = field.getDeclaringClass().getName() + "." + field.getName();
    this.plain = plain;
    Class<?> owner = field.getDeclaringClass();
    own = owner.getClassLoader() instanceof SubjectLoader && !owner.isSynthetic()
        && (owner.getSuperclass() == null
            || !owner.getSuperclass().getName().equals("java.lang.Record"));
    Class<?> type = field.getType();
    size = !type.isPrimitive()                       ? 0
        : type == long.class || type == double.class ? 8
        : type == int.class || type == float.class   ? 4
        : type == short.class || type == char.class  ? 2
                                                     : 1;
    offset = offsetOf(field);
    reflected = offset < 0 ? field : null;
    if (reflected != null) {
      reflected.setAccessible(true);
    }
  }

  /** What to pass as the holder of a static field. */
  static Object staticHolder(Field field) {
    return offsetOf(field) < 0 ? field.getDeclaringClass() : UNSAFE.staticFieldBase(field);
  }

  Object reference(Object holder) {
    if (this == REFERENT) {
      return ((Reference<?>) holder).get();
    }
    return reflected == null ? UNSAFE.getObject(holder, offset) : reflect(holder);
  }

  long bits(Object holder) {
    if (reflected != null) {
      return Digest.bitsOf(reflect(holder));
    }
    switch (size) {
      case 8:
        return UNSAFE.getLong(holder, offset);
      case 4:
        return UNSAFE.getInt(holder, offset);
      case 2:
        return UNSAFE.getShort(holder, offset);
      default:
        return UNSAFE.getByte(holder, offset);
    }
  }

  /** False if the field cannot be written. */
  boolean write(Object holder, Object reference, long bits) {
    if (offset < 0) {
      return false;
    }
    if (size == 0) {
      UNSAFE.putObject(holder, offset, reference);
    } else if (size == 8) {
      UNSAFE.putLong(holder, offset, bits);
    } else if (size == 4) {
      UNSAFE.putInt(holder, offset, (int) bits);
    } else if (size == 2) {
      UNSAFE.putShort(holder, offset, (short) bits);
    } else {
      UNSAFE.putByte(holder, offset, (byte) bits);
    }
    return true;
  }

  private Object reflect(Object holder) {
    try {
      return reflected.get(holder);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static long offsetOf(Field field) {
    try {
      return Modifier.isStatic(field.getModifiers()) ? UNSAFE.staticFieldOffset(field)
                                                     : UNSAFE.objectFieldOffset(field);
    } catch (UnsupportedOperationException recordOrLambda) {
      return -1;
    }
  }

  private static Unsafe unsafe() {
    try {
      Field instance = Unsafe.class.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      return (Unsafe) instance.get(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
