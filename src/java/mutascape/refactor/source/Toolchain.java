package mutascape.refactor.source;

import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import mutascape.shared.wire.Message;

/** javac, for sources in memory and one class path. It writes no file. */
public final class Toolchain implements AutoCloseable {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

  private final StandardJavaFileManager files =
      JAVAC.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
  private final List<String> options;

  /** Reads a request's {@code class_path} and {@code options}. */
  public Toolchain(Message request) throws IOException {
    List<File> entries = new ArrayList<>();
    request.list("class_path", String.class).forEach(entry -> entries.add(new File(entry)));
    files.setLocation(StandardLocation.CLASS_PATH, entries);
    files.setLocation(StandardLocation.SOURCE_PATH, Collections.emptyList());
    options = request.list("options", String.class);
    Collections.addAll(options, "-proc:none", "-nowarn", "-Xlint:none", "-implicit:none");
  }

  /** A task whose class files go to {@code classes}, by their binary names. */
  public JavacTask task(List<SourceText> sources, DiagnosticListener<JavaFileObject> listener,
      Map<String, byte[]> classes, String... more) {
    JavaFileManager inMemory = new ForwardingJavaFileManager<JavaFileManager>(files) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("class:/output"), kind) {
          @Override
          public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
              @Override
              public void close() {
                classes.put(name, toByteArray());
              }
            };
          }
        };
      }
    };
    List<String> all = new ArrayList<>(options);
    all.addAll(Arrays.asList(more));
    return (JavacTask) JAVAC.getTask(new StringWriter(), inMemory, listener, all, null, sources);
  }

  /** The class files. They are of use only if nothing was added to {@code errors}. */
  public Map<String, byte[]> compile(List<SourceText> sources, List<Message> errors) {
    Map<String, byte[]> classes = new TreeMap<>();
    task(sources, diagnostic -> {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        JavaFileObject source = diagnostic.getSource();
        errors.add(new Message()
                       .with("file", source == null ? "" : source.getName())
                       .with("line", Math.max(0, diagnostic.getLineNumber()))
                       .with("key", diagnostic.getCode())
                       .with("message", diagnostic.getMessage(Locale.ROOT)));
      }
    }, classes).call();
    return classes;
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
