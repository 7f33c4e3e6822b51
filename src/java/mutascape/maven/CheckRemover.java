package mutascape.maven;

import java.util.regex.Pattern;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Takes out of the build the plugins that check, reformat or measure and produce no code. */
public final class CheckRemover extends AbstractMavenLifecycleParticipant {
  private static final Pattern CHECKS = Pattern.compile(".*(apache-rat|checkstyle|pmd|spotbugs"
      + "|findbugs|spotless|license|enforcer|animal-sniffer|forbiddenapis|jacoco|cobertura|japicmp"
      + "|revapi|clirr|formatter|impsort|fmt-maven|javaformat|git-code-format|sortpom|tidy-maven"
      + "|modernizer|dependency-check|ossindex|editorconfig|prettier|git-build-hook|githook).*");

  /** Maven makes the one instance. */
  public CheckRemover() {}

  @Override
  public void afterProjectsRead(MavenSession session) {
    for (MavenProject project : session.getProjects()) {
      project.getBuild().getPlugins().removeIf(
          plugin -> CHECKS.matcher(plugin.getArtifactId()).matches());
      project.getBuild().flushPluginMap();
    }
  }
}
