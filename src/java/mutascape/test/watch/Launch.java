package mutascape.test.watch;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import mutascape.shared.wire.Message;

/** How the build tool has started this JVM, and what it has set in it before the first test. */
final class Launch {
  static final String SUITE = System.getProperty("mutascape.suite", "");

  private final Map<Object, Object> firstProperties = new HashMap<>(System.getProperties());

  /** `framework` is any class of the test framework, which is loaded as the tests are. */
  Message describe(Class<?> framework) {
    Map<String, String> properties = new TreeMap<>();
    for (String name : System.getProperties().stringPropertyNames()) {
      if (!System.getProperty(name).equals(firstProperties.get(name))) {
        properties.put(name, System.getProperty(name));
      }
    }
    try {
      String commandLine = new String(Files.readAllBytes(Paths.get("/proc/self/cmdline")));
      return new Message()
          .with("event", "launch")
          .with("suite", SUITE)
          .with("java_home", System.getProperty("java.home"))
          .with("arguments", Arrays.asList(commandLine.split("\0")))
          .with("properties", properties)
          .with("assertions", framework.desiredAssertionStatus())
          .with("environment", System.getenv())
          .with("folder", new File("").getAbsolutePath())
          .with("class_path", classPath());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** With what is on the module path, and with repeats. */
  private List<String> classPath() throws IOException {
    List<String> entries = new ArrayList<>();
    for (String property : new String[] {"surefire.test.class.path", "java.class.path"}) {
      entries.addAll(entriesOf(System.getProperty(property, "")));
    }
    for (String entry : entriesOf((String) firstProperties.get("java.class.path"))) {
      entries.addAll(entry.contains("surefirebooter") ? listedIn(entry) : Arrays.asList(entry));
    }
    entries.addAll(entriesOf(System.getProperty("jdk.module.path", "")));
    return entries;
  }

  private static List<String> entriesOf(String path) {
    List<String> entries = new ArrayList<>();
    for (String entry : path.split(File.pathSeparator)) {
      if (!entry.isEmpty()) {
        entries.add(new File(entry).getAbsolutePath());
      }
    }
    return entries;
  }

  /** Surefire starts from a jar that has only a manifest. */
  private static List<String> listedIn(String jar) throws IOException {
    List<String> entries = new ArrayList<>();
    try (JarFile file = new JarFile(jar)) {
      Manifest manifest = file.getManifest();
      for (String entry : manifest.getMainAttributes().getValue("Class-Path").split(" ")) {
        entries.add(new File(new File(jar).toURI().resolve(URI.create(entry))).getPath());
      }
    }
    return entries;
  }
}
