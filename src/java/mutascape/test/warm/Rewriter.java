package mutascape.test.warm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import mutascape.shared.bytecode.Code;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Makes a class report its initialisation, its uses, its loops and its calls into the JDK to {@link
 * Hooks}.
 */
final class Rewriter {
  private static final String HOOKS = "mutascape/test/warm/Hooks";
  private static final String OBJECT = "java/lang/Object";

  private Rewriter() {}

  /** Adds no member, so reflection and serialisation see the class as it was. */
  static ClassNode rewrite(byte[] bytes, boolean shiftLines) {
    ClassNode node = Code.read(bytes, ClassReader.EXPAND_FRAMES);
    if (shiftLines) {
      Code.shiftLines(node);
    }
    for (MethodNode method : node.methods) {
      SinkWatch.watch(method);
      watchLoops(method);
      watchCalls(method);
      watchUses(node.name, method);
      if (method.name.equals("<clinit>")) {
        nameLambdas(method);
        Code.bracketInitialiser(node.name, method, HOOKS);
      }
    }
    return node;
  }

  private static void nameLambdas(MethodNode initialiser) {
    for (AbstractInsnNode instruction : initialiser.instructions.toArray()) {
      if (instruction instanceof InvokeDynamicInsnNode) {
        InvokeDynamicInsnNode call = (InvokeDynamicInsnNode) instruction;
        if (call.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
          initialiser.instructions.insert(call,
              Code.list(new InsnNode(Opcodes.DUP),
                  new LdcInsnNode(call.desc + Arrays.toString(call.bsmArgs)),
                  Code.call(HOOKS, "made", "(L" + OBJECT + ";Ljava/lang/String;)V")));
        }
      }
    }
  }

  private static void watchUses(String className, MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction.getOpcode() == Opcodes.GETSTATIC
          || instruction.getOpcode() == Opcodes.PUTSTATIC) {
        String owner = ((FieldInsnNode) instruction).owner;
        if (!owner.equals(className) && !owner.startsWith("java/")) {
          method.instructions.insertBefore(instruction, use(owner));
        }
      }
    }
    boolean initialises = method.name.equals("<init>") || (method.access & Opcodes.ACC_STATIC) != 0;
    if (initialises && method.instructions.size() > 0) {
      method.instructions.insert(use(className));
    }
  }

  private static InsnList use(String className) {
    return Code.list(Code.push(SideEffects.number(className.replace('/', '.'))),
        Code.call(HOOKS, "use", "(I)V"));
  }

  private static void watchCalls(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      String hook = null;
      if (instruction instanceof MethodInsnNode) {
        watchReflection(method, (MethodInsnNode) instruction);
        hook = hookFor((MethodInsnNode) instruction);
      } else if (instruction instanceof InvokeDynamicInsnNode) {
        for (Object argument : ((InvokeDynamicInsnNode) instruction).bsmArgs) {
          hook = hook == null && argument instanceof Handle ? hookFor((Handle) argument) : hook;
        }
      }
      if (hook != null) {
        method.instructions.insertBefore(instruction, Code.call(HOOKS, hook, "()V"));
      }
    }
  }

  /** Shows the hook the field or method, which lies under the call's two operands. */
  private static void watchReflection(MethodNode method, MethodInsnNode call) {
    boolean invokes = call.owner.equals("java/lang/reflect/Method") && call.name.equals("invoke");
    boolean writes = call.owner.equals("java/lang/reflect/Field")
        && call.name.matches("set(Boolean|Byte|Char|Short|Int|Float)?");
    if (invokes || writes) {
      method.instructions.insertBefore(call,
          Code.list(new InsnNode(Opcodes.DUP2_X1), new InsnNode(Opcodes.POP2),
              new InsnNode(Opcodes.DUP_X2),
              Code.call(HOOKS, "reflect", "(Ljava/lang/reflect/Member;)V")));
    }
  }

  private static String hookFor(MethodInsnNode call) {
    switch (JdkCalls.effect(call.owner, call.name)) {
      case OUTSIDE:
        return "outside";
      case FRAMES:
        return "readFrames";
      case ESCAPE:
        return "escape";
      case EXIT:
        return "exit";
      case FIND_DRIVER:
        return "findDriver";
      case REGISTER_DRIVER:
        return "registerDriver";
      case SYSTEM_LOADER:
        call.owner = HOOKS;
        return "outside";
      default:
        return null;
    }
  }

  /** A method reference is called later, from code that we do not rewrite. */
  private static String hookFor(Handle reference) {
    if (JdkCalls.effect(reference.getOwner(), reference.getName()) == JdkCalls.Effect.ESCAPE) {
      return "escape";
    }
    return JdkCalls.isClock(reference.getOwner(), reference.getName()) ? "unseenOutside" : null;
  }

  private static void watchLoops(MethodNode method) {
    Set<LabelNode> passed = new HashSet<>();
    Set<AbstractInsnNode> heads = new LinkedHashSet<>();
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LabelNode) {
        passed.add((LabelNode) node);
      }
      for (LabelNode target : Code.targets(node)) {
        if (passed.contains(target)) {
          heads.add(Code.real(target));
        }
      }
    }
    if (heads.isEmpty()) {
      return;
    }
    int memory = method.maxLocals;
    addLocal(method, memory);
    int loop = 0;
    for (AbstractInsnNode head : heads) {
      FrameNode frame = frameAt(head);
      LabelNode resume = new LabelNode();
      InsnList code =
          Code.list(Code.call(HOOKS, "tick", "()Z"), new JumpInsnNode(Opcodes.IFEQ, resume),
              new VarInsnNode(Opcodes.ALOAD, memory), Code.push(loop++));
      code.add(captureLocals(frame));
      if (SinkWatch.catchesLackOfMemory(method)) {
        code.add(SinkWatch.readAll());
      }
      code.add(Code.call(HOOKS, "spin", "(L" + OBJECT + ";I[L" + OBJECT + ";)L" + OBJECT + ";"));
      code.add(Code.list(new VarInsnNode(Opcodes.ASTORE, memory), resume));
      if (frame != null) {
        code.add(new FrameNode(Opcodes.F_NEW, frame.local.size(), frame.local.toArray(),
            frame.stack.size(), frame.stack.toArray()));
      }
      Code.insertBefore(method, head, code);
    }
  }

  /** A local in which each frame keeps its own {@link Spin}. */
  private static void addLocal(MethodNode method, int slot) {
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof FrameNode) {
        List<Object> locals = new ArrayList<>(((FrameNode) node).local);
        for (int used = locals.stream().mapToInt(Rewriter::width).sum(); used < slot; used++) {
          locals.add(Opcodes.TOP);
        }
        locals.add(OBJECT);
        ((FrameNode) node).local = locals;
      }
    }
    method.instructions.insert(
        Code.list(new InsnNode(Opcodes.ACONST_NULL), new VarInsnNode(Opcodes.ASTORE, slot)));
  }

  /** Null in class files from before Java 6. */
  private static FrameNode frameAt(AbstractInsnNode instruction) {
    for (AbstractInsnNode node = instruction.getPrevious(); node != null && node.getOpcode() < 0;
         node = node.getPrevious()) {
      if (node instanceof FrameNode) {
        return (FrameNode) node;
      }
    }
    return null;
  }

  /** Pushes the live locals as an array, or null if they are not all of the frame's state. */
  private static InsnList captureLocals(FrameNode frame) {
    if (frame == null || !frame.stack.isEmpty() || frame.local.contains(Opcodes.UNINITIALIZED_THIS)
        || frame.local.stream().anyMatch(type -> type instanceof LabelNode)) {
      return Code.list(new InsnNode(Opcodes.ACONST_NULL));
    }
    int count = frame.local.size() - 1;
    InsnList code = Code.list(Code.push(count), new TypeInsnNode(Opcodes.ANEWARRAY, OBJECT));
    for (int i = 0, slot = 0; i < count; slot += width(frame.local.get(i++))) {
      Object type = frame.local.get(i);
      if (!Opcodes.TOP.equals(type)) {
        code.add(Code.list(new InsnNode(Opcodes.DUP), Code.push(i)));
        code.add(loadBoxed(type, slot));
        code.add(new InsnNode(Opcodes.AASTORE));
      }
    }
    return code;
  }

  private static InsnList loadBoxed(Object type, int slot) {
    if (Opcodes.INTEGER.equals(type)) {
      return box(Opcodes.ILOAD, slot, "I", "Integer");
    } else if (Opcodes.LONG.equals(type)) {
      return box(Opcodes.LLOAD, slot, "J", "Long");
    } else if (Opcodes.FLOAT.equals(type)) {
      return box(Opcodes.FLOAD, slot, "F", "Float");
    } else if (Opcodes.DOUBLE.equals(type)) {
      return box(Opcodes.DLOAD, slot, "D", "Double");
    }
    return Code.list(new VarInsnNode(Opcodes.ALOAD, slot));
  }

  private static InsnList box(int load, int slot, String primitive, String name) {
    String owner = "java/lang/" + name;
    return Code.list(new VarInsnNode(load, slot),
        Code.call(owner, "valueOf", "(" + primitive + ")L" + owner + ";"));
  }

  private static int width(Object type) {
    return Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 2 : 1;
  }
}
