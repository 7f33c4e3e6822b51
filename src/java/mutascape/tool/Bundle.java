package mutascape.tool;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import mutascape.shared.bytecode.ChangedLines;
import mutascape.shared.bytecode.ClassSet;
import mutascape.shared.bytecode.Code;
import mutascape.shared.bytecode.Lockstep;
import mutascape.shared.bytecode.Symbols;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Turns a compiled batch into classes that hold all its variants. Each edited method hands over to
 * the selected sibling, or else to its control, which records the blocks that it enters.
 */
final class Bundle {
  private static final String HOOKS = "mutascape/test/warm/Hooks";
  /** Near the 64 KB limit, a sibling's size says too little of the real method's. */
  private static final int MAX_CODE_BYTES = 24_000;

  private final ClassSet classes;
  private final Symbols symbols;
  private final List<Sibling.Family> families;
  private int probeCount;

  Bundle(Map<String, byte[]> files, List<Sibling.Family> families) {
    classes = new ClassSet(files);
    symbols = new Symbols(classes);
    this.families = new ArrayList<>(families);
    this.families.removeIf(family -> family.control().dropped);
  }

  /** Completes the siblings' verdicts. Gives null if the classes would be too large. */
  Map<String, byte[]> link(boolean runnable) {
    findCode();
    families.removeIf(family -> family.control().code == null);
    Map<Sibling.Family, Map<AbstractInsnNode, Integer>> probes = new HashMap<>();
    for (Sibling.Family family : families) {
      probes.put(family, assignProbes(family.control().code));
      for (Sibling sibling : family.siblings) {
        if (sibling.code != null) {
          describe(sibling, probes.get(family));
        }
      }
    }
    if (!runnable) {
      return Collections.emptyMap();
    }
    for (Sibling.Family family : families) {
      insertProbes(family.control().code, probes.get(family));
      dispatch(family);
    }
    Map<String, byte[]> files = new TreeMap<>();
    try {
      for (ClassNode node : classes.nodes().values()) {
        files.put(node.name, Code.write(node));
      }
    } catch (MethodTooLargeException | ClassTooLargeException e) {
      return null;
    }
    return files;
  }

  private void findCode() {
    Map<String, Map<Integer, MethodNode>> byOwner = new HashMap<>();
    for (ClassNode node : classes.nodes().values()) {
      Map<Integer, MethodNode> methods = new HashMap<>();
      for (MethodNode method : node.methods) {
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        method.instructions.accept(size);
        if ((method.access & Opcodes.ACC_SYNTHETIC) == 0 && size.getMaxSize() <= MAX_CODE_BYTES) {
          methods.put(Sibling.idOf(method), method);
        }
      }
      byOwner.put(node.name, methods);
    }
    for (Sibling.Family family : families) {
      for (Sibling sibling : family.siblings) {
        sibling.code = byOwner.getOrDefault(family.owner, Collections.emptyMap()).get(sibling.id);
      }
    }
  }

  /** Gives each instruction the probe of its basic block. */
  private Map<AbstractInsnNode, Integer> assignProbes(MethodNode method) {
    Set<AbstractInsnNode> leaders = new HashSet<>();
    leaders.add(Code.real(method.instructions.getFirst()));
    method.tryCatchBlocks.forEach(block -> leaders.add(Code.real(block.handler)));
    for (AbstractInsnNode instruction : method.instructions) {
      for (LabelNode target : Code.targets(instruction)) {
        leaders.add(Code.real(target));
        leaders.add(Code.real(instruction.getNext()));
      }
    }
    Map<AbstractInsnNode, Integer> probes = new IdentityHashMap<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction.getOpcode() >= 0) {
        probeCount += leaders.contains(instruction) ? 1 : 0;
        probes.put(instruction, probeCount - 1);
      }
    }
    return probes;
  }

  private void describe(Sibling sibling, Map<AbstractInsnNode, Integer> probes) {
    Sibling control = sibling.family.control();
    Set<List<Integer>> steps = new LinkedHashSet<>();
    Set<List<Integer>> sureLines = new LinkedHashSet<>();
    int lineShift = control.bodyLine - sibling.family.line;
    for (Lockstep.Step step : Lockstep.differences(control.code, sibling.code, symbols::equal)) {
      steps.add(Arrays.asList(probes.get(step.from), probes.get(step.to)));
      sureLines.add(Arrays.asList(
          lineBegunAt(step.from, probes, lineShift), lineBegunAt(step.to, probes, lineShift)));
    }
    sibling.verdict.with("id", sibling.id)
        .with("hash", classes.hash(sibling.family.owner, sibling.code))
        .with("steps", steps)
        .with("sure_lines", sureLines)
        .with("reshapes", !syntheticsOf(control.code).equals(syntheticsOf(sibling.code)))
        .with("lines", ChangedLines.between(symbols, control.code, sibling.code, lineShift));
  }

  /**
   * The line that has surely been begun once an instruction runs, or 0 if a jump may pass it by.
   */
  private static int lineBegunAt(
      AbstractInsnNode instruction, Map<AbstractInsnNode, Integer> probes, int lineShift) {
    for (AbstractInsnNode node = instruction; node != null; node = node.getPrevious()) {
      if (node instanceof LineNumberNode) {
        return ((LineNumberNode) node).line - lineShift;
      }
      if (node.getOpcode() >= 0 && !probes.get(node).equals(probes.get(instruction))) {
        break;
      }
    }
    return 0;
  }

  /** What javac adds to a class for the sake of a method's code: lambdas, accessors and so on. */
  private List<String> syntheticsOf(MethodNode method) {
    List<String> synthetics = new ArrayList<>();
    for (AbstractInsnNode instruction : method.instructions) {
      synthetics.addAll(symbols.syntheticsOf(instruction));
    }
    return synthetics;
  }

  private static void insertProbes(MethodNode method, Map<AbstractInsnNode, Integer> probes) {
    Set<Integer> placed = new HashSet<>();
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      Integer probe = probes.get(instruction);
      if (probe != null && placed.add(probe)) {
        Code.insertBefore(
            method, instruction, Code.list(Code.push(probe), Code.call(HOOKS, "hit", "(I)V")));
      }
    }
  }

  private void dispatch(Sibling.Family family) {
    Sibling control = family.control();
    MethodNode method =
        classes.method(family.owner, control.originalName(), control.originalDescriptor());
    LookupSwitchInsnNode choice = new LookupSwitchInsnNode(null, null, null);
    InsnList code = Code.list(Code.call(HOOKS, "selected", "()I"), choice);
    for (Sibling sibling : family.siblings) {
      if (sibling.code == null) {
        continue;
      }
      LabelNode label = new LabelNode();
      if (sibling == control) {
        choice.dflt = label;
      } else {
        choice.keys.add(sibling.id);
        choice.labels.add(label);
      }
      code.add(label);
      code.add(new FrameNode(Opcodes.F_SAME, 0, null, 0, null));
      code.add(handOver(method, sibling));
      hide(sibling.code);
    }
    method.instructions = code;
    method.tryCatchBlocks.clear();
    method.localVariables = null;
    method.visibleLocalVariableAnnotations = null;
    method.invisibleLocalVariableAnnotations = null;
  }

  private InsnList handOver(MethodNode method, Sibling sibling) {
    InsnList code = new InsnList();
    boolean isStatic = (method.access & Opcodes.ACC_STATIC) != 0;
    int slot = 0;
    if (!isStatic) {
      code.add(new VarInsnNode(Opcodes.ALOAD, slot++));
    }
    for (Type type : Type.getArgumentTypes(method.desc)) {
      code.add(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), slot));
      slot += type.getSize();
    }
    for (int bit = 0; sibling.family.constructor && bit < Sibling.ID_BITS; bit++) {
      code.add(new InsnNode(Opcodes.ICONST_0));
    }
    String owner = sibling.family.owner;
    boolean inInterface = (classes.nodes().get(owner).access & Opcodes.ACC_INTERFACE) != 0;
    code.add(new MethodInsnNode(isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL, owner,
        sibling.code.name, sibling.code.desc, inInterface));
    code.add(new InsnNode(Type.getReturnType(method.desc).getOpcode(Opcodes.IRETURN)));
    return code;
  }

  /** Frameworks that look for methods pass over private synthetic ones without annotations. */
  private static void hide(MethodNode method) {
    method.access = method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_STRICT) | Opcodes.ACC_PRIVATE
        | Opcodes.ACC_SYNTHETIC;
    method.visibleAnnotations = null;
    method.visibleParameterAnnotations = null;
  }
}
