package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.IDENTIFIER;
import static com.sun.source.tree.Tree.Kind.IMPORT;
import static mutascape.refactor.mirror.NewerKinds.PACKAGE;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.type.TypeMirror;

/** What a file's header lets it name. */
final class Imports {
  private Imports() {}

  /** A type as source code in a file can name it. Null if it has no name. */
  static String spell(TypeMirror type, Unit unit) {
    String text = type == null ? "<" : type.toString();
    if (text.startsWith("<")
        || text.matches(".*(capture#|&|<anonymous|@|\\(|<any>|<nulltype>).*")) {
      return null;
    }
    text = text.replaceAll("\\bjava\\.lang\\.(?=[A-Z])", "").replace(",", ", ");
    for (Node line : unit.root.children) {
      List<String> words = line.words();
      String name = String.join("", words).replaceFirst("^(import|package)", "").replace(";", "");
      if (line.isClass()) {
        continue;
      } else if (!line.is(IMPORT) || name.endsWith("*")) {
        text = text.replaceAll("\\b" + Pattern.quote(name.replace(".*", "")) + "\\.(?=[A-Z])", "");
      } else {
        text = text.replaceAll("\\b" + Pattern.quote(name) + "\\b",
            Matcher.quoteReplacement(name.substring(name.lastIndexOf('.') + 1)));
      }
    }
    return text;
  }

  static String packageOf(Unit unit) {
    Tree name = ((CompilationUnitTree) unit.root.tree).getPackageName();
    return name == null ? "" : name.toString();
  }

  /** Those of a file's import lines that some words may need. */
  static List<String> neededBy(Collection<String> words, Unit unit) {
    return unit.root.children.stream()
        .filter(
            it -> it.is(IMPORT) && (it.last().name.equals("*") || words.contains(it.last().name)))
        .map(Node::text)
        .collect(Collectors.toList());
  }

  /** Imports what the rewrite imports for these types, if the file lacks it. */
  static Change asInRewrite(Change change, Unit unit, Unit rewrite, String types) {
    List<String> lines = new ArrayList<>();
    for (String name : new TreeSet<>(Arrays.asList(types.split("[^\\w$]+")))) {
      Matcher line = Pattern.compile("import\\s+[\\w.$]+\\." + Pattern.quote(name) + "\\s*;")
                         .matcher(String.join("\n", rewrite.comments.values()));
      if (!unit.tokens.containsValue(name) && line.find()) {
        lines.add(line.group());
      }
    }
    return add(change, unit, lines);
  }

  /** Lets another file name what a member does. */
  static void carry(Change change, Node member, Unit to) {
    Set<String> lines = new LinkedHashSet<>(neededBy(member.words(), member.unit));
    member.all(it -> it.is(IDENTIFIER) && it.declaration != null && it.declaration.isClass())
        .forEach(it -> lines.addAll(lineFor(it.declaration, to)));
    add(change, to, lines);
  }

  /** How the code at a place can name a class, once this has imported it. */
  static Code nameOf(Node type, Node place, Change change) {
    Node outer = type.owner();
    Code name = Code.name(type.name, type);
    if (outer == null) {
      add(change, place.unit, lineFor(type, place.unit));
    }
    return outer == null || outer.contains(place) ? name
                                                  : nameOf(outer, place, change).add(".", name);
  }

  /** None if the file needs none. */
  private static List<String> lineFor(Node type, Unit in) {
    return type.owner() != null || packageOf(type.unit).equals(packageOf(in))
        ? Collections.emptyList()
        : Collections.singletonList("import " + packageOf(type.unit) + "." + type.name + ";");
  }

  private static Change add(Change change, Unit unit, Collection<String> lines) {
    Node last = null;
    Set<String> known = change.imports.computeIfAbsent(unit, it -> new HashSet<>());
    for (Node line : unit.root.children) {
      last = line.is(IMPORT, PACKAGE) ? line : last;
      known.add(line.is(IMPORT) ? line.text() : "");
    }
    for (String line : lines) {
      if (known.add(line)) {
        change.insert(unit, last == null ? 0 : last.end,
            last == null ? line + unit.newline : unit.newline + line);
      }
    }
    return change;
  }
}
