package org.thriftstore.store.mapdb.load;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.SettableClock;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;
import org.thriftstore.store.mapdb.manifest.ManifestFile;
import org.thriftstore.store.mapdb.recovery.NewStore;

class BulkLoadTest {
  private final SimulatedDisk disk = new SimulatedDisk();
  private final SettableClock clock = new SettableClock();
  private final MapDbOptions options =
      MapDbOptions.of(Path.of("/data"), Partitioners.BYTE_ORDERED)
          .withDisk(disk)
          .withClock(clock)
          .withMemtableBytes(20_000);
  private final Table people = Tables.withIndexOn(Tables.text("people"), "city");
  private final Table counters = Tables.counters("counters");
  private final Catalog catalog =
      Catalog.EMPTY.with(
          new Keyspace(
              Tables.KEYSPACE,
              "SimpleStrategy",
              Map.of(),
              true,
              Map.of("people", people, "counters", counters)));

  @Test
  void cellsDeletionsAndIndexesArriveWithTheirOwnTimes() throws IOException {
    load(options);
    try (MapDbStore store = MapDbStore.open(options)) {
      assertWhole(store);
      Tables.write(store, people, "cy", put("city", "late", 4));
      Tables.write(store, people, "di", put("city", "late", 4));
      assertEquals("", Tables.row(store, people, "cy") + Tables.row(store, people, "di"));
      clock.advanceSeconds(60);
      assertEquals("city=Oslo name=Ada", Tables.row(store, people, "ada"));
    }
    disk.assertUsedRightly();
  }

  @Test
  void countersGoOnFromTheirTotalsWhateverWasDeletedBefore() throws IOException {
    load(options);
    try (MapDbStore store = MapDbStore.open(options)) {
      Tables.write(store, counters, "page", Tables.add("hits", -1), Tables.add("gone", 2));
      assertEquals("gone=2 hits=41", Tables.row(store, counters, "page"));
    }
  }

  @Test
  void aPowerCutLeavesAllOfTheDataOrADirectoryThatCanBeLoadedAgain() throws IOException {
    List<SimulatedDisk> survivors = new ArrayList<>();
    Random random = new Random(1);
    disk.setFault((operation, path) -> survivors.add(disk.afterPowerCut(random)));
    load(options);
    int refusals = 0;
    for (SimulatedDisk survivor : survivors) {
      MapDbOptions restarted = options.withDisk(survivor);
      if (!new ManifestFile(survivor, options.dataDirectory()).exists()) {
        if (survivor.exists(NewStore.loadMark(options))) {
          assertThrows(OperatorException.class, () -> MapDbStore.open(restarted));
          refusals++;
        } else {
          assertEquals(List.of(), NewStore.dataFilesIn(restarted));
        }
        load(restarted);
      }
      try (MapDbStore store = MapDbStore.open(restarted)) {
        assertWhole(store);
      }
    }
    assertTrue(refusals > 10 && refusals < survivors.size(), refusals + " refusals");
  }

  @Test
  void aStoreAndTheRemainsOfOneAreNeverLoadedOver() throws IOException {
    load(options);
    assertThrows(OperatorException.class, () -> BulkLoad.begin(options, catalog));
    disk.delete(new ManifestFile(disk, options.dataDirectory()).path());
    List<Path> files = NewStore.dataFilesIn(options);
    assertThrows(OperatorException.class, () -> BulkLoad.begin(options, catalog));
    assertEquals(files, NewStore.dataFilesIn(options));
  }

  @Test
  void aLoadWithAnUnfinishedTableIsNotCommittedAndLeavesNothing() throws IOException {
    try (BulkLoad load = BulkLoad.begin(options, catalog)) {
      loadPeople(load);
      load.table(counters).close();
      assertThrows(IllegalStateException.class, load::commit);
    }
    assertEquals(0, disk.usedBytes());
  }

  private void load(MapDbOptions target) throws IOException {
    try (BulkLoad load = BulkLoad.begin(target, catalog)) {
      loadPeople(load);
      try (TableLoad rows = load.table(counters)) {
        rows.startRow(utf8("page"));
        rows.add(Tables.deleteRow(1_400_000_000_000_000L));
        rows.add(Tables.delete("gone", 1_500_000_000_000_000L));
        rows.add(Tables.add("hits", 42));
        rows.finish();
      }
      load.commit();
    }
  }

  private void loadPeople(BulkLoad load) throws IOException {
    try (TableLoad rows = load.table(people)) {
      rows.startRow(utf8("ada"));
      rows.add(Change.Put.of(new Cell(utf8("brief"), utf8("x"), 1, 9000, clock.seconds() + 60)));
      rows.add(put("name", "Ada", 1));
      rows.add(put("city", "Oslo", 1));
      rows.startRow(utf8("cy"));
      rows.add(put("city", "Oslo", 1));
      rows.add(Tables.deleteRange("a", "d", 5));
      rows.startRow(utf8("di"));
      rows.add(Tables.delete("city", 5));
      rows.startRow(utf8("past its grace"));
      rows.add(new Change.DeleteRange(NameRange.ALL, 5, clock.seconds() - people.gcGraceSeconds()));
      rows.startRow(utf8("wide"));
      for (int i = 100; i < 400; i++) {
        rows.add(put("n" + i, "v", 1));
        rows.add(Tables.deleteRange("n" + i, "n" + i + "z", i == 399 ? 0 : 2));
      }
      rows.startRow(utf8("bo"));
      rows.add(put("city", "Oslo", 1));
      rows.finish();
    }
  }

  private void assertWhole(MapDbStore store) {
    assertEquals(
        List.of("ada: brief=x city=Oslo name=Ada", "bo: city=Oslo", "cy: ", "di: ", "wide: n399=v"),
        Tables.scan(store, people));
    assertEquals(List.of("ada", "bo"), Tables.lookUp(store, people, "Oslo"));
    assertEquals("hits=42", Tables.row(store, counters, "page"));
  }
}
