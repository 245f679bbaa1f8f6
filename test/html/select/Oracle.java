import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import org.jsoup.Jsoup;
import org.jsoup.nodes.*;

/** Reads "page HTML" and "ROOT_ID QUERY" lines in Base64, and prints the ids that jsoup finds for each query. */
public class Oracle {
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    Document page = null;
    for (String line; (line = in.readLine()) != null; ) {
      String[] parts = new String(Base64.getDecoder().decode(line), StandardCharsets.UTF_8).split(" ", 2);
      if (parts[0].equals("page")) {
        page = Jsoup.parse(parts[1]);
        continue;
      }
      Element root = parts[0].isEmpty() ? page : page.getElementById(parts[0]);
      StringJoiner ids = new StringJoiner(",");
      for (Element match : root.select(parts[1])) if (match != page) ids.add(match.id());
      System.out.println(ids);
    }
  }
}
