package org.thriftstore.server.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.types.Types;
import org.thriftstore.server.config.UnusedSetting.Reason;

class CassandraYamlTest {
  @Test
  void fillsTheSameRecordsAsXml() {
    Configuration file =
        read(
            """
            cluster_name: 'Bäckerei'
            initial_token:
            partitioner: org.apache.cassandra.dht.Murmur3Partitioner
            data_file_directories: [/srv/a, /srv/b]
            commitlog_directory: /srv/log
            commitlog_sync: periodic
            commitlog_sync_period_in_ms: 1500
            auto_snapshot: no
            listen_address: 192.0.2.7
            rpc_address: 0.0.0.0
            broadcast_rpc_address: db.example.com
            rpc_port: 9170
            start_rpc: false
            start_native_transport: true
            authorizer: AllowAllAuthorizer
            seed_provider:
              - class_name: org.apache.cassandra.locator.SimpleSeedProvider
                parameters:
                  - seeds: "192.0.2.7, localhost"
            http_port: 9180
            max_connections: 12
            """);
    assertEquals("Bäckerei", file.node().clusterName());
    assertTrue(file.partitioner().className().endsWith("Murmur3Partitioner"));
    assertEquals(
        new Engine.Embedded(
                List.of(Path.of("/srv/a"), Path.of("/srv/b")),
                Path.of("/srv/log"),
                Duration.ofMillis(1500),
                null,
                false,
                null)
            .toString(),
        file.engine().toString());
    assertEquals(new Ports("0.0.0.0", 9170, 9042, false, "127.0.0.1", 9180), file.ports());
    assertEquals(List.of("db.example.com"), file.node().advertisedAddresses());
    assertEquals(12, file.limits().network().maxConnections());
    assertEquals(
        List.of(
            new UnusedSetting("initial_token", 2, Reason.NO_EFFECT),
            new UnusedSetting("start_rpc", 13, Reason.NO_EFFECT)),
        file.unused());
  }

  @Test
  void readsTheKeyspacesOfCassandra07() {
    Keyspace keyspace =
        read("""
            keyspaces:
              - name: Blog
                replica_placement_strategy: org.apache.cassandra.locator.NetworkTopologyStrategy
                strategy_options: {east: 2, west: 1}
                column_families:
                  - &posts {name: Posts, compare_with: TimeUUIDType, gc_grace_seconds: 5}
                  - {<<: *posts, name: Drafts}
                  - {name: Tags, column_type: Super, compare_subcolumns_with: LongType}
                  - name: Authors
                    column_metadata:
                      - {name: born, validator_class: LongType, index_type: KEYS}
            """)
            .keyspaces()
            .get(0);
    assertEquals(Map.of("east", "2", "west", "1"), keyspace.strategyOptions());
    assertEquals("TimeUUIDType", keyspace.tables().get("Drafts").comparator().shortName());
    assertEquals(5, keyspace.tables().get("Drafts").gcGraceSeconds());
    assertEquals(
        List.of(Types.BYTES, Types.LONG), keyspace.tables().get("Tags").thriftComparators());
    DeclaredColumn born = keyspace.tables().get("Authors").columns().get(0);
    assertEquals(List.of(Bytes.utf8("born"), Types.LONG), List.of(born.name(), born.type()));
    assertEquals(1, keyspace.tables().get("Authors").indexes().size());
  }

  @Test
  void lastOfARepeatedKeyCounts() {
    Configuration file = read("cluster_name: a\ncluster_name: b");
    assertEquals("b", file.node().clusterName());
    assertEquals(List.of(new UnusedSetting("cluster_name", 1, Reason.SUPERSEDED)), file.unused());
  }

  @Test
  void nativePortOpensOnlyIfTheFileStartsIt() {
    assertNull(read("cluster_name: a").ports().nativePort());
    assertNull(
        read("start_native_transport: false\nnative_transport_port: 9043").ports().nativePort());
    assertEquals(9043, read("native_transport_port: 9043").ports().nativePort());
    assertNull(
        read("start_native_transport: true", new Overrides().nativePort(Overrides.NO_PORT))
            .ports()
            .nativePort());
    assertEquals(
        1,
        read("start_native_transport: false", new Overrides().nativePort(1)).ports().nativePort());
  }

  @Test
  void flagsReplaceValuesThatCouldNotBeRead() {
    Configuration file =
        read(
            "rpc_port: $PORT$\nrpc_interface: none0\nbroadcast_rpc_address: 192.0.2.1\ndata_file_directories: ['${x}']",
            new Overrides().thriftPort(1).listenAddress("127.0.0.1").dataDirectory(Path.of("d")));
    assertEquals(1, file.ports().thriftPort());
    assertEquals(List.of(), file.node().advertisedAddresses());
  }

  @Test
  void memtablesSizedForAnotherHeapAreLeftToOurs() {
    assertNull(
        ((Engine.Embedded) read("memtable_total_space_in_mb: 65000").engine()).memtableBytes());
    assertEquals(
        4 << 20,
        ((Engine.Embedded) read("memtable_total_space_in_mb: 4").engine()).memtableBytes());
  }

  @Test
  void findsWhatATarballLeavesUnsaid(@TempDir Path home) throws IOException {
    Files.createDirectories(home.resolve("data/data"));
    Files.createDirectories(home.resolve("data/commitlog"));
    Path conf = Files.createDirectory(home.resolve("conf"));
    Files.createFile(conf.resolve(".keystore"));
    Files.createFile(conf.resolve("ca.jks"));
    Files.writeString(
        conf.resolve("cassandra.yaml"),
        "client_encryption_options: {enabled: true, require_client_auth: true, truststore: conf/ca.jks}");
    Configuration file = ConfigurationFile.at(conf).read(new Overrides());
    Engine.Embedded engine = (Engine.Embedded) file.engine();
    assertEquals(List.of(home.resolve("data/data")), engine.dataDirectories());
    assertEquals(home.resolve("data/commitlog"), engine.commitLogDirectory());
    assertEquals(
        new ClientTls(
            new Keystore(conf.resolve(".keystore"), "cassandra"),
            new Keystore(conf.resolve("ca.jks"), "cassandra"),
            conf.resolve("cassandra.yaml") + ", line 1"),
        file.tls());
  }

  @Test
  void isKnownByItsContentInAnyUnicodeEncoding() {
    for (byte[] saved :
        List.of("\uFEFFcluster_name: é\r\n".getBytes(UTF_8), "cluster_name: é".getBytes(UTF_16))) {
      assertEquals(
          "é",
          ConfigurationFile.of("node.conf", Samples.DIRECTORY, saved)
              .read(new Overrides())
              .node()
              .clusterName());
    }
    OperatorException refusal =
        assertThrows(
            OperatorException.class,
            () ->
                ConfigurationFile.of(
                        "a.yaml", Samples.DIRECTORY, "cluster_name: é\n".getBytes(ISO_8859_1))
                    .read(new Overrides()));
    assertTrue(refusal.getMessage().contains("UTF-8"), refusal.getMessage());
  }

  static Stream<Arguments> refusals() {
    return Stream.of(
        Arguments.of("a: 1\n${line}\nb: 2", 2, "not YAML"),
        Arguments.of("a: 1\nb:\n\t- c", 3, "not YAML"),
        Arguments.of("# nothing", 1, "no settings"),
        Arguments.of("a: 1\npartitioner: com.example.RandomPartitioner", 2, "com.example"),
        Arguments.of("partitioner: [RandomPartitioner]", 1, "one plain value"),
        Arguments.of("partitoner: RandomPartitioner", 1, "looks like Partitioner"),
        Arguments.of("authenticator: com.example.Ldap", 1, "com.example.Ldap"),
        Arguments.of("authorizer: com.example.Acl", 1, "com.example.Acl"),
        Arguments.of("client_encryption_options:\nenabled: true", 2, "does not belong"),
        Arguments.of(
            "client_encryption_options:\n  enabled: true\n  optional: true", 3, "optional"),
        Arguments.of("seeds:\n  - 127.0.0.1\n  - 192.0.2.1", 3, "--standalone"),
        Arguments.of("seed_provider:\n  - class_name: com.example.Cloud", 2, "--standalone"),
        Arguments.of("rpc_interface: none0", 1, "no such interface"),
        Arguments.of("keyspaces:\n  name: A", 1, "must be a list"),
        Arguments.of("name: A\ncolumnFamilies:\n  - name: B", 2, "cassandra-unit"),
        Arguments.of("a: &a [*a]", 1, "aliases"));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void refusesWhatCannotBeGuessed(String yaml, int line, String words) {
    String message = assertThrows(OperatorException.class, () -> read(yaml)).getMessage();
    assertTrue(
        message.startsWith("app.yaml, line " + line + ": ") && message.contains(words), message);
  }

  @Test
  void showsNoSecret() {
    String broken = "client_encryption_options:\n  keystore_password: hush: x";
    assertFalse(
        assertThrows(OperatorException.class, () -> read(broken)).getMessage().contains("hush"));
    Configuration file =
        read("client_encryption_options: {enabled: true, keystore_password: hush}");
    assertFalse((file + Description.of(file).toString()).contains("hush"));
  }

  @Test
  void tagsBuildNoObject() {
    assertEquals("x", read("cluster_name: !!java.io.FileReader x").node().clusterName());
  }

  @Test
  void misplacedXmlSettingThatAgreesWithTheTopIsOnlyListed() {
    String stray =
        "<Keyspace Name='A'><Authenticator>%s</Authenticator></Keyspace><Authenticator>AllowAllAuthenticator</Authenticator>";
    assertEquals(
        List.of(new UnusedSetting("Authenticator", 2, Reason.NO_EFFECT)),
        Samples.settings(stray.formatted("AllowAllAuthenticator")).unused());
    Samples.assertRefused(
        Samples.storage(stray.formatted("SimpleAuthenticator")), 2, "does not belong");
  }

  private static Configuration read(String yaml) {
    return read(yaml, new Overrides());
  }

  private static Configuration read(String yaml, Overrides overrides) {
    return ConfigurationFile.of("app.yaml", Samples.DIRECTORY, yaml.getBytes(UTF_8))
        .read(overrides, name -> null);
  }
}
