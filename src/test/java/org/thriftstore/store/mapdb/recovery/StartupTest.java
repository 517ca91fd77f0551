package org.thriftstore.store.mapdb.recovery;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.StoreFiles;
import org.thriftstore.store.mapdb.manifest.DataDirectories;

class StartupTest {
  @TempDir Path directory;

  private final Table table = Tables.text("rows");
  private Path stopped;
  private Path killed;

  @BeforeEach
  void writeARow() throws IOException {
    stopped = directory.resolve("stopped");
    try (MapDbStore store = MapDbStore.open(options(stopped))) {
      Tables.write(store, Tables.save(store, table), "key", put("a", "1", 1));
      killed = StoreFiles.copy(stopped, directory.resolve("killed"));
    }
  }

  @Test
  void aStoppedStoreNeedsNoLogAndAKilledOneReplaysIt() throws IOException {
    assertEquals(List.of(), StoreFiles.endingIn(stopped, ".log"));
    for (MapDbOptions options :
        List.of(options(stopped).withLogDirectory(directory.resolve("other")), options(killed))) {
      try (MapDbStore store = MapDbStore.open(options)) {
        assertEquals("a=1", Tables.row(store, table, "key"));
      }
    }
  }

  @Test
  void aKilledStoreIsRefusedWithoutItsLog() throws IOException {
    assertRefused(
        options(killed).withLogDirectory(directory.resolve("other")),
        "The last run kept its log in " + stopped);
  }

  @Test
  void theLogOfAnotherStoreIsRefused() throws IOException {
    Path log = killed.resolve("commitlog");
    assertRefused(
        options(directory.resolve("new")).withLogDirectory(log),
        "holds a commit log, but its data is not in");
    MapDbStore.open(options(directory.resolve("second"))).close();
    assertRefused(
        options(directory.resolve("second")).withLogDirectory(log),
        "commit log of another data directory");
  }

  @Test
  void anotherPartitionerIsRefused() throws IOException {
    assertRefused(
        MapDbOptions.of(killed, Partitioners.ORDER_PRESERVING),
        "RandomPartitioner, not org.apache.cassandra.dht.OrderPreservingPartitioner");
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    Files.writeString(
        stopped.resolve("thriftstore.manifest"), "Thriftstore format 3\nwhatever it is then");
    assertRefused(options(stopped), "format 3, which is newer");
  }

  @Test
  void aDirectoryInUseIsRefusedUntilItIsClosed() throws IOException {
    try (MapDbStore first = MapDbStore.open(options(stopped))) {
      assertRefused(options(stopped.resolve("../stopped")), "is in use");
      assertEquals("a=1", Tables.row(first, table, "key"));
    }
    MapDbStore.open(options(stopped)).close();
  }

  @Test
  void cassandrasOwnFilesAreRefusedUnlessThereIsAStoreToo() throws IOException {
    Path old = Files.createDirectories(directory.resolve("old/Keyspace1"));
    Files.writeString(old.resolve("Standard1-1-Data.db"), "cells");
    assertRefused(
        options(old.getParent()),
        "holds Cassandra's SSTables, such as Keyspace1/Standard1-1-Data.db");
    assertThrows(
        OperatorException.class,
        () -> DataDirectories.choose(List.of(directory.resolve("new"), old)));
    assertEquals(stopped, DataDirectories.choose(List.of(old, stopped)));
  }

  @Test
  void aMissingManifestOrDataFileIsRefused() throws IOException {
    Path data = StoreFiles.endingIn(stopped, ".data").get(0);
    Files.delete(data);
    assertRefused(options(stopped), data + " is damaged: it is missing");
    Files.delete(stopped.resolve("thriftstore.manifest"));
    assertRefused(options(stopped), "thriftstore.manifest is missing");
  }

  @Test
  void aComparatorThatWouldReorderCellsIsRefused() {
    try (MapDbStore store = MapDbStore.open(options(stopped))) {
      assertThrows(
          RequestException.class,
          () -> Tables.save(store, table.toBuilder().comparator(Types.LONG).build()));
      assertEquals(
          "a=1",
          Tables.row(
              store, Tables.save(store, table.toBuilder().comparator(Types.BYTES).build()), "key"));
    }
  }

  @Test
  void onlyTheOwnerCanReadTheData() throws IOException {
    assertEquals(
        "rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(stopped)));
    for (Path file : StoreFiles.endingIn(stopped, "")) {
      assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
    }
  }

  private void assertRefused(MapDbOptions options, String cause) throws IOException {
    var before = StoreFiles.fingerprint(directory);
    String message =
        assertThrows(OperatorException.class, () -> MapDbStore.open(options)).getMessage();
    assertTrue(message.contains(cause), message);
    assertEquals(before, StoreFiles.fingerprint(directory));
  }

  private static MapDbOptions options(Path data) {
    return MapDbOptions.of(data, Partitioners.RANDOM);
  }
}
