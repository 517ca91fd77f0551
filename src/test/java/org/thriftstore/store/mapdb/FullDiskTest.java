package org.thriftstore.store.mapdb;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;
import org.thriftstore.store.mapdb.snapshot.Snapshots;

class FullDiskTest extends SimulatedStoreTest {
  private static final int CAPACITY = 12 << 20;

  private final Table table = Tables.text("rows");
  private final String value = noise(100_000);
  private int rows;

  @BeforeEach
  void openStore() {
    options = options.withMemtableBytes(1 << 20);
    disk.setCapacity(CAPACITY);
    open(table);
  }

  @ParameterizedTest
  @ValueSource(strings = {"truncate", "drop", "remove"})
  void aDiskThatTheServerHasFilledRestartsAndCanBeEmptied(String way) throws Exception {
    fill();
    try (MapDbStore killed = MapDbStore.open(fullAfterAKill())) {
      assertEquals(rows, Tables.scan(killed, table).size());
    }
    restart();
    fill();
    switch (way) {
      case "truncate" -> store.truncate(table);
      case "drop" -> Tables.drop(store, table);
      default ->
          IntStream.range(0, rows)
              .forEach(row -> Tables.write(store, table, "row" + row, Tables.deleteRow(2)));
    }
    Eventually.holds(
        "the space is back",
        () -> {
          clock.advanceSeconds(1);
          return store.problem() == null && diskBytes() < 500_000;
        });
    Tables.write(store, Tables.save(store, table), "later", put("a", value, 3));
  }

  @Test
  void clearingATruncatesSnapshotFreesItsSpaceAtOnce() throws Exception {
    options = options.withAutoSnapshot(true);
    restart();
    fill();
    store.flush();
    store.truncate(table);
    long held = store.statistics().snapshotBytes();
    assertTrue(held > rows * 70_000L, held + " bytes");

    // A merge that the truncation ended may still hold its files.
    Eventually.holds("nothing runs", () -> store.statistics().work().isEmpty());
    long before = disk.usedBytes();
    Snapshots snapshots = new Snapshots(disk, options.dataDirectory());
    snapshots.clear(snapshots.list().get(0).name());
    assertTrue(disk.usedBytes() <= before - held / 2 || disk.usedBytes() < 3 << 20);
    assertEquals(0, store.statistics().snapshotBytes());
  }

  @Test
  void aDiskThatOthersHaveFilledToTheLastByteRestartsWithoutFlushingAndTakesATruncation()
      throws Exception {
    options = options.withMemtableBytes(20 << 20);
    disk.setCapacity(Long.MAX_VALUE);
    restart();
    for (; rows < 40; rows++) {
      Tables.write(store, table, "row" + rows, put("a", value, 1));
    }
    Eventually.holds("there is a ballast", () -> ballastBytes() == 2 << 20);
    MapDbOptions restarted = fullAfterAKill();
    SimulatedDisk survivor = (SimulatedDisk) restarted.disk();
    survivor.setCapacity(survivor.usedBytes());
    try (MapDbStore killed = MapDbStore.open(restarted)) {
      assertEquals(rows, Tables.scan(killed, table).size());
      try (MapDbStore again =
          MapDbStore.open(options.withDisk(survivor.afterPowerCut(new Random(1))))) {
        assertEquals(rows, Tables.scan(again, table).size());
      }
      killed.truncate(table);
      Eventually.holds("the log is gone", () -> survivor.usedBytes() < 1 << 20);
    }

    disk.setCapacity(disk.usedBytes());
    store.truncate(table);
    assertEquals(List.of(), Tables.scan(store, table));
  }

  private long ballastBytes() throws IOException {
    Path ballast = options.dataDirectory().resolve("thriftstore.reserve");
    return disk.exists(ballast) ? disk.size(ballast) : 0;
  }

  private MapDbOptions fullAfterAKill() {
    SimulatedDisk survivor = disk.afterKill();
    survivor.setCapacity(CAPACITY);
    return options.withDisk(survivor);
  }

  /** Until a write is refused though nothing is left in the log. */
  private void fill() throws IOException {
    for (int refusals = 0; refusals < 2; ) {
      try {
        Tables.write(store, table, "row" + rows, put("a", value, 1));
        rows++;
        refusals = 0;
      } catch (RequestException e) {
        assertEquals(Kind.UNAVAILABLE, e.kind());
        assertTrue(e.getMessage().contains("/data is full"), e.getMessage());
        refusals++;
        store.flush();
      }
    }
  }
}
