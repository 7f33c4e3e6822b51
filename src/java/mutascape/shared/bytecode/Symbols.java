package mutascape.shared.bytecode;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** What instructions refer to, with the numbered parts of a {@link ClassSet} set apart. */
public final class Symbols {
  /** One instruction's reference. */
  public static final class Reference {
    /** Its operands, with a blank for each numbered part. */
    public final List<Object> shape = new ArrayList<>();
    /** The {@link ClassNode} or {@link MethodNode} behind each blank. */
    public final List<Object> parts = new ArrayList<>();
    private final List<String> owners = new ArrayList<>();
  }

  private final ClassSet classes;
  private final Map<AbstractInsnNode, Reference> references = new IdentityHashMap<>();

  public Symbols(ClassSet classes) {
    this.classes = classes;
  }

  public Reference of(AbstractInsnNode instruction) {
    return references.computeIfAbsent(instruction, this::describe);
  }

  /** Whether two instructions of this set refer to equal things, numbered parts by content. */
  public boolean equal(AbstractInsnNode a, AbstractInsnNode b) {
    Reference first = of(a);
    Reference second = of(b);
    boolean equal = first.shape.equals(second.shape) && first.parts.size() == second.parts.size();
    for (int i = 0; equal && i < first.parts.size(); i++) {
      equal = hash(first, i).equals(hash(second, i));
    }
    return equal;
  }

  /** Names each numbered part that an instruction refers to, and the flag of `assert`. */
  public List<String> syntheticsOf(AbstractInsnNode instruction) {
    List<String> names = new ArrayList<>();
    if (instruction instanceof FieldInsnNode
        && ((FieldInsnNode) instruction).name.equals("$assertionsDisabled")) {
      names.add("assert");
    } else if (instruction instanceof FieldInsnNode || instruction instanceof MethodInsnNode
        || instruction instanceof InvokeDynamicInsnNode) {
      Reference reference = of(instruction);
      for (int i = 0; i < reference.parts.size(); i++) {
        names.add(hash(reference, i));
      }
    }
    return names;
  }

  private String hash(Reference reference, int index) {
    Object part = reference.parts.get(index);
    String owner = reference.owners.get(index);
    return part instanceof ClassNode ? classes.hash(owner) : classes.hash(owner, (MethodNode) part);
  }

  private Reference describe(AbstractInsnNode instruction) {
    Reference reference = new Reference();
    Remapper blanks = new Blanks(reference);
    List<Object> shape = reference.shape;
    if (instruction instanceof MethodInsnNode) {
      MethodInsnNode call = (MethodInsnNode) instruction;
      shape.add(blanks.mapType(call.owner));
      shape.add(blanks.mapMethodName(call.owner, call.name, call.desc));
      shape.add(blanks.mapMethodDesc(call.desc));
    } else if (instruction instanceof FieldInsnNode) {
      FieldInsnNode field = (FieldInsnNode) instruction;
      shape.add(blanks.mapType(field.owner));
      shape.add(field.name);
      shape.add(blanks.mapDesc(field.desc));
    } else if (instruction instanceof TypeInsnNode) {
      shape.add(blanks.mapType(((TypeInsnNode) instruction).desc));
    } else if (instruction instanceof LdcInsnNode) {
      shape.add(blanks.mapValue(((LdcInsnNode) instruction).cst));
    } else if (instruction instanceof InvokeDynamicInsnNode) {
      InvokeDynamicInsnNode call = (InvokeDynamicInsnNode) instruction;
      shape.add(call.name);
      shape.add(call.bsm);
      shape.add(blanks.mapMethodDesc(call.desc));
      for (Object argument : call.bsmArgs) {
        shape.add(blanks.mapValue(argument));
      }
    } else {
      shape.add(blanks.mapDesc(((MultiANewArrayInsnNode) instruction).desc));
      shape.add(((MultiANewArrayInsnNode) instruction).dims);
    }
    return reference;
  }

  private final class Blanks extends Remapper {
    private final Reference reference;

    Blanks(Reference reference) {
      super(Opcodes.ASM9);
      this.reference = reference;
    }

    @Override
    public String map(String name) {
      return classes.isNumbered(name) ? blank(name, classes.nodes().get(name)) : name;
    }

    @Override
    public String mapMethodName(String owner, String name, String descriptor) {
      MethodNode method = classes.numberedMethod(owner, name, descriptor);
      return method == null ? name : blank(owner, method);
    }

    private String blank(String owner, Object part) {
      reference.owners.add(owner);
      reference.parts.add(part);
      return "?";
    }
  }
}
