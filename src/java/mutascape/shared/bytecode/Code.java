package mutascape.shared.bytecode;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/**
 * What all our bytecode rewriters need. None of them recomputes frames, which would load classes.
 */
public final class Code {
  private Code() {}

  public static ClassNode read(byte[] bytes, int flags) {
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, flags);
    return node;
  }

  public static byte[] write(ClassNode node) {
    if ((short) node.version < Opcodes.V1_6) { // older classes have no frames
      for (MethodNode method : node.methods) {
        removeFrames(method);
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    node.accept(writer);
    return writer.toByteArray();
  }

  /** Moves every line number, to find the tests that would notice. */
  public static ClassNode shiftLines(ClassNode node) {
    for (MethodNode method : node.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof LineNumberNode) {
          ((LineNumberNode) instruction).line++;
        }
      }
    }
    return node;
  }

  private static void removeFrames(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof FrameNode) {
        method.instructions.remove(instruction);
      }
    }
  }

  public static byte[] readAll(InputStream stream) throws IOException {
    try (InputStream in = stream) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      byte[] buffer = new byte[8192];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        out.write(buffer, 0, count);
      }
      return out.toByteArray();
    }
  }

  public static AbstractInsnNode push(int value) {
    return value == (short) value ? new IntInsnNode(Opcodes.SIPUSH, value) : new LdcInsnNode(value);
  }

  public static MethodInsnNode call(String owner, String name, String descriptor) {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
  }

  public static InsnList list(AbstractInsnNode... instructions) {
    InsnList list = new InsnList();
    for (AbstractInsnNode instruction : instructions) {
      list.add(instruction);
    }
    return list;
  }

  /** The first real instruction at or after a node, or null. */
  public static AbstractInsnNode real(AbstractInsnNode node) {
    while (node != null && node.getOpcode() < 0) {
      node = node.getNext();
    }
    return node;
  }

  /** Where a jump or a switch may go, its default first. Empty for any other instruction. */
  public static List<LabelNode> targets(AbstractInsnNode instruction) {
    if (instruction instanceof JumpInsnNode) {
      return Collections.singletonList(((JumpInsnNode) instruction).label);
    }
    List<LabelNode> targets = new ArrayList<>();
    if (instruction instanceof TableSwitchInsnNode) {
      targets.add(((TableSwitchInsnNode) instruction).dflt);
      targets.addAll(((TableSwitchInsnNode) instruction).labels);
    } else if (instruction instanceof LookupSwitchInsnNode) {
      targets.add(((LookupSwitchInsnNode) instruction).dflt);
      targets.addAll(((LookupSwitchInsnNode) instruction).labels);
    }
    return targets;
  }

  /** A switch's case values, in the order of {@link #targets} after the default. */
  public static List<Integer> keys(AbstractInsnNode instruction) {
    if (instruction instanceof LookupSwitchInsnNode) {
      return ((LookupSwitchInsnNode) instruction).keys;
    }
    TableSwitchInsnNode table = (TableSwitchInsnNode) instruction;
    List<Integer> keys = new ArrayList<>();
    for (int i = 0; i < table.labels.size(); i++) {
      keys.add(table.min + i);
    }
    return keys;
  }

  public static boolean isSwitch(AbstractInsnNode instruction) {
    return instruction.getOpcode() == Opcodes.TABLESWITCH
        || instruction.getOpcode() == Opcodes.LOOKUPSWITCH;
  }

  /** Inserts code that runs whenever a real instruction is about to. */
  public static void insertBefore(MethodNode method, AbstractInsnNode instruction, InsnList code) {
    if (instruction.getOpcode() == Opcodes.NEW) {
      // Frames name an object under construction by the label of its NEW, which must stay there.
      LabelNode moved = new LabelNode();
      code.add(moved);
      for (AbstractInsnNode before = instruction.getPrevious();
           before != null && before.getOpcode() < 0; before = before.getPrevious()) {
        if (before instanceof LabelNode) {
          relabelFrames(method, (LabelNode) before, moved);
        }
      }
    }
    method.instructions.insertBefore(instruction, code);
  }

  /** Makes a static initialiser call `owner.enterInit(name)` and, unless it throws, `exitInit`. */
  public static void bracketInitialiser(String className, MethodNode method, String owner) {
    String descriptor = "(Ljava/lang/String;)V";
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction.getOpcode() == Opcodes.RETURN) {
        method.instructions.insertBefore(
            instruction, list(new LdcInsnNode(className), call(owner, "exitInit", descriptor)));
      }
    }
    method.instructions.insert(
        list(new LdcInsnNode(className), call(owner, "enterInit", descriptor)));
  }

  private static void relabelFrames(MethodNode method, LabelNode from, LabelNode to) {
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof FrameNode) {
        FrameNode frame = (FrameNode) node;
        if (frame.local != null) {
          Collections.replaceAll(frame.local, from, to);
        }
        if (frame.stack != null) {
          Collections.replaceAll(frame.stack, from, to);
        }
      }
    }
  }
}
