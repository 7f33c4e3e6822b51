package mutascape.test.meter;

import java.util.HashSet;
import java.util.Set;
import java.util.function.ToIntFunction;
import mutascape.shared.bytecode.Code;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Makes a class tell the meter of its work. It adds no member. */
final class Counting {
  private static final String METER = "mutascape/test/boot/Meter";

  private Counting() {}

  /** `numbers` gives the project's methods theirs, by `pkg/Class.name`. Null for other classes. */
  static byte[] rewrite(byte[] bytes, ToIntFunction<String> numbers) {
    ClassNode node = Code.read(bytes, ClassReader.EXPAND_FRAMES);
    for (MethodNode method : node.methods) {
      if (method.instructions.size() == 0 || method.name.equals("<clinit>")
          || isReplacedByTheJit(method)) {
        continue;
      }
      countBlocks(method, numbers == null ? "other" : "own");
      if (!node.name.equals("java/lang/Thread")) {
        countSleeps(method);
      }
      if (numbers != null) {
        bracket(method, numbers.applyAsInt(node.name.concat(".").concat(method.name)));
      }
    }
    return Code.write(node);
  }

  /** Its count would depend on when it gets compiled. The quick compiler replaces no loops. */
  private static boolean isReplacedByTheJit(MethodNode method) {
    if (method.visibleAnnotations == null) {
      return false;
    }
    boolean isCandidate = false;
    for (int i = 0; i < method.visibleAnnotations.size(); i++) {
      isCandidate |= method.visibleAnnotations.get(i).desc.endsWith("IntrinsicCandidate;");
    }
    return isCandidate && !hasLoop(method);
  }

  private static boolean hasLoop(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      for (LabelNode target : Code.targets(instruction)) {
        if (method.instructions.indexOf(target) < method.instructions.indexOf(instruction)) {
          return true;
        }
      }
    }
    return false;
  }

  private static void countBlocks(MethodNode method, String counter) {
    Set<AbstractInsnNode> heads = new HashSet<>();
    for (AbstractInsnNode instruction : method.instructions) {
      for (LabelNode target : Code.targets(instruction)) {
        heads.add(Code.real(target));
        heads.add(Code.real(instruction.getNext()));
      }
    }
    for (TryCatchBlockNode handler : method.tryCatchBlocks) {
      heads.add(Code.real(handler.handler));
    }
    heads.add(Code.real(method.instructions.getFirst()));
    AbstractInsnNode[] all = method.instructions.toArray();
    for (int i = all.length - 1, length = 0; i >= 0; i--) {
      length += all[i].getOpcode() < 0 ? 0 : 1;
      if (heads.contains(all[i])) {
        Code.insertBefore(method, all[i], tell(counter, length));
        length = 0;
      }
    }
  }

  private static void countSleeps(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      MethodInsnNode call =
          instruction instanceof MethodInsnNode ? (MethodInsnNode) instruction : null;
      if (call == null || !call.owner.equals("java/lang/Thread") || !call.name.equals("sleep")) {
        continue;
      }
      MethodInsnNode count = Code.call(METER, "sleeping", "(J)V");
      if (call.desc.equals("(J)V")) {
        method.instructions.insertBefore(call, Code.list(new InsnNode(Opcodes.DUP2), count));
      } else if (call.desc.equals("(JI)V")) { // the milliseconds lie under the nanoseconds
        method.instructions.insertBefore(call,
            Code.list(new InsnNode(Opcodes.DUP_X2), new InsnNode(Opcodes.POP),
                new InsnNode(Opcodes.DUP2_X1), count));
      }
    }
  }

  /** Tells of the method's entry and of each way out. */
  private static void bracket(MethodNode method, int number) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN) {
        method.instructions.insertBefore(instruction, tell("exit", number));
      }
    }
    LabelNode start = new LabelNode();
    InsnList entry = tell("enter", number);
    entry.add(start);
    if (method.name.equals("<init>")) {
      method.instructions.insert(callOfOtherConstructor(method), entry);
    } else {
      method.instructions.insert(entry);
    }
    LabelNode handler = new LabelNode();
    method.instructions.add(Code.list(handler,
        new FrameNode(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"})));
    method.instructions.add(Code.list(
        new InsnNode(Opcodes.DUP), Code.call(METER, "throwing", "(Ljava/lang/Throwable;)V")));
    method.instructions.add(tell("exit", number));
    method.instructions.add(new InsnNode(Opcodes.ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
  }

  /** No handler may cover what comes before it. */
  private static AbstractInsnNode callOfOtherConstructor(MethodNode constructor) {
    int unfinished = 0;
    for (AbstractInsnNode instruction : constructor.instructions) {
      if (instruction.getOpcode() == Opcodes.NEW) {
        unfinished++;
      } else if (instruction instanceof MethodInsnNode
          && ((MethodInsnNode) instruction).name.equals("<init>") && unfinished-- == 0) {
        return instruction;
      }
    }
    throw new IllegalArgumentException("a constructor calls no other");
  }

  private static InsnList tell(String event, int number) {
    return Code.list(Code.push(number), Code.call(METER, event, "(I)V"));
  }
}
