package mutascape.maven;

import java.util.regex.Pattern;
import mutascape.shared.wire.Message;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.BuildSuccess;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/**
 * Takes out of the build the plugins that check, reformat or measure and produce no code. At the
 * end it says which modules were built.
 */
public final class Participant extends AbstractMavenLifecycleParticipant {
  private static final Pattern CHECKS = Pattern.compile(".*(apache-rat|checkstyle|pmd|spotbugs"
      + "|findbugs|spotless|license|enforcer|animal-sniffer|forbiddenapis|jacoco|cobertura|japicmp"
      + "|revapi|clirr|formatter|impsort|fmt-maven|javaformat|git-code-format|sortpom|tidy-maven"
      + "|modernizer|dependency-check|ossindex|editorconfig|prettier|git-build-hook|githook).*");

  /** Maven makes the one instance. */
  public Participant() {}

  @Override
  public void afterProjectsRead(MavenSession session) {
    for (MavenProject project : session.getProjects()) {
      project.getBuild().getPlugins().removeIf(
          plugin -> CHECKS.matcher(plugin.getArtifactId()).matches());
      project.getBuild().flushPluginMap();
    }
  }

  @Override
  public void afterSessionEnd(MavenSession session) {
    if (session.getProjects() == null) { // the poms could not be read
      return;
    }
    for (MavenProject project : session.getProjects()) {
      Events.add("module",
          new Message()
              .with("module", Mojos.idOf(project))
              .with("name", project.getArtifactId())
              .with("folder", project.getBasedir())
              .with("built", session.getResult().getBuildSummary(project) instanceof BuildSuccess));
    }
  }
}
