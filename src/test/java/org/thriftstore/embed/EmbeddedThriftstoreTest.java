package org.thriftstore.embed;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.tool.client.ThriftClient;

class EmbeddedThriftstoreTest {
  @TempDir Path directory;

  /** New threads inherit this, which tells them from those of other tests. */
  private final ClassLoader marker = new ClassLoader(getClass().getClassLoader()) {};

  @BeforeEach
  void markNewThreads() {
    Thread.currentThread().setContextClassLoader(marker);
  }

  @AfterEach
  void stopMarking() {
    Thread.currentThread().setContextClassLoader(marker.getParent());
  }

  @Test
  void resetReturnsToWhatTheScriptsWrote() {
    String seed = "set Items[pen][colour] = blue; incr Hits[pen][views] by 5;";
    try (var server = EmbeddedThriftstore.builder().statements(Cli.SCHEMA + seed).start()) {
      String before = Cli.run(server, "list Items; list Hits;");
      assertTrue(before.contains("blue"), before);
      Cli.run(server, "del Items[pen]; set Items[ink][colour] = red; incr Hits[pen][views];");
      assertNotEquals(before, Cli.run(server, "list Items; list Hits;"));
      server.reset();
      assertEquals(before, Cli.run(server, "list Items; list Hits;"));
    }
  }

  @Test
  void leavesNoThreadBehindEvenWithAClientStillConnected() {
    var server = EmbeddedThriftstore.builder().nativeProtocol().statements(Cli.SCHEMA).start();
    try (ThriftClient client = connect(server)) {
      client.call(new ModernCall.SetKeyspace("Shop"));
      assertNotEquals(List.of(), startedThreads());
      server.close();
      assertEquals(List.of(), startedThreads());
    }
  }

  @Test
  void aFailingScriptNamesItsLineAndLeavesNothingRunning() throws IOException {
    Path script =
        Files.writeString(
            directory.resolve("schema.txt"), "\uFEFFcreate keyspace A;\r\nuse B;\r\n");
    var builder = EmbeddedThriftstore.builder().script(script);
    String message = assertThrows(OperatorException.class, builder::start).getMessage();
    assertTrue(message.contains("schema.txt, line 2"), message);
    assertEquals(List.of(), startedThreads());
  }

  @Test
  void aMissingResourceIsNamed() {
    var builder = EmbeddedThriftstore.builder().scriptResource("/absent.txt");
    assertTrue(
        assertThrows(OperatorException.class, builder::start).getMessage().contains("absent.txt"));
  }

  @Test
  void aProductionFileGivesItsSchemaButNotItsPlaces() throws IOException {
    Path data = directory.resolve("data");
    Path file =
        Files.writeString(
            directory.resolve("storage-conf.xml"),
            """
            <Storage>
              <Keyspaces><Keyspace Name="Shop"><ColumnFamily Name="Items"/></Keyspace></Keyspaces>
              <DataFileDirectory>%s</DataFileDirectory>
              <ThriftPort>1</ThriftPort>
              <ClusterContactPoints>${unset.contact.points}</ClusterContactPoints>
              <TlsKeystore>absent.p12</TlsKeystore>
              <TlsKeystorePassword>${unset.password}</TlsKeystorePassword>
              <MaxTypeDepth>4</MaxTypeDepth>
              <AdvertisedAddress>127.0.0.9</AdvertisedAddress>
            </Storage>
            """
                .formatted(data));
    var builder = EmbeddedThriftstore.builder().configuration(file).nativeProtocol();
    try (var first = builder.start();
        var second = builder.start();
        ThriftClient client = connect(first)) {
      assertNotEquals(first.port(), second.port());
      assertEquals(
          List.of("127.0.0.1"),
          client.call(new ModernCall.DescribeRing("Shop")).get(0).endpoints());
      String deepType = "CompositeType(".repeat(5) + "LongType" + ")".repeat(5);
      CfDef deep = CfDef.of("Shop", "Deep").with("comparator_type", deepType);
      String why =
          assertThrows(
                  ThriftException.class,
                  () -> client.call(new ModernCall.SystemAddColumnFamily(deep)))
              .why();
      assertTrue(why.contains("4"), why);
    }
    assertFalse(Files.exists(data));
  }

  private List<Thread> startedThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> marker.equals(thread.getContextClassLoader()))
        .filter(thread -> !thread.equals(Thread.currentThread()))
        .toList();
  }

  private static ThriftClient connect(EmbeddedThriftstore server) {
    return ThriftClient.open(new InetSocketAddress(server.host(), server.port()));
  }
}
