package mutascape.test.warm;

import java.lang.reflect.Array;
import java.util.Objects;

/** A recorded value of one field of one object or, with no slot, of a whole array. */
final class Cell {
  final Object holder;
  final Slot slot;
  /** False in and below an object that is more than its fields, such as a socket. */
  final boolean restorable;
  /** The field's value, or a copy of the array. */
  Object reference;
  private long bits;

  /** Records zero. */
  Cell(Object holder, Slot slot, boolean restorable) {
    this.holder = holder;
    this.slot = slot;
    this.restorable = restorable;
  }

  Cell withCurrentValue() {
    if (slot == null) {
      int length = Array.getLength(holder);
      reference = Array.newInstance(holder.getClass().getComponentType(), length);
      System.arraycopy(holder, 0, reference, 0, length);
    } else if (slot.size == 0) {
      reference = slot.reference(holder);
    } else {
      bits = slot.bits(holder);
    }
    return this;
  }

  boolean hasChanged() {
    if (slot != null) {
      return slot.size == 0 ? slot.reference(holder) != reference : slot.bits(holder) != bits;
    }
    if (!(holder instanceof Object[])) {
      return !Objects.deepEquals(holder, reference);
    }
    Object[] now = (Object[]) holder;
    Object[] before = (Object[]) reference;
    for (int i = 0; i < now.length; i++) {
      if (now[i] != before[i]) {
        return true;
      }
    }
    return false;
  }

  /** Writes the recorded value. False if that cannot be done. */
  boolean restore() {
    if (restorable && slot == null) {
      System.arraycopy(reference, 0, holder, 0, Array.getLength(holder));
      return true;
    }
    return restorable && slot.write(holder, reference, bits);
  }

  @Override
  public String toString() {
    return slot == null ? holder.getClass().getTypeName() : slot.name;
  }
}
