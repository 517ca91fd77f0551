package org.thriftstore.legacy.commitlog;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.legacy.stream.UnreadableFileException;

/**
 * Where 0.6 and 0.7 note how much of a segment is flushed. Later releases keep that in SSTables.
 *
 * <pre>
 * 0.6  at the start: long length; a serialized BitSet, which ends in 0x78; int count; for each
 *      table the int offset of its first write that is not flushed, or 0
 * 0.7  in NAME.header: int count, long checksum, int id and int offset for each table with writes
 *      that are not flushed, long checksum. The running CRC-32 takes the low byte of each int.
 * </pre>
 *
 * 0.6 numbers its tables in the order of a HashMap of its JVM, so only the least offset is used. It
 * has neither counters nor truncation, and writing a cell again changes nothing.
 *
 * @param start where the entries begin
 * @param dirtyFrom by table, or null if the header does not say
 */
record EarlyHeader(int start, int leastDirty, @Nullable Map<Integer, Integer> dirtyFrom) {
  private static final EarlyHeader NONE = new EarlyHeader(0, 0, null);
  private static final int END_OF_OBJECT = 0x78;

  static EarlyHeader of(Path segment, ReleaseLine release, ByteBuffer content) {
    if (release == ReleaseLine.V0_6) {
      return inside(segment, content);
    }
    Path file = segment.resolveSibling(segment.getFileName() + ".header");
    try {
      return release == ReleaseLine.V0_7 && Files.exists(file)
          ? beside(new BoundedInput(file, OpenFile.readAll(file), 0))
          : NONE;
    } catch (UnreadableFileException e) {
      // It is rewritten in place, and 0.7 itself replays everything if it finds it torn.
      return NONE;
    }
  }

  boolean isFlushed(TableRef table, long position) {
    if (dirtyFrom != null && table instanceof TableRef.Numbered numbered) {
      return position <= dirtyFrom.getOrDefault(numbered.id(), Integer.MAX_VALUE);
    }
    return position <= leastDirty;
  }

  private static EarlyHeader inside(Path segment, ByteBuffer content) {
    long end = Long.BYTES + content.getLong(0);
    int least = Integer.MAX_VALUE;
    for (int count = 1;
        end <= content.limit() && end - (count + 2L) * Integer.BYTES > Long.BYTES;
        count++) {
      int first = (int) end - count * Integer.BYTES;
      least = content.getInt(first) > 0 ? Math.min(least, content.getInt(first)) : least;
      if (content.getInt(first - Integer.BYTES) == count
          && content.get(first - Integer.BYTES - 1) == END_OF_OBJECT) {
        return new EarlyHeader((int) end, least, null);
      }
    }
    throw new UnreadableFileException(segment, "its header is damaged");
  }

  private static EarlyHeader beside(BoundedInput in) {
    CRC32 crc = new CRC32();
    int count = in.count(in.readInt());
    crc.update(count);
    boolean whole = in.readLong() == crc.getValue();
    Map<Integer, Integer> dirtyFrom = new HashMap<>();
    for (int i = 0; i < count; i++) {
      int id = in.readInt();
      int offset = in.readInt();
      crc.update(id);
      crc.update(offset);
      dirtyFrom.put(id, offset);
    }
    return whole && in.readLong() == crc.getValue() ? new EarlyHeader(0, 0, dirtyFrom) : NONE;
  }
}
