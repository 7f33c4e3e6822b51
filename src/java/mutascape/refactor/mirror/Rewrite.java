package mutascape.refactor.mirror;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import mutascape.refactor.source.Toolchain;

/** Parses what a model wrote: whole files, several in one, or loose members. */
final class Rewrite {
  /** The class that is put around each text, so that all of these parse. */
  static final String WRAPPER = "$Rewrite";

  /** A longer comment says more than that something is left out. */
  private static final int LONGEST_ELISION = 200;
  private static final Pattern ELISION = Pattern.compile(
      "(?is).*(\\.\\.\\.|\u2026|\\b(rest of|remain(s|ing|der)|unchanged|omitted"
      + "|as before|as is|(other|existing|previous|more) (\\w+ ){0,2}(code|methods|fields|members|imports|parts))\\b).*");

  private Rewrite() {}

  static Program parse(Toolchain javac, Map<String, String> files) {
    Map<String, String> wrapped = new LinkedHashMap<>();
    files.forEach(
        (path,
            text) -> wrapped.put(path, "class " + WRAPPER + " {\n" + withoutHeaders(text) + "\n}"));
    return new Program(javac, wrapped, false);
  }

  /** Whether a class stands for more members than it shows. {@code old} is its original. */
  static boolean elides(Node type, Node old) {
    Collection<String> known = old.unit.comments.values();
    return type.name.equals(WRAPPER)
        || type.unit.comments.subMap(type.start, type.end)
               .entrySet()
               .stream()
               .anyMatch(it
                   -> it.getValue().length() < LONGEST_ELISION && !it.getValue().startsWith("/**")
                       && ELISION.matcher(it.getValue()).matches() && !known.contains(it.getValue())
                       && type.members().stream().noneMatch(
                           member -> member.start < it.getKey() && it.getKey() < member.end));
  }

  /** Whether a method's body is only a comment that stands for it. */
  static boolean isStub(Node member) {
    Node body = member.body();
    return body != null && body.children.isEmpty()
        && member.unit.comments.subMap(body.start, body.end)
               .values()
               .stream()
               .anyMatch(it -> ELISION.matcher(it).matches());
  }

  /** Makes comments of package and import lines, and of dots that stand alone. */
  private static String withoutHeaders(String text) {
    Unit unit = new Unit("", text);
    StringBuilder out = new StringBuilder();
    int done = 0;
    String before = ";";
    for (Map.Entry<Integer, String> token : unit.tokens.entrySet()) {
      int start = token.getKey();
      int end = token.getValue().matches("package|import") ? text.indexOf(';', start) + 1
          : text.startsWith("...", start)                  ? start + 3
          : token.getValue().equals("\u2026")              ? start + 1
                                                           : 0;
      if (start >= done && end > 0 && (";{}".contains(before) || unit.startsLine(start))) {
        out.append(text, done, start)
            .append("/* ")
            .append(text.substring(start, end).replace("*/", ""))
            .append(" */");
        done = end;
      }
      before = start < done ? ";" : token.getValue();
    }
    return out + text.substring(done);
  }
}
