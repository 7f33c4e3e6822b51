package mutascape.shared.bytecode;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Walks two methods' control flow side by side and finds every step of the first at which the
 * second does something else. A run of the first that takes none of those steps is, instruction
 * for instruction, a run of the second.
 */
public final class Lockstep {
  /** Control passes from one instruction of the first method to another, or stays on it. */
  public static final class Step {
    public final AbstractInsnNode from;
    public final AbstractInsnNode to;

    Step(AbstractInsnNode from, AbstractInsnNode to) {
      this.from = from;
      this.to = to;
    }
  }

  private final MethodNode first;
  private final MethodNode second;
  private final BiPredicate<AbstractInsnNode, AbstractInsnNode> sameSymbols;
  private final Set<Long> paired = new HashSet<>();
  private final Deque<AbstractInsnNode[]> pending = new ArrayDeque<>();
  private final List<Step> differences = new ArrayList<>();

  private Lockstep(MethodNode first, MethodNode second,
      BiPredicate<AbstractInsnNode, AbstractInsnNode> sameSymbols) {
    this.first = first;
    this.second = second;
    this.sameSymbols = sameSymbols;
  }

  /** `sameSymbols` compares two instructions of one opcode that refer to the constant pool. */
  public static List<Step> differences(MethodNode first, MethodNode second,
      BiPredicate<AbstractInsnNode, AbstractInsnNode> sameSymbols) {
    Lockstep walk = new Lockstep(first, second, sameSymbols);
    AbstractInsnNode entry = Code.real(first.instructions.getFirst());
    walk.step(entry, entry, second.instructions.getFirst());
    while (!walk.pending.isEmpty()) {
      AbstractInsnNode[] pair = walk.pending.pop();
      walk.follow(pair[0], pair[1]);
    }
    return walk.differences;
  }

  private void step(AbstractInsnNode from, AbstractInsnNode next, AbstractInsnNode otherNext) {
    AbstractInsnNode a = pastGotos(first, next);
    AbstractInsnNode b = pastGotos(second, otherNext);
    if (!same(a, b)) {
      differences.add(new Step(from, Code.real(next)));
    } else if (paired.add(
                   (long) first.instructions.indexOf(a) << 32 | second.instructions.indexOf(b))) {
      pending.push(new AbstractInsnNode[] {a, b});
    }
  }

  private void follow(AbstractInsnNode a, AbstractInsnNode b) {
    List<TryCatchBlockNode> handlers = handlers(first, a);
    List<TryCatchBlockNode> otherHandlers = handlers(second, b);
    for (int i = 0; i < handlers.size(); i++) {
      step(a, handlers.get(i).handler, otherHandlers.get(i).handler);
    }
    List<LabelNode> targets = Code.targets(a);
    List<LabelNode> otherTargets = Code.targets(b);
    for (int i = 0; i < targets.size(); i++) {
      step(a, targets.get(i), otherTargets.get(i));
    }
    int opcode = a.getOpcode();
    boolean leaves = opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN
        || opcode == Opcodes.ATHROW || opcode == Opcodes.GOTO || Code.isSwitch(a);
    if (!leaves) {
      step(a, a.getNext(), b.getNext());
    }
  }

  private boolean same(AbstractInsnNode a, AbstractInsnNode b) {
    if (a.getOpcode() != b.getOpcode() || !sameHandlers(handlers(first, a), handlers(second, b))) {
      return false;
    }
    switch (a.getType()) {
      case AbstractInsnNode.INSN:
      case AbstractInsnNode.JUMP_INSN:
        return true;
      case AbstractInsnNode.INT_INSN:
        return ((IntInsnNode) a).operand == ((IntInsnNode) b).operand;
      case AbstractInsnNode.VAR_INSN:
        return ((VarInsnNode) a).var == ((VarInsnNode) b).var;
      case AbstractInsnNode.IINC_INSN:
        return operands((IincInsnNode) a).equals(operands((IincInsnNode) b));
      case AbstractInsnNode.TABLESWITCH_INSN:
      case AbstractInsnNode.LOOKUPSWITCH_INSN:
        return Code.keys(a).equals(Code.keys(b));
      default:
        return sameSymbols.test(a, b);
    }
  }

  private static List<Integer> operands(IincInsnNode increment) {
    return Arrays.asList(increment.var, increment.incr);
  }

  private static boolean sameHandlers(List<TryCatchBlockNode> a, List<TryCatchBlockNode> b) {
    boolean same = a.size() == b.size();
    for (int i = 0; same && i < a.size(); i++) {
      same = Objects.equals(a.get(i).type, b.get(i).type);
    }
    return same;
  }

  private static List<TryCatchBlockNode> handlers(MethodNode method, AbstractInsnNode instruction) {
    List<TryCatchBlockNode> handlers = new ArrayList<>();
    int index = method.instructions.indexOf(instruction);
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (method.instructions.indexOf(block.start) <= index
          && index < method.instructions.indexOf(block.end)) {
        handlers.add(block);
      }
    }
    return handlers;
  }

  /** Stops on a GOTO only in a loop that holds nothing else. */
  private static AbstractInsnNode pastGotos(MethodNode method, AbstractInsnNode node) {
    AbstractInsnNode at = Code.real(node);
    for (int left = method.instructions.size(); at.getOpcode() == Opcodes.GOTO && left > 0;
         left--) {
      at = Code.real(((JumpInsnNode) at).label);
    }
    return at;
  }
}
