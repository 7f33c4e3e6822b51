package mutascape.refactor.mirror;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import mutascape.refactor.source.Toolchain;
import mutascape.shared.wire.Message;

/**
 * Finds the refactorings in a rewrite and redoes them on the original, one at a time. After each it
 * looks again, so one that builds on another is found in its turn.
 */
public final class Mirror {
  /** Those that change the most come first, so that code that has moved is not taken for gone. */
  private static final List<Function<Matching, List<Refactoring>>> DETECTORS = Arrays.asList(
      RenameClass::find, Rename::ofMembers, ExtractClass::find, Move::find, ExtractMethod::find,
      InlineMethod::find, Rename::ofLocals, ExtractVariable::find, InlineVariable::find);
  private static final int MAX_STEPS = 500;

  private final Gate gate;
  private final Program rewrite;
  private final Set<String> paths;
  private final String hint;
  private final List<String> vetoed;
  /** By their keys. */
  private final Map<String, Message> steps = new LinkedHashMap<>();
  /** The keys of moves that were refused. Another may yet take what they need along. */
  private final Set<String> waiting = new HashSet<>();
  private final Set<String> seen = new HashSet<>();

  private Mirror(Toolchain javac, Message request) {
    gate = new Gate(javac, new Program(javac, request.map("files", String.class), true),
        request.flag("trusting"));
    rewrite = Rewrite.parse(javac, request.map("rewrite", String.class));
    paths = new HashSet<>(request.list("paths", String.class));
    hint = request.text("class");
    vetoed = request.list("vetoed", String.class);
  }

  public static Message answer(Message request) throws IOException {
    try (Toolchain javac = new Toolchain(request)) {
      return new Mirror(javac, request).run();
    }
  }

  private Message run() {
    Map<String, List<String>> errors = gate.program.errors;
    Matching matching = new Matching(gate.program, rewrite, paths, hint);
    for (Refactoring next = nextIn(matching); next != null && seen.size() < MAX_STEPS;
         next = nextIn(matching)) {
      Message step = attempt(next);
      if (!next.isIncidental || gate.program != matching.program) {
        steps.remove(next.key());
        steps.put(next.key(), step);
      }
      if (next instanceof Move && gate.program == matching.program) {
        waiting.add(next.key());
      } else if (next instanceof Move) {
        seen.removeAll(waiting);
        waiting.clear();
      }
      if (gate.program != matching.program) {
        paths.addAll(gate.changedFiles.keySet());
        if (next instanceof Rename) {
          reportAlong(matching, step);
        }
        matching = new Matching(gate.program, rewrite, paths, hint);
      }
    }
    return new Message()
        .with("steps", new ArrayList<>(steps.values()))
        .with("rewritten", withTheRest(matching))
        .with("error", errors.isEmpty() ? null : errors.values().iterator().next().get(0));
  }

  private Refactoring nextIn(Matching matching) {
    for (Function<Matching, List<Refactoring>> detector : DETECTORS) {
      for (Refactoring found : detector.apply(matching)) {
        if (seen.add(found.key())) {
          return found;
        }
      }
    }
    return null;
  }

  private Message attempt(Refactoring refactoring) {
    Message step = describe(refactoring);
    try {
      Refusal.when(vetoed.contains(refactoring.key()), "execution shows a difference");
      refactoring.apply(gate);
      Message files = new Message();
      gate.changedFiles.forEach(files::with);
      return step.with("status", "applied")
          .with("files", files)
          .with("reason", refactoring.shortfall == null ? "" : refactoring.shortfall);
    } catch (Refusal refusal) {
      return step.with("status", "refused").with("reason", refusal.getMessage());
    }
  }

  /** Reports the renames that were done together with one: those of a swap, and of overriders. */
  private void reportAlong(Matching before, Message step) {
    Matching after = new Matching(gate.program, rewrite, paths, hint);
    Set<String> open = new HashSet<>();
    Rename.ofMembers(after).forEach(it -> open.add(it.key()));
    Rename.ofLocals(after).forEach(it -> open.add(it.key()));
    List<Refactoring> renames = Rename.ofMembers(before);
    renames.addAll(Rename.ofLocals(before));
    for (Refactoring rename : renames) {
      if (!open.contains(rename.key()) && rename.type.equals(step.text("type"))
          && seen.add(rename.key())) {
        steps.put(rename.key(), describe(rename).with("status", "applied"));
      }
    }
  }

  private static Message describe(Refactoring refactoring) {
    return new Message()
        .with("key", refactoring.key())
        .with("type", refactoring.type)
        .with("entity", refactoring.entity)
        .with("name", refactoring.name)
        .with("parts", refactoring.parts)
        .with("incidental", refactoring.isIncidental)
        .with("reason", "")
        .with("files", new Message());
  }

  /** The files as they would be with all else that the rewrite changes in the code. */
  private static Map<String, String> withTheRest(Matching matching) {
    Change change = new Change();
    matching.edited().forEach((old, now) -> change.replace(old, textFor(now, old)));
    matching.gone.stream().filter(it -> !matching.isElided(it)).forEach(change::remove);
    for (Node now : matching.come) {
      Node type = matching.originalOf(now.parent);
      Node last = type.last() != null && type.last().isMember() ? type.last() : type;
      change.insert(type.unit, type.end - 1, type.unit.newline, type.unit.indentAt(last.start),
          textFor(now, last), type.unit.newline);
    }
    Map<String, String> files = new TreeMap<>();
    matching.program.units.forEach((path, unit) -> {
      String text = change.render(unit, 0, unit.text.length()).toString();
      if (!text.equals(unit.text)) {
        files.put(path, text);
      }
    });
    matching.newClasses.stream()
        .filter(it -> !matching.newClasses.contains(it.parent))
        .forEach(it -> files.putIfAbsent(it.name + ".java", it.text() + "\n"));
    return files;
  }

  private static String textFor(Node now, Node old) {
    return Code.of(now.text().replaceAll("\r?\n", old.unit.newline))
        .indented(now.unit.indentAt(now.start), old.unit.indentAt(old.start))
        .toString();
  }
}
