package org.thriftstore.store.mapdb.file;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.Cell;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryCursor;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.RowKeys;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.row.RowSource;

/** Rows to write to data files, and the ways to write them and read them back. */
public final class SampleRows {
  private static final List<DataType> COMPARATORS =
      Stream.of(
              "BytesType",
              "LongType",
              "ReversedType(LongType)",
              "TimeUUIDType",
              "ReversedType(TimeUUIDType)",
              "UUIDType",
              "LexicalUUIDType")
          .map(TypeParser::parse)
          .toList();

  private SampleRows() {}

  public static Bytes rowKey(Bytes key) {
    return RowKeys.encode(Partitioners.RANDOM.tokenOf(key), key);
  }

  public static Entry cell(DataType comparator, Cell cell) {
    return Entry.ofCell(EntryKeys.ofCell(cell.name(), comparator), cell);
  }

  public static Bytes noise(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return Bytes.wrap(bytes);
  }

  /** Rows of every shape: tiny and wide, with huge keys and values, deletions and expiry. */
  static NavigableMap<Bytes, List<Entry>> anyRows(Random random, int count) {
    NavigableMap<Bytes, List<Entry>> rows = new TreeMap<>();
    while (rows.size() < count) {
      Bytes key = noise(random, random.nextInt(40) == 0 ? random.nextInt(65_536) : 3);
      // Without a token, long keys share prefixes that are longer than the map's keys.
      Bytes rowKey =
          random.nextInt(8) == 0
              ? RowKeys.encode(Partitioners.RANDOM.tokenOf(Bytes.EMPTY), padded(key))
              : rowKey(key);
      DataType comparator = COMPARATORS.get(random.nextInt(COMPARATORS.size()));
      Set<Entry> entries = new TreeSet<>();
      for (int left = 1 + random.nextInt(random.nextInt(10) == 0 ? 700 : 6); left > 0; left--) {
        entries.add(anyEntry(random, comparator));
      }
      rows.put(rowKey, List.copyOf(entries));
    }
    return rows;
  }

  private static Bytes padded(Bytes key) {
    return EntryKeys.concatenate(Bytes.utf8("k".repeat(600)), key);
  }

  private static Entry anyEntry(Random random, DataType comparator) {
    Bytes name = anyName(random, comparator);
    Bytes key = EntryKeys.ofCell(name, comparator);
    long timestamp =
        switch (random.nextInt(5)) {
          case 0 -> random.nextLong();
          case 1 -> random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE;
          case 2 -> 1000L * random.nextInt(9);
          default -> 7;
        };
    int length = random.nextInt(random.nextInt(300) == 0 ? 70_000 : 30);
    Bytes value = random.nextBoolean() ? noise(random, length) : Bytes.utf8("v".repeat(length));
    return switch (random.nextInt(8)) {
      case 0 -> Entry.ofDeletion(key, timestamp, random.nextInt(1 << 30));
      case 1 -> Entry.ofDeletion(EntryKeys.boundaryAt(key), timestamp, 5);
      case 2 -> Entry.ofUndeletedBoundary(EntryKeys.boundaryAt(key));
      case 3 ->
          Entry.ofCell(key, new Cell(name, value, timestamp, 60, 1 << 30, 300 * random.nextInt(2)));
      default -> Entry.ofCell(key, new Cell(name, value, timestamp));
    };
  }

  private static Bytes anyName(Random random, DataType comparator) {
    if (comparator.shortName().contains("UUID")) {
      return timeUuid(random.nextLong() >>> 4, random.nextInt(3));
    }
    return comparator.shortName().contains("Long")
        ? Bytes.ofLong(random.nextInt())
        : noise(random, 1 + random.nextInt(random.nextInt(200) == 0 ? 40_000 : 17));
  }

  static Bytes timeUuid(long ticks, long node) {
    return new BytesBuilder()
        .addInt((int) ticks)
        .addShort((int) (ticks >>> 32))
        .addShort(0x1000 | (int) (ticks >>> 48))
        .addLong(node | Long.MIN_VALUE)
        .build();
  }

  public static DataFile write(
      FileLocation location, BlockCache cache, Map<Bytes, List<Entry>> rows) throws IOException {
    long bytes = rows.values().stream().flatMap(List::stream).mapToLong(Entry::size).sum();
    try (DataFileWriter out =
        new DataFileWriter(location, cache, bytes, new ContentsTally(0, 0, false))) {
      for (Map.Entry<Bytes, List<Entry>> row : rows.entrySet()) {
        out.startRow(row.getKey());
        for (Entry entry : row.getValue()) {
          out.add(entry);
        }
      }
      return out.finish();
    }
  }

  static List<Entry> entriesOf(RowPart part) {
    List<Entry> entries = new ArrayList<>();
    EntryCursor cursor = new EntryCursor(part);
    for (Entry entry = cursor.ceiling(Bytes.EMPTY); entry != null; entry = cursor.next()) {
      entries.add(entry);
    }
    return entries;
  }

  /** The entries as they were before any value was detached. */
  static List<Bytes> encoded(List<Entry> entries) {
    return entries.stream()
        .map(entry -> entry.detachedBytes() > 0 ? Entry.ofCell(entry.key(), entry.toCell()) : entry)
        .map(Entry::encoded)
        .toList();
  }

  static Map<Bytes, List<Bytes>> scan(DataFile file) {
    Map<Bytes, List<Bytes>> found = new LinkedHashMap<>();
    RowSource.Rows rows = file.rowsFrom(Bytes.EMPTY);
    for (RowSource.KeyedPart row; (row = rows.next()) != null; ) {
      found.put(row.rowKey(), encoded(entriesOf(row.part())));
    }
    return found;
  }
}
