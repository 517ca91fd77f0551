package org.thriftstore.store.mapdb.recovery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.store.Tables.put;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.store.mapdb.StoreFiles;
import org.thriftstore.store.mapdb.file.block.StoredChunks;

class DamageTest {
  private static final int FLUSHED_ROWS = 300;
  private static final int LOGGED_ROWS = 6;

  @TempDir Path directory;

  private final Table table = Tables.withIndexOn(Tables.text("rows"), "city");
  private final List<String> report = new ArrayList<>();
  private Duration syncPeriod = Duration.ofHours(1);
  private int copies;

  @ParameterizedTest
  @CsvSource({".data, 0", ".summary, 0", ".manifest, 0", ".log, 0", ".log, 3600"})
  void aFlippedByteIsNeverServedOrSkippedAndTheErrorNamesItsFile(String suffix, int syncSeconds)
      throws IOException {
    syncPeriod = Duration.ofSeconds(syncSeconds);
    Path crashed = crashedStore();
    List<String> expected = readAll(copyOf(crashed));
    Random random = new Random(1);
    int refusals = 0;
    for (int round = 0; round < 40; round++) {
      Path copy = copyOf(crashed);
      List<Path> files = StoreFiles.endingIn(copy, suffix);
      Path file = files.get(random.nextInt(files.size()));
      int used = StoreFiles.usedLength(file);
      // A file's index is at its start, and a log's last record has nothing after it to vouch for
      // it.
      int near = random.nextInt(Math.min(used, 300));
      int position =
          switch (round % 3) {
            case 0 -> near;
            case 1 -> used - 1 - near;
            default -> random.nextInt(used);
          };
      StoreFiles.flip(file, position, 1 + random.nextInt(255));
      try {
        assertEquals(expected, readAll(copy), file + " at " + position);
      } catch (OperatorException | RequestException e) {
        assertTrue(e.getMessage().contains(file.toString()), e.getMessage());
        refusals++;
      }
    }
    assertTrue(
        refusals >= 20, "only padding may go unnoticed, but there were " + refusals + " refusals");
  }

  @Test
  void aTornTailOfTheLogIsNormal() throws IOException {
    Path crashed = crashedStore();
    Path cut = copyOf(crashed);
    byte[] log = Files.readAllBytes(only(cut, ".log"));
    Files.write(only(cut, ".log"), Arrays.copyOf(log, log.length - 7));
    assertEquals(FLUSHED_ROWS + LOGGED_ROWS - 1, countRows(cut));

    Path withGarbage = copyOf(crashed);
    Files.writeString(
        only(withGarbage, ".log"),
        "what the disk held before ".repeat(9),
        StandardOpenOption.APPEND);
    assertEquals(FLUSHED_ROWS + LOGGED_ROWS, countRows(withGarbage));
  }

  @Test
  void zerosInTheMiddleOfASyncedLogAreNotTakenForATornTail() throws IOException {
    syncPeriod = Duration.ZERO;
    Path crashed = crashedStore();
    byte[] log = Files.readAllBytes(only(crashed, ".log"));
    Arrays.fill(log, 512, 1024, (byte) 0);
    Files.write(only(crashed, ".log"), log);
    assertTrue(
        assertThrows(OperatorException.class, () -> countRows(crashed))
            .getMessage()
            .contains(".log is damaged"));
  }

  @Test
  void aRepairKeepsTheLogRecordsOnBothSidesOfTheDamage() throws IOException {
    Path crashed = crashedStore();
    Path log = only(crashed, ".log");
    flipText(log, "row302");
    var before = StoreFiles.fingerprint(crashed);
    assertThrows(OperatorException.class, () -> countRows(crashed));
    assertEquals(1, Repair.run(options(crashed), true, report::add));
    assertEquals(before, StoreFiles.fingerprint(crashed));

    assertEquals(1, Repair.run(options(crashed), false, report::add));
    assertEquals(FLUSHED_ROWS + LOGGED_ROWS - 1, countRows(crashed));
    assertTrue(Files.exists(log.resolveSibling("damaged").resolve(log.getFileName())));
    assertEquals(0, Repair.run(options(crashed), false, report::add));
  }

  @Test
  void aRepairLosesOnlyTheDamagedBlockAndSaysWhereItWas() throws IOException {
    Path crashed = crashedStore();
    damageBlock(rowsFile(crashed), "value of row150");
    assertEquals(
        RequestException.Kind.DAMAGED,
        assertThrows(RequestException.class, () -> readAll(crashed)).kind());

    Repair.run(options(crashed), false, report::add);
    int rows = countRows(crashed);
    assertTrue(rows > FLUSHED_ROWS - 30 && rows < FLUSHED_ROWS, rows + " rows");
    assertTrue(
        report.get(1).contains("contract.rows lost cells or deletions from key 0x"),
        report::toString);
    try (MapDbStore store = MapDbStore.open(options(crashed))) {
      long inOslo =
          Tables.scan(store, table).stream().filter(row -> row.contains("city=Oslo")).count();
      assertEquals(inOslo, Tables.lookUp(store, table, "Oslo").size());
    }
  }

  @ParameterizedTest
  @CsvSource({".data, 0", ".data, 70", ".summary, 3", ".manifest, 60"})
  void aRepairOfAnIndexASummaryOrTheManifestLosesNothing(String suffix, int position)
      throws IOException {
    Path crashed = crashedStore();
    List<String> expected = readAll(copyOf(crashed));
    for (Path file : StoreFiles.endingIn(crashed, suffix)) {
      StoreFiles.flip(file, position, 0x55);
    }
    assertTrue(Repair.run(options(crashed), false, report::add) > 0);
    assertEquals(expected, readAll(crashed));
  }

  @Test
  void aRepairGoesOnWithoutAMissingLogButNotWithoutOneThatIsElsewhere() throws IOException {
    Path crashed = crashedStore();
    Path original = directory.resolve("original");
    Files.move(
        only(crashed, ".log"),
        original.resolve("commitlog").resolve(only(crashed, ".log").getFileName()));
    assertTrue(
        assertThrows(
                OperatorException.class, () -> Repair.run(options(crashed), false, report::add))
            .getMessage()
            .contains(original.toString()));

    Files.delete(only(original, ".log"));
    assertEquals(1, Repair.run(options(crashed), false, report::add));
    assertEquals(FLUSHED_ROWS, countRows(crashed));
  }

  @Test
  void compactionLeavesADamagedFileAloneAndOtherRowsReadable() throws IOException {
    Path crashed = crashedStore();
    Path file = rowsFile(crashed);
    damageBlock(file, "value of row150");
    try (MapDbStore store = MapDbStore.open(options(crashed))) {
      assertThrows(RequestException.class, store::compact);
      assertTrue(Files.exists(file));
      assertFalse(Tables.row(store, table, "row303").isEmpty());
    }
  }

  private Path crashedStore() throws IOException {
    Path original = directory.resolve("original");
    try (MapDbStore store = MapDbStore.open(options(original))) {
      Tables.save(store, table);
      for (int row = 0; row < FLUSHED_ROWS + LOGGED_ROWS; row++) {
        if (row == FLUSHED_ROWS) {
          store.flush();
        }
        Tables.write(
            store,
            table,
            "row" + row,
            put("city", "Oslo", 1),
            put("text", ("value of row" + row + " ").repeat(12), 1));
      }
      return copyOf(original);
    }
  }

  /** Every row by key and by scan, and the index. */
  private List<String> readAll(Path data) {
    try (MapDbStore store = MapDbStore.open(options(data))) {
      List<String> found = new ArrayList<>(Tables.scan(store, table));
      IntStream.range(0, FLUSHED_ROWS + LOGGED_ROWS)
          .forEach(row -> found.add(Tables.row(store, table, "row" + row)));
      found.addAll(Tables.lookUp(store, table, "Oslo"));
      // Most of a filter is only read for keys that are absent.
      IntStream.range(0, 200)
          .forEach(term -> found.addAll(Tables.lookUp(store, table, "absent" + term)));
      IntStream.range(0, 200).forEach(row -> found.add(Tables.row(store, table, "absent" + row)));
      return found;
    }
  }

  private int countRows(Path data) {
    try (MapDbStore store = MapDbStore.open(options(data))) {
      return Tables.scan(store, table).size();
    }
  }

  private MapDbOptions options(Path data) {
    return MapDbOptions.of(data, Partitioners.RANDOM).withSyncPeriod(syncPeriod);
  }

  private Path copyOf(Path data) throws IOException {
    return StoreFiles.copy(data, directory.resolve("copy" + copies++));
  }

  private static Path only(Path data, String suffix) throws IOException {
    return Iterables.getOnlyElement(StoreFiles.endingIn(data, suffix));
  }

  private static Path rowsFile(Path data) throws IOException {
    for (Path file : StoreFiles.endingIn(data, ".data")) {
      if (StoredChunks.lastPositionOf(file, "value of row") >= 0) {
        return file;
      }
    }
    throw new AssertionError("no data file holds rows");
  }

  private static void damageBlock(Path file, String text) throws IOException {
    StoreFiles.flip(file, StoredChunks.lastPositionOf(file, text), 1);
  }

  private static void flipText(Path file, String text) throws IOException {
    StoreFiles.flip(file, Files.readString(file, ISO_8859_1).indexOf(text), 1);
  }
}
