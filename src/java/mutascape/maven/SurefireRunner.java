package mutascape.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import mutascape.shared.wire.Message;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/**
 * Runs each execution of Surefire in Maven's stead, and notes whether it failed. So a failing test
 * does not end the build, and Maven's own status says whether the project compiles.
 */
public final class SurefireRunner implements MojoExecutionListener {
  /** Any order of classes is right for these, and the alphabet's is the same on each machine. */
  private static final List<String> ARBITRARY_ORDERS =
      Arrays.asList("filesystem", "random", "hourly", "balanced", "failedfirst");
  private static final List<String> PHASES_WITH_CLASSES = Arrays.asList("compile",
      "process-classes", "generate-test-sources", "process-test-sources", "generate-test-resources",
      "process-test-resources", "test-compile", "process-test-classes", "test");

  /** Maven makes the one instance. */
  public SurefireRunner() {}

  @Override
  public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
    if (!Mojos.is(event, "maven-surefire-plugin", "test")) {
      noteOtherRunner(event);
      return;
    }
    Object mojo = event.getMojo();
    boolean isChosen =
        event.getProject().getBasedir().toPath().startsWith(Mojos.order(event, "folder"));
    boolean isStopped = new File(System.getenv("MUTASCAPE_JOURNAL") + ".stop").exists();
    if (isChosen && !isStopped) {
      forkAlways(mojo);
      if (System.getenv("MUTASCAPE_FIRST_FLAGS") == null) {
        fetchOnly(event);
      } else {
        runTests(event);
      }
    }
    if (!Mojos.set(mojo, "skipTests", true)) {
      throw new MojoExecutionException("this version of Surefire is not supported");
    }
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}

  /** Other plugins can run the project's code too, and fail the build if it misbehaves. */
  private static void noteOtherRunner(MojoExecutionEvent event) {
    String plugin = event.getExecution().getArtifactId();
    if (plugin.matches(".*(exec-maven|scalatest|junit-platform|specs2|failsafe).*")
        && PHASES_WITH_CLASSES.contains(event.getExecution().getLifecyclePhase())) {
      Events.add("runner",
          new Message().with("module", Mojos.idOf(event.getProject())).with("plugin", plugin));
    }
  }

  /** Tests that would run inside Maven get a JVM of their own, and still no `argLine`. */
  private static void forkAlways(Object mojo) {
    Object mode = Mojos.get(mojo, "forkMode");
    if ("0".equals(Mojos.get(mojo, "forkCount")) || "never".equals(mode) || "none".equals(mode)) {
      Mojos.set(mojo, "forkCount", "1");
      Mojos.set(mojo, "forkMode", "once");
      Mojos.set(mojo, "argLine", null);
    }
  }

  /** Surefire fetches its own parts just before it starts a JVM, and this one ends at once. */
  private static void fetchOnly(MojoExecutionEvent event) throws MojoExecutionException {
    Object mojo = event.getMojo();
    Mojos.set(mojo, "argLine", "-version");
    Mojos.set(mojo, "forkCount", "1");
    Mojos.set(mojo, "forkMode", "once");
    Mojos.set(mojo, "reuseForks", true);
    Exception failure = execute(event);
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause.getClass().getName().contains("Resol")) {
        throw new MojoExecutionException(cause.getMessage(), failure);
      }
    }
  }

  private static void runTests(MojoExecutionEvent event) throws MojoExecutionException {
    Object mojo = event.getMojo();
    String suite = event.getProject().getArtifactId();
    if (!event.getExecution().getExecutionId().equals("default-test")) {
      suite += "@" + event.getExecution().getExecutionId();
    }
    Object own = Mojos.get(mojo, "argLine");
    // A reference to nothing, as to the agent of a coverage plugin that was taken out, is dropped.
    String line = own == null ? "" : withoutUnknownReferences(own.toString(), event);
    Mojos.set(mojo, "argLine",
        String.join(" ", System.getenv("MUTASCAPE_FIRST_FLAGS"),
            "\"-Dmutascape.suite=" + suite + "\"", line, System.getenv("MUTASCAPE_LAST_FLAGS")));
    File reports = (File) Mojos.get(mojo, "reportsDirectory");
    Mojos.set(mojo, "reportsDirectory", new File(reports, event.getExecution().getExecutionId()));
    Mojos.set(mojo, "testFailureIgnore", false);
    Mojos.set(mojo, "skipAfterFailureCount", 0);
    Mojos.set(mojo, "failIfNoTests", false);
    Mojos.set(mojo, "failIfNoSpecifiedTests", false);
    if (Mojos.order(event, "sorted").equals("true")
        && ARBITRARY_ORDERS.contains(Mojos.get(mojo, "runOrder"))) {
      Mojos.set(mojo, "runOrder", "alphabetical");
    }
    String keep = Mojos.order(event, "keep");
    Path top = Paths.get(event.getSession().getExecutionRootDirectory());
    try {
      if (!keep.isEmpty()) {
        Trees.match(top, Paths.get(keep));
      }
      File journal = new File(System.getenv("MUTASCAPE_JOURNAL"));
      long heardBefore = journal.length();
      Exception failure = execute(event);
      List<String> reported = new ArrayList<>();
      if (journal.length() == heardBefore) {
        reported = reportedIn((File) Mojos.get(mojo, "reportsDirectory"));
      }
      Events.add("suite",
          new Message()
              .with("suite", suite)
              .with("failure", failure == null ? null : String.valueOf(failure.getMessage()))
              .with("reported", reported));
      if (!keep.isEmpty()) {
        Trees.match(Paths.get(keep), top);
      }
    } catch (IOException e) {
      throw new MojoExecutionException("mutascape cannot undo what the tests have written", e);
    }
  }

  private static String withoutUnknownReferences(String line, MojoExecutionEvent event) {
    StringBuffer kept = new StringBuffer();
    Matcher reference = Pattern.compile("[@$]\\{([^{}]*)}").matcher(line);
    while (reference.find()) {
      String name = reference.group(1);
      String known = event.getProject().getProperties().getProperty(name, "");
      String value = name.startsWith("surefire.") ? reference.group() : known;
      reference.appendReplacement(kept, Matcher.quoteReplacement(value));
    }
    return reference.appendTail(kept).toString();
  }

  /** Gives what it threw, or null. */
  private static Exception execute(MojoExecutionEvent event) {
    try {
      event.getMojo().execute();
      return null;
    } catch (MojoExecutionException | MojoFailureException | RuntimeException e) {
      return e;
    }
  }

  /** The tests in Surefire's reports, for a framework that we cannot listen to. */
  private static List<String> reportedIn(File folder) {
    List<String> names = new ArrayList<>();
    File[] reports = folder.listFiles((parent, name) -> name.matches("TEST-.*\\.xml"));
    for (File report : reports == null ? new File[0] : reports) {
      try {
        NodeList cases = DocumentBuilderFactory.newInstance()
                             .newDocumentBuilder()
                             .parse(report)
                             .getElementsByTagName("testcase");
        for (int i = 0; i < cases.getLength(); i++) {
          Element test = (Element) cases.item(i);
          names.add(test.getAttribute("classname") + "#" + test.getAttribute("name"));
        }
      } catch (IOException | SAXException | ParserConfigurationException cutShort) {
        continue;
      }
    }
    return names;
  }
}
