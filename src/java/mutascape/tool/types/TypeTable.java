package mutascape.tool.types;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import mutascape.shared.wire.Message;

/** Numbers the types of one file, and says what each is. */
final class TypeTable {
  static final int UNKNOWN = -1;

  private static final List<TypeKind> INTEGERS =
      Arrays.asList(TypeKind.BYTE, TypeKind.SHORT, TypeKind.CHAR, TypeKind.INT, TypeKind.LONG);
  private static final List<TypeKind> REFERENCES =
      Arrays.asList(TypeKind.DECLARED, TypeKind.ARRAY, TypeKind.TYPEVAR, TypeKind.INTERSECTION);
  private static final Map<String, String> EMPTY_VALUES = emptyValues();

  private final Types types;
  private final List<TypeMirror> known = new ArrayList<>();
  private final Map<String, List<Integer>> byName = new HashMap<>();
  private final Map<List<Integer>, Boolean> assignable = new HashMap<>();
  private final BitSet ofChoices = new BitSet();

  TypeTable(Types types) {
    this.types = types;
  }

  int id(TypeMirror type) {
    if (type == null || !(isValue(type) || type.getKind() == TypeKind.VOID)) {
      return UNKNOWN;
    }
    List<Integer> namesakes = byName.computeIfAbsent(type.toString(), name -> new ArrayList<>());
    for (int id : namesakes) {
      if (type.getKind() == TypeKind.VOID || types.isSameType(known.get(id), type)) {
        return id;
      }
    }
    namesakes.add(known.size());
    known.add(type);
    return known.size() - 1;
  }

  /**
   * For a variable or a call that an edit may choose. Only of these the reply says what they fit.
   */
  int idOfChoice(TypeMirror type) {
    int id = id(type);
    if (id != UNKNOWN) {
      ofChoices.set(id);
    }
    return id;
  }

  /** Nothing fits void but void. */
  boolean fits(int from, int to) {
    if (from == UNKNOWN || to == UNKNOWN) {
      return false;
    }
    return from == to || assignable.computeIfAbsent(Arrays.asList(from, to), key -> {
      TypeMirror value = known.get(from);
      TypeMirror place = known.get(to);
      return isValue(value) && isValue(place) && types.isAssignable(value, place);
    });
  }

  List<Message> describe() {
    List<Message> all = new ArrayList<>();
    for (int id = 0; id < known.size(); id++) {
      List<Integer> fitted = new ArrayList<>();
      for (int other = 0; ofChoices.get(id) && other < known.size(); other++) {
        if (fits(id, other)) {
          fitted.add(other);
        }
      }
      TypeMirror type = known.get(id);
      all.add(new Message()
                  .with("words", wordsFor(type))
                  .with("fits", fitted)
                  .with("default_value", defaultOf(type))
                  .with("empty_value", emptyOf(type)));
    }
    return all;
  }

  private static boolean isValue(TypeMirror type) {
    TypeKind kind = type.getKind();
    return kind.isPrimitive() || kind == TypeKind.NULL || REFERENCES.contains(kind);
  }

  private Set<String> wordsFor(TypeMirror type) {
    TypeKind kind = type.getKind();
    Set<String> words = new TreeSet<>();
    if (REFERENCES.contains(kind)) {
      words.add("reference");
      addClassNames(types.erasure(type), words);
    }
    if (kind.isPrimitive()) {
      words.add("primitive");
    }
    if (kind.isPrimitive() && kind != TypeKind.BOOLEAN) {
      words.add("number");
    }
    if (INTEGERS.contains(kind)) {
      words.add("integer");
    }
    if (kind == TypeKind.ARRAY || !REFERENCES.contains(kind)) {
      words.add(kind.name().toLowerCase(Locale.ROOT));
    }
    return words;
  }

  private void addClassNames(TypeMirror type, Set<String> words) {
    if (type.getKind() == TypeKind.DECLARED) {
      TypeElement element = (TypeElement) types.asElement(type);
      words.add(element.getSimpleName().toString());
      words.add(element.getQualifiedName().toString());
      types.directSupertypes(type).forEach(above -> addClassNames(above, words));
    }
  }

  private static String defaultOf(TypeMirror type) {
    if (type.getKind() == TypeKind.VOID) {
      return "";
    }
    if (type.getKind() == TypeKind.BOOLEAN) {
      return "false";
    }
    return type.getKind().isPrimitive() ? "0" : "null";
  }

  /** Empty if the type has no such value. */
  private String emptyOf(TypeMirror type) {
    if (type.getKind() == TypeKind.ARRAY) {
      TypeMirror element = ((ArrayType) type).getComponentType();
      return element.getKind() == TypeKind.TYPEVAR ? "" : "new " + types.erasure(type) + " {}";
    }
    if (type.getKind() != TypeKind.DECLARED) {
      return "";
    }
    String name = ((TypeElement) types.asElement(type)).getQualifiedName().toString();
    return EMPTY_VALUES.getOrDefault(name, "");
  }

  private static Map<String, String> emptyValues() {
    Map<String, String> values = new HashMap<>();
    values.put("java.lang.String", "\"\"");
    values.put("java.lang.Integer", "0");
    values.put("java.lang.Short", "0");
    values.put("java.lang.Character", "0");
    values.put("java.lang.Long", "0L");
    values.put("java.lang.Float", "0f");
    values.put("java.lang.Double", "0d");
    values.put("java.lang.Iterable", "java.util.Collections.emptyList()");
    values.put("java.util.Collection", "java.util.Collections.emptyList()");
    values.put("java.util.List", "java.util.Collections.emptyList()");
    values.put("java.util.Set", "java.util.Collections.emptySet()");
    values.put("java.util.Map", "java.util.Collections.emptyMap()");
    values.put("java.util.Optional", "java.util.Optional.empty()");
    values.put("java.util.stream.Stream", "java.util.stream.Stream.empty()");
    return values;
  }
}
