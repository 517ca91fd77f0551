package org.thriftstore.server.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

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
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.db.access.AllowAll;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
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
      assertThrows(ThriftException.class, () -> modern.call(new ModernCall.SetKeyspace("private")));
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
    try (Monitor monitor = new Monitor(server.database(), () -> 0, () -> "No node", null);
        HttpPort port = HttpPort.open(anyPort, null, monitor, new AllowAll())) {
      assertEquals(503, code(send(port.address(), "GET /health HTTP/1.0")));
      assertTrue(send(port.address(), "GET /status.json HTTP/1.0").contains("No node"));
      assertFalse(send(port.address(), "GET /metrics HTTP/1.0").contains("disk"));
    }
  }

  @Test
  void tellsWhichCallsOfWhichApiEachAddressMade() {
    Status status = new Gson().fromJson(body(get(server, "/status.json")), Status.class);
    assertEquals(
        List.of("127.0.0.1 classic {get=1, insert=1}", "127.0.0.1 modern {set_keyspace=1}"),
        status.clients().stream()
            .map(client -> client.address() + " " + client.api() + " " + client.calls())
            .toList());
    assertEquals(
        List.of(new Status.Failures("modern", "set_keyspace", "InvalidRequestException", 1)),
        status.errors());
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
  void showsNothingThatAClientSent() {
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
  void asksForALoginAndShowsOnlyThatUsersKeyspaces(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("passwd.properties"), "ann=a:b");
    Files.writeString(directory.resolve("access.properties"), "App.<ro>=ann");
    String xml =
        Notes.xml(
            "<Keyspace Name='Payroll'><ColumnFamily Name='Pay'/></Keyspace><Authenticator>SimpleAuthenticator</Authenticator>");
    try (TestServer guarded = TestServer.start(directory, xml, new Overrides().httpPort(0))) {
      assertEquals(200, code(get(guarded, "/health")));
      for (String path : List.of("/", "/status.json", "/metrics")) {
        assertEquals(401, code(get(guarded, path)));
        assertEquals(401, code(getAs("ann:wrong", guarded, path)));
        assertEquals(401, code(getAs("ann", guarded, path)));
      }
      for (String path : List.of("/status.json", "/metrics")) {
        String shown = body(getAs("ann:a:b", guarded, path));
        assertTrue(shown.contains("\"App\"") && !shown.contains("Payroll"), shown);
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
