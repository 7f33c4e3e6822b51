package mutascape.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Saves a build before its tests run, and puts it back afterwards. */
final class Trees {
  private Trees() {}

  /**
   * Makes `copy` what `original` is. A file with the same size and time is taken to be the same.
   */
  static void match(Path original, Path copy) throws IOException {
    BasicFileAttributes wanted = attributesOf(original);
    BasicFileAttributes present = attributesOf(copy);
    if (present != null && (wanted == null || !areAlike(wanted, present))) {
      delete(copy);
      present = null;
    }
    if (wanted == null) {
      return;
    }
    if (present == null) {
      Files.copy(original, copy, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
    }
    if (wanted.isDirectory()) {
      TreeSet<Path> names = new TreeSet<>(namesIn(original));
      names.addAll(namesIn(copy));
      for (Path name : names) {
        match(original.resolve(name), copy.resolve(name));
      }
    }
  }

  /** Not every JDK copies the finer parts of a time. */
  private static boolean areAlike(BasicFileAttributes a, BasicFileAttributes b) {
    if (a.isDirectory() || b.isDirectory()) {
      return a.isDirectory() && b.isDirectory();
    }
    return a.size() == b.size()
        && a.lastModifiedTime().to(TimeUnit.MILLISECONDS)
        == b.lastModifiedTime().to(TimeUnit.MILLISECONDS);
  }

  private static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path name : namesIn(path)) {
        delete(path.resolve(name));
      }
    }
    Files.delete(path);
  }

  /** Null if there is no such file. */
  private static BasicFileAttributes attributesOf(Path path) throws IOException {
    return Files.exists(path, LinkOption.NOFOLLOW_LINKS)
        ? Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
        : null;
  }

  private static List<Path> namesIn(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.map(Path::getFileName).collect(Collectors.toList());
    }
  }
}
