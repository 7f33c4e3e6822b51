package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.ANNOTATION;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Edits of a program's text. All other bytes are kept. */
final class Change {
  private static final class Edit {
    Unit unit;
    int start;
    int end;
    Code code;
  }

  final Map<String, Code> newFiles = new LinkedHashMap<>();
  final Set<Unit> removedFiles = new HashSet<>();
  /** The import lines that each file will have, once any are added. */
  final Map<Unit, Set<String>> imports = new HashMap<>();
  /** Members that go up or down their hierarchy, and so may override others and be overridden. */
  final Set<Node> shifted = new HashSet<>();
  final Set<Node> widened = new HashSet<>();
  /** Declarations that go, each with the one that stands for it. */
  final Map<Node, Node> merged = new HashMap<>();

  private final List<Edit> edits = new ArrayList<>();

  /** An edit that lies within another is lost, unless that one's code was rendered after it. */
  Change replace(Unit unit, int start, int end, Object... parts) {
    Edit edit = new Edit();
    edit.unit = unit;
    edit.start = start;
    edit.end = end;
    edit.code = Code.of(parts);
    edits.removeIf(it -> it.unit == unit && it.start == start && it.end == end && start < end);
    edits.add(edit);
    return this;
  }

  Change replace(Node node, Object... parts) {
    return replace(node.unit, node.start, node.end, parts);
  }

  Change insert(Unit unit, int at, Object... parts) {
    return replace(unit, at, at, parts);
  }

  /** Gives a use another qualifier, or its first. */
  Change qualify(Node use, Object qualifier) {
    return use.qualifier() != null ? replace(use.qualifier(), qualifier)
                                   : replace(use, qualifier, ".", render(use));
  }

  /** Puts statements before one, with braces around all if it stands alone. */
  Change insertBefore(Node statement, Code code) {
    if (statement.isListed()) {
      return insert(statement.unit, statement.start, code, statement.unit.breakAt(statement.start));
    }
    return insert(statement.unit, statement.start, "{ ", code, " ")
        .insert(statement.unit, statement.end, " }");
  }

  /** With its lines, if it has them to itself; a member also with its comments. */
  Change remove(Node node) {
    Unit unit = node.unit;
    int start = node.isMember() ? unit.withComments(node.start) : node.start;
    int end = node.end;
    while (end < unit.text.length() && " \t\r".indexOf(unit.text.charAt(end)) >= 0) {
      end++;
    }
    if (!unit.startsLine(start) || !unit.text.startsWith("\n", end)) {
      return replace(unit, start, unit.text.startsWith("\r", end - 1) ? end - 1 : end);
    }
    start = unit.lineStart(start);
    boolean blankAbove = start > 0 && unit.startsLine(start - 1);
    int following = unit.text.indexOf('\n', ++end);
    String next = following < 0 ? "}" : unit.text.substring(end, following).trim();
    if (next.isEmpty() && (blankAbove || unit.text.substring(0, start).trim().endsWith("{"))) {
      end = following + 1;
    } else if (blankAbove && next.equals("}") && node.isMember()) {
      start = unit.lineStart(start - 1);
    }
    return replace(unit, start, end);
  }

  /** Takes a modifier from a member, if it has it. */
  Change drop(Node member, Modifier modifier) {
    Node modifiers = member.modifiers();
    if (modifiers != null) {
      member.unit.tokens.subMap(modifiers.start, modifiers.end).forEach((at, word) -> {
        if (word.equals(modifier.toString())) {
          replace(member.unit, at, member.unit.tokens.higherKey(at));
        }
      });
    }
    return this;
  }

  Change dropOverride(Node member) {
    member
        .all(it -> it.is(ANNOTATION) && it.parent.parent == member && it.text().equals("@Override"))
        .forEach(this::remove);
    return this;
  }

  /** Adds a member after another of its class. {@code code} is indented for that place. */
  Change addMember(Node after, Code code) {
    Unit unit = after.unit;
    Integer comment = unit.comments.ceilingKey(after.end);
    int at = comment != null && unit.text.substring(after.end, comment).matches("[ \t]*")
        ? comment + unit.comments.get(comment).length()
        : after.end;
    return insert(unit, at, unit.newline, unit.newline, unit.indentAt(after.start), code);
  }

  /** False if an edit takes a name away. */
  boolean keeps(Node name) {
    return edits.stream().noneMatch(it
        -> it.unit == name.unit && it.start <= name.nameStart && name.nameStart < it.end
            && !it.code.origins.containsValue(name));
  }

  Code render(Node node) {
    return render(node.unit, node.start, node.end);
  }

  Code render(Unit unit, int start, int end) {
    List<Edit> inside = new ArrayList<>(edits);
    inside.removeIf(it -> it.unit != unit || it.start < start || it.end > end);
    inside.sort(Comparator.<Edit>comparingInt(it -> it.start)
                    .thenComparingInt(it -> it.start == it.end ? Integer.MIN_VALUE : -it.end));
    Code code = new Code();
    int done = start;
    for (Edit edit : inside) {
      if (edit.start >= done) {
        code.add(Code.copy(unit, done, edit.start), edit.code);
        done = edit.end;
      } else if (edit.end > done && edit.code.text.length() == 0) {
        done = edit.end; // two removals share a blank line
      }
    }
    return code.add(Code.copy(unit, done, end));
  }
}
