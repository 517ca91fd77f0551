package org.thriftstore.protocol.thrift.transport;

import java.io.IOException;
import java.util.Arrays;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TMemoryBuffer;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.net.Connection;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.codec.MessageHeader;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;

/** Builds a connection's replies, one at a time, within the reply limit and the memory budget. */
final class ReplyWriter extends WireWriter {
  static final int INITIAL_BYTES = 1024;

  /** A message may quote a name of any length from the request. */
  private static final int MAX_MESSAGE_CHARACTERS = 2000;

  private final Connection connection;
  private final int maxReplyBytes;
  private int prefixBytes;
  private boolean writingError;
  private int largestValueBytes;

  ReplyWriter(Connection connection) {
    super(INITIAL_BYTES);
    this.connection = connection;
    this.maxReplyBytes = connection.limits().maxReplyBytes();
  }

  void setFramed(boolean framed) {
    prefixBytes = framed ? Integer.BYTES : 0;
  }

  /** Starts a reply whose result, if any, comes next. */
  void beginResult(MessageHeader call) {
    begin(call, TMessageType.REPLY, false);
  }

  void endResult() {
    endStruct();
    requireWithinLimit(length());
  }

  /** Replaces whatever was written with an exception that the call declares in that field. */
  void writeDeclared(MessageHeader call, int field, Fault fault, String why, boolean overLimit) {
    begin(call, TMessageType.REPLY, true);
    beginField(TType.STRUCT, field);
    if (fault.hasMessage()) {
      beginField(TType.STRING, 1);
      writeString(abridge(why));
    }
    if (overLimit) {
      beginField(TType.BOOL, ThriftException.OVER_LIMIT_FIELD);
      writeByte((byte) 1);
    }
    endStruct();
    endStruct();
  }

  /** Replaces whatever was written with a {@link TApplicationException} of that type. */
  void writeUndeclared(MessageHeader call, int type, String why) {
    begin(call, TMessageType.EXCEPTION, true);
    try (TMemoryBuffer encoded = new TMemoryBuffer(INITIAL_BYTES)) {
      new TApplicationException(type, abridge(why)).write(new TBinaryProtocol(encoded));
      writeEncoded(Bytes.wrap(encoded.getArray(), 0, encoded.length()));
    } catch (TException e) {
      throw new IllegalStateException("Writing to memory failed", e);
    }
  }

  void send() throws IOException {
    if (prefixBytes > 0) {
      setInt(0, length() - prefixBytes);
    }
    connection.write(view());
  }

  int capacity() {
    return buffer.length;
  }

  void shrink() {
    truncate(0);
    buffer = new byte[INITIAL_BYTES];
  }

  private void begin(MessageHeader call, byte kind, boolean error) {
    writingError = error;
    largestValueBytes = 0;
    truncate(0);
    if (prefixBytes > 0) {
      writeInt(0);
    }
    // Cassandra answered even a non-strict call with a strict header.
    new MessageHeader(call.name(), kind, call.sequence(), true).write(this);
  }

  @Override
  public void expectValue(int bytes) {
    // Values are loaded one at a time, so only the largest is paid for beside the reply.
    if (bytes > largestValueBytes) {
      connection.memory().take(bytes - largestValueBytes);
      largestValueBytes = bytes;
    }
    if ((long) length() + bytes > buffer.length) {
      grow((long) length() + bytes);
    }
  }

  @Override
  protected void grow(long needed) {
    if (writingError) {
      super.grow(needed);
      return;
    }
    requireWithinLimit(needed);
    long most =
        Math.min(
            (long) maxReplyBytes + prefixBytes,
            buffer.length + connection.memory().headroomBytes());
    // With room for the fields after a large value, so that those do not double the buffer.
    long wanted = Math.max(needed + INITIAL_BYTES, 2L * buffer.length);
    long capacity = Math.max(needed, Math.min(wanted, most));
    connection.memory().take(capacity - buffer.length);
    buffer = Arrays.copyOf(buffer, (int) capacity);
  }

  private void requireWithinLimit(long length) {
    if (length - prefixBytes > maxReplyBytes) {
      throw RequestException.overLimit(
          "The reply is at least %d bytes, over the limit of %d bytes; ask for fewer rows or columns at a time"
              .formatted(length - prefixBytes, maxReplyBytes));
    }
  }

  private static String abridge(String message) {
    int half = MAX_MESSAGE_CHARACTERS / 2;
    return message.length() <= MAX_MESSAGE_CHARACTERS
        ? message
        : message.substring(0, half) + "..." + message.substring(message.length() - half);
  }
}
