package org.thriftstore.legacy.sstable;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.legacy.merge.SampleTables;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.LogPosition;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;

class SstableTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "Users-12, , Users, a, false",
    "Users-tmp-12, , Users, a, true",
    "Users-e-12, , Users, e, false",
    "Users-tmp-hd-12, , Users, hd, true",
    "ks-Users-hf-12, ks, Users, hf, false",
    "ks-Users-tmplink-ka-12, ks, Users, ka, true",
    "la-12-big, , , la, false",
    "tmp-lb-12-big, , , lb, true",
    "me-12-big, , , me, false"
  })
  void aNameGivesWhatItsReleasePutInIt(
      String stem, String keyspace, String table, String version, boolean temporary)
      throws IOException {
    for (String other :
        List.of(
            stem + "-Data.db",
            stem + "-Index.db",
            "._" + stem + "-Data.db",
            "ks-Users.by_state-ic-1-Data.db",
            "Users.json")) {
      Files.createFile(directory.resolve(other));
    }
    assertEquals(
        List.of(
            new SstableName(
                directory, stem, keyspace, table, new SstableVersion(version), 12, temporary)),
        SstableName.in(directory));
  }

  @Test
  void aFileOfALaterReleaseIsRefusedByName() throws IOException {
    Path file = Files.createFile(directory.resolve("nb-1-big-Data.db"));
    assertEquals(
        file, assertThrows(UnreadableFileException.class, () -> SstableName.in(directory)).file());
  }

  @ParameterizedTest
  @CsvSource({"t-1, false, c080", "t-b-1, false, 00", "t-c-1, false, 00", "t-d-1, true, 00"})
  void earlyKeysLoseTheirTokensAndComeInOurOrder(String stem, boolean longSizes, String storedZero)
      throws IOException {
    OldTable table =
        new OldTable(Table.builder("ks", "t").build(), Partitioners.RANDOM, ReleaseLine.V0_6);
    // Tokens that a JVM with another default charset might have given.
    MadeSstable.early(
        directory,
        stem,
        longSizes,
        List.of(
            Bytes.utf8("1:b"),
            Bytes.utf8("2:a:é"),
            Bytes.fromHex("333a" + storedZero),
            Bytes.utf8("4:a")));
    List<Object> expected = new ArrayList<>();
    Stream.of("a", "a:é", "b", "\0")
        .map(key -> table.head(Bytes.utf8(key), DeletionTime.NONE))
        .sorted(RowHead.RING_ORDER)
        .forEach(
            head ->
                expected.addAll(
                    List.of(head, new Atom.Value(Bytes.utf8("n"), Bytes.utf8("v"), 7, 0, 0))));
    assertEquals(
        expected,
        SampleTables.merged(
            table,
            List.of(Sstable.open(SstableName.in(directory).get(0)).rows(table)),
            directory.resolve("scratch")));
  }

  @Test
  void markedAndTemporaryFilesDoNotCount() throws IOException {
    make(1);
    Files.createFile(make(2).file(SstableName.COMPACTED));
    Files.move(make(3).dataFile(), directory.resolve("ks-t-tmp-jb-3-Data.db"));
    assertEquals(List.of(1), live(false));
  }

  @Test
  void aCompactionCountsOnceWhereverItWasCutShort() throws IOException {
    make(1);
    SstableName second = make(2);
    make(3, 1, 2);
    assertEquals(List.of(1, 2), live(true, 1, 2));
    assertEquals(List.of(3), live(true));
    assertEquals(List.of(1, 2, 3), live(false));
    Files.delete(second.dataFile());
    assertEquals(List.of(3), live(false, 1, 2));
  }

  @Test
  void aTransactionLogSaysWhichSideOfACompactionCounts() throws IOException {
    make(1);
    SstableName input = make(2);
    make(3);
    Path log = directory.resolve("me_txn_compaction_5701699a.log");
    String open = line("ADD", "/old/place/ks-t-jb-3-") + line("REMOVE", "C:\\data\\ks-t-jb-2");
    Files.writeString(log, open + "COMM");
    assertEquals(List.of(1, 2), live(false));
    Files.writeString(log, open + line("ABORT", ""));
    assertEquals(List.of(1, 2), live(false));
    Files.writeString(log, open.replace("jb-2", "jb-1") + line("COMMIT", ""));
    assertEquals(log, assertThrows(UnreadableFileException.class, () -> live(false)).file());
    Files.writeString(log, open + line("COMMIT", ""));
    assertEquals(List.of(1, 3), live(false));
    Files.delete(input.dataFile());
    assertEquals(List.of(1, 3), live(false));
    Files.writeString(log, open);
    assertEquals(log, assertThrows(UnreadableFileException.class, () -> live(false)).file());
  }

  @Test
  void aMutationIsFlushedUpToAndIncludingTheLatestPosition() throws IOException {
    FlushedLog flushed = FlushedLog.of(List.of(Sstable.open(make(2)), Sstable.open(make(1))), null);
    assertTrue(flushed.covers(new LogPosition(0, 999)) && flushed.covers(new LogPosition(1, 200)));
    assertFalse(flushed.covers(new LogPosition(1, 201)) || flushed.covers(new LogPosition(2, 0)));
  }

  @Test
  void aPositionCountedFromBootOrOnAnotherNodeHidesNothing() {
    UUID here = new UUID(1, 1);
    LogPosition today = new LogPosition(1_700_000_000_000L, 5);
    BiFunction<String, UUID, FlushedLog> flushed =
        (version, origin) -> {
          SstableStatistics.Interval all =
              new SstableStatistics.Interval(
                  LogPosition.NONE, new LogPosition(900_000_000_000_000L, 0));
          SstableName name =
              new SstableName(directory, "", null, null, new SstableVersion(version), 1, false);
          return FlushedLog.of(
              List.of(
                  new Sstable(
                      name,
                      new SstableStatistics(null, 0, Set.of(), List.of(all), origin, Bytes.EMPTY),
                      0)),
              here);
        };
    assertFalse(flushed.apply("hd", null).covers(today));
    assertTrue(flushed.apply("hd", null).covers(new LogPosition(800_000_000_000_000L, 5)));
    assertFalse(flushed.apply("me", new UUID(2, 2)).covers(today));
    assertTrue(flushed.apply("me", here).covers(today));
  }

  private SstableName make(int generation, int... ancestors) throws IOException {
    return MadeSstable.ofCassandra20(
        directory, generation, List.of(Bytes.utf8("k")), 1, 1, ancestors);
  }

  private List<Integer> live(boolean counters, Integer... compacting) {
    return LiveSstables.among(SstableName.in(directory), counters, Set.of(compacting)).stream()
        .map(it -> it.name().generation())
        .toList();
  }

  private static String line(String kind, String path) {
    CRC32 crc = new CRC32();
    crc.update(
        new BytesBuilder().add(Bytes.utf8(path + kind)).addInt(9).addInt(0).addInt(8).toArray());
    return "%s:[%s,9,8][%d]\n".formatted(kind, path, crc.getValue());
  }
}
