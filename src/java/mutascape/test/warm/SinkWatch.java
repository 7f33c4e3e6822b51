package mutascape.test.warm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import mutascape.shared.bytecode.Code;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes a method report each of the {@link Sinks} that it hands to code that is not rewritten. */
final class SinkWatch {
  private static final String HOOKS = "mutascape/test/warm/Hooks";
  private static final Pattern UNWATCHED =
      Pattern.compile("(javax?|jdk|sun|junit|org/(junit|hamcrest|mockito|assertj))/.*");
  private static final Pattern SINK = Pattern.compile(
      "java/lang/(Object|CharSequence|Appendable|Comparable|Iterable|Cloneable|\\w*StringBu\\w+)"
      + "|java/io/(Serializable|\\w*(Read|Writ)er)|java/util/\\w*(Collection|List|Queue|Deque|RandomAccess)");
  /** What a method that the subject inherits from the JDK would take one as. */
  private static final Pattern INHERITED =
      Pattern.compile("java/(lang/(Object|CharSequence)|util/Collection)");
  /** These can lead to any object: arrays, and what calls back for a value. */
  private static final Pattern CONDUIT =
      Pattern.compile("\\[+Ljava/lang/(Object|CharSequence);|java/util/(function/|Optional).*");
  private static final Pattern ADDING = Pattern.compile("append\\(.*|add\\(Ljava/lang/Object;\\)Z");
  private static final Pattern CATCHES_MEMORY =
      Pattern.compile("java/lang/(Throwable|(VirtualMachine|OutOfMemory)?Error)");

  private SinkWatch() {}

  /** A loop in or around such a method may go on, or end, when a sink has filled the heap. */
  static boolean catchesLackOfMemory(MethodNode method) {
    return method.tryCatchBlocks.stream().anyMatch(
        block -> block.type != null && CATCHES_MEMORY.matcher(block.type).matches());
  }

  static AbstractInsnNode readAll() {
    return Code.call(HOOKS, "readAll", "()V");
  }

  static void watch(MethodNode method) {
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node instanceof InvokeDynamicInsnNode) {
        List<Type> operands =
            Arrays.asList(Type.getArgumentTypes(((InvokeDynamicInsnNode) node).desc));
        method.instructions.insertBefore(node, report(operands, true, false));
      } else if (node instanceof MethodInsnNode) {
        method.instructions.insertBefore(node, report((MethodInsnNode) node));
      }
    }
    if (catchesLackOfMemory(method)) {
      method.instructions.insert(readAll());
    }
  }

  private static InsnList report(MethodInsnNode call) {
    boolean unwatched = UNWATCHED.matcher(call.owner).matches();
    boolean hasReceiver = call.getOpcode() != Opcodes.INVOKESTATIC && !call.name.equals("<init>");
    List<Type> operands = new ArrayList<>(Arrays.asList(Type.getArgumentTypes(call.desc)));
    boolean adding = ADDING.matcher(call.name + call.desc).matches();
    boolean onSink = hasReceiver && unwatched && !(adding && call.owner.contains("StringBu"));
    if (onSink) {
      operands.add(0, Type.getObjectType(call.owner));
    }
    return unwatched || hasReceiver ? report(operands, unwatched, onSink && adding)
                                    : new InsnList();
  }

  /** Only the top two words of the stack are within reach. */
  private static InsnList report(List<Type> operands, boolean unwatched, boolean addsToFirst) {
    InsnList code = new InsnList();
    for (int i = operands.size() - 1, depth = 0; i >= 0; depth += operands.get(i--).getSize()) {
      String type = operands.get(i).getSort() < Type.ARRAY ? "" : operands.get(i).getInternalName();
      boolean sink = (unwatched ? SINK : INHERITED).matcher(type).matches();
      if (sink && depth > 1 || unwatched && CONDUIT.matcher(type).matches()) {
        return Code.list(readAll());
      }
      if (sink) {
        code.add(depth == 0 ? Code.list(new InsnNode(Opcodes.DUP))
                            : Code.list(new InsnNode(Opcodes.DUP2), new InsnNode(Opcodes.POP)));
        code.add(
            Code.call(HOOKS, i == 0 && addsToFirst ? "addTo" : "read", "(Ljava/lang/Object;)V"));
      }
    }
    return code;
  }
}
