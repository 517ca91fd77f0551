package org.thriftstore.protocol.thrift;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.protocol.thrift.Structs.EVERYTHING;
import static org.thriftstore.protocol.thrift.Structs.ONE;
import static org.thriftstore.protocol.thrift.Structs.assertInvalid;
import static org.thriftstore.protocol.thrift.Structs.indexed;
import static org.thriftstore.protocol.thrift.Structs.keys;
import static org.thriftstore.protocol.thrift.Structs.names;
import static org.thriftstore.protocol.thrift.Structs.ofCounters;
import static org.thriftstore.protocol.thrift.Structs.parent;
import static org.thriftstore.protocol.thrift.Structs.standard;
import static org.thriftstore.protocol.thrift.Structs.superTable;
import static org.thriftstore.protocol.thrift.Structs.text;
import static org.thriftstore.protocol.thrift.Structs.texts;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.db.NodeSettings;
import org.thriftstore.db.access.AllowAll;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.CatalogCodec;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.TriggerDef;
import org.thriftstore.store.Threads;

class SchemaCallsTest extends SharedNodeTest {
  private static final String MARSHAL = "org.apache.cassandra.db.marshal.";

  private ModernClient client;

  @BeforeEach
  void createKeyspace() {
    client = node.withKeyspace(standard("Plain").with("comparator_type", "AsciiType"));
  }

  private String add(CfDef family) {
    return client.call(
        new ModernCall.SystemAddColumnFamily(family.with("keyspace", client.keyspace())));
  }

  private void update(CfDef family) {
    client.call(new ModernCall.SystemUpdateColumnFamily(family));
  }

  @Test
  void everyFieldOfACfDefReadsBackAsSet() {
    CfDef set =
        new CfDef(
            client.keyspace(),
            "Full",
            "Super",
            MARSHAL + "LongType",
            MARSHAL + "UTF8Type",
            "é",
            1.0,
            2.0,
            0.3,
            List.of(new ColumnDef(text("n"), MARSHAL + "Int32Type")),
            4,
            MARSHAL + "AsciiType",
            1005,
            6,
            7,
            8,
            9,
            10,
            11,
            0.12,
            false,
            0.13,
            MARSHAL + "UUIDType",
            "a.Provider",
            text("id"),
            "a.Strategy",
            Map.of("size", "14"),
            15,
            Map.of("sstable_compression", "a.Compressor"),
            0.16,
            "ROWS_ONLY",
            0.17,
            true,
            18,
            19,
            20,
            "21.0ms",
            List.of(new TriggerDef("t", Map.of("class", "a.Trigger"))),
            "22",
            23,
            24);
    add(set);
    assertEquals(set, client.describe("Full"));
    update(client.describe("Full"));
    assertEquals(set, client.describe("Full"));
  }

  @Test
  void shortNamesAndDefaultsReadBackAsCassandraSpellsThem() {
    add(
        standard("Short")
            .with("caching", "all")
            .with("compaction_strategy", "LeveledCompactionStrategy")
            .with("speculative_retry", "90percentile")
            .with("column_metadata", List.of(indexed("a b", "LongType"))));
    CfDef described = client.describe("Short");
    assertEquals(MARSHAL + "UTF8Type", described.comparatorType());
    assertEquals("ALL", described.caching());
    assertEquals(
        "org.apache.cassandra.db.compaction.LeveledCompactionStrategy",
        described.compactionStrategy());
    assertEquals("90.0PERCENTILE", described.speculativeRetry());
    assertEquals("Short_ab_idx", described.columnMetadata().get(0).indexName());
    assertEquals(text("key"), described.keyAlias());
    assertEquals(864_000, described.gcGraceSeconds());
  }

  @Test
  void theReplicationFactorServesOldAndNewClients() {
    String name = client.keyspace();
    assertEquals(
        Map.of("replication_factor", "3"),
        updateKeyspace(new KsDef(name, "SimpleStrategy", null, 3, List.of(), true))
            .strategyOptions());
    assertEquals(
        5,
        updateKeyspace(
                new KsDef(
                    name, "SimpleStrategy", Map.of("replication_factor", "3"), 5, List.of(), true))
            .replicationFactor());
    assertEquals(
        2,
        updateKeyspace(
                new KsDef(
                    name, "SimpleStrategy", Map.of("replication_factor", "2"), 5, List.of(), true))
            .replicationFactor());

    Map<String, String> centers = Map.of("east", "2", "west", "1");
    KsDef described =
        updateKeyspace(new KsDef(name, "NetworkTopologyStrategy", centers, null, List.of(), false));
    assertEquals(
        new KsDef(
            name,
            "org.apache.cassandra.locator.NetworkTopologyStrategy",
            centers,
            3,
            List.of(client.describe("Plain")),
            false),
        described);
  }

  private KsDef updateKeyspace(KsDef definition) {
    client.call(new ModernCall.SystemUpdateKeyspace(definition));
    return client.call(new ModernCall.DescribeKeyspace(definition.name()));
  }

  @Test
  void aChangeIsUsableAtOnceOnOtherConnectionsUnderOneVersion() {
    ModernClient other = new ModernClient(node.connect(true), client.keyspace());
    Set<String> before = other.call(new ModernCall.DescribeSchemaVersions()).keySet();
    String version = add(standard("New"));
    other.put("New", "k", "a=1", 1);
    assertEquals(
        Map.of(version, List.of("127.0.0.1")), other.call(new ModernCall.DescribeSchemaVersions()));
    assertFalse(before.contains(version));
  }

  @Test
  void aFamilyMadeAgainIsEmpty() {
    client.put("Plain", "k", "a=1", 1);
    client.call(new ModernCall.SystemDropColumnFamily("Plain"));
    assertInvalid("unconfigured columnfamily Plain", () -> client.row("Plain", "k"));
    add(standard("Plain"));
    assertEquals("", client.row("Plain", "k"));
    client.call(new ModernCall.SystemDropKeyspace(client.keyspace()));
    assertInvalid("does not exist", () -> client.row("Plain", "k"));
  }

  @Test
  void anUpdateMayNotMakeStoredCellsUnreadable() {
    client.put("Plain", "k", "a=1", 1);
    CfDef plain = client.describe("Plain");
    assertInvalid(
        "comparators do not match", () -> update(plain.with("comparator_type", "LongType")));
    assertInvalid("types do not match", () -> update(plain.with("column_type", "Super")));
    assertInvalid("counters", () -> update(ofCounters(plain)));
    update(plain.with("comparator_type", "UTF8Type"));
    assertEquals("a=1", client.row("Plain", "k"));
  }

  @Test
  void anEmptyFamilyCanBecomeOneOfCounters() {
    update(ofCounters(client.describe("Plain")));
    client.add(parent("Plain", null), "k", "a", 2);
    assertEquals("a+2", client.row("Plain", "k"));
  }

  @Test
  void aWriteAndAChangeToCountersNeverBothSucceed() throws Exception {
    ModernClient writer = new ModernClient(node.connect(true), client.keyspace());
    for (int round = 0; round < 30; round++) {
      String name = "Raced" + round;
      add(standard(name));
      CfDef counters = ofCounters(client.describe(name));
      long delayNanos = round * 50_000L;
      CyclicBarrier start = new CyclicBarrier(2);
      AtomicInteger refusals = new AtomicInteger();
      Threads.run(
          2,
          thread -> {
            start.await();
            try {
              if (thread == 0) {
                update(counters);
              } else {
                LockSupport.parkNanos(delayNanos);
                writer.put(name, "k", "a=1", 1);
              }
            } catch (ThriftException e) {
              refusals.incrementAndGet();
            }
          });
      assertEquals(1, refusals.get(), name);
    }
  }

  @Test
  void aSharedStoreRefusesAChangeToCounters(@TempDir Path directory) {
    NodeSettings shared = new NodeSettings("Test", List.of(), "", 32, /* sharesStore= */ true);
    try (TestNode gateway =
        new TestNode(directory, Partitioners.BYTE_ORDERED, new AllowAll(), shared)) {
      ModernClient other = gateway.withKeyspace(standard("Plain"));
      CfDef counters = ofCounters(other.describe("Plain"));
      assertInvalid("Drop it", () -> other.call(new ModernCall.SystemUpdateColumnFamily(counters)));
    }
  }

  @Test
  void indexOptionsReadBackUnsetEmptyOrFilled() {
    List<ColumnDef> columns =
        List.of(
            new ColumnDef(text("a"), MARSHAL + "LongType", IndexType.KEYS, "unset", null),
            new ColumnDef(text("b"), MARSHAL + "LongType", IndexType.KEYS, "empty", Map.of()),
            new ColumnDef(
                text("c"), MARSHAL + "LongType", IndexType.KEYS, "filled", Map.of("x", "y")));
    add(standard("Indexed").with("column_metadata", columns));
    assertEquals(columns, client.describe("Indexed").columnMetadata());
    Catalog catalog = node.store().catalog();
    assertEquals(catalog, CatalogCodec.fromJson(CatalogCodec.toJson(catalog)));
  }

  @Test
  void invalidDefinitionsAreRefused() {
    assertInvalid("already existing", () -> add(standard("Plain")));
    assertInvalid("letters, digits or underscores", () -> add(standard("../up")));
    assertInvalid(
        "java.lang.String", () -> add(standard("A").with("comparator_type", "java.lang.String")));
    assertInvalid("Invalid column type", () -> add(standard("A").with("column_type", "Odd")));
    assertInvalid(
        "not a valid comparator",
        () -> add(standard("A").with("comparator_type", "CounterColumnType")));
    assertInvalid(
        "super column families",
        () -> add(superTable("A").with("column_metadata", List.of(indexed("a", "LongType")))));
    assertInvalid(
        "non counter column",
        () ->
            add(
                ofCounters(standard("A"))
                    .with("column_metadata", List.of(new ColumnDef(text("a"), "LongType")))));
    assertInvalid(
        "compaction threshold", () -> add(standard("A").with("min_compaction_threshold", 40)));
    assertInvalid(
        "case-insensitively unique",
        () ->
            client.call(
                new ModernCall.SystemAddKeyspace(
                    KsDef.simple("KS" + client.keyspace().substring(2), 1, List.of()))));
  }

  @Test
  void theSystemKeyspaceCanBeListedAndReadButNotChanged() {
    assertTrue(
        client.call(new ModernCall.DescribeKeyspaces()).stream()
            .anyMatch(keyspace -> keyspace.name().equals("system")));
    ModernClient system = new ModernClient(node.connect(true), "system");
    assertTrue(system.row("schema_keyspaces", client.keyspace()).contains("SimpleStrategy"));
    assertTrue(
        system
            .scan("schema_keyspaces", keys("", "", 1000), names())
            .contains(client.keyspace() + "[]"));
    assertInvalid("not user-modifiable", () -> system.put("schema_keyspaces", "k", "a=1", 1));
    assertInvalid(
        "not user-modifiable", () -> system.call(new ModernCall.SystemDropKeyspace("system")));
  }

  @Test
  void aCqlTableIsHiddenButItsCellsCanBeReadAndWritten() {
    var clustering =
        new org.thriftstore.model.schema.DeclaredColumn(
            text("c"),
            Types.UTF8,
            org.thriftstore.model.schema.DeclaredColumn.Role.CLUSTERING,
            0,
            null);
    Table table =
        Table.builder(client.keyspace(), "cql")
            .layout(Layout.CQL)
            .comparator(CompositeType.of(Types.UTF8, Types.UTF8))
            .columns(
                List.of(
                    clustering,
                    org.thriftstore.model.schema.DeclaredColumn.regular(text("n"), Types.INT32)))
            .build();
    node.store()
        .changeCatalog(
            catalog -> catalog.with(catalog.keyspaces().get(client.keyspace()).with(table)));
    putCell(Bytes.EMPTY, "row", "");
    putCell(Bytes.ofInt(1), "row", "n");
    assertEquals(
        2, client.call(new ModernCall.GetCount(text("k"), parent("cql", null), EVERYTHING, ONE)));
    assertInvalid("failed validation", () -> putCell(text("x"), "row", "n"));
    assertInvalid("no column other", () -> putCell(Bytes.EMPTY, "row", "other"));
    assertInvalid("Not enough components", () -> putCell(Bytes.EMPTY, "row"));
    assertInvalid("CQL3 table", () -> update(standard("cql").with("keyspace", client.keyspace())));
    assertEquals(
        1, client.call(new ModernCall.DescribeKeyspace(client.keyspace())).cfDefs().size());
  }

  @Test
  void anIndexOnCountersReadsBackAndIsNeverSearched() {
    add(
        Structs.ofCounters(standard("Hits"))
            .with("column_metadata", List.of(Structs.indexed("n", "CounterColumnType"))));
    client.add(new ColumnParent("Hits"), "k", "n", 2);
    assertEquals(IndexType.KEYS, client.describe("Hits").columnMetadata().get(0).indexType());
    assertEquals(List.of(), node.store().catalog().table(client.keyspace(), "Hits").indexes());
  }

  @Test
  void aFalsePositiveChanceOfZeroMeansTheDefault() {
    add(standard("Old").with("bloom_filter_fp_chance", 0.0));
    assertNull(client.describe("Old").bloomFilterFpChance());
  }

  @ParameterizedTest
  @CsvSource({
    "SimpleStrategy, east, 1, requires a replication_factor",
    "SimpleStrategy, replication_factor, many, must be numeric",
    "SimpleStrategy, replication_factor, -1, non-negative",
    "NetworkTopologyStrategy, replication_factor, 1, not NetworkTopologyStrategy",
    "NetworkTopologyStrategy, east, x, must be numeric",
    "org.apache.cassandra.locator.NoSuchStrategy, replication_factor, 1, Unable to find",
    "LocalStrategy, replication_factor, 1, reserved"
  })
  void replicationThatCassandraRefusesIsRefused(
      String strategy, String option, String value, String words) {
    Function<String, KsDef> named =
        name -> new KsDef(name, strategy, Map.of(option, value), null, List.of(), true);
    assertInvalid(words, () -> client.call(new ModernCall.SystemAddKeyspace(named.apply("Bad"))));
    assertInvalid(
        words,
        () -> client.call(new ModernCall.SystemUpdateKeyspace(named.apply(client.keyspace()))));
  }

  private void putCell(Bytes value, String... components) {
    Bytes name = Composites.build(false, texts(components), Composites.End.EXACT);
    client.mutate("cql", "k", Mutation.of(new Column(name, value, 1)));
  }
}
