package mutascape.refactor.mirror;

import java.util.ArrayList;
import java.util.List;

/** A refactoring that a rewrite shows, with its parameters. */
class Refactoring {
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

  /** False if the engine has no such refactoring. Throws a {@link Refusal} if it is not safe. */
  boolean apply(Gate gate) {
    return false;
  }
}
