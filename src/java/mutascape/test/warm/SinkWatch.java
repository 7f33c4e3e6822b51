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
import org.objectweb.asm.tree.VarInsnNode;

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

  private final MethodNode method;
  /** The first of the locals in which operands are put aside. */
  private final int spare;

  private SinkWatch(MethodNode method) {
    this.method = method;
    spare = method.maxLocals;
  }

  /** A loop in or around such a method may go on, or end, when a sink has filled the heap. */
  static boolean catchesLackOfMemory(MethodNode method) {
    return method.tryCatchBlocks.stream().anyMatch(
        block -> block.type != null && CATCHES_MEMORY.matcher(block.type).matches());
  }

  static AbstractInsnNode readAll() {
    return Code.call(HOOKS, "readAll", "()V");
  }

  static void watch(MethodNode method) {
    SinkWatch watch = new SinkWatch(method);
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node instanceof InvokeDynamicInsnNode) {
        List<Type> operands =
            Arrays.asList(Type.getArgumentTypes(((InvokeDynamicInsnNode) node).desc));
        method.instructions.insertBefore(node, watch.report(operands, true, false));
      } else if (node instanceof MethodInsnNode) {
        method.instructions.insertBefore(node, watch.report((MethodInsnNode) node));
      }
    }
    if (catchesLackOfMemory(method)) {
      method.instructions.insert(readAll());
    }
  }

  private InsnList report(MethodInsnNode call) {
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

  /** The operands above the deepest sink are put aside, so that each comes to the stack's top. */
  private InsnList report(List<Type> operands, boolean unwatched, boolean addsToFirst) {
    InsnList storing = new InsnList();
    InsnList reporting = new InsnList();
    int slot = spare;
    for (int i = 0; i < operands.size(); i++) {
      Type operand = operands.get(i);
      String type = operand.getSort() < Type.ARRAY ? "" : operand.getInternalName();
      if (unwatched && CONDUIT.matcher(type).matches()) {
        return Code.list(readAll());
      }
      if (reporting.size() > 0) {
        storing.insert(new VarInsnNode(operand.getOpcode(Opcodes.ISTORE), slot));
        reporting.add(new VarInsnNode(operand.getOpcode(Opcodes.ILOAD), slot));
        slot += operand.getSize();
      }
      if ((unwatched ? SINK : INHERITED).matcher(type).matches()) {
        reporting.add(new InsnNode(Opcodes.DUP));
        reporting.add(
            Code.call(HOOKS, i == 0 && addsToFirst ? "addTo" : "read", "(Ljava/lang/Object;)V"));
      }
    }
    method.maxLocals = Math.max(method.maxLocals, slot);
    storing.add(reporting);
    return storing;
  }
}
