package mutascape.bytecode;

import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** All of some classes that can matter when other files are compiled. */
public final class Api {
  private Api() {}

  /** Private fields and classes count, since they hide inherited ones. */
  public static String hash(Map<String, byte[]> classes) {
    Map<String, byte[]> outlines = new TreeMap<>();
    classes.forEach((name, bytes) -> {
      ClassNode node = Code.read(bytes, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
      node.methods.removeIf(it -> (it.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)) != 0);
      node.fields.removeIf(it -> (it.access & Opcodes.ACC_SYNTHETIC) != 0);
      node.innerClasses.removeIf(inner -> !inner.name.equals(name));
      node.nestMembers = null;
      if (node.outerClass == null) { // else it is local or anonymous
        outlines.put(name, Code.write(node));
      }
    });
    return ClassSet.hashOf(outlines.values());
  }
}
