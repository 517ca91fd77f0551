package org.thriftstore.cql.forward;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;
import static org.thriftstore.store.cluster.SampleTable.prepare;
import static org.thriftstore.store.cluster.SampleTable.run;
import static org.thriftstore.store.cluster.SampleTable.show;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.CqlPreparedResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.server.TestServer;
import org.thriftstore.store.cluster.TestCluster;
import org.thriftstore.tool.client.ThriftClient;

@Tag("cluster")
@ExtendWith(TestCluster.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CqlForwarderTest {
  private TestCluster cluster;
  private TestServer gateway;
  private ThriftClient owner;
  private ThriftClient reader;

  @BeforeAll
  void start(TestCluster shared, @TempDir Path directory) throws IOException {
    cluster = shared;
    cluster.dropKeyspace("notes");
    cluster.recreateKeyspace("vault");
    cluster.cql("CREATE TABLE vault.secrets (k int PRIMARY KEY, v text)");
    Files.writeString(directory.resolve("passwd.properties"), "owner=one\nreader=two\n");
    Files.writeString(
        directory.resolve("access.properties"),
        "<modify-keyspaces>=owner\nnotes.<rw>=owner\nnotes.<ro>=reader\nsystem_auth.<rw>=owner\n");
    gateway =
        TestServer.start(
            directory,
            "<Storage><Authenticator>SimpleAuthenticator</Authenticator></Storage>",
            cluster.overrides());
    owner = login("owner", "one");
    reader = login("reader", "two");
    run(
        owner,
        "CREATE KEYSPACE notes WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    run(owner, "USE notes");
    run(reader, "USE notes");
    run(
        owner,
        "CREATE TABLE t (k text, c text, s text STATIC, tags set<text>, PRIMARY KEY (k, c))");
  }

  @AfterAll
  void stop() {
    owner.close();
    reader.close();
    gateway.close();
    cluster.dropKeyspace("notes");
    cluster.dropKeyspace("vault");
  }

  @Test
  void theClusterRunsWhateverItUnderstands() {
    run(owner, "INSERT INTO t JSON $${\"k\": \"json\", \"c\": \"1\", \"s\": \"it's\"}$$");
    run(owner, "INSERT INTO t (k, c) VALUES ('other', '0') IF NOT EXISTS");
    assertEquals("s=it's", show(run(reader, "SELECT s FROM t WHERE k = 'json' GROUP BY k")));
    assertEquals(
        "c=0; c=1", show(run(reader, "SELECT c FROM t WHERE k IN ('json', 'other') ORDER BY c")));
    assertEquals(
        "[applied]=\0", show(run(owner, "DELETE FROM t WHERE k = 'none' AND c = '' IF EXISTS")));
  }

  @Test
  void aPreparedStatementTakesAndGivesCollectionsInThriftsForm() {
    CqlPreparedResult insert = prepare(owner, "INSERT INTO t (k, c, tags) VALUES ('set', ?, ?)");
    assertEquals(
        List.of(
            "ColumnSpecification{name=c, type=org.apache.cassandra.db.marshal.UTF8Type}",
            "ColumnSpecification{name=tags, type=org.apache.cassandra.db.marshal.SetType(org.apache.cassandra.db.marshal.UTF8Type)}"),
        insert.variableNames());
    Bytes twoTags = Bytes.fromHex("0002000161000162");
    owner.call(
        new ModernCall.ExecutePreparedCql3Query(insert.itemId(), List.of(utf8("1"), twoTags), ONE));
    CqlResult result = run(reader, "SELECT tags FROM t WHERE k = 'set'");
    assertEquals(twoTags, result.rows().get(0).columns().get(0).value());
    assertEquals(
        "org.apache.cassandra.db.marshal.SetType(org.apache.cassandra.db.marshal.UTF8Type)",
        result.schema().valueTypes().get(utf8("tags")));

    ModernCall.ExecutePreparedCql3Query byAnother =
        new ModernCall.ExecutePreparedCql3Query(insert.itemId(), List.of(utf8("2"), twoTags), ONE);
    assertRefused("no permission", () -> reader.call(byAnother));
  }

  @Test
  void aResultOfSeveralPagesComesWhole() {
    run(
        owner,
        IntStream.range(0, 1500)
            .mapToObj(i -> "INSERT INTO t (k, c) VALUES ('many', '" + i + "');")
            .collect(Collectors.joining("", "BEGIN UNLOGGED BATCH ", " APPLY BATCH")));
    assertEquals(1500, run(reader, "SELECT c FROM t WHERE k = 'many'").rows().size());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO t (k, c) VALUES ('a', 'b')",
        "TRUNCATE t",
        "DROP TABLE t",
        "DROP KEYSPACE notes",
        "SELECT * FROM vault.secrets",
        "SELECT * FROM system_auth.roles",
        "SELECT * FROM system_schema.tables"
      })
  void aReaderMayOnlyReadItsKeyspace(String cql) {
    assertRefused("no permission", () -> run(reader, cql));
    assertRefused("no permission", () -> prepare(reader, cql));
  }

  @Test
  void errorsHaveTheWordsThatThriftClientsLookFor() {
    assertRefused("unconfigured columnfamily nope", () -> run(owner, "SELECT * FROM nope"));
    assertRefused("already existing", () -> run(owner, "CREATE TABLE t (k int PRIMARY KEY)"));
  }

  @Test
  void everyTableOfABatchIsChecked() {
    String batch =
        "BEGIN BATCH DELETE FROM t WHERE k = 'a' UPDATE vault.secrets SET v = '' WHERE k = 1 APPLY BATCH";
    assertRefused("vault.secrets", () -> run(owner, batch));
    assertEquals(List.of(), cluster.cql("SELECT * FROM vault.secrets"));
  }

  @Test
  void noGrantOpensWhatIsInternal() {
    assertRefused("internal", () -> run(owner, "SELECT * FROM system_auth.roles"));
    assertRefused("internal", () -> run(owner, "DROP KEYSPACE system_auth"));
    assertRefused("internal", () -> run(owner, "SELECT * FROM thriftstore_row_locks"));
    assertRefused("forwards no others", () -> run(owner, "LIST ROLES"));
    try (ThriftClient stranger = gateway.connect()) {
      assertRefused("not logged in", () -> run(stranger, "SELECT * FROM notes.t"));
    }
  }

  @Test
  void theSystemKeyspaceIsTheGateways() {
    assertEquals(
        "columnfamily_name=local",
        show(
            run(
                reader,
                "SELECT columnfamily_name FROM system.schema_columnfamilies"
                    + " WHERE keyspace_name = 'system' AND columnfamily_name = 'local'")));
  }

  @Test
  void aColumnFamilyIsATableOfKeyNameAndValue() {
    CfDef plain = CfDef.of("notes", "plain").with("comparator_type", "UTF8Type");
    owner.call(new ModernCall.SystemAddColumnFamily(plain));
    Column column = new Column(utf8("a"), utf8("1"), 1L, 600);
    owner.call(new ModernCall.Insert(utf8("k"), new ColumnParent("plain"), column, ONE));
    assertEquals("key=k column1=a value=1", show(run(reader, "SELECT * FROM plain")));

    String update = "UPDATE plain SET value = 0x32 WHERE key = 0x6b AND column1 = 'a'";
    run(owner, update);
    ColumnPath path = new ColumnPath("plain", null, utf8("a"));
    Column updated = reader.call(new ModernCall.Get(utf8("k"), path, ONE)).column();
    assertEquals(new Column(utf8("a"), utf8("2"), updated.timestamp()), updated);
    assertRefused("through Thrift", () -> run(owner, "ALTER TABLE plain WITH comment = ''"));

    ColumnDef indexed = new ColumnDef(utf8("a"), "UTF8Type", IndexType.KEYS, "by_a", null);
    owner.call(
        new ModernCall.SystemUpdateColumnFamily(plain.with("column_metadata", List.of(indexed))));
    assertRefused("indexes would miss", () -> run(owner, update));
  }

  private ThriftClient login(String user, String password) {
    ThriftClient client = gateway.connect();
    client.call(new ModernCall.Login(AuthenticationRequest.of(user, password)));
    return client;
  }

  private static void assertRefused(String words, Executable call) {
    String why = assertThrows(ThriftException.class, call).why();
    assertTrue(why.contains(words), why);
  }
}
