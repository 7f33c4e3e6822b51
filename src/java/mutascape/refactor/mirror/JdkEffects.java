package mutascape.refactor.mirror;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/**
 * What some of the JDK's methods do. None touches the program's fields. Each line holds for every
 * overload, as long as the arguments are primitives, values or strings' builders, or as the line
 * says.
 */
final class JdkEffects {
  /** With a third, a LinkedHashMap may order its entries by access. */
  static final int MOST_PLAIN_ARGUMENTS = 2;

  static final class Entry {
    /** Its result depends on state that can change. */
    boolean reads;
    boolean writes;
    boolean mayThrow;
    /** It throws if an argument is null, and only then. */
    boolean rejectsNull;
    /** What it gives back may be new. */
    boolean allocates;
    /** If not null, it takes any argument, and calls only these methods of it. */
    List<String> callsOnArguments;

    Entry reading() {
      reads = true;
      return this;
    }

    Entry writing() {
      writes = true;
      return reading();
    }

    Entry throwing() {
      mayThrow = true;
      return this;
    }

    Entry rejectingNull() {
      rejectsNull = true;
      return this;
    }

    Entry allocating() {
      allocates = true;
      return this;
    }

    Entry calling(String... methods) {
      callsOnArguments = Arrays.asList(methods);
      return this;
    }
  }

  private static final String CONSTRUCTOR = "new";
  private static final String BOXES = "Integer Long Short Byte Double Float Character Boolean";
  private static final String TIMES = "Duration Instant LocalDate LocalDateTime LocalTime";
  private static final Set<String> BOX_TYPES = typesIn("java.lang", BOXES);
  /** They are final and cannot change. */
  private static final Set<String> VALUE_TYPES = new HashSet<>(BOX_TYPES);

  /** By `type.method`: for that class and every subclass of it that the JDK has. */
  private static final Map<String, Entry> FAMILIES = new HashMap<>();
  /** The same, for an object of just that class. */
  private static final Map<String, Entry> CLASSES = new HashMap<>();

  static {
    VALUE_TYPES.addAll(typesIn("java.lang", "String Class"));
    VALUE_TYPES.addAll(typesIn("java.util", "Locale UUID"));
    VALUE_TYPES.addAll(typesIn("java.time", TIMES));

    family("java.lang", "Object", "getClass");
    family("java.lang", "Enum", "name ordinal hashCode getDeclaringClass");
    family("java.lang", "Enum", "equals").calling();
    family("java.lang", "Class",
        "getName getSimpleName getSuperclass getComponentType getModifiers isArray isEnum isInterface isPrimitive");
    family("java.lang", "Class", "isInstance").calling();
    family("java.lang", "Class", "isAssignableFrom").rejectingNull();
    family("java.lang", "Math StrictMath",
        "abs min max sqrt cbrt pow exp log log10 sin cos tan atan2 hypot floor ceil round rint signum");
    family("java.lang", "Math StrictMath",
        "addExact subtractExact multiplyExact toIntExact floorDiv floorMod")
        .throwing();

    family("java.lang", "String",
        "length isEmpty isBlank trim strip toString hashCode equalsIgnoreCase");
    family("java.lang", "String", "equals").calling();
    family("java.lang", "String",
        "startsWith endsWith contains contentEquals concat replace compareTo compareToIgnoreCase regionMatches")
        .rejectingNull();
    family("java.lang", "String", "indexOf lastIndexOf").rejectingNull();
    family("java.lang", "String", "toUpperCase toLowerCase").reading().rejectingNull();
    family("java.lang", "String", "toCharArray").allocating();
    family("java.lang", "String",
        "charAt codePointAt substring repeat matches replaceAll replaceFirst split")
        .throwing()
        .allocating();
    family("java.lang", "String", "format join").reading().throwing();
    family("java.lang", "String", "valueOf").throwing().calling("toString");
    family("java.lang", "StringBuilder", "length toString").reading();
    family("java.lang", "StringBuilder", "charAt substring indexOf lastIndexOf")
        .reading()
        .throwing();
    family("java.lang", "StringBuilder", "append insert setLength deleteCharAt")
        .writing()
        .throwing()
        .calling("toString");
    family("java.lang", "System", "arraycopy").writing().throwing().calling();
    family("java.lang", "ThreadLocal", "withInitial").rejectingNull().allocating().calling();
    family("java.lang", "CharSequence", "length").reading();
    family("java.lang", "CharSequence", "charAt").reading().throwing();

    family("java.lang", BOXES,
        "intValue longValue shortValue byteValue doubleValue floatValue charValue booleanValue hashCode compare isNaN isInfinite toHexString");
    family("java.lang", BOXES, "equals").calling();
    family("java.lang", BOXES,
        "valueOf toString compareTo parseInt parseLong parseDouble parseFloat parseBoolean")
        .throwing();
    family("java.lang", "Character",
        "isDigit isLetter isLetterOrDigit isWhitespace isUpperCase isLowerCase isJavaIdentifierStart isJavaIdentifierPart toUpperCase toLowerCase digit");
    family("java.time", TIMES,
        "isBefore isAfter plus minus plusDays minusDays toMillis toEpochMilli getSeconds getYear getMonthValue getDayOfMonth ofMillis ofSeconds")
        .throwing();

    family("java.util", "Objects", "isNull nonNull").calling();
    family("java.util", "Objects", "toString").calling("toString");
    family("java.util", "Objects", "equals").calling("equals");
    family("java.util", "Objects", "hashCode").calling("hashCode");
    family("java.util", "Optional", "isPresent isEmpty empty orElse").calling();
    family("java.util", "Optional", "of ofNullable").rejectingNull().allocating().calling();
    family("java.util", "Optional", "get").throwing();
    family("java.util", "Arrays", "asList").rejectingNull().allocating().calling();
    family("java.util", "Collections", "emptyList emptySet emptyMap");
    family("java.util", "Collections",
        "singleton singletonList singletonMap unmodifiableList unmodifiableSet unmodifiableMap unmodifiableCollection")
        .rejectingNull()
        .allocating()
        .calling();
    family("java.util", "List Set Map", "of").throwing().allocating();
    family("java.util.regex", "Pattern", "compile").throwing().allocating();
    family("java.nio.charset", "Charset", "forName").throwing();
    family("java.util.logging", "Logger", "getLogger").throwing();

    // A view, such as a sublist, throws once what is behind it has changed.
    family("java.util", "Collection Map", "size isEmpty").reading().throwing();
    family("java.util", "List", "get").reading().throwing();
    family("java.util", "List", "add set").writing().throwing().calling();
    family("java.util", "Collection", "iterator").reading().throwing().allocating();
    family("java.util", "Map.Entry", "getKey getValue").reading().throwing();

    String maps = "HashMap LinkedHashMap";
    String collections = "ArrayList LinkedList ArrayDeque HashSet LinkedHashSet";
    exactly("java.util", maps + " " + collections, "size isEmpty").reading();
    exactly("java.util", maps, "get containsKey getOrDefault").reading();
    exactly("java.util", maps, "put remove").writing();
    exactly("java.util", collections, "contains indexOf").reading();
    exactly("java.util", maps + " TreeMap TreeSet " + collections, CONSTRUCTOR);
    exactly("java.util.concurrent", "ConcurrentHashMap CopyOnWriteArrayList", CONSTRUCTOR);
    exactly("java.util.concurrent.atomic", "AtomicInteger AtomicLong AtomicBoolean", CONSTRUCTOR);
    exactly(
        "java.lang", "Object String StringBuilder StringBuffer ThreadLocal Throwable", CONSTRUCTOR);
    exactly("java.math", "BigInteger BigDecimal", CONSTRUCTOR);
  }

  private JdkEffects() {}

  /** For a method that cannot be overridden. Each of these four gives null if it is not known. */
  static Entry of(TypeElement owner, String method) {
    return FAMILIES.get(owner + "." + method);
  }

  /** Other threads change a concurrent collection. */
  static Entry ofAny(TypeElement type, String method, Program program) {
    if (!isOfJdk(type.toString()) || type.toString().startsWith("java.util.concurrent.")) {
      return null;
    }
    return program.lineage(type)
        .stream()
        .map(it -> of(it, method))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  static Entry ofExactly(TypeElement type, String method) {
    return CLASSES.get(type + "." + method);
  }

  static Entry ofConstructor(TypeElement type, Program program) {
    boolean isException = type != null && type.toString().matches("java\\.(lang|io|util)\\.\\w+")
        && program.lineage(type).stream().anyMatch(
            it -> String.valueOf(it).equals("java.lang.Throwable"));
    return CLASSES.get((isException ? "java.lang.Throwable" : type) + "." + CONSTRUCTOR);
  }

  /**
   * Whether the JDK hands out objects of one type that call those of another, as a key set does.
   */
  static boolean mayBeViewedAs(TypeElement behind, TypeElement view) {
    return String.valueOf(behind).equals("java.util.Map")
        && view.toString().matches("java\\.util\\.(Collection|\\w*Set)");
  }

  static boolean isOfJdk(String type) {
    return type.startsWith("java.");
  }

  /** Whether every class, or every enum, has it above it. */
  static boolean isRoot(TypeElement type) {
    return type.toString().matches("java\\.lang\\.(Object|Enum)");
  }

  static boolean isBox(TypeMirror type) {
    return BOX_TYPES.contains(nameOf(type));
  }

  static boolean isValue(TypeMirror type) {
    return VALUE_TYPES.contains(nameOf(type));
  }

  static boolean isMutableText(TypeMirror type) {
    return nameOf(type).equals("java.lang.StringBuilder");
  }

  private static String nameOf(TypeMirror type) {
    return type instanceof DeclaredType ? ((DeclaredType) type).asElement().toString() : "";
  }

  private static Set<String> typesIn(String where, String names) {
    return Arrays.stream(names.split(" ")).map(it -> where + "." + it).collect(Collectors.toSet());
  }

  private static Entry family(String where, String types, String methods) {
    return add(FAMILIES, typesIn(where, types), methods);
  }

  private static Entry exactly(String where, String types, String methods) {
    return add(CLASSES, typesIn(where, types), methods);
  }

  private static Entry add(Map<String, Entry> table, Set<String> types, String methods) {
    Entry entry = new Entry();
    for (String method : methods.split(" ")) {
      types.forEach(type -> table.put(type + "." + method, entry));
    }
    return entry;
  }
}
