package org.thriftstore.protocol.nativeproto;

import com.datastax.oss.protocol.internal.ProtocolConstants.FrameFlag;
import com.datastax.oss.protocol.internal.ProtocolConstants.Opcode;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.net.MemoryBudget;

/**
 * A frame that has arrived.
 *
 * @param memory pays for the request and its reply, on whichever thread has the request
 */
record RequestFrame(Header header, Bytes body, MemoryBudget.Account memory, long arrivedNanos) {
  private static final int MAX_ID_BYTES = 64;

  RequestFrame withBody(Bytes other) {
    return new RequestFrame(header, other, memory, arrivedNanos);
  }

  /** The id of the prepared statement that it executes, or null if it is any other request. */
  @Nullable Bytes statementId() {
    if (header.opcode() != Opcode.EXECUTE
        || header.has(FrameFlag.CUSTOM_PAYLOAD)
        || body.length() < Short.BYTES) {
      return null;
    }
    int length = body.unsignedShortAt(0);
    return length > Math.min(MAX_ID_BYTES, body.length() - Short.BYTES)
        ? null
        : body.slice(Short.BYTES, Short.BYTES + length);
  }
}
