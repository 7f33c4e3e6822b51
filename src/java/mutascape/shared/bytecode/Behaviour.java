package mutascape.shared.bytecode;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Hashes class files without what only reflection can see: the annotations on methods, and new
 * instance fields that are given a constant or an empty container and never used.
 */
public final class Behaviour {
  private static final Pattern EMPTY_CONTAINER = Pattern.compile(
      "java/(lang/(Object|StringBuilder|StringBuffer)"
      + "|util/(Array(List|Deque)|LinkedList|(Hash|LinkedHash|Tree)(Map|Set)))\\.<init>\\(\\)V");

  private Behaviour() {}

  /** A field is new if `unedited` lacks it. */
  public static String hash(Collection<byte[]> files, ClassSet unedited) {
    List<byte[]> bare = new ArrayList<>();
    for (byte[] bytes : files) {
      ClassNode node = Code.read(bytes, ClassReader.SKIP_DEBUG);
      Set<String> added = takeNewFields(node, unedited.nodes().getOrDefault(node.name, node));
      for (MethodNode method : node.methods) {
        method.access &= ~Opcodes.ACC_DEPRECATED;
        method.visibleAnnotations = null;
        method.invisibleAnnotations = null;
        if (method.name.equals("<init>")) {
          removeIdleStores(method, added);
        }
      }
      bare.add(Code.write(node));
    }
    return ClassSet.hashOf(bare);
  }

  /** Removes them, and gives them as `pkg/Class.name`. */
  private static Set<String> takeNewFields(ClassNode node, ClassNode before) {
    Set<String> added = new HashSet<>();
    if (!"java/lang/Object".equals(node.superName)) {
      return added; // one that hides an inherited field is used by code that has not changed
    }
    for (FieldNode field : new ArrayList<>(node.fields)) {
      boolean isNew = before.fields.stream().noneMatch(old -> old.name.equals(field.name));
      if (isNew && (field.access & Opcodes.ACC_STATIC) == 0) {
        added.add(node.name + "." + field.name);
        node.fields.remove(field);
      }
    }
    return added;
  }

  private static void removeIdleStores(MethodNode constructor, Set<String> fields) {
    AbstractInsnNode[] code = constructor.instructions.toArray();
    for (int store = 0; store < code.length; store++) {
      if (code[store].getOpcode() != Opcodes.PUTFIELD) {
        continue;
      }
      FieldInsnNode field = (FieldInsnNode) code[store];
      int length = lengthOfIdleValue(code, store - 1);
      int start = store - length - 1;
      if (fields.contains(field.owner + "." + field.name) && length > 0 && isThis(code[start])) {
        for (int i = start; i <= store; i++) {
          constructor.instructions.remove(code[i]);
        }
      }
    }
  }

  /** How many instructions, up to `last`, only make a value. 0 if they may do more. */
  private static int lengthOfIdleValue(AbstractInsnNode[] code, int last) {
    AbstractInsnNode end = code[last];
    if (end instanceof MethodInsnNode) {
      MethodInsnNode call = (MethodInsnNode) end;
      boolean isIdle = EMPTY_CONTAINER.matcher(call.owner + "." + call.name + call.desc).matches()
          && code[last - 1].getOpcode() == Opcodes.DUP && code[last - 2].getOpcode() == Opcodes.NEW;
      return isIdle ? 3 : 0;
    }
    if (end instanceof LdcInsnNode) {
      Object constant = ((LdcInsnNode) end).cst;
      return constant instanceof String || constant instanceof Number ? 1 : 0;
    }
    return end.getOpcode() >= Opcodes.ACONST_NULL && end.getOpcode() <= Opcodes.SIPUSH ? 1 : 0;
  }

  private static boolean isThis(AbstractInsnNode instruction) {
    return instruction.getOpcode() == Opcodes.ALOAD && ((VarInsnNode) instruction).var == 0;
  }
}
