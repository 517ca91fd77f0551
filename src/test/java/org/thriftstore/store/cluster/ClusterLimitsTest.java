package org.thriftstore.store.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;
import static org.thriftstore.store.cluster.SampleTable.assertRefused;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.SuperColumn;
import org.thriftstore.server.TestServer;
import org.thriftstore.store.SettableClock;
import org.thriftstore.tool.client.ThriftClient;

/**
 * Calls that meet the limits of a node: its heap, its largest request, its tombstones, and 2038.
 */
class ClusterLimitsTest extends GatewayFixture {
  private static final String KEYSPACE = "limits";
  private static final int TOO_MANY_TOMBSTONES = TestCluster.MAX_TOMBSTONES + 500;

  ClusterLimitsTest() {
    super(KEYSPACE, "plain", "large", "expiring", "marked", "unmarked", "numbers");
  }

  @BeforeAll
  void addTables() {
    client.call(
        new ModernCall.SystemAddColumnFamily(
            CfDef.of(KEYSPACE, "supers")
                .with("column_type", "Super")
                .with("subcomparator_type", "LongType")));
  }

  @Test
  void aBatchWithARowThatTheClusterRefusesWritesNothing() {
    int twentyYears = (int) TimeUnit.DAYS.toSeconds(20 * 365);
    Column late = new Column(utf8("c"), utf8("v"), 1L, twentyYears);
    Map<Bytes, Map<String, List<Mutation>>> batch = new LinkedHashMap<>();
    batch.put(
        utf8("good"), Map.of("plain", List.of(Mutation.of(new Column(utf8("c"), utf8("v"), 1)))));
    batch.put(utf8("late"), Map.of("plain", List.of(Mutation.of(late))));
    assertRefused("2038", () -> client.call(new ModernCall.BatchMutate(batch, ONE)));
    assertEquals("", table("plain").row("good"));
  }

  @Test
  void aRowsMarkNeverExpiresTooLateForTheCluster() {
    int untilJustBefore = (int) (Integer.MAX_VALUE - System.currentTimeMillis() / 1000 - 86_400);
    table("plain").put("soon enough", new Column(utf8("c"), utf8("v"), 1L, untilJustBefore));
    assertEquals(untilJustBefore, table("plain").get("soon enough", "c").ttl());
  }

  @Test
  void aRowThatIsLargerThanANodesHeapAllowsIsCountedByAGatewayThatHasNotSeenIt() {
    byte[] value = new byte[1 << 20];
    for (int i = 0; i < 400; i++) {
      table("large").put("k", new Column(utf8("c" + i), Bytes.wrap(value), 1));
    }
    try (TestServer fresh = cluster.startGateway("<Storage/>");
        ThriftClient reader = SampleTable.using(fresh.connect(), KEYSPACE)) {
      assertEquals(400, new SampleTable(reader, "large").count("k"));
    }
    client.call(new ModernCall.Truncate("large"));
  }

  @Test
  void aLongKeyIsSentOnceForAllItsColumns() {
    String key = "k".repeat(1000);
    List<Column> columns =
        IntStream.range(20_000, 40_000)
            .mapToObj(i -> new Column(utf8("c" + i), utf8("é" + i), -i))
            .toList();
    table("plain").putAll(key, columns.stream());
    assertEquals(
        columns, table("plain").slice(key).stream().map(ColumnOrSuperColumn::column).toList());
  }

  @Test
  void soIsALongSuperColumnName() {
    Bytes name = utf8("n".repeat(20_000));
    List<Column> columns =
        IntStream.range(0, 1000)
            .mapToObj(i -> new Column(Bytes.ofLong(i), Bytes.EMPTY, 1L, 600))
            .toList();
    Mutation mutation =
        Mutation.of(ColumnOrSuperColumn.of(new SuperColumn(utf8("short"), columns)));
    Mutation longName =
        Mutation.of(ColumnOrSuperColumn.of(new SuperColumn(name, columns.subList(0, 300))));
    client.call(
        new ModernCall.BatchMutate(
            Map.of(name, Map.of("supers", List.of(mutation, longName))), ONE));
    assertEquals(
        List.of(longName.columnOrSupercolumn(), mutation.columnOrSupercolumn()),
        table("supers").slice(name.toUtf8()));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anExpiredColumnIsOneTombstone(boolean clockTimestamps) {
    SettableClock clock = new SettableClock();
    long timestamp = clockTimestamps ? clock.seconds() * 1_000_000 : 1;
    String key = "queue" + clockTimestamps;
    try (TestServer timed = TestServer.start("<Storage/>", cluster.overrides(), clock);
        ThriftClient own = SampleTable.using(timed.connect(), KEYSPACE)) {
      SampleTable table = new SampleTable(own, "expiring");
      table.putAll(
          key,
          IntStream.range(0, TestCluster.MAX_TOMBSTONES - 500)
              .mapToObj(i -> new Column(utf8("c" + i), Bytes.EMPTY, timestamp, 600)));
      table.put(key, "last", "v", 1);
      clock.advanceSeconds(599);
      assertEquals(600, table.get(key, "c0").ttl());
      clock.advanceSeconds(1);
      assertEquals("last=v", table.row(key));
    }
  }

  @Test
  void tombstonesAmongLiveColumnsArePassedInSmallerPages() {
    List<Mutation> mutations = new ArrayList<>();
    for (int i = 10_000; i < 10_000 + 2 * TOO_MANY_TOMBSTONES; i++) {
      mutations.add(
          i % 1000 == 0
              ? Mutation.of(new Column(utf8("c" + i), Bytes.EMPTY, 1))
              : deletionOf("c" + i));
    }
    client.call(
        new ModernCall.BatchMutate(Map.of(utf8("sparse"), Map.of("plain", mutations)), ONE));
    assertEquals(11, table("plain").count("sparse"));
  }

  @Test
  void aCasOnANamedColumnMeetsNoneOfItsRowsTombstones() {
    List<Mutation> deletions =
        IntStream.range(0, TOO_MANY_TOMBSTONES).mapToObj(i -> deletionOf("c" + i)).toList();
    client.call(
        new ModernCall.BatchMutate(Map.of(utf8("drained"), Map.of("plain", deletions)), ONE));
    table("plain").put("drained", "tail", "1", 1);
    assertTrue(table("plain").cas("drained", "tail", "2", new Column(utf8("tail"), utf8("1"), 0)));
    assertEquals(utf8("2"), table("plain").get("drained", "tail").value());
  }

  @Test
  void anIndexIsFilledPastMoreDeletedCellsThanOneReadMayMeet() {
    Map<Bytes, Map<String, List<Mutation>>> batch = new HashMap<>();
    for (int i = 0; i < 2 * TOO_MANY_TOMBSTONES; i++) {
      batch.put(utf8("gone" + i), Map.of("marked", List.of(deletionOf("town"))));
    }
    client.call(new ModernCall.BatchMutate(batch, ONE));
    table("marked").put("ann", "town", "Oslo", 1);
    declare("marked", indexed("town", "UTF8Type"));
    assertEquals(List.of("ann"), table("marked").keysWith("town", "Oslo"));
  }

  @Test
  void anIndexThatCannotBeFilledIsRefusedAndTakenBack() {
    cluster.cql(
        IntStream.range(0, TOO_MANY_TOMBSTONES)
            .mapToObj(i -> "0x" + Bytes.ofInt(i).toHex())
            .collect(
                Collectors.joining(
                    ",",
                    "DELETE value FROM limits.unmarked WHERE column1 = 'town' AND key IN (",
                    ")")));
    CfDef before = table("unmarked").definition(KEYSPACE);
    assertRefused("could not be filled", () -> declare("unmarked", indexed("town", "UTF8Type")));
    assertEquals(before, table("unmarked").definition(KEYSPACE));
    assertEquals(
        List.of(),
        cluster.cql(
            "SELECT * FROM system_schema.indexes WHERE keyspace_name = 'limits' AND table_name = 'unmarked'"));
  }

  @Test
  void anIndexFindsANumberHoweverItWasSpelt() {
    declare("numbers", indexed("age", "IntegerType"), indexed("price", "DecimalType"));
    SampleTable table = table("numbers");
    table.put("a", new Column(utf8("age"), Bytes.fromHex("fb"), 1));
    table.put("b", new Column(utf8("age"), Bytes.ofInt(-5), 1));
    table.put("c", new Column(utf8("age"), Bytes.ofLong(-5), 1));
    table.put("d", new Column(utf8("age"), Bytes.ofInt(0xfb), 1));
    assertEquals(List.of("a", "b", "c"), table.keysWith("age", Bytes.fromHex("fffb")));
    List.of("10", "10.00", "1E+1", "10.01")
        .forEach(
            price -> table.put(price, new Column(utf8("price"), Types.DECIMAL.parse(price), 1)));
    assertEquals(
        List.of("10", "10.00", "1E+1"), table.keysWith("price", Types.DECIMAL.parse("10.0")));
  }

  private void declare(String name, ColumnDef... columns) {
    CfDef definition = table(name).definition(KEYSPACE).with("column_metadata", List.of(columns));
    client.call(new ModernCall.SystemUpdateColumnFamily(definition));
  }

  private static ColumnDef indexed(String name, String type) {
    return new ColumnDef(utf8(name), type, IndexType.KEYS, null, null);
  }

  private static Mutation deletionOf(String name) {
    return Mutation.of(new Deletion(1L, null, SlicePredicate.names(List.of(utf8(name)))));
  }
}
