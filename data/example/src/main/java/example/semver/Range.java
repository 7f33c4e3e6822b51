package example.semver;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A set of releases, written like "^1.2.0 || >=2.1.0 <3.0.0". */
public final class Range {
  private final List<Predicate<Version>> alternatives = new ArrayList<>();

  public Range(String text) {
    Scanner scanner = new Scanner(text);
    do {
      alternatives.add(readBounds(scanner));
    } while (!scanner.atEnd());
  }

  private static Predicate<Version> readBounds(Scanner scanner) {
    Predicate<Version> all = version -> !version.isPreRelease();
    do {
      scanner.skipSpaces();
      all = all.and(readBound(scanner));
      scanner.skipSpaces();
    } while (!scanner.atEnd() && !scanner.accept("||"));
    return all;
  }

  private static Predicate<Version> readBound(Scanner scanner) {
    String operator = "=";
    for (String candidate : new String[] {">=", "<", "^", "~"}) {
      if (scanner.accept(candidate)) {
        operator = candidate;
        break;
      }
    }
    Version bound = Version.read(scanner);
    switch (operator) {
      case ">=":
        return version -> version.compareTo(bound) >= 0;
      case "<":
        return version -> version.compareTo(bound) < 0;
      case "^":
        return between(bound, bound.major == 0 ? bound.nextMinor() : bound.nextMajor());
      case "~":
        return between(bound, bound.nextMinor());
      default:
        return version -> version.compareTo(bound) == 0;
    }
  }

  private static Predicate<Version> between(Version from, Version before) {
    return version -> version.compareTo(from) >= 0 && version.compareTo(before) < 0;
  }

  public boolean contains(Version version) {
    for (Predicate<Version> alternative : alternatives) {
      if (alternative.test(version)) {
        return true;
      }
    }
    return false;
  }

  public Optional<Version> newest(List<Version> versions) {
    Version newest = null;
    for (Version version : versions) {
      if (!contains(version)) {
        continue;
      }
      if (newest == null || version.compareTo(newest) > 0) {
        newest = version;
      }
    }
    return Optional.ofNullable(newest);
  }
}
