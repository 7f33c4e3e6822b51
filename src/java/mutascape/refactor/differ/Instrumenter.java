package mutascape.refactor.differ;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Adds the calls of {@link Hooks} to a class. It adds no branch, so the frames stay valid. */
final class Instrumenter extends MethodVisitor implements Opcodes {
  private final Version version;
  private final Version.Body body;
  private final Set<Label> passed = new HashSet<>();
  private boolean justConstructed;

  private Instrumenter(MethodVisitor next, Version version, Version.Body body) {
    super(ASM9, next);
    this.version = version;
    this.body = body;
  }

  /** A method that would grow too large is left as it is; the runner's clock still bounds it. */
  static byte[] instrument(Version version, String name) {
    byte[] plain = version.classes.get(name);
    for (Set<String> tooLarge = new HashSet<>();;) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      new ClassReader(plain).accept(new ClassVisitor(ASM9, writer) {
        @Override
        public MethodVisitor visitMethod(
            int access, String method, String descriptor, String signature, String[] thrown) {
          MethodVisitor next = super.visitMethod(access, method, descriptor, signature, thrown);
          return tooLarge.contains(method + descriptor)
              ? next
              : new Instrumenter(next, version, version.body(name, method, descriptor));
        }
      }, 0);
      try {
        return writer.toByteArray();
      } catch (MethodTooLargeException e) {
        if (!tooLarge.add(e.getMethodName() + e.getDescriptor())) {
          return plain;
        }
      } catch (ClassTooLargeException e) {
        return plain;
      }
    }
  }

  @Override
  public void visitCode() {
    super.visitCode();
    hook(body.name.equals("<clinit>") ? "startInitialiser" : "step", "()V");
    if (body.change >= 0) {
      super.visitLdcInsn(body.change);
      hook("enter", "(I)V");
    }
  }

  @Override
  public void visitLabel(Label label) {
    passed.add(label);
    super.visitLabel(label);
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    if (passed.contains(target)) {
      hook("step", "()V");
    }
    if (opcode >= IFEQ && opcode <= IFLE) {
      compareWith(0);
    } else if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
      super.visitInsn(DUP2);
      compare("(III)V");
    } else if (opcode == IFNULL || opcode == IFNONNULL) {
      super.visitInsn(DUP);
      compare("(Ljava/lang/Object;I)V");
    }
    super.visitJumpInsn(opcode, target);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
    for (int i = 0; i < Math.min(keys.length, 16); i++) {
      compareWith(keys[i]);
    }
    super.visitLookupSwitchInsn(otherwise, keys, targets);
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
    for (int i = 0; i < Math.min(targets.length, 16); i++) {
      compareWith(min + i);
    }
    super.visitTableSwitchInsn(min, max, otherwise, targets);
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode == LCMP) {
      compare("(JJI)I");
    } else if (opcode >= FCMPL && opcode <= DCMPG) {
      super.visitInsn(opcode == FCMPL || opcode == DCMPL ? ICONST_M1 : ICONST_1);
      compare(opcode <= FCMPG ? "(FFII)I" : "(DDII)I");
    } else {
      if (opcode == ATHROW && justConstructed) {
        super.visitInsn(DUP);
        hook("throwing", "(Ljava/lang/Throwable;)V");
      } else if (opcode == RETURN && body.name.equals("<clinit>")) {
        hook("endInitialiser", "()V");
      }
      super.visitInsn(opcode);
    }
    justConstructed = false;
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    justConstructed = false;
    super.visitVarInsn(opcode, variable);
  }

  @Override
  public void visitIntInsn(int opcode, int operand) {
    allocateIf(opcode == NEWARRAY);
    super.visitIntInsn(opcode, operand);
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    allocateIf(opcode == ANEWARRAY);
    super.visitTypeInsn(opcode, type);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean inInterface) {
    justConstructed = name.equals("<init>");
    switch (owner + "." + name + descriptor) {
      case "java/lang/System.exit(I)V":
      case "java/lang/Thread.sleep(J)V":
        hook(name, descriptor);
        break;
      case "java/lang/Runtime.exit(I)V":
      case "java/lang/Runtime.halt(I)V":
        hook("exit", "(Ljava/lang/Runtime;I)V");
        break;
      default:
        super.visitMethodInsn(opcode, owner, name, descriptor, inInterface);
    }
  }

  private void allocateIf(boolean makesArray) {
    if (makesArray) {
      super.visitInsn(DUP);
      hook("allocate", "(I)V");
    }
  }

  private void compareWith(int constant) {
    super.visitInsn(DUP);
    super.visitLdcInsn(constant);
    compare("(III)V");
  }

  private void compare(String descriptor) {
    super.visitLdcInsn(version.nextSite());
    hook("compare", descriptor);
  }

  private void hook(String name, String descriptor) {
    super.visitMethodInsn(INVOKESTATIC, "mutascape/refactor/differ/Hooks", name, descriptor, false);
  }
}
