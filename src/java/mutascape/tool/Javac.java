package mutascape.tool;

import com.sun.source.tree.CompilationUnitTree;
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
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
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
import mutascape.tool.types.Typing;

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

  /**
   * Which errors to look for. As a rule, javac analyses no flow once it has found another error.
   */
  enum Errors { FIRST, USUAL, FLOW_TOO }

  /** A text that has been parsed. */
  static final class Parsed {
    /** Its first syntax error, or null. */
    Diagnostic<? extends JavaFileObject> error;
    CompilationUnitTree tree;
  }

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final JavaFileManager files;
  private final List<String> options;
  private final File root;

  /**
   * Annotation processors write into `scratch`, and look for their settings along a source's path
   * from `root`. Only if `quick` is anything kept between calls.
   */
  Javac(List<String> options, List<String> classPath, File root, File scratch, boolean quick)
      throws IOException {
    this.root = root;
    this.options = new ArrayList<>(options);
    this.options.addAll(Arrays.asList("-implicit:none", "-Xmaxerrs", "1000000"));
    this.options.addAll(Arrays.asList("-Xmaxwarns", "1000000"));
    List<File> entries = new ArrayList<>();
    for (String entry : classPath) {
      entries.add(new File(entry));
    }
    StandardJavaFileManager standard = compiler.getStandardFileManager(null, Locale.ROOT, null);
    standard.setLocation(StandardLocation.CLASS_PATH, entries);
    standard.setLocation(StandardLocation.SOURCE_PATH, Collections.<File>emptyList());
    standard.setLocation(StandardLocation.CLASS_OUTPUT, Collections.singleton(scratch));
    standard.setLocation(StandardLocation.SOURCE_OUTPUT, Collections.singleton(scratch));
    files = quick ? KeptFiles.of(compiler, standard, this.options) : standard;
  }

  Result compile(String path, String text, Errors wanted) {
    return compile(Collections.singletonMap(path, text), wanted);
  }

  /** Takes texts by their paths. The result's `source` is the first. */
  Result compile(Map<String, String> texts, Errors wanted) {
    List<String> all = new ArrayList<>(options);
    if (wanted == Errors.FLOW_TOO) { // the name before Java 9, and since
      all.addAll(Arrays.asList("-XDshouldStopPolicyIfError=FLOW", "-XDshould-stop.ifError=FLOW"));
    }
    Result result = new Result();
    List<JavaFileObject> sources = new ArrayList<>();
    texts.forEach((path, text) -> sources.add(new Source(path, uri(path), text)));
    result.source = sources.get(0);
    DiagnosticListener<JavaFileObject> listener = diagnostic -> {
      result.diagnostics.add(diagnostic);
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
        result.errors.add(diagnostic);
        if (wanted == Errors.FIRST) {
          throw new CancellationException();
        }
      }
    };
    StringWriter output = new StringWriter();
    JavaCompiler.CompilationTask task =
        compiler.getTask(output, new Capture(files, result.classes), listener, all, null, sources);
    try {
      result.succeeded = task.call() && result.errors.isEmpty();
    } catch (RuntimeException | StackOverflowError crash) {
      output.append(crash.toString());
    }
    result.crash = output.toString();
    if (result.crash.contains("OutOfMemoryError")) {
      throw new OutOfMemoryError(result.crash); // our heap's fault, not the variant's
    }
    return result;
  }

  /** What the names and expressions of a text are, for typed operators. Errors are passed over. */
  Message describeTypes(String path, String text) throws IOException {
    JavacTask task = (JavacTask) compiler.getTask(new StringWriter(), files,
        diagnostic -> {}, options, null, Collections.singleton(new Source(path, uri(path), text)));
    CompilationUnitTree unit = task.parse().iterator().next();
    task.analyze();
    return Typing.describe(task, unit, text);
  }

  /** Only parses. */
  List<Parsed> parse(List<String> texts) throws IOException {
    List<JavaFileObject> sources = new ArrayList<>();
    Map<JavaFileObject, Parsed> bySource = new LinkedHashMap<>();
    URI uri = uri("Variant.java");
    for (String text : texts) {
      sources.add(new Source("Variant.java", uri, text));
      bySource.put(sources.get(sources.size() - 1), new Parsed());
    }
    List<String> parseOptions = new ArrayList<>(options);
    parseOptions.add("-proc:none");
    JavaCompiler.CompilationTask task = compiler.getTask(new StringWriter(), files, diagnostic -> {
      Parsed parsed = bySource.get(diagnostic.getSource());
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR && parsed != null && parsed.error == null) {
        parsed.error = diagnostic;
      }
    }, parseOptions, null, sources);
    Iterator<? extends CompilationUnitTree> trees = ((JavacTask) task).parse().iterator();
    bySource.values().forEach(parsed -> parsed.tree = trees.next());
    return new ArrayList<>(bySource.values());
  }

  private URI uri(String path) {
    return new File(root, path).toURI();
  }

  private static final class Source extends SimpleJavaFileObject {
    private final String path;
    private final String text;

    Source(String path, URI uri, String text) {
      super(uri, Kind.SOURCE);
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
      return new SimpleJavaFileObject(new File("/", name + kind.extension).toURI(), kind) {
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
