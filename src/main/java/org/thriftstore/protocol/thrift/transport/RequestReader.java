package org.thriftstore.protocol.thrift.transport;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.net.Connection;
import org.thriftstore.protocol.thrift.wire.codec.MalformedMessageException;
import org.thriftstore.protocol.thrift.wire.codec.MessageHeader;
import org.thriftstore.protocol.thrift.wire.codec.WireReader;

/**
 * Receives a connection's requests one at a time, each in full before it is decoded. An unframed
 * request does not say where it ends, so it is walked once as it arrives. The buffer grows with the
 * bytes that came, never with a declared length.
 */
final class RequestReader extends WireReader {
  static final int INITIAL_BYTES = 2048;

  /** Hears of a request that will not be held, while the rest of it is yet to be discarded. */
  interface Refusals {
    void refuse(MessageHeader header, RequestException cause);
  }

  private final Connection connection;
  private final Refusals refusals;
  private final int maxRequestBytes;
  private boolean framed;
  private boolean receiving;
  private boolean refused;
  private @Nullable MessageHeader header;
  private int argumentsStart;
  private boolean hasSkipped;

  /** The end of what has been read from the socket, which may be in the next request. */
  private int received;

  RequestReader(Connection connection, Refusals refusals) {
    super(new byte[INITIAL_BYTES], connection.limits().maxNesting());
    this.connection = connection;
    this.refusals = refusals;
    this.maxRequestBytes = connection.limits().maxRequestBytes();
  }

  /** Waits until a request has begun. Returns false if none will come. */
  boolean awaitRequest() throws IOException {
    if (received == 0) {
      received = connection.awaitRequest(buffer, 0, buffer.length);
    }
    limit = received;
    receiving = true;
    refused = false;
    header = null;
    return received > 0;
  }

  /** Looks at the first request's opening bytes, and reads every request in that framing. */
  Dialect detectDialect() {
    Dialect dialect = Dialect.of(Bytes.ofLong(readLong()));
    position = 0;
    framed = dialect == Dialect.FRAMED;
    return dialect;
  }

  /** The current request's header, once it has been read. */
  @Nullable MessageHeader header() {
    return header;
  }

  /**
   * Takes in the rest of the request. Returns null if it was refused and discarded.
   *
   * @throws MalformedMessageException if there is no telling where the next request starts
   */
  @Nullable MessageHeader receive() {
    int frameBytes = framed ? readSize() : 0;
    MessageHeader read = MessageHeader.read(this);
    header = read;
    argumentsStart = position;
    if (framed) {
      int argumentBytes = frameBytes - (position - Integer.BYTES);
      if (argumentBytes < 0) {
        throw new MalformedMessageException(
            "A frame of " + frameBytes + " bytes is shorter than its header");
      }
      skipBytes(argumentBytes);
    } else {
      skip(TType.STRUCT);
    }
    refuseIfOver(position, true);
    receiving = false;
    limit = position;
    rewind();
    return refused ? null : read;
  }

  /** Goes back to the start of the arguments. */
  void rewind() {
    position = argumentsStart;
    hasSkipped = false;
  }

  /**
   * A view of the arguments, once they have been read. There is none if a field was passed over,
   * since another server might make something else of it.
   */
  @Nullable Bytes arguments() {
    return hasSkipped ? null : Bytes.wrap(buffer, argumentsStart, position - argumentsStart);
  }

  /** Drops the current request, and keeps whatever came after it. */
  void finishRequest() {
    position = limit;
    dropConsumed(buffer);
  }

  int capacity() {
    return buffer.length;
  }

  /** Lets a grown buffer go. Only unread bytes, of one read at most, are kept. */
  void shrink() {
    dropConsumed(new byte[Math.max(INITIAL_BYTES, received - position)]);
  }

  @Override
  protected void charge(long heapBytes) {
    if (!receiving) {
      connection.memory().take(heapBytes);
    }
  }

  @Override
  protected void expect(long leastBytes) {
    if (receiving) {
      refuseIfOver(position + leastBytes, false);
    }
  }

  @Override
  protected void fill(int count) {
    if (!receiving) {
      super.fill(count);
    } else if (!hold(count)) {
      // Only a number is ever asked for here, and that fits any buffer.
      discardConsumed();
      while (received < count) {
        readMore();
      }
    }
  }

  @Override
  protected void skipBytes(int count) {
    hasSkipped = true;
    if (!receiving || count <= limit - position || hold(count)) {
      super.skipBytes(count);
      return;
    }
    int left = count;
    while (left > limit - position) {
      left -= limit - position;
      position = limit;
      discardConsumed();
      readMore();
    }
    position += left;
  }

  /** Gets that many more bytes into the buffer, unless the request is refused. */
  private boolean hold(int count) {
    long end = (long) position + count;
    refuseIfOver(end, framed);
    while (!refused && received < end) {
      if (received < buffer.length) {
        readMore();
      } else {
        grow(end);
      }
    }
    return !refused;
  }

  private void grow(long end) {
    long wanted = Math.min(2L * buffer.length, framed ? end : maxRequestBytes);
    try {
      connection.memory().take(wanted - buffer.length);
    } catch (RequestException e) {
      refuse(e);
      return;
    }
    buffer = Arrays.copyOf(buffer, (int) wanted);
  }

  private void refuseIfOver(long end, boolean exact) {
    long size = framed ? end - Integer.BYTES : end;
    if (size > maxRequestBytes && !refused) {
      refuse(
          RequestException.overLimit(
              "The request is %s%d bytes, over the limit of %d bytes"
                  .formatted(exact ? "" : "at least ", size, maxRequestBytes)));
    }
  }

  private void refuse(RequestException cause) {
    refused = true;
    // A header is smaller than the least limit and the first buffer, so it has been read by now.
    refusals.refuse(requireNonNull(header), cause);
  }

  private void readMore() {
    try {
      received += connection.readMore(buffer, received, buffer.length - received);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    limit = received;
  }

  /** A refused request holds no memory while the rest of it arrives. */
  private void discardConsumed() {
    dropConsumed(buffer.length > INITIAL_BYTES ? new byte[INITIAL_BYTES] : buffer);
    connection.memory().release();
  }

  private void dropConsumed(byte[] target) {
    received -= position;
    System.arraycopy(buffer, position, target, 0, received);
    buffer = target;
    position = 0;
    limit = received;
  }
}
