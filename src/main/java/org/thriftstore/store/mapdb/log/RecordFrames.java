package org.thriftstore.store.mapdb.log;

import org.thriftstore.model.BigEndian;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.mapdb.disk.Checksums;

/**
 * The frame around a log record. It starts and ends with a byte that is not zero, because a write
 * that was torn leaves zeros and damage seldom does.
 */
public final class RecordFrames {
  static final byte MARK = (byte) 0xA7;
  static final int LENGTH_AT = 1;
  static final int SYNCED_AT = LENGTH_AT + Integer.BYTES;
  static final int PAYLOAD_CHECKSUM_AT = SYNCED_AT + Long.BYTES;
  static final int HEADER_CHECKSUM_AT = PAYLOAD_CHECKSUM_AT + Integer.BYTES;
  static final int HEADER_BYTES = HEADER_CHECKSUM_AT + Integer.BYTES;

  private RecordFrames() {}

  /** A buffer for a record's payload, with room for the frame. */
  public static BytesBuilder begin(int expectedPayloadBytes) {
    return new BytesBuilder(HEADER_BYTES + expectedPayloadBytes + 1)
        .add(new byte[HEADER_BYTES], 0, HEADER_BYTES);
  }

  /** Fills in what does not depend on the record's place. */
  static void close(BytesBuilder frame) {
    int length = frame.length() - HEADER_BYTES;
    frame.array()[0] = MARK;
    frame.setInt(LENGTH_AT, length);
    frame.setInt(PAYLOAD_CHECKSUM_AT, payloadChecksum(frame.array(), HEADER_BYTES, length));
    frame.addByte(MARK);
  }

  /** Fills in the rest, with how much of the segment had been synced when it was written. */
  static void place(BytesBuilder frame, long segment, long offset, long syncedBytes) {
    BigEndian.LONG.set(frame.array(), SYNCED_AT, syncedBytes);
    frame.setInt(HEADER_CHECKSUM_AT, headerChecksum(frame.array(), segment, offset));
  }

  static int payloadChecksum(byte[] bytes, int offset, int length) {
    return Checksums.of(0, bytes, offset, length);
  }

  static int headerChecksum(byte[] header, long segment, long offset) {
    return Checksums.of((segment << 32) ^ offset, header, 0, HEADER_CHECKSUM_AT);
  }
}
