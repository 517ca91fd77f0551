package org.thriftstore.cql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.cql.EngineFixture.number;
import static org.thriftstore.cql.EngineFixture.options;
import static org.thriftstore.cql.EngineFixture.page;
import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.cql.engine.LocalEngine;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestMemory;

class PagingTest {
  private static final int WIDE_ROWS = 1000;

  private static EngineFixture db;

  @BeforeAll
  static void fill() {
    db = new EngineFixture();
    db.run("CREATE TABLE wide (k int, c int, s int STATIC, v int, PRIMARY KEY (k, c))");
    db.run("CREATE INDEX ON wide (v)");
    db.run(
        IntStream.range(0, WIDE_ROWS)
            .mapToObj("INSERT INTO wide (k, c, s, v) VALUES (1, %d, 7, 0)"::formatted)
            .collect(Collectors.joining(";", "BEGIN BATCH ", " APPLY BATCH")));
  }

  @AfterAll
  static void stop() {
    db.close();
  }

  @Test
  void pagesOfAnySizeAddUpToTheWholeResult() {
    RandomHistory.SCHEMA.forEach(db::run);
    RandomHistory history = new RandomHistory(7);
    int pagedQueries = 0;
    for (int step = 0; step < 1500; step++) {
      String query = history.query();
      List<List<Bytes>> whole;
      try {
        db.run(history.write());
        whole = db.query(query, options()).rows();
      } catch (RequestException e) {
        assertEquals(RequestException.Kind.INVALID, e.kind());
        continue;
      }
      if (!query.matches(".*k IN .*ORDER BY.*")) {
        int pageSize = 1 + step % 4;
        assertEquals(whole, allPages(db.engine, query, pageSize), query);
        pagedQueries += whole.size() > pageSize ? 1 : 0;
      }
    }
    assertTrue(pagedQueries > 300, "only " + pagedQueries + " results took several pages");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "WHERE k = 1", "WHERE k = 1 ORDER BY c DESC", "WHERE v = 0"})
  void aPageStartsWhereTheLastOneEndedWithoutReadingWhatCameBefore(String clause) {
    db.cellsRead.set(0);
    assertEquals(WIDE_ROWS, allPages(db.engine, "SELECT * FROM wide " + clause, 10).size());
    assertTrue(db.cellsRead.get() < 3 * WIDE_ROWS, db.cellsRead + " cells were read");
  }

  @Test
  void distinctReadsTheStaticCellsAndNoRows() {
    db.cellsRead.set(0);
    assertEquals(List.of("1,7"), db.rows("SELECT DISTINCT k, s FROM wide"));
    assertEquals(List.of("7"), db.rows("SELECT DISTINCT s FROM wide WHERE k = ?", number(1)));
    assertEquals(4, db.cellsRead.get());
  }

  @Test
  void aStateFromAnotherQueryOrADamagedOneIsRefused() {
    Bytes state = db.query("SELECT * FROM wide WHERE k = 1", page(1, null)).pagingState();
    assertRefusesState("SELECT * FROM wide WHERE k = 2", state);
    assertRefusesState("SELECT * FROM wide WHERE k = 2 AND v = 0", state);
    assertRefusesState("SELECT * FROM wide WHERE token(k) > token(1)", state);
    for (int length = 0; length < state.length(); length++) {
      assertRefusesState("SELECT * FROM wide WHERE k = 1", state.slice(0, length));
    }
  }

  @Test
  void sortingAcrossPartitionsMustFitInOnePage() {
    String query = "SELECT c FROM wide WHERE k IN (1, 2) ORDER BY c DESC";
    assertEquals(5, db.query(query + " LIMIT 5", page(5, null)).rows().size());
    RequestException refusal =
        assertThrows(RequestException.class, () -> db.query(query, page(5, null)));
    assertTrue(refusal.getMessage().startsWith("Cannot page queries with both ORDER BY"));
    for (String nothing : List.of("k IN ()", "k IN (1, 2) AND c > 5 AND c < 1")) {
      String sorted = "SELECT * FROM wide WHERE " + nothing + " ORDER BY c";
      assertEquals(List.of(), db.query(sorted, page(5, null)).rows());
    }
  }

  @Test
  void aResultOverTheLimitIsRefusedWholeButComesInShorterPages() {
    CqlEngine tight = new LocalEngine(db.database, new CqlLimits(1000, 1000, 10, 5000, 10_000));
    for (String query :
        List.of("SELECT * FROM wide", "SELECT * FROM wide WHERE k IN (1, 2) ORDER BY c")) {
      RequestException refusal =
          assertThrows(RequestException.class, () -> tight.execute(db.session, query, options()));
      assertTrue(refusal.getMessage().contains("over the limit of 5000 bytes"));
    }
    assertEquals(WIDE_ROWS, allPages(tight, "SELECT * FROM wide", WIDE_ROWS).size());
  }

  @Test
  void rowsArePaidForAsTheyAreGatheredAndAPageEndsBeforeTheMemoryDoes() {
    String query = "SELECT * FROM wide";
    RequestException refusal =
        assertThrows(
            RequestException.class, () -> db.query(query, options().paidFrom(memory(9000))));
    assertEquals("no memory", refusal.getMessage());
    Result.Rows page = db.query(query, page(WIDE_ROWS, null).paidFrom(memory(9000)));
    assertNotNull(page.pagingState());
    assertTrue(page.rows().size() > 5 && page.rows().size() < 40, page.rows().size() + " rows");
    assertEquals(
        1, db.query("SELECT count(*) FROM wide", options().paidFrom(memory(1000))).rows().size());
  }

  private static RequestMemory memory(long totalBytes) {
    AtomicLong left = new AtomicLong(totalBytes);
    return new RequestMemory() {
      @Override
      public void take(long bytes) {
        if (left.addAndGet(-bytes) < 0) {
          throw invalid("no memory");
        }
      }

      @Override
      public long headroomBytes() {
        return left.get();
      }
    };
  }

  private static List<List<Bytes>> allPages(CqlEngine engine, String query, int size) {
    List<List<Bytes>> rows = new ArrayList<>();
    Bytes state = null;
    do {
      Result.Rows result = (Result.Rows) engine.execute(db.session, query, page(size, state));
      assertTrue(result.rows().size() <= size);
      assertTrue(state == null || !result.rows().isEmpty(), "an empty last page");
      rows.addAll(result.rows());
      state = result.pagingState();
    } while (state != null);
    return rows;
  }

  private static void assertRefusesState(String query, Bytes state) {
    assertEquals(
        "Invalid value for the paging state",
        assertThrows(RequestException.class, () -> db.query(query, page(1, state))).getMessage());
  }
}
