package mutascape.tool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import mutascape.shared.bytecode.Code;
import mutascape.shared.wire.Message;
import mutascape.test.coverage.ProbeAgent;
import mutascape.test.coverage.Probes;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Adds a probe to each method's entry, each line and each branch, and describes the probes. */
public final class Instrumenter {
  private static final String PROBES = "mutascape/test/coverage/Probes";
  /** The jumps on ints come in pairs, of which one is the other's opposite. */
  private static final String[] COMPARISONS = {"equal", "less", "greater"};
  private static final int MAX_CASES = 4000; // what a string constant can describe

  private int nextProbe = Probes.CHANCE + 1;

  private Instrumenter() {}

  public static Message instrument(Message request) throws IOException {
    Instrumenter instrumenter = new Instrumenter();
    List<Message> classes = new ArrayList<>();
    for (String file : request.list("files", String.class)) {
      byte[] bytes = Files.readAllBytes(Paths.get(file));
      classes.add(isClassAt(bytes, file) ? instrumenter.instrument(bytes) : null);
    }
    return new Message().with("classes", classes).with("probes", instrumenter.nextProbe);
  }

  /** Only moves the line numbers. */
  static Message shiftLines(Message request) throws IOException {
    List<byte[]> classes = new ArrayList<>();
    for (String file : request.list("files", String.class)) {
      byte[] bytes = Files.readAllBytes(Paths.get(file));
      classes.add(
          isClassAt(bytes, file) ? Code.write(Code.shiftLines(Code.read(bytes, 0))) : bytes);
    }
    return new Message().with("classes", classes);
  }

  /** Tests may keep class files, whole or broken, among their resources. */
  private static boolean isClassAt(byte[] bytes, String file) {
    try {
      return file.endsWith("/" + Code.read(bytes, 0).name + ".class");
    } catch (RuntimeException unreadable) {
      return false;
    }
  }

  private Message instrument(byte[] bytes) {
    Set<String> tooLarge = new HashSet<>();
    while (true) {
      ClassNode node = Code.read(bytes, 0);
      List<Message> methods = new ArrayList<>();
      for (MethodNode method : node.methods) {
        if (method.instructions.size() > 0) {
          methods.add(instrument(node, method, !tooLarge.contains(method.name + method.desc)));
        }
      }
      try {
        return new Message()
            .with("name", node.name)
            .with("key", ProbeAgent.keyOf(node.name, bytes))
            .with("source", node.sourceFile == null ? "" : node.sourceFile)
            .with("uses", implied(node))
            .with("methods", methods)
            .with("bytes", Code.write(node));
      } catch (MethodTooLargeException e) {
        tooLarge.add(e.getMethodName() + e.getDescriptor());
      } catch (ClassTooLargeException e) {
        node.methods.forEach(method -> tooLarge.add(method.name + method.desc));
      }
    }
  }

  /** The classes that a user of this one may use without naming them, by reflection too. */
  private static Set<String> implied(ClassNode node) {
    Set<String> classes = new TreeSet<>(node.interfaces);
    if (node.superName != null) {
      classes.add(node.superName);
    }
    for (FieldNode field : node.fields) {
      addType(classes, Type.getType(field.desc));
    }
    return classes;
  }

  /** With `probed` false the method is only described: it has no room for probes. */
  private Message instrument(ClassNode owner, MethodNode method, boolean probed) {
    int entry = nextProbe++;
    List<Message> probes = new ArrayList<>();
    Set<String> uses = new TreeSet<>();
    probes.add(probe(entry, 0, false).with("uses", uses));
    int line = 0;
    boolean newLine = false;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof LineNumberNode) {
        line = ((LineNumberNode) instruction).line;
        newLine = true;
      } else if (instruction.getOpcode() >= 0) {
        InsnList code = new InsnList();
        if (newLine) {
          uses = new TreeSet<>();
          code.add(hit(nextProbe));
          probes.add(probe(nextProbe++, line, false).with("uses", uses));
          newLine = false;
        }
        for (int count = addBranchProbes(instruction, code); count > 0; count--) {
          probes.add(probe(nextProbe++, line, true));
        }
        addUses(uses, instruction);
        if (probed && code.size() > 0) {
          Code.insertBefore(method, instruction, code);
        }
      }
    }
    if (probed) {
      method.instructions.insert(hit(entry));
      if (method.name.equals("<clinit>")) {
        Code.bracketInitialiser(owner.name, method, PROBES);
      }
    }
    List<String> parameters = new ArrayList<>();
    for (Type type : Type.getArgumentTypes(method.desc)) {
      parameters.add(type.getClassName());
    }
    return new Message()
        .with("name", method.name)
        .with("descriptor", method.desc)
        .with("parameters", parameters)
        .with("synthetic", (method.access & Opcodes.ACC_SYNTHETIC) != 0)
        .with("probed", probed)
        .with("probes", probes);
  }

  private static Message probe(int id, int line, boolean branch) {
    return new Message().with("id", id).with("line", line).with("branch", branch);
  }

  private static InsnList hit(int probe) {
    return Code.list(Code.push(probe), Code.call(PROBES, "hit", "(I)V"));
  }

  /** Lets {@link Probes} look at a jump's operands, which needs no new frame. Gives the count. */
  private int addBranchProbes(AbstractInsnNode instruction, InsnList code) {
    int opcode = instruction.getOpcode();
    if (Code.isSwitch(instruction)) {
      return addSwitchProbes(instruction, code);
    }
    if (!(instruction instanceof JumpInsnNode) || opcode == Opcodes.GOTO || opcode == Opcodes.JSR) {
      return 0;
    }
    boolean references = opcode >= Opcodes.IF_ACMPEQ;
    if (opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ACMPNE) {
      code.add(new InsnNode(Opcodes.DUP2));
    } else {
      code.add(new InsnNode(Opcodes.DUP));
      code.add(new InsnNode(references ? Opcodes.ACONST_NULL : Opcodes.ICONST_0));
    }
    code.add(Code.push(nextProbe));
    code.add(references
            ? Code.call(PROBES, "same", "(Ljava/lang/Object;Ljava/lang/Object;I)V")
            : Code.call(PROBES, COMPARISONS[(opcode - Opcodes.IFEQ) % 6 / 2], "(III)V"));
    return 2;
  }

  private int addSwitchProbes(AbstractInsnNode instruction, InsnList code) {
    List<LabelNode> targets = Code.targets(instruction);
    List<Integer> keys = Code.keys(instruction);
    List<LabelNode> distinct = new ArrayList<>(targets.subList(0, 1));
    StringBuilder cases = new StringBuilder();
    for (int i = 0; i < Math.min(keys.size(), MAX_CASES); i++) {
      LabelNode target = targets.get(i + 1);
      if (!distinct.contains(target)) {
        distinct.add(target);
      }
      int key = keys.get(i);
      cases.append((char) (key >>> 16)).append((char) key).append((char) distinct.indexOf(target));
    }
    code.add(Code.list(new InsnNode(Opcodes.DUP), new LdcInsnNode(cases.toString()),
        Code.push(nextProbe), Code.call(PROBES, "select", "(ILjava/lang/String;I)V")));
    return distinct.size();
  }

  private static void addUses(Set<String> uses, AbstractInsnNode instruction) {
    if (instruction instanceof FieldInsnNode) {
      uses.add(((FieldInsnNode) instruction).owner);
    } else if (instruction instanceof MethodInsnNode) {
      uses.add(((MethodInsnNode) instruction).owner);
    } else if (instruction instanceof TypeInsnNode) {
      addType(uses, Type.getObjectType(((TypeInsnNode) instruction).desc));
    } else if (instruction instanceof LdcInsnNode) {
      addConstant(uses, ((LdcInsnNode) instruction).cst);
    } else if (instruction instanceof InvokeDynamicInsnNode) {
      for (Object argument : ((InvokeDynamicInsnNode) instruction).bsmArgs) {
        addConstant(uses, argument);
      }
    }
  }

  private static void addConstant(Set<String> uses, Object constant) {
    if (constant instanceof Type) {
      addType(uses, (Type) constant);
    } else if (constant instanceof Handle) {
      uses.add(((Handle) constant).getOwner());
    } else if (constant instanceof String && ((String) constant).matches("[\\w$]+(\\.[\\w$]+)+")) {
      uses.add(((String) constant).replace('.', '/')); // perhaps for Class.forName
    }
  }

  private static void addType(Set<String> uses, Type type) {
    Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
    if (element.getSort() == Type.OBJECT) {
      uses.add(element.getInternalName());
    }
  }
}
