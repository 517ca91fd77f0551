package org.thriftstore.store.cluster.mapping;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;
import static org.thriftstore.store.cluster.SampleTable.assertRefused;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.server.TestServer;
import org.thriftstore.store.Threads;
import org.thriftstore.store.cluster.LayoutsTest;
import org.thriftstore.store.cluster.SampleTable;
import org.thriftstore.store.cluster.TestCluster;
import org.thriftstore.tool.client.ThriftClient;

/** What is particular to tables that an upgrade left. {@link LayoutsTest} covers plain data. */
@Tag("cluster")
@ExtendWith(TestCluster.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class UpgradedTablesTest {
  private static final String KEYSPACE = "upgraded";
  private static final String SCHEMA =
      """
      TABLE upgraded.dynamic (key text, column1 text, value text, PRIMARY KEY (key, column1))
        WITH COMPACT STORAGE AND default_time_to_live = 5000;
      TABLE upgraded.hits (key text, column1 text, value counter, PRIMARY KEY (key, column1))
        WITH COMPACT STORAGE;
      TABLE upgraded.compact (key text PRIMARY KEY, "Home town" text, owner0 text, owner1 text,
        owner2 text, owner3 text) WITH COMPACT STORAGE;
      TABLE upgraded.dropped (key text PRIMARY KEY, "Home town" text, job text)
        WITH COMPACT STORAGE;
      INDEX compact_town ON upgraded.compact ("Home town");
      INDEX dropped_town ON upgraded.dropped ("Home town");
      TABLE upgraded.pairs (key text, column1 text, column2 text, value text,
        PRIMARY KEY (key, column1, column2));
      TABLE upgraded.marked (sensor text, at text, reading text, PRIMARY KEY (sensor, at))
        WITH comment = 'thriftstore:compact';
      TABLE upgraded.lookalike (sensor text, at text, value text, PRIMARY KEY (sensor, at));
      TABLE upgraded.names (key text, column1 text, column2 text,
        PRIMARY KEY (key, column1, column2)) WITH COMPACT STORAGE;
      TABLE upgraded.single (key text, column1 text, value text, PRIMARY KEY (key, column1))
        WITH comment = 'thriftstore:comparator=CompositeType(UTF8Type)';
      TABLE upgraded.mismarked (key text, column1 text, value text, PRIMARY KEY (key, column1))
        WITH comment = 'thriftstore:comparator=LongType';
      TABLE upgraded.cql3 (key text PRIMARY KEY, a text, b text);
      TABLE upgraded.mapped (key text, column1 text, value map<text, text>,
        PRIMARY KEY (key, column1))""";

  private TestCluster cluster;
  private TestServer gateway;
  private ThriftClient client;

  @BeforeAll
  void start(TestCluster shared) {
    cluster = shared;
    cluster.recreateKeyspace(KEYSPACE);
    Splitter.on(';').split(SCHEMA).forEach(definition -> cluster.cql("CREATE " + definition));
    cluster.cql("ALTER TABLE upgraded.dropped DROP COMPACT STORAGE");
    gateway = cluster.startGateway("<Storage/>");
    client = SampleTable.using(gateway.connect(), KEYSPACE);
  }

  @AfterAll
  void stop() {
    client.close();
    gateway.close();
    cluster.dropKeyspace(KEYSPACE);
  }

  @Test
  void thriftAndCqlSeeTheSameData() {
    cluster.cql(
        "INSERT INTO upgraded.dropped (key, job, column1, value) VALUES ('both', 'cook', 'age', 0x39)");
    SampleTable dropped = family("dropped");
    dropped.put("both", "Home town", "Bern", 1);
    dropped.put("both", "zone", "1", 1);
    assertEquals("Home town=Bern age=9 job=cook zone=1", dropped.row("both"));
    assertEquals(
        List.of("Bern age", "Bern zone"),
        cluster
            .cql("SELECT \"Home town\", column1 FROM upgraded.dropped WHERE key = 'both'")
            .stream()
            .map(row -> row.getString(0) + " " + row.getString(1))
            .toList());
  }

  @Test
  void aCellWrittenBeforeItsColumnWasDeclaredIsStillOneCell() {
    cluster.cql(
        "UPDATE upgraded.dropped USING TIMESTAMP 5 SET value = 0x31 WHERE key = 'early' AND column1 = 'job'");
    SampleTable dropped = family("dropped");
    assertEquals("job=1", dropped.row("early"));
    dropped.put("early", "job", "2", 6);
    assertEquals("job=2", dropped.row("early"));
    client.call(new ModernCall.Remove(utf8("early"), dropped.path("job"), 7, ONE));
    assertEquals("", dropped.row("early"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"compact", "dropped"})
  void theTablesOwnIndexIsUsed(String table) {
    SampleTable people = family(table);
    List.of("ann", "bo", "cy").forEach(key -> people.put(key, "Home town", "Oslo", 1));
    people.put("bo", "Home town", "Rome", 2);
    if (table.equals("dropped")) {
      List.of("x", "y").forEach(column -> people.put("ann", column, "", 1));
    }
    assertEquals(List.of("ann", "cy"), people.keysWith("Home town", "Oslo"));
    assertEquals(table + "_town", people.definition(KEYSPACE).columnMetadata().get(0).indexName());
  }

  @Test
  void anIndexAndSettingsCanChangeButNotTheTypes() {
    SampleTable people = family("dropped");
    people.put("dee", "job", "pilot", 1);
    CfDef before = people.definition(KEYSPACE);
    ColumnDef job = new ColumnDef(utf8("job"), "UTF8Type", IndexType.KEYS, "by_job", null);
    update(
        before
            .with("column_metadata", List.of(before.columnMetadata().get(0), job))
            .with("gc_grace_seconds", 77));
    assertEquals(List.of("dee"), people.keysWith("job", "pilot"));
    assertEquals(77, people.definition(KEYSPACE).gcGraceSeconds());
    update(before);
    assertEquals(before, people.definition(KEYSPACE));
    assertRefused("cannot change", () -> update(before.with("column_metadata", List.of(job))));
  }

  @Test
  void theDefaultTimeToLiveAppliesUnlessAWriteGivesItsOwn() {
    SampleTable dynamic = family("dynamic");
    long now = System.currentTimeMillis() * 1000;
    dynamic.put("ttl", "default", "v", now);
    dynamic.put("ttl", new Column(utf8("own"), utf8("v"), now - 100_000_000, 60));
    dynamic.put("ttl", new Column(utf8("none"), utf8("v"), now, 0));
    assertEquals(5000, dynamic.get("ttl", "default").ttl(), 5);
    // Counted from the timestamp, so that the two add up to the time of expiry.
    assertEquals(160, dynamic.get("ttl", "own").ttl(), 5);
    assertNull(dynamic.get("ttl", "none").ttl());
  }

  @Test
  void aCounterCanBeRemoved() {
    SampleTable hits = family("hits");
    List.of("a", "a", "b").forEach(column -> hits.add("page", column, 2));
    client.call(new ModernCall.RemoveCounter(utf8("page"), hits.path("b"), ONE));
    assertEquals("a=4", hits.row("page"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dynamic", "compact", "dropped"})
  void oneWriterCreatesARowEvenIfEachWritesAnotherColumn(String table) throws Exception {
    List<String> winners = new CopyOnWriteArrayList<>();
    Threads.run(
        4,
        thread -> {
          try (ThriftClient own = SampleTable.using(gateway.connect(), KEYSPACE)) {
            if (new SampleTable(own, table).cas("race", "owner" + thread, "me")) {
              winners.add("owner" + thread);
            }
          }
        });
    assertEquals(1, winners.size());
    String owner = winners.get(0);
    assertFalse(family(table).cas("race", owner, "x", new Column(utf8(owner), utf8("you"), 0)));
    assertTrue(family(table).cas("race", owner, "us", new Column(utf8(owner), utf8("me"), 0)));
    assertEquals(owner + "=us", family(table).row("race"));
  }

  @Test
  void aCompactTableHasNoUndeclaredColumnsAndTakesNone() {
    SampleTable compact = family("compact");
    compact.put("plain", "owner0", "v", 1);
    assertEquals(
        Fault.NOT_FOUND,
        assertThrows(ThriftException.class, () -> compact.get("plain", "other")).fault());
    assertRefused("DROP COMPACT STORAGE", () -> compact.put("plain", "other", "v", 1));
    String longKey = "k".repeat(20_000);
    compact.put(longKey, "owner0", "v", 1);
    assertEquals("owner0=v", compact.row(longKey));
  }

  @Test
  void aNameThatCqlCannotKeepIsRefused() {
    Bytes prefix = Composites.of(utf8("a"));
    assertRefused("all 2", () -> family("pairs").put("k", new Column(prefix, utf8("v"), 1)));
    Bytes bound = Composites.build(false, List.of(utf8("a"), utf8("b")), Composites.End.AFTER);
    assertRefused(
        "end-of-component", () -> family("pairs").put("k", new Column(bound, utf8("v"), 1)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"lookalike", "cql3", "mapped", "mismarked"})
  void aTableThatThriftWouldMisreadIsRefusedByName(String table) {
    assertRefused("upgraded." + table + " cannot be served", () -> family(table).row("k"));
    String xml =
        "<Storage><Keyspaces><Keyspace Name='upgraded'><ColumnFamily Name='%s'/></Keyspace></Keyspaces></Storage>";
    OperatorException refusal =
        assertThrows(OperatorException.class, () -> cluster.startGateway(xml.formatted(table)));
    assertTrue(refusal.getMessage().contains("upgraded." + table), refusal.getMessage());
  }

  @Test
  void aCommentVouchesForATableWithNamesOfItsOwn() {
    update(family("marked").definition(KEYSPACE).with("comment", "Readings"));
    family("marked").put("s1", "noon", "21", 1);
    assertEquals("noon=21", family("marked").row("s1"));
  }

  @Test
  void aCommentTellsACompositeOfOneComponent() {
    update(family("single").definition(KEYSPACE).with("comment", "Tags"));
    cluster.cql("INSERT INTO upgraded.single (key, column1, value) VALUES ('k', 'a', 'v')");
    assertEquals(Composites.of(utf8("a")).toUtf8() + "=v", family("single").row("k"));
  }

  @Test
  void aTableWithoutValuesHoldsNames() {
    SampleTable names = family("names");
    Bytes prefix = Composites.of(utf8("a"));
    Bytes whole = Composites.of(utf8("a"), utf8("b"));
    names.put("k", new Column(whole, Bytes.EMPTY, 7));
    names.put("k", new Column(prefix, Bytes.EMPTY, 7));
    names.put("gone", new Column(whole, Bytes.EMPTY, 7));
    names.remove("gone", whole.toUtf8(), 8);
    assertEquals(prefix.toUtf8() + "= " + whole.toUtf8() + "=", names.row("k"));
    assertEquals("", names.row("gone"));
    assertRefused("must be empty", () -> names.put("k", new Column(whole, utf8("v"), 8)));
    assertRefused("DROP COMPACT STORAGE", () -> names.cas("new", whole.toUtf8(), ""));

    SampleTable.run(client, "ALTER TABLE names DROP COMPACT STORAGE");
    assertEquals(new Column(whole, Bytes.EMPTY, 7), names.get("k", whole.toUtf8()));
    assertTrue(names.cas("new", whole.toUtf8(), ""));
    assertEquals(whole.toUtf8() + "=", names.row("new"));
  }

  private SampleTable family(String name) {
    return new SampleTable(client, name);
  }

  private void update(CfDef definition) {
    client.call(new ModernCall.SystemUpdateColumnFamily(definition));
  }
}
