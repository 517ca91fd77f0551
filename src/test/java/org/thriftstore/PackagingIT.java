package org.thriftstore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagingIT {
  private static final Path JAR = Path.of("target", "thriftstore.jar").toAbsolutePath();

  @TempDir Path directory;
  private Path checkout;

  /** A checkout whose Maven only copies the real jar, and a link to its launcher elsewhere. */
  @BeforeEach
  void layOutACheckout() throws IOException {
    checkout = directory.resolve("a checkout");
    Files.createDirectories(checkout.resolve("src/main"));
    Files.createFile(checkout.resolve("pom.xml"));
    Files.copy(
        Path.of("thriftstore"),
        checkout.resolve("thriftstore"),
        StandardCopyOption.COPY_ATTRIBUTES);
    Path bin = Files.createDirectory(directory.resolve("bin"));
    Files.createSymbolicLink(bin.resolve("link"), Path.of("../a checkout/thriftstore"));
    writeMaven("cp '" + JAR + "' target/thriftstore.jar");
  }

  @Test
  void theJarHoldsNothingThatAnApplicationCouldHaveToo() throws IOException {
    String ours = "(META-INF/services/org\\.|org/)thriftstore[./].*";
    String notices = "META-INF/(MANIFEST.MF|maven/.*)|[^.]*(LICENSE|NOTICE).*";
    try (ZipFile jar = new ZipFile(JAR.toFile())) {
      assertEquals(
          List.of(),
          jar.stream()
              .filter(entry -> !entry.isDirectory())
              .map(ZipEntry::getName)
              .filter(name -> !name.matches(ours) && !name.matches(notices))
              .toList());
    }
  }

  @Test
  void theJarIsUnder30MegabytesAndHasTheNoticesOfWhatItBundles() throws IOException {
    assertTrue(Files.size(JAR) < 30_000_000, Files.size(JAR) + " bytes");
    try (ZipFile jar = new ZipFile(JAR.toFile())) {
      String list =
          new String(
              jar.getInputStream(jar.getEntry("org/thriftstore/notices/THIRD-PARTY.txt"))
                  .readAllBytes(),
              UTF_8);
      for (String library :
          List.of("libthrift", "mapdb", "guava", "snakeyaml", "jbcrypt", "netty-common")) {
        assertTrue(list.contains(":" + library + ":"), library + " in " + list);
      }
      assertTrue(
          jar.stream()
              .anyMatch(
                  entry ->
                      entry
                          .getName()
                          .matches("org/thriftstore/notices/commons-codec.*/NOTICE.txt")));
    }
  }

  @Test
  void theLauncherBuildsOnlyAMissingOrStaleJar() throws Exception {
    assertTrue(launch(0).contains("Building"));
    String second = launch(0);
    assertFalse(second.contains("Building"));
    assertTrue(second.contains("Max. Heap Size: 64.00M"), "JAVA_OPTS reaches the JVM");

    Files.setLastModifiedTime(checkout.resolve("target/thriftstore.jar"), FileTime.fromMillis(0));
    writeMaven("exit 1");
    assertTrue(launch(1).contains("Building"));
  }

  @Test
  void aFailedBuildShowsItsOutputAndIsTriedAgain() throws Exception {
    writeMaven("echo thin > target/thriftstore.jar; echo no compiler; exit 1");
    assertTrue(launch(1).contains("no compiler"));
    assertTrue(launch(1).contains("no compiler"));
  }

  private void writeMaven(String script) throws IOException {
    Path maven = Files.writeString(directory.resolve("bin/mvn"), "#!/bin/sh\n" + script + "\n");
    assertTrue(maven.toFile().setExecutable(true));
  }

  private String launch(int expectedStatus) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(directory.resolve("bin/link").toString(), "--version");
    builder.environment().put("PATH", directory.resolve("bin") + ":" + System.getenv("PATH"));
    builder.environment().put("JAVA_OPTS", "-Xmx64m -XshowSettings:vm");
    Process launcher = builder.directory(directory.toFile()).redirectErrorStream(true).start();
    String output = new String(launcher.getInputStream().readAllBytes(), UTF_8);
    assertEquals(expectedStatus, launcher.waitFor(), output);
    return output;
  }
}
