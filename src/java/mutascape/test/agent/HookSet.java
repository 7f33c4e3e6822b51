package mutascape.test.agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import mutascape.shared.bytecode.Code;
import mutascape.test.boot.Bridge;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Makes other people's methods call our handlers. A method is named as `pkg/Class.name`, with as
 * much of its descriptor as tells it apart; the class `*` is any outside the JDK. A handler is
 * given `this` and the first argument, or null for either where there is no such object.
 */
public final class HookSet implements ClassFileTransformer {
  private enum Kind { BEFORE, INSTEAD_IF, AFTER }

  private static final class Hook {
    String owner;
    String method;
    Kind kind;
    int handler;
  }

  private static final String ANY_CLASS = "*";

  private final List<Hook> hooks = new ArrayList<>();

  HookSet() {}

  public void before(String method, BiConsumer<Object, Object> handler) {
    add(method, Kind.BEFORE, alwaysFalse(handler));
  }

  /** For a void method, which returns at once if the handler says so. */
  public void skipIf(String method, BiPredicate<Object, Object> handler) {
    add(method, Kind.INSTEAD_IF, handler);
  }

  /** Unless it throws. If it returns an object, the handler gets that in place of `this`. */
  public void after(String method, BiConsumer<Object, Object> handler) {
    add(method, Kind.AFTER, alwaysFalse(handler));
  }

  void install(Instrumentation instrumentation) throws UnmodifiableClassException {
    List<Class<?>> loaded = new ArrayList<>();
    for (Hook hook : hooks) {
      if (Callers.startsWithAny(hook.owner, "java/", "sun/")) {
        loaded.add(jdkClass(hook.owner));
      }
    }
    instrumentation.addTransformer(this, true);
    if (!loaded.isEmpty()) {
      instrumentation.retransformClasses(loaded.stream().distinct().toArray(Class<?>[] ::new));
    }
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    ClassNode node = null;
    for (Hook hook : hooks) {
      boolean fits = hook.owner.equals(ANY_CLASS) ? loader != null && mentions(bytes, hook)
                                                  : hook.owner.equals(name);
      if (fits) {
        node = node == null ? Code.read(bytes, 0) : node;
        apply(hook, node);
      }
    }
    return node == null ? null : Code.write(node);
  }

  private void add(String method, Kind kind, BiPredicate<Object, Object> handler) {
    Hook hook = new Hook();
    hook.owner = method.substring(0, method.indexOf('.'));
    hook.method = method.substring(method.indexOf('.') + 1);
    hook.kind = kind;
    hook.handler = Bridge.add(handler);
    hooks.add(hook);
  }

  private static BiPredicate<Object, Object> alwaysFalse(BiConsumer<Object, Object> handler) {
    return (self, argument) -> {
      handler.accept(self, argument);
      return false;
    };
  }

  private static Class<?> jdkClass(String name) {
    try {
      return Class.forName(name.replace('/', '.'), false, null);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("this JDK is not supported", e);
    }
  }

  private static boolean mentions(byte[] bytes, Hook hook) {
    String descriptor = hook.method.substring(hook.method.indexOf('('));
    return new String(bytes, StandardCharsets.ISO_8859_1).contains(descriptor);
  }

  private static void apply(Hook hook, ClassNode node) {
    for (MethodNode method : node.methods) {
      if (method.instructions.size() == 0
          || !method.name.concat(method.desc).startsWith(hook.method)) {
        continue;
      }
      if (hook.kind == Kind.AFTER) {
        callAtReturns(hook, method);
        continue;
      }
      boolean hasThis = !isStatic(method) && !method.name.equals("<init>");
      InsnList code = call(hook, method, hasThis ? loadThis() : new InsnNode(Opcodes.ACONST_NULL));
      code.add(hook.kind == Kind.BEFORE ? Code.list(new InsnNode(Opcodes.POP)) : returnIfTrue());
      method.instructions.insert(code);
    }
  }

  private static void callAtReturns(Hook hook, MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      int opcode = instruction.getOpcode();
      if (opcode == Opcodes.RETURN || opcode == Opcodes.ARETURN) {
        InsnList code =
            call(hook, method, opcode == Opcodes.RETURN ? loadThis() : new InsnNode(Opcodes.DUP));
        code.add(new InsnNode(Opcodes.POP));
        method.instructions.insertBefore(instruction, code);
      }
    }
  }

  private static InsnList call(Hook hook, MethodNode method, AbstractInsnNode self) {
    Type[] parameters = Type.getArgumentTypes(method.desc);
    AbstractInsnNode argument = new InsnNode(Opcodes.ACONST_NULL);
    if (parameters.length > 0 && parameters[0].getSort() == Type.OBJECT) {
      argument = new VarInsnNode(Opcodes.ALOAD, isStatic(method) ? 0 : 1);
    }
    return Code.list(self, argument, Code.push(hook.handler),
        Code.call(
            "mutascape/test/boot/Bridge", "call", "(Ljava/lang/Object;Ljava/lang/Object;I)Z"));
  }

  private static InsnList returnIfTrue() {
    LabelNode goOn = new LabelNode();
    InsnList code =
        Code.list(new JumpInsnNode(Opcodes.IFEQ, goOn), new InsnNode(Opcodes.RETURN), goOn);
    code.add(new FrameNode(Opcodes.F_SAME, 0, null, 0, null));
    code.add(new InsnNode(Opcodes.NOP)); // the method may start with a frame of its own
    return code;
  }

  private static boolean isStatic(MethodNode method) {
    return (method.access & Opcodes.ACC_STATIC) != 0;
  }

  private static AbstractInsnNode loadThis() {
    return new VarInsnNode(Opcodes.ALOAD, 0);
  }
}
