package org.thriftstore.protocol.nativeproto;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.protocol.nativeproto.Drivers.text;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DefaultProtocolVersion;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.schema.ClusteringOrder;
import com.datastax.oss.driver.api.core.metadata.schema.KeyspaceMetadata;
import com.datastax.oss.driver.api.core.metadata.schema.TableMetadata;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.type.TupleType;
import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.client.ThriftClient;

class JavaDriverTest {
  private static final String XML =
      """
      <Storage><ClusterName>Drivers</ClusterName><Keyspaces><Keyspace Name="shop">
        <ColumnFamily Name="orders" ColumnType="Super" CompareWith="LongType" CompareSubcolumnsWith="UTF8Type"/>
        <ReplicaPlacementStrategy>org.apache.cassandra.locator.RackUnawareStrategy</ReplicaPlacementStrategy>
      </Keyspace></Keyspaces></Storage>""";

  private static TestServer server;
  private static CqlSession session;

  @BeforeAll
  static void start() {
    server = TestServer.start(XML, new Overrides().nativePort(0), Clock.systemUTC());
    // The driver takes a second over each schema change of its own.
    define(
        "CREATE TABLE updates (user text, id int, email text STATIC, body text, PRIMARY KEY (user, id)) WITH CLUSTERING ORDER BY (id DESC) AND comment = 'It''s <b>'",
        "CREATE INDEX by_body ON updates (body)",
        "CREATE TABLE hits (page text PRIMARY KEY, n counter)",
        "CREATE TABLE changing (k int PRIMARY KEY, z text)",
        """
        CREATE TABLE typed (k int PRIMARY KEY, a ascii, b bigint, c blob, d boolean, e decimal, f double, g float,
          h inet, i timestamp, j uuid, l timeuuid, m varint, n set<text>, o list<int>, p map<text, bigint>)""");
    session = Drivers.to(server).withKeyspace("shop").build();
  }

  @AfterAll
  static void stop() {
    session.closeAsync();
    server.close();
  }

  private static void define(String... statements) {
    try (ThriftClient client = server.connect()) {
      client.call(new ModernCall.SetKeyspace("shop"));
      for (String statement : statements) {
        client.call(
            new ModernCall.ExecuteCql3Query(
                utf8(statement), Compression.NONE, ConsistencyLevel.ONE));
      }
    }
  }

  private static KeyspaceMetadata keyspace() {
    return session.getMetadata().getKeyspace("shop").orElseThrow();
  }

  private static List<String> rows(String query) {
    return text(session.execute(query));
  }

  @Test
  void negotiatesVersionFourAndFindsOneNodeWithItsTokens() {
    assertEquals(DefaultProtocolVersion.V4, session.getContext().getProtocolVersion());
    assertEquals("Drivers", session.getMetadata().getClusterName().orElseThrow());
    assertEquals(
        Set.copyOf(session.getMetadata().getNodes().values()),
        session
            .getMetadata()
            .getTokenMap()
            .orElseThrow()
            .getReplicas("shop", utf8("key").asBuffer()));
    assertTrue(session.checkSchemaAgreement());
  }

  @Test
  void loadsTheSchemaOfCqlTablesAndColumnFamilies() {
    TableMetadata updates = keyspace().getTable("updates").orElseThrow();
    assertTrue(updates.getColumn("email").orElseThrow().isStatic());
    assertEquals(
        List.of(ClusteringOrder.DESC), List.copyOf(updates.getClusteringColumns().values()));
    assertEquals("body", updates.getIndex("by_body").orElseThrow().getTarget());
    assertTrue(updates.describe(false).contains("comment = 'It''s <b>'"), updates.describe(false));

    TableMetadata orders = keyspace().getTable("orders").orElseThrow();
    assertTrue(orders.isCompactStorage());
    assertEquals(
        List.of("key blob", "column1 bigint", "column2 text", "value blob"),
        orders.getColumns().values().stream()
            .map(column -> column.getName() + " " + column.getType().asCql(false, true))
            .toList());
  }

  @Test
  void seesItsOwnSchemaChangeAtOnceAndOthersByTheirEvents() throws InterruptedException {
    assertTrue(
        session
            .execute("CREATE TABLE own (k int PRIMARY KEY)")
            .getExecutionInfo()
            .isSchemaInAgreement());
    assertTrue(keyspace().getTable("own").isPresent());
    define("DROP TABLE own");
    for (int waits = 0; waits < 400 && keyspace().getTable("own").isPresent(); waits++) {
      Thread.sleep(50);
    }
    assertFalse(keyspace().getTable("own").isPresent());
  }

  @Test
  void oneMarkerTakesATupleForSeveralColumns() {
    define("CREATE TABLE points (k int, x int, y int, PRIMARY KEY (k, x, y))");
    session.execute("INSERT INTO points (k, x, y) VALUES (0, 1, 2)");
    session.execute("INSERT INTO points (k, x, y) VALUES (0, 1, 3)");
    var after = session.prepare("SELECT y FROM points WHERE k = 0 AND (x, y) > ?");
    var point = (TupleType) after.getVariableDefinitions().get(0).getType();
    assertEquals(
        List.of(3),
        session.execute(after.bind(point.newValue(1, 2))).map(row -> row.getInt("y")).all());
  }

  @Test
  void aStaticColumnHasOneValueForItsPartition() {
    session.execute(
        "INSERT INTO updates (user, id, email, body) VALUES ('ann', 1, 'old', 'first')");
    session.execute("INSERT INTO updates (user, id, body) VALUES ('ann', 2, 'second')");
    session.execute("UPDATE updates SET email = 'new' WHERE user = 'ann'");
    session.execute("INSERT INTO updates (user, email) VALUES ('bob', 'only')");
    assertEquals(
        List.of("ann,2,new,second", "ann,1,new,first"),
        rows("SELECT * FROM updates WHERE user = 'ann'"));
    assertEquals(List.of("bob,null,only,null"), rows("SELECT * FROM updates WHERE user = 'bob'"));
    assertEquals(
        List.of("ann,new", "bob,only"),
        rows("SELECT DISTINCT user, email FROM updates WHERE user IN ('ann', 'bob')"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      (k int PRIMARY KEY, s int STATIC)                                               | at least one clustering column
      (k int, c int, s int STATIC, v int, PRIMARY KEY (k, c)) WITH COMPACT STORAGE    | not supported in COMPACT STORAGE
      (k int, c int STATIC, PRIMARY KEY (k, c))                                       | cannot be part of the PRIMARY KEY
      """)
  void aMisplacedStaticColumnIsAnInvalidQuery(String definition, String words) {
    String why =
        assertThrows(
                InvalidQueryException.class,
                () -> session.execute("CREATE TABLE bad " + definition))
            .getMessage();
    assertTrue(why.contains(words), why);
  }

  @Test
  void pagesAWidePartitionThatConcurrentBatchesWrote() {
    PreparedStatement insert =
        session.prepare("INSERT INTO updates (user, id, email) VALUES ('wide', ?, 'w')");
    List<Integer> ids = IntStream.range(0, 12_000).boxed().toList();
    List<CompletableFuture<?>> writes = new ArrayList<>();
    for (List<Integer> part : Lists.partition(ids, 100)) {
      BatchStatement batch =
          BatchStatement.newInstance(BatchType.UNLOGGED)
              .addAll(Lists.transform(part, id -> insert.bind(id)));
      writes.add(session.executeAsync(batch).toCompletableFuture());
      if (writes.size() > 3) {
        writes.remove(0).join();
      }
    }
    writes.forEach(CompletableFuture::join);

    ResultSet rows = session.execute("SELECT id, email FROM updates WHERE user = 'wide'");
    assertEquals(Lists.transform(Lists.reverse(ids), id -> id + ",w"), text(rows));
    assertEquals(3, rows.getExecutionInfos().size());
  }

  @Test
  void everyTypeIsBoundAndReadBack() throws Exception {
    List<Object> values =
        List.of(
            1,
            "ascii",
            -5L,
            ByteBuffer.wrap(new byte[] {0, -1}),
            true,
            new BigDecimal("1.50"),
            -1.5,
            0.25f,
            InetAddress.getLoopbackAddress(),
            Instant.ofEpochMilli(-1000),
            new UUID(0x4000, 1),
            new UUID(0x1000, 2),
            BigInteger.TEN.pow(30),
            Set.of("é", "a"),
            List.of(3, 1, 3),
            Map.of("x", 7L));
    String columns = "k, a, b, c, d, e, f, g, h, i, j, l, m, n, o, p";
    session.execute(
        session
            .prepare(
                "INSERT INTO typed ("
                    + columns
                    + ") VALUES ("
                    + columns.replaceAll("\\w", "?")
                    + ")")
            .bind(values.toArray()));
    Row row = session.execute("SELECT " + columns + " FROM typed WHERE k = 1").one();
    assertEquals(values, IntStream.range(0, row.size()).mapToObj(row::getObject).toList());
  }

  @Test
  void anUnsetValueKeepsItsColumnAndNullDeletesIt() {
    PreparedStatement update = session.prepare("UPDATE typed SET a = :a, b = :b WHERE k = :k");
    assertEquals(List.of(2), update.getPartitionKeyIndices());
    session.execute(update.bind("kept", 5L, 2));
    session.execute(update.bind().setToNull("b").setInt("k", 2));
    assertEquals(
        List.of("kept,null"),
        text(session.execute("SELECT a, b FROM typed WHERE k = :key", Map.of("key", 2))));
  }

  @Test
  void aWriteTakesTheClientsTimestamp() {
    session.execute(
        SimpleStatement.newInstance("UPDATE typed SET b = 1 WHERE k = 3").setQueryTimestamp(42));
    assertEquals(List.of("42"), rows("SELECT writetime(b) FROM typed WHERE k = 3"));
  }

  @Test
  void batchesMixTextAndPreparedStatementsAndMayCountOrBeConditional() {
    PreparedStatement add = session.prepare("UPDATE hits SET n = n + ? WHERE page = 'home'");
    session.execute(
        BatchStatement.newInstance(
            BatchType.COUNTER,
            add.bind(2L),
            SimpleStatement.newInstance("UPDATE hits SET n = n + ? WHERE page = 'home'", 3L)));
    assertEquals(List.of("home,5"), rows("SELECT * FROM hits"));

    BatchStatement claim =
        BatchStatement.newInstance(
            BatchType.LOGGED,
            session
                .prepare("INSERT INTO updates (user, id) VALUES (?, 1) IF NOT EXISTS")
                .bind("cy"));
    assertTrue(session.execute(claim).wasApplied());
    assertFalse(session.execute(claim).wasApplied());
  }

  @Test
  void aPreparedSelectFollowsAChangeOfItsColumns() {
    session.execute("INSERT INTO changing (k, z) VALUES (1, 'last')");
    PreparedStatement select = session.prepare("SELECT * FROM changing");
    assertEquals(List.of("1,last"), text(session.execute(select.bind())));
    define("ALTER TABLE changing ADD a int");
    assertEquals(List.of("1,null,last"), text(session.execute(select.bind())));
  }

  @Test
  void versionThreeWorksToo() {
    DriverConfigLoader settings =
        DriverConfigLoader.programmaticBuilder()
            .withString(DefaultDriverOption.PROTOCOL_VERSION, "V3")
            .build();
    CqlSession old = Drivers.to(server).withConfigLoader(settings).build();
    try {
      old.execute(
          old.prepare("INSERT INTO shop.typed (k, o) VALUES (?, ?)").bind(4, List.of(1, 2)));
      assertEquals(List.of("[1, 2]"), text(old.execute("SELECT o FROM shop.typed WHERE k = 4")));
    } finally {
      old.closeAsync();
    }
  }
}
