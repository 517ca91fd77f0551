package org.thriftstore.tool.client;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.thriftstore.protocol.thrift.wire.codec.WireReader;

/** Decodes replies straight from the socket, so that only the largest value need fit the buffer. */
final class ReplyReader extends WireReader {
  private static final int INITIAL_BYTES = 64 * 1024;

  private final InputStream input;
  private final int maxReplyBytes;

  /** How many of the current reply's bytes came before the start of the buffer. */
  private long dropped;

  ReplyReader(InputStream input, int maxReplyBytes) {
    super(new byte[INITIAL_BYTES], DEFAULT_MAX_DEPTH);
    this.input = input;
    this.maxReplyBytes = maxReplyBytes;
  }

  void beginReply() {
    dropConsumed(
        buffer.length > INITIAL_BYTES && limit - position <= INITIAL_BYTES
            ? new byte[INITIAL_BYTES]
            : buffer);
    dropped = 0;
  }

  /** Throws if the reply, with that many more bytes, would pass the limit. */
  void requireRoomFor(int count) {
    if (dropped + position + count > maxReplyBytes) {
      throw new ReplyTooLargeException(maxReplyBytes);
    }
  }

  @Override
  protected void fill(int count) {
    requireRoomFor(count);
    dropConsumed(buffer);
    try {
      while (limit < count) {
        if (limit == buffer.length) {
          buffer = Arrays.copyOf(buffer, (int) Math.min(2L * limit, count));
        }
        int read = input.read(buffer, limit, buffer.length - limit);
        if (read < 0) {
          throw new EOFException("the server closed the connection");
        }
        limit += read;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void dropConsumed(byte[] target) {
    dropped += position;
    limit -= position;
    System.arraycopy(buffer, position, target, 0, limit);
    buffer = target;
    position = 0;
  }
}
