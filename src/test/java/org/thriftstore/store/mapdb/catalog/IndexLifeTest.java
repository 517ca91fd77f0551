package org.thriftstore.store.mapdb.catalog;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.model.Consistency.ONE;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Change;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.IndexHit;
import org.thriftstore.store.Tables;
import org.thriftstore.store.Threads;
import org.thriftstore.store.mapdb.Eventually;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.SimulatedStoreTest;
import org.thriftstore.store.mapdb.disk.GatedDisk;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;
import org.thriftstore.store.mapdb.manifest.Manifest;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.snapshot.Snapshots;

class IndexLifeTest extends SimulatedStoreTest {
  private final Table plain = Tables.text("people");
  private final Table indexed = Tables.withIndexOn(plain, "city");

  @Test
  void everyBuildBesideOverwritesAndCompactionsFindsEveryRow() throws Exception {
    options = options.withMemtableBytes(200_000).withCacheBytes(0);
    open(plain);
    String large = noise(20_000);
    IntStream.range(0, 30)
        .forEach(row -> Tables.write(store, plain, "row" + row, put("city", large, 0)));
    AtomicBoolean building = new AtomicBoolean(true);
    Threads.run(
        2,
        thread -> {
          for (int i = 1; thread == 0 && building.get() && i < 5000; i++) {
            Tables.write(store, plain, "row" + i % 30, put("city", large, i));
          }
          try {
            for (int build = 0; thread == 1 && build < 12; build++) {
              assertEquals(30, Tables.lookUp(store, Tables.save(store, indexed), large).size());
              Tables.save(store, plain);
            }
          } finally {
            building.set(building.get() && thread == 0);
          }
        });
  }

  @Test
  void aBuildThatFailsIsNeverTakenForComplete() throws IOException {
    options = options.withMemtableBytes(20_000);
    fill(open(plain), 300);
    store.flush();
    disk.setFault(
        (operation, path) -> {
          if (operation.equals("write") && path.toString().endsWith(".data")) {
            throw new IOException("No space left on device");
          }
        });
    Tables.save(store, indexed);
    assertTrue(isBuilding(options));
    assertEquals(300, Tables.lookUp(store, indexed, "Oslo").size());

    disk.setFault((operation, path) -> {});
    store.flush();
    store.awaitIndexes();
    assertFalse(isBuilding(options));
    assertEquals(300, Tables.lookUp(store, indexed, "Oslo").size());
  }

  @Test
  void aPowerCutAtAnyStepOfASnapshotsFirstStartLeavesNoPartialIndex() throws IOException {
    options = options.withAutoSnapshot(true).withMemtableBytes(10_000);
    fill(open(indexed), 200);
    store.truncate(indexed);
    store.close();
    Path snapshot = new Snapshots(disk, options.dataDirectory()).list().get(0).directory();
    MapDbOptions served =
        MapDbOptions.of(snapshot, options.partitioner()).withMemtableBytes(10_000);

    List<SimulatedDisk> survivors = new CopyOnWriteArrayList<>();
    Random random = new Random(1);
    disk.setFault((operation, path) -> survivors.add(disk.afterPowerCut(random)));
    try (MapDbStore first = MapDbStore.open(served.withDisk(disk))) {
      first.awaitIndexes();
    }
    int unfinished = 0;
    for (SimulatedDisk survivor : survivors) {
      unfinished += isBuilding(served.withDisk(survivor)) ? 1 : 0;
      try (MapDbStore second = MapDbStore.open(served.withDisk(survivor))) {
        assertEquals(200, Tables.lookUp(second, indexed, "Oslo").size());
        second.awaitIndexes();
        assertEquals(200, Tables.lookUp(second, indexed, "Oslo").size());
      }
    }
    assertTrue(unfinished > 0);
  }

  @Test
  void aBuildHoldsUpNoOtherSchemaChange() throws Exception {
    GatedDisk gate = new GatedDisk();
    options = options.withDisk(gate.around(disk));
    fill(open(plain), 10);
    gate.hold(thread -> true);
    CompletableFuture<Table> build =
        CompletableFuture.supplyAsync(() -> Tables.save(store, indexed));
    try {
      gate.awaitHeldThread();
      Table other = Tables.save(store, Tables.text("other"));
      fill(other, 1);
      store.truncate(other);
      Tables.drop(store, other);
      assertEquals(10, Tables.lookUp(store, indexed, "Oslo").size());
      assertFalse(build.isDone());
    } finally {
      gate.open();
    }
    assertEquals(10, Tables.lookUp(store, build.get(), "Oslo").size());
    assertFalse(isBuilding(options));
  }

  @Test
  void aLookUpWhoseIndexIsDroppedFailsAndDoesNotEndEarly() {
    fill(open(indexed), 100);
    try (Cursor<IndexHit> hits =
        store.lookUp(indexed, indexed.indexes().get(0), utf8("Oslo"), RowRange.ALL, ONE)) {
      assertNotNull(hits.next());
      Tables.save(store, plain);
      assertThrows(RequestException.class, hits::toList);
    }
  }

  @Test
  void aCellThatReturnsWhenTheClockIsSetBackIsInTheIndex() throws IOException {
    open(plain);
    Tables.write(store, plain, "ada", new Change.Put(utf8("city"), utf8("Oslo"), 1, 10));
    store.flush();
    clock.advanceSeconds(10);
    Tables.save(store, indexed);
    assertEquals(List.of(), Tables.lookUp(store, indexed, "Oslo"));
    clock.advanceSeconds(-5);
    assertEquals(List.of("ada"), Tables.lookUp(store, indexed, "Oslo"));
  }

  @Test
  void aLateWriteUnderADeletionThatIsBeingPurgedNeverAppearsWithoutItsEntry() throws Exception {
    open(indexed);
    Tables.write(store, indexed, "cell", Tables.delete("city", 10));
    Tables.write(store, indexed, "row", Tables.deleteRow(10));
    Tables.write(store, indexed, "kept", put("name", "Kim", 10));
    store.flush();
    GatedDisk gate = new GatedDisk();
    options = options.withDisk(gate.around(disk));
    restart();
    gate.holdCommits();
    clock.advanceSeconds(indexed.gcGraceSeconds() + 1);
    Threads.run(
        2,
        thread -> {
          if (thread == 0) {
            assertDoesNotThrow(() -> store.compact());
          } else {
            assertDoesNotThrow(gate::awaitHeldThread);
            Tables.write(store, indexed, "cell", put("city", "Oslo", 5));
            Tables.write(store, indexed, "row", put("city", "Oslo", 5));
            gate.open();
          }
        });
    assertEquals(List.of("kept: name=Kim"), Tables.scan(store, indexed));
  }

  @Test
  void aLargeDeletionsEntriesGoEvenIfTheServerIsKilledFirst() throws Exception {
    options = options.withSyncPeriod(Duration.ofHours(1));
    Table wide = open(Tables.withIndexOnValues(plain));
    Tables.write(
        store,
        wide,
        "wide",
        IntStream.range(0, 12_000)
            .mapToObj(i -> put("n" + i, "term" + i % 3, i == 7 ? 9 : 1))
            .toArray(Change[]::new));
    Tables.write(store, wide, "other", put("n", "term1", 1));
    options = options.withSyncPeriod(Duration.ZERO);
    restart();
    long before = diskBytes();
    AtomicReference<MapDbOptions> cut = new AtomicReference<>();
    disk.setFault(
        (operation, path) -> {
          if (Thread.currentThread().getName().endsWith("index-sweep") && cut.get() == null) {
            cut.set(options.withDisk(disk.afterKill()));
          }
        });
    Tables.write(store, wide, "wide", Tables.deleteRow(2));
    assertSwept(store, wide, before);
    try (MapDbStore restarted = MapDbStore.open(cut.get())) {
      assertSwept(restarted, wide, before);
    }
  }

  private void assertSwept(MapDbStore swept, Table wide, long bytesBefore) throws Exception {
    Eventually.holds("the entries are gone", () -> Tables.lookUp(swept, wide, "term2").isEmpty());
    assertEquals(Set.of("wide", "other"), Set.copyOf(Tables.lookUp(swept, wide, "term1")));
    swept.flush();
    Eventually.holds(
        "their space is free",
        () -> {
          clock.advanceSeconds(1);
          return swept.statistics().tables().get(0).diskBytes() < bytesBefore / 10;
        });
  }

  private void fill(Table table, int rows) {
    IntStream.range(0, rows)
        .forEach(row -> Tables.write(store, table, "row" + row, put("city", "Oslo", 1)));
  }

  private static boolean isBuilding(MapDbOptions at) throws IOException {
    return new ManifestFile(at.disk(), at.dataDirectory())
        .read().trees().stream().anyMatch(Manifest.TreeFiles::building);
  }
}
