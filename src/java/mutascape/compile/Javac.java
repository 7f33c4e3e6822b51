package mutascape.compile;

import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** The JDK's compiler with one module's settings. Every call gets a new context. */
final class Javac {
  /** What one compilation gave. */
  static final class Result {
    final Map<String, byte[]> classes = new TreeMap<>();
    final List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
    final List<Diagnostic<? extends JavaFileObject>> diagnostics = new ArrayList<>();
    JavaFileObject source;
    boolean succeeded;
    String crash = "";

    String errorKey() {
      return errors.isEmpty() ? "compiler.misc.crash" : errors.get(0).getCode();
    }

    String output() {
      StringBuilder output = new StringBuilder();
      for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics) {
        output.append(diagnostic).append('\n');
      }
      return output.append(crash).toString();
    }
  }

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager files;
  private final List<String> options;

  /** Annotation processors write into `scratch`. */
  Javac(List<String> options, List<String> classPath, File scratch) throws IOException {
    this.options = new ArrayList<>(options);
    this.options.addAll(Arrays.asList("-implicit:none", "-Xmaxerrs", "1000000"));
    this.options.addAll(Arrays.asList("-Xmaxwarns", "1000000"));
    List<File> entries = new ArrayList<>();
    for (String entry : classPath) {
      entries.add(new File(entry));
    }
    files = compiler.getStandardFileManager(null, Locale.ROOT, null);
    files.setLocation(StandardLocation.CLASS_PATH, entries);
    files.setLocation(StandardLocation.SOURCE_PATH, Collections.<File>emptyList());
    files.setLocation(StandardLocation.CLASS_OUTPUT, Collections.singleton(scratch));
    files.setLocation(StandardLocation.SOURCE_OUTPUT, Collections.singleton(scratch));
  }

  Result compile(String path, String text) {
    Result result = new Result();
    result.source = new Source(path, text);
    DiagnosticCollector<JavaFileObject> collector = new DiagnosticCollector<>();
    StringWriter output = new StringWriter();
    JavaCompiler.CompilationTask task = compiler.getTask(output, new Capture(files, result.classes),
        collector, options, null, Collections.singleton(result.source));
    try {
      result.succeeded = task.call();
    } catch (RuntimeException | StackOverflowError crash) {
      output.append(crash.toString());
    }
    result.crash = output.toString();
    if (result.crash.contains("OutOfMemoryError")) {
      throw new OutOfMemoryError(result.crash); // our heap's fault, not the variant's
    }
    result.diagnostics.addAll(collector.getDiagnostics());
    for (Diagnostic<? extends JavaFileObject> diagnostic : result.diagnostics) {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        result.errors.add(diagnostic);
      }
    }
    return result;
  }

  /** Only parses. Gives each text's first syntax error, or null. */
  List<Diagnostic<? extends JavaFileObject>> parse(List<String> texts) throws IOException {
    List<JavaFileObject> sources = new ArrayList<>();
    for (String text : texts) {
      sources.add(new Source("V" + sources.size() + ".java", text));
    }
    Map<JavaFileObject, Diagnostic<? extends JavaFileObject>> first = new IdentityHashMap<>();
    List<String> parseOptions = new ArrayList<>(options);
    parseOptions.add("-proc:none");
    JavaCompiler.CompilationTask task = compiler.getTask(new StringWriter(), files, diagnostic -> {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        first.putIfAbsent(diagnostic.getSource(), diagnostic);
      }
    }, parseOptions, null, sources);
    ((JavacTask) task).parse();
    List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
    for (JavaFileObject source : sources) {
      errors.add(first.get(source));
    }
    return errors;
  }

  private static URI uri(String path) {
    return new File("/", path).toURI();
  }

  private static final class Source extends SimpleJavaFileObject {
    private final String path;
    private final String text;

    Source(String path, String text) {
      super(uri(path), Kind.SOURCE);
      this.path = path;
      this.text = text;
    }

    @Override
    public String getName() {
      return path;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }
  }

  /** Keeps class files in memory. */
  private static final class Capture extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, byte[]> classes;

    Capture(JavaFileManager files, Map<String, byte[]> classes) {
      super(files);
      this.classes = classes;
    }

    @Override
    public boolean isSameFile(FileObject a, FileObject b) {
      return a.toUri().equals(b.toUri());
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String className,
        JavaFileObject.Kind kind, FileObject sibling) throws IOException {
      if (kind != JavaFileObject.Kind.CLASS) {
        return super.getJavaFileForOutput(location, className, kind, null);
      }
      String name = className.replace('.', '/');
      return new SimpleJavaFileObject(uri(name + kind.extension), kind) {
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
  }
}
