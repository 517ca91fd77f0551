package org.thriftstore.store.mapdb.write;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.model.Consistency.ONE;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Change;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Condition;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.SimulatedStoreTest;

class ConditionalStampTest extends SimulatedStoreTest {
  private static final Condition ALWAYS = new Condition(Slice.ofName(utf8("absent")), Map.of());

  private final Table table = Tables.text("rows");
  private long ahead;

  @BeforeEach
  void openStore() {
    open(table);
    ahead = store.nextTimestamp() + 5_000_000;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aWriteThatIsReportedAsAppliedOutranksWhateverWasStampedAhead(boolean flushed)
      throws IOException {
    List<Change> obstacles =
        List.of(
            put("a", "z", ahead),
            Tables.delete("a", ahead),
            Tables.deleteRow(ahead),
            new Change.Put(utf8("a"), utf8("z"), ahead, 1));
    for (Change obstacle : obstacles) {
      Tables.write(store, table, obstacle.toString(), obstacle);
      clock.advanceSeconds(1);
      if (flushed) {
        store.flush();
      }
      writeIf(ALWAYS, obstacle.toString(), put("a", "new", 0));
      assertEquals("a=new", Tables.row(store, table, obstacle.toString()));
    }
  }

  @Test
  void aDeletionThatIsReportedAsAppliedTakesCellsThatTheConditionDidNotRead() {
    Tables.write(
        store,
        table,
        "key",
        put("a", "1", ahead),
        put("b", "1", ahead + 9),
        put("c", "1", ahead + 99));
    writeIf(ALWAYS, "key", Tables.delete("a", 0));
    assertEquals("b=1 c=1", Tables.row(store, table, "key"));
    writeIf(ALWAYS, "key", Tables.deleteRow(0), put("b", "0", 0));
    assertEquals("b=0", Tables.row(store, table, "key"));
  }

  @Test
  void aWriteIsStampedAboveWhatItReadButTheServersTimeStays() {
    Tables.write(store, table, "key", put("a", "1", ahead));
    writeIf(
        new Condition(Slice.ofName(utf8("a")), Map.of(utf8("a"), utf8("1"))),
        "key",
        put("b", "2", 0));
    assertEquals(
        ahead + 1, Tables.cells(store, table, "key", Slice.ofName(utf8("b"))).get(0).timestamp());
    assertTrue(store.nextTimestamp() < ahead);
  }

  @Test
  void theGreatestTimestampIsRefusedAndNotReportedAsReplaced() {
    Tables.write(store, table, "key", put("a", "z", Long.MAX_VALUE));
    assertEquals(
        Kind.INVALID,
        assertThrows(RequestException.class, () -> writeIf(ALWAYS, "key", put("a", "new", 0)))
            .kind());
  }

  @Test
  void underAClockThatStandsStillPlainAndConditionalWritesTakeEffectInOrder() {
    for (int round = 9; round > 0; round--) {
      if (round % 4 == 0) {
        writeIf(ALWAYS, "key", put("a", "" + round, 0));
      } else {
        Tables.write(store, table, "key", put("a", "" + round, store.nextTimestamp()));
      }
      assertEquals("a=" + round, Tables.row(store, table, "key"));
    }
  }

  @Test
  void timestampsDoNotGoBackWithTheClockAcrossAStopOrAPowerCut() {
    long last = store.nextTimestamp();
    Tables.write(store, table, "key", put("a", "1", last));
    clock.advanceSeconds(-30);
    try (MapDbStore restarted = MapDbStore.open(afterPowerCut())) {
      assertEquals(last + 1, restarted.nextTimestamp());
    }
    restart();
    assertEquals(last + 1, store.nextTimestamp());
  }

  private void writeIf(Condition condition, String key, Change... changes) {
    assertTrue(
        store
            .writeIf(condition, new RowMutation(table, utf8(key), List.of(changes)), ONE, ONE)
            .applied());
  }
}
