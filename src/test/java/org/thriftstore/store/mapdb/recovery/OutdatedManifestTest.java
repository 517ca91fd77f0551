package org.thriftstore.store.mapdb.recovery;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.store.Tables.put;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.StoreFiles;
import org.thriftstore.store.mapdb.disk.LocalDisk;
import org.thriftstore.store.mapdb.manifest.GenerationMark;

class OutdatedManifestTest {
  @TempDir Path directory;
  private final Table table = Tables.text("rows");
  private final List<String> report = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void anOlderManifestIsRefusedAndARepairDeletesNoNewerFile(
      boolean takenWhileRunning, boolean marked) throws IOException {
    byte[] older;
    try (MapDbStore store = MapDbStore.open(options())) {
      Tables.write(store, Tables.save(store, table), "old", put("a", "1", 1));
      store.flush();
      older = Files.readAllBytes(manifest());
    }
    older = takenWhileRunning ? older : Files.readAllBytes(manifest());
    try (MapDbStore store = MapDbStore.open(options())) {
      Tables.write(store, Tables.save(store, Tables.text("newer")), "new", put("a", "1", 1));
    }
    Files.write(manifest(), older);
    if (!marked) {
      // As in format 1.
      Files.delete(
          directory.resolve(
              "thriftstore.generation-" + new GenerationMark(new LocalDisk(), directory).read()));
    }
    Path newer = StoreFiles.endingIn(directory, ".data").get(1);
    assertRefused(
        takenWhileRunning && !marked ? "is missing, and may hold writes" : "is older than");

    assertTrue(Repair.run(options(), false, report::add) > 0);
    assertTrue(Files.exists(directory.resolve("damaged").resolve(newer.getFileName())));
    try (MapDbStore store = MapDbStore.open(options())) {
      assertEquals(List.of("old: a=1"), Tables.scan(store, table));
    }
  }

  @Test
  void aManifestThatLostItsLastEditIsRefusedThoughItsLogIsThere(@TempDir Path original)
      throws IOException {
    long size;
    try (MapDbStore store = MapDbStore.open(MapDbOptions.of(original, Partitioners.RANDOM))) {
      size = Files.size(original.resolve("thriftstore.manifest"));
      Tables.write(store, Tables.save(store, table), "key", put("a", "1", 1));
      StoreFiles.copy(original, directory);
    }
    Files.write(manifest(), Arrays.copyOf(Files.readAllBytes(manifest()), (int) size + 9));
    assertRefused("is older than");
  }

  @Test
  void aRepairKeepsWhatWasWrittenAfterATruncationWhoseEditIsLost(@TempDir Path original)
      throws IOException {
    long[] sizes = new long[2];
    try (MapDbStore store = MapDbStore.open(MapDbOptions.of(original, Partitioners.RANDOM))) {
      Tables.write(store, Tables.save(store, table), "before", put("a", "1", 1));
      store.flush();
      sizes[0] = Files.size(original.resolve("thriftstore.manifest"));
      store.truncate(table);
      sizes[1] = Files.size(original.resolve("thriftstore.manifest"));
      Tables.write(store, table, "after", put("a", "1", 1));
      store.flush();
      StoreFiles.copy(original, directory);
    }
    byte[] bytes = Files.readAllBytes(manifest());
    Arrays.fill(bytes, (int) sizes[0], (int) sizes[1], (byte) 0);
    Files.write(manifest(), bytes);

    Repair.run(options(), false, report::add);
    try (MapDbStore store = MapDbStore.open(options())) {
      assertEquals(List.of("after: a=1"), Tables.scan(store, table));
    }
  }

  @Test
  void aRepairGoesOnPastAnEditThatIsLostWhole(@TempDir Path original) throws IOException {
    long[] sizes = new long[2];
    try (MapDbStore store = MapDbStore.open(MapDbOptions.of(original, Partitioners.RANDOM))) {
      sizes[0] = Files.size(original.resolve("thriftstore.manifest"));
      Table lost = Tables.save(store, Tables.text("lost"));
      sizes[1] = Files.size(original.resolve("thriftstore.manifest"));
      Tables.write(store, lost, "key", put("a", "1", 1));
      Tables.write(store, Tables.save(store, table), "key", put("a", "1", 1));
      store.flush();
      StoreFiles.copy(original, directory);
    }
    byte[] bytes = Files.readAllBytes(manifest());
    Arrays.fill(bytes, (int) sizes[0], (int) sizes[1], (byte) 0);
    Files.write(manifest(), bytes);
    assertRefused("both copies of an edit are unreadable");

    Repair.run(options(), false, report::add);
    assertEquals(1, StoreFiles.endingIn(directory.resolve("damaged"), ".data").size());
    try (MapDbStore store = MapDbStore.open(options())) {
      assertEquals(List.of("key: a=1"), Tables.scan(store, table));
    }
  }

  private void assertRefused(String cause) throws IOException {
    var before = StoreFiles.fingerprint(directory);
    String message =
        assertThrows(OperatorException.class, () -> MapDbStore.open(options())).getMessage();
    assertTrue(message.contains(cause), message);
    assertEquals(before, StoreFiles.fingerprint(directory));
  }

  private Path manifest() {
    return directory.resolve("thriftstore.manifest");
  }

  private MapDbOptions options() {
    return MapDbOptions.of(directory, Partitioners.RANDOM);
  }
}
