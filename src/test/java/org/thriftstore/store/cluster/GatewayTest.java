package org.thriftstore.store.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;
import static org.thriftstore.store.cluster.SampleTable.assertRefused;

import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.server.TestServer;
import org.thriftstore.store.Threads;
import org.thriftstore.store.cluster.catalog.SchemaReader;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.tool.client.ThriftClient;

/** Two gateways side by side on one cluster. */
@Tag("cluster")
@ExtendWith(TestCluster.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GatewayTest {
  private static final String KEYSPACE = "Shop";
  private static final String XML =
      """
      <Storage>
        <Keyspaces>
          <Keyspace Name="Shop">
            <ColumnFamily Name="Items" CompareWith="UTF8Type" Comment="It's &quot;quoted&quot;"/>
            <ColumnFamily Name="Orders" CompareWith="UTF8Type"/>
            <ReplicaPlacementStrategy>org.apache.cassandra.locator.RackUnawareStrategy</ReplicaPlacementStrategy>
            <ReplicationFactor>1</ReplicationFactor>
          </Keyspace>
        </Keyspaces>
        <AdvertisedAddress>gateway1.test, gateway2.test</AdvertisedAddress>
      </Storage>
      """;

  private final List<TestServer> gateways = new CopyOnWriteArrayList<>();
  private TestCluster cluster;
  private ThriftClient first;
  private ThriftClient second;

  @BeforeAll
  void startTogether(TestCluster shared) throws Exception {
    cluster = shared;
    cluster.dropKeyspace(KEYSPACE);
    Threads.run(2, thread -> gateways.add(cluster.startGateway(XML)));
    first = connect(0);
    second = connect(1);
  }

  @AfterAll
  void stop() {
    first.close();
    second.close();
    gateways.forEach(TestServer::close);
    cluster.dropKeyspace(KEYSPACE);
  }

  @Test
  void aSchemaChangeIsInForceOnTheOtherGatewayWhenItsCallReturns() {
    SampleTable there = new SampleTable(second, "Fresh");
    assertRefused("unconfigured columnfamily Fresh", () -> there.row("k"));
    CfDef definition = CfDef.of(KEYSPACE, "Fresh");
    first.call(new ModernCall.SystemAddColumnFamily(definition));
    there.put("k", "a", "1", 1);
    first.call(
        new ModernCall.SystemUpdateColumnFamily(
            definition.with("default_validation_class", "LongType")));
    assertRefused("failed validation", () -> there.put("k", "a", "2", 2));
    first.call(new ModernCall.SystemDropColumnFamily("Fresh"));
    assertRefused("unconfigured columnfamily Fresh", () -> there.row("k"));
    assertEquals(
        first.call(new ModernCall.DescribeSchemaVersions()),
        second.call(new ModernCall.DescribeSchemaVersions()));
  }

  @Test
  void anIndexAddedUnderAnotherGatewaysWritesMissesNone() throws Exception {
    AtomicBoolean added = new AtomicBoolean();
    List<String> written = new CopyOnWriteArrayList<>();
    SampleTable orders = new SampleTable(second, "Orders");
    ColumnDef state = new ColumnDef(utf8("state"), "UTF8Type", IndexType.KEYS, "by_state", null);
    CfDef indexed = orders.definition(KEYSPACE).with("column_metadata", List.of(state));
    Threads.run(
        2,
        thread -> {
          if (thread == 0) {
            first.call(new ModernCall.SystemUpdateColumnFamily(indexed));
            added.set(true);
          }
          for (int i = 0; thread == 1 && i < 3000 && !added.get(); i++) {
            orders.put("order" + i, "state", "open", 1);
            written.add("order" + i);
            Thread.sleep(2);
          }
        });
    assertEquals(written.stream().sorted().toList(), orders.keysWith("state", "open"));

    // Of two values with one timestamp the greater wins, in the index too, however long they are.
    String stem = "x".repeat(300);
    List.of("b", "c", "a").forEach(end -> orders.put("tie", "state", stem + end, 1));
    assertEquals(List.of("tie"), orders.keysWith("state", stem + "c"));
    assertEquals(List.of(), orders.keysWith("state", stem + "b"));
  }

  @Test
  void oneOfTheWritersOnEitherGatewayCreatesARow() throws Exception {
    List<String> winners = new CopyOnWriteArrayList<>();
    Threads.run(
        4,
        thread -> {
          try (ThriftClient own = connect(thread % 2)) {
            if (new SampleTable(own, "Items").cas("race", "owner" + thread, "me")) {
              winners.add("owner" + thread + "=me");
            }
          }
        });
    assertEquals(List.of(new SampleTable(first, "Items").row("race")), winners);
  }

  @Test
  void aTableThatIsBeingMadeOrDroppedIsNeverSeenInPart() throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    Threads.run(
        2,
        thread -> {
          if (thread == 0) {
            for (int i = 0; i < 6; i++) {
              cluster.cql(
                  "CREATE TABLE \"Shop\".brief (key blob, column1 text, value blob, PRIMARY KEY (key, column1))");
              cluster.cql("DROP TABLE \"Shop\".brief");
            }
            done.set(true);
          } else {
            try (ClusterConnection connection =
                new ClusterConnection(cluster.options(), Clock.systemUTC())) {
              SchemaReader reader = new SchemaReader(connection, connection.firstNode());
              for (int i = 0; i < 2000 && !done.get(); i++) {
                Table seen = reader.read(new Catalog(Map.of())).catalog().table(KEYSPACE, "brief");
                assertNull(seen == null ? null : seen.refusal());
              }
            }
          }
        });
  }

  @Test
  void aStartAltersAndDropsNothing() {
    UUID before = clusterSchemaVersion();
    String edited =
        XML.replace("<ReplicationFactor>1", "<ReplicationFactor>3")
            .replace("It's", "It was")
            .replaceAll("<ColumnFamily Name=\"Orders\".*", "");
    cluster.startGateway(edited).close();
    assertEquals(before, clusterSchemaVersion());
    assertEquals("It's \"quoted\"", new SampleTable(first, "Items").definition(KEYSPACE).comment());
  }

  @Test
  void anotherPartitionerStopsTheStart() {
    String xml = "<Storage><Partitioner>OrderPreservingPartitioner</Partitioner></Storage>";
    OperatorException refusal =
        assertThrows(OperatorException.class, () -> cluster.startGateway(xml));
    assertTrue(refusal.getMessage().contains("RandomPartitioner"), refusal.getMessage());
  }

  @Test
  void theRingNamesTheGateways() {
    assertEquals(
        List.of("gateway1.test", "gateway2.test"),
        first.call(new ModernCall.DescribeRing(KEYSPACE)).stream()
            .flatMap(range -> range.rpcEndpoints().stream())
            .distinct()
            .sorted()
            .toList());
  }

  @Test
  void replicationAndConsistencyAreTheClusters() {
    cluster.dropKeyspace("Thrice");
    try (ThriftClient client = gateways.get(0).connect()) {
      KsDef keyspace = KsDef.simple("Thrice", 3, List.of(CfDef.of("Thrice", "T")));
      client.call(new ModernCall.SystemAddKeyspace(keyspace));
      SampleTable table = new SampleTable(SampleTable.using(client, "Thrice"), "T");
      table.put("k", "a", "1", 1);
      Column column = new Column(utf8("a"), utf8("2"), 2);
      ModernCall.Insert atQuorum =
          new ModernCall.Insert(utf8("k"), table.parent(), column, ConsistencyLevel.QUORUM);
      assertEquals(
          Fault.UNAVAILABLE,
          assertThrows(ThriftException.class, () -> client.call(atQuorum)).fault());
      assertEquals("a=1", table.row("k"));
      client.call(new ModernCall.SystemDropKeyspace("Thrice"));
    }
  }

  @Test
  void theClustersOwnKeyspacesAreOutOfReach() {
    assertRefused("does not exist", () -> SampleTable.using(first, "system_auth"));
    KsDef keyspace = KsDef.simple("system_auth", 1, List.of(CfDef.of("system_auth", "T")));
    assertRefused(
        "belongs to the cluster", () -> first.call(new ModernCall.SystemAddKeyspace(keyspace)));
  }

  @Test
  void onlyAnAtomicBatchHasTheClustersSizeLimit() {
    Map<Bytes, Map<String, List<Mutation>>> batch = new HashMap<>();
    Column column = new Column(utf8("c"), utf8("v".repeat(1000)), 1);
    IntStream.range(0, 300)
        .forEach(i -> batch.put(utf8("bulk" + i), Map.of("Items", List.of(Mutation.of(column)))));
    ModernCall.MultigetCount count =
        new ModernCall.MultigetCount(
            List.copyOf(batch.keySet()),
            new SampleTable(second, "Items").parent(),
            SampleTable.ALL,
            ONE);

    assertRefused(
        "Batch too large", () -> first.call(new ModernCall.AtomicBatchMutate(batch, ONE)));
    assertEquals(0, second.call(count).values().stream().mapToInt(cells -> cells).sum());
    first.call(new ModernCall.BatchMutate(batch, ONE));
    assertEquals(300, second.call(count).values().stream().mapToInt(cells -> cells).sum());
  }

  @Test
  void aBatchWithATimestampThatTheClusterWouldReplaceWritesNothing() {
    List<Mutation> good = List.of(Mutation.of(new Column(utf8("a"), utf8("v"), 1)));
    List<Mutation> bad = List.of(Mutation.of(new Column(utf8("a"), utf8("v"), Long.MIN_VALUE)));
    ModernCall.BatchMutate batch =
        new ModernCall.BatchMutate(
            Map.of(utf8("good"), Map.of("Items", good), utf8("bad"), Map.of("Items", bad)), ONE);
    assertRefused("timestamp", () -> first.call(batch));
    assertEquals("", new SampleTable(first, "Items").row("good"));
  }

  @Test
  void aCopiedColumnKeepsBothOfItsTimesToLive() {
    Column copied = new Column(utf8("a"), utf8("v"), 1L, 600, 9000);
    new SampleTable(first, "Items").put("copied", copied);
    assertEquals(copied, new SampleTable(second, "Items").get("copied", "a"));
  }

  @Test
  void aWideRowIsReadInPages() {
    List<Mutation> columns =
        IntStream.range(10_000, 22_000)
            .mapToObj(i -> Mutation.of(new Column(utf8("c" + i), Bytes.EMPTY, 1)))
            .toList();
    first.call(new ModernCall.BatchMutate(Map.of(utf8("wide"), Map.of("Items", columns)), ONE));
    assertEquals(
        columns.stream().map(Mutation::columnOrSupercolumn).toList(),
        new SampleTable(second, "Items").slice("wide"));
  }

  private ThriftClient connect(int gateway) {
    return SampleTable.using(gateways.get(gateway).connect(), KEYSPACE);
  }

  private UUID clusterSchemaVersion() {
    return cluster.cql("SELECT schema_version FROM system.local").get(0).getUuid(0);
  }
}
