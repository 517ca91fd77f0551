package org.thriftstore.cql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.cql.EngineFixture.number;
import static org.thriftstore.cql.EngineFixture.options;

import com.google.common.collect.Lists;
import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.cql.engine.LocalEngine;
import org.thriftstore.db.Session;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestMemory;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionFormat;

class PreparedStatementTest {
  private static final BoundValue NULL = BoundValue.of(null);

  private static EngineFixture db;

  @BeforeAll
  static void start() {
    db = new EngineFixture();
    db.run("CREATE TABLE t (a int, b int, c int, v int, m map<int, int>, PRIMARY KEY ((a, b), c))");
  }

  @AfterAll
  static void stop() {
    db.close();
  }

  @Test
  void markersAreDescribedInTheOrderOfTheText() {
    Prepared update =
        prepare("UPDATE t USING TTL ? SET m[?] = :score WHERE b = ? AND c = ? AND a = ? IF v IN ?");
    assertEquals(
        List.of(
            "[ttl] int",
            "key(m) int",
            "score int",
            "b int",
            "c int",
            "a int",
            "in(v) frozen<list<int>>"),
        Lists.transform(update.markers(), it -> it.name() + " " + CqlTypes.nameOf(it.type())));
    assertEquals(List.of(5, 3), update.partitionKeyMarkers());
    Prepared select = prepare("SELECT v AS x FROM t WHERE a = 1 AND b = ? LIMIT ?");
    assertEquals(List.of(), select.partitionKeyMarkers());
    assertEquals(List.of(new ColumnSpec("ks", "t", "x", Types.INT32)), select.resultColumns());
  }

  @Test
  void namedValuesMayComeInAnyOrderAndServeSeveralMarkers() {
    String insert = "INSERT INTO t (a, b, c, v) VALUES (:key, :key, ?, :v)";
    db.run(insert, number(3).named("v"), number(2).named("c"), number(1).named("key"));
    assertEquals(List.of("2,3"), db.rows("SELECT c, v FROM t WHERE a = 1 AND b = 1"));
    assertRefused("no value is named c", () -> db.run(insert, number(1).named("key")));
  }

  @Test
  void nullDeletesAndUnsetLeavesAlone() {
    String update =
        "UPDATE t USING TTL ? AND TIMESTAMP ? SET v = ?, m = ? WHERE a = 2 AND b = 2 AND c = ?";
    String select = "SELECT v FROM t WHERE a = 2 AND b = 2 LIMIT ?";
    BoundValue unset = BoundValue.UNSET;
    db.run(update, unset, unset, number(5), NULL, number(1));
    db.run(update, unset, unset, unset, unset, number(1));
    assertEquals(List.of("5"), db.rows(select, unset));
    db.run(update, unset, unset, NULL, unset, number(1));
    assertEquals(List.of(), db.rows(select, unset));
    assertRefused(
        "unset value for column c", () -> db.run(update, unset, unset, NULL, NULL, unset));
    assertRefused("null value of TTL", () -> db.run(update, NULL, unset, NULL, NULL, number(1)));
  }

  @Test
  void boundValuesAreCheckedAgainstTheirTypes() {
    String insert = "INSERT INTO t (a, b, c, v, m) VALUES (3, 3, 3, ?, ?)";
    Bytes text = Bytes.utf8("x");
    BoundValue textMap = BoundValue.of(CollectionFormat.NATIVE.pack(List.of(text, text), 2));
    assertRefused("Expected 4 or 0 byte int", () -> db.run(insert, BoundValue.of(text), NULL));
    assertRefused("Expected 4 or 0 byte int", () -> db.run(insert, NULL, textMap));
    assertRefused("Not enough bytes", () -> db.run(insert, NULL, number(Integer.MAX_VALUE)));
    assertRefused("2 markers(?) in CQL but 1 bound", () -> db.run(insert, NULL));
    assertEquals(List.of(), db.rows("SELECT * FROM t WHERE a = 3 AND b = 3"));
  }

  @Test
  void aListMayGiveTheChoicesOfIn() {
    db.run("UPDATE t SET v = 1 WHERE a = 4 AND b IN (1, 2, 3) AND c = 1");
    Bytes choices = CollectionFormat.NATIVE.pack(List.of(Bytes.ofInt(3), Bytes.ofInt(1)), 1);
    assertEquals(
        List.of("1", "3"),
        db.rows("SELECT b FROM t WHERE a = 4 AND b IN ?", BoundValue.of(choices)));
  }

  @Test
  void aBatchMixesTextAndPreparedWritesAtTheClientsTimestamp() {
    Bytes insert = prepare("INSERT INTO t (a, b, c, v) VALUES (5, 5, ?, 0)").id();
    Batch.Entry first = new Batch.PreparedEntry(insert, List.of(number(1)));
    Batch.Entry second =
        new Batch.TextEntry(
            "UPDATE t SET v = ? WHERE a = 5 AND b = 5 AND c = 2", List.of(number(9)));
    QueryOptions at42 =
        new QueryOptions(
            List.of(),
            Consistency.ONE,
            Consistency.SERIAL,
            0,
            null,
            42L,
            CollectionFormat.NATIVE,
            RequestMemory.UNBOUNDED);
    Batch withRead =
        new Batch(
            Batch.Kind.LOGGED, List.of(first, new Batch.TextEntry("SELECT * FROM t", List.of())));
    String select = "SELECT c, v, writetime(v) FROM t WHERE a = 5 AND b = 5";
    assertRefused(
        "only UPDATE, INSERT and DELETE", () -> db.engine.batch(db.session, withRead, at42));
    assertEquals(List.of(), db.rows(select));
    db.engine.batch(db.session, new Batch(Batch.Kind.LOGGED, List.of(first, second)), at42);
    assertEquals(List.of("1,0,42", "2,9,42"), db.rows(select));
  }

  @Test
  void aStatementIsForgottenWhenItsTablesColumnsChange() {
    String create = "CREATE TABLE changing (k int PRIMARY KEY, v int)";
    String insert = "INSERT INTO changing (k, v) VALUES (1, ?)";
    db.run(create);
    Bytes id = prepare(insert).id();

    db.run("ALTER TABLE changing WITH default_time_to_live = 9");
    db.run("TRUNCATE changing");
    execute(id, number(8));
    assertEquals(List.of("8,9"), db.rows("SELECT v, ttl(v) FROM changing"));

    for (List<String> change :
        List.of(
            List.of("ALTER TABLE changing ADD w int"),
            List.of("CREATE INDEX ON changing (w)"),
            List.of("DROP TABLE changing", create),
            List.of("DROP TABLE changing"))) {
      prepare(insert);
      change.forEach(db::run);
      assertEquals(id, assertThrows(UnpreparedException.class, () -> execute(id, NULL)).id());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INSERT INTO t (a, c) VALUES (1, 1)              | Missing mandatory PRIMARY KEY part b
          UPDATE t SET v = 1 WHERE a = 1 AND b = 1        | Missing mandatory PRIMARY KEY part c
          BEGIN BATCH DELETE FROM t WHERE a = 1 APPLY BATCH | Missing mandatory PRIMARY KEY part b
          SELECT * FROM t WHERE v = 1                     | for non secondary index queries
          TRUNCATE absent                                 | unconfigured columnfamily absent
          """)
  void someFaultsAreRefusedOnlyWhenTheStatementRuns(String statement, String words) {
    Bytes id = prepare(statement).id();

    assertRefused(words, () -> execute(id));
  }

  @Test
  void aWrongTableOrCollectionIsRefusedWhenItIsPrepared() {
    assertRefused("No PRIMARY KEY", () -> prepare("CREATE TABLE keyless (k int)"));
    assertRefused(
        "null is not supported inside",
        () -> prepare("UPDATE t SET m = {1: null} WHERE a = 1 AND b = 1 AND c = 1"));
  }

  @Test
  void oneMarkerMayGiveSeveralClusteringColumns() {
    db.run("CREATE TABLE grid (k int, x int, y int, PRIMARY KEY (k, x, y))");
    for (int cell = 0; cell < 4; cell++) {
      db.run("INSERT INTO grid (k, x, y) VALUES (1, ?, ?)", number(cell / 2), number(cell % 2));
    }
    String select = "SELECT x, y FROM grid WHERE k = 1 AND (x, y) ";
    Bytes first = Bytes.fromHex("0000000400000000" + "0000000400000001");
    Bytes second = Bytes.fromHex("0000000400000001" + "0000000400000000");
    BoundValue both = BoundValue.of(CollectionFormat.NATIVE.pack(List.of(second, first), 1));

    assertEquals(List.of("1,0", "1,1"), db.rows(select + "> ?", BoundValue.of(first)));
    assertEquals(List.of("0,1", "1,0"), db.rows(select + "IN ?", both));
    assertEquals(List.of("0,0", "1,0"), db.rows(select + "IN (?, (0, 0))", BoundValue.of(second)));
    ColumnSpec marker = prepare(select + "IN ?").markers().get(0);
    assertEquals("in(x,y)", marker.name());
    assertEquals("FrozenType(ListType(TupleType(Int32Type,Int32Type)))", marker.type().shortName());
    assertRefused("but got 1", () -> db.run(select + "> ?", BoundValue.of(first.slice(0, 8))));
    assertRefused("Not enough bytes", () -> db.run(select + "> ?", number(9)));
    assertRefused("Invalid null value", () -> db.run(select + "> ?", NULL));
  }

  @Test
  void aListIsReadOnceHoweverManyOfItsItemsAStatementSets() {
    db.run("CREATE TABLE lists (k int PRIMARY KEY, l list<int>)");
    db.run("INSERT INTO lists (k, l) VALUES (1, [0, 0, 0, 0])");
    long before = db.cellsRead.get();

    db.run("UPDATE lists SET l[0] = 1, l[1] = 2, l[2] = 3, l = l - [9] WHERE k = 1");

    assertEquals(4, db.cellsRead.get() - before);
  }

  @Test
  void aStatementKeepsTheKeyspaceThatItWasPreparedIn() {
    Bytes id = prepare("SELECT * FROM t WHERE a = 9 AND b = 9").id();
    Session other =
        db.database.newSession(InetAddress.getLoopbackAddress(), InetAddress.getLoopbackAddress());
    assertInstanceOf(Result.Rows.class, db.engine.executePrepared(other, id, options()));
    assertRefused(
        "No keyspace has been specified", () -> db.engine.prepare(other, "SELECT * FROM t"));
  }

  @Test
  void theLeastUsedStatementsMakeRoomForNewOnes() {
    CqlEngine small = new LocalEngine(db.database, new CqlLimits(99_000, 1000, 10, 5000, 20_000));
    Bytes used = small.prepare(db.session, "SELECT a FROM t LIMIT 1").id();
    Bytes unused = small.prepare(db.session, "SELECT b FROM t LIMIT 1").id();
    for (int limit = 1; limit < 20; limit++) {
      small.prepare(db.session, "SELECT c FROM t LIMIT " + limit);
      small.executePrepared(db.session, used, options());
    }
    assertThrows(
        UnpreparedException.class, () -> small.executePrepared(db.session, unused, options()));
    assertRefused(
        "over the limit of 20000",
        () -> small.prepare(db.session, "SELECT a FROM t" + " ".repeat(20_000)));
  }

  @Test
  void aWriteThatMultipliesPastTheLimitIsRefusedWhole() {
    CqlEngine small = new LocalEngine(db.database, new CqlLimits(1000, 1000, 10, 2000, 1));
    String update = "UPDATE t SET m = {1: 1, 2: 2, 3: 3} WHERE a = 6 AND b IN (%s) AND c = 1";
    small.execute(db.session, update.formatted("1"), options());
    assertRefused(
        "over the limit of 2000 bytes",
        () -> small.execute(db.session, update.formatted("2, 3, 4, 5, 6, 7, 8, 9"), options()));
    assertEquals(List.of("1"), db.rows("SELECT b FROM t WHERE a = 6 AND b IN (1, 2, 9)"));
  }

  private static Prepared prepare(String statement) {
    return db.engine.prepare(db.session, statement);
  }

  private static void execute(Bytes id, BoundValue... values) {
    db.engine.executePrepared(db.session, id, options(values));
  }

  private static void assertRefused(String words, Executable request) {
    String message = assertThrows(RequestException.class, request).getMessage();
    assertTrue(message.contains(words), message);
  }
}
