package org.thriftstore.cql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.thriftstore.cql.EngineFixture.number;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.RequestException;

/** What a script cannot show: the passing of time, and clients that run at once. */
class TimeAndRacesTest {
  private static EngineFixture db;
  private static ExecutorService clients;

  @BeforeAll
  static void start() {
    db = new EngineFixture();
    clients = Executors.newFixedThreadPool(4);
  }

  @AfterAll
  static void stop() {
    clients.shutdownNow();
    db.close();
  }

  @Test
  void eachCellExpiresOnItsOwnAndAnInsertedRowWithItsMarker() {
    db.run("CREATE TABLE t (k int, c int, s int STATIC, v int, PRIMARY KEY (k, c))");
    db.run("INSERT INTO t (k, c, v) VALUES (1, 1, 1) USING TTL 10");
    db.run("INSERT INTO t (k, c) VALUES (1, 2)");
    db.run("UPDATE t USING TTL 20 SET v = 2, s = 2 WHERE k = 1 AND c = 2");
    String query = "SELECT c, ttl(s), ttl(v) FROM t";
    pass(4);
    assertEquals(List.of("1,16,6", "2,16,16"), db.rows(query));
    pass(6);
    assertEquals(List.of("2,10,10"), db.rows(query));
    pass(10);
    assertEquals(List.of("2,null,null"), db.rows(query));
  }

  @Test
  void aConditionalWriteTakesEffectUnderAStillClockAndOverLaterTimestamps() {
    db.run("CREATE TABLE stamped (k int PRIMARY KEY, v int)");
    IntStream.of(7, 8, 9).forEach(v -> db.run("INSERT INTO stamped (k, v) VALUES (1, " + v + ")"));
    db.run("UPDATE stamped SET v = 1 WHERE k = 1 IF v = 9");

    String ahead = " USING TIMESTAMP " + (db.now.get().toEpochMilli() + 5000) * 1000;
    db.run("DELETE FROM stamped" + ahead + " WHERE k = 2");
    db.run("INSERT INTO stamped (k, v) VALUES (2, 2) IF NOT EXISTS");
    db.run("INSERT INTO stamped (k, v) VALUES (3, 9)" + ahead);
    db.run("UPDATE stamped SET v = 3 WHERE k = 3 IF v = 9");
    db.run("INSERT INTO stamped (k, v) VALUES (4, 9)" + ahead);
    db.run("DELETE FROM stamped WHERE k = 4 IF EXISTS");
    assertEquals(
        List.of("1,1", "2,2", "3,3"), db.rows("SELECT k, v FROM stamped WHERE k IN (1, 2, 3, 4)"));
  }

  @Test
  void theTablesTimeToLiveAppliesUnlessAWriteGivesItsOwn() {
    db.run("CREATE TABLE brief (k int PRIMARY KEY, v int) WITH default_time_to_live = 30");
    db.run("INSERT INTO brief (k, v) VALUES (1, 1)");
    db.run("INSERT INTO brief (k, v) VALUES (2, 1) USING TTL 0");
    db.run("INSERT INTO brief (k, v) VALUES (3, 1) IF NOT EXISTS USING TTL 5");
    assertEquals(
        List.of("30", "null", "5"), db.rows("SELECT ttl(v) FROM brief WHERE k IN (1, 2, 3)"));
    pass(30);
    assertEquals(List.of("2"), db.rows("SELECT k FROM brief"));
  }

  @Test
  void nowIsUniqueAndRisingAndLiesInItsMillisecond() {
    db.run("CREATE TABLE events (k int, id timeuuid, n int, other uuid, PRIMARY KEY (k, id))");
    pass(1);
    for (int n = 0; n < 5; n++) {
      db.run("INSERT INTO events (k, id, n, other) VALUES (1, now(), ?, uuid())", number(n));
    }
    long millis = db.now.get().toEpochMilli();
    assertEquals(
        IntStream.range(0, 5).mapToObj(n -> n + "," + millis).toList(),
        db.rows(
            "SELECT n, unixTimestampOf(id) FROM events WHERE k = 1"
                + " AND id >= minTimeuuid('now') AND id <= maxTimeuuid('now')"));
    assertEquals(5, Set.copyOf(db.rows("SELECT other FROM events")).size());
  }

  @Test
  void racingConditionsLoseNoUpdateAndAReaderNeverSeesHalfABatch() {
    db.run("CREATE TABLE ledger (k int, entry int, last int STATIC, PRIMARY KEY (k, entry))");
    db.run("INSERT INTO ledger (k, entry, last) VALUES (1, 0, 0)");
    Runnable appendFifty =
        () -> {
          for (int appended = 0; appended < 50; ) {
            String[] newest =
                db.rows("SELECT entry, last FROM ledger WHERE k = 1 ORDER BY entry DESC LIMIT 1")
                    .get(0)
                    .split(",", -1);
            assertEquals(newest[0], newest[1]);
            int last = Integer.parseInt(newest[1]);
            List<String> outcome =
                db.rows(
                    "BEGIN BATCH UPDATE ledger SET last = :next WHERE k = 1 IF last = :last;"
                        + " INSERT INTO ledger (k, entry) VALUES (1, :next) APPLY BATCH",
                    number(last).named("last"),
                    number(last + 1).named("next"));
            appended += outcome.equals(List.of("true")) ? 1 : 0;
          }
        };
    Stream.generate(() -> CompletableFuture.runAsync(appendFifty, clients))
        .limit(4)
        .toList()
        .forEach(CompletableFuture::join);
    assertEquals(List.of("201"), db.rows("SELECT count(*) FROM ledger"));
  }

  @Test
  void aReversedReadGivesUpOnStaticValuesThatNeverHoldStill() {
    db.run("CREATE TABLE restless (k int, c int, s int STATIC, PRIMARY KEY (k, c))");
    db.beforeSlice = () -> db.run("UPDATE restless SET s = 1 WHERE k = 1");
    try {
      RequestException refusal =
          assertThrows(
              RequestException.class,
              () -> db.rows("SELECT s FROM restless WHERE k = 1 ORDER BY c DESC"));
      assertEquals(RequestException.Kind.UNAVAILABLE, refusal.kind());
    } finally {
      db.beforeSlice = () -> {};
    }
  }

  private static void pass(int seconds) {
    db.now.updateAndGet(now -> now.plusSeconds(seconds));
  }
}
