package org.thriftstore.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.client.ThriftClient;
import org.w3c.dom.Element;
import picocli.CommandLine;

class ConformanceCommandTest {
  private static final String KEYSPACE = "thriftstore_conformance";

  @TempDir Path directory;
  private final StringWriter output = new StringWriter();
  private final StringWriter errors = new StringWriter();

  private int run(String... arguments) {
    return new CommandLine(new ConformanceCommand())
        .setOut(new PrintWriter(output))
        .setErr(new PrintWriter(errors))
        .execute(arguments);
  }

  @Test
  void checksTheChosenBehavioursOnlyWhereTheUserMayWrite() throws Exception {
    Files.writeString(directory.resolve("passwd.properties"), "ann=secret");
    Files.writeString(
        directory.resolve("access.properties"),
        "<modify-keyspaces>=ann\n" + KEYSPACE + ".<rw>=ann");
    String xml = "<Storage><Authenticator>SimpleAuthenticator</Authenticator></Storage>";
    try (TestServer server = TestServer.start(directory, xml, new Overrides())) {
      assertEquals(
          0,
          run(
              "--port=" + server.address().getPort(),
              "--user=ann",
              "--password=secret",
              "--only=get_count counts live"));
      assertEquals(
          List.of(
              server.hostAndPort() + " speaks: classic, modern",
              "ok    classic.slices: get_count counts live columns",
              "ok    modern.slices: get_count counts live columns",
              "2 passed, 0 failed, 0 skipped, 0 known to differ"),
          output.toString().lines().toList());

      assertEquals(
          1,
          run(
              "--port=" + server.address().getPort(),
              "--user=ann",
              "--password=secret",
              "--keyspace=barred"));
      assertTrue(errors.toString().contains("Cannot write to keyspace barred"), errors.toString());
      assertEquals(Map.of(), server.database().catalog().keyspaces());
    }
  }

  @Test
  void aFailureIsExplainedInTheOutputTheReportAndTheExitCode() throws Exception {
    run("--print-keyspace");
    String xml = "<Storage><Keyspaces>" + output + "</Keyspaces></Storage>";
    Path report = directory.resolve("report.xml");
    try (TestServer server = TestServer.start(xml);
        ThriftClient client = server.connect()) {
      ColumnPath path = new ColumnPath("FixedRows", null, utf8("a"));
      client.call(
          new ClassicCall.Insert(
              KEYSPACE, utf8("<stray\033>"), path, utf8("v"), 1, ConsistencyLevel.ONE));
      assertEquals(
          1,
          run(
              "--port=" + server.address().getPort(),
              "--junit=" + report,
              "--only=classic.ranges: count limits",
              "--only=classic.slices: get_count"));
    }
    assertTrue(output.toString().contains("FAIL  classic.ranges: count limits"), output.toString());
    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(report.toFile())
            .getDocumentElement();
    assertEquals("2", suite.getAttribute("tests"));
    assertEquals("1", suite.getAttribute("failures"));
    String message =
        ((Element) suite.getElementsByTagName("failure").item(0)).getAttribute("message");
    assertTrue(message.contains("<stray?>"), message);
  }
}
