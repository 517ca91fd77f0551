package org.thriftstore.protocol.nativeproto;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.net.MemoryBudget;

/** The bytes of one frame as the codec reads or writes them, with the bounds on decoding them. */
final class FrameBuffer {
  /** The codec compares each name of a map with every other. */
  static final int MAX_NAMES = 1024;

  /** About what the objects that carry one value or string take, beyond its bytes. */
  private static final int HEAP_BYTES_PER_ITEM = 100;

  private final ByteBuffer bytes;
  private final @Nullable RequestFrame request;
  private int names;

  FrameBuffer(RequestFrame request) {
    this.bytes =
        ByteBuffer.wrap(request.body().array(), request.body().offset(), request.body().length());
    this.request = request;
  }

  FrameBuffer(ByteBuffer bytes) {
    this.bytes = bytes;
    this.request = null;
  }

  ByteBuffer bytes() {
    return bytes;
  }

  /** Whether a length of -2 means "unset", as it does from version 4. */
  boolean hasUnsetValues() {
    return request != null && request.header().version() == Header.GREATEST_VERSION;
  }

  /** Pays for an item that is about to be decoded, and for the copies that a write makes of it. */
  void chargeItem(long length) {
    if (request != null) {
      request.memory().take(HEAP_BYTES_PER_ITEM + MemoryBudget.COPIES_OF_DECODED_BYTES * length);
    }
  }

  void countName() {
    if (++names > MAX_NAMES) {
      throw RequestException.invalid(
          "The message has over " + MAX_NAMES + " named values or options; bind by position");
    }
  }
}
