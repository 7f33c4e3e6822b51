package mutascape.test.watch;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import mutascape.shared.wire.Message;

/** Which of the tests that the build tool would run may run. */
final class Choice {
  private final List<Pattern> include;
  private final List<Pattern> exclude;
  private final Set<String> leftOut;
  /** A test's id and a case's name, for each whose failure does not count. */
  private final Set<String> spared;
  /** Null for all. */
  private final Set<String> only;

  Choice(Message orders) {
    include = patterns(orders.list("include", String.class));
    exclude = patterns(orders.list("exclude", String.class));
    leftOut = new HashSet<>(orders.list("left_out", String.class));
    spared = new HashSet<>(orders.list("spared", String.class));
    only = orders.has("only") ? new HashSet<>(orders.list("only", String.class)) : null;
  }

  boolean accepts(Heard test) {
    String name = test.name;
    return !leftOut.contains(test.id()) && (only == null || only.contains(name))
        && (include.isEmpty() || matchesAny(include, name)) && !matchesAny(exclude, name);
  }

  boolean spares(Heard test, String caseName) {
    return spared.contains(test.id() + caseName);
  }

  private static boolean matchesAny(List<Pattern> patterns, String name) {
    return patterns.stream().anyMatch(pattern -> pattern.matcher(name).matches());
  }

  /** Only `*` and `?` are special. */
  private static List<Pattern> patterns(List<String> globs) {
    List<Pattern> patterns = new ArrayList<>();
    for (String glob : globs) {
      String regex = Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
      patterns.add(Pattern.compile(regex, Pattern.DOTALL));
    }
    return patterns;
  }
}
