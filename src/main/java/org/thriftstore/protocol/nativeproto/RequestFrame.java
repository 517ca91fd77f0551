package org.thriftstore.protocol.nativeproto;

import com.datastax.oss.protocol.internal.ProtocolConstants.Opcode;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.net.MemoryBudget;

/**
 * A frame as it arrived, header and all.
 *
 * @param memory pays for the request and its reply, on whichever thread has the request
 */
@SuppressWarnings("ArrayRecordComponent") // Requests are never compared.
record RequestFrame(Header header, byte[] frame, MemoryBudget.Account memory, long arrivedNanos) {
  private static final int MAX_ID_BYTES = 64;

  /** The id of the prepared statement that it executes, or null if it is any other request. */
  @Nullable Bytes statementId() {
    int start = Header.BYTES + Short.BYTES;
    if (header.opcode() != Opcode.EXECUTE || header.flags() != 0 || frame.length < start) {
      return null;
    }
    int length = Bytes.wrap(frame).unsignedShortAt(Header.BYTES);
    return length > Math.min(MAX_ID_BYTES, frame.length - start)
        ? null
        : Bytes.wrap(frame, start, length);
  }
}
