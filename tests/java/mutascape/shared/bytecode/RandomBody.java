package mutascape.shared.bytecode;

import java.util.Random;

/**
 * The body of an `int f(int a, int b)` that always ends. Two bodies of one seed differ only in the
 * statement that `edited` numbers, if they have one of that number.
 */
final class RandomBody {
  private final Random random;
  private final int edited;
  private int statements;

  private RandomBody(long seed, int edited) {
    random = new Random(seed);
    this.edited = edited;
  }

  static String of(long seed, int edited) {
    return "{" + new RandomBody(seed, edited).block(3) + "return a * 31 + b;}";
  }

  private String block(int depth) {
    StringBuilder block = new StringBuilder();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      block.append(statement(depth)).append('\n');
    }
    return block.toString();
  }

  private String statement(int depth) {
    int number = statements++;
    int n = random.nextInt(4) + (number == edited ? 1 : 0);
    switch (random.nextInt(depth == 0 ? 7 : 12)) {
      case 0:
        return "a += " + n + ";";
      case 1:
        return "b = b * " + (n + 7) + " % 5;";
      case 2:
        return "a = "
            + "ab".charAt(n % 2) + " / (b - 1);";
      case 3:
        return "if (a == " + n + ") return -b;";
      case 4:
        return "b = Math." + (n % 2 == 0 ? "max" : "min") + "(a, b);";
      case 5:
        return number == edited ? "" : "b--;";
      case 6:
        return "if (b == 2) throw new " + (n % 2 == 0 ? "Arithmetic" : "IllegalState")
            + "Exception();";
      case 7:
        return "if (a "
            + "<>".charAt(n % 2) + " b) {" + block(depth - 1) + "} else {" + block(depth - 1) + "}";
      case 8:
        return String.format(
            "for (int i%d = 0; i%1$d < %d; i%1$d++) {%s}", depth, n, block(depth - 1));
      case 9:
        return "switch (a) { case " + n + ": " + block(depth - 1)
            + "case 900: b++; break; default: " + block(depth - 1) + "}";
      case 10:
        return "switch (b) { case 0: a++; " + (n % 2 == 0 ? "break;" : "")
            + " case 1: case 2: " + block(depth - 1) + "}";
      default:
        return "try {" + block(depth - 1) + "} catch ("
            + (n % 3 == 0 ? "IllegalState" : "Arithmetic") + "Exception e" + depth + ") {"
            + block(depth - 1) + "}";
    }
  }
}
