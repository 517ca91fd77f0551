package org.thriftstore.clients;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.fail;

import com.google.common.base.Ascii;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.DynamicTest;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The tests of a real client, which Maven runs on that client's own class path. */
public enum ClientProject {
  /** Leaves its data in the keyspace {@code Hector}. */
  HECTOR,
  ASTYANAX,
  KUNDERA,
  /** A DataStax Java driver of 1.0 to 2.1, whose port is that of the native protocol. */
  DRIVER,
  /** Hector beside the built jar, which starts a server of its own and ignores the port. */
  EMBEDDING;

  private static final int TIMEOUT_MINUTES = 8;

  /**
   * Runs the tests against a server on 127.0.0.1, and gives each one's outcome.
   *
   * @param options for Maven, such as {@code -Dtest=UsersTest}
   */
  public List<DynamicTest> run(int port, String... options) throws Exception {
    String project = Ascii.toLowerCase(name());
    Path output = Files.createDirectories(Path.of("target", "clients", project));
    Path reports = output.resolve("surefire-reports");
    if (Files.exists(reports)) {
      MoreFiles.deleteRecursively(reports, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                "mvn",
                "-B",
                "-q",
                "test",
                (this == DRIVER ? "-Dnative.port=" : "-Dthrift.port=") + port));
    command.add("-Dmaven.test.failure.ignore");
    command.addAll(List.of(options));
    runMaven(command, Path.of("src", "test", "clients", project), output.resolve("maven.log"));

    List<DynamicTest> outcomes = new ArrayList<>();
    try (Stream<Path> files = Files.list(reports)) {
      for (Path report : files.filter(file -> file.toString().endsWith(".xml")).sorted().toList()) {
        outcomes.addAll(outcomes(report));
      }
    }
    assertFalse(outcomes.isEmpty(), "No test ran");
    return outcomes;
  }

  private static void runMaven(List<String> command, Path project, Path log)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(project.toFile());
    builder.redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().merge("MAVEN_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
    Process maven = builder.start();
    try {
      boolean ended = maven.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES);
      assertEquals(0, ended ? maven.exitValue() : -1, Files.readString(log));
    } finally {
      maven.descendants().forEach(ProcessHandle::destroyForcibly);
      maven.destroyForcibly();
    }
  }

  private static List<DynamicTest> outcomes(Path report) throws Exception {
    NodeList cases =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(report.toFile())
            .getElementsByTagName("testcase");
    List<DynamicTest> outcomes = new ArrayList<>();
    for (int i = 0; i < cases.getLength(); i++) {
      Element testCase = (Element) cases.item(i);
      String name = testCase.getAttribute("classname") + "." + testCase.getAttribute("name");
      outcomes.add(DynamicTest.dynamicTest(name, () -> assertPassed(name, testCase)));
    }
    return outcomes;
  }

  private static void assertPassed(String name, Element testCase) {
    for (String problem : List.of("failure", "error", "skipped")) {
      NodeList found = testCase.getElementsByTagName(problem);
      if (found.getLength() > 0) {
        fail(name + ": " + found.item(0).getTextContent());
      }
    }
  }
}
