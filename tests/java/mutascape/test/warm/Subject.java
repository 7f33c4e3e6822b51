package mutascape.test.warm;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Collections;

/** A class `A` in the loader that variants share, run as an {@link Attempt} would. */
final class Subject {
  static { // Globals looks at standard input, which Surefire keeps locked
    System.setIn(new ByteArrayInputStream(new byte[0]));
  }

  private final ClassStore store;
  private final Generation.Initialisers initialisers = new Generation.Initialisers();
  Generation generation;

  Subject(File folder) throws IOException {
    store = new ClassStore(Collections.singletonList(folder.getPath()), false);
    Globals.restore(); // takes stock of them
    renew();
  }

  /** With what has been learnt of the initialisers. */
  void renew() {
    generation = new Generation(store, Collections.emptyMap(), initialisers);
  }

  /** Gives the result of a static method, or what it throws. Its loops are looked at at once. */
  Object call(String name, Object... arguments) throws ReflectiveOperationException {
    Hooks.generation = generation;
    Hooks.aborting = false;
    Hooks.escaped = null;
    Spin.reset();
    generation.prepare();
    Hooks.fuel = 0;
    for (Method method : generation.loader.loadClass("A").getMethods()) {
      if (method.getName().equals(name)) {
        try {
          return method.invoke(null, arguments);
        } catch (InvocationTargetException thrown) {
          return thrown.getCause();
        }
      }
    }
    throw new NoSuchMethodException(name);
  }
}
