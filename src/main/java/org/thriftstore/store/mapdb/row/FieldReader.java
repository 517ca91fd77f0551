package org.thriftstore.store.mapdb.row;

import org.thriftstore.model.BigEndian;
import org.thriftstore.model.Bytes;

/** Reads fields in turn from bytes whose checksum has been checked. */
public final class FieldReader {
  private final byte[] array;
  private final int end;
  private int position;

  public FieldReader(Bytes bytes) {
    this(bytes.array(), bytes.offset(), bytes.offset() + bytes.length());
  }

  FieldReader(byte[] array, int position, int end) {
    this.array = array;
    this.position = position;
    this.end = end;
  }

  public boolean hasMore() {
    return position < end;
  }

  /** The next byte, which stays to be read. */
  public int peek() {
    return array[position] & 0xff;
  }

  public int unsignedByte() {
    return array[position++] & 0xff;
  }

  int position() {
    return position;
  }

  public long varint() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte group = array[position++];
      value |= (group & 0x7fL) << shift;
      if (group >= 0) {
        return value;
      }
    }
  }

  public long fixedLong() {
    position += Long.BYTES;
    return (long) BigEndian.LONG.get(array, position - Long.BYTES);
  }

  /** Reads what {@link Varints#addSized} wrote, as a view. */
  public Bytes sized() {
    return bytes((int) varint());
  }

  public Bytes bytes(int length) {
    position += length;
    return Bytes.wrap(array, position - length, length);
  }

  public Bytes rest() {
    return bytes(end - position);
  }
}
