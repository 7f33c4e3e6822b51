package mutascape.test.warm;

import java.io.File;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Manifest;
import mutascape.shared.bytecode.Code;
import org.objectweb.asm.tree.ClassNode;

/** The subject's class path, read and rewritten once for all the loaders of a JVM. */
final class ClassStore {
  /** A class, ready to be defined. */
  static final class Definition {
    byte[] bytes;
    boolean hasInitialiser;
    /** False if it could not be rewritten, so that its doings go unseen. */
    boolean watched = true;
    CodeSource source;
    Manifest manifest;
  }

  final URLClassLoader resources;
  private final boolean shiftLines;
  private final Map<String, Optional<Definition>> definitions = new HashMap<>();

  /** `shiftLines` moves every line number, to find the tests that would notice. */
  ClassStore(List<String> classPath, boolean shiftLines) throws IOException {
    this.shiftLines = shiftLines;
    URL[] urls = new URL[classPath.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = new File(classPath.get(i)).toURI().toURL();
    }
    resources = new URLClassLoader(urls, null);
  }

  /** Null if the class path has no such class. */
  synchronized Definition find(String name) throws IOException {
    if (!definitions.containsKey(name)) {
      definitions.put(name, Optional.ofNullable(read(name)));
    }
    return definitions.get(name).orElse(null);
  }

  /** A class that is not on the class path, but comes from the same place as `like`. */
  Definition define(byte[] bytes, Definition like) {
    Definition definition = new Definition();
    definition.source = like == null ? null : like.source;
    try {
      ClassNode node = Rewriter.rewrite(bytes, shiftLines);
      definition.hasInitialiser = node.methods.stream().anyMatch(it -> it.name.equals("<clinit>"));
      definition.bytes = Code.write(node);
    } catch (RuntimeException tooLargeOrTooNew) {
      definition.bytes = bytes;
      definition.watched = false;
    }
    return definition;
  }

  private Definition read(String name) throws IOException {
    String path = name.replace('.', '/') + ".class";
    if (name.startsWith("mutascape.test.driver.")) {
      Definition definition = new Definition();
      definition.bytes = Code.readAll(ClassLoader.getSystemResourceAsStream(path));
      definition.hasInitialiser = true; // so that it is not taken for shared state
      return definition;
    }
    URL url = resources.findResource(path);
    if (url == null) {
      return null;
    }
    URLConnection connection = url.openConnection();
    Definition definition = define(Code.readAll(connection.getInputStream()), null);
    URL location = null;
    if (connection instanceof JarURLConnection) {
      location = ((JarURLConnection) connection).getJarFileURL();
      definition.manifest = ((JarURLConnection) connection).getManifest();
    }
    for (URL root : resources.getURLs()) {
      location = location == null && url.toString().startsWith(root.toString()) ? root : location;
    }
    definition.source = new CodeSource(location, (CodeSigner[]) null);
    return definition;
  }
}
