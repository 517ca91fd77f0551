package org.thriftstore.db.system;

import static java.util.Objects.requireNonNullElse;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.client.ThriftClient;

/** The system tables that tell of sizes, indexes and user types. */
class DescriptiveTablesTest {
  private static TestServer server;
  private static ThriftClient root;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("passwd.properties"), "root=pw\nann=pw");
    Files.writeString(
        directory.resolve("access.properties"),
        "<modify-keyspaces>=root\nks.<rw>=root\nks.open.<ro>=ann");
    server =
        TestServer.start(
            directory,
            "<Storage><Partitioner>Murmur3Partitioner</Partitioner><Authenticator>SimpleAuthenticator</Authenticator></Storage>",
            new Overrides());
    root = as("root");
    run(
        root,
        "CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    run(root, "CREATE TABLE ks.open (k int PRIMARY KEY, at timestamp)");
    run(root, "CREATE TABLE ks.wages (k int PRIMARY KEY, v text)");
  }

  @AfterAll
  static void stop() {
    root.close();
    server.close();
  }

  private static ThriftClient as(String user) {
    ThriftClient client = server.connect();
    client.call(new ModernCall.Login(AuthenticationRequest.of(user, "pw")));
    return client;
  }

  private static List<Bytes> run(ThriftClient client, String statement) {
    CqlResult result =
        client.call(
            new ModernCall.ExecuteCql3Query(
                Bytes.utf8(statement), Compression.NONE, ConsistencyLevel.ONE));
    return requireNonNullElse(result.rows(), List.<CqlRow>of()).stream()
        .flatMap(row -> row.columns().stream())
        .map(Column::value)
        .toList();
  }

  private static List<String> texts(List<Bytes> values) {
    return values.stream().map(Bytes::toUtf8).toList();
  }

  @Test
  void sizesAreOfTheWholeRingAndOnlyOfTablesThatTheUserMayRead() {
    for (int k = 0; k < 100; k++) {
      run(root, "INSERT INTO ks.wages (k, v) VALUES (" + k + ", '" + "x".repeat(1000) + "')");
    }
    List<Bytes> figures =
        run(
            root,
            "SELECT partitions_count, mean_partition_size FROM system.size_estimates WHERE keyspace_name = 'ks' AND table_name = 'wages' AND range_start = '%d' AND range_end = '%<d'"
                .formatted(Long.MIN_VALUE));
    assertEquals(100, figures.get(0).longAt(0));
    assertTrue(figures.get(1).longAt(0) > 0 && figures.get(1).longAt(0) < 3000);
    try (ThriftClient ann = as("ann")) {
      assertEquals(
          List.of("open"), texts(run(ann, "SELECT table_name FROM system.size_estimates")));
    }
  }

  @Test
  void anIndexIsListedUntilItIsDropped() {
    String select = "SELECT * FROM system.\"IndexInfo\" WHERE table_name = 'ks'";
    run(root, "CREATE INDEX by_time ON ks.open (at)");
    assertEquals(List.of("ks", "open.by_time"), texts(run(root, select)));
    run(root, "DROP INDEX ks.by_time");
    assertEquals(List.of(), run(root, select));
  }

  @Test
  void aUserTypeListsItsFieldsInOrder() {
    run(root, "CREATE TYPE ks.point (y int, x text)");
    List<Bytes> lists =
        run(
            root,
            "SELECT field_names, field_types FROM system.schema_usertypes WHERE keyspace_name = 'ks' AND type_name = 'point'");
    assertEquals(List.of("y", "x"), texts(CollectionFormat.THRIFT.unpack(lists.get(0), 1)));
    assertEquals(
        List.of(Types.INT32.className(), Types.UTF8.className()),
        texts(CollectionFormat.THRIFT.unpack(lists.get(1), 1)));
  }

  @Test
  void aClientOfVersion12FindsDateTypeInTheSchema() {
    String select =
        "SELECT validator FROM system.schema_columns WHERE keyspace_name = 'ks' AND columnfamily_name = 'open' AND column_name = 'at'";
    try (ThriftClient old = as("ann")) {
      old.call(new ModernCall.SetCqlVersion("3.0.0"));
      assertEquals(List.of(Types.DATE.className()), texts(run(old, select)));
    }
    assertEquals(List.of(Types.TIMESTAMP.className()), texts(run(root, select)));
  }
}
