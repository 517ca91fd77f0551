package org.thriftstore.legacy.commitlog;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.model.Bytes;

/**
 * The frames around the mutations in a segment or a section of one. Checksums are CRC-32.
 *
 * <pre>
 * 0.6         long length, mutation, long checksum of the mutation
 * 0.7 to 1.2  int length, long checksum of its low byte, mutation, long checksum of both
 * 2.0         the same, but all four bytes of the length count
 * 2.1 on      the same, with int checksums
 * </pre>
 */
final class EntryFrames {
  private static final int MIN_MUTATION_BYTES = 10;
  private static final int MAX_GUESSED_LENGTH = 1 << 20;
  private static final int SECTOR_BYTES = 512;

  /** Bounds the search past a bad entry, since 0.6's lengths have no checksum to cut it short. */
  private static final long MAX_SEARCHED_BYTES = 1L << 30;

  private final ByteBuffer content;
  private final int limit;
  private final ReleaseLine release;
  private final int headBytes;
  private final int sumBytes;
  private final CRC32 crc = new CRC32();
  private long summedBytes;

  EntryFrames(ByteBuffer content, int limit, ReleaseLine release) {
    this.content = content;
    this.limit = limit;
    this.release = release;
    sumBytes = release.isAtLeast(ReleaseLine.V2_1) ? Integer.BYTES : Long.BYTES;
    headBytes = release == ReleaseLine.V0_6 ? Long.BYTES : Integer.BYTES + sumBytes;
  }

  boolean hasRoomForHead(int at) {
    return limit - at >= headBytes;
  }

  /** Where the entry at this offset says that it ends, or -1 if its length is bad. */
  long statedEnd(int at) {
    if (!hasRoomForHead(at)) {
      return -1;
    }
    long length = release == ReleaseLine.V0_6 ? content.getLong(at) : content.getInt(at);
    if (length < MIN_MUTATION_BYTES || length > Integer.MAX_VALUE) {
      return -1;
    }
    crc.reset();
    if (release != ReleaseLine.V0_6 && sumOfLength((int) length) != sumAt(at + Integer.BYTES)) {
      return -1;
    }
    return (long) at + headBytes + length + sumBytes;
  }

  /** Whether what follows the length at this offset is the checksum of a plausible one. */
  boolean hasLostOnlyItsLength(int at) {
    long sum = hasRoomForHead(at) ? sumAt(at + Integer.BYTES) : 0;
    return sum != 0
        && sum >>> Integer.SIZE == 0
        && IntStream.range(MIN_MUTATION_BYTES, Math.min(limit - at, MAX_GUESSED_LENGTH))
            .anyMatch(length -> sumOfLength(length) == sum);
  }

  /** Starts the running checksum. */
  private long sumOfLength(int length) {
    crc.reset();
    for (int shift = release.isAtLeast(ReleaseLine.V2_0) ? 24 : 0; shift >= 0; shift -= 8) {
      crc.update(length >>> shift);
    }
    return crc.getValue();
  }

  /** Where the entry at this offset ends, or -1 unless it is whole and passes its checksums. */
  int endOf(int at) {
    long end = statedEnd(at);
    if (end < 0 || end > limit || sumAt((int) end - sumBytes) >>> Integer.SIZE != 0) {
      return -1;
    }
    int length = (int) end - sumBytes - at - headBytes;
    crc.update(content.slice(at + headBytes, length));
    summedBytes += length;
    return sumAt((int) end - sumBytes) == crc.getValue() ? (int) end : -1;
  }

  Bytes mutation(Segment segment, int at, int end) {
    return segment.copy(content, at + headBytes, end - sumBytes - at - headBytes);
  }

  /**
   * The offset of the first good entry after a bad one, or -1. A search that gives up found one.
   */
  int nextGood(int bad) {
    summedBytes = 0;
    for (int at = bad + 1; hasRoomForHead(at); at++) {
      if (endOf(at) >= 0 || summedBytes > MAX_SEARCHED_BYTES) {
        return at;
      }
    }
    return -1;
  }

  /** Whether a bad entry was written to its end, so that it must have been changed afterwards. */
  boolean looksFinished(int at) {
    long end = statedEnd(at);
    if (end < 0) {
      // A length and its checksum are followed by nothing until both are right.
      return !isZero(at + headBytes, Math.min(limit, at + headBytes + MIN_MUTATION_BYTES))
          && !hasLostSector(at, at + headBytes);
    }
    return end <= limit
        && content.getInt((int) end - Integer.BYTES) != 0
        && !hasLostSector(at, (int) end);
  }

  /**
   * Whether a sector that this part touches is zeros from there on, as a power cut can leave it.
   */
  private boolean hasLostSector(int from, int to) {
    for (int at = from; at < to; at = (at / SECTOR_BYTES + 1) * SECTOR_BYTES) {
      int sectorEnd = Math.min(content.limit(), (at / SECTOR_BYTES + 1) * SECTOR_BYTES);
      // The first bytes of a length are zeros anyway.
      if (sectorEnd - at >= headBytes && isZero(at, sectorEnd)) {
        return true;
      }
    }
    return false;
  }

  boolean isZero(int from, int to) {
    for (int at = from; at < to; at++) {
      if (content.get(at) != 0) {
        return false;
      }
    }
    return true;
  }

  private long sumAt(int at) {
    return sumBytes == Long.BYTES
        ? content.getLong(at)
        : Integer.toUnsignedLong(content.getInt(at));
  }
}
