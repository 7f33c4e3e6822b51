package mutascape.refactor.mirror;

/** Why a refactoring is not applied. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  Refusal(String reason) {
    super(reason, null, false, false);
  }

  static void when(boolean condition, String reason) {
    if (condition) {
      throw new Refusal(reason);
    }
  }
}
