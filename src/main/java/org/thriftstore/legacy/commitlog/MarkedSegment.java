package org.thriftstore.legacy.commitlog;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.encoding.ChunkCodec;
import org.thriftstore.legacy.stream.LogPosition;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

/**
 * A segment of 2.1 to 3.11: a header, and a section for each sync. As in Cassandra, what was
 * written after the last sync does not count. Checksums are CRC-32, and take an id's low int first.
 *
 * <pre>
 * header   int version, long id, [from 2.2, short length and JSON options], int checksum of those
 * section  int offset of the next, int checksum of the id and this one's offset, {@link EntryFrames}
 *          if compressed, the two ints, then int unpacked length and the entries packed as one block
 * end      two zeros, or the end of the file
 * </pre>
 *
 * Positions in a compressed segment count as if it were not compressed.
 */
final class MarkedSegment {
  private static final int MARKER_BYTES = 2 * Integer.BYTES;
  private static final int FIXED_HEADER_BYTES = Integer.BYTES + Long.BYTES;

  private final Segment segment;
  private final Segment.Entries entries;
  private final ByteBuffer content;
  private final int size;
  private long id;
  private @Nullable ChunkCodec compression;
  private int unpackedOffset;

  MarkedSegment(Segment segment, Segment.Entries entries) {
    this.segment = segment;
    this.entries = entries;
    content = segment.content();
    size = content.limit();
  }

  void read() {
    if (new EntryFrames(content, size, segment.release()).isZero(0, size)) {
      return;
    }
    int at = readHeader();
    unpackedOffset = at;
    while (size - at >= MARKER_BYTES && content.getLong(at) != 0 && !segment.isTorn()) {
      int end = content.getInt(at);
      if (!isMarker(at)) {
        if (content.getInt(at + Integer.BYTES) != 0 || hasMarkerAfter(at)) {
          throw segment.damaged(at, "a sync marker fails its checksum");
        }
        segment.tearAt(at);
      } else if (end < at + MARKER_BYTES) {
        throw segment.damaged(at, "a sync marker points backwards");
      } else if (compression != null) {
        readPacked(compression, at, end);
      } else if (end > size) {
        throw segment.damaged(at, "it is cut short, or a sync marker points past its end");
      } else {
        readSection(at, end);
      }
      at = end;
    }
    if (!segment.isTorn() && size - at >= MARKER_BYTES) {
      judgeEnd(at);
    }
  }

  /** A marker's checksum has the segment's id, so none is left from the file's last use. */
  private void judgeEnd(int at) {
    if (hasMarkerAfter(at)) {
      throw segment.damaged(at, "a sync marker is all zeros");
    }
    if (id == segment.id()
        && new EntryFrames(content, size, segment.release()).endOf(at + MARKER_BYTES) >= 0) {
      segment.noteEnd(
          at, "with its last sync. Later writes are left out, as Cassandra leaves them out");
    }
  }

  private int readHeader() {
    BoundedInput in =
        new BoundedInput(segment.file(), segment.copy(content, 0, Math.min(size, 1 << 17)), 0);
    int version = in.readInt();
    // A file that 2.1 was about to reuse has its new name, and still its old header and entries.
    id = in.readLong();
    BytesBuilder summed = addId(new BytesBuilder().addInt(version));
    Bytes options = Bytes.EMPTY;
    if (segment.release().isAtLeast(ReleaseLine.V2_2)) {
      options = in.readWithShortLength();
      summed.addInt(options.length()).add(options);
    }
    if (in.readInt() != checksum(summed)) {
      throw segment.damaged(0, "its header fails its checksum");
    }
    if (!options.isEmpty()) {
      readOptions(JsonParser.parseString(options.toUtf8()).getAsJsonObject());
    }
    return (int) in.position();
  }

  private void readOptions(JsonObject options) {
    if (options.has("encCipher") || options.has("encKeyAlias")) {
      throw new UnreadableFileException(
          segment.file(),
          "it is encrypted (transparent_data_encryption_options). Start Cassandra, run"
              + " \"nodetool drain\", stop it, and empty its commit log folder");
    }
    if (options.has("compressionClass")) {
      compression = ChunkCodec.named(options.get("compressionClass").getAsString(), segment.file());
    }
  }

  private void readSection(int marker, int end) {
    EntryFrames frames = new EntryFrames(content, end, segment.release());
    int bad = readEntries(frames, marker + MARKER_BYTES, 0);
    // A segment's last section may run to the end of the file, over bytes that were never used.
    if (bad == end || (end == size && (end - bad <= MARKER_BYTES || frames.isZero(bad, end)))) {
      return;
    }
    // Only a power cut can keep a marker and lose what it covers.
    if (!frames.hasRoomForHead(bad)
        || frames.statedEnd(bad) > end
        || frames.looksFinished(bad)
        || frames.nextGood(bad) >= 0
        || hasMarkerAfter(bad - 1)) {
      throw segment.damaged(bad, "an entry fails its checksum");
    }
    segment.tearAt(bad);
  }

  private void readPacked(ChunkCodec packing, int marker, int end) {
    int start = marker + MARKER_BYTES + Integer.BYTES;
    int packedLength = Math.min(end, size) - start;
    Bytes section = null;
    if (packedLength >= 0) {
      int length = content.getInt(marker + MARKER_BYTES);
      // Deflate packs best, and at most by this much.
      if (length >= 0 && length <= 1032L * packedLength) {
        segment.requireAffordable(length, marker);
        section = packing.unpack(segment.copy(content, start, packedLength), new byte[length]);
        section = section != null && section.length() == length ? section : null;
      }
    }
    if (section == null) {
      if (end <= size || hasMarkerAfter(marker)) {
        throw segment.damaged(marker, "a section cannot be unpacked");
      }
      segment.tearAt(marker);
      return;
    }
    unpackedOffset += MARKER_BYTES;
    EntryFrames frames = new EntryFrames(section.asBuffer(), section.length(), segment.release());
    if (readEntries(frames, 0, unpackedOffset) != section.length()) {
      throw segment.damaged(marker, "an entry fails its checksum");
    }
    unpackedOffset += section.length();
  }

  /** Gives the offset after the last good entry. */
  private int readEntries(EntryFrames frames, int from, int base) {
    int at = from;
    for (int end = frames.endOf(at); end >= 0; end = frames.endOf(at)) {
      entries.accept(new LogPosition(id, (long) base + end), frames.mutation(segment, at, end));
      at = end;
    }
    return at;
  }

  private boolean isMarker(int at) {
    return content.getInt(at + Integer.BYTES)
        == checksum(addId(new BytesBuilder(FIXED_HEADER_BYTES)).addInt(at));
  }

  private boolean hasMarkerAfter(int offset) {
    for (int at = offset + 1; size - at >= MARKER_BYTES; at++) {
      int end = content.getInt(at);
      if (end > at && (compression != null || end <= size) && isMarker(at)) {
        return true;
      }
    }
    return false;
  }

  private BytesBuilder addId(BytesBuilder summed) {
    return summed.addInt((int) id).addInt((int) (id >>> Integer.SIZE));
  }

  private static int checksum(BytesBuilder summed) {
    CRC32 crc = new CRC32();
    crc.update(summed.array(), 0, summed.length());
    return (int) crc.getValue();
  }
}
