package mutascape.test.warm;

import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;

/** The JDK's settings that programs often change, as they were when the JVM started. */
final class Globals {
  private static final int MAX_LEAKED_DESCRIPTORS = 40;
  private static final int CLEANING_MS = 10;

  private static final TimeZone TIME_ZONE = TimeZone.getDefault(); // sets a property, so goes first
  private static final Locale LOCALE = Locale.getDefault();
  private static final Locale DISPLAY = Locale.getDefault(Locale.Category.DISPLAY);
  private static final Locale FORMAT = Locale.getDefault(Locale.Category.FORMAT);
  private static final InputStream IN = System.in;
  private static final StandardStream OUT = new StandardStream(System.out);
  private static final StandardStream ERR = new StandardStream(System.err);

  static {
    System.setOut(OUT);
    System.setErr(ERR);
  }

  private static final Properties PROPERTIES = System.getProperties();
  private static final Map<Object, Object> VALUES = new HashMap<>(PROPERTIES);
  private static final List<Object> SETTINGS = settings();

  private Globals() {}

  static boolean isStandardStream(Object object) {
    return object == IN || object == OUT || object == ERR;
  }

  static boolean haveChanged() {
    return !SETTINGS.equals(settings()) || !VALUES.equals(System.getProperties());
  }

  /** On the test thread. */
  static void addChanges(Digest digest) {
    if (haveChanged()) {
      settings().forEach(value -> digest.add(isStandardStream(value) ? null : value));
      long properties = 0;
      for (Map.Entry<Object, Object> entry : System.getProperties().entrySet()) {
        properties += Digest.mix(entry.getKey().hashCode(), entry.getValue().hashCode());
      }
      digest.addBits(properties);
    }
  }

  /** False if a standard descriptor has been closed, which is for good. */
  static boolean restore() {
    if (haveChanged()) {
      TimeZone.setDefault(TIME_ZONE);
      Locale.setDefault(LOCALE);
      Locale.setDefault(Locale.Category.DISPLAY, DISPLAY);
      Locale.setDefault(Locale.Category.FORMAT, FORMAT);
      System.setIn(IN);
      System.setOut(OUT);
      System.setErr(ERR);
      OUT.reopen();
      ERR.reopen();
      Thread.setDefaultUncaughtExceptionHandler(null);
      PROPERTIES.keySet().retainAll(VALUES.keySet());
      PROPERTIES.putAll(VALUES);
      System.setProperties(PROPERTIES);
    }
    return streamsAreOpen();
  }

  /** Whether so many files are open, beside `jars` jars, that a later test could run out. */
  static boolean descriptorsLeaked(int jars) throws InterruptedException {
    int allowed = 2 * jars + MAX_LEAKED_DESCRIPTORS;
    if (openDescriptors() <= allowed) {
      return false;
    }
    System.gc(); // streams that tests have dropped are closed then, by another thread
    Thread.sleep(CLEANING_MS);
    return openDescriptors() > allowed;
  }

  private static int openDescriptors() {
    String[] open = new File("/dev/fd").list();
    return open == null ? Integer.MAX_VALUE : open.length;
  }

  private static boolean streamsAreOpen() {
    try {
      IN.available();
    } catch (IOException closed) {
      return false;
    }
    return FileDescriptor.out.valid() && FileDescriptor.err.valid();
  }

  private static List<Object> settings() {
    return Arrays.asList(TimeZone.getDefault().getID(), TimeZone.getDefault().getRawOffset(),
        Locale.getDefault(), Locale.getDefault(Locale.Category.DISPLAY),
        Locale.getDefault(Locale.Category.FORMAT), System.in, System.out, System.err, OUT.state(),
        ERR.state(), System.getProperties() == PROPERTIES,
        Thread.getDefaultUncaughtExceptionHandler(), Thread.currentThread().isInterrupted());
  }
}
