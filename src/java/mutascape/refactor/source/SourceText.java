package mutascape.refactor.source;

import java.io.File;
import java.net.URI;
import javax.tools.SimpleJavaFileObject;

/** A source file in memory. */
public final class SourceText extends SimpleJavaFileObject {
  public final String path;
  public final String text;
  private final boolean anyName;
  private boolean misnamed;

  /** With {@code anyName}, a public class need not have the file's name. */
  public SourceText(String path, String text, boolean anyName) {
    super(URI.create("text:" + new File("/" + path).toURI().getRawPath()), Kind.SOURCE);
    this.path = path;
    this.text = text;
    this.anyName = anyName;
  }

  /** Whether javac has met a public class in it that has another name. */
  public boolean isMisnamed() {
    return misnamed;
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }

  @Override
  public String getName() {
    return path;
  }

  @Override
  public boolean isNameCompatible(String name, Kind kind) {
    boolean fits = super.isNameCompatible(name, kind);
    if (name.endsWith("-info")) {
      return fits;
    }
    misnamed |= !fits;
    return fits || anyName;
  }
}
