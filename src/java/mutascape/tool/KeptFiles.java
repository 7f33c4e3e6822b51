package mutascape.tool;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;

/**
 * The class path and the platform's classes, listed once for all compilations. Left to itself,
 * javac spends most of a small file's time on that, above all with `--release`.
 */
final class KeptFiles extends ForwardingJavaFileManager<JavaFileManager> {
  private final Map<List<Object>, List<JavaFileObject>> listings = new HashMap<>();
  private final Map<JavaFileObject, String> names = new IdentityHashMap<>();

  private KeptFiles(JavaFileManager files) {
    super(files);
  }

  /** Takes `--release` out of the options, if the result can stand for it. */
  static JavaFileManager of(JavaCompiler compiler, JavaFileManager files, List<String> options) {
    if (SourceVersion.latest() == SourceVersion.RELEASE_8) {
      return files; // there, a file in a jar can be read only once
    }
    int at = options.indexOf("--release");
    JavaFileManager platform = at < 0 ? null : forRelease(compiler, files, options.get(at + 1));
    if (platform == null) {
      return new KeptFiles(files);
    }
    options.set(at, "-source");
    options.addAll(Arrays.asList("-target", options.get(at + 1)));
    return new KeptFiles(platform);
  }

  /** The file manager that javac makes for a release, or null if this javac does not show it. */
  private static JavaFileManager forRelease(
      JavaCompiler compiler, JavaFileManager files, String release) {
    try {
      Object task =
          compiler.getTask(null, files, null, Arrays.asList("--release", release), null, null);
      Object context = task.getClass().getMethod("getContext").invoke(task);
      Object made =
          context.getClass().getMethod("get", Class.class).invoke(context, JavaFileManager.class);
      return made.getClass().getSimpleName().contains("Delegating") ? (JavaFileManager) made : null;
    } catch (ReflectiveOperationException | RuntimeException closed) {
      return null;
    }
  }

  @Override
  public Iterable<JavaFileObject> list(Location location, String packageName,
      Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
    if (location.isOutputLocation()) {
      return super.list(location, packageName, kinds, recurse);
    }
    List<Object> key = Arrays.asList(location, packageName, kinds.toString(), recurse);
    if (!listings.containsKey(key)) {
      List<JavaFileObject> listing = new ArrayList<>();
      for (JavaFileObject file : super.list(location, packageName, kinds, recurse)) {
        listing.add(file);
        names.put(file, super.inferBinaryName(location, file));
      }
      listings.put(key, listing);
    }
    return listings.get(key);
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    String name = names.get(file);
    return name == null ? super.inferBinaryName(location, file) : name;
  }
}
