package mutascape.refactor.mirror;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** New source text, in which each name remembers the node of the old text that it stands for. */
final class Code {
  final StringBuilder text = new StringBuilder();
  final NavigableMap<Integer, Node> origins = new TreeMap<>();

  static Code of(Object... parts) {
    return new Code().add(parts);
  }

  /** A name that must bind as {@code origin} does or, if that is a declaration, to it. */
  static Code name(String name, Node origin) {
    Code code = of(name);
    code.origins.put(0, origin);
    return code;
  }

  static Code copy(Unit unit, int start, int end) {
    Code code = of(unit.text.substring(start, end));
    unit.names.subMap(start, end).forEach((at, node) -> code.origins.put(at - start, node));
    return code;
  }

  static Code join(List<?> parts, String separator) {
    Code code = new Code();
    for (int i = 0; i < parts.size(); i++) {
      code.add(i == 0 ? "" : separator, parts.get(i));
    }
    return code;
  }

  /** Takes texts, codes, and nodes to copy. */
  Code add(Object... parts) {
    for (Object part : parts) {
      Object whole = part instanceof Node
          ? copy(((Node) part).unit, ((Node) part).start, ((Node) part).end)
          : part;
      if (whole instanceof Code) {
        ((Code) whole).origins.forEach((at, node) -> origins.put(text.length() + at, node));
      }
      text.append(whole);
    }
    return this;
  }

  /** With one indentation in the place of another, on each line but the first. */
  Code indented(String from, String to) {
    Code moved = new Code();
    for (int at = 0; at < text.length(); at++) {
      if (origins.containsKey(at)) {
        moved.origins.put(moved.text.length(), origins.get(at));
      }
      moved.text.append(text.charAt(at));
      int next = at + 1 + from.length();
      if (text.charAt(at) == '\n' && next < text.length()
          && text.substring(at + 1, next).equals(from) && "\r\n".indexOf(text.charAt(at + 1)) < 0) {
        moved.text.append(to);
        at += from.length();
      }
    }
    return moved;
  }

  Code withLineEnds(String newline) {
    Code code = new Code();
    for (int at = 0; at < text.length(); at++) {
      if (origins.containsKey(at)) {
        code.origins.put(code.text.length(), origins.get(at));
      }
      char c = text.charAt(at);
      code.text.append(c == '\n' ? newline : c == '\r' ? "" : String.valueOf(c));
    }
    return code;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
