package mutascape.refactor.differ;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import mutascape.shared.wire.Message;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The compiled program before (side 0) or after (side 1), and what its bytecode says. */
final class Version implements AutoCloseable {
  /** A method's code. */
  static final class Body {
    String owner;
    String name;
    String descriptor;
    boolean isPrivate;
    /** Its instructions without the program's own names, which a rename leaves alone. */
    final List<String> outline = new ArrayList<>();
    /** With those names, and with its variables and jumps. */
    final StringBuilder exact = new StringBuilder();
    final List<Object> literals = new ArrayList<>();
    /** Its number among the changed methods, or -1. */
    int change = -1;
  }

  final int side;
  final Map<String, byte[]> classes;
  final Map<String, Body> bodies = new LinkedHashMap<>();
  /** Whether calls can leave something behind in its classes. */
  boolean hasStaticState;
  /** Its classes for looking at: none is ever initialised. */
  final World model;

  private final Set<String> called = new HashSet<>();
  private final Map<String, byte[]> instrumented = new ConcurrentHashMap<>();
  private final URLClassLoader libraries;
  private int sites;

  Version(int side, Map<String, byte[]> classes, Message settings) throws IOException {
    this.side = side;
    this.classes = classes;
    List<URL> urls = new ArrayList<>();
    for (String entry : settings.list("class_path", String.class)) {
      urls.add(new File(entry).toURI().toURL());
    }
    libraries = new URLClassLoader(
        urls.toArray(new URL[0]), ClassLoader.getSystemClassLoader().getParent());
    classes.forEach(this::index);
    model = new World(this, libraries, classes::get);
  }

  /** Its classes as no call has touched them. */
  World fresh() {
    return new World(this, libraries,
        name -> instrumented.computeIfAbsent(name, it -> Instrumenter.instrument(this, it)));
  }

  Body body(String owner, String name, String descriptor) {
    return bodies.get(owner + "." + name + descriptor);
  }

  /** Null for a library's method. */
  Body body(Method method) {
    return body(
        method.getDeclaringClass().getName(), method.getName(), Type.getMethodDescriptor(method));
  }

  /** Whether another method of the program may call it. */
  boolean calls(Method method) {
    return called.contains(method.getName() + Type.getMethodDescriptor(method));
  }

  boolean defines(Class<?> type) {
    return classes.containsKey(type.getName());
  }

  int nextSite() {
    return (sites++ + side * (Hooks.SITES / 2 + 32)) % Hooks.SITES;
  }

  @Override
  public void close() throws IOException {
    libraries.close();
  }

  private void index(String name, byte[] bytes) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    for (FieldNode field : type.fields) {
      hasStaticState |=
          (field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC)) == Opcodes.ACC_STATIC
          && field.value == null;
    }
    for (MethodNode method : type.methods) {
      Body body = new Body();
      body.owner = name;
      body.name = method.name;
      body.descriptor = method.desc;
      body.isPrivate = (method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)) != 0;
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction.getOpcode() >= 0) {
          String operand = read(instruction, method, body);
          body.outline.add(instruction.getOpcode() + operand);
          body.exact.append(instruction.getOpcode()).append(operand).append(' ');
        }
      }
      method.tryCatchBlocks.forEach(handler
          -> body.exact.append(handler.type)
                 .append(method.instructions.indexOf(handler.start))
                 .append(method.instructions.indexOf(handler.end)));
      bodies.put(name + "." + method.name + method.desc, body);
    }
  }

  /** Notes an instruction's operands, and gives those that belong to the outline. */
  private String read(AbstractInsnNode instruction, MethodNode method, Body body) {
    if (instruction instanceof MethodInsnNode) {
      MethodInsnNode call = (MethodInsnNode) instruction;
      if (!call.name.equals(method.name) || !call.desc.equals(method.desc)) {
        called.add(call.name + call.desc);
      }
      body.exact.append(call.desc);
      return member(call.owner, call.name, body);
    } else if (instruction instanceof FieldInsnNode) {
      return member(((FieldInsnNode) instruction).owner, ((FieldInsnNode) instruction).name, body);
    } else if (instruction instanceof TypeInsnNode) {
      return member(((TypeInsnNode) instruction).desc, "", body);
    } else if (instruction instanceof LdcInsnNode) {
      return literal(((LdcInsnNode) instruction).cst, body);
    } else if (instruction instanceof IntInsnNode) {
      return literal(((IntInsnNode) instruction).operand, body);
    } else if (instruction instanceof IincInsnNode) {
      body.exact.append(((IincInsnNode) instruction).var);
      return literal(((IincInsnNode) instruction).incr, body);
    } else if (instruction instanceof VarInsnNode) {
      body.exact.append(((VarInsnNode) instruction).var);
    } else if (instruction instanceof JumpInsnNode) {
      body.exact.append(method.instructions.indexOf(((JumpInsnNode) instruction).label));
    } else if (instruction instanceof LookupSwitchInsnNode) {
      ((LookupSwitchInsnNode) instruction)
          .keys.forEach(key -> body.exact.append(literal(key, body)));
    } else if (instruction instanceof TableSwitchInsnNode) {
      TableSwitchInsnNode table = (TableSwitchInsnNode) instruction;
      table.labels.forEach(label -> body.exact.append(method.instructions.indexOf(label)));
      return literal(table.min, body) + literal(table.max, body);
    } else if (instruction instanceof InvokeDynamicInsnNode) {
      for (Object argument : ((InvokeDynamicInsnNode) instruction).bsmArgs) {
        if (argument instanceof Handle) {
          called.add(((Handle) argument).getName() + ((Handle) argument).getDesc());
        } else if (argument instanceof String) { // a concatenation, with marks for its operands
          body.literals.addAll(Arrays.asList(((String) argument).split("[\u0001\u0002]")));
        }
        body.exact.append(argument);
      }
    }
    return "";
  }

  private String member(String owner, String name, Body body) {
    body.exact.append(owner).append(name);
    return classes.containsKey(owner.replace('/', '.')) ? "" : owner + name;
  }

  private static String literal(Object value, Body body) {
    body.literals.add(value);
    return ":" + value;
  }
}
