import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.Jsoup;

/** Builds jsoup's tree of each type page of a Javadoc folder, on all cores, and prints how many there were. */
public class ParseWithJsoup {
  private static final Set<String> OTHER_FOLDERS = Set.of("class-use", "doc-files", "src-html");

  public static void main(String[] args) throws IOException {
    File[] typePages;
    try (Stream<Path> paths = Files.walk(Path.of(args[0]), FileVisitOption.FOLLOW_LINKS)) {
      typePages = paths.filter(ParseWithJsoup::isTypePage).map(Path::toFile).toArray(File[]::new);
    }
    System.out.println(Arrays.stream(typePages).parallel().mapToInt(ParseWithJsoup::parse).sum());
  }

  private static boolean isTypePage(Path path) {
    for (Path part : path) {
      if (OTHER_FOLDERS.contains(part.toString())) return false;
    }
    String name = path.getFileName().toString();
    return name.endsWith(".html") && Character.isUpperCase(name.charAt(0)) && !name.contains("-");
  }

  /** The result depends on the tree, so that the work cannot be left out. */
  private static int parse(File page) {
    try {
      return Jsoup.parse(page, "UTF-8").title().isEmpty() ? 0 : 1;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
