package org.thriftstore.store.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;
import static org.thriftstore.store.cluster.SampleTable.assertRefused;

import com.datastax.oss.driver.api.core.CqlSession;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.protocol.net.TestKeystore;
import org.thriftstore.protocol.net.Tls;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.KeySlice;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.store.cluster.driver.DriverSessions;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;

/** A node of its own, which asks for TLS and a login, and has the default partitioner. */
@Tag("cluster")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SecuredClusterTest {
  private static final String XML =
      """
      <Storage>
        <Keyspaces><Keyspace Name="Safe"><ColumnFamily Name="T"/></Keyspace></Keyspaces>
        <ClusterContactPoints>127.0.0.1:%d</ClusterContactPoints>
        <ClusterDataCenter>datacenter1</ClusterDataCenter>
        <ClusterUser>cassandra</ClusterUser>
        <ClusterPassword>cassandra</ClusterPassword>
        <ClusterTls>true</ClusterTls>
        <ClusterTruststore>server.p12</ClusterTruststore>
        <ClusterTruststorePassword>changeit</ClusterTruststorePassword>
      </Storage>
      """;

  private Path directory;
  private ServerProcess process;
  private String xml;
  private ClusterOptions superuser;

  @BeforeAll
  void startNode(@TempDir Path temporary) throws Exception {
    directory = temporary;
    String keystore = TestKeystore.create(directory).toString();
    ReferenceCassandra node =
        TestCluster.node(directory.resolve("node"))
            .partitioner("Murmur3Partitioner")
            .setting("authenticator", "PasswordAuthenticator")
            .setting("authorizer", "CassandraAuthorizer")
            .setting(
                "client_encryption_options",
                Map.of("enabled", true, "keystore", keystore, "keystore_password", "changeit"))
            .jvmOption("-Dcassandra.superuser_setup_delay_ms=0");
    process = node.start();
    xml = XML.formatted(node.nativeAddress().getPort());
    superuser =
        new ClusterOptions(
            List.of(node.nativeAddress()),
            null,
            new ClusterOptions.Credentials("cassandra", "cassandra"),
            Tls.client(Path.of(keystore), "changeit"),
            Duration.ofMinutes(1));
  }

  @AfterAll
  void stopNode() {
    process.kill();
  }

  @Test
  void aWrongSettingStopsTheStartWithItsCause() {
    String refusal = refusal(xml.replace("Password>cassandra", "Password>hunter2"));
    assertTrue(refusal.contains("password are incorrect"), refusal);
    assertFalse(refusal.contains("hunter2"), refusal);
    refusal = refusal(xml.replace("datacenter1", "east"));
    assertTrue(refusal.contains("no data centre named east"), refusal);
    refusal = refusal(xml.replaceAll("<ClusterTruststore.*", ""));
    assertTrue(refusal.contains("certification path"), refusal);
  }

  @Test
  void theClustersRolesLogInThroughAGateway() {
    TestServer.start(
            directory,
            xml.replace("Name=\"T\"/>", "Name='T'/><ColumnFamily Name='U'/>"),
            new Overrides())
        .close();
    try (CqlSession session = DriverSessions.open(superuser)) {
      session.execute("CREATE ROLE ann WITH PASSWORD = 'secret' AND LOGIN = true");
      session.execute("GRANT SELECT ON \"Safe\".\"T\" TO ann");
    }
    String withRoles =
        xml.replace(
            "<Storage>",
            "<Storage><Authenticator>PasswordAuthenticator</Authenticator><Authorizer>CassandraAuthorizer</Authorizer>");
    try (TestServer gateway = TestServer.start(directory, withRoles, new Overrides());
        ThriftClient client = gateway.connect()) {
      assertThrows(
          ThriftException.class,
          () -> client.call(new ModernCall.Login(AuthenticationRequest.of("ann", "wrong"))));
      client.call(new ModernCall.Login(AuthenticationRequest.of("ann", "secret")));
      SampleTable.using(client, "Safe");
      assertEquals("", new SampleTable(client, "T").row("k"));
      assertRefused("permission", () -> new SampleTable(client, "T").put("k", "a", "1", 1));
      assertRefused("permission", () -> new SampleTable(client, "U").row("k"));

      client.call(new ModernCall.Login(AuthenticationRequest.of("cassandra", "cassandra")));
      assertTrue(SampleTable.show(SampleTable.run(client, "LIST USERS")).contains("name=ann"));
      assertRefused("cluster", () -> SampleTable.run(client, "CREATE USER bo WITH PASSWORD 'x'"));
    }
    String refusal =
        refusal(
            withRoles
                .replace("User>cassandra", "User>ann")
                .replace("Password>cassandra", "Password>secret"));
    assertTrue(refusal.contains("needs SELECT on system_auth.roles"), refusal);
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void aGatewayServesInTheClustersOrderUntilTheClusterIsGone() {
    try (TestServer gateway = TestServer.start(directory, xml, new Overrides());
        ThriftClient client = SampleTable.using(gateway.connect(), "Safe")) {
      SampleTable table = new SampleTable(client, "T");
      List<Bytes> keys =
          IntStream.range(0, 20)
              .mapToObj(i -> Bytes.utf8("clé" + i))
              .sorted(Comparator.comparing(Partitioners.MURMUR3::tokenOf))
              .toList();
      keys.forEach(key -> table.put(key.toUtf8(), "a", "1", 1));
      KeyRange range = KeyRange.keys(keys.get(3), Bytes.EMPTY, 100);
      assertEquals(
          keys.subList(3, 20),
          client
              .call(new ModernCall.GetRangeSlices(table.parent(), SampleTable.ALL, range, ONE))
              .stream()
              .map(KeySlice::key)
              .toList());

      process.kill();
      Fault fault = assertThrows(ThriftException.class, () -> table.row("clé0")).fault();
      assertTrue(fault == Fault.UNAVAILABLE || fault == Fault.TIMED_OUT, fault.toString());
      assertEquals(
          Fault.UNAVAILABLE, assertThrows(ThriftException.class, () -> table.row("clé0")).fault());
      assertEquals("T", table.definition("Safe").name());
    }
  }

  private String refusal(String wrongXml) {
    return assertThrows(
            OperatorException.class, () -> TestServer.start(directory, wrongXml, new Overrides()))
        .getMessage();
  }
}
