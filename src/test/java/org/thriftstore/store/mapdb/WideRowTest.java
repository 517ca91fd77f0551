package org.thriftstore.store.mapdb;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.file.block.StoredChunks;
import org.thriftstore.store.mapdb.recovery.Repair;

/** Shows what a read leaves alone by damaging it: a read that touched it would fail. */
class WideRowTest {
  private static final int CELLS = 20_000;

  @TempDir Path directory;

  private final Table table = Tables.text("rows");
  private MapDbStore store;

  @BeforeEach
  void open() {
    store =
        MapDbStore.open(
            MapDbOptions.of(directory, Partitioners.COLLATING)
                .withSyncPeriod(Duration.ofHours(1))
                // A cached block would hide the damage.
                .withCacheBytes(0));
    Tables.save(store, table);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aSliceOrAScanReadsOnlyTheBlocksThatItReturns() throws IOException {
    write(0, CELLS, i -> put(name(i), "", 1));
    Tables.write(store, table, "zebra", put("a", "", 1));
    store.flush();
    damageBlockOf(name(CELLS / 2));

    assertEquals(names(0, 1, 2), head(NameRange.ALL, false));
    assertEquals(names(CELLS - 1, CELLS - 2, CELLS - 3), head(NameRange.ALL, true));
    assertEquals(names(15_000, 15_001, 15_002), head(Tables.range(name(15_000), ""), false));
    assertEquals(
        List.of("wide", "zebra"),
        store
            .scan(table, RowRange.ALL, Slice.ALL, 2, Consistency.ONE)
            .map(row -> row.key().toUtf8())
            .toList());
    assertThrows(RequestException.class, () -> Tables.row(store, table, "wide"));
  }

  @Test
  void aLargeValueIsReadOnlyByWhoeverWantsItAndARepairLosesOnlyItsBlock() throws IOException {
    List<String> values =
        List.of("first ".repeat(9000), "second ".repeat(9000), "third ".repeat(9000));
    write(0, 3, i -> put(name(i), values.get(i), 1));
    store.flush();
    damageBlockOf("second");
    assertEquals(List.of(), head(Tables.range(name(1) + "a", name(1) + "b"), true));
    List<Integer> announced = new ArrayList<>();
    try (Cursor<Cell> cells =
        store.slice(table, utf8("wide"), Slice.ofName(utf8(name(1))), Consistency.ONE)) {
      assertThrows(RequestException.class, () -> cells.next(announced::add));
    }
    assertEquals(List.of(values.get(1).length()), announced);

    store.close();
    assertEquals(
        1, Repair.run(MapDbOptions.of(directory, Partitioners.COLLATING), false, line -> {}));
    open();
    assertEquals(
        name(0) + "=" + values.get(0) + " " + name(2) + "=" + values.get(2),
        Tables.row(store, table, "wide"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theHeadOfAQueueIsFoundWithoutReadingItsDeletionsAgain(boolean byRange) throws IOException {
    write(0, CELLS, i -> put(name(i), "", 1));
    store.flush();
    write(
        0,
        CELLS / 3,
        i -> byRange ? Tables.deleteRange(name(i), name(i), 2) : Tables.delete(name(i), 2));
    head(NameRange.ALL, false);
    head(NameRange.ALL, false);
    damageBlockOf(name(CELLS / 6));
    assertEquals(names(CELLS / 3, CELLS / 3 + 1, CELLS / 3 + 2), head(NameRange.ALL, false));
  }

  @Test
  void aCellWrittenAmongRememberedDeletionsIsSeen() {
    Random random = new Random(1);
    TreeSet<String> live = new TreeSet<>();
    write(0, 3000, i -> Tables.delete(name(i), 0));
    for (int step = 1; step < 1500; step++) {
      // A read that is under way during the write must not record what it saw as still true.
      Cursor<Cell> earlier =
          store.slice(
              table,
              utf8("wide"),
              Slice.of(NameRange.ALL, random.nextBoolean(), 3),
              Consistency.ONE);
      if (live.size() > random.nextInt(6)) {
        Tables.write(
            store,
            table,
            "wide",
            Tables.delete(random.nextBoolean() ? live.pollFirst() : live.pollLast(), step));
      } else {
        String name = name(random.nextInt(3000));
        live.add(name);
        Tables.write(store, table, "wide", put(name, "", step));
      }
      earlier.take(2);
      boolean reversed = random.nextBoolean();
      assertEquals(
          (reversed ? live.descendingSet() : live).stream().limit(3).toList(),
          head(NameRange.ALL, reversed));
    }
  }

  @Test
  void keysNamesAndValuesBeyondAMapDbPageSurviveInBothDirections() throws IOException {
    String key = "k".repeat(65_535);
    String longName = "\0".repeat(65_530);
    String value = "v".repeat(5_000_000);
    for (int i = 0; i < 6; i++) {
      Tables.write(store, table, key, put(longName + i, i == 2 ? value : "" + i, 1));
    }
    store.flush();
    List<Cell> cells =
        Tables.cells(
            store, table, key, Slice.of(Tables.range(longName + 1, longName + 4), true, 4));
    assertEquals(
        List.of("4", "3", value, "1"), cells.stream().map(cell -> cell.value().toUtf8()).toList());
  }

  private void write(int from, int to, IntFunction<Change> change) {
    Tables.write(
        store, table, "wide", IntStream.range(from, to).mapToObj(change).toArray(Change[]::new));
  }

  private void damageBlockOf(String name) throws IOException {
    for (Path file : StoreFiles.endingIn(directory, ".data")) {
      StoreFiles.flip(file, StoredChunks.lastPositionOf(file, name), 1);
    }
  }

  private List<String> head(NameRange range, boolean reversed) {
    return store
        .slice(table, utf8("wide"), Slice.of(range, reversed, 3), Consistency.ONE)
        .map(cell -> cell.name().toUtf8())
        .take(3);
  }

  private static List<String> names(int... numbers) {
    return IntStream.of(numbers).mapToObj(WideRowTest::name).toList();
  }

  private static String name(int number) {
    return "cell" + (100_000 + number);
  }
}
