package mutascape.maven;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.project.MavenProject;

/** Reads and writes the settings that a plugin holds, whichever version it is. */
final class Mojos {
  private Mojos() {}

  static boolean is(MojoExecutionEvent event, String plugin, String goal) {
    return event.getExecution().getArtifactId().equals(plugin)
        && event.getExecution().getGoal().equals(goal);
  }

  /** One of the `-Dmutascape.NAME` that the controller gives Maven. Empty if it gave none. */
  static String order(MojoExecutionEvent event, String name) {
    return event.getSession().getUserProperties().getProperty("mutascape." + name, "");
  }

  static String idOf(MavenProject project) {
    return project.getGroupId() + ":" + project.getArtifactId();
  }

  /** Maven 4 wraps the plugins that are written for its own API. */
  static Object pluginOf(MojoExecutionEvent event) {
    Object mojo = event.getMojo();
    return mojo.getClass().getSimpleName().equals("MojoWrapper") ? get(mojo, "mojoV4") : mojo;
  }

  /** Null if this version of the plugin has no such setting. */
  static Object get(Object mojo, String name) {
    for (Field field : fields(mojo)) {
      if (field.getName().equals(name)) {
        return read(mojo, field);
      }
    }
    return null;
  }

  /** False if this version of the plugin has no such setting. */
  static boolean set(Object mojo, String name, Object value) {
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

  static Object read(Object mojo, Field field) {
    try {
      return field.get(mojo);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  static List<Field> fields(Object mojo) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> type = mojo.getClass(); type != null; type = type.getSuperclass()) {
      fields.addAll(Arrays.asList(type.getDeclaredFields()));
    }
    fields.forEach(field -> field.setAccessible(true));
    return fields;
  }
}
