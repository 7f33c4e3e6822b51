package mutascape.refactor.mirror;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import mutascape.refactor.source.Toolchain;
import mutascape.shared.wire.Message;

/** Puts rewrites through the static gates. A text that is no file is the members of a class A. */
final class Rewrites {
  final Map<String, String> files;
  /** A line for each refactoring. */
  final String fates;

  Rewrites(Map<String, String> original, Map<String, String> rewrite, boolean trusting) {
    files = new TreeMap<>(original);
    StringBuilder lines = new StringBuilder();
    Message request = tools()
                          .with("files", message(original))
                          .with("rewrite", message(rewrite))
                          .with("paths", new ArrayList<>(original.keySet()))
                          .with("class", "")
                          .with("vetoed", Collections.emptyList())
                          .with("trusting", trusting);
    try {
      for (Message step : Mirror.answer(request).list("steps", Message.class)) {
        files.putAll(step.map("files", String.class));
        lines
            .append(String.join(" ", step.text("status"), step.text("type"), step.text("entity"),
                step.text("reason")))
            .append('\n');
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    files.values().removeIf(String::isEmpty);
    fates = lines.toString();
  }

  static Rewrites of(String original, String rewrite) {
    return new Rewrites(whole(original), whole(rewrite), false);
  }

  static Map<String, String> whole(String members) {
    return files("A.java", "import java.util.*;\npublic class A {\n  " + members + "\n}\n");
  }

  /** Takes a path and a text in turn. */
  static Map<String, String> files(String... parts) {
    Map<String, String> files = new TreeMap<>();
    for (int i = 0; i < parts.length; i += 2) {
      files.put(parts[i], parts[i + 1]);
    }
    return files;
  }

  static Gate gateFor(String members, boolean trusting) {
    try {
      Toolchain javac = new Toolchain(tools());
      return new Gate(javac, new Program(javac, whole(members), true), trusting);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void expectApplied(String original, String rewrite) {
    expectResult(original, rewrite, rewrite);
  }

  static void expectResult(String original, String rewrite, String expected) {
    Rewrites result = of(original, rewrite);
    assertEquals(
        result.fates, tokens(whole(expected).get("A.java")), tokens(result.files.get("A.java")));
  }

  static void expectRefused(String reason, String original, String rewrite) {
    Rewrites result = of(original, rewrite);
    assertEquals(result.fates, whole(original), result.files);
    assertTrue(result.fates, result.fates.startsWith("refused") && result.fates.contains(reason));
  }

  private static String tokens(String text) {
    return String.join(" ", new Unit("", text).tokens.values());
  }

  private static Message tools() {
    return new Message()
        .with("class_path", Collections.emptyList())
        .with("options", Collections.emptyList());
  }

  private static Message message(Map<String, String> files) {
    Message message = new Message();
    files.forEach(message::with);
    return message;
  }
}
