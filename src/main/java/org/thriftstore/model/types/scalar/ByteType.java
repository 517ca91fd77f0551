package org.thriftstore.model.types.scalar;

import org.thriftstore.model.Bytes;

/** A signed 8-bit number: CQL's tinyint. */
public final class ByteType extends FixedWidthType {

  public ByteType() {
    super("ByteType", Byte.BYTES, "Expected 1 byte for a tinyint", /* mayBeEmpty= */ false);
  }

  @Override
  long rank(Bytes value) {
    return value.byteAt(0);
  }

  @Override
  String formatPresent(Bytes value) {
    return Long.toString(rank(value));
  }

  @Override
  Bytes parsePresent(String text) {
    return Bytes.wrap(new byte[] {Byte.parseByte(text)});
  }
}
