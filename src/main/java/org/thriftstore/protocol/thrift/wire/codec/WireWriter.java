package org.thriftstore.protocol.thrift.wire.codec;

import java.util.Arrays;
import org.apache.thrift.protocol.TType;
import org.thriftstore.model.BigEndian;
import org.thriftstore.model.Bytes;

/**
 * Writes Thrift's binary protocol into a growing array that can be used again. A container's size
 * is filled in after its elements, so they can come from a cursor. A subclass may bound the growth.
 */
public class WireWriter {
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  protected byte[] buffer;
  private int length;

  public WireWriter(int capacity) {
    buffer = new byte[capacity];
  }

  /** Called to make the buffer at least that long, or to throw. */
  protected void grow(long needed) {
    long doubled = Math.min(2L * buffer.length, MAX_ARRAY_LENGTH);
    buffer = Arrays.copyOf(buffer, Math.toIntExact(Math.max(needed, doubled)));
  }

  /** Called before a value of this size is loaded to be written. It may wait for room, or throw. */
  public void expectValue(int bytes) {}

  public final int length() {
    return length;
  }

  /** Forgets what was written since {@link #length} had that value. */
  public final void truncate(int newLength) {
    length = Math.min(length, newLength);
  }

  /** What was written. The view is good only until the next write. */
  public final Bytes view() {
    return Bytes.wrap(buffer, 0, length);
  }

  public final void writeByte(int value) {
    int start = reserve(1);
    buffer[start] = (byte) value;
  }

  public final void writeInt(int value) {
    setInt(reserve(Integer.BYTES), value);
  }

  public final void writeLong(long value) {
    int start = reserve(Long.BYTES);
    BigEndian.LONG.set(buffer, start, value);
  }

  public final void writeBinary(Bytes value) {
    writeInt(value.length());
    writeEncoded(value);
  }

  public final void writeString(String value) {
    writeBinary(Bytes.utf8(value));
  }

  /** Appends bytes that are in the protocol's form already. */
  public final void writeEncoded(Bytes encoded) {
    int start = reserve(encoded.length());
    encoded.copyTo(buffer, start);
  }

  /** Starts a field of a struct. Its value comes next. */
  public final void beginField(byte type, int id) {
    int start = reserve(1 + Short.BYTES);
    buffer[start] = type;
    BigEndian.SHORT.set(buffer, start + 1, (short) id);
  }

  /** Ends a struct. Nothing marks its start. */
  public final void endStruct() {
    writeByte(TType.STOP);
  }

  /** Starts a list or a set, and returns the mark for {@link #endContainer}. */
  public final int beginList(byte elementType) {
    writeByte(elementType);
    return reserve(Integer.BYTES);
  }

  /** Starts a map, and returns the mark for {@link #endContainer}. */
  public final int beginMap(byte keyType, byte valueType) {
    writeByte(keyType);
    return beginList(valueType);
  }

  public final void endContainer(int mark, int size) {
    setInt(mark, size);
  }

  /** Overwrites four bytes that were written before. */
  public final void setInt(int index, int value) {
    BigEndian.INT.set(buffer, index, value);
  }

  /** Where the next bytes go. It may replace the buffer, so call it before naming that. */
  private int reserve(int count) {
    if (count > buffer.length - length) {
      grow((long) length + count);
    }
    length += count;
    return length - count;
  }
}
