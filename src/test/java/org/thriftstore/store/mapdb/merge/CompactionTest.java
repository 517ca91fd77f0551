package org.thriftstore.store.mapdb.merge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.store.Tables.put;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.Slice;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.SettableClock;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.Eventually;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.file.SampleRows;

class CompactionTest {
  private static final int GRACE_SECONDS = 100;
  private static final int ROWS = 200;
  private static final int VALUE_BYTES = 8000;

  private static final long DATA_BYTES = (long) ROWS * VALUE_BYTES;

  @TempDir Path directory;

  private final SettableClock clock = new SettableClock();
  private final Table table = Tables.text("rows").toBuilder().gcGraceSeconds(GRACE_SECONDS).build();
  private final Random random = new Random(1);
  private MapDbStore store;

  @BeforeEach
  void open() {
    store =
        MapDbStore.open(
            MapDbOptions.of(directory, Partitioners.RANDOM)
                .withClock(clock)
                .withSyncPeriod(Duration.ofHours(1))
                .withAutoSnapshot(false));
    Tables.save(store, table);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void overwrittenDataGivesItsSpaceBack() throws Exception {
    for (int round = 0; round < 7; round++) {
      long timestamp = round;
      writeRows(row -> put("a", newValue(), timestamp));
    }
    Eventually.holds("one copy is left", () -> diskBytes() < 1.5 * DATA_BYTES);
    assertEquals(ROWS, Tables.scan(store, table).size());
  }

  @Test
  void deletedDataGivesItsSpaceBackWithNoFurtherWrite() throws Exception {
    writeRows(row -> put("a", newValue(), 1));
    for (int row = 0; row < ROWS; row++) {
      Tables.write(store, table, "row" + row, Tables.deleteRow(2));
    }
    Eventually.holds(
        "the files are gone",
        () -> {
          clock.advanceSeconds(1);
          return diskBytes() == 0;
        });
  }

  @Test
  void expiredDataGivesItsSpaceBackWithNoFurtherWrite() throws Exception {
    writeRows(row -> new Change.Put(utf8("a"), utf8(newValue()), 1, 10));
    assertTrue(diskBytes() > DATA_BYTES);
    clock.advanceSeconds(12);
    Eventually.holds("the values are gone", () -> diskBytes() < DATA_BYTES / 10);
  }

  @Test
  void anIdleLogOfExpiringDataIsFlushedAway() throws Exception {
    for (int row = 0; row < ROWS; row++) {
      Tables.write(store, table, "row" + row, new Change.Put(utf8("a"), utf8(newValue()), 1, 10));
    }
    Eventually.holds(
        "the log is gone",
        () -> {
          clock.advanceSeconds(1);
          return store.statistics().flushes() > 0;
        });
    assertEquals(0, store.statistics().logBytes());
    assertTrue(diskBytes() < DATA_BYTES / 10);
  }

  @Test
  void aDeletionShadowsLateWritesAndListsItsRowForExactlyTheGrace() throws Exception {
    Tables.write(store, table, "cell", Tables.delete("a", 5));
    Tables.write(store, table, "row", Tables.deleteRow(5));
    clock.advanceSeconds(GRACE_SECONDS - 1);
    store.compact();
    List.of("cell", "row").forEach(key -> Tables.write(store, table, key, put("a", "late", 4)));
    assertEquals(
        Tables.inRingOrder(store, List.of("cell", "row")).stream().map(key -> key + ": ").toList(),
        Tables.scan(store, table));

    clock.advanceSeconds(1);
    assertEquals(List.of(), Tables.scan(store, table));
    clock.advanceSeconds(1);
    store.compact();
    Eventually.holds("no background lease keeps the file", () -> diskBytes() == 0);
  }

  @Test
  void aTombstonePastItsGraceStaysWhileAnotherFileHoldsWhatItDeleted() throws Exception {
    writeRows(row -> put("a", newValue(), 1));
    Tables.write(store, table, "row0", Tables.delete("a", 2));
    Tables.write(store, table, "row1", Tables.deleteRow(2));
    store.flush();
    clock.advanceSeconds(2 * GRACE_SECONDS);
    Eventually.holds("the small file is rewritten", () -> store.statistics().compactions() > 0);
    Eventually.holds(
        "its input is gone",
        () -> directory.toFile().list((parent, name) -> name.endsWith(".data")).length == 2);
    assertEquals("", Tables.row(store, table, "row0") + Tables.row(store, table, "row1"));
  }

  @Test
  void aReaderKeepsItsFilesThroughACompactionAndATruncation() throws IOException {
    for (int cell = 0; cell < 50; cell++) {
      Tables.write(store, table, "wide", put("cell" + cell, newValue(), 1));
    }
    store.flush();
    Cursor<Cell> reader = store.slice(table, utf8("wide"), Slice.ALL, Consistency.ONE);
    store.compact();
    store.truncate(table);
    assertTrue(diskBytes() > 0);
    assertEquals(50, reader.toList().size());
    assertEquals(0, diskBytes());
  }

  @Test
  void anInterruptedThreadClosesNoFileForTheOthers() throws IOException {
    writeRows(row -> put("a", "flushed", 1));
    Thread.currentThread().interrupt();
    try {
      Tables.write(store, table, "row0", put("b", "logged", 1));
      assertEquals("a=flushed b=logged", Tables.row(store, table, "row0"));
    } finally {
      Thread.interrupted();
    }
    writeRows(row -> put("c", "later", 1));
    assertEquals("a=flushed b=logged c=later", Tables.row(store, table, "row0"));
  }

  /** Compression leaves no less of it than its random bytes. */
  private String newValue() {
    return Base64.getEncoder().encodeToString(SampleRows.noise(random, VALUE_BYTES).array());
  }

  private void writeRows(IntFunction<Change> change) throws IOException {
    for (int row = 0; row < ROWS; row++) {
      Tables.write(store, table, "row" + row, change.apply(row));
    }
    store.flush();
  }

  /** A file may vanish under the listing, so this asks in a way that gives 0 for it. */
  private long diskBytes() {
    return Arrays.stream(directory.toFile().listFiles((parent, name) -> name.endsWith(".data")))
        .mapToLong(File::length)
        .sum();
  }
}
