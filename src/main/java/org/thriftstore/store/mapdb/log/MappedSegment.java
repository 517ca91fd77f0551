package org.thriftstore.store.mapdb.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.MappedFile;
import org.thriftstore.store.mapdb.log.SegmentReader.Taker;

/** Finds the records of a segment, and tells a torn tail, which is normal, from damage. */
final class MappedSegment {
  /** What the disk writes whole or not at all. */
  private static final int SECTOR_BYTES = 512;

  private record Header(long offset, int length, long syncedBytes, int payloadChecksum) {
    long end() {
      return offset + RecordFrames.HEADER_BYTES + length + 1;
    }
  }

  private final LogDirectory directory;
  private final long number;
  private final Path path;
  private final MappedFile file;

  MappedSegment(LogDirectory directory, long number, MappedFile file) {
    this.directory = directory;
    this.number = number;
    path = directory.segment(number);
    this.file = file;
  }

  void checkOwner() {
    Bytes opening = payloadOf(headerAt(0));
    if (opening != null && !opening.equals(directory.openingRecord())) {
      throw new OperatorException(
          path
              + " is the commit log of another data directory. Use that data directory, or give this one a commit log directory of its own.");
    }
  }

  void read(Taker<Bytes> records, Taker<DamagedFileException> damage) throws IOException {
    long offset = 0;
    while (offset < file.size()) {
      Header header = headerAt(offset);
      Bytes payload = payloadOf(header);
      if (header != null && payload != null) {
        if (offset > 0) {
          records.take(payload);
        }
        offset = header.end();
        continue;
      }
      long dataEnd = endOfData();
      if (dataEnd <= offset) {
        return;
      }
      Header next = nextHeader(header == null ? offset + 1 : header.end(), dataEnd);
      if (isTorn(offset, header, next, dataEnd)) {
        LoggerFactory.getLogger(SegmentReader.class)
            .warn(
                "{} ends in {} bytes that a crash cut off before they were synced; they are left out",
                path,
                dataEnd - offset);
        return;
      }
      long damageEnd = next == null ? dataEnd : next.offset;
      damage.take(
          new DamagedFileException(
              path, "bytes " + offset + " to " + damageEnd + " are unreadable"));
      offset = next == null ? file.size() : next.offset;
    }
  }

  private boolean isTorn(
      long offset, @Nullable Header header, @Nullable Header next, long dataEnd) {
    for (Header later = next; later != null; later = nextHeader(later.end(), dataEnd)) {
      if (later.syncedBytes > offset) {
        return false;
      }
    }
    long end = header == null ? offset + RecordFrames.HEADER_BYTES : header.end();
    if (end > dataEnd || hasUnwrittenSector(offset, end)) {
      return true;
    }
    return header == null && next == null && !isWholeButForItsHeader(offset, dataEnd);
  }

  private boolean hasUnwrittenSector(long from, long to) {
    for (long start = from; start < to; ) {
      long sectorEnd = Math.min(file.size(), (start / SECTOR_BYTES + 1) * SECTOR_BYTES);
      long position = start;
      while (position < sectorEnd && file.byteAt(position) == 0) {
        position++;
      }
      if (position == sectorEnd) {
        return true;
      }
      start = sectorEnd;
    }
    return false;
  }

  /** One flipped byte in the last record's header spares either its length or its checksum. */
  private boolean isWholeButForItsHeader(long offset, long dataEnd) {
    Header claimed = parse(offset, file.read(offset, RecordFrames.HEADER_BYTES));
    long length = dataEnd - 1 - offset - RecordFrames.HEADER_BYTES;
    return claimed.length == length
        || (length > 0
            && length <= Integer.MAX_VALUE
            && payloadOf(new Header(offset, (int) length, 0, claimed.payloadChecksum)) != null);
  }

  /** Where the zeros at the file's end start. */
  private long endOfData() {
    long end = file.size();
    while (end > 0 && file.byteAt(end - 1) == 0) {
      end--;
    }
    return end;
  }

  private @Nullable Header nextHeader(long from, long dataEnd) {
    for (long offset = from; offset < dataEnd; offset++) {
      Header header = headerAt(offset);
      if (header != null) {
        return header;
      }
    }
    return null;
  }

  private @Nullable Header headerAt(long offset) {
    if (offset + RecordFrames.HEADER_BYTES > file.size()
        || file.byteAt(offset) != RecordFrames.MARK) {
      return null;
    }
    byte[] bytes = file.read(offset, RecordFrames.HEADER_BYTES);
    int checksum = ByteBuffer.wrap(bytes).getInt(RecordFrames.HEADER_CHECKSUM_AT);
    Header header = parse(offset, bytes);
    return checksum == RecordFrames.headerChecksum(bytes, number, offset) && header.length >= 0
        ? header
        : null;
  }

  private static Header parse(long offset, byte[] bytes) {
    ByteBuffer header = ByteBuffer.wrap(bytes);
    return new Header(
        offset,
        header.getInt(RecordFrames.LENGTH_AT),
        header.getLong(RecordFrames.SYNCED_AT),
        header.getInt(RecordFrames.PAYLOAD_CHECKSUM_AT));
  }

  private @Nullable Bytes payloadOf(@Nullable Header header) {
    if (header == null || header.end() > file.size()) {
      return null;
    }
    byte[] payload = file.read(header.offset + RecordFrames.HEADER_BYTES, header.length);
    return RecordFrames.payloadChecksum(payload, 0, payload.length) == header.payloadChecksum
        ? Bytes.wrap(payload)
        : null;
  }
}
