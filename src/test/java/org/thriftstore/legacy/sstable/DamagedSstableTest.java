package org.thriftstore.legacy.sstable;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.legacy.OldData;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.legacy.merge.Damage;
import org.thriftstore.legacy.merge.SampleTables;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;

/** The property {@code damages} sets how many are tried on each SSTable. */
class DamagedSstableTest {
  private static final int DAMAGES = Integer.getInteger("damages", 25);

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.6.13", "0.7.0", "0.8.10", "1.0.12", "1.1.12", "1.2.0", "2.0.17", "2.1.22", "2.2.19",
        "3.0.0", "3.11.19"
      })
  void damageIsRefusedByNameOrChangesNothingThatHasAChecksum(String archive) throws IOException {
    Random random = new Random(archive.hashCode());
    OldData data = OldData.unpack(archive, directory);
    int refused = 0;
    for (OldTable table : SampleTables.of(data).values()) {
      SstableName name = firstOf(data, table);
      List<Object> whole = read(name, table);
      List<Path> files = Sstable.open(name).files();
      for (int i = 0; i < DAMAGES; i++) {
        Path file =
            random.nextBoolean() ? name.dataFile() : files.get(random.nextInt(files.size()));
        try (Damage damage = Damage.to(file, (int) Files.size(file), random)) {
          Optional<List<Object>> rows = damage.read(name.stem(), () -> read(name, table));
          // The statistics of 3.x, which have no checksum, hold what its timestamps count from.
          boolean unchecked =
              file.equals(name.dataFile())
                  ? !name.version().isAtLeast("h") && !damage.cut()
                  : name.version().isAtLeast("ma")
                      && file.equals(name.file(SstableName.STATISTICS));
          assertTrue(unchecked || rows.orElse(whole).equals(whole), damage.toString());
          refused += rows.isEmpty() ? 1 : 0;
        }
      }
    }
    assertTrue(refused > DAMAGES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.2.19", "2.1.22", "3.11.19"})
  void rowsWithNoChecksumNeverGiveMoreThanAnError(String archive) throws IOException {
    Random random = new Random(archive.hashCode());
    OldData data = OldData.unpack(archive, directory);
    for (OldTable table : SampleTables.of(data).values()) {
      SstableName name = firstOf(data, table);
      List<Object> whole = read(name, table);
      stripChecksums(name);
      assertEquals(whole, read(name, table));
      for (int i = 0; i < 2 * DAMAGES; i++) {
        try (Damage damage =
            Damage.to(name.dataFile(), (int) Files.size(name.dataFile()), random)) {
          assertTrue(
              damage.read(name.stem(), () -> read(name, table)).isEmpty() || !damage.cut(),
              damage.toString());
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1.1.12, CompressionInfo.db",
    "2.1.22, CompressionInfo.db",
    "2.1.22, Index.db",
    "3.0.0, Statistics.db",
    "3.0.0, Data.db"
  })
  void aMissingComponentIsNamed(String archive, String component) throws IOException {
    OldData data = OldData.unpack(archive, directory);
    OldTable table = SampleTables.of(data).get("ByTime");
    SstableName name = firstOf(data, table);
    Files.delete(name.file(component));
    String message =
        assertThrows(
                UnreadableFileException.class,
                () ->
                    SampleTables.merged(
                        table,
                        List.of(
                            LiveSstables.among(List.of(name), false, Set.of()).get(0).rows(table)),
                        directory))
            .getMessage();
    assertTrue(message.contains(name.stem()) && message.contains(component), message);
  }

  private List<Object> read(SstableName name, OldTable table) {
    return SampleTables.merged(
        table, List.of(Sstable.open(name).rows(table)), directory.resolve("scratch"));
  }

  private static SstableName firstOf(OldData data, OldTable table) {
    String wanted = table.table().name();
    Path keyspace = data.data().resolve("Fixture");
    Stream<SstableName> inOwnFolders =
        OpenFile.list(keyspace).stream()
            .filter(
                it ->
                    Files.isDirectory(it) && it.getFileName().toString().matches(wanted + "(-.*)?"))
            .flatMap(it -> SstableName.in(it).stream());
    return Stream.concat(
            SstableName.in(keyspace).stream().filter(it -> wanted.equals(it.table())), inOwnFolders)
        .findFirst()
        .orElseThrow();
  }

  private static void stripChecksums(SstableName name) throws IOException {
    Bytes content;
    try (SstableFiles files = new SstableFiles(name)) {
      BoundedInput in = files.content(bytes -> {});
      content = in.readBytes(in.remaining());
    }
    Files.write(name.dataFile(), content.toArray());
    for (String component :
        Iterables.concat(
            SstableName.DIGESTS,
            List.of(SstableName.CRC, SstableName.COMPRESSION, SstableName.CONTENTS))) {
      Files.deleteIfExists(name.file(component));
    }
  }
}
