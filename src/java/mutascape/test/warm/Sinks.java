package mutascape.test.warm;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.Set;

/**
 * Builders and lists that a loop only adds to, and streams that it does not use. What they hold
 * cannot steer the loop, so a proof that it never ends may leave that out, until one of them may
 * have been read. This is the state of one of {@link Spin}'s looks; {@link SinkWatch} puts the
 * calls into the subject.
 */
final class Sinks {
  private final Set<Object> leftOut = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Object> read = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean allRead;

  static boolean collects(Object object) {
    Class<?> type = object == null ? null : object.getClass();
    return type == StringBuilder.class || type == StringBuffer.class || type == ArrayList.class
        || type == LinkedList.class;
  }

  private static boolean canBe(Object object) {
    boolean stream = object instanceof Reader || object instanceof Writer
        || object instanceof InputStream || object instanceof OutputStream;
    return collects(object) || stream && object.getClass().getClassLoader() == null;
  }

  /** Whether a digest may pass over what the object holds. */
  boolean leaveOut(Object object) {
    boolean unread = !allRead && canBe(object) && !read.contains(object);
    if (unread) {
      leftOut.add(object);
    }
    return unread;
  }

  boolean mayGrow() {
    return leftOut.stream().anyMatch(Sinks::collects);
  }

  /** Like a call to the outside, a read makes the digests so far worthless. */
  void noteRead(Object object) {
    if (canBe(object) && read.add(object) && leftOut.remove(object)) {
      Hooks.outsideCalls++;
    }
  }

  void noteAllRead() {
    Hooks.outsideCalls += leftOut.isEmpty() ? 0 : 1;
    leftOut.clear();
    allRead = true;
  }
}
