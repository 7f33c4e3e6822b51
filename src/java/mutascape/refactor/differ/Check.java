package mutascape.refactor.differ;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mutascape.refactor.source.SourceText;
import mutascape.refactor.source.Toolchain;
import mutascape.shared.wire.Message;

/** Compiles two versions of a program, and looks for calls on which they differ. */
public final class Check {
  private Check() {}

  public static Message answer(Message request) throws IOException {
    List<Message> sides = request.list("sides", Message.class);
    List<Map<String, byte[]>> classes = new ArrayList<>();
    boolean anyName = true;
    try (Toolchain javac = new Toolchain(request)) {
      for (Message side : sides) {
        if (side.has("folders")) {
          classes.add(classesOf(side));
          continue;
        }
        List<SourceText> sources = new ArrayList<>();
        for (Map.Entry<String, String> file : side.map("files", String.class).entrySet()) {
          sources.add(
              new SourceText(file.getKey(), file.getValue(), anyName || side.flag("loose")));
        }
        List<Message> errors = new ArrayList<>();
        classes.add(javac.compile(sources, errors));
        if (!errors.isEmpty()) {
          return new Message().with("broken", classes.size() - 1).with("diagnostics", errors);
        }
        anyName = sources.stream().anyMatch(SourceText::isMisnamed);
      }
    }
    try (Version before = new Version(0, classes.get(0), sides.get(0));
         Version after = new Version(1, classes.get(1), sides.get(1))) {
      return withRunner(new Mapping(before, after),
          runner -> new Search(runner, request.number("seed")).run(request.number("calls")));
    }
  }

  /** The first side is a built program, and the others are patches of it. */
  public static Message contrast(Message request) throws IOException {
    List<Version> versions = new ArrayList<>();
    try {
      Mapping mapping = null;
      for (Message side : request.list("sides", Message.class)) {
        Version version = new Version(versions.isEmpty() ? 0 : 1, classesOf(side), side);
        versions.add(version);
        mapping = version.side == 0 ? null : new Mapping(versions.get(0), version);
      }
      return withRunner(mapping, runner -> {
        Hooks.forget();
        Contrast contrast = new Contrast(runner, request.number("seed"));
        return new Message().with("patches",
            versions.stream().skip(1).map(contrast::describe).collect(Collectors.toList()));
      });
    } finally {
      for (Version version : versions) {
        version.close();
      }
    }
  }

  /** Puts back what the calls may do to the JVM. */
  private static Message withRunner(Mapping mapping, Function<Runner, Message> work) {
    Properties properties = (Properties) System.getProperties().clone();
    Locale locale = Locale.getDefault();
    int threads = Thread.activeCount();
    try (Runner runner = new Runner(mapping)) {
      return work.apply(runner).with("spent", Thread.activeCount() > threads + 1);
    } finally {
      System.setProperties(properties);
      Locale.setDefault(locale);
      TimeZone.setDefault(null);
    }
  }

  /** Those in the side's folders, as its patch leaves them if it has one. */
  private static Map<String, byte[]> classesOf(Message side) throws IOException {
    Map<String, byte[]> classes = read(side.list("folders", String.class));
    if (side.has("classes")) {
      side.list("removed", String.class).forEach(name -> classes.remove(name.replace('/', '.')));
      side.map("classes", byte[].class)
          .forEach((name, bytes) -> classes.put(name.replace('/', '.'), bytes));
    }
    return classes;
  }

  static Map<String, byte[]> read(List<String> folders) throws IOException {
    Map<String, byte[]> classes = new TreeMap<>();
    for (String folder : folders) {
      Path root = Paths.get(folder);
      try (Stream<Path> files = Files.isDirectory(root) ? Files.walk(root) : Stream.empty()) {
        for (Path file : (Iterable<Path>) files::iterator) {
          String name = root.relativize(file).toString();
          if (name.endsWith(".class") && !name.contains("-")) {
            classes.putIfAbsent(
                name.substring(0, name.length() - 6).replace('/', '.'), Files.readAllBytes(file));
          }
        }
      }
    }
    return classes;
  }
}
