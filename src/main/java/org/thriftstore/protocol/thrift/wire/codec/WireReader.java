package org.thriftstore.protocol.thrift.wire.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.BigEndian;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.net.MemoryBudget;

/**
 * Reads Thrift's binary protocol from an array. What it returns are copies, so the array can be
 * used again. A subclass may fetch more bytes on demand, and account for the memory of what is
 * decoded.
 */
public class WireReader {
  public static final int DEFAULT_MAX_DEPTH = 64;

  /** About what an array and the object around it take on the heap, besides their bytes. */
  private static final int BINARY_OVERHEAD_BYTES = 48;

  private final int maxDepth;
  protected byte[] buffer;
  protected int position;
  protected int limit;

  public WireReader(Bytes bytes) {
    this(bytes.array(), DEFAULT_MAX_DEPTH);
    position = bytes.offset();
    limit = position + bytes.length();
  }

  /** Starts with nothing to read. */
  protected WireReader(byte[] buffer, int maxDepth) {
    this.buffer = buffer;
    this.maxDepth = maxDepth;
  }

  /** Called when fewer than {@code count} bytes remain, to get that many or to throw. */
  protected void fill(int count) {
    throw new MalformedMessageException("The message ends in the middle of a value");
  }

  /** Called before about that much of the heap is taken for decoded values. */
  protected void charge(long heapBytes) {}

  /** Passes over bytes whose content does not matter. */
  protected void skipBytes(int count) {
    take(count);
  }

  public final byte readByte() {
    int start = take(1);
    return buffer[start];
  }

  public final short readShort() {
    int start = take(Short.BYTES);
    return (short) BigEndian.SHORT.get(buffer, start);
  }

  public final int readInt() {
    int start = take(Integer.BYTES);
    return (int) BigEndian.INT.get(buffer, start);
  }

  public final long readLong() {
    int start = take(Long.BYTES);
    return (long) BigEndian.LONG.get(buffer, start);
  }

  /** The length of a string or the size of a container. */
  public final int readSize() {
    int size = readInt();
    if (size < 0) {
      throw new MalformedMessageException("The message declares a negative length: " + size);
    }
    return size;
  }

  public final Bytes readBinary() {
    int length = readSize();
    int start = take(length);
    charge(BINARY_OVERHEAD_BYTES + (long) MemoryBudget.COPIES_OF_DECODED_BYTES * length);
    return length == 0
        ? Bytes.EMPTY
        : Bytes.wrap(Arrays.copyOfRange(buffer, start, start + length));
  }

  /** Reads a binary value without copying it. The view is good only until the next read. */
  public final Bytes viewBinary() {
    int length = readSize();
    int start = take(length);
    return Bytes.wrap(buffer, start, length);
  }

  public final String readString() {
    return readString(readSize());
  }

  final String readString(int length) {
    int start = take(length);
    charge(BINARY_OVERHEAD_BYTES + 2L * length);
    return new String(buffer, start, length, UTF_8);
  }

  /** Passes over one value of that {@code TType}. */
  public final void skip(byte type) {
    walk(type, 1, null);
  }

  /**
   * Passes over one value, and shows the visitor each string or binary in it, as a view that is
   * good only during that visit. It is the cheapest way to look at a reply.
   */
  public final void visitBinaries(byte type, Consumer<Bytes> visitor) {
    walk(type, 1, visitor);
  }

  private void walk(byte type, int depth, @Nullable Consumer<Bytes> visitor) {
    switch (type) {
      case TType.BOOL, TType.BYTE -> skipBytes(1);
      case TType.I16 -> skipBytes(Short.BYTES);
      case TType.I32 -> skipBytes(Integer.BYTES);
      case TType.I64, TType.DOUBLE -> skipBytes(Long.BYTES);
      case TType.UUID -> skipBytes(2 * Long.BYTES);
      case TType.STRING -> {
        if (visitor == null) {
          skipBytes(readSize());
        } else {
          visitor.accept(viewBinary());
        }
      }
      case TType.STRUCT, TType.MAP, TType.SET, TType.LIST -> walkNested(type, depth, visitor);
      default ->
          throw new MalformedMessageException("The message holds the unknown Thrift type " + type);
    }
  }

  private void walkNested(byte type, int depth, @Nullable Consumer<Bytes> visitor) {
    if (depth > maxDepth) {
      throw new MalformedMessageException(
          "The message nests values deeper than the limit of " + maxDepth);
    }
    if (type == TType.STRUCT) {
      for (byte fieldType; (fieldType = readByte()) != TType.STOP; ) {
        skipBytes(Short.BYTES);
        walk(fieldType, depth + 1, visitor);
      }
      return;
    }
    byte elementType = readByte();
    byte valueType = type == TType.MAP ? readByte() : TType.STOP;
    int count = readSize();
    expect((long) count * (leastBytes(elementType) + leastBytes(valueType)));
    for (int left = count; left > 0; left--) {
      walk(elementType, depth + 1, visitor);
      if (type == TType.MAP) {
        walk(valueType, depth + 1, visitor);
      }
    }
  }

  /** Hears that a container which is being passed over takes at least this much. */
  protected void expect(long leastBytes) {}

  private static int leastBytes(byte type) {
    return switch (type) {
      case TType.STOP -> 0;
      case TType.I16 -> Short.BYTES;
      case TType.I32, TType.STRING, TType.MAP, TType.SET, TType.LIST -> Integer.BYTES;
      case TType.I64, TType.DOUBLE, TType.UUID -> Long.BYTES;
      default -> 1;
    };
  }

  /** Where the next bytes start. It may replace the buffer, so call it before naming that. */
  private int take(int count) {
    if (count > limit - position) {
      fill(count);
    }
    position += count;
    return position - count;
  }
}
