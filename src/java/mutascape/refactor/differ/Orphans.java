package mutascape.refactor.differ;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import mutascape.shared.wire.Message;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the methods of old tests that override one which the program no longer has. Such a test
 * still links, but its method is never called.
 */
public final class Orphans {
  private Orphans() {}

  public static Message answer(Message request) throws IOException {
    Map<String, ClassNode> tests = parse(request.list("tests", String.class));
    Map<String, ClassNode> before = parse(request.list("before", String.class));
    Map<String, ClassNode> after = parse(request.list("after", String.class));
    before.putAll(tests);
    after.putAll(tests);
    Set<String> orphans = new TreeSet<>();
    for (ClassNode test : tests.values()) {
      Set<String> gone = inherited(test, before);
      gone.removeAll(inherited(test, after));
      for (MethodNode method : test.methods) {
        if (gone.contains(method.name + method.desc)) {
          orphans.add(test.name.replace('/', '.') + "." + method.name);
        }
      }
    }
    return new Message().with("orphans", orphans);
  }

  private static Map<String, ClassNode> parse(List<String> folders) throws IOException {
    Map<String, ClassNode> classes = new HashMap<>();
    for (byte[] bytes : Check.read(folders).values()) {
      ClassNode type = new ClassNode();
      new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE);
      classes.put(type.name, type);
    }
    return classes;
  }

  /** The names and descriptors of the methods that a class can override. */
  private static Set<String> inherited(ClassNode type, Map<String, ClassNode> classes) {
    List<String> supertypes = new ArrayList<>(type.interfaces);
    supertypes.add(type.superName);
    supertypes.retainAll(classes.keySet());
    Set<String> found = new HashSet<>();
    for (String name : supertypes) {
      found.addAll(inherited(classes.get(name), classes));
      for (MethodNode method : classes.get(name).methods) {
        if ((method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) == 0
            && !method.name.equals("<init>")) {
          found.add(method.name + method.desc);
        }
      }
    }
    return found;
  }
}
