package org.thriftstore.model.types.scalar;

import org.thriftstore.model.Bytes;

/** A signed 32-bit number. */
public final class Int32Type extends FixedWidthType {
  public Int32Type() {
    super("Int32Type", Integer.BYTES, "int");
  }

  @Override
  long rank(Bytes value) {
    return value.intAt(0);
  }

  @Override
  String formatPresent(Bytes value) {
    return Integer.toString(value.intAt(0));
  }

  @Override
  Bytes parsePresent(String text) {
    return Bytes.ofInt(Integer.parseInt(text));
  }
}
