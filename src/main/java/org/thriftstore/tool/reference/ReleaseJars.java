package org.thriftstore.tool.reference;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.OperatorException;

/** Has Maven fetch a release's jars once, into the user's cache directory. */
final class ReleaseJars {
  private static final Logger LOG = LoggerFactory.getLogger(ReleaseJars.class);
  private static final String COPY_GOAL =
      "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies";

  private ReleaseJars() {}

  /** The directory that holds them. */
  static Path of(Release release) {
    try {
      return cached(release);
    } catch (IOException e) {
      throw new OperatorException(
          "Cannot fetch Cassandra " + release.version() + " with Maven: " + e.getMessage(), e);
    }
  }

  private static Path cached(Release release) throws IOException {
    Path jars = cache().resolve(release.version());
    if (Files.isDirectory(jars)) {
      return jars;
    }
    LOG.info("Fetching Cassandra {} from Maven Central into {}", release.version(), jars);
    // The directory gets its name only when it is complete, as several processes may fetch at once.
    Path partial = Files.createTempDirectory(Files.createDirectories(cache()), "partial-");
    try {
      fetch(release, partial);
      Files.move(partial, jars);
    } catch (IOException e) {
      if (!Files.isDirectory(jars)) {
        throw e;
      }
    } finally {
      if (Files.exists(partial)) {
        MoreFiles.deleteRecursively(partial, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    }
    return jars;
  }

  private static Path cache() {
    String configured = Strings.nullToEmpty(System.getenv("XDG_CACHE_HOME"));
    Path root =
        configured.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(configured);
    return root.resolve("thriftstore").resolve("cassandra").toAbsolutePath();
  }

  private static void fetch(Release release, Path directory) throws IOException {
    Files.writeString(directory.resolve("pom.xml"), pom(release));
    Process maven =
        new ProcessBuilder(
                "mvn",
                "--quiet",
                "--batch-mode",
                COPY_GOAL,
                "-DincludeScope=runtime",
                "-DoutputDirectory=" + directory)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(maven.getInputStream().readAllBytes(), UTF_8);
    if (maven.onExit().join().exitValue() != 0) {
      throw new IOException(
          output.lines().filter(line -> line.contains("ERROR")).findFirst().orElse(output.strip()));
    }
  }

  private static String pom(Release release) {
    List<String> artifacts =
        new ArrayList<>(List.of("org.apache.cassandra:cassandra-all:" + release.version()));
    if (release.hasThrift()) {
      // 3.11 does not list its Thrift classes, and the Snappy and JNA of the time lack arm64 code.
      artifacts.add("org.apache.cassandra:cassandra-thrift:" + release.version());
      artifacts.add("org.xerial.snappy:snappy-java:1.1.10.4");
      if (release.isAtLeast(2, 1)) {
        artifacts.add("net.java.dev.jna:jna:5.13.0");
      }
    }
    String dependencies =
        artifacts.stream()
            .map(
                artifact ->
                    "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
                        .formatted(Splitter.on(':').splitToList(artifact).toArray()))
            .collect(Collectors.joining("\n"));
    return """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>org.thriftstore</groupId>
          <artifactId>reference</artifactId>
          <version>1</version>
          <dependencies>%s</dependencies>
        </project>
        """
        .formatted(dependencies);
  }
}
