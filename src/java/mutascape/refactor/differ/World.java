package mutascape.refactor.differ;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** One loading of a version's classes, with their static state. */
final class World extends ClassLoader {
  final Version version;
  int classesLoaded;

  private final Function<String, byte[]> bytecode;
  private final Map<Member, AccessibleObject> members = new HashMap<>();

  World(Version version, ClassLoader libraries, Function<String, byte[]> bytecode) {
    super(libraries);
    this.version = version;
    this.bytecode = bytecode;
  }

  /** This world's copy of a class of its version's model. */
  Class<?> own(Class<?> type) throws ClassNotFoundException {
    if (type.isArray()) {
      return Array.newInstance(own(type.getComponentType()), 0).getClass();
    }
    return type.getClassLoader() == null ? type : loadClass(type.getName());
  }

  /** The same for a field, method or constructor, made accessible. */
  AccessibleObject own(Member member) throws ReflectiveOperationException {
    AccessibleObject found = members.get(member);
    if (found == null) {
      Class<?> owner = own(member.getDeclaringClass());
      if (member instanceof Field) {
        found = owner.getDeclaredField(member.getName());
      } else {
        Class<?>[] parameters = ((Executable) member).getParameterTypes();
        for (int i = 0; i < parameters.length; i++) {
          parameters[i] = own(parameters[i]);
        }
        found = member instanceof Method ? owner.getDeclaredMethod(member.getName(), parameters)
                                         : owner.getDeclaredConstructor(parameters);
      }
      if (version.defines(owner)) {
        found.setAccessible(true);
      }
      members.put(member, found);
    }
    return found;
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!version.classes.containsKey(name)) {
      return name.equals(Hooks.class.getName()) ? Hooks.class : super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    classesLoaded++;
    byte[] bytes = bytecode.apply(name);
    return defineClass(name, bytes, 0, bytes.length);
  }
}
