package mutascape.shared.bytecode;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.MethodRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The class files of one source file. javac numbers local classes, lambdas and accessors by their
 * place in the file, so these "numbered" parts are compared by content and never by name.
 */
public final class ClassSet {
  private final Map<String, byte[]> files;
  private final Map<String, ClassNode> nodes = new TreeMap<>();
  private final Map<String, ClassNode> stripped = new HashMap<>();
  private final Set<String> numbered = new HashSet<>();
  private final Map<String, Map<String, MethodNode>> methods = new HashMap<>();
  private final Map<Object, String> hashes = new HashMap<>();

  /** Takes the files by internal class name. */
  public ClassSet(Map<String, byte[]> files) {
    this.files = new TreeMap<>(files);
    for (byte[] bytes : files.values()) {
      ClassNode node = Code.read(bytes, 0);
      nodes.put(node.name, node);
    }
    for (ClassNode node : nodes.values()) { // sorted, so outer classes come first
      for (InnerClassNode inner : node.innerClasses) {
        if (inner.name.equals(node.name)
            && (inner.outerName == null || numbered.contains(inner.outerName))) {
          numbered.add(node.name);
        }
      }
    }
  }

  public Map<String, ClassNode> nodes() {
    return nodes;
  }

  public boolean isNumbered(String className) {
    return numbered.contains(className);
  }

  /** The lambda body or accessor of that name in a class that is not numbered itself, or null. */
  public MethodNode numberedMethod(String owner, String name, String descriptor) {
    boolean synthetic = name.startsWith("lambda$") || name.startsWith("access$");
    return synthetic && !isNumbered(owner) ? method(owner, name, descriptor) : null;
  }

  public MethodNode method(String owner, String name, String descriptor) {
    if (!nodes.containsKey(owner)) {
      return null;
    }
    return methods.computeIfAbsent(owner, key -> index(nodes.get(key))).get(name + descriptor);
  }

  /** Equal for two sets exactly when all their class files are, debug information aside. */
  public String hash() {
    return hashOf(files.values());
  }

  public static String hashOf(Collection<byte[]> files) {
    MessageDigest digest = newDigest();
    for (byte[] bytes : files) {
      ClassWriter writer = new ClassWriter(0);
      new ClassReader(bytes).accept(writer, ClassReader.SKIP_DEBUG);
      digest.update(writer.toByteArray());
    }
    return finish(digest);
  }

  /** Covers a method's code and every numbered part that it leads to, but not its own header. */
  public String hash(String owner, MethodNode method) {
    return hashes.computeIfAbsent(method, key -> {
      Closure closure = new Closure();
      closure.addCode(owner, method.name, method.desc);
      return closure.hash();
    });
  }

  /** Covers a numbered class and every numbered part that it leads to. */
  public String hash(String className) {
    return hashes.computeIfAbsent(className, key -> {
      Closure closure = new Closure();
      closure.map(className);
      return closure.hash();
    });
  }

  private static Map<String, MethodNode> index(ClassNode node) {
    Map<String, MethodNode> index = new HashMap<>();
    for (MethodNode method : node.methods) {
      index.put(method.name + method.desc, method);
    }
    return index;
  }

  private ClassNode withoutDebug(String name) {
    return stripped.computeIfAbsent(name, key -> {
      ClassNode node = Code.read(files.get(key), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      node.outerMethod = null;
      node.outerMethodDesc = null;
      node.innerClasses.removeIf(inner -> !inner.name.equals(key));
      methods.put("stripped " + key, index(node));
      return node;
    });
  }

  private static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String finish(MessageDigest digest) {
    return new BigInteger(1, Arrays.copyOf(digest.digest(), 16)).toString(32);
  }

  /** Renumbers the parts in the order in which it meets them, and digests each once. */
  private final class Closure extends Remapper {
    private final MessageDigest digest = newDigest();
    private final Map<String, String> names = new HashMap<>();
    private final Deque<Runnable> pending = new ArrayDeque<>();

    Closure() {
      super(Opcodes.ASM9);
    }

    @Override
    public String map(String name) {
      return isNumbered(name) ? renumber(name, () -> addClass(name)) : name;
    }

    @Override
    public String mapMethodName(String owner, String name, String descriptor) {
      if (numberedMethod(owner, name, descriptor) == null) {
        return name;
      }
      return renumber(owner + "." + name + descriptor, () -> addCode(owner, name, descriptor));
    }

    @Override
    public String mapInnerClassName(String name, String ownerName, String innerName) {
      return innerName;
    }

    String hash() {
      while (!pending.isEmpty()) {
        pending.remove().run();
      }
      return finish(digest);
    }

    void addCode(String owner, String name, String descriptor) {
      withoutDebug(owner);
      MethodNode method = methods.get("stripped " + owner).get(name + descriptor);
      ClassWriter writer = new ClassWriter(0);
      writer.visit(Opcodes.V1_5, 0, "C", null, null, null);
      method.accept(new MethodRemapper(writer.visitMethod(0, "m", "()V", null, null), this));
      digest.update(writer.toByteArray());
    }

    private void addClass(String name) {
      ClassWriter writer = new ClassWriter(0);
      withoutDebug(name).accept(new ClassRemapper(writer, this));
      digest.update(writer.toByteArray());
    }

    private String renumber(String key, Runnable add) {
      if (!names.containsKey(key)) {
        names.put(key, "$" + names.size());
        pending.add(add);
      }
      return names.get(key);
    }
  }
}
