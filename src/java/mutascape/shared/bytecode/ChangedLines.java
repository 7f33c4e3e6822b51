package mutascape.shared.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The places where an edited program first departs from the unedited one, as pairs of the latter's
 * lines: a test ran the edited code if it ran both lines of a pair. Line 0 stands for the edited
 * method's entry. This feeds the `reached` column; no verdict depends on it.
 */
public final class ChangedLines {
  private final Symbols before;
  private final Symbols after;
  private final int lineShift;
  private final Set<List<Object>> compared = new HashSet<>();
  private final Set<List<Integer>> pairs = new LinkedHashSet<>();

  private ChangedLines(Symbols before, Symbols after, int lineShift) {
    this.before = before;
    this.after = after;
    this.lineShift = lineShift;
  }

  /** For two siblings in one batch, the first standing `lineShift` lines below its original. */
  public static Set<List<Integer>> between(
      Symbols symbols, MethodNode control, MethodNode variant, int lineShift) {
    ChangedLines lines = new ChangedLines(symbols, symbols, lineShift);
    lines.compareMethods(control, variant);
    return lines.pairs;
  }

  /** For two compilations of a whole file. */
  public static Set<List<Integer>> between(ClassSet unedited, ClassSet edited) {
    ChangedLines lines = new ChangedLines(new Symbols(unedited), new Symbols(edited), 0);
    for (ClassNode node : unedited.nodes().values()) {
      ClassNode other = edited.nodes().get(node.name);
      if (!unedited.isNumbered(node.name)
          && (other == null || !lines.compareClasses(node, other))) {
        lines.pairs.add(Arrays.asList(0, 0));
      }
    }
    if (lines.pairs.isEmpty()) { // the change is in a declaration
      lines.pairs.add(Arrays.asList(0, 0));
    }
    return lines.pairs;
  }

  private boolean compareClasses(ClassNode a, ClassNode b) {
    List<MethodNode> methods = written(a);
    List<MethodNode> others = written(b);
    boolean alike = methods.size() == others.size();
    for (int i = 0; alike && i < methods.size(); i++) {
      alike = methods.get(i).name.equals(others.get(i).name)
          && compareMethods(methods.get(i), others.get(i));
    }
    return alike;
  }

  private static List<MethodNode> written(ClassNode node) {
    List<MethodNode> methods = new ArrayList<>(node.methods);
    methods.removeIf(method -> (method.access & Opcodes.ACC_SYNTHETIC) != 0);
    return methods;
  }

  private boolean compareMethods(MethodNode a, MethodNode b) {
    if (a.instructions.size() == 0 || b.instructions.size() == 0) {
      return a.instructions.size() == b.instructions.size();
    }
    if (a != b && compared.add(Arrays.asList(a, b))) {
      for (Lockstep.Step step : Lockstep.differences(a, b, this::compareReferences)) {
        pairs.add(Arrays.asList(line(step.from), line(step.to)));
      }
    }
    return true;
  }

  private boolean compareReferences(AbstractInsnNode a, AbstractInsnNode b) {
    Symbols.Reference first = before.of(a);
    Symbols.Reference second = after.of(b);
    boolean alike = first.shape.equals(second.shape) && first.parts.size() == second.parts.size();
    for (int i = 0; alike && i < first.parts.size(); i++) {
      Object part = first.parts.get(i);
      Object other = second.parts.get(i);
      alike = part.getClass() == other.getClass()
          && (part instanceof ClassNode ? compareClasses((ClassNode) part, (ClassNode) other)
                                        : compareMethods((MethodNode) part, (MethodNode) other));
    }
    return alike;
  }

  private int line(AbstractInsnNode instruction) {
    for (AbstractInsnNode node = instruction; node != null; node = node.getPrevious()) {
      if (node instanceof LineNumberNode) {
        return Math.max(0, ((LineNumberNode) node).line - lineShift);
      }
    }
    return 0;
  }
}
