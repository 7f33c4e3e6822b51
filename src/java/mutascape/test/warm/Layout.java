package mutascape.test.warm;

import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Which fields of a class's instances count as state. */
final class Layout {
  /** Immutable or the JVM's own. These and their subclasses in the JDK are not looked into. */
  private static final Pattern LEAF = Pattern.compile(String.join("|",
      "java\\.lang\\.(String|Boolean|Character|Byte|Short|Integer|Long|Float|Double|Class|Enum"
          + "|ClassLoader|Module|Package|Thread|ThreadGroup|ThreadLocal|Runtime|StackWalker"
          + "|StackTraceElement|Character\\$Subset)",
      "java\\.lang\\.ref\\.(ReferenceQueue|Cleaner)", "java\\.lang\\.(invoke|reflect)\\.\\w+",
      "(sun|jdk\\.internal)\\.(reflect\\..*|misc\\.Unsafe)", "java\\.math\\.\\w+",
      "java\\.time\\.(?!format\\.DateTimeFormatterBuilder).*",
      "java\\.util\\.(Locale|UUID|Currency|ResourceBundle|regex\\.Pattern|logging\\.(Logger|Level))",
      "java\\.(io\\.File|net\\.(URI|URL|InetAddress)|nio\\.(charset\\.Charset|file\\.FileSystem))",
      "sun\\.(nio\\.fs\\.UnixPath|util\\.calendar\\..*Calendar|util\\.calendar\\.(Era|Gregorian))",
      "java\\.security\\.(Provider|ProtectionDomain|AccessControlContext)"));
  /** JDK classes that are nothing but their fields. */
  private static final Pattern PLAIN =
      Pattern.compile(String.join("|", "java\\.util\\.(?!Timer|Scanner|ServiceLoader)[\\w$/]+",
          "java\\.util\\.(regex|function|stream|concurrent\\.(atomic|locks))\\..*",
          "java\\.util\\.concurrent\\.(Concurrent|CopyOnWrite|\\w*Blocking|Semaphore|CountDown).*",
          "java\\.text\\..*", "sun\\.util\\.calendar\\..*",
          "java\\.lang\\.(\\w*String(Builder|Buffer)|Throwable|String\\$.*)",
          "java\\.io\\.((String|CharArray|Buffered|Filter)?(Reader|Writer)"
              + "|(ByteArray)?(In|Out)putStream)",
          "java\\.nio\\.(Heap)?(Char|Byte)?Buffer"));
  /** Views of a map, made on demand and without any state of their own. */
  private static final Pattern VIEW = Pattern.compile("keySet|values|entrySet|navigableKeySet");

  private static final ClassValue<Layout> LAYOUTS = new ClassValue<Layout>() {
    @Override
    protected Layout computeValue(Class<?> type) {
      return new Layout(type);
    }
  };

  final Slot[] slots;
  /** Instances are values or singletons, known by their text. */
  final boolean leaf;
  /** Instances have state that no field shows. */
  final boolean blind;

  private Layout(Class<?> type) {
    List<Slot> found = new ArrayList<>();
    boolean unreadable = ClassValue.class.isAssignableFrom(type);
    for (Class<?> at = type; at != null && !isLeaf(at); at = at.getSuperclass()) {
      try {
        addSlots(at, found);
      } catch (RuntimeException | LinkageError e) {
        // The JDK's own lambdas are closed to us, and hold what they were made from for good.
        unreadable |= !isJdk(at) || !at.isSynthetic();
      }
    }
    slots = found.toArray(new Slot[0]);
    leaf = isLeaf(type);
    blind = unreadable;
  }

  static Layout of(Class<?> type) {
    return LAYOUTS.get(type);
  }

  private static void addSlots(Class<?> type, List<Slot> slots) {
    if (type == Reference.class) {
      slots.add(Slot.REFERENT);
    }
    if (type.getName().startsWith("java.lang.ref.")) {
      return; // the rest is the garbage collector's
    }
    boolean plain =
        type.getClassLoader() instanceof SubjectLoader || PLAIN.matcher(type.getName()).matches();
    for (Field field : type.getDeclaredFields()) {
      boolean view = isJdk(type) && !Modifier.isFinal(field.getModifiers())
          && VIEW.matcher(field.getName()).matches();
      if (!Modifier.isStatic(field.getModifiers()) && !view) {
        slots.add(new Slot(field, plain));
      }
    }
  }

  private static boolean isLeaf(Class<?> type) {
    for (Class<?> at = type; at != null && isJdk(at); at = at.getSuperclass()) {
      if (LEAF.matcher(at.getName()).matches() && at != java.lang.reflect.Proxy.class) {
        return true;
      }
    }
    return false;
  }

  private static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getSystemClassLoader().getParent();
  }
}
