package example.semver;

/** Reads a text from left to right. */
final class Scanner {
  private final String text;
  private int position;

  Scanner(String text) {
    this.text = text;
  }

  boolean atEnd() {
    return position == text.length();
  }

  boolean accept(String word) {
    if (text.startsWith(word, position)) {
      position += word.length();
      return true;
    }
    return false;
  }

  void expect(String word) {
    if (!accept(word)) {
      throw error("'" + word + "'");
    }
  }

  void skipSpaces() {
    while (!atEnd() && text.charAt(position) == ' ') {
      position++;
    }
  }

  int number() {
    int start = position;
    int value = 0;
    while (!atEnd() && Character.isDigit(text.charAt(position))) {
      value = Math.addExact(Math.multiplyExact(value, 10), text.charAt(position) - '0');
      position++;
    }
    if (position == start || text.charAt(start) == '0' && position > start + 1) {
      position = start;
      throw error("a number without leading zeros");
    }
    return value;
  }

  String identifier() {
    int start = position;
    while (!atEnd() && isIdentifierPart(text.charAt(position))) {
      position++;
    }
    if (position == start) {
      throw error("an identifier");
    }
    return text.substring(start, position);
  }

  IllegalArgumentException error(String wanted) {
    return new IllegalArgumentException("expected " + wanted + " at " + position + " of " + text);
  }

  private static boolean isIdentifierPart(char c) {
    return Character.isLetterOrDigit(c) || c == '-';
  }
}
