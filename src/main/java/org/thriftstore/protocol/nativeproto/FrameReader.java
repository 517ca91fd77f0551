package org.thriftstore.protocol.nativeproto;

import java.io.IOException;
import java.util.Arrays;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.net.Connection;
import org.thriftstore.protocol.net.MemoryBudget;

/**
 * Takes a connection's frames from its socket, many in one read if they are there. It sends the
 * replies that are waiting before anything that could block it.
 */
final class FrameReader {
  private static final int BUFFER_BYTES = 8192;

  private final Connection connection;
  private final MemoryBudget budget;
  private final FrameWriter out;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int position;
  private int limit;

  /** What has not yet been taken of the current frame. */
  private long unreadBytes;

  FrameReader(Connection connection, MemoryBudget budget, FrameWriter out) {
    this.connection = connection;
    this.budget = budget;
    this.out = out;
  }

  /** Waits until a frame has begun. Returns false if none will come. */
  boolean awaitFrame() throws IOException {
    if (position == limit) {
      out.flush();
      position = 0;
      limit = Math.max(0, connection.awaitRequest(buffer, 0, buffer.length));
    }
    return position < limit;
  }

  /** Whether another frame is known to be waiting. */
  boolean hasMore() {
    return position < limit;
  }

  /** A byte of the header, whose length depends on its first. */
  int peek(int index) throws IOException {
    require(index + 1);
    return Byte.toUnsignedInt(buffer[position + index]);
  }

  Header peekHeader() throws IOException {
    require(Header.bytesIn(peek(0)));
    return Header.read(buffer, position);
  }

  /**
   * Takes in the frame. Memory is taken as its bytes arrive, never on its declared length.
   *
   * @throws RequestException if it will not be held; then {@link #discardFrame} must follow
   */
  RequestFrame receive(Header header) throws IOException {
    int headerBytes = Header.bytesIn(header.version());
    long size = headerBytes + header.bodyBytes();
    unreadBytes = size;
    int maxRequestBytes = connection.limits().maxRequestBytes();
    if (size > maxRequestBytes) {
      throw RequestException.overLimit(
          "The request is %d bytes, over the limit of %d bytes".formatted(size, maxRequestBytes));
    }
    MemoryBudget.Account memory = budget.newAccount();
    try {
      Bytes body = Bytes.wrap(readFrame((int) size, memory), headerBytes, (int) header.bodyBytes());
      return new RequestFrame(header, body, memory, System.nanoTime());
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      memory.close();
      throw e;
    }
  }

  private byte[] readFrame(int size, MemoryBudget.Account memory) throws IOException {
    int filled = Math.min(size, limit - position);
    memory.take(filled);
    byte[] frame = Arrays.copyOfRange(buffer, position, position + filled);
    position += filled;
    unreadBytes -= filled;
    while (filled < size) {
      out.flush();
      if (filled == frame.length) {
        int capacity = (int) Math.min(size, Math.max(2L * filled, BUFFER_BYTES));
        memory.take(capacity - filled);
        frame = Arrays.copyOf(frame, capacity);
      }
      int count = connection.readMore(frame, filled, frame.length - filled);
      filled += count;
      unreadBytes -= count;
    }
    return frame;
  }

  void discardFrame() throws IOException {
    while (unreadBytes > 0) {
      require(1);
      int count = (int) Math.min(unreadBytes, limit - position);
      position += count;
      unreadBytes -= count;
    }
  }

  private void require(int count) throws IOException {
    while (limit - position < count) {
      out.flush();
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      limit -= position;
      position = 0;
      limit += connection.readMore(buffer, limit, buffer.length - limit);
    }
  }
}
