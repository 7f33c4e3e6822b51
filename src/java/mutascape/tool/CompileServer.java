package mutascape.tool;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mutascape.shared.bytecode.Api;
import mutascape.shared.bytecode.Behaviour;
import mutascape.shared.bytecode.ChangedLines;
import mutascape.shared.bytecode.ClassSet;
import mutascape.shared.wire.Channel;
import mutascape.shared.wire.Message;

/**
 * The JVM that runs javac and never a variant, so it stays warm for a whole run. It serves each
 * channel on a thread of its own, and all of them share what the JIT has compiled.
 */
public final class CompileServer implements Channel.Service {
  private static final long STACK_BYTES = 64L << 20;

  private final Map<List<Object>, Javac> compilers = new HashMap<>();
  private List<Object> uneditedKey;
  private Map<String, byte[]> uneditedFiles;
  private ClassSet unedited;
  private String uneditedHash;
  private String uneditedCode;
  private String uneditedApi;

  private CompileServer() {}

  /** Takes the number of channels. */
  public static void main(String[] arguments) throws IOException {
    for (int i = 0; i < Integer.parseInt(arguments[0]); i++) {
      Channel channel = new Channel(i);
      new Thread(null, () -> channel.serve(new CompileServer()), "javac", STACK_BYTES).start();
    }
  }

  @Override
  public Message answer(Message request) throws IOException {
    switch (request.text("do")) {
      case "compile":
        return compile(request);
      case "files":
        return compileFiles(request);
      case "parse":
        return Members.parse(javac(request), request);
      case "batch":
        return new Batch(javac(request), request).compile(request.flag("runnable"));
      case "screen":
        return new Batch(javac(request), request).screen();
      case "types":
        return javac(request).describeTypes(request.text("path"), request.text("text"));
      case "survey":
        return ClassPathSurvey.survey(request);
      case "services":
        return ClassPathSurvey.services(request);
      case "instrument":
        return Instrumenter.instrument(request);
      case "shift":
        return Instrumenter.shiftLines(request);
      default:
        throw new IllegalArgumentException("unknown request " + request.text("do"));
    }
  }

  private Message compile(Message request) throws IOException {
    Javac javac = javac(request);
    String path = request.text("path");
    List<Object> key = Arrays.asList(javac, path, request.text("unedited"));
    if (!key.equals(uneditedKey)) {
      Javac.Result result = javac.compile(path, request.text("unedited"), Javac.Errors.USUAL);
      if (!result.succeeded) {
        return new Message().with("unedited_error", result.output());
      }
      uneditedKey = key;
      uneditedFiles = result.classes;
      unedited = new ClassSet(result.classes);
      uneditedHash = unedited.hash();
      uneditedCode = null;
      uneditedApi = Api.hash(result.classes, true);
    }
    Message reply = new Message();
    if (!request.has("text")) {
      return reply.with("as_built", isAsBuilt(new File(request.text("built"))));
    }
    Javac.Result result = javac.compile(path, request.text("text"),
        request.flag("quick") ? Javac.Errors.FIRST : Javac.Errors.USUAL);
    if (request.flag("verbose")) {
      reply.with("output", result.output());
    }
    if (!result.succeeded) {
      return reply.with("error", result.errorKey());
    }
    ClassSet edited = new ClassSet(result.classes);
    List<String> removed = new ArrayList<>(unedited.nodes().keySet());
    removed.removeAll(result.classes.keySet());
    String hash = edited.hash();
    if (uneditedCode == null) {
      uneditedCode = Behaviour.hash(uneditedFiles.values(), unedited);
    }
    boolean sameApi = Api.hash(result.classes, true).equals(uneditedApi);
    if (!sameApi) {
      reply.with("changed_members", Api.changedMembers(uneditedFiles, result.classes));
    }
    return reply.with("classes", result.classes)
        .with("removed", removed)
        .with("hash", hash)
        .with("same", hash.equals(uneditedHash))
        .with("same_code", Behaviour.hash(result.classes.values(), unedited).equals(uneditedCode))
        .with("same_api", sameApi)
        .with("lines", ChangedLines.between(unedited, edited));
  }

  /** Whether the build's folder has the unedited classes as javac alone makes them. */
  private boolean isAsBuilt(File folder) throws IOException {
    List<byte[]> built = new ArrayList<>();
    for (String name : unedited.nodes().keySet()) {
      File file = new File(folder, name + ".class");
      if (!file.isFile()) {
        return false;
      }
      built.add(Files.readAllBytes(file.toPath()));
    }
    return ClassSet.hashOf(built).equals(uneditedHash);
  }

  private Message compileFiles(Message request) throws IOException {
    Map<String, String> texts = new LinkedHashMap<>();
    for (List<?> source : request.list("sources", List.class)) {
      texts.put((String) source.get(0), (String) source.get(1));
    }
    Javac.Result result = javac(request).compile(texts, Javac.Errors.FIRST);
    if (!result.succeeded) {
      return new Message().with("error", result.errorKey());
    }
    return new Message()
        .with("classes", result.classes)
        .with("hash", ClassSet.hashOf(result.classes.values()))
        .with("api", Api.hash(result.classes, request.flag("heeds_warnings")));
  }

  private Javac javac(Message request) throws IOException {
    List<String> options = request.list("options", String.class);
    List<String> classPath = request.list("class_path", String.class);
    File root = new File(request.text("root"));
    List<Object> key = Arrays.asList(options, classPath, root, request.flag("quick"));
    if (!compilers.containsKey(key)) {
      File scratch = Files.createTempDirectory("javac").toFile();
      compilers.put(key, new Javac(options, classPath, root, scratch, request.flag("quick")));
    }
    return compilers.get(key);
  }
}
