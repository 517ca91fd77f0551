package org.thriftstore.cql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.SetType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CqlPreparedResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.server.TestServer;

/** The Thrift calls that carry CQL, and one data set under both APIs. */
class OverThriftTest {
  private static final String MARSHAL = "org.apache.cassandra.db.marshal.";
  private static final Bytes KEY = Bytes.utf8("k");

  private static TestServer server;
  private static ScriptConnection cql;

  @BeforeAll
  static void start() {
    server = TestServer.start("<Storage/>");
    cql = new ScriptConnection(server.connect()).inNewKeyspace("ks");
    cql.execute("CREATE TABLE one (k text PRIMARY KEY)");
    cql.execute("INSERT INTO one (k) VALUES ('é')");
  }

  @AfterAll
  static void stop() {
    cql.close();
    server.close();
  }

  @Test
  void aColumnFamilyIsKeyColumnsAndValueUntilTheyAreRenamed() {
    create(table("wide").with("comparator_type", "CompositeType(UTF8Type,LongType)"));
    insert("wide", null, Composites.of(Bytes.utf8("a"), Bytes.ofLong(1)), "thrift");
    cql.execute("INSERT INTO wide (key, column1, column2, value) VALUES ('k', 'a', 0, 'c')");
    assertEquals(
        List.of(
            "key text | column1 text | column2 bigint | value text",
            "k | a | 0 | c",
            "k | a | 1 | thrift"),
        cql.answer("SELECT * FROM wide"));
    cql.execute("ALTER TABLE wide RENAME column2 TO at");
    assertEquals(
        List.of("thrift"),
        cql.rows("SELECT value FROM wide WHERE key = 'k' AND column1 = 'a' AND at > 0"));
    assertEquals(2, slice("wide").size());
  }

  @Test
  void declaredColumnsAreNamedByTheComparatorAndHideTheRest() {
    ColumnDef age = new ColumnDef(Bytes.utf8("Age"), "UTF8Type", null, null, null);
    ColumnDef key = new ColumnDef(Bytes.utf8("key"), "LongType", null, null, null);
    create(
        table("ascii")
            .with("comparator_type", "AsciiType")
            .with("column_metadata", List.of(age, key)));
    create(table("bytes").with("column_metadata", List.of(age)));
    insert("ascii", null, Bytes.utf8("undeclared"), "x");
    assertEquals(List.of(), cql.rows("SELECT * FROM ascii"));
    insert("ascii", null, age.name(), "41");
    insert("bytes", null, age.name(), "42");
    assertEquals(List.of("key text | Age text", "k | 41"), cql.answer("SELECT * FROM ascii"));
    assertEquals(List.of("41"), cql.rows("SELECT Age FROM ascii"));
    assertEquals(List.of("42"), cql.rows("SELECT \"416765\" FROM bytes"));
  }

  @Test
  void aCellWithACollectionsValidatorIsABlob() {
    create(table("lists").with("default_validation_class", "ListType(Int32Type)"));
    insert("lists", null, Bytes.fromHex("01"), "\0\0\0\0");
    assertEquals(List.of("value blob", "00000000"), cql.answer("SELECT value FROM lists"));
  }

  @Test
  void aSuperColumnFamilyHasTwoClusteringColumnsAndBothAreNeeded() {
    create(table("nested").with("column_type", "Super"));
    insert("nested", Bytes.fromHex("01"), Bytes.fromHex("02"), "thrift");
    cql.execute("INSERT INTO nested (key, column1, column2, value) VALUES ('k', 0x03, 0x04, 'c')");
    assertEquals(
        List.of("k | 01 | 02 | thrift", "k | 03 | 04 | c"), cql.rows("SELECT * FROM nested"));
    assertRefused(
        "PRIMARY KEY part column2",
        () -> cql.execute("INSERT INTO nested (key, column1, value) VALUES ('k', 0x05, 'c')"));
    assertRefused(
        "empty name",
        () ->
            cql.execute(
                "INSERT INTO nested (key, column1, column2, value) VALUES ('k', 0x05, 0x, 'c')"));
    cql.execute("DELETE FROM nested WHERE key = 'k' AND column1 = 0x01");
    assertEquals(
        List.of(Bytes.fromHex("03")),
        Lists.transform(slice("nested"), it -> it.superColumn().name()));
  }

  @Test
  void aCqlTableIsSlicedAsStaticCellsThenMarkersColumnsAndElements() {
    cql.execute(
        "CREATE TABLE t (k text, c int, s text STATIC, m map<text, text>, v text, PRIMARY KEY (k, c))");
    cql.execute("INSERT INTO t (k, c, s, m, v) VALUES ('k', 1, 'S', {'a': 'A'}, 'V')");
    String staticCell = "ffff000000" + "00017300" + "=S";
    String row = "00040000000100";
    String element = row + "00016d00" + "00016100" + "=A";
    assertEquals(List.of(staticCell, row + "000000=", element, row + "00017600=V"), cells("t"));
    cql.execute("ALTER TABLE t DROP v");
    assertEquals(List.of(staticCell, row + "000000=", element), cells("t"));
  }

  @Test
  void aPreparedStatementTakesCollectionsWithShortLengths() {
    cql.execute("CREATE TABLE tags (k text PRIMARY KEY, tags set<text>)");
    CqlPreparedResult insert = prepare("INSERT INTO tags (k, tags) VALUES (:id, ?)");

    execute(insert.itemId(), KEY, Bytes.fromHex("0002" + "000162" + "000161"));
    assertEquals(
        Bytes.fromHex("0002" + "000161" + "000162"),
        cql.execute("SELECT tags FROM tags").rows().get(0).columns().get(0).value());
    cql.execute("DROP TABLE tags");
    assertRefused("ID " + insert.itemId() + " not found", () -> execute(insert.itemId(), KEY, KEY));
  }

  @Test
  void markersAreDescribedInCassandrasText() {
    cql.execute(
        "CREATE TABLE marked (k int, c int, s text STATIC, v text, m map<int, int>, PRIMARY KEY (k, c))"
            + " WITH CLUSTERING ORDER BY (c DESC)");
    cql.execute("CREATE INDEX ON marked (v)");

    CqlPreparedResult update =
        prepare("UPDATE marked USING TTL ? SET s = ?, v = ?, m = m - :gone WHERE k IN ? AND c = ?");

    assertEquals(
        List.of(
            "ColumnSpecification{name=[ttl], type=Int32Type}",
            "ColumnDefinition{name=s, type=UTF8Type, kind=STATIC, componentIndex=1, indexName=null, indexType=null}",
            "ColumnDefinition{name=v, type=UTF8Type, kind=REGULAR, componentIndex=1, indexName=marked_v_idx, indexType=COMPOSITES}",
            "ColumnSpecification{name=gone, type=FrozenType(SetType(Int32Type))}",
            "ColumnSpecification{name=in(k), type=FrozenType(ListType(Int32Type))}",
            "ColumnDefinition{name=c, type=ReversedType(Int32Type), kind=CLUSTERING_COLUMN, componentIndex=0, indexName=null, indexType=null}"),
        Lists.transform(update.variableNames(), name -> name.replace(MARSHAL, "")));
    assertEquals(
        MARSHAL + "FrozenType(" + new SetType(Types.INT32).className() + ")",
        update.variableTypes().get(3));
    assertEquals(
        List.of(
            "ColumnDefinition{name=k, type="
                + MARSHAL
                + "UTF8Type, kind=PARTITION_KEY, componentIndex=null, indexName=null, indexType=null}"),
        prepare("SELECT * FROM one WHERE k = ?").variableNames());
  }

  @Test
  void aCompactTableReadsBackTheFalsePositiveChanceOfItsStrategy() {
    String columns = " (k int PRIMARY KEY, v int) WITH COMPACT STORAGE";
    cql.execute("CREATE TABLE tiered" + columns);
    cql.execute(
        "CREATE TABLE leveled"
            + columns
            + " AND compaction = {'class': 'LeveledCompactionStrategy'}");

    assertEquals(
        List.of("0.1", "0.01"),
        cql.rows(
            "SELECT bloom_filter_fp_chance FROM system.schema_columnfamilies"
                + " WHERE keyspace_name = 'ks' AND columnfamily_name IN ('leveled', 'tiered')"));
  }

  @Test
  void statementsWhoseTextsHashAlikeKeepApart() {
    String first = "SELECT k AS \"Aa\" FROM one";
    String second = "SELECT k AS \"BB\" FROM one";
    assertEquals(first.hashCode(), second.hashCode());
    int firstId = prepare(first).itemId();
    int secondId = prepare(second).itemId();
    assertEquals("Aa text", ScriptConnection.lines(execute(firstId)).get(0));
    assertEquals("BB text", ScriptConnection.lines(execute(secondId)).get(0));
    assertEquals(secondId, prepare(second).itemId());
  }

  @Test
  void aCompressedStatementIsInflatedUpToTheLimit() throws IOException {
    String query = "SELECT k FROM one WHERE k = 'é'";
    for (boolean gzip : List.of(false, true)) {
      assertEquals(
          List.of("k text", "é"), ScriptConnection.lines(inflateAndRun(compress(query, gzip))));
    }
    Bytes bomb = compress(query + " ".repeat(CqlLimits.DEFAULT.maxStatementBytes()), false);
    assertRefused("over the limit", () -> inflateAndRun(bomb));
    assertRefused("Error deflating", () -> inflateAndRun(bomb.slice(0, 20)));
    assertRefused("Error deflating", () -> inflateAndRun(Bytes.utf8(query)));
  }

  @Test
  void onlyKnownVersionsOfCqlAreAccepted() {
    cql.client().call(new ModernCall.SetCqlVersion("3.0.0"));
    cql.client().call(new ModernCall.SetCqlVersion(CqlEngine.CQL_VERSION));

    assertRefused("not supported", () -> cql.client().call(new ModernCall.SetCqlVersion("3.4.0")));
    assertRefused("Invalid version", () -> cql.client().call(new ModernCall.SetCqlVersion("3")));
  }

  private static CfDef table(String name) {
    return CfDef.of("ks", name)
        .with("key_validation_class", "UTF8Type")
        .with("default_validation_class", "UTF8Type");
  }

  private static void create(CfDef table) {
    cql.client().call(new ModernCall.SystemAddColumnFamily(table));
  }

  private static void insert(String table, Bytes superColumn, Bytes name, String value) {
    Column column = new Column(name, Bytes.utf8(value), 1);
    cql.client()
        .call(
            new ModernCall.Insert(
                KEY, new ColumnParent(table, superColumn), column, ConsistencyLevel.ONE));
  }

  private static List<ColumnOrSuperColumn> slice(String table) {
    return cql.client()
        .call(
            new ModernCall.GetSlice(
                KEY, new ColumnParent(table), SlicePredicate.first(99), ConsistencyLevel.ONE));
  }

  private static List<String> cells(String table) {
    return Lists.transform(
        slice(table), it -> it.column().name().toHex() + "=" + it.column().value().toUtf8());
  }

  private static CqlPreparedResult prepare(String statement) {
    return cql.client()
        .call(new ModernCall.PrepareCql3Query(Bytes.utf8(statement), Compression.NONE));
  }

  private static CqlResult execute(int id, Bytes... values) {
    return cql.client()
        .call(new ModernCall.ExecutePreparedCql3Query(id, List.of(values), ConsistencyLevel.ONE));
  }

  private static CqlResult inflateAndRun(Bytes packed) {
    return cql.client()
        .call(new ModernCall.ExecuteCql3Query(packed, Compression.GZIP, ConsistencyLevel.ONE));
  }

  private static Bytes compress(String text, boolean gzip) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        gzip ? new GZIPOutputStream(packed) : new DeflaterOutputStream(packed)) {
      out.write(text.getBytes(UTF_8));
    }
    return Bytes.wrap(packed.toByteArray());
  }

  private static void assertRefused(String words, Executable call) {
    String why = assertThrows(ThriftException.class, call).why();
    assertTrue(why.contains(words), why);
  }
}
