package org.thriftstore.cql.forward;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;
import static org.thriftstore.store.cluster.SampleTable.assertRefused;
import static org.thriftstore.store.cluster.SampleTable.prepare;
import static org.thriftstore.store.cluster.SampleTable.run;
import static org.thriftstore.store.cluster.SampleTable.show;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.server.TestServer;
import org.thriftstore.store.SettableClock;
import org.thriftstore.store.cluster.GatewayFixture;
import org.thriftstore.store.cluster.SampleTable;
import org.thriftstore.tool.client.ThriftClient;

/** What old applications send, and the newer types, reach the cluster as they were meant. */
class ForwardedStatementsTest extends GatewayFixture {
  private static final String KEYSPACE = "forwarded";

  ForwardedStatementsTest() {
    super(KEYSPACE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          read_repair_chance = 1.0E-1 AND dclocal_read_repair_chance=0.000000 AND gc_grace_seconds=7 | gc_grace_seconds | 7
          COMPACT STORAGE AND CLUSTERING ORDER BY (c DESC) AND replicate_on_write='true' AND comment='a''b'; | comment | a'b
          populate_io_cache_on_flush=false AND index_interval=128 AND caching='rows_only' | caching | {keys=NONE, rows_per_partition=ALL}
          caching = '{"keys":"ALL", "rows_per_partition":"9"}' AND speculative_retry='99.0PERCENTILE' | caching | {keys=ALL, rows_per_partition=9}
          compression = {'sstable_compression': 'DeflateCompressor', 'chunk_length_kb': 32, 'crc_check_chance': 0.5} | compression | {chunk_length_in_kb=32, class=org.apache.cassandra.io.compress.DeflateCompressor}
          compression = {'sstable_compression': ''} | compression | {enabled=false}
          compaction = {'class': 'DateTieredCompactionStrategy', 'base_time_seconds': '60', 'min_threshold': 6} | compaction | TimeWindowCompactionStrategy
          compaction = {'class': 'SizeTieredCompactionStrategy', 'cold_reads_to_omit': 0.05} AND default_time_to_live = 9 | default_time_to_live | 9
          """)
  void oldTableOptionsAreTranslatedOrDropped(String options, String setting, String value) {
    String name = "options" + Integer.toHexString(options.hashCode());
    run(
        client,
        "CREATE TABLE %s (k int, c int, v int, PRIMARY KEY (k, c)) WITH %s"
            .formatted(name, options));
    String query =
        "SELECT %s FROM system_schema.tables WHERE keyspace_name = 'forwarded' AND table_name = '%s'";
    String stored = String.valueOf(cluster.cql(query.formatted(setting, name)).get(0).getObject(0));
    assertTrue(stored.contains(value), stored);
  }

  @Test
  void aChangeOfOptionsThatAreGoneOnlyNeedsItsTable() {
    run(client, "CREATE TABLE tuned (k int PRIMARY KEY) WITH read_repair_chance = 0.1");
    run(client, "ALTER TABLE tuned WITH read_repair_chance = 1");
    assertRefused(
        "unconfigured", () -> run(client, "ALTER TABLE absent WITH read_repair_chance = 1"));
    assertRefused("Unknown property", () -> run(client, "ALTER TABLE tuned WITH no_such = 1"));
  }

  @Test
  void theTimeFunctionsThatCassandra5RemovedStillAnswer() {
    run(client, "CREATE TABLE moments (id timeuuid PRIMARY KEY, dateof text)");
    run(
        client,
        "INSERT INTO moments (id, dateof) VALUES (13814000-1dd2-11b2-8080-808080808080, 'dateOf(')");
    String epoch = Bytes.ofLong(0).toUtf8();
    assertEquals(
        "dateOf(id)=%s unixTimestampOf(id)=%s dateof=dateOf(".formatted(epoch, epoch),
        show(run(client, "SELECT DATEOF (id), unixTimestampOf(id), dateOf FROM moments")));
  }

  @ParameterizedTest
  @ValueSource(ints = {-600, 600})
  void writesKeepTheirOrderWhateverTheGatewaysClockSays(int secondsAhead) {
    run(client, "CREATE TABLE IF NOT EXISTS stamped (k int PRIMARY KEY, v text)");
    SettableClock wrong = new SettableClock();
    wrong.advanceSeconds(secondsAhead);
    try (TestServer skewed = TestServer.start("<Storage/>", cluster.overrides(), wrong);
        ThriftClient writer = SampleTable.using(skewed.connect(), KEYSPACE)) {
      for (String value : List.of("'e'", "'d'", "'c' IF v = 'd'", "'b'", "'a' IF v = 'b'")) {
        run(
            writer,
            "UPDATE stamped SET v = "
                + value.substring(0, 3)
                + " WHERE k = 1"
                + value.substring(3));
        assertEquals("v=" + value.charAt(1), show(run(writer, "SELECT v FROM stamped")));
      }
    }
  }

  @Test
  void aPreparedStatementFollowsATableThatIsMadeAgain() {
    run(client, "CREATE TABLE remade (k int PRIMARY KEY, v text)");
    String insert = "INSERT INTO remade (k, v) VALUES (1, ?)";
    assertTrue(prepare(client, insert).variableTypes().get(0).endsWith("UTF8Type"));
    run(client, "DROP TABLE remade");
    run(client, "CREATE TABLE remade (k int PRIMARY KEY, v bigint)");
    assertTrue(prepare(client, insert).variableTypes().get(0).endsWith("LongType"));
  }

  @Test
  void userTypesAreInTheCatalogAndInCompactTables() {
    run(client, "CREATE TYPE pair (a text)");
    run(
        client,
        "CREATE TABLE pairs (k text, c text, v frozen<pair>, PRIMARY KEY (k, c)) WITH COMPACT STORAGE");
    run(client, "INSERT INTO pairs (k, c, v) VALUES ('k', 'c', {a: 'x'})");
    assertEquals(
        Bytes.fromHex("0000000178"), new SampleTable(client, "pairs").get("k", "c").value());
    String types =
        "SELECT type_name FROM system.schema_usertypes WHERE keyspace_name = 'forwarded'";
    assertTrue(show(run(client, types)).contains("type_name=pair"));
    assertRefused(
        "Static column s cannot",
        () -> run(client, "CREATE TABLE bad (k int, s int STATIC, PRIMARY KEY (k, s))"));
  }

  @Test
  void theTypesOf22PassInTheirThriftForms() {
    run(client, "CREATE TYPE point (x smallint, tags set<text>)");
    run(
        client,
        "CREATE TABLE typed (k tinyint PRIMARY KEY, d date, f frozen<list<text>>, l list<frozen<set<text>>>, p frozen<point>, t tuple<time, text>)");
    List<Bytes> values =
        Stream.of(
                "80000001",
                "00000001 00000001 61",
                "0001 0009 00000001 00000001 61",
                "00000002 0007 00000009 00000001 00000001 61",
                "00000008 0000000000000001 00000001 61")
            .map(hex -> Bytes.fromHex(hex.replace(" ", "")))
            .toList();
    int id =
        prepare(client, "INSERT INTO typed (k, d, f, l, p, t) VALUES (1, ?, :named, ?, ?, ?)")
            .itemId();
    client.call(new ModernCall.ExecutePreparedCql3Query(id, values, ONE));

    CqlResult result = run(client, "SELECT d, f AS alias, l, p, t FROM typed");
    List<Column> columns = result.rows().get(0).columns();
    assertEquals(values, columns.stream().map(Column::value).toList());
    assertEquals(
        List.of(
            "SimpleDateType",
            "FrozenType(ListType(UTF8Type))",
            "ListType(FrozenType(SetType(UTF8Type)))",
            "UserType(forwarded,706f696e74,78:ShortType,74616773:SetType(UTF8Type))",
            "TupleType(TimeType,UTF8Type)"),
        columns.stream()
            .map(column -> result.schema().valueTypes().get(column.name()))
            .map(type -> type.replace("org.apache.cassandra.db.marshal.", ""))
            .toList());
  }
}
