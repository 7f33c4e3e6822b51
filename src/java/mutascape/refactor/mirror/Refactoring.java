package mutascape.refactor.mirror;

import java.util.ArrayList;
import java.util.List;

/**
 * A refactoring that a rewrite shows, with its parameters. Each type has a static method that finds
 * them in a {@link Matching}, and a place in {@link Mirror}'s list of those. {@link InlineVariable}
 * is a short example.
 */
abstract class Refactoring {
  final String type;
  /** What it is applied to, in the names of the original. */
  final String entity;
  /** The name that it gives, or the class that it moves to. May be empty. */
  final String name;
  /** The statements or members that it extracts. */
  final List<String> parts = new ArrayList<>();
  /** What was left undone, if it was applied only in part. */
  String shortfall;
  /** It only tidies what the mirror itself has made, and so is not reported. */
  boolean isIncidental;

  Refactoring(String type, String entity, String name) {
    this.type = type;
    this.entity = entity;
    this.name = name;
  }

  String key() {
    return type + " " + entity + " " + name;
  }

  /** Hands the gate a change. Throws a {@link Refusal} if there is no safe one. */
  abstract void apply(Gate gate);
}
