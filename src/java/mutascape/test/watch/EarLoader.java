package mutascape.test.watch;

import java.io.IOException;
import mutascape.shared.bytecode.Code;

/** Defines the package `ears` against a test framework, in whichever loader the tool has put it. */
final class EarLoader extends ClassLoader {
  private static final ClassLoader OURS = EarLoader.class.getClassLoader();

  EarLoader(ClassLoader framework) {
    super(framework);
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.startsWith("mutascape.test.ears.")) {
      return name.startsWith("mutascape.") ? OURS.loadClass(name) : super.loadClass(name, resolve);
    }
    Class<?> known = findLoadedClass(name);
    if (known != null) {
      return known;
    }
    try {
      byte[] bytes = Code.readAll(OURS.getResourceAsStream(name.replace('.', '/') + ".class"));
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
