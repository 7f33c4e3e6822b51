package mutascape.test.warm;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/**
 * A disposable copy of the project and its libraries. Only the JDK and the test frameworks, which
 * are on the JVM's own class path, outlive it.
 */
final class SubjectLoader extends URLClassLoader {
  private static final ClassLoader SYSTEM = ClassLoader.getSystemClassLoader();
  /** Asking for it later would call a subject's security manager, which may need a class. */
  private static final ClassLoader JDK = SYSTEM.getParent();
  /** Spares a failing search of the JDK for every class of every loader. */
  private static final Set<String> NOT_IN_JDK = ConcurrentHashMap.newKeySet();

  static {
    registerAsParallelCapable();
  }

  private final ClassStore store;
  private final Map<String, ClassStore.Definition> overlay;
  private final BiConsumer<Class<?>, ClassStore.Definition> onDefine;

  /** `overlay` replaces classes; a null in it removes one. */
  SubjectLoader(ClassStore store, Map<String, ClassStore.Definition> overlay,
      BiConsumer<Class<?>, ClassStore.Definition> onDefine) {
    super(store.resources.getURLs(), SYSTEM);
    this.store = store;
    this.overlay = overlay;
    this.onDefine = onDefine;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> type = findLoadedClass(name);
      if (type == null && !NOT_IN_JDK.contains(name)) {
        try {
          return JDK.loadClass(name);
        } catch (ClassNotFoundException notInJdk) {
          NOT_IN_JDK.add(name);
        }
      }
      return type == null ? findClass(name) : type;
    }
  }

  @Override
  @SuppressWarnings("deprecation") // getPackage's successor needs Java 9
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ClassStore.Definition definition;
    try {
      definition = overlay.containsKey(name) ? overlay.get(name) : store.find(name);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
    if (definition == null) {
      return SYSTEM.loadClass(name);
    }
    String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    synchronized (this) {
      if (!packageName.isEmpty() && getPackage(packageName) == null) {
        if (definition.manifest == null) {
          definePackage(packageName, null, null, null, null, null, null, null);
        } else {
          definePackage(packageName, definition.manifest, definition.source.getLocation());
        }
      }
    }
    byte[] bytes = definition.bytes;
    Class<?> type = defineClass(name, bytes, 0, bytes.length, definition.source);
    onDefine.accept(type, definition);
    return type;
  }

  @Override
  public URL getResource(String name) {
    URL own = findResource(name);
    return own == null ? SYSTEM.getResource(name) : own;
  }

  @Override
  public URL findResource(String name) {
    return store.resources.findResource(name);
  }

  @Override
  public Enumeration<URL> findResources(String name) throws IOException {
    return store.resources.findResources(name);
  }
}
