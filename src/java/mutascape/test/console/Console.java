package mutascape.test.console;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mutascape.test.run.Driver.Status;
import mutascape.test.watch.Heard;
import mutascape.test.watch.Watch;

/**
 * Stands in for the build tool of a project that has none. It hands all the classes of a folder to
 * each test framework that is on the class path, in one session, as their own consoles do.
 */
public final class Console {
  private Console() {}

  public static void main(String[] arguments) throws IOException {
    List<Class<?>> classes = classesIn(Paths.get(arguments[0]));
    if (has("org.junit.platform.launcher.Launcher")
        && has("org.junit.platform.engine.TestEngine")) {
      PlatformSession.run(classes);
    }
    if (has("org.junit.runner.JUnitCore")) {
      JUnit4Session.run(classes);
    } else if (has("junit.framework.TestCase")) {
      JUnit3Session.run(classes);
    }
    Runtime.getRuntime().halt(0); // tests may have left threads
  }

  /** A class that cannot be made ready counts as one failing test. */
  static void reportBroken(String className, Throwable cause) {
    Watch.noteLaunch(Console.class);
    Heard test = new Heard("junit", className, className + "#initializationError", "");
    if (Watch.mayRun(test)) {
      Watch.outcome(test, "", Status.FAILED, cause);
    }
  }

  private static List<Class<?>> classesIn(Path folder) throws IOException {
    List<Class<?>> classes = new ArrayList<>();
    for (String name : topLevelNamesIn(folder)) {
      try {
        Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
        if (!Modifier.isAbstract(type.getModifiers())) {
          type.getMethods();
          classes.add(type);
        }
      } catch (ClassNotFoundException | LinkageError e) {
        reportBroken(name, e);
      }
    }
    return classes;
  }

  private static List<String> topLevelNamesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.map(file -> folder.relativize(file).toString())
          .filter(path -> path.endsWith(".class") && !path.contains("$") && !path.contains("-"))
          .sorted()
          .map(path -> path.substring(0, path.lastIndexOf('.')).replace(File.separatorChar, '.'))
          .collect(Collectors.toList());
    }
  }

  private static boolean has(String className) {
    return ClassLoader.getSystemResource(className.replace('.', '/') + ".class") != null;
  }
}
