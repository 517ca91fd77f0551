package org.thriftstore.model.types.scalar;

import org.thriftstore.model.Bytes;

/** Ordered as {@link Double#compare}: -0.0 before 0.0, and every NaN equal and last. */
public final class DoubleType extends FixedWidthType {
  public DoubleType() {
    super("DoubleType", Double.BYTES, "value for a double");
  }

  @Override
  long rank(Bytes value) {
    long bits = Double.doubleToLongBits(Double.longBitsToDouble(value.longAt(0)));
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  @Override
  String formatPresent(Bytes value) {
    return Double.toString(Double.longBitsToDouble(value.longAt(0)));
  }

  @Override
  Bytes parsePresent(String text) {
    return Bytes.ofLong(Double.doubleToLongBits(Double.parseDouble(text)));
  }
}
