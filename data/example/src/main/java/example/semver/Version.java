package example.semver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A version such as 1.4.0-rc.2+build7, ordered by the rules of Semantic Versioning 2.0. */
public final class Version implements Comparable<Version> {
  final int major;
  final int minor;
  final int patch;
  private final List<String> preRelease;

  Version(int major, int minor, int patch, List<String> preRelease) {
    this.major = major;
    this.minor = minor;
    this.patch = patch;
    this.preRelease = preRelease;
  }

  public static Version parse(String text) {
    Scanner scanner = new Scanner(text);
    Version version = read(scanner);
    if (!scanner.atEnd()) {
      throw scanner.error("the end");
    }
    return version;
  }

  static Version read(Scanner scanner) {
    scanner.accept("v");
    int major = scanner.number();
    scanner.expect(".");
    int minor = scanner.number();
    scanner.expect(".");
    int patch = scanner.number();
    List<String> preRelease = identifiers(scanner, "-");
    identifiers(scanner, "+");
    return new Version(major, minor, patch, preRelease);
  }

  private static List<String> identifiers(Scanner scanner, String lead) {
    List<String> identifiers = new ArrayList<>();
    if (scanner.accept(lead)) {
      do {
        identifiers.add(scanner.identifier());
      } while (scanner.accept("."));
    }
    return identifiers;
  }

  public boolean isPreRelease() {
    return !preRelease.isEmpty();
  }

  public Version nextMajor() {
    return new Version(major + 1, 0, 0, Collections.emptyList());
  }

  public Version nextMinor() {
    return new Version(major, minor + 1, 0, Collections.emptyList());
  }

  @Override
  public int compareTo(Version other) {
    int order = Integer.compare(major, other.major);
    if (order == 0) {
      order = Integer.compare(minor, other.minor);
    }
    if (order == 0) {
      order = Integer.compare(patch, other.patch);
    }
    if (order == 0) {
      order = Boolean.compare(other.isPreRelease(), isPreRelease());
    }
    int shared = Math.min(preRelease.size(), other.preRelease.size());
    for (int i = 0; order == 0 && i < shared; i++) {
      order = compareIdentifiers(preRelease.get(i), other.preRelease.get(i));
    }
    if (order == 0) {
      order = Integer.compare(preRelease.size(), other.preRelease.size());
    }
    return order;
  }

  private static int compareIdentifiers(String a, String b) {
    boolean firstIsNumber = a.chars().allMatch(Character::isDigit);
    boolean secondIsNumber = b.chars().allMatch(Character::isDigit);
    if (firstIsNumber != secondIsNumber) {
      return firstIsNumber ? -1 : 1;
    }
    if (firstIsNumber && a.length() != b.length()) {
      return a.length() - b.length();
    }
    return a.compareTo(b);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    text.append(major).append('.').append(minor).append('.').append(patch);
    if (isPreRelease()) {
      text.append('-');
      text.append(String.join(".", preRelease));
    }
    return text.toString();
  }
}
