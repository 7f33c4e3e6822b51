package mutascape.maven;

import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.lang.model.SourceVersion;
import mutascape.shared.wire.Message;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;

/**
 * Runs inside Maven. It overrides the compiler plugin's settings where it has to, and records them
 * as the plugin holds them, with profiles, properties and defaults applied.
 */
public final class SettingsRecorder implements MojoExecutionListener {
  private static final String COMPILER = "maven-compiler-plugin";
  private static final String[] LEVELS = {"source", "target", "testSource", "testTarget"};
  private static final String[] RELEASES = {"release", "testRelease"};

  /** Maven makes the one instance. */
  public SettingsRecorder() {}

  @Override
  public void beforeMojoExecution(MojoExecutionEvent event) {
    if (!event.getExecution().getArtifactId().equals(COMPILER)) {
      return;
    }
    Object mojo = Mojos.pluginOf(event);
    if (!Mojos.order(event, "release").isEmpty()) {
      setRelease(mojo, Mojos.order(event, "release"));
    } else if (Mojos.order(event, "raise").equals("true")) {
      raiseLevels(event);
    } else if (!levelsTooOld(event).isEmpty()) { // old plugins swallow this complaint of javac's
      System.out.println("[ERROR] The source level is no longer supported by this JDK");
    }
    if (!Mojos.order(event, "encoding").isEmpty()) {
      Mojos.set(mojo, "encoding", Mojos.order(event, "encoding"));
    }
    Mojos.set(mojo, "debug", true); // coverage needs line numbers
    Object arguments = Mojos.get(mojo, "compilerArgs");
    if (arguments instanceof List) { // a style check, like those that Participant takes out
      ((List<?>) arguments)
          .removeIf(it -> String.valueOf(it).trim().startsWith("-Xplugin:ErrorProne"));
    }
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) throws MojoExecutionException {
    if (!Mojos.is(event, COMPILER, "compile") && !Mojos.is(event, COMPILER, "testCompile")) {
      return;
    }
    Object mojo = Mojos.pluginOf(event);
    MavenProject project = event.getProject();
    boolean ofTests = event.getExecution().getGoal().equals("testCompile");
    try {
      Events.add("compiled",
          new Message()
              .with("tests", ofTests)
              .with("module", Mojos.idOf(project))
              .with("source_folders",
                  ofTests ? project.getTestCompileSourceRoots() : project.getCompileSourceRoots())
              .with("class_path",
                  ofTests ? project.getTestClasspathElements()
                          : project.getCompileClasspathElements())
              .with("settings", settings(mojo).with("processorPath", processorPath(mojo))));
    } catch (DependencyResolutionRequiredException e) {
      throw new MojoExecutionException("mutascape cannot record the build's settings", e);
    }
  }

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}

  private static void setRelease(Object mojo, String release) {
    for (String name : LEVELS) {
      Mojos.set(mojo, name, release);
    }
    for (String name : RELEASES) {
      Mojos.set(mojo, name, SourceVersion.latest() == SourceVersion.RELEASE_8 ? null : release);
    }
  }

  /** The settings that name a Java for which this JDK no longer compiles, with their levels. */
  private static Map<String, String> levelsTooOld(MojoExecutionEvent event) {
    int least = Integer.parseInt(Mojos.order(event, "least"));
    List<String> names = new ArrayList<>(Arrays.asList(LEVELS));
    names.addAll(Arrays.asList(RELEASES));
    Map<String, String> tooOld = new TreeMap<>();
    for (String name : names) {
      String level =
          String.valueOf(Mojos.get(Mojos.pluginOf(event), name)).replaceFirst("^1\\.", "");
      if (level.matches("\\d") && Integer.parseInt(level) < least) {
        tooOld.put(name, level);
      }
    }
    return tooOld;
  }

  private static void raiseLevels(MojoExecutionEvent event) {
    Object mojo = Mojos.pluginOf(event);
    levelsTooOld(event).forEach((name, level) -> {
      Mojos.set(mojo, name, Mojos.order(event, "least"));
      Mojos.set(mojo, "failOnWarning", false);
      Events.add("raised", new Message().with("from", level));
    });
  }

  /** Every field of a plugin that holds plain data. */
  private static Message settings(Object mojo) {
    Message settings = new Message();
    for (Field field : Mojos.fields(mojo)) {
      Object value = Mojos.read(mojo, field);
      value = value instanceof Object[] ? Arrays.asList((Object[]) value) : value;
      if (isPlain(value) && !settings.has(field.getName())) {
        settings.with(field.getName(), value);
      }
    }
    return settings;
  }

  private static boolean isPlain(Object value) {
    if (value instanceof Map) {
      return isPlain(((Map<?, ?>) value).values());
    }
    if (value instanceof Collection) {
      return ((Collection<?>) value).stream().allMatch(it -> it == null || isPlain(it));
    }
    return value instanceof String || value instanceof File || value instanceof Path
        || value instanceof Boolean;
  }

  private static Object processorPath(Object mojo) throws MojoExecutionException {
    for (Class<?> type = mojo.getClass(); type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals("resolveProcessorPathEntries")
            && method.getParameterCount() == 0) {
          try {
            method.setAccessible(true);
            return method.invoke(mojo);
          } catch (ReflectiveOperationException e) {
            throw new MojoExecutionException("cannot resolve the annotation processors", e);
          }
        }
      }
    }
    return null;
  }
}
