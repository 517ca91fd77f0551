package org.thriftstore.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;

import com.google.common.io.Resources;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.server.Notes;
import org.thriftstore.tool.client.ThriftClient;

/** Runs the built jar on its own, in a directory that holds nothing else. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JarIT {
  private static final Pattern SERVING =
      Pattern.compile(".* Serving Thrift on 127\\.0\\.0\\.1:(\\d+).*; the data is in (.*)");
  private static final Bytes KEY = Bytes.utf8("jsmith");
  private static final ColumnPath NAME = new ColumnPath("Standard1", null, Bytes.utf8("name"));

  @TempDir Path directory;
  private final List<Process> processes = new ArrayList<>();

  @BeforeEach
  void copyJar() throws IOException {
    Files.copy(Path.of("target", "thriftstore.jar"), directory.resolve("thriftstore.jar"));
  }

  @AfterEach
  void endProcesses() {
    processes.forEach(process -> process.destroyForcibly().onExit().join());
  }

  @Test
  void servesTheSampleSchemaAndKeepsItsDataOverSigterm() throws Exception {
    Process first = run("serve", "--port=0", "--native-port=off");
    Matcher serving = awaitServing(first);
    assertEquals(directory.toRealPath().resolve("var/data").toString(), serving.group(2));
    try (ThriftClient client = connect(serving)) {
      client.call(new ClassicCall.Insert("Keyspace1", KEY, NAME, Bytes.utf8("John"), 1, ONE));
      assertFails("in use", "serve", "--port=0");
      // Unlike Process.destroy, this leaves the output open.
      first.toHandle().destroy();
      assertEquals(0, first.waitFor());
    }
    assertTrue(output(first).endsWith("Stopped"));
    String loaded = Files.readString(directory.resolve(first.pid() + ".classes"));
    assertFalse(Pattern.compile("oss.driver|runtime.atn|micrometer|jline").matcher(loaded).find());

    Matcher again = awaitServing(run("serve", "--port=0", "--native-port=0", "--http-port=0"));
    try (ThriftClient client = connect(again)) {
      Bytes value = client.call(new ClassicCall.Get("Keyspace1", KEY, NAME, ONE)).column().value();
      assertEquals("John", value.toUtf8());
    }
    URI page = URI.create(again.group().replaceAll(".*(http://[^;]*);.*", "$1"));
    String metrics = Resources.toString(page.resolve("metrics").toURL(), StandardCharsets.UTF_8);
    assertTrue(metrics.contains("thriftstore_call_seconds_count"), metrics);
  }

  @Test
  void checksAFileAndRefusesABadOneInOneLine() throws Exception {
    Path file = directory.resolve("app.xml");
    Files.writeString(file, Notes.xml("<Seeds><Seed>db2.invalid</Seed></Seeds>"));
    assertFails("app.xml, line 3", "serve", "--config=app.xml");
    assertFalse(Files.exists(directory.resolve("var")));
    Process check = run("check", "--config=app.xml", "--standalone");
    assertTrue(output(check).contains("Keyspace App"));
    assertEquals(0, check.waitFor());
  }

  private Process run(String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xlog:class+load:file=%p.classes", "-jar", "thriftstore.jar"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
    // The JVM would announce these in a line of its own.
    builder.environment().keySet().removeIf(name -> name.matches(".*JAVA.*_OPTIONS"));
    Process process = builder.start();
    processes.add(process);
    return process;
  }

  private void assertFails(String words, String... arguments) throws Exception {
    Process process = run(arguments);
    String output = output(process);
    assertEquals(1, process.waitFor(), output);
    assertTrue(output.matches("thriftstore: .*" + words + ".*"), output);
  }

  private static Matcher awaitServing(Process process) throws IOException {
    String line = process.inputReader().readLine();
    Matcher serving = SERVING.matcher(String.valueOf(line));
    assertTrue(serving.matches(), line);
    return serving;
  }

  private static ThriftClient connect(Matcher serving) {
    return ThriftClient.open(
        new InetSocketAddress(
            InetAddress.getLoopbackAddress(), Integer.parseInt(serving.group(1))));
  }

  private static String output(Process process) {
    return String.join("\n", process.inputReader().lines().toList());
  }
}
