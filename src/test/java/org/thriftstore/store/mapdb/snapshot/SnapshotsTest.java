package org.thriftstore.store.mapdb.snapshot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;

class SnapshotsTest {
  @TempDir Path directory;

  private final Table people = Tables.withIndexOn(Tables.text("people"), "city");
  private final Table counters = Tables.counters("counters");
  private MapDbStore store;

  @BeforeEach
  void writeToAFileAndToTheMemtable() throws IOException {
    store = open(directory);
    Tables.save(store, people, counters);
    Tables.write(store, people, "ada", put("city", "Oslo", 1));
    store.flush();
    Tables.write(store, people, "ada", put("name", "Ada", 1));
    Tables.write(store, counters, "page", Tables.add("hits", 5));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aSnapshotOutlivesTheFilesThatItShares() throws IOException {
    Snapshot snapshot = store.snapshot("monday");
    Tables.write(store, people, "ada", Tables.deleteRow(2));
    store.compact();
    try (MapDbStore restored = open(snapshot.directory())) {
      assertEquals(List.of("ada: city=Oslo name=Ada"), Tables.scan(restored, people));
      assertEquals(List.of("ada"), Tables.lookUp(restored, people, "Oslo"));
    }
  }

  @Test
  void aTruncatedOrDroppedTableIsKeptInASnapshotOfItsOwn() throws IOException {
    store.truncate(people);
    store.truncate(people);
    Tables.drop(store, counters);
    List<Snapshot> snapshots = new Snapshots(directory).list();
    assertEquals(2, snapshots.size());

    try (MapDbStore restored = open(named(snapshots, "-truncate-contract.people"))) {
      assertEquals(List.of(people), restored.catalog().storedTables());
      assertEquals(List.of("ada: city=Oslo name=Ada"), Tables.scan(restored, people));
      assertEquals(List.of("ada"), Tables.lookUp(restored, people, "Oslo"));
    }
    try (MapDbStore restored = open(named(snapshots, "-drop-contract.counters"))) {
      Tables.write(restored, counters, "page", Tables.add("hits", -1));
      assertEquals("hits=4", Tables.row(restored, counters, "page"));
    }
  }

  @Test
  void aSnapshotIsClearedUnlessItIsBeingServed() throws IOException {
    Snapshots snapshots = new Snapshots(directory);
    MapDbStore serving = open(store.snapshot("monday").directory());
    assertTrue(
        assertThrows(OperatorException.class, () -> snapshots.clear("monday"))
            .getMessage()
            .contains("in use"));
    serving.close();
    snapshots.clear("monday");
    assertEquals(List.of(), snapshots.list());
    assertEquals("city=Oslo name=Ada", Tables.row(store, people, "ada"));
  }

  @Test
  void aNameThatIsTakenOrLeavesTheDirectoryIsRefused() throws IOException {
    store.snapshot("monday");
    for (String name : List.of("monday", "..", "../out", "", ".draft")) {
      assertThrows(OperatorException.class, () -> store.snapshot(name), name);
    }
  }

  private static Path named(List<Snapshot> snapshots, String suffix) {
    return snapshots.stream()
        .filter(snapshot -> snapshot.name().endsWith(suffix))
        .findFirst()
        .orElseThrow()
        .directory();
  }

  private static MapDbStore open(Path data) {
    return MapDbStore.open(MapDbOptions.of(data, Partitioners.RANDOM));
  }
}
