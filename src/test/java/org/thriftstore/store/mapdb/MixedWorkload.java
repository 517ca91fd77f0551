package org.thriftstore.store.mapdb;

import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.model.Consistency.ONE;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Assertions;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.IndexHit;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.SettableClock;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.recovery.Repair;
import org.thriftstore.store.mapdb.snapshot.Snapshots;

/**
 * Runs {@link RandomOperations} beside slow scans, snapshots, restarts, a clock that jumps and a
 * disk that fills up, and compares the store with the model.
 */
final class MixedWorkload {
  /** What a run must have seen happen, or it has shown less than it claims. */
  static final Set<String> OUTCOMES =
      Set.of(
          "truncated",
          "condition held",
          "condition failed",
          "scan ended",
          "snapshot checked",
          "refused as full",
          "clock behind");

  private static final int MAX_SECONDS_BACK = 60;

  private final Random random;
  private final SettableClock clock;
  private final Set<String> outcomes;
  private final RandomOperations operations;
  private final List<SlowScan> scans = new ArrayList<>();
  private Model acknowledged = new Model();
  private Model attempted = acknowledged;
  private long latestSeconds;
  private long lastTimestamp;
  private int stepsLeftFull;
  private int snapshots;
  private Model inSnapshot;
  private String snapshotName;

  MixedWorkload(Random random, SettableClock clock, Set<String> outcomes) {
    this.random = random;
    this.clock = clock;
    this.outcomes = outcomes;
    operations = new RandomOperations(random, clock, outcomes);
    latestSeconds = clock.seconds();
  }

  void runUntil(Cut cut, MapDbOptions options) throws IOException {
    SimulatedDisk disk = (SimulatedDisk) options.disk();
    checkSnapshot(disk.afterPowerCut(random), options);
    try {
      while (!cut.happened()) {
        try (MapDbStore store = MapDbStore.open(options)) {
          check(store);
          try {
            while (!cut.happened() && random.nextInt(60) > 0) {
              step(store, cut, disk);
            }
          } finally {
            scans.forEach(SlowScan::close);
            scans.clear();
          }
        } finally {
          setFull(cut, disk, 0);
        }
      }
    } catch (IOException | RequestException | OperatorException e) {
      if (!cut.happened()) {
        throw new AssertionError("failed with the power on", e);
      }
    }
  }

  private void step(MapDbStore store, Cut cut, SimulatedDisk disk) throws IOException {
    attempted = acknowledged.copy();
    operations.forget();
    try {
      switch (random.nextInt(60)) {
        case 0, 1 -> jumpClock();
        case 2 -> setFull(cut, disk, 2 + random.nextInt(8));
        case 3 -> takeSnapshot(store);
        case 4, 5 ->
            acknowledged.tables().stream()
                .skip(random.nextInt(4))
                .limit(1)
                .forEach(rows -> scans.add(new SlowScan(store, rows)));
        case 6 -> check(store);
        case 7 -> stampAWrite(store);
        default -> operations.run(store, attempted);
      }
      acknowledged = attempted;
    } catch (IOException | RequestException e) {
      boolean notApplied =
          !(e instanceof RequestException refusal) || refusal.kind() == Kind.UNAVAILABLE;
      if (cut.happened() || stepsLeftFull == 0 || !notApplied) {
        throw e;
      }
      attempted = acknowledged;
      outcomes.add("refused as full");
    }
    for (SlowScan scan : List.copyOf(scans)) {
      if (scan.step(acknowledged)) {
        scan.close();
        scans.remove(scan);
        outcomes.add("scan ended");
      }
    }
    if (stepsLeftFull > 0 && --stepsLeftFull == 0) {
      setFull(cut, disk, 0);
      store.flush();
    }
  }

  /** The server's timestamps rise, across restarts too, once a write has kept one. */
  private void stampAWrite(MapDbStore store) {
    long timestamp = store.nextTimestamp();
    assertTrue(timestamp > lastTimestamp, "a timestamp came again");
    ModelTable rows = attempted.get("one");
    if (rows != null) {
      RowMutation mutation =
          new RowMutation(rows.table(), utf8("stamped"), List.of(put("at", "", timestamp)));
      rows.apply(mutation.key(), mutation.changes(), clock.seconds());
      store.write(List.of(mutation), false, ONE);
      lastTimestamp = timestamp;
    }
  }

  private void setFull(Cut cut, SimulatedDisk disk, int steps) {
    stepsLeftFull = steps;
    int kind = steps == 0 ? -1 : random.nextInt(3);
    cut.setOverQuota(kind == 0);
    // The last byte, or the edge of the reserve.
    disk.setCapacity(
        kind < 1
            ? Long.MAX_VALUE
            : disk.usedBytes() + random.nextInt(30_000) + (kind == 1 ? 0 : 8 << 20));
  }

  private void jumpClock() {
    setClock(
        random.nextBoolean()
            ? latestSeconds + random.nextInt(15)
            : latestSeconds - random.nextInt(MAX_SECONDS_BACK));
    latestSeconds = Math.max(latestSeconds, clock.seconds());
  }

  private void setClock(long seconds) {
    clock.advanceSeconds(seconds - clock.seconds());
  }

  private void takeSnapshot(MapDbStore store) throws IOException {
    snapshotName = store.snapshot("s" + snapshots++).name();
    inSnapshot = acknowledged;
  }

  private void checkSnapshot(SimulatedDisk copy, MapDbOptions options) throws IOException {
    if (inSnapshot != null) {
      Path directory = new Snapshots(copy, options.dataDirectory()).directory(snapshotName);
      try (MapDbStore store =
          MapDbStore.open(
              MapDbOptions.of(directory, options.partitioner()).withDisk(copy).withClock(clock))) {
        assertIterableEquals(expected(inSnapshot, store), contentsOf(store));
        outcomes.add("snapshot checked");
      }
      inSnapshot = random.nextBoolean() ? inSnapshot : null;
    }
    if (random.nextInt(4) == 0 && new ManifestFile(copy, options.dataDirectory()).exists()) {
      Repair.run(options.withDisk(copy), true, Assertions::fail);
    }
  }

  void checkAtRest(MapDbOptions options) throws IOException {
    try (MapDbStore store = MapDbStore.open(options)) {
      store.awaitIndexes();
      check(store);
    }
    Repair.run(options, true, Assertions::fail);
    setClock(latestSeconds);
  }

  private void check(MapDbStore store) {
    List<Object> found = contentsOf(store);
    if (attempted.equals(acknowledged) || !found.equals(expected(attempted, store))) {
      assertIterableEquals(expected(acknowledged, store), found);
    } else {
      // The two may look alike and differ in their tombstones, which a second go settles.
      operations.repeat(store);
      acknowledged = attempted;
    }
    attempted = acknowledged;
  }

  private List<Object> expected(Model model, MapDbStore store) {
    return model.contents(store.partitioner(), latestSeconds);
  }

  /**
   * While the clock is behind, a cell that had expired may be back. The indexes must have it then,
   * but the model can only speak for the latest time.
   */
  private List<Object> contentsOf(MapDbStore store) {
    long nowSeconds = clock.seconds();
    if (nowSeconds < latestSeconds) {
      store.catalog().storedTables().forEach(table -> assertIndexesCover(store, table));
      outcomes.add("clock behind");
    }
    setClock(latestSeconds);
    try {
      return Model.contents(store);
    } finally {
      setClock(nowSeconds);
    }
  }

  private static void assertIndexesCover(MapDbStore store, Table table) {
    for (Index index : table.indexes()) {
      for (String term : RandomChanges.TERMS) {
        // In this order, as a merge may drop an expired cell at any moment.
        List<IndexHit> hits = store.lookUp(table, index, utf8(term), RowRange.ALL, ONE).toList();
        Map<Bytes, List<Cell>> rows = new HashMap<>();
        store
            .scan(table, RowRange.ALL, Slice.ALL, 100, ONE)
            .map(row -> Map.entry(row.key(), row.cells().toList()))
            .toList()
            .forEach(row -> rows.put(row.getKey(), row.getValue()));
        assertTrue(hits.containsAll(Model.hitsIn(rows, index, term)), "an index lacks a cell");
      }
    }
  }
}
