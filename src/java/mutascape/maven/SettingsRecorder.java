package mutascape.maven;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import mutascape.wire.Cbor;
import mutascape.wire.Message;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;

/**
 * Runs inside Maven and records the compiler's and Surefire's settings as those plugins hold them,
 * with profiles, properties and defaults applied. It keeps Surefire from running any test.
 */
public final class SettingsRecorder implements MojoExecutionListener {
  private final List<Message> executions = new ArrayList<>();

  /** Maven makes the one instance. */
  public SettingsRecorder() {}

  @Override
  public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
    Object mojo = event.getMojo();
    if (is(event, "maven-surefire-plugin", "test")) {
      record(event, "test", settings(mojo));
      if (!set(mojo, "skipTests", true)) {
        throw new MojoExecutionException("this version of Surefire is not supported");
      }
    } else if (event.getExecution().getArtifactId().equals("maven-compiler-plugin")) {
      Properties overrides = event.getSession().getUserProperties();
      String release = overrides.getProperty("mutascape.release", "");
      String encoding = overrides.getProperty("mutascape.encoding", "");
      if (!release.isEmpty()) {
        for (String name : new String[] {"source", "target", "testSource", "testTarget"}) {
          set(mojo, name, release);
        }
        String asRelease = System.getProperty("java.version").startsWith("1.") ? null : release;
        set(mojo, "release", asRelease);
        set(mojo, "testRelease", asRelease);
      }
      if (!encoding.isEmpty()) {
        set(mojo, "encoding", encoding);
      }
      set(mojo, "debug", true); // coverage needs line numbers
    }
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) throws MojoExecutionException {
    for (String goal : new String[] {"compile", "testCompile"}) {
      if (is(event, "maven-compiler-plugin", goal)) {
        Object mojo = event.getMojo();
        record(event, goal, settings(mojo).with("processorPath", processorPath(mojo)));
      }
    }
  }

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}

  private static boolean is(MojoExecutionEvent event, String plugin, String goal) {
    return event.getExecution().getArtifactId().equals(plugin)
        && event.getExecution().getGoal().equals(goal);
  }

  private synchronized void record(MojoExecutionEvent event, String goal, Message settings)
      throws MojoExecutionException {
    MavenProject project = event.getProject();
    Message artifacts = new Message();
    for (Artifact artifact : project.getArtifacts()) {
      artifacts.with(artifact.getGroupId() + ":" + artifact.getArtifactId(), artifact.getFile());
    }
    List<String> pluginDependencies = new ArrayList<>();
    event.getExecution().getPlugin().getDependencies().forEach(it
        -> pluginDependencies.add(
            it.getGroupId() + ":" + it.getArtifactId() + ":" + it.getVersion()));
    try {
      executions.add(new Message()
                         .with("goal", goal)
                         .with("execution", event.getExecution().getExecutionId())
                         .with("version", event.getExecution().getVersion())
                         .with("module", project.getArtifactId())
                         .with("top", event.getSession().getTopLevelProject().getArtifactId())
                         .with("directory", project.getBasedir())
                         .with("properties", project.getProperties())
                         .with("user_properties", event.getSession().getUserProperties())
                         .with("artifacts", artifacts)
                         .with("plugin_dependencies", pluginDependencies)
                         .with("class_path",
                             goal.startsWith("test") ? project.getTestClasspathElements()
                                                     : project.getCompileClasspathElements())
                         .with("settings", settings));
      Files.write(Paths.get(System.getenv("MUTASCAPE_SETTINGS")),
          Cbor.encode(new Message().with("executions", executions)));
    } catch (IOException | DependencyResolutionRequiredException e) {
      throw new MojoExecutionException("mutascape cannot record the build's settings", e);
    }
  }

  /** Every field of a plugin that holds plain data. */
  private static Message settings(Object mojo) {
    Message settings = new Message();
    for (Field field : fields(mojo)) {
      try {
        Object value = field.get(mojo);
        value = value instanceof Object[] ? Arrays.asList((Object[]) value) : value;
        if (isPlain(value) && !settings.has(field.getName())) {
          settings.with(field.getName(), value);
        }
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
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
    return value instanceof String || value instanceof File || value instanceof Boolean;
  }

  private static Object processorPath(Object mojo) throws MojoExecutionException {
    for (Class<?> type = mojo.getClass(); type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals("resolveProcessorPathEntries")) {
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

  /** False if this version of the plugin has no such setting. */
  private static boolean set(Object mojo, String name, Object value) {
    for (Field field : fields(mojo)) {
      if (field.getName().equals(name)) {
        try {
          field.set(mojo, value);
          return true;
        } catch (IllegalAccessException e) {
          throw new IllegalStateException(e);
        }
      }
    }
    return false;
  }

  private static List<Field> fields(Object mojo) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> type = mojo.getClass(); type != null; type = type.getSuperclass()) {
      fields.addAll(Arrays.asList(type.getDeclaredFields()));
    }
    fields.forEach(field -> field.setAccessible(true));
    return fields;
  }
}
