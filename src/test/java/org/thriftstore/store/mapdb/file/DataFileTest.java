package org.thriftstore.store.mapdb.file;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.thriftstore.store.mapdb.file.SampleRows.anyRows;
import static org.thriftstore.store.mapdb.file.SampleRows.cell;
import static org.thriftstore.store.mapdb.file.SampleRows.encoded;
import static org.thriftstore.store.mapdb.file.SampleRows.entriesOf;
import static org.thriftstore.store.mapdb.file.SampleRows.noise;
import static org.thriftstore.store.mapdb.file.SampleRows.rowKey;
import static org.thriftstore.store.mapdb.file.SampleRows.scan;
import static org.thriftstore.store.mapdb.file.SampleRows.timeUuid;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.store.mapdb.StoreFiles;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.LocalDisk;
import org.thriftstore.store.mapdb.file.block.StoredChunks;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryCursor;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.row.RowSource;
import org.thriftstore.tool.bench.Prose;

class DataFileTest {
  private static final Path MAPPINGS = Path.of("/proc/self/maps");
  private static final int CACHE_BYTES = 1 << 20;

  @TempDir Path directory;
  private final BlockCache cache = new BlockCache(CACHE_BYTES);
  private final Random random = new Random(1);
  private long files;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 60, 400})
  void everyEntryComesBackAsItWasByScanByKeyAndInReverse(int count) throws IOException {
    NavigableMap<Bytes, List<Entry>> rows = anyRows(new Random(count), count);
    try (DataFile file = write(rows)) {
      file.verify();
      assertEquals(List.copyOf(rows.keySet()), List.copyOf(scan(file).keySet()));
      assertEquals(Maps.transformValues(rows, SampleRows::encoded), scan(file));
      rows.forEach(
          (rowKey, entries) -> {
            RowPart part = file.part(rowKey);
            List<Entry> reversed = new ArrayList<>();
            EntryCursor cursor = new EntryCursor(part);
            for (Entry entry = cursor.lower(EntryKeys.AFTER_CELLS);
                entry != null;
                entry = cursor.previous()) {
              reversed.add(entry);
            }
            assertEquals(encoded(entries), encoded(Lists.reverse(reversed)));
            assertEquals(entries.get(0).isBoundary(), part.hasBoundaries());
            RowSource.KeyedPart next = file.rowsFrom(EntryKeys.successor(rowKey)).next();
            assertEquals(rows.higherKey(rowKey), next == null ? null : next.rowKey());
          });
    }
  }

  @Test
  void aOneCellFileIsSmallAndHoldsNoMapping() throws IOException {
    try (DataFile file = write(rowsOf(1, () -> Bytes.utf8("v")))) {
      assertEquals(1, scan(file).size());
      assertTrue(file.diskBytes() < 400, file.diskBytes() + " bytes");
      assertEquals(0, mappings());
    }
  }

  @Test
  void closingUnmapsAtOnceAndALaterReadFails() throws IOException {
    NavigableMap<Bytes, List<Entry>> rows = rowsOf(200, () -> noise(random, 1000));
    DataFile file = write(rows);
    RowPart part = file.part(rows.firstKey());
    assertEquals(2, mappings());
    file.close();
    file.close();
    assertEquals(0, mappings());
    assertThrows(IllegalStateException.class, () -> entriesOf(part));
    assertThrows(IllegalStateException.class, () -> file.part(rows.lastKey()));
  }

  @Test
  void aFileThatCannotBeOpenedIsNotLeftMapped() throws IOException {
    DataFile file = write(rowsOf(200, () -> noise(random, 1000)));
    file.close();
    StoreFiles.flip(file.location().data(), 0, 1);
    assertThrows(DamagedFileException.class, () -> DataFile.open(file.location(), cache));
    assertEquals(0, mappings());
  }

  @Test
  void amongVeryManyMappedFilesOnlyLargeOnesAreMapped() {
    long mapped = IntStream.range(0, 40_000).filter(i -> cache.reserveMapping(1 << 20)).count();
    assertTrue(mapped > 1000 && 2 * mapped < 65_530 / 2, mapped + " files");
    assertTrue(cache.reserveMapping(64 << 20));
  }

  @Test
  void noiseIsStoredAsItIsAndTextAfterItIsStillCompressed() throws IOException {
    AtomicInteger made = new AtomicInteger();
    NavigableMap<Bytes, List<Entry>> rows =
        rowsOf(
            40,
            () ->
                made.getAndIncrement() % 2 == 0
                    ? noise(random, 50_000)
                    : Bytes.utf8("some text ".repeat(5000)));
    try (DataFile file = write(rows)) {
      assertTrue(file.diskBytes() < 1.06 * 20 * 50_000, file.diskBytes() + " bytes");
      assertEquals(Maps.transformValues(rows, SampleRows::encoded), scan(file));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"TimeUUIDType", "ReversedType(TimeUUIDType)", "UUIDType"})
  void aSeriesPaysOnceForEachNameAndLittleForItsTimestamps(String type) throws IOException {
    Set<Entry> cells = new TreeSet<>();
    for (long i = 0; i < 5000; i++) {
      Bytes name = timeUuid(10_000_000 * i, random.nextLong());
      cells.add(cell(TypeParser.parse(type), new Cell(name, Bytes.EMPTY, 1_000_000 * i)));
    }
    try (DataFile file = write(Map.of(rowKey(Bytes.utf8("sensor")), List.copyOf(cells)))) {
      // Eight bytes of each name are random, and three more differ from the name before.
      assertTrue(file.diskBytes() < 14 * 5000, file.diskBytes() + " bytes");
    }
  }

  @Test
  void theCacheKeepsWhatIsReadAgainWithinItsBoundAndNothingOfAScan() throws IOException {
    NavigableMap<Bytes, List<Entry>> rows = rowsOf(3000, () -> noise(random, 1000));
    try (DataFile file = write(rows)) {
      scan(file);
      assertEquals(0, cache.heapBytes());
      for (Bytes rowKey : rows.keySet()) {
        entriesOf(file.part(rowKey));
        assertSame(
            entriesOf(file.part(rowKey)).get(0).encoded().array(),
            entriesOf(file.part(rowKey)).get(0).encoded().array());
      }
      assertTrue(cache.heapBytes() > CACHE_BYTES / 2 && cache.heapBytes() <= CACHE_BYTES);
    }
  }

  @Test
  void noFlippedByteChangesWhatIsReadAndACheckFindsEachThatAReadWouldMeet() throws IOException {
    AtomicInteger made = new AtomicInteger();
    NavigableMap<Bytes, List<Entry>> rows =
        rowsOf(9, () -> Bytes.utf8(("text " + made.incrementAndGet()).repeat(200)));
    DataFile written = write(rows);
    written.close();
    FileLocation location = written.location();
    for (Path path : location.paths()) {
      for (long position = 0; position < Files.size(path); position++) {
        int bit = 1 << random.nextInt(8);
        StoreFiles.flip(path, position, bit);
        boolean verified = false;
        try (DataFile file = DataFile.open(location, cache)) {
          try {
            file.verify();
            verified = true;
          } catch (DamagedFileException e) {
            assertTrue(location.paths().contains(e.file()));
          }
          assertEquals(Maps.transformValues(rows, SampleRows::encoded), scan(file));
          rows.forEach(
              (key, entries) -> assertEquals(encoded(entries), encoded(entriesOf(file.part(key)))));
        } catch (DamagedFileException e) {
          assertFalse(verified, path + " at " + position);
        }
        StoreFiles.flip(path, position, bit);
      }
    }
  }

  @Test
  void theGapsOfADamagedFileAreKnownWithoutCopyingIt() throws IOException {
    DataFile file = write(rowsOf(200, () -> noise(random, 1000)));
    file.close();
    assertEquals(List.of(), FileSalvage.gaps(file.location()));
    StoreFiles.flip(file.location().data(), 100_000, 1);
    try (DataFileWriter out =
        new DataFileWriter(newLocation(), cache, 0, new ContentsTally(0, 0, false))) {
      List<FileSalvage.Gap> gaps = FileSalvage.copy(file.location(), out);
      assertEquals(1, gaps.size());
      assertEquals(gaps, FileSalvage.gaps(file.location()));
      try (DataFile copy = out.finish()) {
        assertEquals(197, scan(copy).size());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "true, false, false",
    "false, true, false",
    "true, true, false",
    "true, false, true",
    "false, true, true",
    "true, true, true"
  })
  void aDamagedDictionaryIsNamedAndEitherCopyIsEnoughForARepair(
      boolean inData, boolean inSummary, boolean ofPhrases) throws IOException {
    NavigableMap<Bytes, List<Entry>> rows =
        ofPhrases ? muchText() : rowsOf(600, () -> Bytes.utf8(noise(random, 500).toHex()));
    DataFile written = write(rows);
    written.verify();
    written.close();
    FileLocation location = written.location();
    assertEquals(ofPhrases, StoredChunks.hasPhrases(location.summary()));
    for (Path path : location.paths()) {
      if (path.equals(location.data()) ? inData : inSummary) {
        StoreFiles.flip(path, StoredChunks.dictionaryPosition(path), 1);
      }
    }
    try (DataFile file = DataFile.open(location, cache)) {
      assertEquals(
          inSummary ? location.summary() : location.data(),
          assertThrows(DamagedFileException.class, file::verify).file());
    }
    try (DataFileWriter out =
        new DataFileWriter(newLocation(), cache, 0, new ContentsTally(0, 0, false))) {
      boolean lost = inData && inSummary;
      assertEquals(lost ? 1 : 0, FileSalvage.copy(location, out).size());
      try (DataFile copy = out.finish()) {
        Map<Bytes, List<Bytes>> kept = scan(copy);
        assertEquals(!lost, kept.size() == rows.size());
        kept.forEach((key, entries) -> assertEquals(encoded(rows.get(key)), entries));
      }
    }
  }

  @Test
  void aFileOfPhrasesComesBackWholeAndServesNoFlippedByte() throws IOException {
    NavigableMap<Bytes, List<Entry>> rows = muchText();
    Map<Bytes, List<Bytes>> expected = Map.copyOf(Maps.transformValues(rows, SampleRows::encoded));
    FileLocation location;
    try (DataFile file = write(rows)) {
      location = file.location();
      assertTrue(StoredChunks.hasPhrases(location.summary()));
      assertEquals(expected, scan(file));
    }
    int refusals = 0;
    for (int round = 0; round < 30; round++) {
      long position = random.nextLong(Files.size(location.data()));
      StoreFiles.flip(location.data(), position, 4);
      try (DataFile file = DataFile.open(location, cache)) {
        assertEquals(expected, scan(file));
      } catch (DamagedFileException e) {
        refusals++;
      }
      StoreFiles.flip(location.data(), position, 4);
    }
    assertTrue(refusals > 20, refusals + " refusals");
  }

  /** Enough for phrases, with some values that are detached. */
  private NavigableMap<Bytes, List<Entry>> muchText() {
    Prose prose = new Prose(40_000);
    return rowsOf(4000, () -> prose.at(random.nextInt(), random.nextInt(200) == 0 ? 40_000 : 1000));
  }

  private static NavigableMap<Bytes, List<Entry>> rowsOf(int count, Supplier<Bytes> values) {
    NavigableMap<Bytes, List<Entry>> rows = new TreeMap<>();
    for (int row = 0; row < count; row++) {
      Cell cell = new Cell(Bytes.utf8("name"), values.get(), 1);
      rows.put(rowKey(Bytes.ofInt(row)), List.of(cell(Types.UTF8, cell)));
    }
    return rows;
  }

  private DataFile write(Map<Bytes, List<Entry>> rows) throws IOException {
    return SampleRows.write(newLocation(), cache, rows);
  }

  private FileLocation newLocation() {
    return new FileLocation(new LocalDisk(), directory, ++files);
  }

  private long mappings() throws IOException {
    assumeTrue(Files.exists(MAPPINGS));
    return Files.readAllLines(MAPPINGS).stream()
        .filter(line -> line.contains(directory.toString()))
        .count();
  }
}
