package mutascape;

import static org.junit.Assert.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.ToolProvider;
import org.junit.rules.TemporaryFolder;

/** A rule that compiles sources of the default package. */
public final class Compiled extends TemporaryFolder {
  /** Gives the folder with the class files of a source whose public class, if any, is `A`. */
  public File folderOf(String source) throws IOException {
    File folder = newFolder();
    File file = new File(folder, "A.java");
    Files.write(file.toPath(), ("import java.util.*; " + source).getBytes(StandardCharsets.UTF_8));
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, "-g",
        "-proc:none", "-cp", folder.getPath(), "-d", folder.getPath(), file.getPath());
    assertEquals(messages.toString("UTF-8"), 0, status);
    return folder;
  }

  /** The class files by their names. */
  public Map<String, byte[]> classesOf(String source) throws IOException {
    Map<String, byte[]> classes = new TreeMap<>();
    for (File file : folderOf(source).listFiles((folder, name) -> name.endsWith(".class"))) {
      classes.put(file.getName().replace(".class", ""), Files.readAllBytes(file.toPath()));
    }
    return classes;
  }
}
