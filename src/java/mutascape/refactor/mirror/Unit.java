package mutascape.refactor.mirror;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** A source file, with its tokens and its tree. */
final class Unit {
  final String path;
  final String text;
  final String newline;
  Node root;
  /** Where it does not parse. */
  final NavigableSet<Integer> faults = new TreeSet<>();
  /** The declarations and uses of names, by where the name starts. */
  final NavigableMap<Integer, Node> names = new TreeMap<>();
  /** Without comments, by where they start. An operator is a token for each character. */
  final NavigableMap<Integer, String> tokens = new TreeMap<>();
  final NavigableMap<Integer, String> comments = new TreeMap<>();

  Unit(String path, String text) {
    this.path = path;
    this.text = text;
    newline = text.contains("\r\n") ? "\r\n" : "\n";
    for (int at = 0, end; at < text.length(); at = end) {
      char c = text.charAt(at);
      end = at + 1;
      if (text.startsWith("//", at) || text.startsWith("/*", at)) {
        boolean line = text.charAt(end) == '/';
        end = text.indexOf(line ? "\n" : "*/", at + 2);
        end = end < 0 ? text.length() : line ? end : end + 2;
        comments.put(at, text.substring(at, end).trim());
        continue;
      } else if (c == '"' || c == '\'') {
        String quote = text.startsWith("\"\"\"", at) ? "\"\"\"" : String.valueOf(c);
        for (end = at + quote.length(); end < text.length() && !text.startsWith(quote, end)
             && (quote.length() > 1 || text.charAt(end) != '\n');) {
          end += text.charAt(end) == '\\' ? 2 : 1;
        }
        end = Math.min(text.length(), end + quote.length());
      } else if (Character.isJavaIdentifierPart(c)) {
        while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
          end++;
        }
      }
      if (!Character.isWhitespace(c)) {
        tokens.put(at, text.substring(at, end));
      }
    }
  }

  List<String> words(int start, int end) {
    return new ArrayList<>(tokens.subMap(start, Math.max(start, end)).values());
  }

  /** The path of a class's file in the same folder. */
  String pathBeside(String className) {
    return path.substring(0, path.lastIndexOf('/') + 1) + className + ".java";
  }

  int lineStart(int at) {
    return text.lastIndexOf('\n', at - 1) + 1;
  }

  boolean startsLine(int at) {
    return text.substring(lineStart(at), at).trim().isEmpty();
  }

  String indentAt(int at) {
    int end = lineStart(at);
    while (end < at && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
      end++;
    }
    return text.substring(lineStart(at), end);
  }

  /** What parts two statements, the second of which is at a position. */
  String breakAt(int at) {
    return startsLine(at) ? newline + indentAt(at) : " ";
  }

  /** One level of indentation. */
  String step() {
    for (int at : tokens.keySet()) {
      if (startsLine(at) && !indentAt(at).isEmpty()) {
        return indentAt(at);
      }
    }
    return "    ";
  }

  /** Where a declaration starts, with the comments on the lines right above it. */
  int withComments(int start) {
    Integer token = tokens.lowerKey(start);
    for (Integer at = comments.lowerKey(start);
         at != null && (token == null || at > token) && startsLine(at)
         && !text.substring(at + comments.get(at).length(), start).matches("(?s).*\n.*\n.*");
         at = comments.lowerKey(at)) {
      start = at;
    }
    return start;
  }
}
