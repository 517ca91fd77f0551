package org.thriftstore.server.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.google.gson.Gson;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.server.Notes;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.client.ThriftClient;

class HttpPortTest {
  private static TestServer server;

  @BeforeAll
  static void startAndCall() {
    server = TestServer.start(Notes.xml(""), new Overrides().httpPort(0), Clock.systemUTC());
    try (ThriftClient classic = server.connect();
        ThriftClient modern = server.connect()) {
      Notes.write(classic, "private-key", "private-text");
      assertThrows(ThriftException.class, () -> Notes.read(classic, "private-absent"));
      modern.call(new ModernCall.SetKeyspace("App"));
      assertThrows(
          ThriftException.class,
          () ->
              modern.call(
                  new ModernCall.ExecuteCql3Query(
                      Bytes.utf8("SELECT 'private' private"),
                      Compression.NONE,
                      ConsistencyLevel.ONE)));
      assertThrows(ThriftException.class, () -> modern.call(new ModernCall.SetKeyspace("Nope")));
    }
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void listensOnLoopbackAndIsHealthy() {
    assertTrue(server.httpAddress().getAddress().isLoopbackAddress());
    assertEquals("ok\n", body(get(server, "/health")));
  }

  @Test
  void aGatewayThatHasLostItsClusterIsUnhealthyAndSaysWhyOnThePage() {
    InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    EngineView lost = mock(EngineView.class);
    when(lost.problem()).thenReturn("No node");
    try (Monitor monitor =
            new Monitor(
                new StatusReporter(server.database(), lost, () -> 0, Optional::empty),
                Clock.systemUTC());
        HttpPort port = HttpPort.open(anyPort, null, monitor, server.database())) {
      assertEquals(503, code(send(port.address(), "GET /health HTTP/1.0")));
      assertTrue(send(port.address(), "GET /status.json HTTP/1.0").contains("No node"));
      assertFalse(send(port.address(), "GET /metrics HTTP/1.0").contains("disk"));
    }
  }

  @Test
  void tellsWhichCallsOfWhichApiEachAddressMade() {
    Status status = new Gson().fromJson(body(get(server, "/status.json")), Status.class);
    Traffic traffic = new Gson().fromJson(body(get(server, "/status.json")), Traffic.class);
    assertEquals(
        List.of(
            "127.0.0.1 classic {get=1, insert=1}",
            "127.0.0.1 modern {execute_cql3_query=1, set_keyspace=2}"),
        traffic.clients().stream()
            .map(client -> client.address() + " " + client.api() + " " + client.calls())
            .toList());
    assertTrue(
        traffic
            .errors()
            .contains(
                new Traffic.Failures("modern", "set_keyspace", "InvalidRequestException", 1)));
    assertEquals(
        List.of("Keyspace 'Nope' does not exist", "The statement does not parse"),
        traffic.recentErrors().stream().map(Traffic.RecentError::why).toList());
    assertTrue(status.keyspaces().get(0).tables().get(0).memoryBytes() > 0);
  }

  @Test
  void countsCallsForPrometheus() {
    String metrics = body(get(server, "/metrics"));
    for (String line :
        List.of(
            "thriftstore_call_seconds_count{api=\"classic\",call=\"insert\"} 1",
            "thriftstore_errors_total{api=\"modern\",call=\"set_keyspace\",error=\"InvalidRequestException\"} 1.0",
            "thriftstore_table_disk_bytes{keyspace=\"App\",table=\"Notes\"} 0.0",
            "thriftstore_flushes_total 0.0")) {
      assertTrue(metrics.contains("\n" + line + "\n"), line + " in " + metrics);
    }
  }

  @Test
  void showsNoKeyOrValue() {
    assertFalse((get(server, "/status.json") + get(server, "/metrics")).contains("private"));
  }

  @Test
  void isReadOnlyAndAnswersOnlyToItsOwnName() {
    assertEquals(405, code(send(server.httpAddress(), "POST / HTTP/1.0")));
    assertEquals(404, code(get(server, "/HttpPort.class")));
    assertEquals(200, code(send(server.httpAddress(), "GET / HTTP/1.0\r\nHost: localhost:9180")));
    assertEquals(403, code(send(server.httpAddress(), "GET / HTTP/1.0\r\nHost: site.example")));
  }

  @Test
  void asksForALoginAndShowsOnlyThatUsersTables(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("passwd.properties"), "ann=a:b");
    Files.writeString(
        directory.resolve("access.properties"), "App.Notes.<ro>=ann\nPayroll.Leave.<ro>=ann");
    String xml =
        Notes.xml(
            "<Keyspace Name='Payroll'><ColumnFamily Name='Salaries'/><ColumnFamily Name='Leave'/></Keyspace><Keyspace Name='Mergers'/><Authenticator>SimpleAuthenticator</Authenticator>");
    try (TestServer guarded = TestServer.start(directory, xml, new Overrides().httpPort(0))) {
      assertEquals(200, code(get(guarded, "/health")));
      for (String path : List.of("/", "/status.json", "/metrics")) {
        assertEquals(401, code(get(guarded, path)));
        assertEquals(401, code(getAs("ann:wrong", guarded, path)));
        assertEquals(401, code(getAs("ann", guarded, path)));
      }
      for (String path : List.of("/status.json", "/metrics")) {
        String shown = body(getAs("ann:a:b", guarded, path));
        assertTrue(
            shown.contains("\"App\"")
                && shown.contains("Leave")
                && !shown.matches("(?s).*(Salaries|Mergers).*"),
            shown);
      }
    }
  }

  private static String get(TestServer target, String path) {
    return send(target.httpAddress(), "GET " + path + " HTTP/1.0");
  }

  private static String getAs(String login, TestServer target, String path) {
    String encoded = Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    return send(
        target.httpAddress(), "GET " + path + " HTTP/1.0\r\nAuthorization: Basic " + encoded);
  }

  /** The JDK's clients would not let a test choose the Host header. */
  private static String send(InetSocketAddress address, String head) {
    try (Socket socket = new Socket()) {
      socket.connect(address);
      socket.getOutputStream().write((head + "\r\n\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private static int code(String response) {
    return Integer.parseInt(response.split(" ", 3)[1]);
  }

  private static String body(String response) {
    return response.split("\r\n\r\n", 2)[1];
  }
}
