package org.thriftstore.cql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.cql.EngineFixture.number;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.thriftstore.cql.engine.LocalEngine;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.types.collection.CollectionFormat;

/** What the scripts cannot show of user types, tuples, frozen collections and JSON. */
class StructuredValuesTest {
  private static EngineFixture db;

  @BeforeAll
  static void start() {
    db = new EngineFixture();
    db.run("CREATE TYPE point (x int, tags set<int>)");
    db.run(
        "CREATE TABLE t (k int PRIMARY KEY, p frozen<point>, f frozen<set<int>>, l list<int>, w text, d decimal)");
  }

  @AfterAll
  static void stop() {
    db.close();
  }

  @Test
  void markersStandInsideTuplesAndUserTypes() {
    String update = "UPDATE t SET p = {tags: ?, x: ?} WHERE k = fromJson(?)";
    assertEquals(
        List.of("p.tags frozen<set<int>>", "p.x int", "arg0(system.fromjson) text"),
        Lists.transform(
            db.engine.prepare(db.session, update).markers(),
            it -> it.name() + " " + CqlTypes.nameOf(it.type())));
    db.run(update, BoundValue.of(numbers(CollectionFormat.NATIVE, 2, 1)), number(7), text("1"));
    assertEquals(
        List.of("{\"x\": 7, \"tags\": [1, 2]}"), db.rows("SELECT toJson(p) FROM t WHERE k = 1"));
    assertRefused("Not enough bytes", "UPDATE t SET p = ? WHERE k = 1", number(9));
  }

  @Test
  void thriftMayBindAFrozenCollectionInEitherFormat() {
    for (CollectionFormat format : CollectionFormat.values()) {
      db.run("DELETE FROM t WHERE k = 2");
      QueryOptions options =
          QueryOptions.unpaged(
              List.of(BoundValue.of(numbers(format, 4, 3))),
              Consistency.ONE,
              CollectionFormat.THRIFT);
      db.engine.execute(db.session, "UPDATE t SET f = ? WHERE k = 2", options);
      assertEquals(List.of("[3, 4]"), db.rows("SELECT toJson(f) FROM t WHERE k = 2"));
    }
  }

  @Test
  void eachInsertOfABatchHasItsOwnBoundJson() {
    db.run(
        "BEGIN BATCH INSERT INTO t JSON ? INSERT INTO t JSON :row USING TTL ? APPLY BATCH",
        text("{\"k\": 3, \"w\": \"a\"}"),
        text("{\"k\": 4, \"w\": \"b\"}"),
        number(60));
    assertEquals(List.of("a,null", "b,60"), db.rows("SELECT w, ttl(w) FROM t WHERE k IN (3, 4)"));
    assertRefused("Got null for INSERT JSON", "INSERT INTO t JSON ?", BoundValue.of(null));
  }

  @Test
  void aCallIsNamedAsByTheFirstReleaseThatCouldRunIt() {
    String query =
        "SELECT intAsBlob(k), system.intAsBlob(k), MAX(blobAsInt(intAsBlob(k))), toDate(now()), count(1) FROM t";
    assertEquals(
        List.of(
            "intAsBlob(k)",
            "system.intasblob(k)",
            "system.max(system.blobasint(system.intasblob(k)))",
            "system.todate(system.now())",
            "count"),
        Lists.transform(db.engine.prepare(db.session, query).resultColumns(), ColumnSpec::name));
  }

  @Test
  void aStatementMustBePreparedAgainOnceItsTypeChanges() {
    db.run("CREATE TYPE growing (a int)");
    db.run("CREATE TABLE grows (k int PRIMARY KEY, v list<frozen<growing>>)");
    Bytes id = db.engine.prepare(db.session, "SELECT v FROM grows").id();
    db.run("ALTER KEYSPACE ks WITH durable_writes = true");
    db.run("ALTER TYPE growing ADD b int");
    assertThrows(
        UnpreparedException.class,
        () -> db.engine.executePrepared(db.session, id, EngineFixture.options()));
  }

  @Test
  void pagesOfSeveralInListsGiveEachRowOnce() {
    db.run("CREATE TABLE grid (a int, b int, c int, d int, PRIMARY KEY ((a, b), c, d))");
    for (int i = 0; i < 36; i++) {
      db.run(
          "INSERT INTO grid (a, b, c, d) VALUES (?, ?, ?, ?)",
          number(i % 2),
          number(i / 2 % 2),
          number(i / 4 % 3),
          number(i / 12));
    }
    String query = "SELECT * FROM grid WHERE a IN (1, 0) AND b IN (0, 1) AND c IN (2, 0) AND d > 0";
    List<List<Bytes>> rows = new ArrayList<>();
    Bytes state = null;
    do {
      Result.Rows page = db.query(query, EngineFixture.page(3, state));
      rows.addAll(page.rows());
      state = page.pagingState();
    } while (state != null);
    assertEquals(16, rows.size());
    assertEquals(db.query(query, EngineFixture.options()).rows(), rows);
  }

  @Test
  void jsonIsBoundedInDepthAndInValues() {
    assertRefused(
        "Expected a value of type int",
        "INSERT INTO t JSON ?",
        text("{\"k\": 5, \"l\": " + "[".repeat(1 << 20)));
    assertRefused(
        "over the limit of 250000 values",
        "INSERT INTO t JSON ?",
        text("{\"k\": 5, \"l\": [" + "1,".repeat(250_000) + "1]}"));
    assertRefused(
        "over the limit",
        "UPDATE t SET d = fromJson(?) WHERE k = 5",
        text('"' + "9".repeat(200_000) + '"'));
  }

  @Test
  void aShortQueryCannotAskForAVastAnswer() {
    db.run("UPDATE t SET w = 'a', d = 1e2000000000 WHERE k = 6");
    CqlEngine tight = new LocalEngine(db.database, new CqlLimits(1 << 20, 1000, 64, 10_000, 1));
    String escapes =
        "SELECT " + "toJson(".repeat(60) + "w" + ")".repeat(60) + " FROM t WHERE k = 6";
    RequestException refusal =
        assertThrows(
            RequestException.class,
            () -> tight.execute(db.session, escapes, EngineFixture.options()));
    assertTrue(
        refusal.getMessage().contains("JSON result is over the limit"), refusal.getMessage());
    assertRefused("exponent is over the limit", "SELECT sum(d) FROM t WHERE k = 6");
    db.run("CREATE TABLE cube (a int, b int, c int, PRIMARY KEY ((a, b, c)))");
    BoundValue many =
        BoundValue.of(numbers(CollectionFormat.NATIVE, IntStream.range(0, 5000).toArray()));
    assertRefused(
        "more combinations than the limit",
        "DELETE FROM cube WHERE a IN ? AND b IN ? AND c IN ?",
        many,
        many,
        many);
  }

  @Test
  void userTypesAreBoundedInSizeAndDepth() {
    db.run("CREATE TYPE wide0 (a int)");
    db.run("CREATE TYPE deep0 (a int)");
    for (int level = 1; level <= 10; level++) {
      db.run(
          "CREATE TYPE wide%d (a frozen<wide%d>, b frozen<wide%2$d>)".formatted(level, level - 1));
    }
    assertRefused(
        "over the limit of 262144", "CREATE TYPE wider (a frozen<wide10>, b frozen<wide10>)");
    assertRefused("over the limit of 262144", "ALTER TYPE wide0 ADD b tuple<point, point>");
    assertRefused(
        "over the limit", "ALTER TABLE t ADD v tuple<" + "wide10, ".repeat(50_000) + "int>");
    db.run("ALTER TYPE deep0 ADD b " + "tuple<".repeat(31) + "int" + ">".repeat(31));
    assertRefused("deeper than the limit of 32", "CREATE TYPE deep1 (a frozen<deep0>)");
  }

  private static Bytes numbers(CollectionFormat format, int... numbers) {
    return format.pack(IntStream.of(numbers).mapToObj(Bytes::ofInt).toList(), 1);
  }

  private static BoundValue text(String text) {
    return BoundValue.of(Bytes.utf8(text));
  }

  private static void assertRefused(String words, String statement, BoundValue... values) {
    String message =
        assertThrows(RequestException.class, () -> db.run(statement, values)).getMessage();
    assertTrue(message.contains(words), message);
  }
}
