package mutascape.refactor.mirror;

import static com.sun.source.tree.Tree.Kind.STRING_LITERAL;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Renames a class with its constructors, and its file if that is named for it. */
final class RenameClass extends Refactoring {
  private final Node type;

  private RenameClass(Node type, String name) {
    super("Rename Class", type.label(), name);
    this.type = type;
  }

  /** A rewrite that still has the old name shows another class, and leaves this one out. */
  static List<Refactoring> find(Matching matching) {
    List<Refactoring> found = new ArrayList<>();
    matching.classes.forEach((old, now) -> {
      if (!now.name.equals(Rewrite.WRAPPER) && !now.unit.tokens.containsValue(old.name)) {
        found.add(new RenameClass(old, now.name));
      }
    });
    return found;
  }

  @Override
  void apply(Gate gate) {
    Refusal.when(!SourceVersion.isName(name), "'" + name + "' cannot be a name");
    Pattern qualified = Pattern.compile("[\\w$][.$/]" + Pattern.quote(type.name) + "\\b");
    Refusal.when(
        !gate.program.all(it -> it.is(STRING_LITERAL) && qualified.matcher(it.text()).find())
             .isEmpty(),
        "a string names it, perhaps for reflection");
    Change change = new Change();
    List<Node> places = gate.program.all(it
        -> it == type || it.isConstructor() && it.parent == type
            || it.declaration == type && type.name.equals(it.name));
    for (Node place : places) {
      change.replace(place.unit, place.nameStart, place.nameStart + type.name.length(),
          Code.name(name, place));
    }
    places.stream().map(it -> it.unit).distinct().forEach(unit -> renameInLinks(unit, change));
    Unit unit = type.unit;
    if (type.owner() == null && ("/" + unit.path).endsWith("/" + type.name + ".java")) {
      String path = unit.pathBeside(name);
      Refusal.when(gate.program.units.containsKey(path), path + " exists");
      change.newFiles.put(path, change.render(unit, 0, unit.text.length()));
      change.removedFiles.add(unit);
    }
    gate.require(Collections.singletonList(change));
  }

  private void renameInLinks(Unit unit, Change change) {
    Pattern link = Pattern.compile("@(?:link|linkplain|see|throws|exception)\\s+(?:[\\w.]+\\.)?("
        + Pattern.quote(type.name) + ")\\b");
    unit.comments.forEach((at, comment) -> {
      for (Matcher found = link.matcher(comment); found.find();) {
        change.replace(unit, at + found.start(1), at + found.end(1), name);
      }
    });
  }
}
