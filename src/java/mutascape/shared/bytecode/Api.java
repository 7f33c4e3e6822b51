package mutascape.shared.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** All of some classes that can matter when other files are compiled. */
public final class Api {
  private static final List<String> WARNINGS =
      Arrays.asList("Ljava/lang/Deprecated;", "Ljava/lang/SafeVarargs;");
  /** By `new` or a subclass, by a for-each loop, and by a try with resources. */
  private static final List<String> CALLED_UNNAMED = Arrays.asList("<init>", "iterator", "close");
  /** A lambda stands for an interface's method, and a pattern calls a record's. */
  private static final int WITH_UNNAMED_CALLS = Opcodes.ACC_INTERFACE | Opcodes.ACC_RECORD;

  private Api() {}

  /**
   * Private fields and classes count, since they hide inherited ones. What only gives a caller a
   * warning counts if `heedsWarnings`.
   */
  public static String hash(Map<String, byte[]> classes, boolean heedsWarnings) {
    return hashOf(outlines(classes, heedsWarnings).values());
  }

  /**
   * The names of the members that were added, removed or changed, a method's with `(` after it.
   * Null if anything differs that another file can depend on without naming it or inheriting it.
   * Warnings do not count.
   */
  public static List<String> changedMembers(Map<String, byte[]> before, Map<String, byte[]> after) {
    Map<String, ClassNode> old = outlines(before, false);
    Map<String, ClassNode> edited = outlines(after, false);
    Map<String, String> oldMembers = takeNamedMembers(old.values());
    Map<String, String> newMembers = takeNamedMembers(edited.values());
    if (!hashOf(old.values()).equals(hashOf(edited.values()))) {
      return null;
    }
    Map<String, String> changed = new HashMap<>(oldMembers);
    changed.putAll(newMembers);
    changed.keySet().removeIf(it -> oldMembers.containsKey(it) && newMembers.containsKey(it));
    return new ArrayList<>(new TreeSet<>(changed.values()));
  }

  /** Takes out the members that code has to name in order to use. Gives the names, by hash. */
  private static Map<String, String> takeNamedMembers(Collection<ClassNode> outlines) {
    Map<String, String> names = new HashMap<>();
    for (ClassNode node : outlines) {
      for (FieldNode field : new ArrayList<>(node.fields)) {
        if ((field.access & Opcodes.ACC_ENUM) == 0) {
          names.put(hashOfMember(node, field::accept), field.name);
          node.fields.remove(field);
        }
      }
      for (MethodNode method : new ArrayList<>(node.methods)) {
        if ((node.access & WITH_UNNAMED_CALLS) == 0 && !CALLED_UNNAMED.contains(method.name)) {
          names.put(hashOfMember(node, method::accept), method.name + "(");
          node.methods.remove(method);
        }
      }
    }
    return names;
  }

  private static String hashOfMember(ClassNode owner, Consumer<ClassVisitor> member) {
    ClassNode alone = new ClassNode();
    alone.visit(owner.version, 0, owner.name, null, owner.superName, null);
    member.accept(alone);
    return hashOf(Collections.singleton(alone));
  }

  private static Map<String, ClassNode> outlines(
      Map<String, byte[]> classes, boolean heedsWarnings) {
    Map<String, ClassNode> outlines = new TreeMap<>();
    classes.forEach((name, bytes) -> {
      ClassNode node = Code.read(bytes, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
      node.methods.removeIf(it -> (it.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)) != 0);
      node.methods.removeIf(it -> it.name.equals("<clinit>"));
      node.fields.removeIf(it -> (it.access & Opcodes.ACC_SYNTHETIC) != 0);
      node.innerClasses.removeIf(inner -> !inner.name.equals(name));
      node.nestMembers = null;
      if (!heedsWarnings) {
        node.methods.forEach(Api::dropWarnings);
      }
      if (node.outerClass == null) { // else it is local or anonymous
        outlines.put(name, node);
      }
    });
    return outlines;
  }

  private static String hashOf(Collection<ClassNode> outlines) {
    List<byte[]> files = new ArrayList<>();
    outlines.forEach(node -> files.add(Code.write(node)));
    return ClassSet.hashOf(files);
  }

  private static void dropWarnings(MethodNode method) {
    method.access &= ~Opcodes.ACC_DEPRECATED;
    if (method.visibleAnnotations != null) {
      method.visibleAnnotations.removeIf(it -> WARNINGS.contains(it.desc));
    }
  }
}
