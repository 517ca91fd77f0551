package org.thriftstore.store.mapdb.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.MappedFile;
import org.thriftstore.store.mapdb.disk.WritableFile;
import org.thriftstore.store.mapdb.row.RowKeys;

/**
 * A Bloom filter of a file's row keys. It is built a section at a time and read through the
 * mapping, so that it takes next to no heap however many rows there are. A key's bits lie in one
 * 64-byte line, whose last word checks the other seven: a flipped bit must not hide a row.
 */
final class KeyFilter {
  /** The lines for the rows from one key on. */
  record Section(Bytes firstRowKey, long offset, int lines) {}

  private static final int ROWS_PER_SECTION = 32_768;
  private static final int ROWS_PER_LINE = 36;
  private static final int BITS_PER_ROW = 7;
  private static final int WORDS = 7;
  private static final int LINE_BYTES = (WORDS + 1) * Long.BYTES;
  private static final int GOLDEN_RATIO = 0x9E3779B9;

  private final Path path;
  private final MappedFile file;
  private final NavigableMap<Bytes, Section> sections = new TreeMap<>();

  KeyFilter(Path path, MappedFile file, List<Section> sectionList) {
    this.path = path;
    this.file = file;
    sectionList.forEach(section -> sections.put(section.firstRowKey, section));
  }

  boolean mayContain(Bytes rowKey) {
    Map.Entry<Bytes, Section> section = sections.floorEntry(rowKey);
    if (section == null) {
      return false;
    }
    long hash = RowKeys.fingerprint(rowKey);
    long line = section.getValue().offset + lineOffset(hash, section.getValue().lines);
    int mixed = (int) hash;
    for (int i = 0; i < BITS_PER_ROW; i++, mixed *= GOLDEN_RATIO) {
      int bit = scale(mixed, WORDS * Long.SIZE);
      if ((file.alignedLongAt(line + wordOffset(bit)) & (1L << bit)) == 0) {
        checkLine(line);
        return false;
      }
    }
    return true;
  }

  /** Where its lines end. */
  long endOffset() {
    Section last = sections.lastEntry().getValue();
    return last.offset + (long) last.lines * LINE_BYTES;
  }

  void checkAll() {
    for (Section section : sections.values()) {
      for (long line = 0; line < section.lines; line++) {
        checkLine(section.offset + line * LINE_BYTES);
      }
    }
  }

  private void checkLine(long line) {
    long parity = ~line;
    for (long word = 0; word <= WORDS; word++) {
      parity ^= file.alignedLongAt(line + word * Long.BYTES);
    }
    if (parity != 0) {
      throw new DamagedFileException(path, "its Bloom filter fails its check at byte " + line);
    }
  }

  private static int lineOffset(long hash, int lines) {
    return scale((int) (hash >>> 32), lines) * LINE_BYTES;
  }

  private static int wordOffset(int bit) {
    return bit / Long.SIZE * Long.BYTES;
  }

  private static int scale(int hash, int bound) {
    return (int) ((Integer.toUnsignedLong(hash) * bound) >>> 32);
  }

  /** Writes the lines at the start of a file. Rows come in key order. */
  static final class Writer {
    private final WritableFile file;
    private final List<Section> sections = new ArrayList<>();
    private long[] hashes = new long[ROWS_PER_LINE];
    private int rows;
    private Bytes firstRowKey = Bytes.EMPTY;
    private long size;

    Writer(WritableFile file) {
      this.file = file;
    }

    void add(Bytes rowKey) throws IOException {
      if (rows == ROWS_PER_SECTION) {
        writeSection();
      }
      if (rows == 0) {
        firstRowKey = Bytes.wrap(rowKey.toArray());
      }
      if (rows == hashes.length) {
        hashes = Arrays.copyOf(hashes, 2 * rows);
      }
      hashes[rows++] = RowKeys.fingerprint(rowKey);
    }

    List<Section> finish() throws IOException {
      writeSection();
      return sections;
    }

    long size() {
      return size;
    }

    private void writeSection() throws IOException {
      int lines = rows / ROWS_PER_LINE + 1;
      ByteBuffer bits = ByteBuffer.allocate(lines * LINE_BYTES);
      for (int row = 0; row < rows; row++) {
        int mixed = (int) hashes[row];
        for (int i = 0; i < BITS_PER_ROW; i++, mixed *= GOLDEN_RATIO) {
          int bit = scale(mixed, WORDS * Long.SIZE);
          int word = lineOffset(hashes[row], lines) + wordOffset(bit);
          bits.putLong(word, bits.getLong(word) | (1L << bit));
        }
      }
      while (bits.hasRemaining()) {
        long parity = ~(size + bits.position());
        for (int word = 0; word < WORDS; word++) {
          parity ^= bits.getLong();
        }
        bits.putLong(parity);
      }
      file.write(size, bits.array(), 0, bits.capacity());
      sections.add(new Section(firstRowKey, size, lines));
      size += bits.capacity();
      rows = 0;
    }
  }
}
