package mutascape.tool;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import mutascape.shared.bytecode.Code;
import mutascape.shared.wire.Message;
import org.objectweb.asm.tree.ModuleNode;

/** Tells which of some well-known resources each class path entry holds, and its version. */
final class ClassPathSurvey {
  private ClassPathSurvey() {}

  static Message survey(Message request) {
    List<String> resources = request.list("resources", String.class);
    List<Message> entries = new ArrayList<>();
    for (String path : request.list("entries", String.class)) {
      entries.add(survey(new File(path), resources));
    }
    return new Message().with("entries", entries);
  }

  /** The providers that a module-info.class declares, by service. */
  static Message services(Message request) throws IOException {
    ModuleNode module = Code.read(Files.readAllBytes(Paths.get(request.text("file"))), 0).module;
    Message services = new Message();
    for (int i = 0; module != null && module.provides != null && i < module.provides.size(); i++) {
      List<String> providers = new ArrayList<>(module.provides.get(i).providers);
      providers.replaceAll(name -> name.replace('/', '.'));
      services.with(module.provides.get(i).service.replace('/', '.'), providers);
    }
    return services;
  }

  private static Message survey(File entry, List<String> resources) {
    List<String> found = new ArrayList<>(resources);
    String version = null;
    if (entry.isFile()) {
      try (JarFile jar = new JarFile(entry, false)) {
        found.removeIf(resource -> jar.getEntry(resource) == null);
        Manifest manifest = jar.getManifest();
        if (manifest != null) {
          version = manifest.getMainAttributes().getValue("Implementation-Version");
        }
      } catch (IOException notAJar) { // the JVM passes over such an entry too
        found.clear();
      }
    } else {
      found.removeIf(resource -> !new File(entry, resource).exists());
    }
    return new Message().with("holds", found).with("version", version == null ? "" : version);
  }
}
