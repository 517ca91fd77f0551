package org.thriftstore.legacy.commitlog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Lists;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.legacy.OldData;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.legacy.merge.Damage;
import org.thriftstore.legacy.merge.SampleTables;
import org.thriftstore.legacy.schema.SystemLayouts;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;

/** The property {@code damages} sets how many are tried on each log. */
class CommitLogTest {
  private static final int DAMAGES = Integer.getInteger("damages", 25);

  @TempDir Path directory;

  private final Map<TableRef, OldTable> tables = new HashMap<>();
  private Path segment;
  private int usedBytes;

  private record Replay(List<LoggedUpdate> updates, List<String> notes) {
    int end(int fromLast) {
      return Lists.reverse(
              updates.stream().map(it -> (int) it.position().offset()).distinct().toList())
          .get(fromLast);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.6.13", "0.7.10", "0.8.10", "1.0.12", "1.1.12", "1.2.19", "2.0.17", "2.1.22", "2.2.19",
        "3.11.19"
      })
  void damageIsRefusedByNameOrCostsOnlyATailThatIsReported(String release) throws IOException {
    Replay whole = unpack(release);
    Random random = new Random(release.hashCode());
    int refused = 0;
    for (int i = 0; i < DAMAGES; i++) {
      try (Damage damage = Damage.to(segment, usedBytes, random)) {
        Replay found = damage.read(segment.getFileName().toString(), this::replay).orElse(null);
        refused += found == null ? 1 : 0;
        if (found != null && damage.cut()) {
          assertEquals(
              whole.updates.subList(0, found.updates.size()), found.updates, damage.toString());
        } else if (found != null && !(release.startsWith("0.6") && damage.offset() < 200)) {
          // The header of 0.6 has no checksum.
          assertEquals(whole.updates, found.updates, damage.toString());
        }
      }
    }
    assertTrue(refused > DAMAGES / 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.6.13", "0.7.10", "1.0.12"})
  void aFileThatEndsInsideAnEntryIsTorn(String release) throws IOException {
    Replay whole = unpack(release);
    for (int missing = 1; missing < whole.end(0) - whole.end(1); missing++) {
      try (RandomAccessFile file = new RandomAccessFile(segment.toFile(), "rw")) {
        file.setLength(whole.end(0) - missing);
      }
      Replay found = replay();
      assertEquals(whole.end(1), found.end(0));
      assertTrue(!found.notes.isEmpty() || whole.end(0) - missing - whole.end(1) < Long.BYTES);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.1.12", "1.2.19", "2.0.17"})
  void aHalfWrittenEntryIsTornUnlessALaterSegmentHasMore(String release) throws IOException {
    Replay whole = unpack(release);
    Path later = Files.copy(segment, directory.resolve("later"));
    int from = whole.end(0) - 20;
    write(from, new byte[usedBytes - from]);
    Replay found = replay();
    assertEquals(whole.end(1), found.end(0));
    assertEquals(1, found.notes.size());
    Files.move(
        later, segment.resolveSibling(segment.getFileName().toString().replace("-17", "-18")));
    assertEquals(segment, assertThrows(UnreadableFileException.class, this::replay).file());
  }

  @Test
  void entriesLeftFromAFilesLastUseAreNeitherReadNorTakenForDamage() throws IOException {
    Replay whole = unpack("2.0.17");
    byte[] entry = Arrays.copyOfRange(Files.readAllBytes(segment), whole.end(1), whole.end(0));
    ByteBuffer stale = ByteBuffer.allocate((int) Files.size(segment) - usedBytes - 100);
    while (stale.remaining() >= entry.length) {
      stale.put(entry);
    }
    write(usedBytes + 100, stale.array());
    assertEquals(whole, replay());
    write(whole.end(0) - 20, new byte[20]);
    assertEquals(whole.end(1), replay().end(0));
  }

  @Test
  void aCompressedSegmentGivesThePositionsOfAPlainOne() throws IOException {
    Replay whole = unpack("3.11.19");
    ByteBuffer plain = ByteBuffer.wrap(Files.readAllBytes(segment));
    int plainStart = 18 + plain.getShort(12);
    BytesBuilder packed = header(plain.getLong(4), "{\"compressionClass\":\"SnappyCompressor\"}");
    int shift = packed.length() - plainStart;
    for (int at = plainStart; plain.getInt(at) != 0; at = plain.getInt(at)) {
      byte[] block = new byte[1 << 20];
      int length = plain.getInt(at) - at - 8;
      int size =
          new SnappyCompressor().compress(plain.array(), at + 8, length, block, 0, block.length);
      int offset = packed.length();
      packed
          .addInt(offset + 12 + size)
          .addInt(checksum(idOf(plain.getLong(4)).addInt(offset)))
          .addInt(length)
          .add(block, 0, size);
    }
    Files.write(segment, packed.toArray());
    Replay found = replay();
    assertEquals(
        Lists.transform(whole.updates, LoggedUpdate::update),
        Lists.transform(found.updates, LoggedUpdate::update));
    assertEquals(whole.end(0) + shift, found.end(0));
    Random random = new Random(1);
    for (int i = 0; i < DAMAGES; i++) {
      try (Damage damage = Damage.to(segment, packed.length(), random)) {
        damage
            .read(segment.getFileName().toString(), this::replay)
            .ifPresent(
                it ->
                    assertEquals(
                        damage.cut() ? found.updates.subList(0, it.updates.size()) : found.updates,
                        it.updates));
      }
    }
    Files.write(segment, Arrays.copyOf(packed.array(), packed.length() - 1));
    assertEquals(1, replay().notes.size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.2.19", "3.11.19"})
  void changesThatAreNotWantedNeedNotFitTheirTable(String release) throws IOException {
    Replay whole = unpack(release);
    Table other = Table.builder("Fixture", "Super").comparator(Types.LONG).build();
    tables.replaceAll(
        (ref, it) ->
            it.table().isSuper() ? new OldTable(other, it.partitioner(), it.release()) : it);
    assertThrows(UnreadableFileException.class, this::replay);
    List<LoggedUpdate> updates = new ArrayList<>();
    CommitLog.of(OpenFile.list(segment.getParent()))
        .replay(tables::get, (table, position) -> !table.table().equals(other), updates::add);
    assertEquals(
        whole.updates.stream().filter(it -> !it.table().table().isSuper()).toList(), updates);
  }

  @Test
  void anUnknownTableHidesNoOtherOfItsMutation() throws IOException {
    unpack("3.11.19");
    for (Table table : SystemLayouts.ALL) {
      tables.put(
          new TableRef.Identified(table.id()),
          new OldTable(table, Partitioners.BYTE_ORDERED, ReleaseLine.V3));
    }
    List<LoggedUpdate> whole = replay().updates;
    assertTrue(whole.stream().map(LoggedUpdate::position).distinct().count() < whole.size());
    Map<TableRef, OldTable> all = Map.copyOf(tables);
    for (OldTable dropped : Set.copyOf(Lists.transform(whole, LoggedUpdate::table))) {
      tables.putAll(all);
      tables.values().removeIf(dropped::equals);
      assertEquals(
          whole.stream().filter(it -> !it.table().equals(dropped)).toList(), replay().updates);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.1.12", "1.2.19", "2.0.17"})
  void aLengthThatHasBecomeZeroIsReported(String release) throws IOException {
    Replay whole = unpack(release);
    write(whole.end(5), new byte[Integer.BYTES]);
    Replay found = replay();
    assertEquals(whole.end(5), found.end(0));
    assertTrue(found.notes.toString().contains("has lost its length"), found.notes.toString());
  }

  @Test
  void aSyncMarkerOfZerosEndsASegmentOnlyIfNoneFollows() throws IOException {
    Replay whole = unpack("2.2.19");
    ByteBuffer content = ByteBuffer.wrap(Files.readAllBytes(segment));
    int first = 18 + content.getShort(12);
    int last = first;
    while (content.getInt(last) < whole.end(0)) {
      last = content.getInt(last);
    }
    write(first, new byte[Long.BYTES]);
    assertThrows(UnreadableFileException.class, this::replay);

    write(0, Arrays.copyOf(content.array(), last));
    for (int at = last; content.getInt(at) != 0; at = content.getInt(at)) {
      write(at, new byte[Long.BYTES]);
    }
    assertTrue(replay().notes.toString().contains("with its last sync"));
  }

  @Test
  void anEncryptedSegmentIsRefusedByName() throws IOException {
    Path file =
        Files.write(
            directory.resolve("CommitLog-6-5.log"),
            header(5, "{\"encCipher\":\"AES/CBC/PKCS5Padding\"}").toArray());
    String message =
        assertThrows(
                UnreadableFileException.class,
                () ->
                    CommitLog.of(OpenFile.list(directory))
                        .replay(tables::get, (table, position) -> true, update -> {}))
            .getMessage();
    assertTrue(message.contains(file + ": it is encrypted"), message);
  }

  /** Takes the first segment of an archive, and knows its tables by every kind of name. */
  private Replay unpack(String release) throws IOException {
    OldData data = OldData.unpack(release + "-killed", directory);
    int number = 1000;
    for (OldTable table : SampleTables.of(data).values()) {
      String name = table.table().name();
      tables.put(new TableRef.Named("Fixture", name), table);
      tables.put(new TableRef.Numbered(number++), table);
      tables.put(
          new TableRef.Identified(UUID.nameUUIDFromBytes(("Fixture" + name).getBytes(UTF_8))),
          table);
      for (Path folder : OpenFile.list(data.data().resolve("Fixture"))) {
        if (folder.getFileName().toString().matches(name + "-\\p{XDigit}{32}")) {
          Bytes id = Bytes.fromHex(folder.getFileName().toString().substring(name.length() + 1));
          tables.put(new TableRef.Identified(new UUID(id.longAt(0), id.longAt(Long.BYTES))), table);
        }
      }
    }
    List<Path> segments = CommitLog.of(OpenFile.list(data.commitLog())).files();
    segment = segments.get(0);
    for (Path unused : segments.subList(1, segments.size())) {
      Files.delete(unused);
    }
    byte[] content = Files.readAllBytes(segment);
    for (usedBytes = content.length; content[usedBytes - 1] == 0; ) {
      usedBytes--;
    }
    Replay whole = replay();
    assertEquals(List.of(), whole.notes);
    assertTrue(whole.updates.size() > 20);
    return whole;
  }

  private Replay replay() {
    List<LoggedUpdate> updates = new ArrayList<>();
    return new Replay(
        updates,
        CommitLog.of(OpenFile.list(segment.getParent()))
            .replay(tables::get, (table, position) -> true, updates::add));
  }

  private void write(int offset, byte[] bytes) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(segment.toFile(), "rw")) {
      file.seek(offset);
      file.write(bytes);
    }
  }

  private static BytesBuilder header(long id, String options) {
    BytesBuilder summed =
        new BytesBuilder()
            .addInt(6)
            .add(idOf(id).build())
            .addInt(options.length())
            .add(Bytes.utf8(options));
    return new BytesBuilder()
        .addInt(6)
        .addLong(id)
        .addShort(options.length())
        .add(Bytes.utf8(options))
        .addInt(checksum(summed));
  }

  private static BytesBuilder idOf(long id) {
    return new BytesBuilder().addInt((int) id).addInt((int) (id >>> Integer.SIZE));
  }

  private static int checksum(BytesBuilder summed) {
    CRC32 crc = new CRC32();
    crc.update(summed.toArray());
    return (int) crc.getValue();
  }
}
