package org.thriftstore.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.net.Tls;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.server.config.ConfigurationFile;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftClient;

class ServerTest {
  private static final String SIMPLE = "<Authenticator>SimpleAuthenticator</Authenticator>";

  @TempDir Path directory;

  @Test
  void twoServersShareAJvmButNoDataAndLeaveNoThread() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Overrides allPorts = new Overrides().httpPort(0).nativePort(0);
    try (TestServer first = TestServer.start(directory, Notes.xml(""), allPorts);
        TestServer second = TestServer.start(Notes.xml(""));
        ThriftClient one = first.connect();
        ThriftClient other = second.connect()) {
      Notes.write(one, "k", "first");
      Notes.write(other, "k", "second");
      assertEquals("first", Notes.read(one, "k"));
      assertEquals("second", Notes.read(other, "k"));
    }
    for (Thread thread : Sets.difference(Thread.getAllStackTraces().keySet(), before)) {
      Uninterruptibles.joinUninterruptibly(thread, Duration.ofSeconds(2));
      assertFalse(thread.isAlive(), thread.getName());
    }
  }

  @Test
  void aColumnFamilyAppearsWhenAddedAndKeepsItsDataWhenTakenOut() {
    try (TestServer server = TestServer.start("<Storage/>")) {
      server.restart(Notes.xml(""));
      try (ThriftClient client = server.connect()) {
        Notes.write(client, "k", "kept");
      }
      server.restart("<Storage/>");
      server.restart(Notes.xml(""));
      try (ThriftClient client = server.connect()) {
        assertEquals("kept", Notes.read(client, "k"));
      }
    }
  }

  @Test
  void aRefusedStartReleasesTheDirectoryAndLeavesTheData() throws IOException {
    try (TestServer server = TestServer.start(directory, Notes.xml(""), new Overrides());
        ThriftClient client = server.connect()) {
      Notes.write(client, "k", "safe");
      assertRefused("in use", Notes.xml(""));
    }
    assertRefused("comparator", Notes.xml("").replace("UTF8Type", "LongType"));
    assertRefused("partitioner", Notes.xml("<Partitioner>Murmur3Partitioner</Partitioner>"));
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertRefused(
          "Cannot listen", Notes.xml("<HttpPort>" + taken.getLocalPort() + "</HttpPort>"));
    }
    try (TestServer server = TestServer.start(directory, Notes.xml(""), new Overrides());
        ThriftClient client = server.connect()) {
      assertEquals("safe", Notes.read(client, "k"));
    }
  }

  @Test
  void aNativePortThatIsTakenStopsTheStart() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertRefused(
          "--native-port", Notes.xml("<NativePort>" + taken.getLocalPort() + "</NativePort>"));
    }
  }

  @Test
  void ofSeveralDirectoriesTheOneWithItsDataIsUsed() {
    try (Server server = startIn("a", "b");
        ThriftClient client = ThriftClient.open(server.thriftAddress())) {
      Notes.write(client, "k", "in a");
    }
    try (Server server = startIn("b", "a");
        ThriftClient client = ThriftClient.open(server.thriftAddress())) {
      assertEquals("in a", Notes.read(client, "k"));
    }
    assertTrue(Files.isDirectory(directory.resolve("log")));
  }

  @Test
  void sstablesInAnyOfTheDirectoriesStopTheStart() throws IOException {
    Files.createFile(
        Files.createDirectories(directory.resolve("b/App")).resolve("Notes-1-Data.db"));
    String message = assertThrows(OperatorException.class, () -> startIn("a", "b")).getMessage();
    assertTrue(message.contains("SSTables"), message);
    assertFalse(Files.exists(directory.resolve("a")));
  }

  @Test
  void theFilesSettingsReachClients() {
    String settings =
        """
        <AdvertisedAddress>db.example</AdvertisedAddress><MaxRequestSizeInMB>1</MaxRequestSizeInMB>
        <ThriftApiVersion>1.2.3</ThriftApiVersion>""";
    try (TestServer server = TestServer.start(Notes.xml(settings));
        ThriftClient client = server.connect()) {
      assertEquals("1.2.3", client.call(new ClassicCall.DescribeVersion()));
      assertEquals(
          Notes.xml(settings), client.call(new ClassicCall.GetStringProperty("config file")));
      assertEquals(
          List.of("db.example"),
          client.call(new ClassicCall.DescribeRing("App")).get(0).endpoints());
      assertTrue(
          assertThrows(ThriftException.class, () -> Notes.write(client, "k", "x".repeat(1 << 20)))
              .isOverLimit());
    }
  }

  @Test
  void loginsAreRequiredOnceTheFileAsksForThem() throws IOException {
    assertRefused("passwd.properties does not exist", Notes.xml(SIMPLE));
    assertFalse(Files.exists(directory.resolve("data")));
    Files.writeString(directory.resolve("passwd.properties"), "ann=secret");
    Files.writeString(directory.resolve("access.properties"), "App=ann");
    try (TestServer server = TestServer.start(directory, Notes.xml(SIMPLE), new Overrides());
        ThriftClient client = server.connect()) {
      assertThrows(ThriftException.class, () -> Notes.write(client, "k", "anonymous"));
      client.call(
          new ClassicCall.Login(
              "App", new AuthenticationRequest(Map.of("username", "ann", "password", "secret"))));
      Notes.write(client, "k", "by ann");
      assertEquals("by ann", Notes.read(client, "k"));
    }
  }

  @Test
  void aKeystoreBesideTheFileTurnsTlsOn() throws Exception {
    Path keystore = directory.resolve("server.p12");
    List<String> keytool = new ArrayList<>();
    keytool.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    keytool.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=test"));
    keytool.addAll(List.of("-storepass", "hush-hush", "-keystore", keystore.toString()));
    assertEquals(0, new ProcessBuilder(keytool).start().waitFor());
    String xml =
        Notes.xml(
            "<TlsKeystore>server.p12</TlsKeystore><TlsKeystorePassword>hush-hush</TlsKeystorePassword>");
    ClientOptions trusting =
        ClientOptions.DEFAULT.withTls(Tls.client(keystore, "hush-hush"), false);
    try (TestServer server = TestServer.start(directory, xml, new Overrides());
        ThriftClient client = ThriftClient.open(server.hostAndPort(), true, trusting)) {
      String shown = client.call(new ClassicCall.GetStringProperty("config file"));
      assertTrue(shown.contains("server.p12") && !shown.contains("hush"), shown);
    }
  }

  private void assertRefused(String words, String xml) {
    String message =
        assertThrows(
                OperatorException.class, () -> TestServer.start(directory, xml, new Overrides()))
            .getMessage();
    assertTrue(message.contains(words), message);
  }

  private Server startIn(String first, String second) {
    String xml =
        Notes.xml(
            """
            <DataFileDirectories>
              <DataFileDirectory>%s</DataFileDirectory><DataFileDirectory>%s</DataFileDirectory>
            </DataFileDirectories>
            <CommitLogDirectory>%s</CommitLogDirectory><ThriftPort>0</ThriftPort>"""
                .formatted(
                    directory.resolve(first), directory.resolve(second), directory.resolve("log")));
    return Server.start(
        ConfigurationFile.of("test.xml", directory, xml.getBytes(StandardCharsets.UTF_8))
            .read(new Overrides()),
        Clock.systemUTC());
  }
}
